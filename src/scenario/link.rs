//! `dist=beta(2,5)&n=200`: the part of a link after `#`.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::input::{Error, Result, shorten};

/// Brackets, commas and plus signs stay as they are, so that a link can be read and edited.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'&').add(b'\'').add(b'<').add(b'>').add(b'`');

pub fn read(link: &str) -> Result<Vec<(String, String)>> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let pair = |part| match str::split_once(part, '=') {
        Some((key, value)) => Ok((decode(key), decode(value))),
        None => {
            Err(Error(format!("\"{}\" in the link has no value; write key=value", shorten(&decode(part)))))
        }
    };
    link.trim_start_matches('#').split('&').filter(|part| !part.is_empty()).map(pair).collect()
}

pub fn write(pairs: &[(&str, String)]) -> String {
    let pair = |(key, value): &(&str, String)| format!("{key}={}", utf8_percent_encode(value, ESCAPED));
    pairs.iter().map(pair).collect::<Vec<_>>().join("&")
}
