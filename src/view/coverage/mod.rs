//! Can one sample certify itself? Intervals drawn sample by sample, and how often each kind misses.

mod plots;
mod samples;

use super::View;
use super::kit::{
    Button, Column, Control, Detail, Entry, Page, Row, Table, bound_id, bound_row, listed_bounds, shared,
    sizes,
};
use crate::analysis::sweep::affordable;
use crate::analysis::{Estimate, Question};
use crate::analysis::{Need, Summary};
use crate::bound::weak::EmpiricalRadius;
use crate::bound::{self, Bound, Outcome, Standing};
use crate::figure::{Face, Rich, Role, change, numeral};
use crate::law::{Law, Node};
use crate::numeric::Level;
use crate::numeric::special::{clopper_pearson, normal_quantile};
use crate::scenario::{Key, Kind, Outline, Scenario, bound_list};
use crate::sim::Batches;
use crate::work::{Runner, Work};
use samples::{Sample, Samples};
use std::rc::Rc;

pub const ENTRY: View = View {
    outline: Outline {
        id: "coverage",
        about: None,
        keys: &[
            Key::new("interval", "Intervals to compare", Kind::Text(bound_id), ""),
            Key::new("batch", "Hundred shown", Kind::whole(1.0, 1e9), "1"),
        ],
        opening: &[
            ("dist", "bernoulli(0.01)"),
            ("stat", "mean"),
            ("n", "50"),
            ("delta", "0.05"),
            ("side", "both"),
        ],
    },
    title: "Coverage",
    menu: Some("Learning"),
    question: "Can one sample certify itself?",
    page,
    jobs: &[Runner::of::<Samples>()],
};

const EMPIRICAL: &str = bound::empirical_bernstein::ENTRY.id;
/// Every sample is kept, and read again at each move of δ.
const MOST_SAMPLES: u64 = 100_000;

#[derive(Clone, Copy)]
enum Width {
    Fixed(f64),
    /// So many estimated standard errors.
    Usual(f64),
    Empirical(EmpiricalRadius),
}

/// A way to put an interval around f.
struct Method {
    id: &'static str,
    name: &'static str,
    role: Role,
    width: Width,
}

impl Method {
    fn is_endless(&self) -> bool {
        matches!(self.width, Width::Fixed(f64::INFINITY))
    }

    fn radius(&self, sample: &Sample) -> f64 {
        match self.width {
            Width::Fixed(radius) => radius,
            Width::Usual(z) => z * sample.standard_error,
            Width::Empirical(rule) => rule.of(sample.variance_estimate),
        }
    }
}

/// Misses among the first so many samples.
#[derive(Clone, Copy, Default)]
struct Count {
    samples: f64,
    misses: f64,
    /// The same, were E f off either way by two standard errors, or by its rounding.
    fewest: f64,
    most: f64,
}

impl Count {
    fn rate(self) -> f64 {
        self.misses / self.samples
    }

    /// Whether it is the doubt about E f, more than the samples, that decides the rate.
    fn is_open(self) -> bool {
        self.most - self.fewest > (0.05 * self.samples).max(self.misses)
    }

    fn limits(self) -> (f64, f64) {
        (clopper_pearson(self.fewest, self.samples, 0.05).0, clopper_pearson(self.most, self.samples, 0.05).1)
    }
}

struct Trial {
    question: Question,
    /// Empty until the centre is known too.
    samples: Rc<Vec<Sample>>,
    planned: f64,
    centre: Estimate,
    /// Values this close to the centre cannot be told from it.
    rounding: f64,
    /// Whether such a value is the centre itself. The median of a rare coin is 0, and its mean all but 0.
    ties_cover: bool,
}

impl Trial {
    /// By how much the interval falls short of the centre; it misses if that is positive.
    fn shortfall(&self, method: &Method, sample: &Sample) -> f64 {
        self.question.side.deviation(sample.value - self.centre.value)
            - (1.0 + 1e-12) * method.radius(sample)
            - self.rounding
    }

    /// Counts at geometrically spaced numbers of samples, ending with all of them.
    fn running(&self, method: &Method) -> Vec<Count> {
        let (mut counts, mut count, mut next, slack) =
            (Vec::new(), Count::default(), 10.0, 2.0 * self.centre.se);
        for sample in self.samples.iter() {
            let shortfall = self.shortfall(method, sample);
            let is_tie = !self.ties_cover && method.radius(sample) == 0.0 && shortfall >= -self.rounding;
            count.samples += 1.0;
            count.misses += f64::from(u8::from(shortfall > 0.0));
            count.fewest += f64::from(u8::from(shortfall > slack));
            count.most += f64::from(u8::from(shortfall > -slack || is_tie));
            if count.samples >= next || count.samples == self.samples.len() as f64 {
                counts.push(count);
                next *= 1.25;
            }
        }
        counts
    }

