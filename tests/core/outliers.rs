//! Laws of three and four values with far, rare atoms, for every statistic, against enumeration. Each is
//! tried as it is, and with its atoms blurred by a hair, which leaves the product no exact sum to lean on.
//! `npm test` takes a slice; `npm run sweep` takes every case.

use crate::definitions::all_statistics;
use crate::enumerated::Enumerated;
use crate::support::*;
use concentration_lab::analysis::houdre::Loss;
use concentration_lab::analysis::{Estimate, JOBS, Method, Need, Question, Summary};
use concentration_lab::bound::{self, Outcome};
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::Companion;
use concentration_lab::work::Work;

const BLUR: f64 = 1e-11;

#[derive(Default, Debug)]
struct Score {
    scenarios: u32,
    /// For plain and for tilted points: how many, how many cover the truth, and the worst factor by which limits miss it.
    points: [(u32, u32, f64); 2],
    /// The worst factor between a tilted estimate and the truth, where its limits are within a factor of two.
    worst: f64,
    /// Moments that are exact, estimated, estimated and within two standard errors, and withheld.
    moments: [u32; 4],
    deep: u32,
    failures: Vec<String>,
}

/// A bulk at one end of [0, 1] or in its middle, and one or two rare atoms far from it.
fn atoms(random: &mut Random) -> Vec<(f64, f64)> {
    let mut between = |lo: f64, hi: f64| lo * (hi / lo).powf(random.uniform());
    let (width, rare, rarer) = (between(1e-4, 0.1), between(1e-6, 0.08), between(1e-7, 0.02));
    let (low, high, inner) = (between(0.3, 3.0), between(0.3, 3.0), between(0.2, 0.8));
    let mut atoms = match (between(1.0, 32.0).log2()) as u32 {
        0 => vec![(0.0, low), (width, high), (1.0, rare)],
        1 => vec![(0.0, low), (inner * width, 1.0), (width, high), (1.0, rare)],
        2 => vec![(0.0, low), (width, high), (inner * width.sqrt() + width, rare), (1.0, rarer)],
        3 => vec![(0.0, rarer), (0.41, low), (0.41 + width, high), (1.0, rare)],
        _ => vec![(0.0, rare), (1.0 - width, low), (1.0, high)],
    };
    let total: f64 = atoms.iter().map(|atom| atom.1).sum();
    atoms.iter_mut().for_each(|atom| atom.1 /= total);
    atoms
}

fn spell(atoms: &[(f64, f64)], blurred: bool) -> String {
    let part = |&(x, mass): &(f64, f64)| match blurred {
        true => format!("{mass}:uniform({},{})", (x - BLUR).max(0.0), (x + BLUR).min(1.0)),
        false => format!("{x}:{mass}"),
    };
    let parts: Vec<String> = atoms.iter().map(part).collect();
    format!("{}({})", if blurred { "mixture" } else { "discrete" }, parts.join(","))
}

impl Score {
    fn moment(&mut self, found: Option<Estimate>, right: f64, slack: f64, what: &str) {
        let Some(found) = found else { return self.moments[3] += 1 };
        let off = (found.value - right).abs() - slack - 1e-6 * right.abs();
        self.moments[usize::from(found.se > 0.0)] += 1;
        self.moments[2] += u32::from(found.se > 0.0 && off <= 2.0 * found.se);
        if off > 5.0 * found.se {
            self.failures.push(format!("{what}: {found:?} for {right:e}"));
        }
    }

