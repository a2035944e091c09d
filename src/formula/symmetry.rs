//! Makes a formula in two variables symmetric, unless its form shows that it is.

use super::tree::{Formula, Op};

impl Formula {
    /// (h(x, y) + h(y, x))/2, of a formula in two variables.
    pub fn symmetrised(&self) -> Self {
        let plain = self.simplified();
        if plain.mirrors(&plain) == Some(1) {
            return plain;
        }
        let swapped = plain.substituted(&|place| Self::Variable(1 - place));
        Self::Apply(Op::Multiply, vec![Self::Apply(Op::Add, vec![swapped, plain]), Self::Number(0.5)])
    }

    /// The sign s, if their forms prove that self(x, y) = s·other(y, x).
    fn mirrors(&self, other: &Self) -> Option<i8> {
        let (op, ours, theirs) = match (self, other) {
            (Self::Variable(a), Self::Variable(b)) => return (a != b).then_some(1),
            (Self::Number(a), Self::Number(b)) => return (a == b).then_some(1),
            (Self::Apply(op, ours), Self::Apply(same, theirs)) if op == same => (*op, ours, theirs),
            _ => return None,
        };
        if let [only] = &ours[..] {
            let sign = only.mirrors(&theirs[0])?;
            return match op {
                Op::Abs | Op::Square | Op::Cos => Some(1),
                Op::Negate | Op::Sin | Op::Tanh | Op::Sign => Some(sign),
                _ => (sign == 1).then_some(1),
            };
        }
        [false, true].into_iter().find_map(|crossed| {
            let first = ours[0].mirrors(&theirs[usize::from(crossed)])?;
            let second = ours[1].mirrors(&theirs[usize::from(!crossed)])?;
            match op {
                Op::Add => (first == second).then_some(first),
                Op::Subtract => (first == second).then_some(if crossed { -first } else { first }),
                Op::Distance => (first == second).then_some(1),
                Op::Multiply => Some(first * second),
                Op::Divide | Op::Power | Op::Less | Op::AtMost if crossed => None,
                // 1/0 and 1/−0 differ, so a quotient too needs both signs kept.
                _ => (first == 1 && second == 1).then_some(1),
            }
        })
    }
}
