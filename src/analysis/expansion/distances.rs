//! The distance from f to the normal law, where runs no longer resolve it. By Edgeworth's expansion, the gap between
//! the two cdfs follows from the skewness, the kurtosis and the step of f's lattice. No distance is fitted, and the
//! expansion is used only if it predicts those that were measured.

use super::fit::{Cumulants, Fit};
use super::{Expansion, MOMENTS};
use crate::analysis::{Estimate, Question, Radius, Summary};
use crate::exact::lattice;
use crate::numeric::special::normal_density;
use crate::sample::Companion;
use crate::setup::{Setup, Side};
use crate::stat::Regularity;
use crate::work::Work;

/// It is withheld where its upper limit is more times its lower one than this.
const WIDEST: f64 = 2.5;
/// The least share by which the limits differ from it.
const NARROWEST: f64 = 0.02;
/// It must predict the distance at so many sizes where that stands clear of the noise.
const TESTS: usize = 2;
/// The least size whose cumulants are fitted.
const LEAST: f64 = 5.0;

enum Shape {
    /// The skewness and excess kurtosis of one observation, which give those of a mean.
    Exact([f64; 2]),
    Fitted(Fit),
}

pub struct Edgeworth {
    shape: Shape,
    /// The step of f's lattice in standard deviations, times √n.
    step: f64,
    /// Where the shape is fitted, this says to which sizes f keeps the rate 1/√n.
    expansion: Option<Expansion>,
}

/// ∫|F − Φ|. On a lattice F is a saw around the smooth curve, as likely to stand at one height of a tooth as at another.
fn area(skewness: f64, kurtosis: f64, step: f64) -> f64 {
    let gap = |z: f64| {
        let square = z * z;
        let smooth = skewness / 6.0 * (square - 1.0)
            + kurtosis / 24.0 * z * (square - 3.0)
            + skewness * skewness / 72.0 * z * (square * (square - 10.0) + 15.0);
        if smooth.abs() < step / 2.0 { smooth * smooth / step + step / 4.0 } else { smooth.abs() }
    };
    (-100..100).map(|i| 0.05 * (f64::from(i) + 0.5)).map(|z| 0.05 * normal_density(z) * gap(z)).sum()
}

/// None where f may lie on or near a lattice whose step is not known.
fn step(setup: &Setup) -> Option<f64> {
    let (law, structure) = (&setup.law, &setup.structure);
    let (atoms, sigma) = (law.atoms(), law.variance().unwrap_or(f64::INFINITY).sqrt());
    // A smooth f of two values moves with their count, as their mean does.
    let is_counted = atoms.len() == 2 && setup.stat.reads().companion == Companion::None;
    if law.is_discrete() && atoms.len() > 1 && (setup.is_mean() || is_counted) {
        return Some(
            lattice::steps(atoms)
                .map_or(0.0, |steps| (atoms[atoms.len() - 1].x - atoms[0].x) / steps / sigma),
        );
    }
    // The steps of a rank statistic are of order 1/n², and do not count.
    let is_of_ranks = structure.degree.is_some() && matches!(structure.regularity, Regularity::Known);
    (setup.is_mean() || atoms.is_empty() && (!structure.is_stepped || is_of_ranks)).then_some(0.0)
}

impl Shape {
    /// From the runs at every size but that which is `held_out`.
    fn of(setup: &Setup, sizes: &[&Summary], held_out: f64) -> Option<Self> {
        if setup.is_mean() {
            let ([third, fourth], variance) = (setup.law.higher_moments()?, setup.law.variance()?);
            return Some(Self::Exact([third / variance.powf(1.5), fourth / (variance * variance) - 3.0]));
        }
        let fitted = sizes.iter().filter(|size| size.n() >= LEAST && size.n() != held_out);
        let seen: Vec<Cumulants> = fitted.filter_map(|size| Cumulants::of(size)).collect();
        Fit::new(Some(&seen[..]).filter(|seen| seen.len() >= 4)?, None).map(Self::Fitted)
    }

    fn distance(&self, step: f64, n: f64) -> Option<Radius> {
        let [skewness, kurtosis] = match self {
            Self::Exact([skewness, kurtosis]) => [skewness / n.sqrt(), kurtosis / n].map(Estimate::exact),
            Self::Fitted(fit) if n >= fit.least.into() => [fit.skewness(n), fit.kurtosis(n)],
            Self::Fitted(_) => return None,
        };
        let step = step / n.sqrt();
        let [lo, value, hi] = [-2.0, 0.0, 2.0].map(|errors| {
            let moved = |of: Estimate| (of.value.abs() + errors * of.se).max(0.0).copysign(of.value);
            area(moved(skewness), moved(kurtosis), step)
        });
        // Against the terms kept, those left out are of the order of the largest of these.
        let left_out = 1.0 + NARROWEST + 0.5 * skewness.value.powi(2).max(kurtosis.value.abs()).max(step);
        let (lo, hi) = (lo.min(value) / left_out, hi.max(value) * left_out);
        (lo > 0.0 && hi <= WIDEST * lo).then_some(Radius { value, lo, hi })
    }
}

impl Edgeworth {
    /// From finished runs at ascending sizes, and the distance that each has `measured`. None while it is under
    /// way, and where it does not hold.
    pub fn of(question: &Question, measured: &[(&Summary, Estimate)], work: &mut Work) -> Option<Self> {
        let setup = measured.last()?.0.setup();
        if !setup.process.is_independent() || !setup.target.is_centred() || setup.moment_order() <= MOMENTS {
            return None;
        }
        let (step, sizes): (_, Vec<_>) = (step(setup)?, measured.iter().map(|each| each.0).collect());
        let mut passed = 0;
        for (size, seen) in measured {
            let trial = Shape::of(setup, &sizes, size.n());
            let Some(Radius { lo, hi, .. }) = trial.and_then(|trial| trial.distance(step, size.n())) else {
                continue;
            };
            if seen.value < lo - 2.0 * seen.se || seen.value > hi + 3.0 * seen.se {
                return None;
            }
            passed += usize::from(seen.value > 3.0 * seen.se);
        }
        let shape = Shape::of(setup, &sizes, 0.0).filter(|_| passed >= TESTS)?;
        let expansion = match shape {
            Shape::Exact(_) => None,
            Shape::Fitted(_) => {
                Some(Expansion::of(&Question { side: Side::Upper, ..question.clone() }, work)?)
            }
        };
        Some(Self { shape, step, expansion })
    }

    /// The distance at this size, with its limits.
    pub fn at(&self, summary: &Summary, work: &mut Work) -> Option<Radius> {
        let mut keeps_rate = |expansion: &Expansion| {
            let upper = Question { side: Side::Upper, ..summary.question.clone() };
            summary.setup().n <= expansion.top
                || expansion.variance(&Summary::exact(&upper, summary.setup(), work), work).is_some()
        };
        self.shape
            .distance(self.step, summary.n())
            .filter(|_| self.expansion.as_ref().is_none_or(&mut keeps_rate))
    }
}
