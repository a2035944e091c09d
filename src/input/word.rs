//! Single words and numbers, as people type them.

use super::{Error, Result, shorten};

/// Lower case, no spaces, British spelling, and a plain minus.
pub fn normalise(text: &str) -> String {
    let mut plain = text.to_lowercase();
    if has_spaces(&plain) {
        plain.retain(|c| !c.is_whitespace());
    }
    [("winsoriz", "winsoris"), ("center", "centre"), ("−", "-")]
        .into_iter()
        .fold(plain, |text, (from, to)| if text.contains(from) { text.replace(from, to) } else { text })
}

/// False only if there is none. It is quick on a data set of megabytes, which seldom has any.
pub(super) fn has_spaces(text: &str) -> bool {
    !text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic())
}

/// A finite decimal number, or a fraction such as 1/6.
pub fn number(text: &str) -> Result<f64> {
    let fraction = |text: &str| {
        let (top, bottom) = text.split_once('/')?;
        Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?)
    };
    let read = |text: &str| text.parse().ok().or_else(|| fraction(text));
    read(text)
        .or_else(|| read(&normalise(text)))
        .filter(|x| x.is_finite())
        .map(|x| x + 0.0)
        .ok_or_else(|| Error::new(format!("\"{}\" is not a number", shorten(text))))
}

/// The index of `word` among `known`; hyphens do not matter.
pub fn choose(word: &str, known: &[&str]) -> Result<usize> {
    let bare = |word: &str| normalise(word).replace(['-', '_'], "");
    let word = shorten(word);
    let wanted = bare(&word);
    // "gini" is nearer to "u-gini" than its letters alone say.
    let distance = |name: &str| {
        let parts = name.split('-').filter(|part| part.len() > 2);
        parts
            .map(|part| 2 * strsim::osa_distance(&wanted, part) + 1)
            .fold(2 * strsim::osa_distance(&wanted, &bare(name)), usize::min)
    };
    match (0..known.len()).min_by_key(|&i| distance(known[i])) {
        Some(i) if bare(known[i]) == wanted => Ok(i),
        Some(i) => Err(Error::new(format!(
            "\"{word}\" is unknown; did you mean {}? Allowed: {}",
            known[i],
            known.join(", ")
        ))),
        None => Err(Error::new(format!("\"{word}\" is unknown; nothing is allowed here"))),
    }
}

/// The shortest text that reads back as `x`.
pub fn show(x: f64) -> String {
    if x == 0.0 || (1e-4..1e15).contains(&x.abs()) { format!("{x}") } else { format!("{x:e}") }
}

/// A limit for a message, such as 1,000,000.
pub fn grouped(count: u32) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
