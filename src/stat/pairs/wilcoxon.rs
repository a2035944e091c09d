//! The kernel 1{x + y > 2·centre}.

use super::{Average, Decomposition, Diagonal, Form};
use crate::exact::{Known, NoExact, ranks};
use crate::input::{Param, require};
use crate::law::Law;
use crate::numeric::lanes::{f32x4, i32x4};
use crate::numeric::network;
use crate::numeric::random::Random;
use crate::sample::{LaneLaw, Observation, Reads, Replicator, SortedLanes, by_lanes};
use crate::stat::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Sensitivity, Shape, Statistic, Structure, Term,
    Words,
};
use std::cell::RefCell;
use std::rc::Rc;

pub const CENTRE: Param = Param::automatic("centre", "Centre").slides(-2.0, 2.0);

/// Sums this close, relatively, are ties: rounding must not make 0.1 + 0.2 exceed 0.3.
const TIE: f64 = 1e-13;
/// The same in single precision.
const SINGLE_TIE: f64 = 4e-7;
/// Ties that are misjudged may move f by about this share of its deviation.
const HARMLESS: f64 = 1e-3;

#[derive(Clone)]
pub struct Wilcoxon {
    law: Rc<Law>,
    average: Average,
    centre: f64,
}

/// The decomposition at the centre last used with a law, so that moving n does not repeat it.
#[derive(Default)]
struct Recent(RefCell<Option<(f64, Decomposition)>>);

impl Wilcoxon {
    pub fn build(context: &Context, form: Form) -> Built {
        let (law, given) = (context.law, context.args.optional("centre"));
        let centre = given.map_or_else(|| law.centre(), |given| given - law.origin);
        let wilcoxon = Self { law: law.clone(), average: Average { form, n: context.n }, centre };
        require(
            !law.atoms().is_empty() || wilcoxon.resolves(TIE * centre.abs().max(1e-280)),
            "this distribution piles up so close to its ends that double precision cannot tell whether x + y exceeds \
             2·centre; move the centre, or choose milder parameters",
        )?;
        Ok(Box::new(wilcoxon))
    }

    /// Whether pairs within `error` of a tie are harmless. They are common only where the law piles up at an end.
    fn resolves(&self, error: f64) -> bool {
        let near = |x: f64| self.law.cdf(x - error).mass_to(self.law.cdf(x + error));
        let (lo, hi) = self.law.support();
        let ties: f64 = [lo, hi]
            .iter()
            .filter(|end| end.is_finite())
            .map(|&end| near(end) * near(2.0 * self.centre - end))
            .sum();
        ties * self.average.size().sqrt() < HARMLESS
    }

    /// h(x, y) is 1 for y above this.
    #[inline]
    fn mirror(&self, x: f64) -> f64 {
        2.0 * self.centre - x + TIE * (self.centre.abs() + (x - self.centre).abs())
    }

    /// For each ascending point: the number of others that it pairs with, and h(x, x).
    fn scores<'a>(&'a self, sample: &'a [Observation]) -> impl Iterator<Item = (f64, f64)> + 'a {
        let (mut start, mut partners) = (sample.len(), 0.0);
        sample.iter().map(move |point| {
            let mirror = self.mirror(point.x);
            while start > 0 && sample[start - 1].x > mirror {
                start -= 1;
                partners += sample[start].weight();
            }
            let own = f64::from(u8::from(point.x > mirror));
            (partners - own, own)
        })
    }

    fn is_null(&self) -> bool {
        self.law.is_symmetric() && (self.centre - self.law.median()).abs() <= 1e-12 * self.law.spread()
    }

