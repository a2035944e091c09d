//! The U-statistic of a kernel that the user typed: symmetrised, then clamped to [lo, hi].

mod kernel;
mod survey;

use super::pairs::{Average, Form};
use super::{
    Built, Context, Cost, Kernel, Moments, NoSensitivity, Regularity, Remark, Sensitivity, Shape, Statistic,
    Structure, Term, Words,
};
use crate::formula::{Formula, Vocabulary, spelling};
use crate::input::{Param, Result, require, show};
use crate::law::Law;
use crate::numeric::lanes::LANES;
use crate::numeric::{Level, random::Random};
use crate::sample::{Observation, Process, Reads, Replicator, Sampler, by_lanes};
use kernel::Clamped;
use std::cell::RefCell;
use std::rc::Rc;
use survey::Survey;

const OF_PAIRS: Vocabulary = Vocabulary { noun: "kernel", variables: &["x", "y"] };
const CUTTING: &str = "The clamp is cutting values off";

pub(super) const PARAMS: &[Param] = &[
    Param::formula("h", "Kernel $h(x, y)$", read_kernel, "abs(x-y)"),
    Param::location("lo", "Clamped from", 0.0).slides(-5.0, 0.0),
    Param::location("hi", "Clamped to", 1.0).slides_log(0.1, 1000.0),
];

fn read_kernel(text: &str) -> Result<String> {
    let text = text.to_lowercase();
    Formula::parse(&text, OF_PAIRS).map(|_| spelling(&text))
}

pub struct Typed {
    law: Rc<Law>,
    text: String,
    average: Average,
    kernel: Rc<Clamped>,
}

/// The latest kernels' surveys under one law, which serve every n.
#[derive(Default)]
struct Surveys(RefCell<Vec<(String, Survey)>>);

impl Typed {
    pub(super) fn build(context: &Context) -> Built {
        let (lo, hi) = (context.args.number("lo"), context.args.number("hi"));
        require(hi - lo >= 1e-15, "the clamp must end above its start: lo must be less than hi")?;
        let formula = Formula::parse(context.args.formula("h").expect("it is required"), OF_PAIRS)?;
        Ok(Box::new(Self {
            law: context.law.clone(),
            text: context.text.into(),
            average: Average { form: Form::U, n: context.n },
            kernel: Rc::new(Clamped::new(formula, lo, hi)),
        }))
    }

    fn survey(&self) -> Survey {
        let surveys = self.law.derived(Surveys::default);
        let mut surveys = surveys.0.borrow_mut();
        if let Some((_, survey)) = surveys.iter().find(|(text, _)| *text == self.text) {
            return *survey;
        }
        surveys.truncate(8);
        surveys.insert(0, (self.text.clone(), Survey::new(&self.kernel, &self.law)));
        surveys[0].1
    }

    /// The formula on a coarse grid of pairs.
    fn probes(&self) -> Vec<f64> {
        let levels = [0.001, 0.07, 0.21, 0.38, 0.56, 0.77, 0.94, 0.999];
        let grid = levels.map(|level| self.law.origin + self.law.quantile(Level::below(level)));
        grid.iter().flat_map(|&x| self.kernel.raw(&[x; 8], &grid)).collect()
    }

    /// The values and their counts, as rings.
    fn columns_of(&self, sample: &[Observation]) -> (Vec<f64>, Vec<f64>) {
        sample
            .iter()
            .chain(&sample[..sample.len() / 2])
            .map(|point| (self.law.origin + point.x, point.weight()))
            .unzip()
    }

    fn term(&self) -> Term {
        let (kernel, origin) = (self.kernel.clone(), self.law.origin);
        let values = move |xs: &[f64], ys: &[f64]| {
            let [xs, ys] = [xs, ys].map(|values| values.iter().map(|x| origin + x).collect::<Vec<_>>());
            kernel.raw(&xs, &ys).into_iter().map(|raw| kernel.clamp(raw)).collect()
        };
        Term::new(Shape::Bounded(Rc::new(values)), 2)
    }

    fn width(&self) -> f64 {
        self.kernel.hi - self.kernel.lo
    }
}

