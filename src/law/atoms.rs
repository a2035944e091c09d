//! The shape of every discrete law: a list of point masses.

use super::{Node, StandardLaw, Tilted, nodes};
use crate::numeric::{Level, binomial::Window, slices::guide};
use std::cell::OnceCell;

/// Counts rarer than this, next to the mode, are left out of an endless or very long list.
pub(super) const RAREST: f64 = 1e-120;

pub struct Atoms {
    atoms: Vec<Node>,
    /// The cdf at each atom.
    levels: Vec<Level>,
    /// The first atom that reaches each of many evenly spaced levels: a search starts from here.
    guide: OnceCell<Vec<u32>>,
    mean: f64,
    variance: f64,
    /// Wider than the list where rare counts were left out.
    pub(super) support: (f64, f64),
    pub(super) formulas: Option<Box<dyn Formulas>>,
}

/// What is known in closed form of a law on the whole numbers.
pub(super) trait Formulas {
    fn tilted(&self, lambda: f64) -> Tilted;
    /// P(sum of n draws ≤ total), for a whole total ≥ 0.
    fn cdf_of_sum(&self, n: f64, total: f64) -> Level;
}

impl Atoms {
    /// Sorts, merges and normalises. At least one mass must be positive.
    pub fn new(mut atoms: Vec<Node>) -> Self {
        nodes::merge(&mut atoms);
        let total: f64 = atoms.iter().map(|atom| atom.mass).sum();
        atoms.iter_mut().for_each(|atom| atom.mass /= total);
        atoms.retain(|atom| atom.mass > 0.0);

        let mut levels = Level::around_each(atoms.iter().map(|atom| atom.mass));
        levels.remove(0);
        let moment = |about: f64, order| {
            atoms.iter().map(|atom| atom.mass * (atom.x - about).powi(order)).sum::<f64>()
        };
        let rough = moment(0.0, 1);
        let mean = rough + moment(rough, 1);
        let (variance, support) = (moment(mean, 2), (atoms[0].x, atoms[atoms.len() - 1].x));
        Self { atoms, levels, guide: OnceCell::new(), mean, variance, support, formulas: None }
    }

    /// The quantile, which must be one of these atoms.
    fn among(&self, atoms: std::ops::Range<usize>, level: Level) -> f64 {
        let short =
            |at: &Level| if level.is_upper() { at.above > level.above } else { at.below < level.below };
        self.atoms[atoms.start + self.levels[atoms.start..atoms.end - 1].partition_point(short)].x
    }

    pub fn evenly(values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(values.into_iter().map(|x| Node { x, mass: 1.0 }).collect())
    }

    pub(super) fn counts(window: &Window, last: f64, formulas: impl Formulas + 'static) -> Self {
        let listed = Self::new(window.iter().map(|(k, mass)| Node { x: f64::from(k), mass }).collect());
        if listed.atoms.len() == 1 {
            return listed;
        }
        Self { support: (0.0, last), formulas: Some(Box::new(formulas)), ..listed }
    }
}

impl StandardLaw for Atoms {
    fn support(&self) -> (f64, f64) {
        self.support
    }

    fn cdf(&self, z: f64) -> Level {
        self.atoms
            .partition_point(|atom| atom.x <= z)
            .checked_sub(1)
            .map_or(Level::BOTTOM, |i| self.levels[i])
    }

    fn quantile(&self, level: Level) -> f64 {
        self.among(0..self.atoms.len(), level)
    }

    fn draw(&self, level: Level) -> f64 {
        let slices = (8 * self.atoms.len()).clamp(64, 1 << 20);
        let guide = self.guide.get_or_init(|| {
            let last = self.atoms.len() - 1;
            let is_short =
                |atom: usize, start: f64| atom < last && self.levels[atom].below * (slices as f64) < start;
            guide(slices, is_short).chain([last]).map(|atom| atom as u32).collect()
        });
        let slice = ((level.below * slices as f64) as usize).min(slices - 1);
        let (first, last) = (guide[slice] as usize, guide[slice + 1] as usize);
        if first == last { self.atoms[first].x } else { self.among(first..last + 1, level) }
    }

    fn mean(&self) -> f64 {
        self.mean
    }

    fn variance(&self) -> f64 {
        self.variance
    }

    fn higher_moments(&self) -> Option<[f64; 2]> {
        Some(
            [3, 4].map(|order| {
                self.atoms.iter().map(|atom| atom.mass * (atom.x - self.mean).powi(order)).sum()
            }),
        )
    }

    fn mgf_domain(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }

    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        Some(self.formulas.as_ref()?.tilted(lambda))
    }

    fn cdf_of_mean(&self, n: f64, z: f64) -> Option<Level> {
        let formulas = self.formulas.as_ref()?;
        Some(if z < 0.0 { Level::BOTTOM } else { formulas.cdf_of_sum(n, (n * z).floor()) })
    }

    fn atoms(&self) -> &[Node] {
        &self.atoms
    }

    fn density_nodes(&self, _cuts: &[f64]) -> Option<Vec<Node>> {
        Some(Vec::new())
    }

    fn is_discrete(&self) -> bool {
        true
    }
}
