//! ψ and its parabolas, as every topic draws them.

use crate::bound;
use std::rc::Rc;

use crate::figure::{Axis, Figure, Freedom, Handle, Mark, Rich, Role, Shape, change, numeral};
use crate::input::show;
use crate::law::Law;
use crate::numeric::root;
use crate::scenario::Scenario;
use crate::view::kit::{Control, stops};

/// A typed λ may pass the slider's end by this factor. Further out the quadrature of a narrow law fails.
const OVERREACH: f64 = 4.0;

#[derive(Clone)]
pub struct Cumulant {
    pub law: Rc<Law>,
    /// The λ slider runs from −reach to reach.
    pub reach: f64,
    /// The largest |λ| that is ever shown.
    pub limit: f64,
    pub lambda: f64,
    /// A λ at which the slider stops, beside its even steps.
    special: Option<f64>,
    logarithm: bool,
}

/// proxy · λ²/2.
pub struct Parabola {
    pub id: &'static str,
    pub name: &'static str,
    pub role: Role,
    pub proxy: Option<f64>,
}

struct Reach(f64);

/// Far enough to show where ψ touches its best parabola, and where it ends if it does.
fn reach(law: &Law) -> f64 {
    let Some(variance) = law.mean().map(|_| law.variance().unwrap_or(f64::INFINITY)).filter(|&v| v > 0.0)
    else {
        return 2.0 / law.spread();
    };
    let level = 3.0 + 1.6 * law.optimal_proxy().map_or(0.0, |proxy| (proxy / variance).ln());
    let side = |sign: f64, end: f64| {
        let passes = |lambda: f64| law.tilted(sign * lambda).is_none_or(|at| at.psi > level);
        let lambda = root::first(passes, 0.0, 1e6 / law.spread());
        match end {
            0.0 => f64::INFINITY,
            _ if end < 3.0 * lambda => 1.5 * end,
            _ => lambda,
        }
    };
    let (lo, hi) = law.mgf_domain();
    Some(side(-1.0, -lo).min(side(1.0, hi))).filter(|reach| reach.is_finite()).unwrap_or(2.0 / law.spread())
}

impl Cumulant {
    pub fn new(scenario: &Scenario) -> Self {
        let law = scenario.setup.law.clone();
        let reach = law.derived(|| Reach(Axis::linear("", 0.0, reach(&law)).rounded().span.to)).0;
        let usual = stops::snap(&stops::linear(-reach, reach), 0.3 * reach * usual_sign(&law));
        let limit = numeral::round_to(OVERREACH * reach, 3);
        let lambda = scenario.optional_number("lambda").map_or(usual, |lambda| lambda.clamp(-limit, limit));
        Self { law, reach, limit, lambda, special: None, logarithm: scenario.is_on("logarithm") }
    }

    /// The same, with a slider that reaches `lambda` and stops there.
    pub fn reaching(&self, lambda: f64) -> Self {
        let reach = (self.reach * (1.1 * lambda.abs() / self.reach).ceil()).clamp(self.reach, self.limit);
        Self { reach, special: Some(lambda), ..self.clone() }
    }

    pub fn stops(&self) -> Vec<f64> {
        let mut stops = stops::linear(-self.reach, self.reach);
        stops.extend(self.special.filter(|special| !stops.contains(special)));
        stops.sort_unstable_by(f64::total_cmp);
        stops
    }

    /// The log-MGF about the mean, or about the median where there is none. None where it is infinite.
    pub fn psi(&self, lambda: f64) -> Option<f64> {
        let (law, (lo, hi)) = (&self.law, self.law.mgf_domain());
        if law.mean().is_some() {
            return law.tilted(lambda).map(|at| at.psi);
        }
        let median = law.median();
        (lambda == 0.0 || (lo < lambda && lambda < hi))
            .then(|| law.expect(|x| (lambda * (x - median)).exp()).ln())
    }

    /// From the highest to the lowest.
    pub fn parabolas(&self) -> [Parabola; 3] {
        let law = &self.law;
        [
            (
                "hoeffding",
                "Hoeffding",
                Role::Bound(bound::hoeffding::ENTRY.id),
                law.range().map(|range| range * range / 4.0),
            ),
            ("proxy", "Optimal proxy", Role::Bound(bound::subgaussian::ENTRY.id), law.optimal_proxy()),
            ("variance", "Variance", Role::Bound(bound::normal::ENTRY.id), law.variance()),
        ]
        .map(|(id, name, role, proxy)| Parabola { id, name, role, proxy })
    }

    /// Where a value of ψ is drawn.
    pub fn height(&self, psi: f64) -> f64 {
        if self.logarithm { psi } else { psi.min(200.0).exp() }
    }

    /// A function on ψ's scale.
    pub fn curve(&self, role: Role, psi: impl Fn(&Self, f64) -> Option<f64> + 'static) -> Mark {
        let this = self.clone();
        Mark::formula(role, move |lambda| psi(&this, lambda).map(|psi| this.height(psi)))
    }

    pub fn parabola(&self, role: Role, proxy: f64) -> Mark {
        self.curve(role, move |_, lambda| Some(0.5 * proxy * lambda * lambda))
    }