impl Statistic for Typed {
    fn structure(&self) -> Structure {
        let (Clamped { lo, hi, jumps, .. }, probes) = (&*self.kernel, self.probes());
        Structure {
            degree: Some(2),
            term: Some(self.term()),
            magnitude: Some(
                probes.iter().map(|&raw| 100.0 * self.kernel.clamp(raw).abs()).fold(0.0, f64::max),
            ),
            is_stepped: *jumps || probes.iter().any(|&raw| self.kernel.clamp(raw) != raw),
            regularity: if *jumps { Regularity::Jumps } else { Regularity::Continuous },
            ..Structure::within((*lo, *hi))
        }
    }

    fn reads(&self) -> Reads {
        Reads::default()
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        let (xs, counts) = self.columns_of(sample);
        self.kernel.clamp(self.average.of(self.kernel.pair_sum(&xs, &counts, sample.len()), 0.0))
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let (xs, counts) = self.columns_of(sample);
        self.kernel
            .row_sums(&xs, &counts, sample.len())
            .iter()
            .map(|sum| self.average.of(-sum, 0.0))
            .collect()
    }

    /// The general constants: M = 2Rₕ/n and J = 4Rₕ/(n − 1).
    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        Ok(self.average.sensitivity_of_distance(self.width()))
    }

    fn moments(&self) -> Moments {
        // The survey does not follow the diagonal.
        Moments { mean_of_copies: None, ..self.average.moments(&self.survey().parts) }
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(Kernel { order: 2, range: Some(self.width()), variance: Some(self.survey().variance) })
    }
}

impl Cost for Typed {
    fn costs(&self, points: f64) -> (f64, f64) {
        let cost = 100.0 + points * (25.0 + 0.5 * points * (self.kernel.cost + 1.0));
        (cost, cost)
    }

    fn is_quick(&self) -> bool {
        false
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        let sampler =
            Sampler::of_observations(&self.law, Reads::default(), self.average.n, Process::Independent);
        let (law, average, kernel) = (self.law.clone(), self.average, self.kernel.clone());
        Some(Box::new(AllPairs { sampler, law, average, kernel }))
    }
}

impl Words for Typed {
    fn slow_remarks(&self) -> Vec<Remark> {
        let (survey, lo, hi) = (self.survey(), show(self.kernel.lo), show(self.kernel.hi));
        let share = |chance: f64| match 100.0 * chance {
            percent if percent < 1.0 => "under 1% of pairs".into(),
            percent => format!("about {percent:.0}% of pairs"),
        };
        let [below, above, undefined] = survey.cut;
        let cutting = format!("{CUTTING}: the kernel is");
        let remarks = [
            (below > 0.0, format!("{cutting} below {lo} for {}.", share(below))),
            (above > 0.0, format!("{cutting} above {hi} for {}.", share(above))),
            (undefined > 0.0, format!("The kernel is undefined for {}, which count as {lo}.", share(undefined))),
            (
                survey.parts.mean.is_none(),
                "The kernel's variance is not known exactly; Bernstein's bound uses an upper confidence limit."
                    .into(),
            ),
        ];
        let remark = |(place, (applies, text)): (usize, (bool, String))| {
            applies
                .then(|| Remark { text, beside: (place < 2).then(|| ("hi".into(), format!("{CUTTING}."))) })
        };
        remarks.into_iter().enumerate().filter_map(remark).collect()
    }
}

/// Four samples side by side. They stay in double precision, because a formula may magnify any digit.
struct AllPairs {
    sampler: Sampler,
    law: Rc<Law>,
    average: Average,
    kernel: Rc<Clamped>,
}

impl Replicator for AllPairs {
    fn cost(&self) -> f64 {
        let n = self.average.size();
        self.sampler.cost() + 0.5 * n * n * (self.kernel.cost + 0.45)
    }

    fn is_double(&self) -> bool {
        true
    }

    fn fill(&self, random: &mut Random, values: &mut [f64]) {
        let (n, origin) = (self.average.n as usize, self.law.origin);
        let (mut ring, flat) =
            (vec![0.0; LANES * (n + n / 2)], self.law.range().filter(|_| self.law.is_uniform()));
        by_lanes(values, || {
            for x in &mut ring[..LANES * n] {
                let level = random.uniform();
                *x = origin
                    + flat.map_or_else(|| self.sampler.quantile(Level::below(level)), |range| range * level);
            }
            ring.copy_within(..LANES * (n / 2), LANES * n);
            self.kernel.pair_sums(&ring, n).map(|sum| self.kernel.clamp(self.average.of(sum, 0.0))).into()
        });
    }
}
