//! What a typed kernel does under a law: its moments where they can be had exactly, and how often the
//! clamp acts.

use super::kernel::Clamped;
use crate::law::{Law, Node};
use crate::numeric::quadrature::tanh_sinh_of;
use crate::numeric::{Level, random::Random};
use crate::sample::{Process, Reads, Sampler};
use crate::stat::pairs::Decomposition;
use std::rc::Rc;

/// Nanoseconds that a sum over all pairs of atoms may take.
const LONGEST_SUM: f64 = 2e8;
/// A rule and its every second node must agree this well. Halving the step about squares the error.
const AGREEMENT: f64 = 1e-6;
const PAIRS_DRAWN: u32 = 1 << 17;
/// The chance that the limit on sₕ² is too low.
const RISK: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Survey {
    /// Empty unless it is exact.
    pub parts: Decomposition,
    /// sₕ², or else an upper limit on it.
    pub variance: f64,
    /// The chances that the formula is below `lo`, above `hi`, and undefined.
    pub cut: [f64; 3],
}

/// A sum over weighted pairs, one value of x at a time.
#[derive(Default)]
struct Sums {
    /// The mass of each x, with the mean and the variance of h(x, Y).
    rows: Vec<[f64; 3]>,
    cut: [f64; 3],
}

impl Sums {
    fn add(&mut self, kernel: &Clamped, mass: f64, raw: &[f64], masses: &[f64]) {
        // Working about one of the values keeps a constant kernel's variance at exactly 0.
        let (about, total) = (kernel.clamp(raw[raw.len() / 2]), masses.iter().sum::<f64>());
        let slack = 1e-12 * kernel.lo.abs().max(kernel.hi.abs()).min(about.abs() + 1.0);
        let (mut first, mut second) = (0.0, 0.0);
        for (&raw, weight) in raw.iter().zip(masses) {
            let (gap, weight) = (kernel.clamp(raw) - about, weight / total);
            (first, second) = (first + weight * gap, second + weight * gap * gap);
            let ways = [raw < kernel.lo - slack, raw > kernel.hi + slack, raw.is_nan()];
            if let Some(way) = ways.iter().position(|&cut| cut) {
                self.cut[way] += mass * weight;
            }
        }
        self.rows.push([mass, about + first, (second - first * first).max(0.0)]);
    }

    fn add_row(&mut self, kernel: &Clamped, origin: f64, x: Node, others: &[Node]) {
        let (ys, masses): (Vec<f64>, Vec<f64>) = others.iter().map(|y| (origin + y.x, y.mass)).unzip();
        self.add(kernel, x.mass, &kernel.raw(&vec![origin + x.x; ys.len()], &ys), &masses);
    }

    /// θ, ζ₁ and ζ₂.
    fn moments(&self) -> [f64; 3] {
        let total: f64 = self.rows.iter().map(|row| row[0]).sum();
        let expect =
            |g: &dyn Fn(&[f64; 3]) -> f64| self.rows.iter().map(|row| row[0] * g(row)).sum::<f64>() / total;
        let about = self.rows[self.rows.len() / 2][1];
        let theta = about + expect(&|row| row[1] - about);
        let first = expect(&|row| (row[1] - theta).powi(2));
        [theta, first, first + expect(&|row| row[2])]
    }
}

/// A rule for pairs. Kernels bend on the diagonal, so the inner integral is split at each outer node.
struct Rule(Vec<(Node, Vec<Node>)>);

/// With a fine step, and with twice that.
struct Rules([Rule; 2]);

impl Rule {
    fn new(law: &Law, step: f64) -> Self {
        let nodes = |cut: Option<Level>| -> Vec<(Level, Node)> {
            let mut edges: Vec<Level> = law.kinks().iter().map(|&x| law.cdf(x)).collect();
            if let Some(cut) = cut {
                edges.insert(edges.partition_point(|edge| edge.below < cut.below), cut);
            }
            let edges = [&[Level::BOTTOM], &edges[..], &[Level::TOP]].concat();
            let reach = (3.2 / step) as i32;
            let rule = edges.windows(2).flat_map(|ends| tanh_sinh_of(ends[0], ends[1], step, -reach..=reach));
            let weighty = rule.filter(|(_, mass)| *mass > 1e-18);
            weighty.map(|(level, mass)| (level, Node { x: law.quantile(level), mass })).collect()
        };
        let row = |(level, node)| (node, nodes(Some(level)).into_iter().map(|inner| inner.1).collect());
        Self(nodes(None).into_iter().map(row).collect())
    }

    fn moments(&self, kernel: &Clamped, origin: f64) -> [f64; 3] {
        let mut sums = Sums::default();
        self.0.iter().for_each(|(x, others)| sums.add_row(kernel, origin, *x, others));
        sums.moments()
    }
}

/// None where quadrature cannot be trusted: at a jump, or at a bend off the diagonal.
fn integrated(kernel: &Clamped, law: &Law) -> Option<[f64; 3]> {
    if kernel.jumps || !law.atoms().is_empty() || law.kinks().len() > 1 {
        return None;
    }
    let rules = law.derived(|| Rules([1.0 / 12.0, 1.0 / 6.0].map(|step| Rule::new(law, step))));
    let [fine, coarse] = rules.0.each_ref().map(|rule| rule.moments(kernel, law.origin));
    let scales = [fine[2].sqrt(), fine[2], fine[2]];
    (0..3).all(|k| (fine[k] - coarse[k]).abs() < AGREEMENT * scales[k]).then_some(fine)
}

impl Survey {
    pub fn new(kernel: &Clamped, law: &Rc<Law>) -> Self {
        let (mut sums, atoms) = (Sums::default(), law.atoms());
        if law.is_discrete() && (atoms.len() as f64).powi(2) * (kernel.cost + 6.0) <= LONGEST_SUM {
            atoms.iter().for_each(|&x| sums.add_row(kernel, law.origin, x, atoms));
            return Self::exact(sums.moments(), sums.cut);
        }
        let sampler = Sampler::of_observations(law, Reads::default(), 2 * PAIRS_DRAWN, Process::Independent);
        sampler.each(1, &mut Random::new(0, "kernel", 0), |sample| {
            let drawn: Vec<f64> = sample.iter().map(|point| law.origin + point.x).collect();
            let (xs, ys) = drawn.split_at(PAIRS_DRAWN as usize);
            sums.add(kernel, 1.0, &kernel.raw(xs, ys), &vec![1.0; xs.len()]);
        });
        if let Some(moments) = integrated(kernel, law) {
            return Self::exact(moments, sums.cut);
        }
        // Maurer and Pontil (2009), Theorem 10; and no variance passes a quarter of the squared range.
        let (range, pairs) = (kernel.hi - kernel.lo, f64::from(PAIRS_DRAWN));
        let seen = sums.moments()[2] * pairs / (pairs - 1.0);
        let deviation = seen.sqrt() + range * (-2.0 * RISK.ln() / (pairs - 1.0)).sqrt();
        Self { parts: Decomposition::default(), variance: deviation.min(0.5 * range).powi(2), cut: sums.cut }
    }

    fn exact([theta, first, second]: [f64; 3], cut: [f64; 3]) -> Self {
        let parts =
            Decomposition { mean: Some(theta), variances: Some((first, second)), ..Default::default() };
        Self { parts, variance: second, cut }
    }
}
