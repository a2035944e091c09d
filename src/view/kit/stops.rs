//! The round values at which sliders and handles stop.

use crate::figure::numeral::{round_step, round_to};

/// Ten to a decade, nearly evenly spaced on a log scale.
const FINE: &[f64] = &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];

/// Up to a hundred even steps.
pub fn linear(from: f64, to: f64) -> Vec<f64> {
    let step = round_step((to - from) / 100.0);
    let (first, last) = ((from / step - 1e-9).ceil() as i32, (to / step + 1e-9).floor() as i32);
    (first..=last).map(|i| round_to(f64::from(i) * step, 12)).collect()
}

pub fn logarithmic(from: f64, to: f64) -> Vec<f64> {
    multiples(from, to, FINE)
}

/// Only the whole numbers among `stops`.
pub fn whole(mut stops: Vec<f64>) -> Vec<f64> {
    stops.retain(|stop| stop.fract() == 0.0);
    stops
}

pub fn delta() -> Vec<f64> {
    multiples(1e-12, 0.5, &[1.0, 2.0, 5.0])
}

fn multiples(from: f64, to: f64, multiples: &[f64]) -> Vec<f64> {
    let decades = from.log10().floor() as i32..=to.log10().ceil() as i32;
    let all = decades.flat_map(|decade| multiples.iter().map(move |m| round_to(m * 10f64.powi(decade), 2)));
    all.filter(|stop| (from..=to).contains(stop)).collect()
}

/// The index of the stop nearest to `value`.
pub fn nearest(stops: &[f64], value: f64) -> usize {
    stops.windows(2).take_while(|pair| value > (pair[0] + pair[1]) / 2.0).count()
}

pub fn snap(stops: &[f64], value: f64) -> f64 {
    stops[nearest(stops, value)]
}
