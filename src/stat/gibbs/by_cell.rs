//! The absolute loss of a large sample, without sorting draws into cells: first each cell's count, then
//! the sum of that many draws from the law within the cell.

use super::{Gibbs, Loss};
use crate::numeric::Level;
use crate::numeric::lanes::{BLOCK, LANES, f32x4, widen};
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Multinomial, Replicator};
use std::cell::OnceCell;

struct ByCell {
    gibbs: Gibbs,
    /// The levels between the cells, and the counts' sampler.
    cells: OnceCell<(Vec<Level>, Multinomial)>,
}

pub fn replicator(gibbs: &Gibbs) -> Option<Box<dyn Replicator>> {
    let pays = gibbs.model.loss == Loss::Absolute && gibbs.n as usize >= 64 * (gibbs.model.models + 1);
    (pays && gibbs.law.atoms().is_empty())
        .then(|| Box::new(ByCell { gibbs: gibbs.clone(), cells: OnceCell::new() }) as _)
}

impl ByCell {
    /// The sum of z over `count` draws between two levels.
    fn sum(
        &self,
        lanes: &LaneLaw,
        edges: &[Level],
        count: usize,
        random: &mut Random,
        block: &mut [f32x4; BLOCK],
    ) -> f64 {
        let (from, to) = (edges[0], edges[1]);
        // Signed levels, measured from the cell's outer edge so that a thin tail keeps its digits.
        let (start, width) =
            if from.is_upper() { (-to.above, -from.mass_to(to)) } else { (from.below, from.mass_to(to)) };
        let (start, width) = (start as f32, width as f32 * (1.0 - f32::EPSILON));
        let of_block = |first: usize| {
            let draws = (count - first).min(BLOCK * LANES);
            let (piece, mut generator) = (&mut block[..draws.div_ceil(LANES)], random.lanes);
            for slot in piece.iter_mut() {
                let level = generator.uniform() * width + start;
                *slot = level - level.round_ties_even();
            }
            random.lanes = generator;
            lanes.quantiles(&self.gibbs.law, piece);
            bytemuck::cast_slice_mut::<_, f32>(piece)[draws..].fill(0.0);
            // Sums of like values round alike, so they are taken about the first.
            let about = f32x4::splat(piece[0].as_array()[0]);
            let sum = piece.iter().fold(f32x4::ZERO, |sum, &z| sum + (z - about));
            widen(sum).iter().sum::<f64>() + widen(about)[0] * (LANES * piece.len()) as f64
        };
        (0..count).step_by(BLOCK * LANES).map(of_block).sum()
    }
}

impl Replicator for ByCell {
    fn cost(&self) -> f64 {
        f64::from(self.gibbs.n) * (0.3 + LaneLaw::of(&self.gibbs.law).cost)
            + 60.0 * self.gibbs.model.models as f64
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let Gibbs { law, n, scale, model, quantity, .. } = &self.gibbs;
        let (edges, multinomial) = self.cells.get_or_init(|| {
            let inner = model.locations().map(|u| law.cdf(scale.x(u)));
            let edges: Vec<Level> = [Level::BOTTOM].into_iter().chain(inner).chain([Level::TOP]).collect();
            let masses: Vec<f64> = edges.windows(2).map(|pair| pair[0].mass_to(pair[1]).max(0.0)).collect();
            (edges, Multinomial::new(&masses, *n))
        });
        let (lanes, mut block, mut counts, mut energies) =
            (LaneLaw::of(law), [f32x4::ZERO; BLOCK], Vec::new(), Vec::new());
        for value in values {
            multinomial.each(1, random, |drawn| drawn.clone_into(&mut counts));
            let cell = |(edges, &count): (&[Level], &u32)| {
                let sum = self.sum(&lanes, edges, count as usize, random, &mut block);
                (f64::from(count), f64::from(count) * scale.u(lanes.centre) + sum * lanes.unit / scale.range)
            };
            let cells: Vec<(f64, f64)> = edges.windows(2).zip(&counts).map(cell).collect();
            model.cell_energies(&cells, 1.0 / f64::from(*n), &mut energies);
            *value = model.quantity(*quantity, &energies);
        }
    }
}