    pub fn name(&self) -> &'static str {
        if self.logarithm { "ψ" } else { "MGF" }
    }

    pub fn lambda_axis(&self) -> Axis {
        let end = self.reach.max(1.1 * self.lambda.abs());
        Axis::linear("$λ$", -end, end)
    }

    /// Axes for ψ, with nothing drawn.
    pub fn frame(&self, id: &'static str) -> Figure {
        let x = self.lambda_axis();
        let ends = [-x.span.to, x.span.to].map(|lambda| self.psi(lambda).unwrap_or(0.0));
        let top = 1.2 * ends[0].max(ends[1]).max(2.5);
        let y = if self.logarithm {
            // About a median, ψ may dip below 0, but never below ln ½.
            Axis::linear("$ψ(λ)$", if self.law.mean().is_some() { -0.08 * top } else { -0.7 }, top)
        } else {
            Axis::linear(
                "$E$ exp $λ(X − μ)$",
                0.0,
                10f64.max(1.2 * self.height(self.psi(self.lambda).unwrap_or(0.0))),
            )
        };
        Figure::new(id, x, y)
    }

    /// Shades the λ at which the MGF is infinite.
    pub fn shade(&self, figure: &mut Figure) {
        Self::shade_outside(figure, self.law.mgf_domain());
    }

    pub fn shade_outside(figure: &mut Figure, (lo, hi): (f64, f64)) {
        for x in [(f64::NEG_INFINITY, lo), (hi, f64::INFINITY)].into_iter().filter(|x| x.0 < x.1) {
            let everywhere = (f64::NEG_INFINITY, f64::INFINITY);
            figure.add(Mark::new(Role::Muted, Shape::Region { x, y: everywhere }).labelled("infinite"));
        }
    }

    /// ψ under those of the parabolas that exist. Equal ones share a curve.
    pub fn figure(&self, parabolas: &[Parabola]) -> Figure {
        let title =
            if self.logarithm { "The logarithm of the MGF" } else { "The moment generating function" };
        let mut figure = self.frame("mgf").titled(title);
        self.shade(&mut figure);
        let same = |a: &Parabola, b: &Parabola| a.proxy.zip(b.proxy).is_some_and(|(a, b)| a - b <= 1e-6 * a);
        for group in parabolas.chunk_by(same) {
            let names: Vec<&str> = group.iter().map(|parabola| parabola.name).collect();
            let curve = |proxy| self.parabola(group[0].role, proxy).labelled(names.join(" = "));
            figure.marks.extend(group[0].proxy.map(curve));
        }
        if self.law.mgf_domain() == (0.0, 0.0) {
            figure.add(Mark::points(Role::Truth, vec![(0.0, self.height(0.0))]).labelled("finite only at 0"));
        } else {
            figure.add(self.curve(Role::Truth, Self::psi).labelled(self.name()));
        }
        figure
    }

    pub fn handle(&self) -> Handle {
        let (label, stops) = (format!("λ = {}", numeral::trimmed(self.lambda)), self.stops());
        Handle::new(label, Role::Accent, Freedom::VerticalRule, (self.lambda, 1.0), move |(x, _)| {
            change("lambda", show(stops::snap(&stops, x)))
        })
    }

    pub fn slider(&self, scenario: &Scenario) -> Control {
        super::slider(scenario, "lambda", self.lambda, self.stops())
    }

    /// "for every λ", "only for λ < 1"…
    pub fn where_finite(&self) -> String {
        let (lo, hi) = self.law.mgf_domain();
        let (from, to) = (numeral::trimmed(lo), numeral::trimmed(hi));
        let order = |end: f64| if end == 0.0 { "≤" } else { "<" };
        match (lo.is_finite(), hi.is_finite()) {
            _ if lo == hi => "only at $λ$ = 0".into(),
            (false, false) => "for every $λ$".into(),
            (false, true) => format!("only for $λ$ {} {to}", order(hi)),
            (true, false) => format!("only for {from} {} $λ$", order(lo)),
            (true, true) => format!("only for {from} {} $λ$ {} {to}", order(lo), order(hi)),
        }
    }

    /// Why no parabola covers ψ.
    pub fn not_subgaussian(&self) -> String {
        let why = if self.law.mgf_domain() == (f64::NEG_INFINITY, f64::INFINITY) {
            "$ψ$ outgrows every parabola".into()
        } else {
            format!("$ψ$ is finite {}", self.where_finite())
        };
        format!("$X$ is **not subgaussian**: {why}.")
    }

    pub fn notes(&self, scenario: &Scenario) -> Vec<Rich> {
        let centre = if self.law.mean().is_some() { "" } else { " With no mean, $μ$ is the median." };
        let definition = "$ψ(λ)$ is the logarithm of the MGF, $E$ exp $λ(X − μ)$";
        let mut notes =
            vec![format!("{definition}, which is finite {}.{centre}", self.where_finite()).into()];
        if scenario.optional_number("lambda").is_some_and(|asked| asked != self.lambda) {
            let limit = numeral::trimmed(self.lambda);
            notes.push(format!("For this distribution $λ$ goes no further than {limit}.").into());
        }
        notes
    }
}

/// Rightwards, unless the MGF is finite only to the left.
pub fn usual_sign(law: &Law) -> f64 {
    let (lo, hi) = law.mgf_domain();
    if hi == 0.0 && lo < 0.0 { -1.0 } else { 1.0 }
}
