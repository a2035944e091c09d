//! Energies and the posterior, written once for one sample or for four lanes.

use crate::input::Arguments;
use crate::numeric::lanes::Real;
use crate::sample::Observation;

#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    Absolute,
    Squared,
    Threshold,
}

impl Loss {
    /// The loss of the model ω at a point of [0, 1].
    pub fn of(self, omega: f64, point: Observation) -> f64 {
        match self {
            Self::Absolute => (omega - point.x).abs(),
            Self::Squared => (omega - point.x).powi(2),
            Self::Threshold => {
                if point.x > omega {
                    1.0 - point.y
                } else {
                    point.y
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    FreeEnergy,
    Mean,
    Risk,
    Divergence,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub beta: f64,
    pub models: usize,
    pub loss: Loss,
}

impl Model {
    /// From the arguments of a Gibbs quantity.
    pub fn new(args: &Arguments) -> Self {
        let loss = args.choice("loss", &[Loss::Absolute, Loss::Squared, Loss::Threshold]);
        Self { beta: args.number("beta"), models: args.number("models") as usize, loss }
    }

    fn location(self, index: usize) -> f64 {
        (index as f64 + 0.5) / self.models as f64
    }

    pub fn locations(self) -> impl Iterator<Item = f64> {
        (0..self.models).map(move |index| self.location(index))
    }

    /// The locations again, by a running sum that is exact and needs no division.
    #[inline(always)]
    fn each_location<R: Real>(self) -> impl Iterator<Item = R> {
        let (mut index, step) = (R::of(-0.5), R::of(1.0 / self.models as f64));
        (0..self.models).map(move |_| {
            index += R::of(1.0);
            index * step
        })
    }

    /// A point's cell, which is the number of models below it, and what it adds to the cell's count and sum.
    #[inline]
    pub(super) fn entry(self, point: Observation) -> (usize, [f64; 2]) {
        let near = ((point.x * self.models as f64) as usize).min(self.models - 1);
        let term = if self.loss == Loss::Absolute { point.x } else { point.y };
        (near + usize::from(point.x > self.location(near)), [point.weight(), point.weight() * term])
    }

    /// Each model's total loss on points of [0, 1], divided by `n`. One pass, not one a model.
    pub fn energies(self, sample: impl Iterator<Item = Observation>, n: f64) -> Vec<f64> {
        let mut energies = Vec::with_capacity(self.models);
        if self.loss == Loss::Squared {
            let sums = sample.fold([0.0; 3], |[count, sum, squares], point| {
                [
                    count + point.weight(),
                    sum + point.weight() * point.x,
                    squares + point.weight() * point.x * point.x,
                ]
            });
            self.squared_energies(sums.map(|sum| sum / n), &mut energies);
            return energies;
        }
        let mut cells = vec![(0.0, 0.0); self.models + 1];
        for point in sample {
            let (cell, [count, sum]) = self.entry(point);
            cells[cell] = (cells[cell].0 + count, cells[cell].1 + sum);
        }
        self.cell_energies(&cells, 1.0 / n, &mut energies);
        energies
    }

    /// From the averages of 1, u and u².
    #[inline]
    pub(super) fn squared_energies<R: Real>(self, [count, mean, squares]: [R; 3], energies: &mut Vec<R>) {
        energies.clear();
        energies.extend(self.each_location().map(|omega: R| omega * (omega * count - mean - mean) + squares));
    }

    /// From each cell's count and its sum of u (absolute loss) or of the labels (threshold).
    #[inline]
    pub(super) fn cell_energies<R: Real>(self, cells: &[(R, R)], scale: R, energies: &mut Vec<R>) {
        let (all, total) =
            cells.iter().fold((R::of(0.0), R::of(0.0)), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
        let (mut count, mut sum) = (R::of(0.0), R::of(0.0));
        energies.clear();
        energies.extend(self.each_location().zip(cells).map(|(omega, cell): (R, _)| {
            (count, sum) = (count + cell.0, sum + cell.1);
            let balance = total - sum - sum;
            scale
                * if self.loss == Loss::Absolute {
                    omega * (count + count - all) + balance
                } else {
                    all - count - balance
                }
        }));
    }

    /// Each model's probability.
    pub fn posterior(self, energies: &[f64]) -> Vec<f64> {
        let ln_partition = self.quantity(Quantity::FreeEnergy, energies);
        energies
            .iter()
            .map(|energy| (-self.beta * energy - ln_partition).exp() / self.models as f64)
            .collect()
    }

    /// Energies are measured from their least, so that no β overflows.
    #[inline]
    pub fn quantity<R: Real>(self, quantity: Quantity, energies: &[R]) -> R {
        let (beta, least) = (R::of(self.beta), energies.iter().copied().fold(energies[0], R::min));
        let (mut partition, mut moment) = (R::of(0.0), R::of(0.0));
        let mut add = |energy: R, term: R| {
            let weight = (beta * (least - energy)).exp();
            (partition, moment) = (partition + weight, moment + weight * term);
        };
        if quantity == Quantity::Mean {
            energies.iter().zip(self.each_location()).for_each(|(&energy, omega)| add(energy, omega));
        } else {
            energies.iter().for_each(|&energy| add(energy, energy - least));
        }
        let ln_partition = || (partition / R::of(self.models as f64)).ln();
        match quantity {
            Quantity::FreeEnergy => ln_partition() - beta * least,
            Quantity::Mean => moment / partition,
            Quantity::Risk => least + moment / partition,
            Quantity::Divergence => -beta * moment / partition - ln_partition(),
        }
    }
}
