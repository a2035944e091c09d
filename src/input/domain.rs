//! The numbers that a key or a parameter takes, and the ways in which people write them.

use super::{Error, Result, normalise, number, show};

#[derive(Clone, Copy)]
pub enum Domain {
    /// An infinite end is itself allowed.
    Real {
        min: f64,
        max: f64,
    },
    Whole {
        min: f64,
        max: f64,
    },
}

impl Domain {
    pub fn read(self, text: &str) -> Result<f64> {
        let value = match self {
            Self::Real { min, max } => {
                real(text, min >= 0.0 && max <= 1.0)?.filter(|x| (min..=max).contains(x))
            }
            Self::Whole { min, max } => whole(text)?.filter(|x| (min..=max).contains(x)),
        };
        value.ok_or_else(|| Error::new(format!("must be {}", self.allowed())))
    }

    /// What values it takes, for errors and for the command's help.
    pub fn allowed(self) -> String {
        match self {
            Self::Real { min, max } => format!("a number from {} to {}", show(min), show(max)),
            Self::Whole { min, max } => format!("a whole number from {} to {}", show(min), show(max)),
        }
    }
}

/// Also reads 0,05 and inf, and 5% where the value `is_share`.
fn real(text: &str, is_share: bool) -> Result<Option<f64>> {
    if let Ok(x) = number(text) {
        return Ok(Some(x));
    }
    let text = normalise(text).replace('∞', "inf");
    if let Some(percent) = text.strip_suffix('%').filter(|_| is_share) {
        // Dividing by 100 would turn 0.7% into 0.006999999999999999.
        return Ok(real(percent, false)?.and_then(|x| format!("{x}e-2").parse().ok()));
    }
    refuse_doubt(&text, ',')?;
    let infinite = text.parse::<f64>().ok().filter(|x| x.is_infinite());
    Ok(infinite.or_else(|| number(&text.replace(',', ".")).ok()))
}

/// Also reads 10,000, as the page writes it.
fn whole(text: &str) -> Result<Option<f64>> {
    refuse_doubt(text.trim(), '.')?;
    let grouped = text.contains(',') && text.split(',').skip(1).all(|group| normalise(group).len() == 3);
    let value = if grouped { number(&text.replace(',', "")) } else { number(text) };
    Ok(value.ok().filter(|x| x.fract() == 0.0))
}

/// Three digits after one `mark` are thousands to some readers and decimals to others.
fn refuse_doubt(text: &str, mark: char) -> Result<()> {
    let Some((before, after)) = text.split_once(mark) else { return Ok(()) };
    let leads = before.parse::<i32>().is_ok_and(|x| (1..1000).contains(&x.unsigned_abs()));
    if !leads || after.len() != 3 || !after.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(());
    }
    let decimal = show(number(&format!("{before}.{after}"))?);
    Err(Error::new(format!("could mean {before}{after} or {decimal}; write the one that you mean")))
}
