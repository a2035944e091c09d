//! A statistic's formula taken apart: summaries of the sample, and what is made of them.

use crate::formula::{Formula, Op, Summary, Vocabulary};
use crate::input::{Result, require};

pub const OF_SAMPLE: Vocabulary = Vocabulary { noun: "statistic", variables: &["x", "n"] };
pub const MOST_PARTS: usize = 12;

/// In the formulas of a plan, variable 0 is the observation, and variable k + 1 is the value of part k.
pub const X: Formula = Formula::Variable(0);

#[derive(PartialEq)]
pub enum Part {
    /// The terms, joined by `Add`, `Max` or `Min`, over a divisor.
    Joined { terms: Formula, by: Op, over: f64 },
    /// A place in the ascending sample, from 0 to n − 1. Between two ranks it is interpolated.
    Ranked(f64),
}

pub struct Plan {
    pub n: u32,
    /// Each uses only those before it.
    pub parts: Vec<Part>,
    pub outer: Formula,
}

impl Part {
    /// Whether its terms use another summary, as in `mean(abs(x-mean(x)))`.
    pub fn is_nested(&self) -> bool {
        matches!(self, Self::Joined { terms, .. } if (1..=MOST_PARTS).any(|place| terms.uses(place)))
    }

    /// Its place in the ascending sample, if it is read from there alone.
    pub fn place(&self, n: u32) -> Option<f64> {
        match self {
            Self::Ranked(place) => Some(*place),
            Self::Joined { terms: X, by: Op::Max, .. } => Some(f64::from(n - 1)),
            Self::Joined { terms: X, by: Op::Min, .. } => Some(0.0),
            Self::Joined { .. } => None,
        }
    }
}

impl Plan {
    pub fn new(formula: &Formula, n: u32) -> Result<Self> {
        let mut plan = Self { n, parts: Vec::new(), outer: X };
        plan.outer = plan.taken_apart(formula, false)?.simplified();
        require(!plan.parts.is_empty(), "the statistic must read the sample, as mean(x) does")?;
        Ok(plan)
    }

    fn taken_apart(&mut self, formula: &Formula, is_term: bool) -> Result<Formula> {
        let (op, operands) = match formula {
            Formula::Variable(1) => return Ok(Formula::Number(self.n.into())),
            Formula::Apply(op, operands) => (*op, operands),
            _ => return Ok(formula.clone()),
        };
        let (is_term, mut inside) = (is_term || matches!(op, Op::Over(_)), Vec::new());
        for operand in operands {
            inside.push(self.taken_apart(operand, is_term)?);
        }
        let Op::Over(summary) = op else {
            return Ok(Formula::Apply(if op == Op::Subtract && !is_term { Op::Cancel } else { op }, inside));
        };
        let part = self.part(summary, inside[0].simplified())?;
        let place = self.parts.iter().position(|other| *other == part).unwrap_or(self.parts.len());
        if place == self.parts.len() {
            self.parts.push(part);
        }
        require(
            place < MOST_PARTS,
            "a statistic may have at most 12 different sums, extremes and quantiles",
        )?;
        Ok(Formula::Variable(place + 1))
    }

    fn part(&self, summary: Summary, terms: Formula) -> Result<Part> {
        let size = f64::from(self.n);
        let (by, over) = match summary {
            Summary::Sum => (Op::Add, 1.0),
            Summary::Mean => (Op::Add, size),
            Summary::Largest => (Op::Max, 1.0),
            Summary::Least => (Op::Min, 1.0),
            Summary::Quantile => {
                let level = if let Formula::Number(level) = terms { level } else { f64::NAN };
                require(
                    (0.0..=1.0).contains(&level),
                    "quantile takes a level from 0 to 1, as in quantile(0.5)",
                )?;
                // 0.29 of 100 is 29, although the floats say 28.99….
                let place = level * (size - 1.0);
                return Ok(Part::Ranked(if (place - place.round()).abs() < 1e-9 {
                    place.round()
                } else {
                    place
                }));
            }
        };
        Ok(Part::Joined { terms, by, over })
    }

    pub fn sorts(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Ranked(_)))
    }

    pub fn is_nested(&self) -> bool {
        self.parts.iter().any(Part::is_nested)
    }

    /// Whether it reads the sample only through sums.
    pub fn only_adds(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Joined { by: Op::Add, .. }))
    }

    /// The power of x that each part sums, if all are 1 or 2.
    pub fn powers(&self) -> Option<Vec<usize>> {
        let power = |part: &Part| match part {
            Part::Joined { terms: X, by: Op::Add, .. } => Some(1),
            Part::Joined { terms: Formula::Apply(Op::Square, base), by: Op::Add, .. } if base[0] == X => {
                Some(2)
            }
            _ => None,
        };
        self.parts.iter().map(power).collect()
    }

    /// The one rank that f is, if it is no more than that.
    pub fn rank(&self) -> Option<u32> {
        let place = self.parts[0].place(self.n).filter(|_| self.outer == Formula::Variable(1))?;
        (place.fract() == 0.0).then_some(place as u32)
    }
}
