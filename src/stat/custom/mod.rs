//! A statistic that the reader typed, with the M and J that they declare for it.

mod lanes;
mod machine;
mod plan;
mod reach;

use super::ranked::Ranked;
use super::{
    Built, Class, Context, Cost, Family, Moments, NoSensitivity, Own, Regularity, Sensitivity, Statistic,
    Structure, Words,
};
use crate::exact::{Known, NoExact};
use crate::formula::{Formula, Op, Vocabulary, spelling};
use crate::input::{Error, Param, Result, Signature, show};
use crate::law::Law;
use crate::numeric::random::Random;
use crate::sample::{Observation, Reads, Replicator};
use machine::Machine;
use plan::{OF_SAMPLE, Part, Plan};
use reach::Proof;
use std::cell::RefCell;
use std::rc::Rc;

pub const ENTRY: Family = Family {
    signature: Signature::new("custom", "Your own statistic", PARAMS).with_example("custom(max(x))"),
    class: Class::Own,
    tex: r"f = \text{a formula of sums, extremes and quantiles}",
    least_n: |_| 1,
    build: Custom::build,
};

const PARAMS: &[Param] = &[
    Param::formula("f", "Formula $f$", read_statistic, "mean(x^2) - mean(x)^2"),
    Param::formula("M", "Declare $M$", read_constant, "such as R/n").optional(),
    Param::formula("J", "Declare $J$", read_constant, "such as 0").optional(),
];

const OF_SIZE: Vocabulary = Vocabulary { noun: "constant", variables: &["n", "R"] };

/// The fourth power of a larger value would overflow.
const LARGEST: f64 = 1e60;
/// Near a pole, fewer moments than this mean a far tail that tilting would miss.
const FEWEST_MOMENTS: f64 = 30.0;

fn read_statistic(text: &str) -> Result<String> {
    let text = text.to_lowercase();
    // Any n shows the faults of the form.
    Plan::new(&Formula::parse_over_sample(&text, OF_SAMPLE)?, 1000)?;
    Ok(spelling(&text))
}

/// A call is read in lower case, so an r on its own is R.
fn read_constant(text: &str) -> Result<String> {
    let text = text.to_lowercase();
    let words = text.split_inclusive(|c: char| !c.is_ascii_alphabetic());
    let is_range = |word: &str| word.trim_end_matches(|c: char| !c.is_ascii_alphabetic()) == "r";
    let text: String =
        words.map(|word| if is_range(word) { word.replacen('r', "R", 1) } else { word.into() }).collect();
    Formula::parse(&text, OF_SIZE)?;
    Ok(spelling(&text))
}

/// Makes a statistic of a formula: where that is undefined, f is 0.
#[derive(Clone, Copy)]
struct Mending {
    offset: f64,
    /// Whether an infinite value comes of a divisor that is exactly 0, and not of an overflow.
    meets_poles: bool,
}

impl Mending {
    #[inline]
    fn apply(self, raw: f64) -> f64 {
        let is_undefined = raw.is_nan() || self.meets_poles && raw.is_infinite();
        (if is_undefined { 0.0 } else { raw.clamp(-LARGEST, LARGEST) }) - self.offset
    }
}

struct Custom {
    law: Rc<Law>,
    formula: Formula,
    plan: Rc<Plan>,
    machine: RefCell<Machine>,
    mending: Mending,
    structure: Structure,
    has_pole_in_terms: bool,
    declared: [Option<f64>; 2],
    /// The same f, where it is one order statistic, whose law is known.
    ranked: Option<Ranked>,
}

