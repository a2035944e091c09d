use super::{
    Class, Context, Cost, Family, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Statistic, Structure,
    Term, Words,
};
use crate::exact::{Exact, Known, NoExact, lattice, spacings};
use crate::input::Signature;
use crate::law::Law;
use crate::numeric::Level;
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Observation, Reads, Replicator, Stream, by_lanes};
use std::rc::Rc;

pub const ENTRY: Family = Family {
    signature: Signature::new("mean", "Mean", &[]),
    class: Class::Mean,
    tex: r"f = \frac1n \sum_i x_i",
    least_n: |_| 1,
    build: |context| Ok(Box::new(Mean::new(context, None))),
};

#[derive(Clone)]
pub(super) struct Mean {
    law: Rc<Law>,
    n: u32,
    columns: Option<u32>,
}

impl Mean {
    pub fn new(context: &Context, columns: Option<u32>) -> Self {
        Self { law: context.law.clone(), n: context.n, columns }
    }

    fn size(&self) -> f64 {
        f64::from(self.n)
    }
}

impl Statistic for Mean {
    fn structure(&self) -> Structure {
        Structure {
            offset: self.law.origin,
            moment_order: self.law.tail_index(),
            degree: Some(1),
            term: Some(Term::new(Shape::Largest, 1)),
            is_weak: self.columns.is_none_or(|columns| columns == 1),
            columns: self.columns,
            ..Structure::within(self.law.support())
        }
    }

    fn reads(&self) -> Reads {
        Reads::default()
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        sample.iter().map(|point| point.weight() * point.x).sum::<f64>() / self.size()
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        sample.iter().map(|point| -point.x / self.size()).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let range = self.law.range().ok_or(NoSensitivity::Infinite)?;
        // Two observations can decide together which column is the worst.
        Ok(Sensitivity { m: range / self.size(), j: if self.columns.is_some() { 2.0 * range } else { 0.0 } })
    }

    fn moments(&self) -> Moments {
        let variance = self.law.variance().map(|variance| variance / self.size());
        Moments { mean: self.law.mean(), variance, efron_stein: variance, mean_of_copies: self.law.mean() }
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(Kernel { order: 1, range: self.law.range(), variance: self.law.variance() })
    }

    fn exact(&self) -> Known {
        let (law, n) = (self.law.clone(), self.n);
        let stepped = !law.atoms().is_empty();
        if law.cdf_of_mean(n, 0.0).is_some() {
            Ok(Exact::from_cdf(stepped, 1000.0, move |x| {
                law.cdf_of_mean(n, x).expect("the formula holds for every x")
            }))
        } else if n == 1 {
            Ok(Exact::from_cdf(stepped, 1000.0, move |x| law.cdf(x)))
        } else if law.is_uniform() {
            spacings::weighted(n, move || {
                (0..=n).map(|j| law.support().1 * f64::from(j) / f64::from(n)).collect()
            })
        } else if law.is_discrete() {
            lattice::mean(law.atoms(), law.variance().unwrap_or(0.0), n)
        } else {
            Err(NoExact::Unknown)
        }
    }

    fn influence_slope(&self, _others: Level) -> Option<f64> {
        Some(1.0 / self.size())
    }
}

impl Cost for Mean {
    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        LaneLaw::of(&self.law).fits.then(|| Box::new(self.clone()) as _)
    }
}

impl Words for Mean {
    fn remark(&self) -> Option<&str> {
        self.columns.filter(|&columns| columns > 1).map(|_| "The worst of K is not weakly interacting: J does not fall with n. The union bound serves instead.")
    }
}

impl Replicator for Mean {
    fn cost(&self) -> f64 {
        3.0 + self.size() * LaneLaw::of(&self.law).cost
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let mut stream = Stream::new(&self.law, random);
        let (centre, scale) = (stream.lanes.centre, stream.lanes.unit / self.size());
        by_lanes(values, || centre + scale * stream.sums(self.n, |z| [z])[0]);
    }
}
