//! Numbers as readers see them: true minus signs, grouped thousands, raised exponents.

pub const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

/// Three significant digits.
pub fn brief(x: f64) -> String {
    significant(x, 3)
}

/// At most four significant digits, with no trailing zeros: for values that are often round.
pub fn trimmed(x: f64) -> String {
    let text = significant(x, 4);
    let (mantissa, power) = text.split_at(text.find('×').unwrap_or(text.len()));
    let mantissa =
        if mantissa.contains('.') { mantissa.trim_end_matches('0').trim_end_matches('.') } else { mantissa };
    match power.strip_prefix('×') {
        Some(power) if mantissa == "1" => power.to_owned(),
        _ => format!("{mantissa}{power}"),
    }
}

/// A share as a percentage, with as many more digits as tell it from 100%.
pub fn percent(share: f64, digits: usize) -> String {
    let (x, rounded) = (100.0 * share, round_to(100.0 * share, digits));
    let gap = round_to((100.0 - x).abs(), 1);
    format!("{}%", if rounded == 100.0 && gap > 1e-11 { resolved(x, gap) } else { trimmed(rounded) })
}

pub fn significant(x: f64, digits: usize) -> String {
    if x.is_nan() {
        return "–".into();
    }
    if x.is_infinite() {
        return if x > 0.0 { "∞" } else { "−∞" }.into();
    }
    if x == 0.0 {
        return "0".into();
    }
    let scientific = format!("{x:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').expect("{:e} writes an exponent");
    let exponent: i32 = exponent.parse().expect("an exponent is a whole number");
    if (-4..7).contains(&exponent) {
        fixed(x, (digits as i32 - 1 - exponent).max(0) as usize)
    } else {
        format!("{}×{}", mantissa.replace('-', "−"), power_of_ten(exponent))
    }
}

/// Enough digits to tell `x` from `x + step`, however large `x` is.
pub fn resolved(x: f64, step: f64) -> String {
    let last = (step.abs().log10() + 1e-9).floor();
    if !last.is_finite() || !x.is_finite() {
        return trimmed(x);
    }
    if x.abs() < step.abs() / 2.0 {
        return "0".into();
    }
    if (-5.0..6.0).contains(&last) || (x.abs() >= 1e-3 && (-15.0..0.0).contains(&last)) {
        return fixed(x, (-last).max(0.0) as usize);
    }
    significant(x, ((x.abs().log10() + 1e-9).floor() - last + 1.0).clamp(1.0, 16.0) as usize)
}

/// A whole number, such as 1,000,000. From a million million on, nobody would count the digits.
pub fn count(x: f64) -> String {
    if x.abs() < 1e12 { fixed(x, 0) } else { trimmed(x) }
}

pub fn fixed(x: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", x.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut text = String::from(if x < 0.0 { "−" } else { "" });
    for (i, digit) in digits.char_indices() {
        if i > 0 && i < whole && (whole - i) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub fn power_of_ten(exponent: i32) -> String {
    let raised = |c: char| SUPERSCRIPTS[c.to_digit(10).unwrap_or(10) as usize];
    "10".chars().chain(exponent.to_string().chars().map(raised)).collect()
}

pub fn subscript(index: usize) -> String {
    index
        .to_string()
        .bytes()
        .filter_map(|digit| char::from_u32('₀' as u32 + u32::from(digit - b'0')))
        .collect()
}

/// The double nearest to `x` written with that many digits, so that a link shows 0.3 and not 0.30000000000000004.
pub fn round_to(x: f64, digits: usize) -> f64 {
    format!("{x:.*e}", digits - 1).parse().unwrap_or(x)
}

/// The least of 1, 2 or 5 times a power of ten that is at least `x`.
pub fn round_step(x: f64) -> f64 {
    let decade = 10f64.powf(x.log10().floor());
    let multiple = [1.0, 2.0, 5.0].into_iter().find(|m| m * decade >= x * (1.0 - 1e-9)).unwrap_or(10.0);
    round_to(multiple * decade, 1)
}
