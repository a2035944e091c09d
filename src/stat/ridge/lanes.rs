//! Four samples at a time. One pass takes their Chebyshev moments, and the fit then sees only the grid.

use super::{Ridge, WeightedNodes};
use crate::numeric::chebyshev::Grid;
use crate::numeric::lanes::{BLOCK, Lanes, f32x4, f64x4};
use crate::numeric::random::{LaneRandom, Random};
use crate::sample::{LaneLaw, Replicator, Stream, by_lanes};

/// As fine as the draws themselves.
const ERROR: f64 = 1e-6;
const LAST_STEP: f64 = 3e-3;
/// Single precision resolves a mean's deviation of this share of the range.
const RESOLVED: f64 = 2e-5;
/// Past this n, or this λ√n, the gap is lost in the rounding of a fit in single precision.
const LONGEST_SUM: u32 = 4096;
const STIFFEST: f64 = 50.0;

pub fn replicator(ridge: &Ridge) -> Option<Box<dyn Replicator>> {
    // Two values give f few and heavy atoms, which need double precision; narrow data need it too.
    let atoms = ridge.law.atoms().len();
    let smooth = (atoms == 0 || ridge.law.is_discrete() && atoms > 2)
        && LaneLaw::of(&ridge.law).fits
        && ridge.law.spread() / ridge.scale.range > RESOLVED * f64::from(ridge.n).sqrt();
    smooth.then(|| Box::new(ridge.clone()) as _)
}

/// Sums over a sample's pieces.
struct Pass {
    /// v is z · stretch + shift, and the clean label is z > cut.
    stretch: f32,
    shift: f32,
    cut: f32,
    noise: f32,
    /// For each draw: 2v, and the last two Chebyshev polynomials at v.
    terms: [[f32x4; 3]; BLOCK],
    /// Of s·v and s; then of T₀T₁ and T₁T₁, of T₁T₂ and T₂T₂, and so on.
    sums: Vec<[f32x4; 2]>,
}

impl Pass {
    #[inline]
    fn read(&mut self, piece: &[f32x4], flips: &mut LaneRandom) {
        let terms = &mut self.terms[..piece.len()];
        flips.fill(terms, |flips| [flips.signed_level(), f32x4::ONE, f32x4::ONE]);
        let [mut signed, mut signs, mut plain, mut squares] = [f32x4::ZERO; 4];
        for (term, &z) in terms.iter_mut().zip(piece) {
            let v = z * self.stretch + self.shift;
            let flipped = term[0].simd_lt(f32x4::splat(self.noise - 0.5));
            let sign =
                f32x4::splat(-1.0) ^ ((z.simd_gt(f32x4::splat(self.cut)) ^ flipped) & f32x4::splat(-0.0));
            (signed, signs, plain, squares) = (signed + sign * v, signs + sign, plain + v, squares + v * v);
            (term[0], term[2]) = (v + v, v);
        }
        (self.sums[0], self.sums[1]) = ([signed, signs], [plain, squares]);
        for sums in &mut self.sums[2..] {
            let (mut mixed, mut squares) = (f32x4::ZERO, f32x4::ZERO);
            for [twice, before, last] in terms.iter_mut() {
                (*before, *last) = (*last, *twice * *last - *before);
                (mixed, squares) = (mixed + *before * *last, squares + *last * *last);
            }
            *sums = [mixed, squares];
        }
    }
}

impl Ridge {
    /// Between atoms it is their midpoint, so that single precision cannot move one across it.
    fn cut(&self) -> f64 {
        let (cut, atoms) = (self.scale.x(0.5), self.law.atoms());
        let (below, above) = atoms.split_at(atoms.partition_point(|atom| atom.x <= cut));
        below.last().zip(above.first()).map_or(cut, |(below, above)| 0.5 * (below.x + above.x))
    }

    fn single_suffices(&self) -> bool {
        self.n <= LONGEST_SUM && self.objective.lambda * f64::from(self.n).sqrt() <= STIFFEST
    }

    fn replicate<R: Lanes>(&self, random: &mut Random, values: &mut [f64]) {
        let (population, grid) = (self.population(), Grid::new(self.objective.nodes_for(ERROR)));
        let (size, share) = (grid.nodes.len(), R::of(1.0 / f64::from(self.n)));
        let mut flips = Random::new(random.word() as u32, "flips", random.word() as u32).lanes;
        let mut stream = Stream::new(&self.law, random);
        let (centre, unit) = (stream.lanes.centre, stream.lanes.unit);
        let mut pass = Pass {
            stretch: (2.0 * unit / self.scale.range) as f32,
            shift: self.v(centre) as f32,
            cut: ((self.cut() - centre) / unit) as f32,
            noise: self.noise as f32,
            terms: [[f32x4::ZERO; 3]; BLOCK],
            sums: vec![[f32x4::ZERO; 2]; size / 2 + 1],
        };
        let true_weights: Vec<R> = grid.weights(&population.moments).map(R::of).collect();
        let (true_signs, zero) = (population.summary.signs.map(R::of), R::of(0.0));
        let mut data =
            WeightedNodes { nodes: grid.nodes.iter().map(|&v| (R::of(v), zero)).collect(), signs: [zero; 2] };
        let (mut excess, mut moments) = (data.clone(), vec![zero; size]);
        let mut sums = vec![zero; 2 * pass.sums.len()];
        by_lanes(values, || {
            sums.fill(zero);
            stream.take(self.n, |piece| {
                pass.read(piece, &mut flips);
                sums.iter_mut()
                    .zip(pass.sums.as_flattened())
                    .for_each(|(sum, &part)| *sum += R::from_single(part));
            });
            // The gap is linear in the law less the sample, so that small difference is formed first.
            // Each product gives a moment by 2TⱼTₖ = Tⱼ₊ₖ + Tₖ₋ⱼ.
            for j in 1..size {
                let lower = if j % 2 == 1 { sums[2] * share } else { R::of(1.0) };
                moments[j] = R::of(population.moments[j]) - ((sums[j + 1] + sums[j + 1]) * share - lower);
            }
            for (k, weight) in grid.weights(&moments).enumerate() {
                (excess.nodes[k].1, data.nodes[k].1) = (weight, true_weights[k] - weight);
            }
            data.signs = [sums[0] * share, sums[1] * share];
            excess.signs = [true_signs[0] - data.signs[0], true_signs[1] - data.signs[1]];
            let line = self.objective.minimise(&data, population.line.map(R::of), LAST_STEP);
            self.objective.risk(&excess, line).unpack()
        });
    }
}

impl Replicator for Ridge {
    fn cost(&self) -> f64 {
        let size = self.objective.nodes_for(ERROR) as f64;
        let each = if self.single_suffices() { 2.5 } else { 8.0 };
        20.0 + f64::from(self.n) * (LaneLaw::of(&self.law).cost + 0.7 + 0.15 * size)
            + size * (0.3 * size + each * (self.objective.steps() + 1.0))
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        if self.single_suffices() {
            self.replicate::<f32x4>(random, values)
        } else {
            self.replicate::<f64x4>(random, values)
        }
    }
}
