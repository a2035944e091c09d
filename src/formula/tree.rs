//! A formula as a tree of operations, and its value.

/// One that takes a single argument ignores the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// |a − b|, which most kernels hold, in one pass.
    Distance,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    Negate,
    Abs,
    Square,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Tanh,
    Sign,
    Floor,
    /// a − b, or 0 where that is only their rounding.
    Cancel,
    /// Over a whole sample, so it has no value at a point.
    Over(Summary),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summary {
    Sum,
    Mean,
    Largest,
    Least,
    /// Its operand is the level.
    Quantile,
}

impl Op {
    /// Of one that is written as a function.
    pub(super) fn arguments(self) -> usize {
        if matches!(self, Self::Min | Self::Max | Self::Power) { 2 } else { 1 }
    }

    /// NaN stands for undefined, and spreads.
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        let defined = |value: f64| if a.is_nan() | b.is_nan() { f64::NAN } else { value };
        let truth = |holds: bool| defined(if holds { 1.0 } else { 0.0 });
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Distance => (a - b).abs(),
            Self::Power => defined(a.powf(b)),
            Self::Min => defined(if b < a { b } else { a }),
            Self::Max => defined(if b > a { b } else { a }),
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::Equal => truth(a == b),
            Self::Unequal => truth(a != b),
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Square => a * a,
            Self::Sqrt => a.sqrt(),
            Self::Exp => a.exp(),
            Self::Ln => a.ln(),
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Tanh => a.tanh(),
            Self::Sign => truth(a > 0.0) - truth(a < 0.0),
            Self::Floor => a.floor(),
            Self::Cancel if (a - b).abs() < 8.0 * f64::EPSILON * a.abs() => 0.0,
            Self::Cancel => a - b,
            Self::Over(_) => f64::NAN,
        }
    }
}

/// As it was read: nothing is worked out until it is `simplified`.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// By its place in the vocabulary.
    Variable(usize),
    Number(f64),
    Apply(Op, Vec<Formula>),
}

impl Formula {
    /// With the variables at these values, in the vocabulary's order. NaN where it is undefined.
    pub fn value(&self, variables: &[f64]) -> f64 {
        match self {
            Self::Variable(place) => variables[*place],
            Self::Number(value) => *value,
            Self::Apply(op, operands) => {
                let first = operands[0].value(variables);
                op.apply(first, operands.get(1).map_or(first, |second| second.value(variables)))
            }
        }
    }

    /// Whether the variable at this place in the vocabulary occurs.
    pub fn uses(&self, variable: usize) -> bool {
        self.has(&|part| *part == Self::Variable(variable))
    }

    /// Whether it compares or rounds, and so is not continuous.
    pub fn jumps(&self) -> bool {
        use Op::{AtMost, Equal, Floor, Less, Sign, Unequal};
        self.has(&|part| matches!(part, Self::Apply(Less | AtMost | Equal | Unequal | Sign | Floor, _)))
    }

    /// Whether it also clamps, or otherwise may keep one value over a stretch of its variables.
    pub fn has_plateaus(&self) -> bool {
        self.jumps() || self.has(&|part| matches!(part, Self::Apply(Op::Min | Op::Max, _)))
    }

    fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self)
            || matches!(self, Self::Apply(_, operands) if operands.iter().any(|part| part.has(is_wanted)))
    }

    /// With each variable replaced by what `replace` gives for its place.
    pub fn substituted(&self, replace: &dyn Fn(usize) -> Self) -> Self {
        match self {
            Self::Variable(place) => replace(*place),
            Self::Number(_) => self.clone(),
            Self::Apply(op, operands) => {
                Self::Apply(*op, operands.iter().map(|operand| operand.substituted(replace)).collect())
            }
        }
    }

    /// Works out what is constant, and turns the usual powers into quicker operations.
    pub fn simplified(&self) -> Self {
        let Self::Apply(op, operands) = self else { return self.clone() };
        let mut operands: Vec<Self> = operands.iter().map(Self::simplified).collect();
        match (*op, &operands[..]) {
            (_, &[Self::Number(a)]) => Self::Number(op.apply(a, a)),
            (_, &[Self::Number(a), Self::Number(b)]) => Self::Number(op.apply(a, b)),
            (Op::Power, &[_, Self::Number(power)]) if power == 2.0 || power == 0.5 => {
                operands.pop();
                Self::Apply(if power == 2.0 { Op::Square } else { Op::Sqrt }, operands)
            }
            (Op::Abs, [Self::Apply(Op::Subtract, pair)]) => Self::Apply(Op::Distance, pair.clone()),
            _ => Self::Apply(*op, operands),
        }
    }
}
