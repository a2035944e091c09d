//! The reader's own bound on a page: its field, what the truth says of it, and the way to a counterexample.

use super::{Button, Control, Detail, Entry, Page, Pick, Row, shared};
use crate::analysis::counterexample::{self, Sought};
use crate::analysis::{Analysis, Question, Verdict, Witness};
use crate::bound::{Bound, Outcome, claim::ENTRY};
use crate::figure::{Changes, Face, Figure, Mark, Rich, Role, Shape, change, numeral};
use crate::input::show;
use crate::scenario::{Key, SWITCH, Scenario};
use crate::setup::Side;
use crate::work::Work;

/// Whether the sentence says what the search for a counterexample has found.
pub const SEARCH: Key = Key::new("search", "Find a counterexample", SWITCH, "off");

const FAILS: &str = "claim.fails";
const WORDS: &str = "It may use n, R, mu and s of one observation; sigma, M, J and ES of f.";

pub const ROLE: Role = Role::Bound(ENTRY.id);

/// Those of the claim and of its refutation, where the page draws a claim.
pub(super) fn roles(page: &Page) -> &'static [Role] {
    let is_drawn = page.figures().flat_map(|figure| &figure.marks).any(|mark| mark.role == ROLE);
    if is_drawn || is_refuted(page) { &[ROLE, Role::Alarm] } else { &[] }
}

/// If so, the page's sentence says where.
pub fn is_refuted(page: &Page) -> bool {
    page.numbers.iter().any(|(name, value)| name == FAILS && *value == 1.0)
}

/// The event whose chance is the tail at `t`, such as `f − Ef ≥ 0.25`.
pub fn event(question: &Question, t: &str) -> String {
    let deviation = if question.setup.moment_order() > 1.0 { "f − Ef" } else { "f − median" };
    let (above, below) = if question.terms.inclusive { ('≥', '≤') } else { ('>', '<') };
    match question.side {
        _ if !question.setup.target.is_centred() => format!("f {above} {t}"),
        Side::Upper => format!("{deviation} {above} {t}"),
        Side::Lower => format!("{deviation} {below} −{t}"),
        Side::Both => format!("|{deviation}| {above} {t}"),
    }
}

/// The formula as it was read, after what it is a formula for.
pub fn typeset(question: &Question) -> Option<Rich> {
    let claim = question.terms.claim.as_ref()?;
    Some(Rich::of(Face::Maths, format!("{} {}", if claim.is_tail() { r"P \le" } else { "t =" }, claim.tex())))
}

/// The whole statement.
pub(super) fn formula(question: &Question) -> Option<Detail> {
    let claim = question.terms.claim.as_ref()?;
    let (chance, tex) = (format!("P({})", event(question, "t")), claim.tex());
    let tex = if claim.is_tail() {
        format!(r"{chance} \le {tex}")
    } else {
        format!(r"{chance} \le \delta, \quad t = {tex}")
    };
    Some(Detail { label: "Formula", text: Rich::of(Face::Maths, tex) })
}

/// Two numbers, with the digits that tell them apart.
pub fn apart(numbers: [f64; 2]) -> [String; 2] {
    let written = |digits| numbers.map(|x| numeral::significant(x, digits));
    (3..10).map(written).find(|[a, b]| a != b).unwrap_or_else(|| written(3))
}

/// Names one t, with both numbers. A `truth` that is not `exact` is the least that it can be.
pub fn is_false(t: &str, claimed: f64, truth: f64, exact: bool) -> String {
    let ([claimed, truth], least) = (apart([claimed, truth]), if exact { "" } else { "at least " });
    format!(
        "Your bound is **false**: at $t$\u{a0}=\u{a0}{t} it allows **{claimed}**, but the truth is {least}**{truth}**."
    )
}

fn refutation(analysis: &Analysis) -> Option<String> {
    let Witness { t, claimed, truth, exact } = analysis.verdict.as_ref()?.witness()?;
    Some(is_false(&show(numeral::round_to(t, 9)), claimed, truth, exact))
}

/// What is said of a claim that is not refuted, or not yet.
pub fn standing(outcome: &Outcome, analysis: &Analysis) -> String {
    let says = match outcome {
        Outcome::Unmet(_) => return "Your bound does not apply; its row says why.".into(),
        _ => outcome.curve().map_or("**…**".into(), |curve| match curve.radius {
            f64::INFINITY => "nothing at this $δ$".into(),
            radius => format!("**{}**", numeral::brief(radius)),
        }),
    };
    let stands = matches!(analysis.verdict, Some(Verdict::Stands(_)));
    format!("Your bound says {says}{}.", if stands { ", and is not refuted" } else { "" })
}

/// Shades the tail's picture where the claim is refuted, and marks the t that the sentence names.
pub fn shade(figure: &mut Figure, analysis: &Analysis) {
    let Some(Verdict::Fails(Witness { t, claimed, truth, .. }, gaps)) = &analysis.verdict else { return };
    let floored = gaps.iter().map(|&(t, low, high)| (t, low.max(1e-300), high.max(1e-300))).collect();
    figure.marks.insert(0, Mark::new(Role::Alarm, Shape::Band(floored)).faded(1.4).lagging());
    let gap = Shape::Segments(vec![((*t, claimed.max(1e-300)), (*t, *truth))]);
    figure.add(
        Mark::new(Role::Alarm, gap)
            .labelled(format!("false at t = {}", show(numeral::round_to(*t, 9))))
            .lagging(),
    );
}

