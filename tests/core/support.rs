use concentration_lab::analysis::{Analysis, JOBS, Question};
use concentration_lab::law::Law;
use concentration_lab::setup::{Setup, Side};
use concentration_lab::work::Work;
use std::rc::Rc;

pub const SIDES: [Side; 3] = [Side::Upper, Side::Lower, Side::Both];

pub fn setup(dist: &str, stat: &str, n: u32) -> Rc<Setup> {
    Setup::new(Law::parse(dist).unwrap(), stat, n, 0.0, Side::Upper).unwrap()
}

pub fn question(dist: &str, stat: &str, n: u32, side: Side) -> Question {
    let setup = Setup::new(Law::parse(dist).unwrap(), stat, n, 0.0, side).unwrap();
    Question { setup, side, delta: 0.01, seed: 1, reps: Some(20_000), tilt: false }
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
