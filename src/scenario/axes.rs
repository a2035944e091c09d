//! `axes=tail.x:0:0.12,…`: the ranges at which a drag left axes, so that a link shows the same picture.

use super::key::identifier;
use crate::figure::{Span, numeral};
use crate::input::{Error, Result, choose, number, require, show};

const MOST: usize = 32;
const NAMES: [&str; 2] = ["x", "y"];

pub struct KeptAxis {
    pub figure: String,
    /// 0 for x and 1 for y.
    pub axis: usize,
    pub ends: [f64; 2],
}

impl KeptAxis {
    /// Its ends are rounded by less than a pixel, to keep the link short.
    pub fn new(figure: &str, axis: usize, span: Span) -> Self {
        let end = |fraction: f64, end: f64| {
            let near = |x: &f64| (span.fraction(*x) - fraction).abs() < 1e-4;
            (1..17).map(|digits| numeral::round_to(end, digits)).find(near).unwrap_or(end)
        };
        Self { figure: figure.into(), axis, ends: [end(0.0, span.from), end(1.0, span.to)] }
    }

    pub fn read(text: &str) -> Result<Vec<Self>> {
        require(text.split(',').count() <= MOST, &format!("at most {MOST} axes can be given"))?;
        let one = |item: &str| {
            let form = || Error::new("write PANEL.x:FROM:TO or PANEL.y:FROM:TO, with commas between axes");
            let [name, from, to] = item.split(':').collect::<Vec<_>>()[..] else { return Err(form()) };
            let (figure, axis) = name.split_once('.').ok_or_else(form)?;
            Ok(Self {
                figure: identifier(figure)?,
                axis: choose(axis, &NAMES)?,
                ends: [number(from)?, number(to)?],
            })
        };
        text.split_terminator(',').map(one).collect()
    }

    pub fn write(axes: &[Self]) -> String {
        let one = |Self { figure, axis, ends }: &Self| {
            format!("{figure}.{}:{}:{}", NAMES[*axis], show(ends[0]), show(ends[1]))
        };
        axes.iter().map(one).collect::<Vec<_>>().join(",")
    }
}