impl Custom {
    fn build(context: &Context) -> Built {
        let (law, text) = (context.law, context.args.formula("f").expect("it is required"));
        let formula = Formula::parse_over_sample(text, OF_SAMPLE)?;
        let plan = Plan::new(&formula, context.n)?;
        refuse_undefined_terms(&plan, law)?;
        let size_and_range = [context.n.into(), law.range().unwrap_or(f64::INFINITY)];
        let declared = ["M", "J"].map(|name| {
            Some(Formula::parse(context.args.formula(name)?, OF_SIZE).ok()?.value(&size_and_range))
        });
        let (proof, mut machine) = (Proof::new(&plan, law, true), Machine::new(&plan));
        let ranked = plan.rank().map(|rank| Ranked::of_rank(context, rank));
        let offset = if ranked.is_some() { law.origin } else { 0.0 };
        let structure =
            structure(&formula, &plan, law, &proof, Trial::new(&formula, &plan, law, &mut machine));
        let meets_poles = proof.has_pole && (formula.has_plateaus() || !law.atoms().is_empty());
        let own = structure.own.map(|own| Own { is_declared: declared.map(|value| value.is_some()), ..own });
        Ok(Box::new(Self {
            law: law.clone(),
            formula,
            machine: RefCell::new(machine),
            mending: Mending { offset, meets_poles },
            structure: match ranked {
                Some(_) => Structure { offset, range: law.support(), own, ..structure },
                None => Structure { own, ..structure },
            },
            has_pole_in_terms: proof.has_pole_in_terms,
            declared,
            ranked,
            plan: Rc::new(plan),
        }))
    }

    fn raw(&self, sample: &[Observation]) -> f64 {
        self.machine.borrow_mut().value(&self.plan, self.law.origin, sample)
    }
}

/// A term that fails at a usual value would spoil nearly every large sample.
fn refuse_undefined_terms(plan: &Plan, law: &Law) -> Result<()> {
    for part in plan.parts.iter().filter(|part| !part.is_nested()) {
        let Part::Joined { terms, by, .. } = part else { continue };
        let fails = |&x: &f64| {
            let term = terms.value(&[x]);
            term.is_nan() || term.is_infinite() && *by == Op::Add
        };
        if let Some(x) = law.usual_values().0.iter().map(|x| law.origin + x).find(fails) {
            let x = show(format!("{x:.3e}").parse().unwrap_or(x));
            return Err(Error::new(format!(
                "a term is undefined or infinite at x = {x}, which {} gives",
                law.title()
            )));
        }
    }
    Ok(())
}

/// What f does on a few samples of usual values.
struct Trial {
    size: f64,
    /// How far it moves when the observations move in their last digits.
    noise: f64,
    /// About its deviation.
    spread: f64,
}

impl Trial {
    fn new(formula: &Formula, plan: &Plan, law: &Law, machine: &mut Machine) -> Self {
        const SAMPLES: usize = 7;
        let (usual, mut random, groups) = (law.usual_values(), Random::new(0, "trial", 0), plan.n.min(8));
        let (mut values, mut noises) = ([0.0; SAMPLES], [0.0; SAMPLES]);
        for (value, noise) in values.iter_mut().zip(&mut noises) {
            let point = |group: u32| Observation {
                count: (plan.n + group) / groups,
                ..Observation::at(law.origin + usual.0[random.word() as usize % usual.0.len()])
            };
            let mut sample: Vec<Observation> = (0..groups).map(point).collect();
            Reads::SORTED.arrange(&mut sample);
            *value = machine.value(plan, 0.0, &sample);
            sample.iter_mut().for_each(|point| point.x *= 1.0 + 4.0 * f64::EPSILON);
            *noise = (machine.value(plan, 0.0, &sample) - *value).abs();
        }
        // Medians, because a sample may have fallen on a pole.
        let sizes = values.map(f64::abs);
        let [values, sizes, noises] = [values, sizes, noises].map(|all| {
            let mut all = all.map(|value| if value.is_finite() { value } else { 0.0 });
            all.sort_unstable_by(f64::total_cmp);
            all
        });
        Self {
            size: sizes[SAMPLES / 2],
            noise: if formula.jumps() { 0.0 } else { noises[SAMPLES / 2] },
            spread: (values[SAMPLES - 1] - values[0]) * (f64::from(groups) / f64::from(plan.n)).sqrt() / 3.0,
        }
    }
}

