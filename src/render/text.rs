//! Setting a line of text. Widths come from a table, since Node has no fonts to measure.

use super::scene::{Item, Scene};
use crate::figure::numeral::SUPERSCRIPTS;
use crate::figure::{Colour, Face, Point, Rich, Run};

/// These share their widths.
pub const FONT_FAMILY: &str = "Arial, Helvetica, Liberation Sans, sans-serif";

/// Advances of the characters from space to tilde, in hundredths of the type size.
const ADVANCES: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56,
    28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67,
    61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83,
    56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];
const EXPONENT_SIZE: f64 = 0.8;

fn advance(text: &str, face: Face) -> f64 {
    let hundredths = |c: char| {
        let regular = match c {
            '\u{a0}' => 28.0,
            '←' | '→' => 100.0,
            _ => ADVANCES.get((c as usize).wrapping_sub(32)).map_or(59.0, |&a| f64::from(a)),
        };
        let widens = face == Face::Bold && c.is_alphabetic() && !"aes".contains(c);
        regular + if widens { 5.5 } else { 0.0 }
    };
    text.chars().map(hundredths).sum::<f64>() / 100.0
}

/// Splits off Unicode superscripts, which fonts draw too small, as ordinary digits to be raised.
fn pieces(rich: &Rich) -> Vec<(Run, bool)> {
    let mut pieces: Vec<(Run, bool)> = Vec::new();
    for run in &rich.0 {
        for c in run.text.chars() {
            let digit = SUPERSCRIPTS.iter().position(|&s| s == c);
            let c = digit.map_or(c, |digit| char::from_digit(digit as u32, 10).unwrap_or('−'));
            match pieces.last_mut() {
                Some((last, raised)) if last.face == run.face && *raised == digit.is_some() => {
                    last.text.push(c)
                }
                _ => pieces.push((Run { face: run.face, text: c.into() }, digit.is_some())),
            }
        }
    }
    pieces
}

pub fn width(rich: &Rich, size: f64) -> f64 {
    let scale = |raised| if raised { EXPONENT_SIZE } else { 1.0 };
    pieces(rich).iter().map(|(run, raised)| advance(&run.text, run.face) * size * scale(*raised)).sum()
}

/// Breaks at spaces, or failing those between joined names, into lines no wider than `room`, as far as single words allow.
pub fn wrap(rich: &Rich, size: f64, room: f64) -> Vec<Rich> {
    let (mut lines, mut line) = (Vec::new(), Rich::default());
    for word in words(rich) {
        if !line.is_empty() && width(&line, size) + widest(std::slice::from_ref(&word), size) > room {
            lines.push(std::mem::take(&mut line));
        }
        line.0.extend(word.0);
    }
    lines.push(line);
    lines
}

/// The stretches between the places where a line may break. One may span several faces, as "(n = " does.
fn words(rich: &Rich) -> Vec<Rich> {
    let mut words: Vec<Rich> = Vec::new();
    for run in &rich.0 {
        let breaks = [' ', if run.text.contains(' ') { ' ' } else { '–' }];
        for text in run.text.split_inclusive(breaks) {
            let has_ended =
                |word: &Rich| text != "= " && word.0.last().is_some_and(|last| last.text.ends_with(breaks));
            let piece = Run { face: run.face, text: text.into() };
            match words.last_mut().filter(|word| !has_ended(word)) {
                Some(word) => word.0.push(piece),
                None => words.push(Rich(vec![piece])),
            }
        }
    }
    words
}

/// Like [`wrap`], but a word that is wider than `room` is broken too.
pub fn fit(rich: &Rich, size: f64, room: f64) -> Vec<Rich> {
    let mut lines = Vec::new();
    for wrapped in wrap(rich, size, room) {
        let mut line = Rich::default();
        for (face, letter) in wrapped.0.iter().flat_map(|run| run.text.chars().map(|c| (run.face, c))) {
            let letter = Rich::of(face, letter);
            if !line.is_empty() && widest(&[line.clone().then(letter.clone())], size) > room {
                lines.push(std::mem::take(&mut line));
            }
            line = line.then(letter);
        }
        lines.push(line);
    }
    lines
}

/// The width of a paragraph, not counting a space at the end of a line.
pub fn widest(lines: &[Rich], size: f64) -> f64 {
    let inked = |line: &Rich| {
        let spaced = line.0.last().is_some_and(|run| run.text.ends_with(' '));
        width(line, size) - if spaced { advance(" ", Face::Plain) * size } else { 0.0 }
    };
    lines.iter().map(inked).fold(0.0, f64::max)
}

impl Scene {
    /// Writes lines `leading` apart, from the top left corner of the first.
    pub fn write_lines(
        &mut self,
        lines: &[Rich],
        (left, top): Point,
        size: f64,
        leading: f64,
        colour: Colour,
    ) {
        for (i, line) in lines.iter().enumerate() {
            self.write(line, (left, top + leading * (i as f64 + 0.5)), size, colour);
        }
    }

    /// Writes from `at`, the middle of the text's left edge.
    pub fn write(&mut self, rich: &Rich, at: Point, size: f64, colour: Colour) {
        self.add(Item::Text { text: rich.clone(), at, size, upright: false }, colour, 1.0);
    }

    /// Writes from bottom to top.
    pub fn write_upright(&mut self, rich: &Rich, at: Point, size: f64, colour: Colour) {
        self.add(Item::Text { text: rich.clone(), at, size, upright: true }, colour, 1.0);
    }
}

/// A line in pieces of one face and size, each with its place and that size.
pub fn placed(rich: &Rich, (x, y): Point, full_size: f64, upright: bool) -> Vec<(Run, Point, f64)> {
    let mut pen = 0.0;
    let place = |(Run { face, text }, raised)| {
        let (size, rise) =
            if raised { (full_size * EXPONENT_SIZE, full_size * 0.36) } else { (full_size, 0.0) };
        // SVG drops leading spaces, so the pen skips them.
        let ahead = pen + (advance(&text, face) - advance(text.trim_start(), face)) * size;
        pen += advance(&text, face) * size;
        let at = if upright { (x - rise, y - ahead) } else { (x + ahead, y - rise) };
        (Run { face, text: text.trim().into() }, at, size)
    };
    pieces(rich).into_iter().map(place).collect()
}
