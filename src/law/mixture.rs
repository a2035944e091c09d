use super::discrete::{WEIGHT, pair};
use super::{Atoms, Build, Family, Law, Node, Placed, StandardLaw, Tilted, nodes, place};
use crate::input::{Result, Signature, require, show};
use crate::numeric::{Level, root};
use std::rc::Rc;

const MAX_PARTS: usize = 32;

pub const ENTRY: Family = Family {
    signature: Signature::new("mixture", "Mixture", &[])
        .with_example("mixture(19:beta(2,20),1:uniform(0.8,1))"),
    build: Build::List(build),
};

fn build(items: &[&str]) -> Result<(Placed, String)> {
    require(
        !items.is_empty(),
        "needs pairs weight:distribution, as in mixture(9:normal(0,1),1:normal(0,10))",
    )?;
    let nested: usize = items.iter().map(|item| item.matches("mixture").count()).sum();
    require(
        items.len() <= MAX_PARTS && nested <= 8,
        "a mixture may have at most 32 parts, and hold at most 8 other mixtures",
    )?;
    let mut parts = Vec::new();
    for item in items {
        let (weight, law) = pair(item, "weight:distribution")?;
        parts.push(Part { weight: WEIGHT.number(weight)?, shift: 0.0, law: Rc::new(Law::read(law)?) });
    }
    let text: Vec<String> =
        parts.iter().map(|part| format!("{}:{}", show(part.weight), part.law.text)).collect();

    let given = parts.iter().map(|part| (part.weight, part.law.clone())).collect();

    // Atoms must keep their values to the last bit, so only a law without any moves its origin.
    let origin = if parts.iter().all(|part| part.law.atoms().is_empty()) { parts[0].law.origin } else { 0.0 };
    let total: f64 = parts.iter().map(|part| part.weight).sum();
    for part in &mut parts {
        (part.weight, part.shift) = (part.weight / total, part.law.origin - origin);
    }
    let mut atoms: Vec<Node> = parts.iter().flat_map(|part| part.placed(part.law.atoms().to_vec())).collect();
    nodes::merge(&mut atoms);
    let mixture = Mixture { parts, atoms };
    let placed = if mixture.parts.iter().all(|part| part.law.is_discrete()) {
        let mut listed = Atoms::new(mixture.atoms.clone());
        listed.support = mixture.support();
        place(0.0, 1.0, listed)
    } else {
        place(origin, 1.0, mixture)
    };
    Ok((Placed { parts: given, ..placed? }, text.join(",")))
}

struct Part {
    weight: f64,
    shift: f64,
    law: Rc<Law>,
}

impl Part {
    fn placed(&self, nodes: Vec<Node>) -> impl Iterator<Item = Node> {
        nodes.into_iter().map(|node| Node { x: node.x + self.shift, mass: node.mass * self.weight })
    }

    fn mean(&self) -> f64 {
        self.law.mean().unwrap_or(f64::NAN) + self.shift
    }

    fn variance(&self) -> f64 {
        self.law.variance().unwrap_or(f64::INFINITY)
    }
}

struct Mixture {
    parts: Vec<Part>,
    atoms: Vec<Node>,
}

impl Mixture {
    fn average(&self, g: impl Fn(&Part) -> f64) -> f64 {
        self.parts.iter().map(|part| part.weight * g(part)).sum()
    }

    fn least(&self, g: impl Fn(&Part) -> f64) -> f64 {
        self.parts.iter().map(g).fold(f64::INFINITY, f64::min)
    }

    fn most(&self, g: impl Fn(&Part) -> f64) -> f64 {
        -self.least(|part| -g(part))
    }
}

impl StandardLaw for Mixture {
    fn support(&self) -> (f64, f64) {
        (
            self.least(|part| part.law.support().0 + part.shift),
            self.most(|part| part.law.support().1 + part.shift),
        )
    }

