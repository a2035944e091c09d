//! The typed kernel, against closures written out by hand and against closed forms.

use crate::support::*;
use concentration_lab::analysis::Question;
use concentration_lab::numeric::random::Random;
use concentration_lab::setup::Side;
use concentration_lab::stat::evaluate;

type Kernel = fn(f64, f64) -> f64;

#[test]
fn a_formula_is_symmetrised_then_clamped() {
    let cases: [(&str, Kernel); 16] = [
        ("-x^2", |x, _| -(x * x)),
        ("2^-x^2", |x, _| 2f64.powf(-(x * x))),
        ("2^y^2/9", |_, y| 2f64.powf(y * y) / 9.0),
        ("x - y - 1", |x, y| x - y - 1.0),
        ("x/2/y", |x, y| x / 2.0 / y),
        ("ABS(x-y)**0.5", |x, y| (x - y).abs().sqrt()),
        ("exp(-(x-y)^2/2)", |x, y| (-(x - y).powi(2) / 2.0).exp()),
        ("x + y > 1", |x, y| f64::from(x + y > 1.0)),
        ("(x<=y)*x + (x==y) - (x!=y)*(y>=.5)", |x, y| {
            f64::from(x <= y) * x + f64::from(x == y) - f64::from(x != y && y >= 0.5)
        }),
        ("min(x,2*y)*max(x,y)", |x, y| x.min(2.0 * y) * x.max(y)),
        ("sin(x-y)+cos(pi*x)", |x, y| (x - y).sin() + (std::f64::consts::PI * x).cos()),
        ("sign(x-y)*tanh(x-y)", |x, y| (x - y).tanh().abs()),
        ("(x-y)^3", |x, y| (x - y).powi(3)),
        ("ln(abs(x)+e)*floor(3*y)", |x, y| (x.abs() + std::f64::consts::E).ln() * (3.0 * y).floor()),
        ("1e-1*sqrt(x*y)", |x, y| 0.1 * (x * y).sqrt()),
        ("0.25", |_, _| 0.25),
    ];
    let mut random = Random::new(1, "test", 0);
    let mut xs: Vec<f64> = (0..300).map(|_| 4.0 * random.uniform() - 1.5).collect();
    xs[7] = xs[3];
    let rows: Vec<Vec<f64>> = xs.iter().map(|&x| vec![x]).collect();
    for (formula, h) in cases {
        let pairs = (0..xs.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        // `max` turns an undefined value into the lower end.
        let term =
            |(i, j): (usize, usize)| (0.5 * (h(xs[i], xs[j]) + h(xs[j], xs[i]))).max(-2.0).clamp(-2.0, 1.5);
        let expected = pairs.map(term).sum::<f64>() / (300.0 * 299.0 / 2.0);
        let actual = evaluate(&format!("u-kernel({formula}, -2, hi=1.5)"), &rows).unwrap();
        assert!((actual - expected).abs() < 1e-12, "{formula}: {actual} for {expected}");
    }
}

#[test]
fn the_distance_kernel_is_gini() {
    for dist in ["uniform", "beta(2,5)", "triangular(0,0.3,1)", "discrete(0:3,0.25:1,1:2)", "bernoulli(0.2)"]
    {
        let [typed, gini] = ["u-kernel(abs(x-y),0,1)", "u-gini"].map(|stat| setup(dist, stat, 30));
        let numbers = |setup: &concentration_lab::setup::Setup| {
            let (moments, constants) = (setup.moments(), setup.stat.sensitivity().unwrap());
            let variance = setup.stat.kernel().unwrap().variance;
            [
                moments.mean,
                moments.variance,
                moments.efron_stein,
                variance,
                Some(constants.m),
                Some(constants.j),
            ]
        };
        for (actual, expected) in numbers(&typed).into_iter().zip(numbers(&gini)) {
            assert_close(actual.expect(dist), expected.unwrap(), 1e-8, dist);
        }
        typed.sampler(31).each(3, &mut Random::new(1, "test", 0), |sample| {
            let estimate = typed.stat.variance_estimate(sample);
            gini.stat.reads().arrange(sample);
            assert_close(estimate, gini.stat.variance_estimate(sample), 1e-10, dist);
        });
    }
    let t = [0.02, 0.05, 0.1, 0.2];
    let ask = |stat| Question { tilt: true, ..question("uniform", stat, 21, Side::Upper) };
    let [typed, gini] =
        ["u-kernel(abs(x-y),0,1)", "u-gini"].map(|stat| analyse(&ask(stat), Some(&t)).report());
    for (typed, gini) in typed.tail.iter().zip(&gini.tail) {
        assert_close(
            typed.empirical.unwrap().p,
            gini.exact.unwrap(),
            0.25,
            &format!("the tail at {}", typed.t),
        );
    }
}

#[test]
fn only_what_is_exact_is_called_exact() {
    // E|x − y|^p = 2/((p + 1)(p + 2)) on uniform data.
    let root = setup("uniform", "u-kernel(abs(x-y)^0.5,0,1)", 10);
    assert_close(root.moments().mean.unwrap(), 8.0 / 15.0, 1e-10, "θ");
    assert_close(root.stat.kernel().unwrap().variance.unwrap(), 1.0 / 3.0 - 64.0 / 225.0, 1e-9, "ζ₂");
    // A jump, a bend off the diagonal, and a clamp that cuts; each with its true variance.
    let cases = [
        ("x+y>1.5,0,1", 7.0 / 64.0),
        ("abs(x+y-1),0,1", 1.0 / 18.0),
        ("abs(x-y),0,0.5", 11.0 / 96.0 - 49.0 / 576.0),
    ];
    for (arguments, variance) in cases {
        let rough = setup("uniform", &format!("u-kernel({arguments})"), 10);
        assert!(rough.moments().mean.is_none(), "{arguments}");
        let limit = rough.stat.kernel().unwrap().variance.unwrap();
        assert!(limit >= variance && limit < 1.3 * variance, "{arguments}: {limit}");
    }
}

#[test]
fn the_reader_is_told_when_the_clamp_cuts() {
    let remarks = |dist, stat| {
        setup(dist, stat, 10)
            .stat
            .slow_remarks()
            .iter()
            .map(|remark| &*remark.text)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(remarks("uniform", "u-kernel(abs(x-y),0,1)"), "");
    assert!(remarks("uniform", "u-kernel(abs(x-y),0,0.5)").contains("above 0.5 for about 25% of pairs"));
    assert!(remarks("rademacher", "u-kernel(x*y,0,1)").contains("below 0 for about 50% of pairs"));
    assert!(remarks("bernoulli", "u-kernel(x*y/(x+y),0,1)").contains("undefined for about 25% of pairs"));
}

#[test]
fn a_bad_formula_is_refused_with_its_place() {
    let deep = format!("{}x{}", "(".repeat(30), ")".repeat(30));
    let cases = [
        ("2x", "write 2*x"),
        ("x+", "at its end"),
        ("0<x<1", "before \"<1\""),
        ("abz(x)", "did you mean abs?"),
        ("min(x)", "min takes 2 arguments, not 1"),
        ("x,1,0", "lo must be less than hi"),
        (&"x+".repeat(300), "at most 500 characters"),
        (&deep, "nested at most 24 deep"),
    ];
    for (arguments, expected) in cases {
        let error = evaluate(&format!("u-kernel({arguments})"), &[vec![0.0], vec![1.0]])
            .expect_err(arguments)
            .to_string();
        assert!(error.contains(expected), "{arguments}: {error}");
    }
}