/// Puts the formula in the claim's row, in place of its last entry, and says there if it is false.
fn annotate(rows: &mut [Row], question: &Question, fails: bool) {
    let row = rows.iter_mut().find(|row| row.role == Some(ROLE));
    if let Some([Entry::Text(value), .., last]) = row.map(|row| &mut row.entries[..]) {
        if fails {
            *value = Rich::of(Face::Bold, "false: ").then(value.clone());
        }
        *last = Entry::Text(typeset(question).unwrap_or_default());
    }
}

/// Adds the claim's controls, and its verdict as a sentence, a number and a note. The view may have `refuted` it
/// by evidence of its own, which is all that one without an `analysis` has.
pub fn fill(
    page: &mut Page,
    scenario: &Scenario,
    analysis: Option<&Analysis>,
    refuted: Option<String>,
    work: &mut Work,
) {
    let question = scenario.question();
    let mut controls = vec![Control::field(scenario, "claim", "such as exp(-n*t^2)")];
    controls.push(Control::caption(typeset(&question).unwrap_or_else(|| WORDS.into())));
    let sought = counterexample::seek(&question, work);

    let verdict = analysis.and_then(|analysis| analysis.verdict.as_ref());
    let refuted = analysis.and_then(refutation).or(refuted);
    let is_tested = match analysis {
        Some(_) => matches!(verdict, Some(Verdict::Stands(_))),
        None => page.tables.iter().flat_map(|table| &table.rows).any(|row| row.role == Some(ROLE)),
    };
    if refuted.is_some() || is_tested && work.is_idle() {
        page.number(FAILS, f64::from(u8::from(refuted.is_some())));
    }
    if let Some(table) = page.tables.first_mut() {
        annotate(&mut table.rows, &question, refuted.is_some());
    }
    if let Some(refuted) = refuted {
        page.sentence = refuted.into();
    } else if let Some(Verdict::Stands(depth)) = verdict {
        let chance = numeral::trimmed(numeral::round_step(*depth));
        let depth = if *depth < 0.1 { format!(", down to a chance of {chance}") } else { String::new() };
        let note =
            format!("Your bound was compared with the truth at this law and $n${depth}. That is no proof.");
        page.notes.insert(0, note.into());
    }

    if question.terms.claim.is_some() {
        controls.push(Control::Buttons { buttons: vec![button(scenario, sought.as_ref())] });
        let found = sought.as_ref().and_then(|sought| sought.found);
        page.number("counterexample.p", found.map(|found| found.chance().below));
        page.number("counterexample.n", found.map(|found| f64::from(found.n)));
        page.number("counterexample.delta", found.map(|found| found.delta));
        if scenario.is_on(SEARCH.name) {
            page.sentence = std::mem::take(&mut page.sentence).then(outcome(sought.as_ref()));
        }
    }
    let is_own = |pick: &Pick| pick.selected && Bound::with_id(&pick.value).is_some_and(Bound::is_claimed);
    let is_named =
        |control: &Control| matches!(control, Control::Menu { picks, .. } if picks.iter().any(is_own));
    let open = question.terms.claim.is_some() || page.controls.iter().any(is_named);
    // A picture under the view's own controls would push the field out of sight.
    let last_key = page
        .controls
        .iter()
        .rposition(|control| matches!(control, Control::Choice { .. } | Control::Menu { .. }));
    let is_after = |control: &Control| matches!(control, Control::Inset { .. } | Control::Fold { .. });
    let place = (last_key.unwrap_or(0)..page.controls.len()).find(|&place| is_after(&page.controls[place]));
    let fold = Control::Fold { label: "Your own bound", controls, open };
    page.controls.insert(place.unwrap_or(page.controls.len()), fold);
}

/// The search runs unasked, so that the button has somewhere to go.
fn button(scenario: &Scenario, sought: Option<&Sought>) -> Button {
    let changes: Changes = match sought {
        Some(Sought { done: false, .. }) => {
            return Button::new("Looking for a counterexample", change(SEARCH.name, "on"));
        }
        Some(Sought { family, found: Some(found), .. }) => {
            let (dist, n, delta) = (family.spell(found.chance()), found.n.to_string(), show(found.delta));
            let case = [("dist", &*dist), ("n", &*n), ("delta", &*delta)];
            let set = scenario.chosen();
            let stale = ["repeat", "tmax", "pmin", "at", SEARCH.name]
                .into_iter()
                .filter(|key| set.iter().any(|pair| pair.0 == *key));
            shared::go_to(
                scenario,
                "tail",
                &case.into_iter().chain(stale.map(|key| (key, ""))).collect::<Vec<_>>(),
            )
        }
        _ => change(SEARCH.name, "on"),
    };
    Button::new(SEARCH.label, changes)
}

fn outcome(sought: Option<&Sought>) -> String {
    match sought {
        Some(Sought { done: false, .. }) => " Looking for a counterexample…".into(),
        Some(Sought { family, found: Some(found), .. }) => {
            let (dist, n) = (family.spell(found.chance()), numeral::count(found.n.into()));
            format!(" It fails on {dist} at $n$\u{a0}=\u{a0}{n}.")
        }
        Some(Sought { tried: tried @ 1.., .. }) => {
            format!(" No counterexample was found in {tried} cases with two values, which is **no proof**.")
        }
        _ => " No counterexample can be sought: it has no exact test on laws of two values.".into(),
    }
}
