//! What a reader must be told of a statistic that they typed whole.

use crate::input::{grouped, show};
use crate::numeric::random::Random;
use crate::setup::Setup;
use crate::setup::differences::{Site, Witness};
use crate::stat::{Own, Remark};

/// Nanoseconds for the samples on which the formula is tried, and the most of them.
const TRYING: (f64, f64) = (2e6, 2000.0);

pub(super) fn of(setup: &Setup, own: Own) -> Vec<Remark> {
    let swamped = "Rounding swamps this formula on these data, so the picture may show only that. Subtract a usual value from x.";
    let mut remarks = Vec::from_iter(own.is_swamped.then(|| under("f", swamped.into())));
    remarks.extend(own.may_be_undefined.then(|| undefined(setup)).flatten());
    let Ok(declared) = setup.stat.sensitivity() else { return remarks };
    let [first, second] = setup.refutations();
    remarks.extend(first.map(|witness| {
        let (sample, [from, to]) = (held(setup, &witness), witness.swaps[0].map(|site| at(setup, site)));
        let (m, size) = (short(declared.m), short(witness.size));
        under(
            "M",
            format!(
                "M = {m} is refuted: {sample}moving one observation from {from} to {to} changes f by {size}."
            ),
        )
    }));
    remarks.extend(second.map(|witness| {
        let [[a, b], [c, d]] = witness.swaps.map(|swap| swap.map(|site| at(setup, site)));
        let (sample, j) = (held(setup, &witness), short(declared.j));
        let size = short(witness.size * f64::from(setup.n));
        let effect = format!(
            "moving one observation from {c} to {d} changes the effect of moving another from {a} to {b}"
        );
        under("J", format!("J = {j} is refuted: {sample}{effect} by {size}/n."))
    }));
    if first.is_none() {
        let names = if setup.lacks_j().is_none() { "M or J" } else { "M" };
        let text = format!(
            "Bounds that use {names} rest on your declaration. A search found no sample against it, which is no proof."
        );
        remarks.push(Remark { text, beside: None });
    }
    remarks
}

/// It is too important to wait among the notes.
fn under(parameter: &str, text: String) -> Remark {
    Remark { beside: Some((parameter.into(), text.clone())), text }
}

fn undefined(setup: &Setup) -> Option<Remark> {
    let sampler = setup.sampler(setup.n);
    let cost = sampler.cost() + setup.stat.costs(sampler.points()).0;
    let (tried, mut failed) = ((TRYING.0 / cost).clamp(1.0, TRYING.1) as u32, 0);
    let mut random = Random::new(0, "undefined", 0);
    sampler.each(tried as usize, &mut random, |sample| failed += u32::from(!setup.stat.is_defined(sample)));
    let rule = "f counts as 0 where its formula is undefined, and is cut off at ±1e60";
    if failed > 0 {
        return Some(under(
            "f",
            format!("In {} of {} trial samples the formula fails: {rule}.", grouped(failed), grouped(tried)),
        ));
    }
    let samples = if tried == 1 { "one trial sample".into() } else { grouped(tried) + " trial samples" };
    let text = format!("The formula held in {samples}; {rule}.");
    Some(Remark { text, beside: None })
}

/// "with 3 at 0 and 5 at 1, ", or nothing if no observation is held.
fn held(setup: &Setup, witness: &Witness) -> String {
    let [(a, first), (b, second)] = witness.held;
    let groups = if a == b { vec![(a, first + second)] } else { witness.held.to_vec() };
    let words = groups
        .iter()
        .filter(|group| group.1 > 0)
        .map(|&(site, count)| format!("{} at {}", grouped(count), at(setup, site)));
    let words = words.collect::<Vec<_>>().join(" and ");
    if words.is_empty() { words } else { format!("with {words}, ") }
}

fn at(setup: &Setup, site: Site) -> String {
    let x = setup.law.origin + site.0;
    if setup.law.origin.abs() > 100.0 * setup.law.spread() { show(x) } else { short(x) }
}

fn short(x: f64) -> String {
    show(format!("{x:.4e}").parse().unwrap_or(x))
}
