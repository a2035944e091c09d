//! The absolute loss of a large sample, without sorting draws into cells: first each cell's count, then
//! the sum of that many draws from the law within the cell.

use super::{Gibbs, Loss};
use crate::numeric::Level;
use crate::numeric::lanes::{BLOCK, Block, LANES, Lanes, f32x4, f64x4, sums, widen};
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Multinomial, Replicator, by_lanes};
use std::cell::OnceCell;

struct ByCell {
    gibbs: Gibbs,
    /// The levels between the cells, and the counts' sampler.
    cells: OnceCell<(Vec<Level>, Multinomial)>,
}

/// Each lane's count, and its sum of z.
type CellSums = [[f64; LANES]; 2];

pub fn replicator(gibbs: &Gibbs) -> Option<Box<dyn Replicator>> {
    (gibbs.model.loss == Loss::Absolute && gibbs.law.atoms().is_empty())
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
        [levels, block]: &mut [Block; 2],
    ) -> f64 {
        let (from, to) = (edges[0], edges[1]);
        // Signed levels, measured from the cell's outer edge so that a thin tail keeps its digits.
        let (start, width) =
            if from.is_upper() { (-to.above, -from.mass_to(to)) } else { (from.below, from.mass_to(to)) };
        let (start, width) = (start as f32, width as f32 * (1.0 - f32::EPSILON));
        let of_block = |first: usize| {
            let draws = (count - first).min(BLOCK * LANES);
            let (levels, piece) = (&mut levels[..draws.div_ceil(LANES)], &mut block[..draws.div_ceil(LANES)]);
            random.lanes.fill(levels, |bits| {
                let level = bits.uniform() * width + start;
                level - level.round_ties_even()
            });
            lanes.quantiles(&self.gibbs.law, levels, piece);
            // Sums of like values round alike, so they are taken about the first.
            let about = piece[0].as_array()[0];
            bytemuck::cast_slice_mut::<_, f32>(piece)[draws..].iter_mut().for_each(|z| *z = about);
            widen(sums(piece, |z| [z - about])[0]).reduce_add() + f64::from(about) * draws as f64
        };
        (0..count).step_by(BLOCK * LANES).map(of_block).sum()
    }

    /// Uniform cells differ only in scale, so each takes a stretch of one running sum.
    fn sum_uniforms(
        &self,
        edges: &[Level],
        cells: &mut [CellSums],
        random: &mut Random,
        running: &mut Block,
    ) {
        // For each lane: its next cell, and how many draws that cell still needs.
        let mut next: [_; LANES] = std::array::from_fn(|lane| (0, cells[0][0][lane] as usize));
        for start in (0..self.gibbs.n as usize).step_by(BLOCK) {
            let (piece, mut sum) = (&mut running[..BLOCK.min(self.gibbs.n as usize - start)], f32x4::ZERO);
            random.lanes.fill(piece, |lanes| {
                let after = sum + lanes.signed_level();
                std::mem::replace(&mut sum, after)
            });
            for (lane, (cell, end)) in next.iter_mut().enumerate() {
                let mut before = 0.0;
                while *end < piece.len() {
                    let upto = piece[*end].as_array()[lane];
                    cells[*cell][1][lane] += f64::from(upto - before);
                    (before, *cell) = (upto, *cell + 1);
                    *end += cells[*cell][0][lane] as usize;
                }
                cells[*cell][1][lane] += f64::from(sum.as_array()[lane] - before);
                *end -= piece.len();
            }
        }
        for ([count, sum], edges) in cells.iter_mut().zip(edges.windows(2)) {
            let width = edges[1].below - edges[0].below;
            let middle = edges[0].below + 0.5 * width - 0.5;
            *sum = (f64x4::from_array(*count) * middle + f64x4::from_array(*sum) * width).to_array();
        }
    }

    fn replicate<R: Lanes>(&self, random: &mut Random, values: &mut [f64]) {
        let Gibbs { law, n, scale, model, quantity, .. } = &self.gibbs;
        let (edges, multinomial) = self.cells.get_or_init(|| {
            let inner = model.locations().map(|u| law.cdf(scale.x(u)));
            let edges: Vec<Level> = [Level::BOTTOM].into_iter().chain(inner).chain([Level::TOP]).collect();
            let masses: Vec<f64> = edges.windows(2).map(|pair| pair[0].mass_to(pair[1]).max(0.0)).collect();
            (edges, Multinomial::new(&masses, *n))
        });
        let (lanes, mut blocks) = (LaneLaw::of(law), [[f32x4::ZERO; BLOCK]; 2]);
        let (centre, unit) = (scale.u(lanes.centre), lanes.unit / scale.range);
        let (mut counts, mut cells) = (multinomial.counts(), vec![CellSums::default(); model.models + 1]);
        let (mut packed, mut energies) = (Vec::new(), Vec::new());
        by_lanes(values, || {
            for lane in 0..LANES {
                for ([count, sum], &drawn) in cells.iter_mut().zip(counts.draw(random)) {
                    (count[lane], sum[lane]) = (f64::from(drawn), 0.0);
                }
            }
            if law.is_uniform() {
                self.sum_uniforms(edges, &mut cells, random, &mut blocks[0]);
            } else {
                for ([counts, sums], edges) in cells.iter_mut().zip(edges.windows(2)) {
                    *sums = counts.map(|count| self.sum(&lanes, edges, count as usize, random, &mut blocks));
                }
            }
            packed.clear();
            packed.extend(cells.iter().map(|&[count, sum]| {
                let (count, sum) = (f64x4::from_array(count), f64x4::from_array(sum));
                (R::pack(count), R::pack(count * centre + sum * unit))
            }));
            model.cell_energies(&packed, R::of(1.0 / f64::from(*n)), &mut energies);
            model.quantity(*quantity, &energies).unpack()
        });
    }
}

impl Replicator for ByCell {
    fn cost(&self) -> f64 {
        let Gibbs { law, n, model, .. } = &self.gibbs;
        let (draw, cell) = if law.is_uniform() { (0.15, 2.0) } else { (0.25, 45.0) };
        Multinomial::cost(&vec![1.0 / (model.models + 1) as f64; model.models + 1], *n)
            + f64::from(*n) * (draw + LaneLaw::of(law).cost)
            + cell * model.models as f64
            + self.gibbs.posterior_cost()
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        if self.gibbs.single_suffices() {
            self.replicate::<f32x4>(random, values)
        } else {
            self.replicate::<f64x4>(random, values)
        }
    }
}