    /// `hair` is how far the blur, or the slow definition's rounding, may move f.
    fn check(&mut self, question: &Question, truth: &Enumerated, hair: f64, name: &str) {
        let (analysis, setup) = (analyse(question, None), &question.setup);
        let report = analysis.report();
        let slack = |square: f64| {
            4.0 * hair * (f64::from(setup.n) * square).sqrt() + f64::from(setup.n).powi(2) * hair * hair
        };
        if setup.target.is_centred() {
            self.moment(report.mean, truth.mean, hair, &format!("{name} mean"));
            self.moment(report.variance, truth.variance, slack(truth.variance), &format!("{name} variance"));
            self.moment(
                report.efron_stein,
                truth.efron_stein,
                slack(truth.efron_stein),
                &format!("{name} EΣ²"),
            );
            let loss = Work::settle(JOBS, |work| {
                let summary = Summary::new(question, setup, &[Need::Variance], question.reps, work);
                Loss::of(&summary, question.seed, Some(3000), work)
            });
            let (lost, room) = (truth.efron_stein - truth.variance, slack(truth.efron_stein));
            self.moment(loss.actual, lost, room + 1e-9 * truth.variance, &format!("{name} loss"));
            self.moment(loss.houdre, truth.houdre, room + 1e-9 * truth.variance, &format!("{name} Houdré"));
        }
        let guarantees = bound::ALL.iter().filter(|bound| bound.is_guarantee());
        let curves: Vec<_> = guarantees
            .filter_map(|bound| {
                if let Outcome::Holds(curve) = analysis.bound(bound) { Some((bound.id, curve)) } else { None }
            })
            .collect();
        let tail = |t: f64| setup.target.any_column(truth.tail(question.side, t).min(1.0));
        let simulated = analysis.simulated_curve();
        self.deep += u32::from(simulated.iter().any(|(_, at)| at.p < 1e-9));
        let mut fail = |what: String| self.failures.push(format!("{name}: {what}"));
        for &(t, exact) in analysis.exact_curve().iter().filter(|point| point.1 > 1e-25) {
            if exact < tail(t + hair) * (1.0 - 1e-6) || exact > tail(t - hair) * (1.0 + 1e-6) {
                fail(format!("exact {exact:e} at {t} for {:e}", tail(t)));
                break;
            }
        }
        for (id, curve) in &curves {
            let under = |t: f64| curve.tail(t).is_some_and(|bound| bound < tail(t + hair) * (1.0 - 1e-6));
            let jumps =
                truth.law.iter().map(|(value, _)| question.side.deviation(value - truth.mean) - 2.0 * hair);
            if let Some(t) = jumps.step_by(truth.law.len().div_ceil(100)).find(|&t| t > 0.0 && under(t)) {
                fail(format!("{id} is under the truth at {t}"));
            }
        }
        let tie = if setup.replicator().is_double() {
            0.0
        } else {
            2e-5 * truth.law.iter().map(|each| (each.0 - truth.mean).abs()).fold(0.0, f64::max)
        };
        // Where E f is estimated, its limits miss it one time in twenty, and a whole jump of the tail with it.
        let unlucky = 3.0 * analysis.centre.map_or(0.0, |centre| centre.se);
        // Evenly through the curve, so that neighbouring points do not count one piece of luck many times.
        for (t, at) in simulated.iter().step_by(simulated.len().div_ceil(40).max(1)) {
            // Runs in single precision cannot tell an atom from a threshold just under it.
            let (least, most) = (tail(t + hair + tie), tail(t - hair));
            let (miss, tilted) = ((least / at.hi).max(at.lo / most).max(1.0), at.method == Method::Tilted);
            let (least, most) = (tail(t + hair + tie + unlucky), tail(t - hair - unlucky));
            let (covers, miss) = (miss <= 1.0 + 1e-9, (least / at.hi).max(at.lo / most).max(1.0));
            let score = &mut self.points[usize::from(tilted)];
            *score = (score.0 + 1, score.1 + u32::from(covers), score.2.max(miss));
            if tilted && at.hi < 2.0 * at.lo {
                self.worst = self.worst.max(least / at.p).max(at.p / most);
            }
            // One run in a million may well show an event of a much smaller chance.
            if miss
                > if tilted {
                    1.5
                } else if at.p * report.reps < 30.0 {
                    1e3
                } else {
                    1.5
                }
            {
                fail(format!("{at:?} at {t} for {least:e}"));
                break;
            }
        }
        self.scenarios += 1;
    }
}

fn sweep(part: u32) {
    let others =
        ["trimmed-mean(0.04)", "winsorised-mean(0.05)", "gibbs-mean(300,16)", "ridge-gap(0.1,logistic,0)"];
    // The truth is enumerated by counts, which only a symmetric f allows.
    let is_counted = |stat: &&str| !stat.contains("kendall") && setup("uniform", stat, 3).is_symmetric();
    let statistics: Vec<&str> = all_statistics().into_iter().chain(others).filter(is_counted).collect();
    let mut score = Score::default();
    for index in (part..statistics.len() as u32 * if is_full_sweep() { 12 } else { 1 }).step_by(2) {
        let (mut random, stat) =
            (Random::new(index, "outliers", 0), statistics[index as usize % statistics.len()]);
        let (atoms, side) = (atoms(&mut random), SIDES[random.word() as usize % 3]);
        let is_noisy = matches!(setup("uniform", stat, 3).stat.reads().companion, Companion::Label { noise, .. } if noise > 0.0);
        let most: f64 = [[100.0, 40.0], [9.0, 5.0]][usize::from(is_noisy)][atoms.len() - 3];
        let most = if stat.starts_with("ridge") || stat == "u-range3" { most.min(24.0) } else { most };
        let n = (4.0 + (most - 3.0) * random.uniform()) as u32;
        let plain = setup(&spell(&atoms, false), stat, n);
        let truth = Enumerated::new(
            &*if plain.target.is_centred() { plain } else { setup(&spell(&atoms, false), "mean", n) },
            &atoms,
        );
        for blurred in [false, true] {
            let dist = spell(&atoms, blurred);
            let question =
                Question { tilt: true, seed: index, reps: Some(50_000), ..question(&dist, stat, n, side) };
            // A square root magnifies the blur between equal values.
            let hair = if stat.starts_with("u-kernel") { 1e-5 } else { 3e-8 };
            score.check(
                &question,
                &truth,
                hair,
                &format!("dist={dist}&stat={stat}&n={n}&side={side:?}&seed={index}"),
            );
        }
    }
    let failures = std::mem::take(&mut score.failures);
    println!("{score:?}");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(
        score
            .points
            .iter()
            .all(|(all, covered, _)| *all > 100 && f64::from(*covered) >= 0.9 * f64::from(*all))
    );
}

#[test]
fn even_scenarios_agree_with_enumeration() {
    sweep(0);
}

#[test]
fn odd_scenarios_agree_with_enumeration() {
    sweep(1);
}

/// One outlier from each end gives a cluster of values that share a bin of the tally.
#[test]
fn a_cluster_in_one_bin_is_not_interpolated() {
    let atoms = [(0.0, 2.9413e-5), (0.41, 0.722_197_269), (0.411_961_438, 0.277_698_51), (1.0, 7.4808e-5)];
    let (truth, mut score) =
        (Enumerated::new(&setup(&spell(&atoms, false), "gibbs-kl", 7), &atoms), Score::default());
    for seed in 377..379 {
        let question = Question {
            tilt: true,
            seed,
            reps: Some(50_000),
            ..question(&spell(&atoms, true), "gibbs-kl", 7, SIDES[1])
        };
        score.check(&question, &truth, 3e-8, "gibbs-kl");
    }
    assert!(score.failures.is_empty(), "{score:#?}");
}
