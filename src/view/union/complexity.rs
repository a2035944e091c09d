//! Two bounds that charge thresholds for what they can fit, not for their number.

use serde::{Deserialize, Serialize};

use crate::bound::worked;
use crate::figure::{Point, Role};
use crate::numeric::{Level, binomial::Window};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::view::kit::learner;
use crate::view::kit::theorem::Theorem;
use crate::work::{Job, Work};

pub const RADEMACHER: Theorem = Theorem {
    id: "rademacher",
    name: "Rademacher",
    role: Role::Series(0),
    tex: r"2R_n + \sqrt{\frac{L}{2n}}, \quad R_n = E \max_j \frac1n \sum_i \varepsilon_i \, \ell_j(x_i)",
    assumptions: "Independent observations, and losses in [0, 1]. The εᵢ are independent fair signs, and L is ln(1/δ), or ln(2/δ) for both sides.",
    source: "Bounded differences, then symmetrisation: Koltchinskii (2001); Bartlett and Mendelson (2002)",
};

const GROWTH: Theorem = Theorem {
    id: "growth",
    name: "Growth",
    role: Role::Series(2),
    tex: r"\sqrt{\frac{2 \ln N}{n}} + \sqrt{\frac{L}{2n}}, \quad N = \min(K, n + 1)",
    assumptions: "Independent observations, and losses of 0 or 1. Thresholds label a sample in at most n + 1 ways: their VC dimension is 1.",
    source: "Vapnik and Chervonenkis (1971); the Rademacher bound with Massart's lemma (2000)",
};

pub const THEOREMS: [&Theorem; 2] = [&RADEMACHER, &GROWTH];

/// One of [`THEOREMS`], for independent observations.
pub struct Levelling {
    pub theorem: &'static Theorem,
    /// Points (K, radius).
    pub along: Vec<Point>,
    /// The radius at the present K, and its TeX.
    pub here: Option<(f64, String)>,
    pub remark: &'static str,
}

/// Rₙ at the present K, and the two bounds.
pub fn bounds(scenario: &Scenario, sizes: Vec<f64>, work: &mut Work) -> (Option<f64>, Vec<Levelling>) {
    let (question, n, k) = (scenario.question(), scenario.number("n"), scenario.setup.target.columns());
    let level = (question.side.signs().len() as f64 / question.delta).ln();
    let deviation = (level / (2.0 * n)).sqrt();
    let rademacher = |complexity: f64| 2.0 * complexity + deviation;
    let growth = |k: f64| (2.0 * k.min(n + 1.0).ln() / n).sqrt() + deviation;
    let growths = sizes.iter().map(|&k| (k, growth(k))).collect();
    let data = learner::data(scenario);
    let [here, along] = [vec![k], sizes].map(|sizes| work.demand(&data, Complexities(sizes)).value);
    let complexity = here.map(|here| here[0].1);
    let solved = |formula: &str, first: [f64; 2], radius: f64| {
        let formula = format!(r"t = {formula} + \sqrt{{\frac{{#}}{{2 \cdot #}}}} = #");
        (radius, worked(&formula, &[first[0], first[1], level, n, radius]))
    };
    let bounds = vec![
        Levelling {
            theorem: &RADEMACHER,
            along: along.iter().flat_map(|along| along.iter()).map(|at| (at.0, rademacher(at.1))).collect(),
            here: complexity
                .map(|complexity| solved(r"# \cdot #", [2.0, complexity], rademacher(complexity))),
            remark: "how well the thresholds fit random signs",
        },
        Levelling {
            theorem: &GROWTH,
            along: growths,
            here: Some(solved(r"\sqrt{\frac{2 \ln #}{#}}", [k.min(n + 1.0), n], growth(k))),
            remark: "in how many ways they can label a sample",
        },
    ];
    (complexity, bounds)
}

/// Points (K, Rₙ), exactly. From one threshold to the next, Σεᵢℓ(xᵢ) moves by a fair sign for each point between
/// them, whatever the labels. These moves are exchangeable, so by Kac's formula (1954) the mean of the walk's
/// maximum is Σ E|Sⱼ|/2j over j < K, where Sⱼ sums binomial(n, j/K) signs.
#[derive(Serialize, Deserialize)]
pub struct Complexities(Vec<f64>);

impl Job for Complexities {
    type Output = Vec<Point>;

    fn chunks(&self, _setup: &Setup) -> u32 {
        self.0.len() as u32
    }

    fn run(&self, setup: &Setup, chunk: u32) -> Vec<Point> {
        // E|sum of m signs|, which grows only from an even m to the next.
        let mut distances = vec![0.0, 1.0];
        for m in 1..setup.n as usize {
            distances.push(distances[m] * if m % 2 == 0 { 1.0 + 1.0 / m as f64 } else { 1.0 });
        }
        let k = self.0[chunk as usize];
        let term = |j: f64| {
            Window::binomial(setup.n, Level::below(j / k), 1e-12).expect(|m| distances[m as usize])
                / (2.0 * j)
        };
        // The terms are convex in j, so a block of them is at most its chord: by 10⁻⁴ of itself.
        let (mut sum, mut first) = (0.0, 1.0);
        while first < k {
            let last = (1.03 * first).floor().min(k - 1.0);
            sum += (last - first + 1.0) * term(first).midpoint(term(last));
            first = last + 1.0;
        }
        vec![(k, sum / f64::from(setup.n))]
    }

    fn merge(total: &mut Vec<Point>, next: Vec<Point>) {
        total.extend(next);
    }
}
