use super::band::Band;
use super::{About, Bound, Curve, Facts, Knowledge, Statement, Stop, case};
use std::f64::consts::LN_2;

pub const ENTRY: Bound = Bound {
    id: "dkw",
    name: "DKW band",
    knows: "the quantiles, and the weight of each rank",
    knowledge: Knowledge::WholeLaw,
    statement: Statement::Radius {
        tex: r"\left|\sum_i w_i \, Q(u_i \pm \varepsilon) - Ef\right|, \quad \varepsilon = \sqrt{\frac{L}{2n}}",
        shares: 1,
    },
    assumptions: "Independent observations of any law, with quantile function Q, and δ ≤ ½. f gives the weights wᵢ ≥ 0 to the sorted sample. The empirical CDF strays at most ε to one side, so the i-th smallest value is at most Q((i − 1)/n + ε), or at least Q(i/n − ε).",
    source: "Dvoretzky, Kiefer and Wolfowitz (1956); the constant is Massart's (1990)",
    about: About::Ranks,
    is_usual: case::suits_a_band,
    ..Bound::new(&one_side)
};

/// √L at the least chance that a float can hold.
const DEEPEST: f64 = 27.0;

fn one_side(facts: &Facts, sign: f64, delta: f64) -> Result<Curve, Stop> {
    let weights = facts.weights()?;
    if weights.has_negative() {
        return Err(Stop::Unmet("needs weights that are not negative; this statistic subtracts its lower values".into()));
    }
    let (band, mean) = (Band::new(&facts.setup, weights, sign), facts.mean()?);
    let (centre, unit, is_stepped) = (mean.limit(-sign), (2.0 * facts.n()).sqrt().recip(), band.has_few_values());
    // A density may pile up within a rounding of its end.
    let rounding = if facts.setup.law.is_discrete() { 0.0 } else { 4.0 * f64::EPSILON * centre.abs() };
    let deviation = move |depth: f64| sign * (band.extreme(depth * unit) - centre) + rounding;
    let depth = (-delta.ln()).max(LN_2).sqrt();
    let here = (depth, deviation(depth));
    let ends = std::cell::OnceCell::new();
    let tail = move |t: f64| {
        let [first, last] = *ends.get_or_init(|| [LN_2.sqrt(), DEEPEST].map(|depth| (depth, deviation(depth))));
        let depth = match t {
            _ if t < first.1 && t < here.1 => return 1.0,
            _ if t >= last.1 => DEEPEST,
            _ if t < here.1 => deepest_within(t, &deviation, [first, here], is_stepped),
            _ => deepest_within(t, &deviation, [here, last], is_stepped),
        };
        (-depth * depth).exp()
    };
    let curve = if here.1.is_finite() {
        let (centre, formula) = (facts.setup.offset + centre, r"\left|# - #\right|");
        let formula = if centre < 0.0 { r"\left|# + #\right|" } else { formula };
        Curve::new(here.1.max(0.0), formula, &[centre + sign * here.1.max(0.0), centre.abs()], tail)
    } else {
        let why = r"\varepsilon = # \text{ takes a weighted rank to the law's infinite end}";
        Curve::saying_nothing(why, &[depth * unit], tail)
    };
    Ok(curve.using(mean))
}

/// A depth whose rising `deviation` is at most t, close to the last such. The `ends`, each a depth and its
/// deviation, lie on either side of that.
fn deepest_within(t: f64, deviation: &impl Fn(f64) -> f64, ends: [(f64, f64); 2], is_stepped: bool) -> f64 {
    let [mut inside, mut outside] = ends.map(|(depth, deviation)| (depth, deviation - t));
    let mut was_inside = None;
    for _ in 0..if is_stepped { 34 } else { 14 } {
        let share = if is_stepped || outside.1.is_infinite() { 0.5 } else { inside.1 / (inside.1 - outside.1) };
        if share * (outside.0 - inside.0) < 1e-10 || share < 1e-7 {
            break;
        }
        // A hair short, so that a good guess falls inside.
        let depth = inside.0 + (1.0 - 1e-8) * share * (outside.0 - inside.0);
        let next = (depth, deviation(depth) - t);
        let is_inside = next.1 <= 0.0;
        let (moved, stayed) = if is_inside { (&mut inside, &mut outside) } else { (&mut outside, &mut inside) };
        // The Illinois rule: an end that stays twice counts half.
        stayed.1 *= if was_inside == Some(is_inside) { 0.5 } else { 1.0 };
        (*moved, was_inside) = (next, Some(is_inside));
    }
    inside.0
}
