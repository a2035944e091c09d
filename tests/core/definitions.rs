//! The slow definition of every statistic in the list.

use concentration_lab::input::Argument;
use concentration_lab::sample::Observation;
use concentration_lab::setup::Setup;
use concentration_lab::stat;

/// Each family at its defaults, and some away from them.
pub fn all_statistics() -> Vec<&'static str> {
    let others = [
        "u-wilcoxon(0.3)",
        "u-kendall(0.6)",
        "u-max(2)",
        "trimmed-mean(0.3)",
        "winsorised-mean(0.25)",
        "smooth-trimmed-mean(0.3,0.4)",
        "smooth-quantile(0,0.1)",
        "median-of-means(2)",
        "median-of-means(3)",
        "gibbs-free-energy(3,5)",
        "gibbs-mean(8,7,squared)",
        "gibbs-kl(5,6,threshold)",
        "gibbs-risk(300,9,threshold,0.3)",
        "ridge-gap(0.02,logistic,0.3)",
        "ridge-gap(0.1,squared)",
    ];
    let typed = TYPED.iter().map(|typed| typed.0);
    // The usual number of blocks is more than the smallest samples have.
    let families = stat::ALL.iter().filter(|family| family.class != stat::Class::Blocks);
    families.map(|family| family.signature.example).chain(others).chain(typed).collect()
}

type Definition = fn(&[f64]) -> f64;

/// In their canonical spelling, with constants that are true on [0, 1], and as functions of the ascending sample.
const TYPED: [(&str, Definition); 8] = [
    ("custom(max(x))", |xs| xs[xs.len() - 1]),
    ("custom(quantile(0.8)-min(x),M=R,J=2*n*R)", |xs| quantile(xs, 0.8) - xs[0]),
    ("custom(sqrt(sum(x^2)),M=R,J=n)", |xs| xs.iter().map(|x| x * x).sum::<f64>().sqrt()),
    ("custom(mean(x^2)-mean(x)^2,M=R^2/n,J=2*R^2/n)", |xs| {
        mean(xs.iter().map(|x| (x - mean(xs.to_vec())).powi(2)))
    }),
    ("custom(mean(x^3)/(1+mean(sqrt(x))))", |xs| {
        mean(xs.iter().map(|x| x.powi(3))) / (1.0 + mean(xs.iter().map(|x| x.sqrt())))
    }),
    ("custom(max(abs(x-mean(x)))+min(sin(5*x))/n)", |xs| {
        let (centre, sines) = (mean(xs.to_vec()), xs.iter().map(|x| (5.0 * x).sin()));
        (centre - xs[0]).max(xs[xs.len() - 1] - centre) + sines.fold(1.0, f64::min) / xs.len() as f64
    }),
    ("custom(mean(abs(x-quantile(0.5))))", |xs| mean(xs.iter().map(|x| (x - quantile(xs, 0.5)).abs()))),
    ("custom(mean(x>0.3)-quantile(0.3))", |xs| {
        mean(xs.iter().map(|&x| f64::from(x > 0.3))) - quantile(xs, 0.3)
    }),
];

/// Definition 7 of Hyndman and Fan, which is NumPy's and R's.
fn quantile(ascending: &[f64], level: f64) -> f64 {
    let place = level * (ascending.len() - 1) as f64;
    ascending.iter().enumerate().map(|(rank, x)| x * (1.0 - (rank as f64 - place).abs()).max(0.0)).sum()
}

