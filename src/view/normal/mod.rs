//! When is f normal? Its shape, and its Wasserstein distance to the normal law under the bounds on that.

mod rate;
mod shape;

use super::View;
use super::kit::{Control, Page, Row, shared, sizes, stops};
use crate::analysis::distance::Distance;
use crate::analysis::expansion::Edgeworth;
use crate::analysis::sweep::{Plan, affordable, at_round_sizes, estimated_deviations};
use crate::analysis::threshold::{Goal, Step, Threshold};
use crate::analysis::{Estimate, Need, Question, Radius, Summary};
use crate::bound;
use crate::bound::weak::{self, TRIVIAL_DISTANCE};
use crate::figure::{Rich, Role, numeral};
use crate::scenario::{Key, Kind, Outline, Scenario};
use crate::setup::{MAX_N, Setup};
use crate::sim::Pilot;
use crate::work::Work;
use rate::Corollary;
use std::rc::Rc;

pub const ENTRY: View = View {
    outline: Outline {
        id: "normal",
        about: None,
        keys: &[Key::new("rate", "Rate $p$, in $σ ≥ C/nᵖ$", Kind::real(0.5, 1.0), "0.5")],
        opening: &[("dist", "bernoulli(0.5)"), ("stat", "mean"), ("n", "100")],
    },
    title: "Normality",
    menu: Some("Why it works"),
    question: "When is f normal?",
    page,
    jobs: &[],
};

const BOUND: Role = Role::Series(1);
const COROLLARY: Role = Role::Series(0);
const EMPIRICAL: Role = Role::Bound(bound::empirical_bernstein::ENTRY.id);

/// What the picture and the table call each curve.
const MEASURED: &str = "Measured distance";
const APPROXIMATED: &str = "Approximated distance";
const FROM_SIGMA: &str = "Bound from M, J and σ";
const FROM_RATES: &str = "Bound from their rates";
const FROM_SAMPLE: &str = "Bound from one sample";

/// A distance with its error.
#[derive(Clone, Copy)]
struct Measured(Estimate);

impl Measured {
    /// None where it is mostly noise, and only its upper limit says anything.
    fn value(self) -> Option<f64> {
        Some(self.0.value).filter(|&value| value > 3.0 * self.0.se)
    }

    fn limits(self) -> (f64, f64) {
        let error = 2.0 * self.0.se;
        (self.value().map_or(0.0, |value| value - error), self.0.value + error)
    }
}

/// What is known at one sample size.
struct Size {
    summary: Summary,
    distance: Option<Distance>,
    /// Only where the runs do not resolve the distance.
    approximated: Option<Radius>,
    /// The variance, or where it is estimated, a value that it is very likely to exceed.
    least_variance: Option<f64>,
}

impl Size {
    fn new(question: &Question, setup: &Rc<Setup>, reps: Option<u64>, work: &mut Work) -> Self {
        let is_independent = setup.process.is_independent();
        let needs = &[Need::Runs, Need::Estimator][..1 + usize::from(is_independent)];
        let summary = Summary::new(question, setup, needs, reps, work);
        let bounded = summary.sensitivity().filter(|_| is_independent);
        // Where f itself is too slow to simulate, Houdré's inequality limits its variance from below.
        let least_variance = bounded.and_then(|sensitivity| {
            let by_houdre = summary.facts().efron_stein.known().filter(|_| setup.target.is_centred());
            let by_houdre = by_houdre.map(|sum| sum.value - 3.0 * sum.se - sensitivity.j.powi(2) / 8.0);
            let least = summary.variance().map(|variance| variance.value - 3.0 * variance.se).or(by_houdre);
            least.filter(|least| least.sqrt() > setup.rounding())
        });
        Self { distance: Distance::of(&summary), approximated: None, summary, least_variance }
    }

    /// The runs' own distance from the law of f is about one floor, and seldom two. An error in σ adds to it.
    fn measured(&self) -> Option<Measured> {
        let (Distance { value, floor, .. }, variance) = (self.distance?, self.summary.variance()?);
        Some(Measured(Estimate { value, se: floor.hypot(0.5 * variance.se / variance.value) }))
    }

