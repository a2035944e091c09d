//! The mean of a law on a lattice, by direct convolution. It only adds and multiplies probabilities, so
//! the far tails keep the digits that a Fourier transform would drown in noise.

use super::{Exact, Known, NoExact};
use crate::law::Node;
use crate::numeric::Level;
use std::cell::LazyCell;

/// Sums rarer than this are dropped, which leaves tails above 10⁻³⁰ right to six digits.
const RAREST: f64 = 1e-44;
const MAX_STEPS: f64 = 1e6;
const MAX_MULTIPLICATIONS: f64 = 1.5e9;

/// Probabilities of the whole numbers from `first` on.
#[derive(Clone)]
struct Sum {
    first: i64,
    masses: Vec<f64>,
}

impl Sum {
    /// The law of the sum of independent draws. It is quickest with the sparser law as `other`.
    fn plus(&self, other: &Self) -> Self {
        let mut masses = vec![0.0; self.masses.len() + other.masses.len() - 1];
        let peak = self.masses.iter().copied().fold(0.0, f64::max);
        for (shift, &weight) in
            other.masses.iter().enumerate().filter(|&(_, weight)| weight * peak > 1e-4 * RAREST)
        {
            masses[shift..].iter_mut().zip(&self.masses).for_each(|(sum, mass)| *sum += weight * mass);
        }
        masses.truncate(masses.iter().rposition(|&mass| mass > RAREST).map_or(0, |last| last + 1));
        let dropped = masses.iter().position(|&mass| mass > RAREST).unwrap_or(0);
        Self { first: self.first + other.first + dropped as i64, masses: masses.split_off(dropped) }
    }

    fn times(&self, count: u32) -> Self {
        if count == 0 {
            return Self { first: 0, masses: vec![1.0] };
        }
        let half = self.times(count / 2);
        let even = half.plus(&half);
        if count % 2 == 1 { even.plus(self) } else { even }
    }
}

/// The least number of equal steps between the outer atoms that lands on every atom.
pub fn steps(atoms: &[Node]) -> Option<f64> {
    let (lo, hi) = (atoms[0].x, atoms[atoms.len() - 1].x);
    let rounding = 4e-15 * (1.0 + lo.abs().max(hi.abs()) / (hi - lo));
    atoms.iter().try_fold(1.0, |steps: f64, atom| {
        // Denominators of the continued fraction of the atom's place.
        let place = (atom.x - lo) / (hi - lo) * steps;
        let (mut rest, mut previous, mut factor) = (place.fract(), 0.0, 1.0);
        while (place * factor - (place * factor).round()).abs() > rounding * steps * factor {
            (previous, factor) = (factor, rest.recip().floor() * factor + previous);
            rest = rest.recip().fract();
            if steps * factor > MAX_STEPS {
                return None;
            }
        }
        Some(steps * factor)
    })
}

/// The step of the lattice that several atoms lie on.
pub fn step(atoms: &[Node]) -> Option<f64> {
    let width = atoms[atoms.len() - 1].x - atoms[0].x;
    (width > 0.0).then(|| Some(width / steps(atoms)?)).flatten()
}

pub fn mean(atoms: &[Node], variance: f64, n: u32) -> Known {
    let lo = atoms[0].x;
    if atoms.len() == 1 {
        return Ok(Exact::from_cdf(true, 1.0, move |x| Level::tail(0.0, x >= lo)));
    }
    let steps = steps(atoms).ok_or(NoExact::Unknown)?;
    let step = (atoms[atoms.len() - 1].x - lo) / steps;
    // Where Bennett's bound leaves RAREST: the reach of a normal sum, plus a dozen of the largest jumps.
    let width = |draws: u32| {
        (f64::from(draws) * steps).min(28.0 * (f64::from(draws) * variance).sqrt() / step + 12.0 * steps)
            + 1.0
    };
    let multiplications = 2.0 * width(n / 4).powi(2) + atoms.len() as f64 * width(n / 2);
    if multiplications > MAX_MULTIPLICATIONS || width(n / 2) > 2.0 * MAX_STEPS {
        return Err(NoExact::TooLarge);
    }
    let places: Vec<(usize, f64)> =
        atoms.iter().map(|atom| (((atom.x - lo) / step).round() as usize, atom.mass)).collect();

    // The last and largest convolution is done only at the points asked for.
    let halves = LazyCell::new(move || {
        let mut one = Sum { first: 0, masses: vec![0.0; steps as usize + 1] };
        places.iter().for_each(|&(place, mass)| one.masses[place] += mass);
        let half = one.times(n / 2);
        let rest = if n % 2 == 1 { half.plus(&one) } else { half.clone() };
        (half, rest.first, Level::around_each(rest.masses.iter().copied()))
    });
    Ok(Exact::from_cdf(true, 2.0 * width(n / 2), move |x| {
        let (half, first, levels) = &*halves;
        let total = ((x - lo) / step * f64::from(n)).floor().clamp(-1.0, 1e15) as i64;
        (half.first..).zip(&half.masses).fold(Level { below: 0.0, above: 0.0 }, |sum, (part, mass)| {
            let level = levels[(total - part - first + 1).clamp(0, levels.len() as i64 - 1) as usize];
            Level { below: sum.below + mass * level.below, above: sum.above + mass * level.above }
        })
    })
    .set_up_in(0.4 * multiplications))
}