/// The arguments by position: a word as its place, and NaN for one that is automatic.
pub fn numbers(setup: &Setup) -> Vec<f64> {
    let number = |arg: &Argument| {
        if let Argument::Word(place) = arg { *place as f64 } else { arg.number().unwrap_or(f64::NAN) }
    };
    setup.args.iter().map(|(_, arg)| number(arg)).collect()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn gibbs(name: &str, args: &[f64], sample: &[Observation]) -> f64 {
    let (beta, models) = (args[0], args[1]);
    let omegas: Vec<f64> = (1..=models as u32).map(|j| (f64::from(j) - 0.5) / models).collect();
    let loss = |omega: f64, p: &Observation| {
        [(omega - p.x).abs(), (omega - p.x).powi(2), f64::from((p.x > omega) != (p.y == 1.0))]
            [args[2] as usize]
    };
    let energies: Vec<f64> =
        omegas.iter().map(|&omega| mean(sample.iter().map(|p| loss(omega, p)))).collect();
    let partition = mean(energies.iter().map(|h| (-beta * h).exp()));
    let posterior = energies.iter().map(|h| (-beta * h).exp() / partition / models);
    match name {
        "gibbs-free-energy" => partition.ln(),
        "gibbs-mean" => posterior.zip(&omegas).map(|(p, omega)| p * omega).sum(),
        "gibbs-risk" => posterior.zip(&energies).map(|(p, h)| p * h).sum(),
        _ => posterior.map(|p| p * (models * p).ln()).sum(),
    }
}

/// Coordinate descent by bisection on ŵ itself, and Simpson's rule for the true loss on uniform data.
pub fn ridge_gap(args: &[f64], sample: &[Observation], atoms: &[(f64, f64)]) -> f64 {
    let (lambda, logistic, noise) = (args[0], args[1] == 0.0, args[2]);
    let z = |u: f64, y: f64| [2.0 * u - 1.0, 1.0].map(|z| (2.0 * y - 1.0) * z / 2f64.sqrt());
    let margin = |z: [f64; 2], w: [f64; 2]| z[0] * w[0] + z[1] * w[1];
    let loss = |m: f64| if logistic { (-m).exp().ln_1p() } else { (1.0 - m).powi(2) };
    let slope = |m: f64| if logistic { -1.0 / (1.0 + m.exp()) } else { 2.0 * (m - 1.0) };
    let (mut w, mut moved) = ([0.0; 2], 1.0);
    while moved > 1e-12 {
        let before = w;
        for k in 0..2 {
            w[k] = 0.0;
            for halving in -6..46 {
                let pull = mean(sample.iter().map(|p| z(p.x, p.y)).map(|z| z[k] * slope(margin(z, w))));
                w[k] -= 0.5f64.powi(halving).copysign(pull + 2.0 * lambda * w[k]);
            }
        }
        moved = (w[0] - before[0]).hypot(w[1] - before[1]);
    }
    let risk = |u, y| (1.0 - noise) * loss(margin(z(u, y), w)) + noise * loss(margin(z(u, 1.0 - y), w));
    let half = |y: f64| {
        let at = |u| risk(u, y);
        let panel = |left: f64| (at(left) + 4.0 * at(left + 0.0005) + at(left + 0.001)) / 6.0;
        mean((0..500).map(|k| panel(0.5 * y + 0.001 * f64::from(k))))
    };
    let summed = || atoms.iter().map(|&(u, mass)| mass * risk(u, f64::from(u > 0.5))).sum();
    let true_loss = if atoms.is_empty() { (half(0.0) + half(1.0)) / 2.0 } else { summed() };
    true_loss - mean(sample.iter().map(|p| loss(margin(z(p.x, p.y), w))))
}

/// The law is on [0, 1]: these `atoms` with their chances, or uniform if there are none.
pub fn by_definition(setup: &Setup, sample: &[Observation], atoms: &[(f64, f64)]) -> f64 {
    let (name, args, n) = (setup.family.signature.name, &numbers(setup), sample.len());
    let mut sorted: Vec<f64> = sample.iter().map(|p| p.x).collect();
    sorted.sort_by(f64::total_cmp);
    let pairs = |h: &dyn Fn(Observation, Observation) -> f64| {
        mean(
            (0..n)
                .flat_map(|i| (0..n).map(move |j| (i, j)))
                .filter(|(i, j)| i < j || name.starts_with("v-"))
                .map(|(i, j)| h(sample[i], sample[j])),
        )
    };
    let smooth = |profile: &dyn Fn(f64) -> f64| {
        let heights: Vec<f64> =
            (0..4000 * n).map(|k| profile((k as f64 + 0.5) / (4000 * n) as f64)).collect();
        heights.iter().enumerate().map(|(k, height)| height * sorted[k / 4000]).sum::<f64>()
            / heights.iter().sum::<f64>()
    };
    let tent = |q: f64, width: f64| smooth(&|u| (1.0 - (u - q).abs() / width).max(0.0));
    let g = args.first().map_or(0, |alpha| (alpha * 1e6).round() as usize * n / 1_000_000);
    match name {
        "mean" => mean(sorted.iter().copied()),
        "u-variance" | "v-variance" => pairs(&|a, b| (a.x - b.x).powi(2) / 2.0),
        "u-gini" | "v-gini" => pairs(&|a, b| (a.x - b.x).abs()),
        "u-kernel" => pairs(&|a, b| (a.x - b.x).abs().sqrt().min(1.0)),
        "u-wilcoxon" | "v-wilcoxon" => {
            let mu = if atoms.is_empty() { 0.5 } else { atoms.iter().map(|atom| atom.0 * atom.1).sum() };
            pairs(&|a, b| f64::from(a.x + b.x > 2.0 * if args[0].is_nan() { mu } else { args[0] }))
        }
        "u-kendall" => pairs(&|a, b| f64::from(((a.x - b.x) * (a.y - b.y)).partial_cmp(&0.0).unwrap() as i8)),
        "u-range3" => mean(
            (0..n)
                .flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| (i, k))))
                .map(|(i, k)| sorted[k] - sorted[i]),
        ),
        "u-max" | "v-max" => {
            // The largest is at most a value where all m are: in so many subsets, or so many tuples.
            let (m, size) = (args[0] as usize, n as f64);
            let upto = |count: usize| match name {
                "u-max" => (0..m).map(|k| (count as f64 - k as f64).max(0.0) / (size - k as f64)).product(),
                _ => (count as f64 / size).powi(m as i32),
            };
            (0..n).map(|i| sorted[i] * (upto(i + 1) - upto(i))).sum()
        }
        "trimmed-mean" => mean(sorted[g..n - g].iter().copied()),
        "winsorised-mean" => mean(sorted.iter().map(|x| x.clamp(sorted[g], sorted[n - 1 - g]))),
        "median" => (sorted[(n - 1) / 2] + sorted[n / 2]) / 2.0,
        "median-of-means" => {
            let blocks = sample.chunks(n / args[0] as usize).take(args[0] as usize);
            let mut means: Vec<f64> = blocks.map(|block| mean(block.iter().map(|p| p.x))).collect();
            means.sort_by(f64::total_cmp);
            quantile(&means, 0.5)
        }
        "smooth-trimmed-mean" => smooth(&|u| ((u.min(1.0 - u) - args[0]) / args[1]).clamp(0.0, 1.0)),
        "smooth-quantile" => tent(args[0], args[1]),
        "smooth-median" => tent(0.5, args[0]),
        "custom" => TYPED.iter().find(|typed| typed.0 == setup.stat_text).unwrap().1(&sorted),
        "ridge-gap" => ridge_gap(args, sample, atoms),
        _ if name.starts_with("gibbs") => gibbs(name, args, sample),
        _ => panic!("{name} has no slow definition here"),
    }
}
