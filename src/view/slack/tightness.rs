//! Is the bound ever tight? Its ratio to the truth over the laws of two values on this range.

use super::Findings;
use super::search::{Case, Found, Search, tightest};
use crate::analysis::coins::Family;
use crate::figure::{Axis, Changes, Figure, Freedom, Handle, Mark, Role, Shape, change, numeral};
use crate::numeric::Level;
use crate::setup::Side;
use crate::view::kit::{Button, Control, Page, ratio, stops};
use crate::work::Work;

/// A tightest case with a value rarer than this would be lost at the end of a linear axis.
const RARE: f64 = 0.01;

/// Adds the picture, its button and its numbers; or else a note on why there are none.
pub fn fill(page: &mut Page, findings: &Findings, work: &mut Work) {
    let searches = match searches(findings) {
        Ok(searches) => searches,
        Err(why) => return page.notes.push(format!("The tightest case is not sought: {why}.").into()),
    };
    let found: Vec<Found> = searches.iter().map(|search| search.run(work)).collect();
    let done = found.iter().all(|found| found.done);
    let has_grids = found.iter().all(|found| !found.cases.is_empty());
    let best = tightest(found.iter().flat_map(|found| found.cases.iter().copied())).filter(|_| has_grids);
    if done && best.is_none() {
        return page.notes.push(
            "No law of two values on this range has both a true deviation above 0 and a finite bound.".into(),
        );
    }
    page.panels.push(figure(findings, &found, best));
    let is_missing = |case: &Case| case.ratio.is_nan() && Across::to_show(case.chance()) == Across::Even;
    if found.iter().flat_map(|found| &found.cases).any(is_missing) {
        let why =
            "Where the curve breaks off, the truth is 0 or too dear to compute, or the bound is infinite.";
        page.notes.push(why.into());
    }
    let button = match best.filter(|_| done) {
        Some(best) => {
            page.number("tightest.p", best.chance().below);
            page.number("tightest.ratio", best.ratio);
            page.number("tightest.values", if best.family.has_middle { 3.0 } else { 2.0 });
            Button::new(
                "Go to the tightest case",
                [change("dist", best.dist()), same_bound(findings)].concat(),
            )
        }
        None => Button::new("Looking for the tightest case", Vec::new()),
    };
    page.controls.push(Control::Buttons { buttons: vec![button] });
}

fn searches(findings: &Findings) -> Result<Vec<Search>, &'static str> {
    let (question, bound) = (&findings.analysis.question, findings.bound);
    let (setup, (lo, hi)) = (&question.setup, question.setup.law.support());
    let ends = (setup.law.origin + lo, setup.law.origin + hi);
    let refusals = [
        (setup.ignores_law(), "this statistic sets its own distribution"),
        (!(hi - lo).is_finite(), "this distribution is unbounded, so it has no two ends to put a coin on"),
        (ends.0 == ends.1, "this distribution has only one value"),
        (!setup.process.is_independent(), "with repeats, no exact tail is known"),
    ];
    if let Some((_, why)) = refusals.into_iter().find(|refusal| refusal.0) {
        return Err(why);
    }
    let search = |has_middle| Search::new(Family { ends, has_middle }, bound, question);
    let two = search(false)
        .ok_or("for this statistic at this $n$, exact tails are out of reach even on two values")?;
    let three = (bound.is_two_sided && question.side == Side::Both).then(|| search(true)).flatten();
    Ok([two].into_iter().chain(three).collect())
}

/// Another law may open on another bound.
fn same_bound(findings: &Findings) -> Changes {
    if findings.scenario.get("bound").is_some() { Vec::new() } else { change("bound", findings.bound.id) }
}

/// How chances are laid out: evenly, or by the logarithm of the rarer value's.
#[derive(Clone, Copy, PartialEq)]
enum Across {
    Even,
    RareHigh,
    RareLow,
}

impl Across {
    fn to_show(chance: Level) -> Self {
        match chance {
            Level { below, .. } if below < RARE => Self::RareHigh,
            Level { above, .. } if above < RARE => Self::RareLow,
            _ => Self::Even,
        }
    }

    fn place(self, chance: Level) -> f64 {
        if self == Self::RareLow { chance.above } else { chance.below }
    }