    fn resolved(&self) -> Option<f64> {
        self.measured()?.value()
    }

    /// Whether f varies by less than its own rounding.
    fn is_still(&self) -> bool {
        self.summary
            .variance()
            .is_some_and(|variance| variance.value.sqrt() <= self.summary.setup().rounding())
    }

    fn bound(&self) -> Option<f64> {
        Some(weak::normal_distance(self.summary.sensitivity()?, self.summary.n(), self.least_variance?))
    }

    /// What the median sample concludes, if anything. None where the theorem does not apply.
    fn empirical(&self, delta: f64) -> Option<Option<f64>> {
        let v = self.summary.facts().variance_estimate.known()?.value;
        Some(weak::empirical_normal_distance(self.summary.sensitivity()?, self.summary.n(), v, delta))
    }
}

fn page(scenario: &Scenario, work: &mut Work) -> Page {
    let (question, setup) = (scenario.question(), &scenario.setup);
    let mut controls = sizes::controls(scenario);
    controls.extend([shared::delta(scenario), Control::slider(scenario, "rate", stops::linear(0.5, 1.0))]);
    controls.push(sizes::settings(scenario));
    if setup.moment_order() <= 2.0 {
        return sizes::explanation(
            &format!("Here $f$ {} variance, so there is no normal law to compare it with.", setup.has_no()),
            controls,
        );
    }
    let mut setups = at_round_sizes(setup, MAX_N);
    setups.retain(|setup| setup.moment_order() > 2.0);
    let plan = Plan::of_runs(&setups, &question, (1e4, 1e6));
    let mut here =
        Size::new(&question, setup, plan.reps_at(setup).or(Some(question.reps().min(plan.reps))), work);
    let mut all: Vec<Size> =
        setups.iter().map(|setup| Size::new(&question, setup, plan.reps_at(setup), work)).collect();
    // At one n, a variance of 0 may only be too small to compute.
    if all.iter().chain([&here]).all(|size| size.summary.variance() == Some(Estimate::exact(0.0))) {
        return sizes::explanation("Here $f$ is constant, so it cannot be standardised.", controls);
    }
    approximate(&question, &mut all, &mut here, work);
    let (corollary, bites) =
        (Corollary::fit(&all, &here, scenario.number("rate")), bites(&question, &all, work));

    // δ and p belong to the bounds.
    if !setup.process.is_independent() || here.summary.is_settled() && here.summary.sensitivity().is_none() {
        controls.retain(
            |control| !matches!(control, Control::Slider { key, .. } if key == "delta" || key == "rate"),
        );
    }
    let mut page = Page { controls, ..Page::default() };
    page.panels = vec![
        shape::histogram(&here),
        shape::quantiles(&here),
        rate::figure(scenario, &all, &here, corollary),
    ];
    let mut rows: Vec<Row> = measured_row(&mut page, &here).into_iter().collect();
    rows.extend(here.approximated.map(|found| approximated_row(&mut page, found)));
    if let Some(bound) = here.bound() {
        let formula = r"d \le \frac{\sqrt n \, M (J + M)}{\sigma^2} + \frac{n M^3}{2 \sigma^3}";
        rows.push(sizes::quantity(FROM_SIGMA, BOUND, judged(bound), "needs the true $σ$", formula));
    }
    rows.extend(corollary.map(|corollary| corollary.row(&mut page, here.summary.n())));
    rows.extend(empirical_row(&mut page, &question, &here, work));
    page.tables.push(sizes::quantities("The distance to the normal law", "Distance at this $n$", rows));
    page.number("bound", here.bound());
    page.number("bites", bites.and_then(Threshold::n));
    page.sentence = sentence(&here, bites, work.is_idle());
    page.notes.extend(setup.stat.remark().map(Rich::plain));
    page.methods.extend(methods(&all, &here, plan.top));
    page
}