    fn cdf(&self, z: f64) -> Level {
        self.parts.iter().fold(Level { below: 0.0, above: 0.0 }, |sum, part| {
            let level = part.law.cdf(z - part.shift);
            Level {
                below: sum.below + part.weight * level.below,
                above: sum.above + part.weight * level.above,
            }
        })
    }

    fn quantile(&self, level: Level) -> f64 {
        let excess = |z: f64| self.cdf(z).log_excess(level);
        let next = self.atoms.get(self.atoms.partition_point(|atom| excess(atom.x) < 0.0));
        if let Some(atom) = next.filter(|atom| excess(atom.x.next_down()) < 0.0) {
            return atom.x;
        }
        let each = self.parts.iter().map(|part| part.law.quantile(level) + part.shift);
        let (lo, hi) = each.fold((f64::MAX, f64::MIN), |(lo, hi), z| (lo.min(z), hi.max(z)));
        if level.nearer_tail() == 0.0 {
            return if level.is_upper() { hi } else { lo };
        }
        root::crossing(excess, lo.max(f64::MIN), hi.min(f64::MAX), 1e-12)
    }

    fn mean(&self) -> f64 {
        self.average(Part::mean)
    }

    fn variance(&self) -> f64 {
        let mean = self.mean();
        self.average(|part| part.variance() + (part.mean() - mean).powi(2))
    }

    fn higher_moments(&self) -> Option<[f64; 2]> {
        let mean = self.mean();
        self.parts.iter().try_fold([0.0; 2], |sum, part| {
            let ([third, fourth], d, second) =
                (part.law.higher_moments()?, part.mean() - mean, part.variance());
            Some([
                sum[0] + part.weight * (third + d * (3.0 * second + d * d)),
                sum[1] + part.weight * (fourth + d * (4.0 * third + d * (6.0 * second + d * d))),
            ])
        })
    }

    fn tail_indices(&self) -> (f64, f64) {
        (self.least(|part| part.law.tail_indices().0), self.least(|part| part.law.tail_indices().1))
    }

    fn mgf_domain(&self) -> (f64, f64) {
        (self.most(|part| part.law.mgf_domain().0), self.least(|part| part.law.mgf_domain().1))
    }

    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let mean = self.mean();
        let about_mean = |part: &Part| {
            let (own, distance) = (part.law.tilted(lambda)?, part.mean() - mean);
            Some((
                part.weight,
                distance,
                Tilted { psi: own.psi + lambda * distance, shift: own.shift + distance, ..own },
            ))
        };
        let parts: Vec<_> = self.parts.iter().map(about_mean).collect::<Option<_>>()?;
        Some(Tilted::mixed(lambda, parts.into_iter()))
    }

    fn far_proxy(&self) -> Option<f64> {
        self.parts.iter().try_fold(0.0, |most: f64, part| Some(most.max(part.law.far_proxy()?)))
    }

    /// The ends of each part or, where it has none, the places where it fades.
    fn kinks(&self) -> Vec<f64> {
        let of = |part: &Part| {
            let (law, (lo, hi)) = (&part.law, part.law.support());
            let end =
                |end: f64, upper| if end.is_finite() { end } else { law.quantile(Level::tail(1e-4, upper)) };
            let mut kinks = [law.kinks(), vec![end(lo, false), law.median(), end(hi, true)]].concat();
            kinks.iter_mut().for_each(|x| *x += part.shift);
            kinks
        };
        let mut kinks: Vec<f64> = self.parts.iter().flat_map(of).collect();
        kinks.extend(self.atoms.iter().filter(|atom| atom.mass > 1e-3).map(|atom| atom.x));
        kinks
    }

    fn atoms(&self) -> &[Node] {
        &self.atoms
    }

    fn density_nodes(&self, cuts: &[f64]) -> Option<Vec<Node>> {
        let of =
            |part: &Part| part.law.density_nodes(&cuts.iter().map(|z| z - part.shift).collect::<Vec<_>>());
        Some(self.parts.iter().flat_map(|part| part.placed(of(part))).collect())
    }
}