fn structure(formula: &Formula, plan: &Plan, law: &Law, proof: &Proof, trial: Trial) -> Structure {
    let (f, may_be_undefined) = (proof.f, proof.has_pole || proof.leaves_domain);
    let overflows =
        trial.size > 1e-10 * LARGEST || [f.lo, f.hi].iter().any(|end| end.is_finite() && end.abs() > LARGEST);
    let order = |proved: f64| match proved {
        _ if overflows => 0.0,
        // Then f has finitely many values.
        _ if law.is_discrete() && law.range().is_some() => f64::INFINITY,
        proved => proved,
    };
    let regularity = match order(f.order) {
        _ if formula.jumps() => Regularity::Jumps,
        order if proof.has_pole && order < FEWEST_MOMENTS => Regularity::Poles,
        _ => Regularity::Continuous,
    };
    let (lo, hi) = if may_be_undefined || overflows { (f.lo.min(0.0), f.hi.max(0.0)) } else { (f.lo, f.hi) };
    let own = Own {
        is_declared: [false; 2],
        order_with_repeats: order(Proof::new(plan, law, false).f.order),
        may_be_undefined: may_be_undefined || order(f.order) <= 1.0,
        is_swamped: trial.noise > 0.01 * trial.spread && trial.spread > 0.0,
    };
    Structure {
        magnitude: Some(trial.size.max(1e14 * trial.noise).min(LARGEST)),
        moment_order: order(f.order),
        is_weak: false,
        is_stepped: formula.has_plateaus()
            || proof.leaves_domain
            || proof.has_pole && !law.atoms().is_empty(),
        regularity,
        own: Some(own),
        ..Structure::within((lo, hi))
    }
}

impl Statistic for Custom {
    fn structure(&self) -> Structure {
        self.structure.clone()
    }

    fn reads(&self) -> Reads {
        if self.plan.sorts() { Reads::SORTED } else { Reads::default() }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        self.mending.apply(self.raw(sample))
    }

    fn is_defined(&self, sample: &[Observation]) -> bool {
        self.raw(sample).abs() <= LARGEST
    }

    fn leave_one_out(&self, sample: &[Observation]) -> Vec<f64> {
        let mut values = self.machine.borrow_mut().leave_one_out(&self.plan, self.law.origin, sample);
        values.iter_mut().for_each(|value| *value = self.mending.apply(*value));
        values
    }

    /// As they were declared. A J that was not is infinite.
    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        let m = self.declared[0].ok_or(NoSensitivity::Unknown)?;
        let j = self.declared[1].filter(|j| j.is_finite()).unwrap_or(f64::INFINITY);
        if m.is_finite() { Ok(Sensitivity { m, j }) } else { Err(NoSensitivity::Infinite) }
    }

    fn moments(&self) -> Moments {
        self.ranked.as_ref().map(Ranked::moments).unwrap_or_default()
    }

    fn slow_mean(&self) -> Option<f64> {
        self.ranked.as_ref()?.slow_mean()
    }

    fn exact(&self) -> Known {
        self.ranked.as_ref().map_or(Err(NoExact::Unknown), Ranked::exact)
    }
}

impl Cost for Custom {
    fn costs(&self, points: f64) -> (f64, f64) {
        let parts = self.plan.parts.len() as f64;
        let value = 60.0 * parts + points * (self.machine.borrow().cost() + 2.5 * parts);
        (
            value,
            if self.plan.is_nested() { points * (value + 2.0 * points) } else { 2.0 * value + 30.0 * points },
        )
    }

    fn is_quick(&self) -> bool {
        false
    }

    fn lanes(&self) -> Option<Box<dyn Replicator>> {
        lanes::replicator(self)
    }
}

impl Words for Custom {
    fn definition(&self) -> Option<String> {
        Some(format!("f = {}", self.formula.tex(OF_SAMPLE)))
    }
}
