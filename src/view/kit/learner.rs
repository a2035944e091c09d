//! What the views of a learning algorithm share. Its statistic's first argument is the one that they are about.

use std::rc::Rc;

use super::{Control, Page, shared};
use crate::analysis::Sample;
use crate::figure::{Mark, Point, Rich, Role};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::stat::gibbs::UnitScale;

/// The page for a distribution that cannot be mapped to [0, 1].
pub fn refusal(scenario: &Scenario, algorithm: &str) -> Option<Page> {
    let why = UnitScale::of(&scenario.setup.law).err()?;
    let sentence = Rich::plain(format!("{algorithm} {}.", why.reason()));
    Some(Page { sentence, controls: shared::distribution(scenario), ..Page::default() })
}

/// The setup with the first argument held at 1: work that is asked of it outlives a move of that slider.
pub fn data(scenario: &Scenario) -> Rc<Setup> {
    let key = format!("stat.{}", scenario.setup.family.signature.params[0].name);
    scenario.adopted().with(&[(key, "1")]).expect("1 is a valid β, λ or K").setup
}

/// The statistic's arguments, the first at full size. The last is the label noise.
pub fn arguments(scenario: &Scenario, labelled: bool) -> Vec<Control> {
    let mut controls = super::parameters::arguments("stat", &scenario.setup.args);
    if let Control::Slider { compact, .. } = &mut controls[0] {
        *compact = false;
    }
    controls.truncate(controls.len() - usize::from(!labelled));
    controls
}

/// The observations shown, as (u, label).
pub fn rescaled(setup: &Setup, sample: &Sample) -> Vec<Point> {
    let scale = UnitScale::of(&setup.law).expect("the statistic was built");
    sample.points.iter().map(|&(x, y)| (scale.u(x - setup.law.origin).clamp(0.0, 1.0), y)).collect()
}

/// Smaller and fainter in a larger `crowd`.
pub fn dots(role: Role, points: Vec<Point>, crowd: usize) -> Mark {
    let (size, opacity) = if crowd > 150 { (2.0, 0.35) } else { (3.5, 0.75) };
    Mark::points(role, points).sized(size).faded(opacity).lagging()
}

pub fn label_role(label: f64) -> Role {
    Role::Series(usize::from(label == 0.0))
}

/// A row of dots for each label.
pub fn labelled_dots(data: &[Point], height: impl Fn(f64) -> f64) -> [Mark; 2] {
    [0.0, 1.0].map(|label| {
        let row = data.iter().filter(|point| point.1 == label).map(|point| (point.0, height(label)));
        dots(label_role(label), row.collect(), data.len()).named(format!("Label {label}"))
    })
}

/// The fit as a guess at the chance of the label 1. It classifies by whether that passes ½.
pub fn fit_curve(role: Role, [slope, intercept]: [f64; 2], logistic: bool) -> Mark {
    let at = |k: u32| {
        let u = f64::from(k) / 40.0;
        let score = slope * (2.0 * u - 1.0) + intercept;
        (u, if logistic { 1.0 / (1.0 + (-score).exp()) } else { 0.5 + 0.5 * score })
    };
    Mark::line(role, (0..=40).map(at).collect()).lagging()
}
