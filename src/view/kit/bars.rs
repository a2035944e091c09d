//! `discrete(…)` as bars to drag.

use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Role, Shape, change, numeral};
use crate::input::{Call, number, show};
use crate::law::Law;

/// Handles on more would overlap in the side bar.
const MOST: usize = 12;

pub fn applies(law: &Law) -> bool {
    bars(law).is_some()
}

/// Values and weights, in the order of the expression.
fn bars(law: &Law) -> Option<Vec<(f64, f64)>> {
    if law.family.signature.name != "discrete" || law.atoms().len() > MOST {
        return None;
    }
    let pair = |item: &&str| {
        let (value, weight) = item.split_once(':')?;
        number(value).ok().zip(number(weight).ok())
    };
    let call = Call::parse(&law.text).ok()?;
    call.arguments().iter().map(pair).collect::<Option<Vec<_>>>().filter(|bars| bars.len() <= MOST)
}

fn spell(bars: &[(f64, f64)]) -> String {
    let pairs: Vec<String> =
        bars.iter().map(|&(x, weight)| format!("{}:{}", show(x), show(weight))).collect();
    format!("discrete({})", pairs.join(","))
}

fn least_gap(law: &Law) -> f64 {
    law.atoms().windows(2).map(|pair| pair[1].x - pair[0].x).reduce(f64::min).unwrap_or(1.0)
}

/// The expression with one more bar on the right, if there is room.
pub fn with_another(law: &Law) -> Option<String> {
    let mut bars = bars(law).filter(|bars| bars.len() < MOST)?;
    let lightest = bars.iter().map(|bar| bar.1).fold(f64::INFINITY, f64::min);
    bars.push((numeral::round_to(law.support().1 + least_gap(law), 14), lightest));
    Some(spell(&bars))
}

pub fn figure(law: &Law) -> Option<Figure> {
    let (bars, (least, most)) = (bars(law)?, law.support());
    let span = (most - least).max(least_gap(law));
    let half = (0.4 * least_gap(law)).clamp(0.005 * span, 0.05 * span);
    let tallest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
    let total: f64 = bars.iter().map(|bar| bar.1).sum();
    // The heights hold still under the hand, unlike those of other bare axes.
    let heights = Axis { follows: false, ..Axis::bare(0.0, 1.3 * tallest) };
    let values = Axis::linear("", least - 0.08 * span, most + 0.08 * span);
    let mut figure = Figure::new("bars", values, heights).titled("Drag a bar to change its weight");
    let shapes = bars.iter().map(|&(x, weight)| (x - half, x + half, weight)).collect();
    figure.add(Mark::new(Role::Muted, Shape::Bars(shapes)).faded(0.65).named("Weights"));
    let step = numeral::round_step(tallest / 50.0);
    for (index, &(x, weight)) in bars.iter().enumerate() {
        let label = format!("Value {}: chance {}", show(x), numeral::brief(weight / total));
        let bars = bars.clone();
        figure.handles.push(Handle::new(label, Role::Accent, Freedom::Y, (x, weight), move |(_, height)| {
            let mut bars = bars.clone();
            bars[index].1 = numeral::round_to((height / step).round().max(1.0) * step, 12);
            change("dist", spell(&bars))
        }));
    }
    Some(figure)
}
