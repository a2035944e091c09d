use concentration_lab::analysis::{Analysis, Estimate, JOBS, Question};
use concentration_lab::law::Law;
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::work::Work;
use std::rc::Rc;

pub const SIDES: [Side; 3] = [Side::Upper, Side::Lower, Side::Both];

pub fn setup(dist: &str, stat: &str, n: u32) -> Rc<Setup> {
    Setup::new(Law::parse(dist).unwrap(), stat, n, Process::Independent, Side::Upper).unwrap()
}

pub fn question(dist: &str, stat: &str, n: u32, side: Side) -> Question {
    let setup = Setup::new(Law::parse(dist).unwrap(), stat, n, Process::Independent, side).unwrap();
    Question {
        setup,
        side,
        delta: 0.01,
        floor: 1.0,
        seed: 1,
        reps: Some(20_000),
        tilt: false,
        terms: Default::default(),
    }
}

pub fn analyse(question: &Question, t: Option<&[f64]>) -> Analysis {
    let analysis = Work::settle(JOBS, |work| Analysis::new(question, t, work));
    assert!(analysis.done);
    analysis
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, relative: f64, what: &str) {
    assert!(
        (actual - expected).abs() <= relative * expected.abs() + 1e-300,
        "{what}: {actual} for {expected}"
    );
}

/// Whether `npm run sweep` asked for the whole of the long tests.
pub fn is_full_sweep() -> bool {
    std::env::var_os("FULL_SWEEP").is_some()
}

/// Two ways of drawing f agree in its mean and its deviation.
pub fn agrees_with_points(dist: &str, stat: &str, n: u32) {
    let (setup, what) = (setup(dist, stat, n), format!("{stat} of {dist} at {n}"));
    let (mut random, mut quick, mut plain) = (Random::new(n, dist, 0), vec![0.0; 10_000], vec![0.0; 5000]);
    setup.stat.lanes().unwrap().fill(&mut random, &mut quick);
    setup.by_observations().fill(&mut random, &mut plain);
    let (a, b) = (Estimate::mean_of(&quick), Estimate::mean_of(&plain));
    assert!((a.value - b.value).abs() < 4.0 * a.se.hypot(b.se), "{what}: {a:?} and {b:?}");
    assert_close(a.se * 10_000f64.sqrt(), b.se * 5000f64.sqrt(), 0.05, &what);
}