    fn mean_radius(&self, method: &Method) -> f64 {
        self.samples.iter().map(|sample| method.radius(sample)).sum::<f64>() / self.samples.len() as f64
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let shown = if scenario.text("bounds").is_empty() { usual_bounds(scenario) } else { scenario.bounds() };
    let scenario = &scenario
        .with(&[("bounds", bound_list(&shown)), ("interval", comparison(scenario, &shown))])
        .expect("these are ids of bounds");
    let (question, setup, controls) = (scenario.question(), &scenario.setup, controls(scenario));
    if !setup.target.is_centred() {
        return sizes::explanation(
            "The worst of K is a deviation already, not an estimate to put an interval around.",
            controls,
        );
    }
    let Some(reps) = affordable(Samples::cost(setup) / 2.5, 20_000.0) else {
        return sizes::explanation(
            "At this $n$, one sample’s variance estimate would take too long.",
            controls,
        );
    };
    let reps = question.reps.unwrap_or(reps).min(MOST_SAMPLES);
    let samples = work.demand(setup, Samples(Batches { seed: question.seed, reps })).value;
    let (needs, runs) =
        ([Need::Centre, Need::Variance, Need::Estimator], Question { reps: None, ..question.clone() }.reps());
    let summary = Summary::new(&question, setup, &needs, Some(runs), work);
    if summary.centre().is_none() && work.is_idle() {
        return sizes::explanation(
            "The simulation does not resolve $Ef$, so no miss can be counted.",
            controls,
        );
    }
    let centre = summary.centre().unwrap_or(Estimate::exact(0.0));
    // A symmetric law's centre is often a value of f, and comes from terms that cancel.
    let ties_cover = is_symmetric(&setup.source());
    let trial = Trial {
        samples: samples.filter(|_| summary.centre().is_some()).unwrap_or_default(),
        planned: reps as f64,
        centre,
        rounding: if ties_cover {
            setup.rounding()
        } else {
            setup.rounding().min(1e-12 * centre.value.abs())
        },
        ties_cover,
        question,
    };

    let mut page = Page { controls, ..Page::default() };
    let (methods, rows) = score(&mut page, scenario, &trial, &summary);
    let columns = vec![
        Column::text(""),
        Column::numeric("Miss rate"),
        Column::numeric("95% limits"),
        Column::numeric("Mean radius").optional(),
        Column::text("Against $δ$").optional(),
    ];
    page.tables.push(Table { title: "How often each interval misses", columns, rows, more: "More bounds" });
    let find = |id: &str| methods.iter().find(|scored| scored.method.id == id);
    let chosen = scenario.text("interval");
    let compared = [find("usual"), find(&chosen)];
    let batch = scenario.number("batch") as usize - 1;
    for (id, scored) in ["usual-intervals", "bound-intervals"].into_iter().zip(compared) {
        page.panels.extend(scored.map(|scored| plots::intervals(id, &trial, scored, batch)));
    }
    page.panels.push(plots::miss_rates(&trial, &methods));
    page.sentence = sentence(&trial, compared, work.is_idle());
    page.number("samples", trial.samples.len() as f64);
    let is_open = methods.iter().any(|scored| scored.shown && scored.is_open());
    let notes = [
        (
            setup.moment_order() <= 1.0,
            &*format!("Here f {} mean, so the intervals aim at its median.", setup.has_no()),
        ),
        (trial.centre.se > 0.0, "The centre is estimated from other samples; its error widens the limits."),
        (
            is_open && trial.centre.se == 0.0,
            "Intervals of no width lie within rounding of Ef, and may or may not miss it.",
        ),
        (setup.n == setup.least_n(), "At the least n there is no standard error, and so no usual interval."),
        (trial.question.reps > Some(MOST_SAMPLES), "This view draws at most 100,000 samples."),
    ];
    page.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| Rich::plain(note.1)));
    page
}

/// Empirical Bernstein joins the usual bounds where it applies, in the place of those that repeat others if they are many.
fn usual_bounds(scenario: &Scenario) -> Vec<&'static Bound> {
    let mut shown = scenario.bounds();
    if bound::has_differences(&scenario.setup) {
        if shown.len() >= bound::MOST_USUAL {
            shown.retain(|bound| bound.extends.is_none());
        }
        shown.extend(bound::ALL.iter().filter(|bound| bound.is_from_sample()));
    }
    shown
}

/// The bound to compare: the reader's, else empirical Bernstein, or where that does not apply one that is shown.
fn comparison(scenario: &Scenario, shown: &[&Bound]) -> String {
    let other = shown.last().filter(|_| !bound::has_differences(&scenario.setup));
    let chosen = Some(scenario.text("interval")).filter(|id| !id.is_empty());
    chosen.unwrap_or_else(|| other.map_or(EMPIRICAL, |bound| bound.id).into())
}

fn is_symmetric(law: &Law) -> bool {
    let (atoms, (lo, hi)) = (law.atoms(), law.observed());
    let mirrored = |(a, b): (&Node, &Node)| {
        (a.x + b.x - lo - hi).abs() <= 1e-12 * (hi - lo) && (a.mass - b.mass).abs() <= 1e-12 * a.mass
    };
    law.is_symmetric() || law.is_discrete() && atoms.iter().zip(atoms.iter().rev()).all(mirrored)
}

struct Scored {
    method: Method,
    counts: Vec<Count>,
    shown: bool,
}

