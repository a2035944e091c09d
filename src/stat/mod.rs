//! Statistics. An entry names one and builds it for a law and a sample size; the folders hold what a
//! family shares.

pub mod gibbs;
mod moments;
pub mod pairs;
pub mod ranked;
pub mod ridge;
mod statistic;
mod structure;
mod term;
mod typed;

pub use gibbs::Derivation;
pub use moments::{Kernel, Moments, NoSensitivity, Sensitivity, Spread};
pub use statistic::{Cost, Remark, Statistic, Twin, Words};
pub use structure::{Class, Own, Regularity, Source, Structure};
pub use term::{Shape, Term};

use crate::input::{Arguments, Call, Error, Result, Signature, choose, require};
use crate::law::Law;
use crate::sample::{Companion, Observation};
use std::rc::Rc;

register!(Family: mean, u_gini, u_variance, u_wilcoxon, u_kendall, u_range3, u_max, u_kernel, v_gini, v_variance, v_wilcoxon, v_max,
    smooth_trimmed_mean, smooth_median, smooth_quantile, trimmed_mean, winsorised_mean, median, median_of_means,
    gibbs_free_energy, gibbs_mean, gibbs_risk, gibbs_kl, ridge_gap, worst_of, custom);

pub struct Family {
    pub signature: Signature,
    pub class: Class,
    /// The definition of f.
    pub tex: &'static str,
    least_n: fn(&Arguments) -> u32,
    build: fn(&Context) -> Built,
}

type Built = Result<Box<dyn Statistic>>;

/// What a statistic is built for.
pub struct Context<'a> {
    pub law: &'a Rc<Law>,
    pub n: u32,
    pub args: &'a Arguments,
    /// The canonical expression.
    pub text: &'a str,
    pub constants: Derivation,
}

/// A statistic as the user named it, before it meets a law.
pub struct Choice {
    pub family: &'static Family,
    pub args: Arguments,
    pub text: String,
}

impl Family {
    pub fn least_n(&self, args: &Arguments) -> u32 {
        (self.least_n)(args)
    }
}

impl Choice {
    /// Errors name the key `stat`.
    pub fn parse(text: &str) -> Result<Self> {
        let read = || {
            let call = Call::parse(text)?;
            let names: Vec<&str> = ALL.iter().map(|family| family.signature.name).collect();
            let family = ALL[choose(&call.name, &names)?];
            let args = family.signature.bind(&call.arguments())?;
            Ok(Self { family, text: family.signature.text(&args), args })
        };
        read().map_err(|error: Error| error.key("stat", text))
    }

    /// The expression with one argument set to `text`.
    pub fn edited(&self, name: &str, text: &str) -> Result<String> {
        Ok(self.family.signature.text(&self.args.edited(name, text)?))
    }

    pub fn build(&self, law: &Rc<Law>, n: u32, constants: Derivation) -> Built {
        let (build, least) = (self.family.build, self.family.least_n(&self.args));
        if n < least {
            return Err(Error::new(format!("{} needs at least {least} observation(s)", self.text))
                .key("n", &n.to_string()));
        }
        build(&Context { law, n, args: &self.args, text: &self.text, constants })
            .map_err(|error| error.key("stat", &self.text))
    }
}

/// The statistic of one sample, whose law is taken to be uniform(0,1). Each row is an observation.
pub fn evaluate(text: &str, rows: &[Vec<f64>]) -> Result<f64> {
    let choice = Choice::parse(text)?;
    let stat = choice.build(&Law::parse("uniform(0,1)")?, rows.len() as u32, Derivation::Direct)?;
    let (reads, structure) = (stat.reads(), stat.structure());
    let paired = reads.companion != Companion::None;
    let width = structure.columns.map_or(1 + usize::from(paired), |columns| columns as usize);
    for (index, row) in rows.iter().enumerate() {
        let check = || {
            require(
                row.len() == width,
                &format!("{} needs {width} number(s) in each observation", choice.text),
            )?;
            require(row.iter().all(|x| x.is_finite()), "every number must be finite")?;
            require(
                structure.source != Source::Rescaled || (0.0..=1.0).contains(&row[0]),
                "this statistic needs values from 0 to 1",
            )?;
            require(
                !matches!(reads.companion, Companion::Label { .. }) || row[1] == 0.0 || row[1] == 1.0,
                "a label must be 0 or 1",
            )
        };
        check().map_err(|error| error.key(&format!("sample[{index}]"), &format!("{row:?}")))?;
    }
    let of_column = |column: usize| {
        let mut sample: Vec<Observation> = rows
            .iter()
            .map(|row| Observation {
                y: if paired { row[1] + 0.0 } else { 0.0 },
                ..Observation::at(row[column] + 0.0)
            })
            .collect();
        reads.arrange(&mut sample);
        sample
    };
    if structure.columns.is_some() {
        return Ok((0..width).map(|column| (stat.value(&of_column(column)) - 0.5).abs()).fold(0.0, f64::max));
    }
    let sample = of_column(0);
    require(stat.is_defined(&sample), "the statistic is undefined on this sample")?;
    Ok(structure.offset + stat.value(&sample))
}