/// Carries the distance on from the last of the ascending sizes at which the runs resolve it.
fn approximate(question: &Question, all: &mut [Size], here: &mut Size, work: &mut Work) {
    let is_ready = all.iter().all(|size| size.summary.is_done());
    let Some(last) = all.iter().rposition(|size| size.resolved().is_some()).filter(|_| is_ready) else {
        return;
    };
    let measured: Vec<_> = all.iter().filter_map(|size| Some((&size.summary, size.measured()?.0))).collect();
    let Some(edgeworth) = Edgeworth::of(question, &measured, work) else { return };
    let from = all[last].summary.n();
    for size in
        all.iter_mut().chain([here]).filter(|size| size.summary.n() > from && size.resolved().is_none())
    {
        size.approximated = edgeworth.at(&size.summary, work);
    }
}

fn methods(all: &[Size], here: &Size, top: u32) -> Vec<Rich> {
    let floor = here.distance.map(|distance| {
        format!(
            "As many perfectly normal values would measure {}: the noise floor. Under three times its error, a distance is given only as an upper limit.",
            numeral::brief(distance.floor)
        )
    });
    let is_estimated =
        here.bound().is_some() && here.summary.variance().is_none_or(|variance| variance.se > 0.0);
    let notes = [
        floor,
        (1..MAX_N).contains(&top).then(|| {
            format!("The runs stop at $n$ = {}: larger samples take too long.", numeral::count(top.into()))
        }),
        all.iter().any(|size| size.approximated.is_some()).then(|| {
            "The dotted curve is Edgeworth’s expansion. It is fitted to no distance, and has predicted those that were measured.".into()
        }),
        is_estimated.then(|| "The variance is estimated; the bounds use it less three standard errors.".into()),
    ];
    notes.into_iter().flatten().map(Rich::from).collect()
}

fn judged(bound: f64) -> String {
    format!("{}{}", if bound >= TRIVIAL_DISTANCE { "says nothing: " } else { "" }, numeral::brief(bound))
}

/// The n from which the bound is under √2. Past the sweep, its last power of n is continued if it falls.
fn bites(question: &Question, all: &[Size], work: &mut Work) -> Option<Threshold> {
    let step = |size: &Size| {
        let exact = size.summary.variance().is_some_and(|variance| variance.se == 0.0);
        Some(Step { n: size.summary.n(), excess: Goal::Bites.excess(size.bound()?, TRIVIAL_DISTANCE), exact })
    };
    let steps: Vec<Step> = all.iter().filter_map(step).collect();
    match (Threshold::find(Goal::Bites, &steps, question, work)?, &steps[..]) {
        (beyond @ Threshold::Beyond(_), [.., earlier, _, _, last]) => {
            let slope = (last.excess - earlier.excess) / (last.n / earlier.n).ln();
            Some(if slope < -0.25 { Threshold::About(last.n * (-last.excess / slope).exp()) } else { beyond })
        }
        (found, _) => Some(found),
    }
}

fn sentence(here: &Size, bites: Option<Threshold>, done: bool) -> Rich {
    let measured = match (here.approximated, here.measured()) {
        (Some(Radius { value, .. }), _) => {
            format!("is at Wasserstein distance about **{}** from normal", numeral::significant(value, 2))
        }
        (_, Some(measured)) if measured.value().is_none() => {
            format!("is within **{}** of normal", numeral::significant(measured.limits().1, 2))
        }
        (_, Some(Measured(distance))) => {
            format!("is at Wasserstein distance **{}** from normal", numeral::significant(distance.value, 2))
        }
        _ if done && here.is_still() => {
            return "At this $n$, $f$ leaves its usual value too seldom to be standardised: it is far from normal."
                .into();
        }
        _ if done => "cannot be standardised: the runs do not resolve its variance".into(),
        _ => "is **…** from normal".into(),
    };
    let verdict = match (here.bound(), bites) {
        _ if !here.summary.setup().process.is_independent() => "Dependence breaks the bound.".into(),
        (Some(bound), _) if bound < TRIVIAL_DISTANCE => {
            format!("The bound says **{}**.", numeral::brief(bound))
        }
        (Some(bound), bites) => {
            let from = match bites {
                Some(Threshold::Beyond(n)) => format!("even at $n$ = {}", numeral::count(n)),
                Some(from) if from.n() > Some(here.summary.n()) => {
                    format!("until $n${}", &sizes::equation(from, ' ')[1..])
                }
                _ => "here".into(),
            };
            format!("The bound, **{}**, is above the trivial √2 {from}.", numeral::brief(bound))
        }
        (None, _) if !done => "The bound says **…**.".into(),
        (None, _) if here.summary.sensitivity().is_none() && here.summary.setup().structure.own.is_some() => {
            "The bound needs a declared $M$ and $J$ that stand.".into()
        }
        (None, _) if here.summary.sensitivity().is_none() => "The bound needs bounded observations.".into(),
        (None, _) => "The variance is too uncertain for a bound.".into(),
    };
    format!("$f$ {measured}. {verdict}").into()
}

