//! The pieces into which tilting cuts the law of one observation.

use crate::numeric::Level;
use crate::sample::{Categories, Companion, Observation};
use crate::setup::Setup;

const EVEN_CELLS: u32 = 128;
/// Beyond the even cells there are two to each halving of the tail, down to 2⁻⁴⁶.
const TAIL_CELLS: std::ops::RangeInclusive<i32> = 11..=92;
const MAX_CATEGORIES: usize = 600;

/// Ascending in x.
pub struct States {
    /// A typical observation of each state.
    pub points: Vec<Observation>,
    pub masses: Vec<f64>,
    /// Each state's levels, and whether its label is flipped. Empty where a state is a single point.
    pub spans: Vec<(Level, Level, bool)>,
}

impl States {
    fn categories(setup: &Setup) -> Option<Categories> {
        Categories::of(&setup.law, &setup.stat.reads())
            .filter(|categories| categories.points.len() <= MAX_CATEGORIES)
    }

    /// How many there are, if each is a single point.
    pub fn count_if_points(setup: &Setup) -> Option<usize> {
        Self::categories(setup).map(|categories| categories.points.len())
    }

    pub fn of(setup: &Setup) -> Self {
        if let Some(Categories { points, masses }) = Self::categories(setup) {
            return Self { points, masses, spans: Vec::new() };
        }
        let (law, companion) = (&setup.law, setup.stat.reads().companion);
        let cut = if let Companion::Label { cut, .. } = companion { Some(cut) } else { None };
        let mut edges: Vec<Level> =
            (4..=EVEN_CELLS - 4).map(|k| Level::below(f64::from(k) / f64::from(EVEN_CELLS))).collect();
        edges.extend(
            TAIL_CELLS
                .flat_map(|k| [false, true].map(|upper| Level::tail((-0.5 * f64::from(k)).exp2(), upper))),
        );
        let between_atoms = law
            .gaps()
            .all
            .iter()
            .filter(|gap| gap.inside == 0.0)
            .map(|gap| gap.near.min(gap.far))
            .collect::<Vec<_>>();
        edges.extend(
            law.kinks()
                .into_iter()
                .chain(cut)
                .chain(between_atoms)
                .map(|x| law.cdf(x))
                .chain([Level::BOTTOM, Level::TOP]),
        );
        edges.sort_unstable_by(Level::order);

        let (sampler, mut states) =
            (setup.sampler(1), Self { points: Vec::new(), masses: Vec::new(), spans: Vec::new() });
        for pair in edges.windows(2).filter(|pair| pair[0].mass_to(pair[1]) > Categories::RAREST) {
            let x = sampler.quantile(pair[0].towards(pair[1], Level::HALF));
            for (flipped, chance) in companion.flips() {
                states.points.push(companion.labelled(x, flipped));
                states.masses.push(chance * pair[0].mass_to(pair[1]));
                states.spans.push((pair[0], pair[1], flipped));
            }
        }
        states
    }
}
