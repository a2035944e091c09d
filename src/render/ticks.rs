//! Round values along an axis. Plotters' own log axis prints 0.09999… and has gaps.

use crate::figure::{Scale, Span, Ticks, numeral};

/// About `room` ticks at most, with their labels.
pub fn choose(ticks: &Ticks, span: &Span, room: f64) -> Vec<(f64, String)> {
    let (low, high) = (span.from.min(span.to), span.from.max(span.to));
    let mut chosen = match (ticks, span.scale) {
        (Ticks::None, _) => Vec::new(),
        (Ticks::Named(named), _) => named.clone(),
        (Ticks::Round, Scale::Log | Scale::Power(_)) if high / low > 4.0 => {
            logarithmic(low, high, room.max(2.0))
        }
        (Ticks::Round, _) => linear(low, high, room.max(2.0)),
    };
    chosen.retain(|(value, _)| (-1e-6..=1.0 + 1e-6).contains(&span.fraction(*value)));
    // One tick gives no scale.
    if chosen.len() < 2 && *ticks == Ticks::Round && room < 8.0 {
        return choose(ticks, span, room.max(2.0) + 1.0);
    }
    chosen
}

fn linear(low: f64, high: f64, room: f64) -> Vec<(f64, String)> {
    let step = numeral::round_step((high - low) / room);
    let values = (0..=room as u32 + 1).map(|i| ((low / step).floor() + f64::from(i)) * step);
    values.map(|value| (value, numeral::resolved(value, step))).collect()
}

fn logarithmic(low: f64, high: f64, room: f64) -> Vec<(f64, String)> {
    let (first, last) = (low.log10().floor() as i32, high.log10().ceil() as i32);
    let decades = high.log10() - low.log10();
    let multiples: &[f64] = if decades * 3.0 <= room || decades < 1.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = (decades / room).ceil().max(1.0) as i32;
    let in_full = first >= -4 && last <= 6;
    let mut ticks = Vec::new();
    for exponent in (first..=last).filter(|exponent| exponent % stride == 0) {
        for multiple in multiples {
            let value = multiple * 10f64.powi(exponent);
            let label = match numeral::power_of_ten(exponent) {
                _ if in_full || exponent == 0 => numeral::trimmed(value),
                power if *multiple == 1.0 => power,
                power => format!("{multiple}×{power}"),
            };
            ticks.push((value, label));
        }
    }
    ticks
}