impl Scored {
    fn is_open(&self) -> bool {
        self.counts.last().is_some_and(|count| count.is_open())
    }
}

/// Every method that gives an interval here, and the table's rows.
fn score(page: &mut Page, scenario: &Scenario, trial: &Trial, summary: &Summary) -> (Vec<Scored>, Vec<Row>) {
    let (Question { setup, side, delta, .. }, mut scored, mut rows) =
        (&trial.question, Vec::new(), Vec::new());
    let each_side = delta / side.signs().len() as f64;
    let mut add = |method: Method, row: &mut Row, broken: bool| {
        let counts = trial.running(&method);
        row.entries = counts
            .last()
            .map_or(vec![Entry::plain("…")], |count| entries(page, trial, &method, *count, broken));
        scored.push(Scored { method, counts, shown: !row.folded });
    };
    if setup.n > setup.least_n() {
        let width = Width::Usual(normal_quantile(Level::above(each_side)));
        let method = Method { id: "usual", name: "Usual interval", role: Role::Truth, width };
        let details = vec![
            Detail { label: "Formula", text: Rich::of(Face::Maths, r"f \pm z \cdot \widehat{\mathrm{se}}") },
            Detail { label: "Assumes", text: "That $f$ is normal and that the jackknife’s standard error (for a mean, $s/\\sqrt n$) is right.".into() },
        ];
        let mut row = Row { name: method.name.into(), role: Some(method.role), details, ..Row::default() };
        add(method, &mut row, false);
        rows.push(row);
    }
    for bound in listed_bounds(scenario) {
        let outcome = bound.outcome(summary.facts(), *side, *delta);
        let mut row = bound_row(scenario, bound, &outcome);
        let own = match (bound.standing, summary.sensitivity(), &outcome) {
            (_, _, Outcome::Unmet(_)) => None,
            (Standing::FromSample(rule), Some(sensitivity), _) => {
                Some(Width::Empirical(rule(sensitivity, each_side)))
            }
            _ => None,
        };
        if let Some(width) = own.or(outcome.curve().map(|curve| Width::Fixed(curve.radius))) {
            let method =
                Method { id: bound.id, name: bound.name_for(setup), role: Role::Bound(bound.id), width };
            add(method, &mut row, matches!(outcome, Outcome::Broken(..)));
        }
        rows.push(row);
    }
    (scored, rows)
}

fn percent(share: f64) -> String {
    numeral::percent(share, 3)
}

fn entries(page: &mut Page, trial: &Trial, method: &Method, count: Count, broken: bool) -> Vec<Entry> {
    let ((lo, hi), radius, delta) = (count.limits(), trial.mean_radius(method), trial.question.delta);
    let rate = (!count.is_open()).then(|| count.rate());
    page.number(method.id, rate);
    page.limit(method.id, Some((lo, hi)));
    for (part, value) in [("lo", lo), ("hi", hi), ("radius", radius)] {
        page.number(format!("{}.{part}", method.id), value);
    }
    let verdict = match (lo > delta, hi <= delta) {
        _ if method.is_endless() => "says nothing",
        (true, _) => "**misses too often**",
        (_, true) => "within",
        _ => "too close to tell",
    };
    vec![
        Entry::plain(rate.map_or("not resolved".into(), percent)),
        Entry::plain(format!("{} to {}", percent(lo), percent(hi))),
        Entry::plain(numeral::brief(radius)),
        Entry::Text(format!("{verdict}{}", if broken { "; assumption broken" } else { "" }).into()),
    ]
}

fn sentence(trial: &Trial, [usual, other]: [Option<&Scored>; 2], done: bool) -> Rich {
    let rate = |scored: &Scored| match scored.counts.last() {
        Some(count) if count.is_open() => {
            format!("{} to {}", percent(count.limits().0), percent(count.limits().1))
        }
        Some(count) if count.misses == 0.0 => format!("0 of {}", numeral::count(count.samples)),
        count => count.map_or("…".into(), |count| percent(count.rate())),
    };
    let usual =
        usual.map_or(String::new(), |usual| format!(" The usual interval misses **{}**.", rate(usual)));
    let other = match other {
        Some(other) if other.method.is_endless() => format!(" {} says nothing.", other.method.name),
        Some(other) => format!(" {} misses **{}**.", other.method.name, rate(other)),
        None if done => " The bound to compare does not apply.".into(),
        None => String::new(),
    };
    format!("Only {} may miss.{usual}{other}", percent(trial.question.delta)).into()
}

fn controls(scenario: &Scenario) -> Vec<Control> {
    let options: Vec<_> =
        bound::listed(&scenario.setup).iter().map(|b| (b.id, b.name_for(&scenario.setup))).collect();
    let next =
        Button::new("Next hundred", change("batch", (scenario.number("batch") % 1e9 + 1.0).to_string()));
    let mut controls = sizes::controls(scenario);
    controls.extend([
        shared::delta(scenario),
        shared::side(scenario),
        Control::menu(scenario, "interval", &options),
        Control::Buttons { buttons: vec![next] },
        sizes::settings(scenario),
    ]);
    controls
}
