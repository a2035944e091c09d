use super::case::{self, Tails};
use super::kernel::Cuts;
use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop, chernoff};
use std::rc::Rc;

pub const ENTRY: Bound = Bound {
    id: "truncation",
    name: "Truncation",
    knows: "the chance of one big jump, and the MGF without it",
    knowledge: Knowledge::WholeLaw,
    statement: Statement::Tail(
        r"\min_A \left[1 - (1 - q)^n + e^{-k I_A(t)}\right], \quad q = P(X \notin A), \quad k = \lfloor n/m \rfloor",
    ),
    for_means: Some(Statement::Tail(
        r"\min_A \left[1 - (1 - q)^n + e^{-n I_A(t)}\right], \quad q = P(X \notin A)",
    )),
    assumptions: "Independent observations. f is a mean, or a multiple of a U-statistic of order m. Either some observation jumps out of the interval A, or all stay in it and obey Chernoff's bound, whose rate there is I. Far out, the single jump is the whole tail.",
    source: "Fuk and Nagaev (1971); for U-statistics, with Hoeffding (1963)",
    about: About::Kernels,
    is_usual: |setup| case::tails(setup) == Some(Tails::Heavy),
    ..Bound::new(&one_side)
};

struct Truncation {
    cuts: Rc<Cuts>,
    /// For each cut, the chance that some observation lies beyond it.
    jumps: Vec<f64>,
    blocks: f64,
    factor: f64,
}

impl Truncation {
    /// For each cut: the chance of a jump, and the bound at t with it.
    fn at_each_cut(&self, t: f64) -> impl Iterator<Item = (f64, f64)> {
        let each = self.cuts.0.iter().zip(&self.jumps);
        each.map(move |(cut, &jump)| (jump, jump + (self.blocks * cut.exponent(t / self.factor)).exp()))
    }

    fn tail(&self, t: f64) -> f64 {
        self.at_each_cut(t).map(|(_, total)| total).fold(1.0, f64::min)
    }

    /// The tail's two terms. The best cut moves in steps, so their shares are averaged over the nearly best.
    fn terms(&self, t: f64) -> [f64; 2] {
        let cuts: Vec<(f64, f64)> = self.at_each_cut(t).collect();
        let tail = cuts.iter().map(|cut| cut.1).fold(1.0, f64::min);
        let (mut weights, mut shares) = (f64::MIN_POSITIVE, 0.0);
        for (jump, total) in cuts.into_iter().filter(|cut| cut.1 > 0.0) {
            let weight = (tail / total).powi(4);
            (weights, shares) = (weights + weight, shares + weight * jump / total);
        }
        [tail * shares / weights, tail * (1.0 - shares / weights)]
    }

    /// The radius, and the chance of a jump at the cut that gives it.
    fn radius(&self, delta: f64) -> Option<(f64, f64)> {
        let rare = self.cuts.0.iter().zip(&self.jumps).filter(|(_, jump)| **jump < delta);
        let radii =
            rare.map(|(cut, &jump)| (self.factor * cut.radius(-(delta - jump).ln() / self.blocks), jump));
        radii.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let (term, cuts) = (facts.term()?, facts.cuts(sign)?);
    if cuts.0.is_empty() {
        // No jump makes this kernel large on this side, so the best interval is the whole line.
        return chernoff::one_side(facts, sign, delta);
    }
    let jumps = cuts.0.iter().map(|cut| -(facts.n() * (-cut.outside).ln_1p()).exp_m1()).collect();
    let bound = Rc::new(Truncation { cuts, jumps, blocks: term.blocks(facts.setup.n), factor: term.factor });
    let term = |index: usize| {
        let bound = bound.clone();
        move |t: f64| bound.terms(t)[index]
    };
    let (jump, rest, radius) = (term(0), term(1), bound.radius(delta));
    let tail = move |t: f64| bound.tail(t);
    let curve = match radius {
        Some((radius, jump)) => {
            let formula = r"I_A^{-1}\!\left(\frac{-\ln(\delta - \text{jump})}{k}\right) = I_A^{-1}\!\left(\frac{-\ln(# - #)}{#}\right)";
            Curve::new(radius, formula, &[delta, jump, facts.term()?.blocks(facts.setup.n)], tail)
        }
        None => Curve::saying_nothing(r"\text{every cut tried is passed more often than } #", &[delta], tail),
    };
    Ok(curve.with_term("its jump term", jump).with_term("its Chernoff term", rest).lagging())
}
