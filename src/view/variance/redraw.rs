//! Efron–Stein on one sample: an observation is redrawn and f moves; the variances of those moves are stacked.

use super::chain::{Chain, LOSS, TERMS, VARIANCE};
use super::shares::{Share, Shares, replaced, site_at};
use crate::analysis::Estimate;
use crate::analysis::differences::{Differences, Site, window};
use crate::figure::{Axis, Cell, Figure, Fill, Mark, Point, Role, Shape, change, numeral};
use crate::numeric::random::Random;
use crate::sample::Companion;
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::view::kit::{Button, Control, Page, shared, sizes};
use crate::work::Work;

/// More slices than this would be thinner than two pixels.
const MOST: f64 = 200.0;
/// Nanoseconds for all the shares.
const BUDGET: f64 = 3e8;
/// So many of the latest redraws stay in sight.
const REMEMBERED: u32 = 30;

/// At the scenario's n, or where that is too large, at the largest round size that is not.
pub fn fill(page: &mut Page, scenario: &Scenario, here: &Chain, chains: &[Chain], work: &mut Work) {
    let fits = |chain: &&Chain| {
        chain.n() <= MOST.min(here.n()) && chain.n() * Shares::cost(chain.summary.setup()) <= BUDGET
    };
    let Some(chain) = chains.iter().chain([here]).rfind(fits) else {
        return page.notes.push(
            "No sample is drawn: the variance in each of its observations would take too long.".into(),
        );
    };
    let (setup, seed) = (chain.summary.setup(), scenario.number("seed") as u32);
    let found = work.demand(setup, Shares { seed, draw: scenario.number("draw") as u32 });
    let shares = found.value.filter(|_| found.done).unwrap_or_default();
    let sum: f64 = shares.iter().map(|share| share.variance).sum();
    if sum.is_nan() {
        return page.notes.push("No sample is drawn: the variance in one observation comes from values too rare to integrate over.".into());
    }
    let (k, redraws) =
        (chain.n().min(scenario.number("observation")) as usize - 1, scenario.number("redraws") as u32);
    let fresh = |count: u32| {
        let mut random = Random::new(seed, "redrawn observation", count);
        site_at(&setup.source(), setup.stat.reads().companion, [(); 2].map(|()| random.uniform()))
    };
    let fresh: Vec<Site> = (redraws.saturating_sub(REMEMBERED)..redraws).map(fresh).collect();
    page.panels.extend([moves(setup, &shares, k, &fresh), stack(chain, &shares, k, sum)]);

    let shown =
        scenario.with(&[("observation", (k + 1).to_string())]).expect("it is an observation's number");
    let again = |label: &str, more: u32| {
        Button::new(label, change("redraws", (redraws + more).min(1_000_000).to_string()))
    };
    page.controls.extend([
        Control::slider(&shown, "observation", (1..=setup.n).map(f64::from).collect()).compact(),
        Control::Buttons {
            buttons: vec![
                again("Redraw it", 1),
                again("Ten times", 10),
                shared::draw_again(scenario, "Another sample"),
            ],
        },
    ]);
    page.notes.push("One sample’s $Σ²$ may fall short of Var $f$; its mean over all samples cannot.".into());
    if chain.n() < here.n() {
        page.notes.push(
            format!(
                "The sample and its bars are those of $n$ = {}: more would be too thin, or too slow.",
                chain.n()
            )
            .into(),
        );
    }
    page.number("sample.n", chain.n());
    page.number("sample.share", shares.get(k).map(|share| share.variance));
    page.number("sample.sum", shares.first().map(|_| sum));
}

