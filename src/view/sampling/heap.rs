//! The runs so far, counted: on which axis, how many beyond t, and at which values. All is in f − offset.

use super::runs::DOTS;
use crate::analysis::Question;
use crate::figure::numeral;
use crate::numeric::sorting::sort_few;
use crate::setup::{Setup, Side};

const BARS: f64 = 60.0;
/// Past the dots, runs are counted in bins, so many to a bar.
const BINS_IN_A_BAR: f64 = 32.0;
/// A column is never wider than this share of the axis.
const WIDEST: f64 = 0.08;

/// How a value of f is judged.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub centre: f64,
    pub side: Side,
    /// Values this close are one.
    pub tie: f64,
    /// A deviation equal to t counts as beyond it.
    pub inclusive: bool,
}

impl Ruler {
    pub fn deviation(self, value: f64) -> f64 {
        self.side.deviation(value - self.centre)
    }

    fn cut(self, t: f64) -> f64 {
        if self.inclusive { t - self.tie } else { t + self.tie }
    }

    pub fn is_beyond(self, value: f64, t: f64) -> bool {
        self.deviation(value) > self.cut(t)
    }

    #[inline(never)]
    pub fn count_beyond(self, values: &[f64], t: f64) -> u32 {
        let cut = self.cut(t);
        let count = |&sign: &f64| -> u32 {
            values.iter().map(|value| u32::from(sign * (value - self.centre) > cut)).sum()
        };
        self.side.signs().iter().map(count).sum::<u32>().min(values.len() as u32)
    }
}

/// What the first runs say of where f lies.
pub struct Spread {
    pub ruler: Ruler,
    /// How far the axis goes below the centre, and above.
    reach: [f64; 2],
    /// One of f's values, and the least distance between two; 0 where f has no atoms.
    pub anchor: f64,
    gap: f64,
    /// A round deviation that about one sample in ten passes.
    pub usual_t: f64,
}

impl Spread {
    pub fn new(question: &Question, centre: f64, pilot: &[f64]) -> Self {
        let (setup, side) = (&question.setup, question.setup.target.side_of_f(question.side));
        let mut sorted = pilot.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let quantile = |share: f64| sorted[(share * (sorted.len() - 1) as f64).round() as usize];
        let (anchor, bulk) = (quantile(0.5), quantile(0.9) - quantile(0.1));
        // The worst of K is drawn in single precision.
        let single = if setup.target.is_centred() { 0.0 } else { 2e-5 * (bulk + anchor.abs()) };
        let tie = if setup.is_stepped() { 8.0 * setup.tie(centre.abs() + bulk) + single } else { 0.0 };
        let gaps =
            sorted.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > tie && setup.is_stepped());
        let gap = gaps.reduce(f64::min).unwrap_or(0.0);

