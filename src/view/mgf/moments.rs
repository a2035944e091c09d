//! Why "moment generating": the k-th derivative of m(λ) = E exp λX is E Xᵏ exp λX, which at 0 is E Xᵏ.

use super::{Cumulant, bold};
use crate::figure::numeral::{self, SUPERSCRIPTS};
use crate::figure::{Axis, Figure, Mark, Point, Role, Shape};
use crate::law::Law;
use crate::scenario::Scenario;
use crate::view::kit::{Control, Page};

pub const HIGHEST: usize = 6;
const MOMENT: Role = Role::Series(1);

/// Of X itself, not of X − μ, so that the first is the mean.
fn derivative(law: &Law, order: usize, lambda: f64) -> f64 {
    law.expect(|x| (law.origin + x).powi(order as i32) * (lambda * (law.origin + x)).exp())
}

/// One that cancels to rounding is 0.
fn moment(law: &Law, order: usize) -> f64 {
    let (moment, size) =
        (derivative(law, order, 0.0), law.expect(|x| (law.origin + x).abs().powi(order as i32)));
    if moment.abs() > 1e-11 * size { moment } else { 0.0 }
}

/// A curve from −`reach` to `reach`, as far as the MGF is finite.
fn curve(law: &Law, reach: f64, height: &dyn Fn(f64) -> f64) -> Vec<Point> {
    let (lo, hi) = law.mgf_domain();
    let lambdas = (-40..=40).map(|step| reach * f64::from(step) / 40.0);
    lambdas.filter(|lambda| (lo..=hi).contains(lambda)).map(|lambda| (lambda, height(lambda))).collect()
}

fn frame(id: &'static str, reach: f64, points: &[Point]) -> Figure {
    let heights = points.iter().map(|point| point.1).filter(|y| y.is_finite());
    let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), y| (y.min(low), y.max(high)));
    let margin = 0.15 * (high - low);
    Figure::new(id, Axis::linear("$λ$", -reach, reach), Axis::linear("", low - margin, high + margin))
}

pub fn fill(page: &mut Page, scenario: &Scenario, cumulant: &Cumulant) {
    let (law, order) = (&cumulant.law, scenario.number("order") as usize);
    let (lo, hi) = law.mgf_domain();
    let is_smooth = lo < 0.0 && hi > 0.0;
    // As far as the polynomials part from m, and short of where its derivatives explode.
    let usual = 1.0 / ((law.origin + law.median()).abs() + law.spread());
    let reach = is_smooth.then(|| (3.0 * (moment(law, 4) / moment(law, 6)).sqrt()).min(0.4 * hi.min(-lo)));
    let reach = reach.filter(|reach| reach.is_normal()).unwrap_or(usual);
    let points = curve(law, reach, &|lambda| derivative(law, 0, lambda));
    let mut whole = frame("series", reach, &points).titled("The MGF, $m(λ) = E$ exp $λX$");
    cumulant.shade(&mut whole);
    let shape = if points.len() > 1 { Shape::Line(points) } else { Shape::Points(points) };
    whole.add(Mark::new(Role::Truth, shape).labelled("MGF"));
    if !is_smooth {
        page.sentence = format!(
            "The MGF is finite {}, so it has **no series** about 0 to read the moments from.",
            cumulant.where_finite()
        )
        .into();
        page.panels = vec![whole];
        return;
    }

    let moments: Vec<f64> = (0..=order).map(|k| moment(law, k)).collect();
    let value = moments[order];
    let series = move |lambda: f64| {
        Some(
            moments
                .iter()
                .enumerate()
                .rev()
                .fold(0.0, |rest, (k, moment)| moment + rest * lambda / (k + 1) as f64),
        )
    };
    whole.add(Mark::formula(MOMENT, series).dashed(&[3.0, 1.5]).labelled(format!("series to order {order}")));

    let power = if order == 1 { String::new() } else { SUPERSCRIPTS[order].into() };
    let name = format!("derivative {order}");
    let points = curve(law, reach, &|lambda| derivative(law, order, lambda));
    let mut derived = frame("derivative", reach, &points)
        .titled(format!("Its derivative {order}: $E$ $X{power}$ exp $λX$"));
    derived.y.follows = true;
    derived.add(Mark::new(Role::Muted, Shape::VerticalRule(0.0)));
    derived.add(Mark::line(Role::Truth, points).labelled(name));
    derived.add(
        Mark::points(MOMENT, vec![(0.0, value)])
            .sized(7.0)
            .labelled(format!("E\u{a0}X{power}\u{a0}=\u{a0}{}", numeral::brief(value))),
    );
    page.panels = vec![whole, derived];
    page.sentence = format!(
        "Each derivative brings down one $X$. At $λ$ = 0, derivative {order} is $E$ $X{power}$ = {}.",
        bold(value)
    )
    .into();
    page.controls.push(Control::slider(scenario, "order", (1..=HIGHEST).map(|k| k as f64).collect()));
    page.notes.push("Here $X$ is not centred. The series is 1 + $λ E X$ + $λ² E X²/2$ + ⋯, so each moment makes it fit further.".into());
    page.number("moment", value);
}
