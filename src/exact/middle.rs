//! The median of an even number of discrete observations.

use super::{Exact, Known, NoExact};
use crate::law::Law;
use crate::numeric::Level;
use crate::numeric::special::{beta_cdf, ln_beta};
use std::rc::Rc;

const MOST_ATOMS: usize = 5000;

/// The median passes x if both middle values do. Otherwise they lie on either side of x, with half of the
/// sample each: then the largest of the lower half and the least of the upper are independent.
pub fn of_even(law: Rc<Law>, n: u32) -> Known {
    if law.atoms().len() > MOST_ATOMS {
        return Err(NoExact::Unknown);
    }
    let (half, cost) = (f64::from(n / 2), 3000.0 + 150.0 * law.atoms().len() as f64);
    let ln_ways = -ln_beta(half + 1.0, half) - half.ln();
    Ok(Exact::from_cdf(true, cost, move |x| {
        let level = law.cdf(x);
        let split = (ln_ways + half * (level.below * level.above).ln()).exp();
        let both = |rank: f64| beta_cdf(rank, 2.0 * half + 1.0 - rank, level);
        let mut sum = Level { below: both(half + 1.0).below, above: both(half).above };
        let mut earlier = 0.0;
        for atom in law.atoms().iter().take_while(|atom| atom.x <= x && split > 0.0) {
            let at_most = (law.cdf(atom.x).below / level.below).powf(half);
            let ln_passes = half * (law.cdf(2.0 * x - atom.x).above / level.above).ln();
            sum.above += split * (at_most - earlier) * ln_passes.exp();
            sum.below -= split * (at_most - earlier) * ln_passes.exp_m1();
            earlier = at_most;
        }
        sum
    }))
}