    /// The round chance nearest to a place.
    fn chance(self, place: f64) -> Level {
        let rare = match self {
            Self::Even => stops::snap(&stops::linear(0.01, 0.99), place),
            _ => numeral::round_to(place.clamp(1e-30, 0.99), 2),
        };
        let level = Level { below: rare, above: numeral::round_to(1.0 - rare, 15) };
        if self == Self::RareLow { level.mirrored() } else { level }
    }
}

fn figure(findings: &Findings, found: &[Found], best: Option<Case>) -> Figure {
    let laws = if found.len() > 1 { "two or three values" } else { "two values" };
    let title = format!("Is it ever tight? Its ratio to the truth on laws of {laws}");
    let blank = |x, y| Figure::new("tightness", x, y).titled(title).wide();
    let Some(best) = best else { return blank(Axis::linear("", 0.0, 1.0), Axis::log("× truth", 1.0, 10.0)) };

    let (across, role) = (Across::to_show(best.chance()), Role::Bound(findings.bound.id));
    let point = |case: &Case| (across.place(case.chance()), case.ratio);
    let (own, coin) = (findings.ratio().filter(|ratio| *ratio > 0.0), own_coin(findings));
    let end = if across == Across::RareLow { best.family.ends.0 } else { best.family.ends.1 };
    let label = format!("chance of the value {}", numeral::trimmed(end));
    let x = match across {
        Across::Even => Axis::linear(label, 0.0, 1.0),
        _ => Axis::log(label, point(&best).0.min(coin.map_or(1.0, |coin| across.place(coin))) / 3.0, 1.0)
            .rounded(),
    };
    let loosest = found.iter().flat_map(|found| &found.cases).map(|case| case.ratio).fold(0.0, f64::max);
    let top = loosest.clamp(2.0 * best.ratio, 8.0 * best.ratio).max(1.2 * own.unwrap_or(1.0));
    let bottom = best.ratio.min(own.unwrap_or(f64::INFINITY));
    // A bound's ratio may be a rounding under 1.
    let bottom = if (1.0 - 1e-6..10.0).contains(&bottom) { 1.0 } else { bottom / 1.2 };
    let mut y = Axis::log("× truth", bottom, top).rounded();
    y.span.from *= 0.93;
    let mut figure = blank(x, y);

    if bottom < 1.0 {
        figure.add(Mark::new(Role::Muted, Shape::HorizontalRule(1.0)).labelled("the truth"));
    }
    for (index, Found { cases, .. }) in found.iter().enumerate() {
        let name = if index == 0 { "Two values" } else { "Three values, symmetric" };
        // On a log axis, the other end's rare laws would be one blot.
        let points = cases.iter().map(point).filter(|point| across == Across::Even || point.0 <= 1.0 - RARE);
        let line = Mark::line(role, points.collect()).named(name).lagging();
        let line = if index == 0 { line.dashed(&[]) } else { line.dashed(&[1.0, 1.2]) };
        figure.add(Mark { labelled: found.len() > 1, ..line });
    }
    let verdict = if best.ratio < 1.0 - 1e-6 { "furthest under the truth" } else { "tightest" };
    let name =
        format!("{verdict}: {}× at {}", ratio::times(best.ratio), numeral::significant(point(&best).0, 2));
    figure.add(Mark::points(role, vec![point(&best)]).sized(6.0).labelled(name));

    if let Some(coin) = coin {
        let at = (across.place(coin), own.unwrap_or(figure.y.span.to));
        figure.marks.extend(own.map(|_| Mark::points(Role::Accent, vec![at]).labelled("this law")));
        let (family, same) = (Family { has_middle: false, ..best.family }, same_bound(findings));
        let label = format!("Chance of the value {}: {}", numeral::trimmed(end), numeral::trimmed(at.0));
        figure.handles.push(Handle::new(label, Role::Accent, Freedom::X, at, move |(place, _)| {
            [change("dist", family.spell(across.chance(place))), same.clone()].concat()
        }));
    } else if let Some(own) = own {
        figure.add(Mark::new(Role::Accent, Shape::HorizontalRule(own)).labelled("this law"));
    }
    figure
}

/// The chance of the higher value, if the law on screen is one of those on the two ends.
fn own_coin(findings: &Findings) -> Option<Level> {
    let law = &findings.scenario.setup.law;
    let [low, high] = law.atoms() else { return None };
    (law.is_discrete() && (low.x, high.x) == law.support())
        .then_some(Level { below: high.mass, above: low.mass })
}