        // About 4.5 deviations of a normal f. A heavy tail must not squash the bulk, nor an atom hide the rest.
        let (lo, hi) = setup.structure.range;
        let unseen = [(hi - lo) / f64::from(setup.n).sqrt(), setup.law.spread(), 1.0];
        let mut widths = [bulk, quantile(1.0) - quantile(0.0)].into_iter().chain(unseen);
        let width = widths.find(|width| width.is_finite() && *width > tie).unwrap_or(1.0);
        let reach = [(-1.0, 0.01), (1.0, 0.99)].map(|(sign, share): (f64, f64)| {
            let far = (1.9 * sign * (quantile(share) - anchor)).clamp(1.5 * width, 4.0 * width);
            let far = (far + sign * (anchor - centre)).max(0.0);
            match sign {
                _ if setup.target.is_centred() => far.min(setup.room(centre, sign)),
                1.0 => far,
                _ if quantile(0.0) >= 0.0 => 0.0,
                _ => far,
            }
        });
        let ruler = Ruler { centre, side, tie, inclusive: question.terms.inclusive };
        let passed = [quantile(0.07), quantile(0.93)].map(|value| ruler.deviation(value));
        let t = Some(passed[0].max(passed[1]) - 0.4 * gap)
            .filter(|&t| t > tie && t.is_finite())
            .unwrap_or(0.5 * width);
        let reach = if reach[0] + reach[1] > tie { reach } else { [width; 2] };
        Self { ruler, reach, anchor, gap, usual_t: numeral::round_to(t, 2) }
    }

    /// With the axis going this far to each side, or as far as f can.
    pub fn reaching(self, setup: &Setup, far: f64) -> Self {
        let room = |sign: f64| setup.room(self.ruler.centre, sign).min(far);
        let other = if setup.target.is_centred() { room(-self.ruler.side.signs()[0]) } else { self.reach[0] };
        Self { reach: if self.ruler.side == Side::Lower { [far, other] } else { [other, far] }, ..self }
    }

    /// The axis that holds the bulk of f and this deviation. The side in question has room for its tail.
    pub fn ends(&self, held: f64) -> (f64, f64) {
        let ([below, above], centre) = (self.reach, self.ruler.centre);
        let (below, above) = match self.ruler.side {
            Side::Upper => (below, above.max(0.6 * below).max(held)),
            Side::Lower => (below.max(0.6 * above).max(held), above),
            Side::Both => (below.max(above).max(held), below.max(above).max(held)),
        };
        let margin = 0.04 * (below + above);
        (centre - below - margin, centre + above + margin)
    }

    /// The distance between columns of dots on an axis of this length.
    pub fn gap(&self, length: f64) -> f64 {
        let gap = if self.gap > 0.0 || self.ruler.tie == 0.0 { self.gap } else { length };
        gap / (gap / (WIDEST * length)).ceil().max(1.0)
    }
}

/// Equal bars, each over equally many of f's values; otherwise the bars would beat against them.
#[derive(Clone, Copy)]
pub struct Bars {
    pub start: f64,
    pub width: f64,
    pub count: usize,
}

impl Bars {
    pub fn new(spread: &Spread, (from, to): (f64, f64)) -> Self {
        let (even, gap) = ((to - from) / BARS, spread.gap(to - from));
        let width = if gap > 0.0 { gap * (even / gap).round().max(1.0) } else { even };
        let start = from - (from - spread.anchor + 0.5 * gap).rem_euclid(width);
        Self { start, width, count: (((to - start) / width).ceil() as usize).min(4 * BARS as usize) }
    }

    /// Values with how often each came. Past the dots, one value stands for its bin, and one for all off each end.
    #[inline(never)]
    pub fn tally(self, values: &[f64]) -> Vec<(f64, u32)> {
        if values.len() <= DOTS as usize {
            return values.iter().map(|&value| (value, 1)).collect();
        }
        let (last, per_unit) = (self.count * BINS_IN_A_BAR as usize + 1, BINS_IN_A_BAR / self.width);
        let mut bins = vec![(0.0, 0); last + 1];
        for &value in values {
            let bin =
                &mut bins[(((value - self.start) * per_unit + 1.0) as i32).clamp(0, last as i32) as usize];
            *bin = (value, bin.1 + 1);
        }
        bins.retain(|bin| bin.1 > 0);
        bins
    }
}

/// The corners of the share of runs beyond t, from t = 0 to `end`. Steps closer than `grain` are drawn as one.
pub fn staircase(tally: &[(f64, u32)], ruler: Ruler, end: f64, grain: f64) -> Vec<(f64, f64)> {
    let total: u32 = tally.iter().map(|entry| entry.1).sum();
    let mut steps: Vec<(f64, u32)> =
        tally.iter().map(|&(value, count)| (ruler.deviation(value), count)).collect();
    steps.retain(|step| step.0 > ruler.tie);
    sort_few(&mut steps, |a, b| a.0.total_cmp(&b.0));
    let mut left: u32 = steps.iter().map(|step| step.1).sum();
    let share = |left: u32| f64::from(left) / f64::from(total);
    let mut corners = vec![(0.0, share(left))];
    for (t, count) in steps.into_iter().take_while(|step| step.0 < end) {
        let last = corners.len() - 1;
        if last == 0 || t - corners[last].0 > grain.max(ruler.tie) {
            corners.extend([(t, share(left)), (t, share(left - count))]);
        } else {
            corners[last].1 = share(left - count);
        }
        left -= count;
    }
    corners.push((end, share(left)));
    corners
}
