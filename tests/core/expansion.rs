//! The expansion against exact tails at large n. `npm test` takes a slice; `npm run sweep` takes 240 scenarios.

use crate::support::*;
use concentration_lab::analysis::expansion::Expansion;
use concentration_lab::analysis::{JOBS, Method, Question, Radius, Summary};
use concentration_lab::law::Law;
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::sim::ExactTail;
use concentration_lab::work::Work;

/// Each has an exact tail. Two values are blurred by a hair, which hides every exact moment from the expansion.
const KNOWN: &[(&str, &str)] = &[
    ("exponential", "mean"),
    ("0.3", "smooth-trimmed-mean(0.1,0.3)"),
    ("uniform", "u-gini"),
    ("normal", "median"),
    ("0.2", "gibbs-free-energy(5)"),
    ("normal", "u-variance"),
    ("gamma(0.3,1)", "mean"),
    ("uniform", "trimmed-mean(0.2)"),
    ("0.15", "u-variance"),
    ("exponential", "median"),
    ("poisson(2)", "mean"),
    ("0.35", "gibbs-risk(3)"),
    ("uniform", "winsorised-mean(0.15)"),
    ("cauchy", "median"),
    ("0.3", "u-max(3)"),
    ("uniform", "smooth-quantile(0.8,0.15)"),
    ("normal", "worst-of(100)"),
    ("0.4", "trimmed-mean(0.1)"),
    ("lognormal", "median"),
    ("0.25", "gibbs-kl(2)"),
];

/// The first answer that it gives while under way, and the finished one.
fn approximated(question: &Question) -> [Option<Radius>; 2] {
    let ask = |work: &mut Work| {
        Expansion::of(question, work)?
            .at(&Summary::exact(question, &question.setup, work), work)?
            .radius(question.delta)
    };
    let (mut work, mut first) = (Work::default(), None);
    loop {
        let answer = work.round(ask);
        first = first.or(answer);
        if work.is_idle() {
            return [first, answer];
        }
        while work.step(JOBS) && first.is_some() {}
    }
}

fn honest_limits(part: u32) {
    let (mut tried, mut answered, mut covered, mut worst) = (0, 0, 0, 0f64);
    let (mut at_first, mut worst_at_first) = (0, 0f64);
    for index in (part..if is_full_sweep() { 240 } else { 20 }).step_by(2) {
        let ((dist, stat), mut random) =
            (KNOWN[index as usize % KNOWN.len()], Random::new(index, "expansion", 0));
        let top: f64 = if dist == "uniform" { 150_000.0 } else { 999_990.0 };
        let (n, side) =
            ((5000.0 * (top / 5000.0).powf(random.uniform())) as u32 | 1, SIDES[random.word() as usize % 3]);
        let [known, given] = match dist.parse::<f64>() {
            Ok(p) => [
                format!("bernoulli({p})"),
                format!("mixture({}:uniform(0,1e-9),{p}:uniform(0.999999999,1))", 1.0 - p),
            ],
            Err(_) => [dist; 2].map(String::from),
        };
        let delta = 0.2 * 5e-12f64.powf(random.uniform());
        let known = question(&known, stat, n, side);
        let tail: ExactTail =
            Work::settle(JOBS, |work| Summary::exact(&known, &known.setup, work).exact_tail()).unwrap();
        let truth = tail.radius(&known.setup, delta);
        tried += 1;
        let [rough, found] =
            approximated(&Question { delta, seed: index, ..question(&given, stat, n, side) });
        if let Some(rough) = rough {
            let off = (rough.value / truth - 1.0).abs();
            assert!(off < 0.05, "at first, {dist} {stat} n={n} {side:?} δ={delta:e}: {rough:?} for {truth}");
            (at_first, worst_at_first) =
                (at_first + u32::from(!(rough.lo..=rough.hi).contains(&truth)), worst_at_first.max(off));
        }
        let Some(found) = found else {
            println!("withheld: {dist} {stat} n={n} {side:?} δ={delta:e}");
            continue;
        };
        let (off, covers) = ((found.value / truth - 1.0).abs(), (found.lo..=found.hi).contains(&truth));
        assert!(off < 0.05, "{dist} {stat} n={n} {side:?} δ={delta:e}: {found:?} for {truth}");
        if !covers {
            println!("missed: {dist} {stat} n={n} {side:?} δ={delta:e}: {found:?} for {truth}");
        }
        (answered, covered, worst) = (answered + 1, covered + u32::from(covers), worst.max(off));
    }
    println!(
        "{answered} of {tried} are answered, {covered} within their limits; the worst radius is off by {worst:.4}"
    );
    println!("{at_first} first answers miss their limits; the worst is off by {worst_at_first:.4}");
    assert!(10 * at_first <= tried + 9);
    assert!(10 * answered >= 8 * tried && 10 * covered >= 9 * answered - 9);
}

#[test]
fn limits_are_honest_in_even_scenarios() {
    honest_limits(0);
}

#[test]
fn limits_are_honest_in_odd_scenarios() {
    honest_limits(1);
}

#[test]
fn other_rates_are_withheld() {
    for (dist, stat) in [
        ("bernoulli(0.5)", "u-variance"),
        ("die", "median"),
        ("die(1000)", "median"),
        ("pareto(1.5)", "mean"),
        ("student-t(3)", "u-gini"),
        ("cauchy", "mean"),
        ("laplace", "median"),
        ("uniform", "smooth-quantile(1,1e-6)"),
        ("uniform", "gibbs-mean(1e6,256)"),
        ("mixture(0.9:uniform,0.1:uniform(100,101))", "trimmed-mean(0.1)"),
        ("mixture(1:uniform,1:uniform(2,3))", "median"),
    ] {
        let found = approximated(&question(dist, stat, 1_000_000, Side::Upper));
        assert!(found.iter().all(Option::is_none), "{dist} {stat}: {found:?}");
    }
}

/// Kendall's τ has an exact tail at ρ = 0, and a sticky mean of normal data is normal given its runs.
#[test]
fn it_carries_what_cannot_be_tilted_to_the_bottom() {
    let kendall =
        Question { tilt: true, delta: 1e-12, ..question("uniform", "u-kendall(0)", 1000, Side::Both) };
    let analysis = analyse(&kendall, None);
    let (found, truth) = (analysis.simulated_radius.unwrap(), analysis.exact_radius.unwrap());
    assert!(found.lo <= truth && truth <= found.hi, "{found:?} for {truth}");
    assert_eq!(analysis.simulated_curve().last().unwrap().1.method, Method::Approximate);

    let setup = Setup::new(Law::parse("normal").unwrap(), "mean", 100_000, Process::Sticky(0.3), Side::Upper)
        .unwrap();
    let found = analyse(&Question { setup, side: Side::Upper, reps: Some(200), ..kendall }, None)
        .simulated_radius
        .unwrap();
    assert_close(found.value, 7.034_484 * (1.3f64 / 0.7 / 1e5).sqrt(), 0.01, "sticky");
}
