//! What a bound, a statistic or a formula may be beyond those that are listed, and the plain Rust entry.

use crate::support::*;
use concentration_lab::analysis::{JOBS, facts};
use concentration_lab::answer;
use concentration_lab::bound::{self, Curve, Facts, Inequality, Outcome, Stop};
use concentration_lab::figure::Role;
use concentration_lab::formula::{Formula, Program, Vocabulary};
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::{Observation, Order, Reads};
use concentration_lab::setup::Side;
use concentration_lab::stat::{Cost, NoSensitivity, Sensitivity, Statistic, Structure, Words};
use concentration_lab::work::Work;
use std::rc::Rc;

#[test]
fn a_link_gives_its_result() {
    // Nine or ten heads of ten, and as many tails.
    let report =
        answer::analyse("dist=bernoulli(0.5)&stat=mean&n=10&side=both&reps=100", Some(&[0.35])).unwrap();
    assert!(report.done);
    assert_close(report.tail[0].exact.unwrap(), 22.0 / 1024.0, 1e-12, "the tail");
    let refusal = |link, t| answer::analyse(link, Some(&[t])).err().unwrap().to_string();
    assert!(refusal("n=0", 0.1).starts_with("n=0: must be"));
    assert!(refusal("n=5", -1.0).starts_with("t=-1: must be"));
}

#[test]
fn a_bound_is_made_at_run_time_from_a_tail_alone() {
    let typed =
        Formula::parse("exp(-2*n*t^2)", Vocabulary { noun: "bound", variables: &["t", "n"] }).unwrap();
    let one_side = |facts: &Facts, _: f64, delta: f64| -> Result<Curve, Stop> {
        let (typed, n) = (typed.clone(), facts.n());
        Ok(Curve::of_tail(move |t| Program::new(&typed).run(&[&[t], &[n]])[0], delta, "", &[]))
    };
    let name = String::from("Mine");
    let mine = Inequality { name: &name, ..Inequality::new(&one_side) };
    for (stat, side, events) in
        [("mean", Side::Upper, 1.0), ("u-gini", Side::Both, 2.0), ("worst-of(7)", Side::Both, 14.0)]
    {
        let facts = Work::settle(JOBS, |work| facts(&question("uniform", stat, 50, side).setup, work));
        let Outcome::Holds(curve) = mine.outcome(&facts, side, 0.01) else { panic!("{stat}") };
        assert_close(curve.radius, ((events / 0.01f64).ln() / 100.0).sqrt(), 1e-12, stat);
        assert_close(curve.tail(0.3).unwrap(), events * (-9f64).exp(), 1e-12, stat);
    }
    assert_eq!(Curve::of_tail(|_| 0.5, 0.01, "", &[]).radius, f64::INFINITY);
    assert_eq!(Curve::of_tail(|_| 0.001, 0.01, "", &[]).radius, 0.0);
}

#[test]
fn no_two_bounds_look_alike() {
    let ids: Vec<&str> = bound::ALL.iter().map(|bound| bound.id).collect();
    for (a, b) in (0..ids.len()).flat_map(|j| (0..j).map(move |i| (i, j))).map(|(i, j)| (ids[i], ids[j])) {
        assert_ne!(a, b);
        assert_ne!(Role::Bound(a).dash(), Role::Bound(b).dash(), "{a} and {b} differ only in colour");
    }
}

#[test]
fn a_formula_takes_any_variables() {
    let vocabulary = Vocabulary { noun: "bound", variables: &["t", "n", "sigma"] };
    let mut program = Program::new(&Formula::parse("sigma^2/(n*t)-t", vocabulary).unwrap());
    let columns: [&[f64]; 3] =
        [&[1.0, 2.0, 0.5, 4.0, 1.0], &[2.0, 1.0, 8.0, 1.0, 5.0], &[2.0, 4.0, 2.0, 6.0, 5.0]];
    assert_eq!(program.run(&columns), [1.0, 6.0, 0.5, 5.0, 4.0]);
    let refusal = |text| Formula::parse(text, vocabulary).unwrap_err().to_string();
    assert!(refusal("x+t").contains("\"x\" is unknown"));
    assert!(refusal("sigam").contains("did you mean sigma?"));
    assert!(refusal("t+").starts_with("the bound needs a number, t, n, sigma,"));
}

/// The last observation less the first.
struct Drift;

impl Statistic for Drift {
    fn structure(&self) -> Structure {
        Structure::within((-5.0, 5.0))
    }

    fn reads(&self) -> Reads {
        Reads { order: Order::AsDrawn, ..Reads::default() }
    }

    fn value(&self, sample: &[Observation]) -> f64 {
        sample[sample.len() - 1].x - sample[0].x
    }

    fn leave_one_out(&self, _sample: &[Observation]) -> Vec<f64> {
        unreachable!("v_f is for symmetric statistics")
    }

    fn sensitivity(&self) -> Result<Sensitivity, NoSensitivity> {
        Err(NoSensitivity::Unknown)
    }
}

impl Cost for Drift {}
impl Words for Drift {}

/// Sorted or counted, a sample would never drift down.
#[test]
fn a_statistic_that_reads_the_order_is_never_sorted_or_counted() {
    for (dist, n, falls) in [("bernoulli(0.3)", 200, 0.21), ("die(3)", 200, 1.0 / 3.0), ("uniform", 20, 0.5)]
    {
        let mut setup = setup(dist, "mean", n);
        Rc::get_mut(&mut setup).unwrap().stat = Rc::new(Drift);
        let mut values = vec![0.0; 5000];
        setup.replicator().fill(&mut Random::new(1, dist, 0), &mut values);
        let share = values.iter().filter(|&&value| value < 0.0).count() as f64 / 5000.0;
        assert!((share - falls).abs() < 0.03, "{dist}: {share}");
        assert!(
            setup.exact().is_err() && setup.moments().mean.is_none() && setup.slow_mean().is_none(),
            "{dist}"
        );
        assert!(setup.crossings().is_empty(), "{dist}");
    }
}
