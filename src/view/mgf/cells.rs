//! A law cut into cells, to be drawn as bars or as a density.

use crate::law::Law;

const BINS: f64 = 120.0;

/// Cells (left, right, mass) of the law, and whether each is one atom, as it is where there are at most `most_bars`.
pub fn cells(law: &Law, (from, to): (f64, f64), most_bars: usize) -> (Vec<(f64, f64, f64)>, bool) {
    let atoms = law.atoms();
    let inside = &atoms[atoms.partition_point(|a| a.x < from)..atoms.partition_point(|a| a.x <= to)];
    if law.is_discrete() && inside.len() <= most_bars {
        let extent = if to > from { to - from } else { 1.0 };
        let gap = inside.windows(2).map(|pair| pair[1].x - pair[0].x).fold(extent / 3.0, f64::min);
        let half = 0.42 * gap.max(extent / 50.0);
        return (inside.iter().map(|atom| (atom.x - half, atom.x + half, atom.mass)).collect(), true);
    }
    // On whole numbers each cell takes equally many; otherwise the cells would beat against them.
    let counts = law.is_discrete() && inside[..most_bars].iter().all(|atom| atom.x.fract() == 0.0);
    let even = (to - from) / BINS;
    let (start, width) = if counts { (from.floor() - 0.5, even.ceil()) } else { (from, even) };
    let edge = |k: u32| start + width * f64::from(k);
    let level = |k: u32| law.cdf(if k == 0 { start.next_down() } else { edge(k) });
    let cell = |k: u32| (edge(k), edge(k + 1), level(k).mass_to(level(k + 1)));
    ((0..((to - start) / width - 1e-9).ceil() as u32).map(cell).collect(), false)
}
