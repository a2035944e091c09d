//! The M and J that a reader declares stand only until some sample breaks them.

use super::Setup;
use super::differences::{Differences, Witness};
use crate::numeric::Level;
use crate::stat::{NoSensitivity, Sensitivity};

const STARTS: u32 = 4;

impl Setup {
    /// M and J as proved, or as declared and not refuted. Where only M stands, J is the 2nM that follows from it.
    pub fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let Sensitivity { m, j } = self.stat.sensitivity()?;
        if self.refutations()[0].is_some() {
            return Err(NoSensitivity::Refuted);
        }
        Ok(Sensitivity { m, j: if self.lacks_j().is_some() { 2.0 * f64::from(self.n) * m } else { j } })
    }

    /// Why a declared M stands without a J, if it does.
    pub fn lacks_j(&self) -> Option<NoSensitivity> {
        let [_, is_declared] = self.structure.own?.is_declared;
        match self.stat.sensitivity().ok()?.j {
            _ if !is_declared => Some(NoSensitivity::Unknown),
            f64::INFINITY => Some(NoSensitivity::Infinite),
            _ => self.refutations()[1].map(|_| NoSensitivity::Refuted),
        }
    }

    /// Why there is no M or no J, as the start of a sentence.
    pub fn why_no_constants(&self) -> &'static str {
        match self.structure.own {
            Some(_) => "M and J are not both declared, or are refuted",
            None => "The observations are unbounded",
        }
    }

    /// A first difference above the declared M, and a second above J/n, where the search finds any.
    pub fn refutations(&self) -> &[Option<Witness>; 2] {
        self.refutations.get_or_init(|| {
            let Some(Sensitivity { m, j }) = self.structure.own.and_then(|_| self.stat.sensitivity().ok())
            else {
                return [None; 2];
            };
            [(1, m), (2, j / f64::from(self.n))].map(|(order, limit)| self.refutation(order, limit))
        })
    }

    fn refutation(&self, order: u32, limit: f64) -> Option<Witness> {
        if order > self.n || limit == f64::INFINITY {
            return None;
        }
        // Usual values go first, as they make the more telling sample.
        [0.0, 1e6].into_iter().take(1 + usize::from(self.law.range().is_none())).find_map(|spreads| {
            let differences = Differences::among(self, &self.possible_values(spreads));
            let is_beyond = |witness: &Witness| {
                let moved = witness.swaps[..order as usize].iter().map(|swap| (swap[0], 1));
                let value = self.offset + differences.value(witness.held.into_iter().chain(moved));
                witness.size > limit + 1e-9 * limit.abs() + 4.0 * self.tie(value)
            };
            (0..STARTS).map(|start| differences.ascend(order, start)).find(is_beyond)
        })
    }

    /// A few values that an observation can take. An infinite end gives one so many `spreads` past its tail.
    fn possible_values(&self, spreads: f64) -> Vec<f64> {
        let (law, usual) = (&self.law, self.law.usual_values());
        let end = |end: f64, sign: f64| match end.is_finite() {
            true => end,
            false => law.quantile(Level::tail(1e-6, sign > 0.0)) + sign * (spreads * law.spread()).ceil(),
        };
        let (lo, hi) = law.support();
        let mut values = vec![end(lo, -1.0), end(hi, 1.0)];
        values.extend(usual.0.iter().skip(8).step_by(16));
        values.extend(law.atoms().iter().step_by(law.atoms().len() / 8 + 1).map(|atom| atom.x));
        // A formula may be large on a stretch that those miss.
        let (differences, rest) = (Differences::among(self, &[]), ((law.median(), 0.0), self.n - 1));
        let effects = usual.0.map(|x| differences.value([rest, ((x, 0.0), 1)].into_iter()));
        for sign in [-1.0, 1.0] {
            let furthest = (0..effects.len())
                .fold(0, |best, k| if sign * (effects[k] - effects[best]) > 0.0 { k } else { best });
            values.push(usual.0[furthest]);
        }
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        values
    }
}
