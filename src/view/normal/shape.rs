//! The standardised histogram and the Q–Q plot.

use super::Size;
use crate::analysis::Simulated;
use crate::analysis::distance::Distance;
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::numeric::special::{normal_cdf, normal_density};

const LABEL: &str = "$(f − Ef)/σ$";
const NORMAL: Role = Role::Accent;
/// In σ. The bar of a rare coin's commonest value would fill the frame, like a flat density. It keeps its area.
const WIDEST_BAR: f64 = 2.0;

pub fn histogram(here: &Size) -> Figure {
    let runs = here.summary.simulated.as_ref().map_or(0.0, Simulated::runs);
    let standardised = |Distance { mean, sigma, .. }| {
        let bar = |(left, right, count): (f64, f64, f64)| {
            let (middle, width) =
                (((left + right) / 2.0 - mean) / sigma, ((right - left) / sigma).min(WIDEST_BAR));
            (middle - width / 2.0, middle + width / 2.0, count / runs / width)
        };
        here.summary.histogram(48).into_iter().map(bar).collect::<Vec<_>>()
    };
    let bars = here.distance.map(standardised);
    let tallest = bars.iter().flatten().fold(0.45, |tallest, bar| bar.2.max(tallest));
    let (x, y) = (Axis::linear(LABEL, -4.0, 4.0), Axis::linear("density", 0.0, 1.05 * tallest).rounded());
    let mut figure = Figure::new("shape", x, y).titled(format!("$f$ in {} samples", numeral::count(runs)));
    figure.marks.extend(
        bars.map(|bars| Mark::new(Role::Muted, Shape::Bars(bars)).faded(0.65).named("Samples").lagging()),
    );
    figure.add(Mark::formula(NORMAL, |z| Some(normal_density(z))).labelled("Normal"));
    figure
}

pub fn quantiles(here: &Size) -> Figure {
    let (x, y) = (Axis::linear("normal quantile", -4.0, 4.0), Axis::linear(LABEL, -4.0, 4.0));
    let mut figure = Figure::new("quantiles", x, y).titled("Quantile against quantile");
    figure.add(Mark::formula(NORMAL, Some).labelled("Normal"));
    let tails = here.summary.simulated.as_ref().and_then(Simulated::tails);
    if let Some((tails, Distance { mean, sigma, .. })) = tails.zip(here.distance) {
        let (runs, stepped) = (tails.tally.runs, tails.tally.binning.stepped);
        let at = |share: f64| (tails.quantile(share) - mean) / sigma;
        // The curve stops where fewer than five runs lie beyond it.
        let levels = (-200..=200).map(|i| f64::from(i) / 50.0).map(|z| (z, normal_cdf(z)));
        let levels = levels.filter(|(_, level)| level.nearer_tail() * runs >= 5.0);
        let limits = levels.clone().map(|(z, level)| {
            let error = 2.0 * (level.below * level.above / runs).sqrt();
            (z, at(level.below - error), at(level.below + error))
        });
        figure.add(
            Mark::new(Role::Truth, Shape::Band(limits.collect()))
                .stepped(stepped)
                .named("Samples, 95% limits")
                .lagging(),
        );
        figure.add(
            Mark::line(Role::Truth, levels.map(|(z, level)| (z, at(level.below))).collect())
                .stepped(stepped)
                .labelled("Samples")
                .lagging(),
        );
    }
    figure
}