    fn decompose(&self) -> Decomposition {
        if self.is_null() {
            let diagonal = Diagonal { mean: 0.5, variance: 0.25, covariance: 0.125 };
            return Decomposition { mean: Some(0.5), variances: Some((1.0 / 12.0, 0.25)), diagonal };
        }
        let (lo, hi) = self.law.support();
        let bends = [self.law.kinks(), vec![lo, hi, self.centre]].concat();
        let nodes = self.law.nodes(&bends.iter().map(|x| 2.0 * self.centre - x).collect::<Vec<_>>());
        let scored: Vec<[f64; 3]> = nodes
            .iter()
            .map(|node| {
                [
                    node.mass,
                    self.law.cdf(self.mirror(node.x)).above,
                    f64::from(u8::from(node.x > self.mirror(node.x))),
                ]
            })
            .collect();
        let total: f64 = nodes.iter().map(|node| node.mass).sum();
        let expect = |g: &dyn Fn(f64, f64) -> f64| {
            scored.iter().map(|&[mass, h, own]| mass * g(h, own)).sum::<f64>() / total
        };
        let (theta, positive) = (expect(&|h, _| h).min(1.0), expect(&|_, own| own).min(1.0));
        let diagonal = Diagonal {
            mean: positive,
            variance: positive * (1.0 - positive),
            covariance: expect(&|h, own| (h - theta) * (own - positive)),
        };
        Decomposition {
            mean: Some(theta),
            variances: Some((expect(&|h, _| (h - theta).powi(2)), theta * (1.0 - theta))),
            diagonal,
        }
    }

    fn parts(&self) -> Decomposition {
        let recent = self.law.derived(Recent::default);
        let known = recent.0.borrow().filter(|(centre, _)| *centre == self.centre);
        let entry = known.unwrap_or_else(|| (self.centre, self.decompose()));
        recent.0.replace(Some(entry));
        entry.1
    }
}

impl Statistic for Wilcoxon {
    fn structure(&self) -> Structure {
        Structure {
            degree: Some(2),
            term: (self.average.form == Form::U).then(|| Term::new(Shape::TwoValued, 2)),
            is_stepped: true,
            ..Structure::within((0.0, 1.0))
        }
    }

    fn reads(&self) -> Reads {
        Reads::SORTED
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        let weighted = self
            .scores(sample)
            .zip(sample)
            .map(|((others, own), point)| (point.weight() * others, point.weight() * own));
        let (twice, diagonal) = weighted.fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        self.average.of(0.5 * twice, diagonal)
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        self.scores(sample).map(|(others, own)| -self.average.of(others, own)).collect()
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let n = self.average.size();
        Ok(Sensitivity { m: self.average.of(n - 1.0, 1.0), j: n * self.average.of(1.0, 0.0) })
    }

    fn moments(&self) -> Moments {
        self.average.moments(&self.parts())
    }

    fn kernel(&self) -> Option<Kernel> {
        self.average.kernel(Some(1.0), &self.parts())
    }

    /// In order of distance from the centre, the i-th point decides its pairs with the nearer ones by its sign.
    fn exact(&self) -> Known {
        if !self.is_null() {
            return Err(NoExact::Unknown);
        }
        match self.average.form {
            Form::U => ranks::signed_rank(self.average.n - 1, 1),
            Form::V => ranks::signed_rank(self.average.n, 2),
        }
    }
}

impl Cost for Wilcoxon {
    fn costs(&self, points: f64) -> (f64, f64) {
        (10.0 + 10.0 * points, 40.0 + 15.0 * points)
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        let lanes = LaneLaw::of(&self.law);
        let error = SINGLE_TIE * (lanes.unit + (self.centre - lanes.centre).abs());
        (self.law.atoms().is_empty() && lanes.fits && self.resolves(error))
            .then(|| Box::new(self.clone()) as _)
    }
}

impl Words for Wilcoxon {}

impl Replicator for Wilcoxon {
    /// Pairs are counted exactly.
    fn is_double(&self) -> bool {
        true
    }

    fn cost(&self) -> f64 {
        SortedLanes::cost(&self.law, self.average.n, self.average.n as usize) + self.average.size()
    }

    /// In order of distance from the centre, a point above it pairs with all the nearer ones.
    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let (n, lanes) = (self.average.n, LaneLaw::of(&self.law));
        let mut sorted = SortedLanes::new(&self.law, n, 0..n, random);
        let centre = f32x4::splat(((self.centre - lanes.centre) / lanes.unit) as f32);
        let (pair, single) = (self.average.of(1.0, 0.0), self.average.of(0.0, 1.0));
        by_lanes(values, || {
            let distances = sorted.draw().0;
            for z in distances.iter_mut() {
                let below: i32x4 = bytemuck::cast(z.simd_le(centre));
                *z = network::tagged((*z - centre).abs(), below & i32x4::ONE);
            }
            network::merge(distances);
            let [above, pairs] = network::untagged(distances);
            pair * pairs + single * above
        });
    }
}
