//! The spread of √v_f, inside the band that K₁ and K₂ promise.

use super::chain::{Chain, VARIANCE};
use super::curves::continued;
use crate::analysis::Estimate;
use crate::analysis::Summary;
use crate::analysis::houdre::mean_of_estimator;
use crate::analysis::sweep::{Plan, affordable, estimated_deviations};
use crate::bound;
use crate::bound::weak;
use crate::figure::{Axis, Figure, Mark, Role, Shape, numeral};
use crate::numeric::special::clopper_pearson;
use crate::scenario::Scenario;
use crate::setup::MAX_N;
use crate::sim::Pilot;
use crate::view::kit::{Page, sizes};
use crate::work::Work;

/// The usual top of the axis.
const TOP: f64 = 3.0;
const BAND: Role = Role::Bound(bound::empirical_bernstein::ENTRY.id);

fn sigma(chain: &Chain) -> Option<f64> {
    Some(chain.terms[VARIANCE]?.value.sqrt()).filter(|sigma| *sigma > 0.0)
}

pub fn fill(page: &mut Page, scenario: &Scenario, chain: &Chain, chains: &[Chain], work: &mut Work) {
    let here = &chain.summary;
    let (delta, seed) = (scenario.number("delta").min(weak::LARGEST_DELTA), scenario.number("seed") as u32);
    let band = |chain: &Chain| Some(weak::estimator_band(chain.summary.sensitivity()?, sigma(chain)?, delta));
    let reps = affordable(Pilot::cost(here.setup()), 2000.0);
    let own = reps.map_or(Vec::new(), |reps| estimated_deviations(here.setup(), seed, reps, work));

    let setups: Vec<_> = chains.iter().map(|chain| chain.summary.setup().clone()).collect();
    let (plan, mut spread, mut promised) =
        (Plan::new(&setups, (100.0, 200.0), Pilot::cost), Vec::new(), Vec::new());
    for chain @ Chain { summary, .. } in chains {
        let Some(sigma) = sigma(chain) else { continue };
        promised.extend(band(chain).map(|(low, high)| (summary.n(), low / sigma, high / sigma)));
        let roots = plan
            .reps_at(summary.setup())
            .map_or(Vec::new(), |reps| estimated_deviations(summary.setup(), seed, reps, work));
        if !roots.is_empty() {
            spread.push((summary.n(), roots[0] / sigma, roots[roots.len() - 1] / sigma));
        }
    }

    // A band that never comes into the frame would only shade all of it.
    let is_idle = !promised.is_empty() && promised.iter().all(|row| row.2 > TOP);
    let highest = spread.last().map_or(0.0, |row| 1.5 * row.2);
    let y = Axis::linear("$√v$ / $σ$", 0.0, highest.clamp(TOP, 4.0 * TOP).ceil());
    let title = if is_idle {
        "The estimator $v$, over the true $σ$: here the theory promises nothing"
    } else {
        "The estimator $v$ from one sample of $n$ + 1, over the true $σ$"
    };
    let mut figure = Figure::new("estimator", sizes::axis(scenario, MAX_N), y).titled(title).wide();
    if !promised.is_empty() && !is_idle {
        let (band, name) = (smoothed(&promised), format!("K₁, K₂ band at δ = {}", numeral::trimmed(delta)));
        figure.add(Mark::new(BAND, Shape::Band(band.clone())).faded(0.5).labelled(name));
        let from =
            chains.iter().find(|chain| chain.is_approximated[VARIANCE]).map_or(f64::INFINITY, Chain::n);
        for (name, is_upper) in [("Lower edge", false), ("Upper edge", true)] {
            let edge: Vec<_> = band.iter().map(|row| (row.0, if is_upper { row.2 } else { row.1 })).collect();
            figure.marks.extend(continued(BAND, name, &edge, from));
        }
    }
    if !spread.is_empty() {
        figure.add(
            Mark::new(Role::Truth, Shape::Band(spread))
                .labelled(format!("Range of {} samples", plan.reps))
                .lagging(),
        );
    }
    figure.add(Mark::new(Role::Truth, Shape::HorizontalRule(1.0)));
    if let Some((sigma, (low, high))) = sigma(chain).zip(own.first().zip(own.last())) {
        let range = Shape::Segments(vec![((here.n(), low / sigma), (here.n(), high / sigma))]);
        let name = format!("{} samples here", numeral::count(own.len() as f64));
        figure.add(Mark::new(Role::Truth, range).sized(6.0).labelled(name));
    }
    figure.handles.push(sizes::rule(scenario));
    page.panels.push(figure);
    if !own.is_empty() {
        let mean = reps.and_then(|reps| mean_of_estimator(here.setup(), seed, reps, work).0);
        report(page, here, &own, mean.filter(|mean| mean.is_resolved()), band(chain));
    }
}

/// The band's edges are 1 ± a power of n between two sizes, which straight lines would misdraw.
fn smoothed(band: &[(f64, f64, f64)]) -> Vec<(f64, f64, f64)> {
    let mut rows = vec![band[0]];
    for pair in band.windows(2) {
        rows.extend((1..=4).map(|step| {
            let between = |a: f64, b: f64| a * (b / a).powf(f64::from(step) / 4.0);
            let (a, b) = (pair[0], pair[1]);
            (between(a.0, b.0), 1.0 - between(1.0 - a.1, 1.0 - b.1), 1.0 + between(a.2 - 1.0, b.2 - 1.0))
        }));
    }
    rows
}

fn report(page: &mut Page, here: &Summary, roots: &[f64], mean: Option<Estimate>, band: Option<(f64, f64)>) {
    let runs = roots.len() as f64;
    let count = numeral::count(runs);
    page.estimate("estimator", mean);
    let formula = r"v_f = \sum_{j=1}^{n+1} (g_j - \bar g)^2, \quad g_j = f(x \text{ without } x_j), \quad E v_f = E\Sigma^2";
    let remark = match mean {
        Some(_) => format!("the mean of {count} samples; it estimates Efron–Stein without bias"),
        None => format!("its mean rests on samples too rare for these {count} to show"),
    };
    page.tables[0].rows.push(sizes::quantity(
        "Estimator v",
        Role::Truth,
        mean.map_or("–".into(), sizes::with_error),
        &remark,
        formula,
    ));

    let Some(((low, high), sensitivity)) = band.zip(here.sensitivity()) else { return };
    let low = low.max(0.0);
    let outside = roots.iter().filter(|root| !(low..=high).contains(root)).count() as f64;
    let limit = numeral::significant(clopper_pearson(outside, runs, 0.05).1, 2);
    let remark = format!("{outside} of {count} samples fell outside: a rate under {limit} (95% limit)");
    let formula = r"\sqrt{v_f} - K_1 \sqrt{\ln(2/\delta)} \le \sigma \le \sqrt{v_f} + K_2 \sqrt{\ln(2/\delta)}, \quad K_2 = \sqrt{2M^2 + 8J^2}, \quad K_1 = K_2 + J/2";
    let ends = format!("{} to {}", numeral::brief(low), numeral::brief(high));
    page.tables[0].rows.push(sizes::quantity("Band for √v", BAND, ends, &remark, formula));
    let (k1, k2) = weak::estimator_constants(sensitivity);
    for (name, value) in
        [("K1", k1), ("K2", k2), ("band.lo", low), ("band.hi", high), ("outside", outside), ("samples", runs)]
    {
        page.number(name, value);
    }
}