fn moves(setup: &Setup, shares: &[Share], k: usize, fresh: &[Site]) -> Figure {
    let name = format!("x{}", numeral::subscript(k + 1));
    let held = if setup.n > 1 { format!(", and hold the other {}", setup.n - 1) } else { String::new() };
    let title = format!("Redraw {name}{held}");
    let Some(&Share { site, mean, variance }) = shares.get(k) else {
        return Figure::new("redraw", Axis::bare(0.0, 1.0), Axis::bare(0.0, 1.0)).titled(title);
    };
    let (differences, origin) = (Differences::new(setup, &|f| f), setup.source().origin);
    let sample: Vec<Site> = shares.iter().map(|share| share.site).collect();
    let at = |site: Site| (origin + site.0, setup.offset + replaced(&differences, &sample, k, site));
    let now = fresh.last().copied().unwrap_or(site);
    let (lo, hi) =
        sample.iter().chain(fresh).fold(window(setup), |(lo, hi), site| (site.0.min(lo), site.0.max(hi)));
    let curve: Vec<Point> =
        (0..=100).map(|step| at((lo + (hi - lo) * f64::from(step) / 100.0, now.1))).collect();
    let earlier: Vec<Point> = [site].iter().chain(fresh).take(fresh.len()).map(|&site| at(site)).collect();

    let band = (setup.offset + mean - variance.sqrt(), setup.offset + mean + variance.sqrt());
    let (low, high) =
        curve.iter().chain(&earlier).fold(band, |(low, high), point| (point.1.min(low), point.1.max(high)));
    // Rounding must not be magnified into a curve.
    let room = if high - low > 1e-12 * high.abs() { high - low } else { setup.source().spread() };
    let x = Axis::linear(name.as_str(), origin + lo - 0.05 * (hi - lo), origin + hi + 0.05 * (hi - lo));
    let title = if variance > 0.0 { title } else { format!("{title}: $f$ cannot move") };
    let mut figure =
        Figure::new("redraw", x, Axis::linear("$f$", low - 0.35 * room, high + 0.2 * room)).titled(title);
    if variance > 0.0 {
        let region = Shape::Region { x: (f64::NEG_INFINITY, f64::INFINITY), y: band };
        figure.add(
            Mark::new(Role::Accent, region)
                .labelled(format!("variance {}", numeral::significant(variance, 2))),
        );
    }
    let others = sample.iter().enumerate().filter(|other| other.0 != k);
    let rug =
        others.map(|(_, site)| ((origin + site.0, low - 0.35 * room), (origin + site.0, low - 0.25 * room)));
    figure.marks.extend(
        (setup.n > 1).then(|| {
            Mark::new(Role::Muted, Shape::Segments(rug.collect())).sized(1.5).labelled("the others")
        }),
    );
    let curve = Mark::line(Role::Muted, curve).sized(2.0);
    // A redraw changes the label or the partner too, so earlier draws may lie off the curve.
    figure.add(match setup.stat.reads().companion {
        Companion::None => curve.named("f"),
        Companion::Label { .. } => curve.labelled("f").tagged("with this label"),
        Companion::Partner { .. } => curve.labelled("f").tagged("with this partner"),
    });
    figure.add(Mark::points(Role::Accent, earlier).faded(0.45).named("Earlier draws"));
    figure.add(Mark::points(Role::Accent, vec![at(now)]).sized(7.0).labelled(name));
    figure
}

fn stack(chain: &Chain, shares: &[Share], k: usize, sum: f64) -> Figure {
    let totals = [VARIANCE, LOSS].map(|term| chain.total(term));
    let longest = totals.iter().flatten().fold(sum, |most, total| most.max(total.value + 2.0 * total.se));
    let title = format!("At $n$ = {}: the variances, end to end, make $Σ²$", chain.n());
    let mut figure =
        Figure::new("stack", Axis::linear("variance", 0.0, 1.1 * longest), Axis::bare(-0.1, 3.0))
            .titled(title);
    let (rows, mut end, mut slices) = ((2.0, 2.5), 0.0, Vec::new());
    for (i, share) in shares.iter().enumerate().filter(|each| each.1.variance > 0.0) {
        let shade = if slices.len() % 2 == 0 { 0.75 } else { 0.35 };
        slices.push(Cell {
            x: (end, end + share.variance),
            y: rows,
            fill: Fill::Heat(shade),
            value: share.variance,
        });
        if i == k {
            let lit = Shape::Region { x: (end, end + share.variance), y: (rows.0 - 0.12, rows.1 + 0.06) };
            figure.add(Mark { opacity: 1.0, ..Mark::new(Role::Accent, lit) });
        }
        end += share.variance;
    }
    figure
        .marks
        .insert(0, Mark::new(Role::Muted, Shape::Cells(slices)).named("Variance in each observation"));
    let caption =
        |role, row: f64, text: String| Mark::new(role, Shape::Text((0.0, row + 0.52))).labelled(text);
    figure.marks.extend(
        shares.first().map(|_| {
            caption(Role::Muted, 2.0, format!("Σ² of this sample: {}", numeral::significant(sum, 2)))
        }),
    );
    for (term, name, row) in [(LOSS, "EΣ², over all samples", 1.0), (VARIANCE, "Var f", 0.0)] {
        let (Some(total @ Estimate { value, se }), role) = (totals[term], TERMS[term].2) else { continue };
        figure.add(Mark {
            opacity: 0.85,
            ..Mark::new(role, Shape::Region { x: (0.0, value), y: (row, row + 0.5) })
        });
        let limits = vec![((value - 2.0 * se, row + 0.25), (value + 2.0 * se, row + 0.25))];
        figure.marks.extend((se > 0.0).then(|| Mark::new(Role::Series(1), Shape::Segments(limits))));
        figure.add(caption(role, row, format!("{name}: {}", sizes::with_error(total))));
    }
    figure
}
