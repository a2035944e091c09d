//! `name(argument, …)`, the form of every distribution and statistic.

use super::{Error, Result, has_spaces, normalise, require};
use std::ops::Range;

const MAX_BYTES: usize = 64 << 20;
const MAX_NESTING: usize = 64;

/// A call in normalised spelling.
pub struct Call {
    pub name: String,
    text: String,
    /// Where the arguments lie in `text`, which may be too long to copy.
    inside: Range<usize>,
}

impl Call {
    pub fn parse(text: &str) -> Result<Self> {
        require(text.len() <= MAX_BYTES, "the text is longer than the limit of 64 MB")?;
        // Spaces are dropped, which must not turn data(1 2) into data(12).
        let digit = |c: char| c.is_ascii_digit() || c == '.';
        let mut words = text.split_whitespace().zip(text.split_whitespace().skip(1));
        let run_together =
            has_spaces(text) && words.any(|(left, right)| left.ends_with(digit) && right.starts_with(digit));
        require(!run_together, "two numbers have only a space between them; put a comma there")?;

        let text = normalise(text);
        let Some((name, rest)) = text.split_once('(') else {
            return Ok(Self { name: text, text: String::new(), inside: 0..0 });
        };
        let unbalanced = || Error::new("the brackets do not match");
        let inside = rest.strip_suffix(')').ok_or_else(unbalanced)?;
        let mut depth = 0usize;
        for bracket in inside.bytes().filter(|byte| matches!(byte, b'(' | b')')) {
            depth = if bracket == b'(' { depth + 1 } else { depth.checked_sub(1).ok_or_else(unbalanced)? };
            require(depth < MAX_NESTING, "brackets may be nested at most 64 deep")?;
        }
        let (name, inside) = (name.into(), name.len() + 1..text.len() - 1);
        if depth > 0 { Err(unbalanced()) } else { Ok(Self { name, text, inside }) }
    }

    pub fn arguments(&self) -> Vec<&str> {
        if self.inside.is_empty() {
            Vec::new()
        } else {
            split_at_outer_commas(&self.text[self.inside.clone()])
        }
    }
}

fn split_at_outer_commas(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    // By bytes, as a data set has millions.
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            b',' if depth == 0 => {
                pieces.push(&text[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}