fn measured_row(page: &mut Page, here: &Size) -> Option<Row> {
    let (Distance { value, floor, .. }, measured) = here.distance.zip(here.measured())?;
    let (lo, hi) = measured.limits();
    page.limit("distance", Some((lo, hi)));
    for (name, value) in [("distance", value), ("floor", floor), ("distance.lo", lo), ("distance.hi", hi)] {
        page.number(name, value);
    }
    let text = match measured.value() {
        Some(_) => sizes::with_error(measured.0),
        None => format!("under {}", numeral::significant(hi, 2)),
    };
    let remark = "the area between the cdf of $(f − Ef)/σ$ and the normal one";
    Some(sizes::quantity(MEASURED, Role::Truth, text, remark, r"d = \int |F(z) - \Phi(z)| \, dz"))
}

fn approximated_row(page: &mut Page, Radius { value, lo, hi }: Radius) -> Row {
    page.within("approximated", Some((value, (lo, hi))));
    let [value, lo, hi] = [value, lo, hi].map(|x| numeral::significant(x, 2));
    let remark =
        format!("from {lo} to {hi}, by the skewness $γ$ and excess kurtosis $κ$ of $f$, and its steps");
    let formula = r"\Phi(z) - F(z) \approx \varphi(z) \left( \tfrac{\gamma}{6} H_2(z) + \tfrac{\kappa}{24} H_3(z) + \tfrac{\gamma^2}{72} H_5(z) + \text{the saw of a lattice} \right)";
    sizes::quantity(APPROXIMATED, Role::Truth, format!("about {value}"), &remark, formula)
}

fn empirical_row(page: &mut Page, question: &Question, here: &Size, work: &mut Work) -> Option<Row> {
    let (setup, n) = (&question.setup, here.summary.n());
    let sensitivity =
        here.summary.sensitivity().filter(|_| setup.process.is_independent() && setup.target.is_centred())?;
    let roots = estimated_deviations(setup, question.seed, affordable(Pilot::cost(setup), 1000.0)?, work);
    let conclusion =
        |root: &f64| weak::empirical_normal_distance(sensitivity, n, root * root, question.delta);
    let (median, runs) = (conclusion(roots.get(roots.len() / 2)?), roots.len() as f64);
    let silent = roots.iter().filter(|root| conclusion(root).is_none()).count() as f64;
    page.number("empirical", median);
    page.number("no-conclusion", silent / runs);
    let remark = format!(
        "estimates $σ$. The median sample’s; no conclusion in {} of {}",
        numeral::count(silent),
        numeral::count(runs)
    );
    let formula = r"\sqrt{v_f} < 2K_1 \sqrt{\ln(1/\delta)} \quad \text{or} \quad d \le \frac{4 \sqrt n \, M (J + M)}{v_f} + \frac{4 n M^3}{v_f^{3/2}}";
    Some(sizes::quantity(
        FROM_SAMPLE,
        EMPIRICAL,
        median.map_or("no conclusion".into(), judged),
        &remark,
        formula,
    ))
}
