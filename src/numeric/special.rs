//! The normal, gamma and beta laws in both tails.
//!
//! The forward functions are cdflib's. Its inverses lose digits at our sizes, so we invert on a log
//! scale, where these laws are log-concave and Newton's method is safe.

use super::{Level, root};
use cdflib::special as cdf;
pub use cdflib::special::{beta_log as ln_beta, gamma_log as ln_gamma};

/// The logarithms of the floats that are neither zero nor infinite.
const LOG_RANGE: (f64, f64) = (-744.0, 744.0);

fn level((below, above): (f64, f64)) -> Level {
    Level { below, above }
}

pub fn normal_cdf(z: f64) -> Level {
    if z.abs() > 38.0 { Level::tail(0.0, z > 0.0) } else { level(cdf::cumnor(z)) }
}

pub fn normal_density(z: f64) -> f64 {
    (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt()
}

pub fn normal_quantile(p: Level) -> f64 {
    let tail = p.nearer_tail().max(1e-300);
    let z = if tail >= 0.5 { 0.0 } else { cdf::dinvnr(tail, 1.0 - tail) };
    if p.is_upper() { -z } else { z }
}

pub fn gamma_cdf(shape: f64, x: f64) -> Level {
    if x <= 0.0 || x.is_infinite() {
        return Level::tail(0.0, x > 0.0);
    }
    // cdflib declines only shapes so large that x is the mean to within rounding.
    cdf::try_gamma_inc(shape, x).map_or(Level::HALF, level)
}

pub fn gamma_quantile(shape: f64, p: Level) -> f64 {
    let norm = ln_gamma(shape);
    let law = |y: f64| (gamma_cdf(shape, y.exp()), (shape * y - y.exp() - norm).exp());
    let root = 1.0 - 1.0 / (9.0 * shape) + normal_quantile(p) / (3.0 * shape.sqrt());
    let start =
        if root > 0.3 { (shape * root.powi(3)).ln() } else { ((p.below * shape).ln() + norm) / shape };
    invert(law, p, start).exp()
}

pub fn beta_cdf(a: f64, b: f64, x: Level) -> Level {
    if x.nearer_tail() <= 0.0 {
        return Level::tail(0.0, x.is_upper());
    }
    // cdflib insists that the pair sums to one.
    let x = Level::tail(x.nearer_tail(), x.is_upper());
    level(cdf::beta_inc(a, b, x.below, x.above))
}

/// The quantile x beside 1 − x.
pub fn beta_quantile(a: f64, b: f64, p: Level) -> Level {
    let norm = ln_beta(a, b);
    let law = |y: f64| {
        let x = Level::from_logit(y);
        (beta_cdf(a, b, x), (a * x.below.ln() + b * x.above.ln() - norm).exp())
    };
    Level::from_logit(invert(law, p, (a / b).ln() + normal_quantile(p) * (1.0 / a + 1.0 / b).sqrt()))
}

/// Solves cdf(y) = `goal`, where `law` returns the cdf and the density.
fn invert(law: impl Fn(f64) -> (Level, f64), goal: Level, start: f64) -> f64 {
    if goal.nearer_tail() <= 0.0 {
        return if goal.is_upper() { f64::INFINITY } else { f64::NEG_INFINITY };
    }
    let excess = |y: f64| {
        let (p, density) = law(y);
        (p.log_excess(goal), density / if goal.is_upper() { p.above } else { p.below })
    };
    root::newton(excess, start, LOG_RANGE, 1e-8)
}

/// The Clopper–Pearson limits of level 1 − `gamma` for `hits` in `runs`. Hits may be fractional.
pub fn clopper_pearson(hits: f64, runs: f64, gamma: f64) -> (f64, f64) {
    let limit = |a: f64, b: f64, p: Level| beta_quantile(a, b, p).below;
    (
        if hits > 0.0 { limit(hits, runs - hits + 1.0, Level::below(gamma / 2.0)) } else { 0.0 },
        if hits < runs { limit(hits + 1.0, runs - hits, Level::above(gamma / 2.0)) } else { 1.0 },
    )
}
