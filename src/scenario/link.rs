//! `dist=beta(2,5)&n=200`: the part of a link after `#`.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::input::{Error, Result, normalise, shorten};

/// Brackets, commas and plus signs stay as they are, so that a link can be read and edited.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'&').add(b'\'').add(b'<').add(b'>').add(b'`');

pub fn read(link: &str) -> Result<Vec<(String, String)>> {
    pairs(link).collect()
}

/// Each part of a link as a key and its value.
pub fn pairs(link: &str) -> impl Iterator<Item = Result<(String, String)>> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    parts(link).map(move |part| match part.split_once('=') {
        Some((key, value)) => Ok((decode(key), decode(value))),
        None => Err(Error::new(format!(
            "\"{}\" in the link has no value; write key=value",
            shorten(&decode(part))
        ))),
    })
}

/// Splits what follows a `?` into a link, where that was written for `#`, and what a host has added.
pub fn split_query(query: &str, known: &[&str]) -> [String; 2] {
    let is_near = |part: &str, slips: usize| {
        let name = normalise(part.split(['=', '.']).next().unwrap_or_default());
        known.iter().any(|key| strsim::osa_distance(&name, key) <= if key.len() > 3 { slips } else { 0 })
    };
    // Beside a key, a near miss is a slip to be reported.
    let slips = usize::from(parts(query).any(|part| is_near(part, 0)));
    let (ours, theirs): (Vec<_>, Vec<_>) = parts(query).partition(|part| is_near(part, slips));
    [ours.join("&"), theirs.join("&")]
}

fn parts(link: &str) -> impl Iterator<Item = &str> {
    link.trim_start_matches(['#', '?']).split('&').filter(|part| !part.is_empty())
}

pub fn write(pairs: &[(&str, String)]) -> String {
    let pair = |(key, value): &(&str, String)| format!("{key}={}", utf8_percent_encode(value, ESCAPED));
    pairs.iter().map(pair).collect::<Vec<_>>().join("&")
}
