//! The tail of a bound that gives a deviation for each depth √L, from δ = ½ down.

use std::cell::OnceCell;
use std::f64::consts::LN_2;

/// The depth of the least chance that a float can hold.
const DEEPEST: f64 = 27.0;

/// A depth and its deviation.
type Rung = (f64, f64);

pub struct Inverse<F> {
    /// It rises with the depth.
    deviation: F,
    known: Rung,
    is_stepped: bool,
    ends: OnceCell<[Rung; 2]>,
    ladder: OnceCell<Vec<Rung>>,
}

impl<F: Fn(f64) -> f64> Inverse<F> {
    pub fn new(deviation: F, known: Rung, is_stepped: bool) -> Self {
        Self { deviation, known, is_stepped, ends: OnceCell::new(), ladder: OnceCell::new() }
    }

    fn rung(&self, depth: f64) -> Rung {
        (depth, (self.deviation)(depth))
    }

    pub fn tail(&self, t: f64) -> f64 {
        let [first, last] = *self.ends.get_or_init(|| [LN_2.sqrt(), DEEPEST].map(|depth| self.rung(depth)));
        let depth = match t {
            _ if t < first.1 && t < self.known.1 => 0.0,
            _ if t >= last.1 => DEEPEST,
            _ if t < self.known.1 => deepest_within(t, &self.deviation, [first, self.known], self.is_stepped),
            _ => deepest_within(t, &self.deviation, [self.known, last], self.is_stepped),
        };
        (-depth * depth).exp()
    }

    /// The same from a fixed ladder of depths. Where the deviation may jump between two rungs, the shallower counts.
    pub fn sketch(&self, t: f64) -> f64 {
        let next =
            |&depth: &f64| (depth < DEEPEST).then_some(depth + if depth < 5.4 { 0.07 } else { 0.15 * depth });
        let ladder = self.ladder.get_or_init(|| {
            std::iter::successors(Some(LN_2.sqrt()), next).map(|depth| self.rung(depth)).collect()
        });
        let Some(i) = ladder.partition_point(|rung| rung.1 <= t).checked_sub(1) else { return 1.0 };
        let slope = |i: usize| Some((ladder.get(i + 1)?.1 - ladder[i].1) / (ladder[i + 1].0 - ladder[i].0));
        let beside = slope(if i == 0 { 1 } else { i - 1 }).unwrap_or(0.0);
        let even = slope(i).filter(|&own| own < 1.5 * beside);
        (-(ladder[i].0 + even.map_or(0.0, |slope| (t - ladder[i].1) / slope)).powi(2)).exp()
    }
}

/// A depth whose rising `deviation` is at most t, close to the last such. The `ends` lie on either side of that.
fn deepest_within(t: f64, deviation: &impl Fn(f64) -> f64, ends: [Rung; 2], is_stepped: bool) -> f64 {
    let [mut inside, mut outside] = ends.map(|(depth, deviation)| (depth, deviation - t));
    let mut was_inside = None;
    for _ in 0..if is_stepped { 34 } else { 14 } {
        let share =
            if is_stepped || outside.1.is_infinite() { 0.5 } else { inside.1 / (inside.1 - outside.1) };
        if share * (outside.0 - inside.0) < 1e-10 || share < 1e-7 {
            break;
        }
        // A hair short, so that a good guess falls inside.
        let depth = inside.0 + (1.0 - 1e-8) * share * (outside.0 - inside.0);
        let next = (depth, deviation(depth) - t);
        let is_inside = next.1 <= 0.0;
        let (moved, stayed) =
            if is_inside { (&mut inside, &mut outside) } else { (&mut outside, &mut inside) };
        // The Illinois rule: an end that stays twice counts half.
        stayed.1 *= if was_inside == Some(is_inside) { 0.5 } else { 1.0 };
        (*moved, was_inside) = (next, Some(is_inside));
    }
    inside.0
}
