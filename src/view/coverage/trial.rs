//! The ways to put an interval around f, and the count of their misses.

use super::samples::Sample;
use crate::analysis::{Estimate, Question};
use crate::bound::weak::EmpiricalRadius;
use crate::figure::Role;
use crate::law::{Law, Node};
use crate::numeric::special::clopper_pearson;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Width {
    Fixed(f64),
    /// So many estimated standard errors.
    Usual(f64),
    Empirical(EmpiricalRadius),
}

/// A way to put an interval around f.
pub struct Method {
    pub id: &'static str,
    pub name: &'static str,
    pub role: Role,
    pub width: Width,
}

impl Method {
    pub fn is_endless(&self) -> bool {
        matches!(self.width, Width::Fixed(f64::INFINITY))
    }

    pub fn radius(&self, sample: &Sample) -> f64 {
        match self.width {
            Width::Fixed(radius) => radius,
            Width::Usual(z) => z * sample.standard_error,
            Width::Empirical(rule) => rule.of(sample.variance_estimate),
        }
    }
}

/// Misses among the first so many samples.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub samples: f64,
    pub misses: f64,
    /// The same, were E f off either way by two standard errors, or by its rounding.
    fewest: f64,
    most: f64,
}

impl Count {
    pub fn rate(self) -> f64 {
        self.misses / self.samples
    }

    /// Whether it is the doubt about E f, more than the samples, that decides the rate.
    pub fn is_open(self) -> bool {
        self.most - self.fewest > (0.05 * self.samples).max(self.misses)
    }

    pub fn limits(self) -> (f64, f64) {
        (clopper_pearson(self.fewest, self.samples, 0.05).0, clopper_pearson(self.most, self.samples, 0.05).1)
    }
}

pub struct Trial {
    pub question: Question,
    /// Empty until the centre is known too.
    pub samples: Rc<Vec<Sample>>,
    pub planned: f64,
    pub centre: Estimate,
    /// Values this close to the centre cannot be told from it.
    pub rounding: f64,
    /// Whether such a value is the centre itself. The median of a rare coin is 0, and its mean all but 0.
    ties_cover: bool,
}

impl Trial {
    pub fn new(
        question: Question,
        samples: Option<Rc<Vec<Sample>>>,
        planned: f64,
        centre: Option<Estimate>,
    ) -> Self {
        let samples = samples.filter(|_| centre.is_some()).unwrap_or_default();
        let (centre, setup) = (centre.unwrap_or(Estimate::exact(0.0)), &question.setup);
        // A symmetric law's centre is often a value of f, and comes from terms that cancel.
        let ties_cover = is_symmetric(&setup.source());
        let rounding =
            if ties_cover { setup.rounding() } else { setup.rounding().min(1e-12 * centre.value.abs()) };
        Self { question, samples, planned, centre, rounding, ties_cover }
    }

    /// By how much the interval falls short of the centre; it misses if that is positive.
    pub fn shortfall(&self, method: &Method, sample: &Sample) -> f64 {
        self.question.side.deviation(sample.value - self.centre.value)
            - (1.0 + 1e-12) * method.radius(sample)
            - self.rounding
    }

    /// Counts at geometrically spaced numbers of samples, ending with all of them.
    pub fn running(&self, method: &Method) -> Vec<Count> {
        let (mut counts, mut count, mut next, slack) =
            (Vec::new(), Count::default(), 10.0, 2.0 * self.centre.se);
        for sample in self.samples.iter() {
            let shortfall = self.shortfall(method, sample);
            let is_tie = !self.ties_cover && method.radius(sample) == 0.0 && shortfall >= -self.rounding;
            count.samples += 1.0;
            count.misses += f64::from(u8::from(shortfall > 0.0));
            count.fewest += f64::from(u8::from(shortfall > slack));
            count.most += f64::from(u8::from(shortfall > -slack || is_tie));
            if count.samples >= next || count.samples == self.samples.len() as f64 {
                counts.push(count);
                next *= 1.25;
            }
        }
        counts
    }

    pub fn mean_radius(&self, method: &Method) -> f64 {
        self.samples.iter().map(|sample| method.radius(sample)).sum::<f64>() / self.samples.len() as f64
    }
}

pub struct Scored {
    pub method: Method,
    pub counts: Vec<Count>,
    pub shown: bool,
}

impl Scored {
    pub fn is_open(&self) -> bool {
        self.counts.last().is_some_and(|count| count.is_open())
    }
}

fn is_symmetric(law: &Law) -> bool {
    let (atoms, (lo, hi)) = (law.atoms(), law.observed());
    let mirrored = |(a, b): (&Node, &Node)| {
        (a.x + b.x - lo - hi).abs() <= 1e-12 * (hi - lo) && (a.mass - b.mass).abs() <= 1e-12 * a.mass
    };
    law.is_symmetric() || law.is_discrete() && atoms.iter().zip(atoms.iter().rev()).all(mirrored)
}
