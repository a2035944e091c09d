//! Each quick replicator against the slow definition, on the very samples that it drew.
//!
//! A replicator never shows its samples. So each way of drawing is played again here from the same seed, point
//! by point, and one of the ways must give every value that the replicator gave.

use crate::definitions::{all_statistics, by_definition};
use crate::support::*;
use concentration_lab::numeric::Level;
use concentration_lab::numeric::lanes::{BLOCK, LANES, f32x4};
use concentration_lab::numeric::random::Random;
use concentration_lab::sample::{Companion, LaneLaw, Multinomial, Observation, SortedLanes, Stream};
use concentration_lab::setup::Setup;
use rand_distr::{Distribution, Gamma};

/// Enough that a stream passes from one block to the next, and a group from one set of lanes to the next.
const GROUPS: usize = 3;

type Samples = Vec<Vec<Observation>>;
type Way = fn(&Setup, &mut Random) -> Option<Samples>;

const WAYS: [(&str, Way); 7] = [
    ("streamed", streamed),
    ("labelled", labelled),
    ("sorted", sorted),
    ("interleaved", interleaved),
    ("points", points),
    ("by cell", by_cell),
    ("by ranks", by_ranks),
];

/// The samples of the four lanes.
fn unpacked(lanes: &LaneLaw, zs: &[f32x4]) -> [Vec<Observation>; LANES] {
    let point = |z: f32| Observation::at(lanes.centre + lanes.unit * f64::from(z));
    std::array::from_fn(|lane| zs.iter().map(|z| point(z.as_array()[lane])).collect())
}

fn streamed(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let mut stream = Stream::new(&setup.law, random);
    let group = |_| {
        let mut zs = Vec::new();
        stream.take(setup.n, |piece| zs.extend_from_slice(piece));
        unpacked(&stream.lanes, &zs)
    };
    Some((0..GROUPS).flat_map(group).collect())
}

/// A stream, with a second one that flips the labels.
fn labelled(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let companion @ Companion::Label { noise, .. } = setup.stat.reads().companion else { return None };
    let mut flips = Random::new(random.word() as u32, "flips", random.word() as u32).lanes;
    let mut samples = streamed(setup, random)?;
    for group in samples.chunks_mut(LANES) {
        for place in 0..setup.n as usize {
            for (sample, level) in group.iter_mut().zip(flips.signed_level().to_array()) {
                sample[place] = companion.labelled(sample[place].x, f64::from(level) + 0.5 < noise);
            }
        }
    }
    Some(samples)
}

/// The ranks that have no weight are not drawn, and are given values that would be noticed.
fn sorted(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let (law, n) = (setup.source(), setup.n);
    let ranks = setup.structure.weights.as_ref().map_or(0..n, |weights| weights.ranks.clone());
    let (lanes, mut sorted) = (LaneLaw::of(&law), SortedLanes::new(&law, n, ranks.clone(), random));
    let group = |_| {
        let (drawn, stream) = sorted.draw();
        let far = |z: f32, count: u32| vec![f32x4::splat(z); count as usize];
        let zs = [&far(-9.0, ranks.start), &*drawn, &far(9.0, n - ranks.end)].concat();
        let mut samples = unpacked(&lanes, &zs);
        if let Companion::Partner { rho } = setup.stat.reads().companion {
            stream.update(drawn, |_, z| z);
            for (sample, noise) in samples.iter_mut().zip(unpacked(&lanes, drawn)) {
                for (point, noise) in sample.iter_mut().zip(noise) {
                    point.y = rho * point.x + (1.0 - rho * rho).sqrt() * noise.x;
                }
            }
        }
        samples
    };
    Some((0..GROUPS).flat_map(group).collect())
}

/// In double precision, one observation for each lane in turn.
fn interleaved(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let mut samples = vec![Vec::new(); GROUPS * LANES];
    for group in samples.chunks_mut(LANES) {
        for lane in (0..LANES).cycle().take(LANES * setup.n as usize) {
            group[lane].push(Observation::at(setup.law.quantile(Level::below(random.uniform()))));
        }
    }
    Some(samples)
}

fn points(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let copies = |point: &Observation| vec![Observation { count: 1, ..*point }; point.count as usize];
    let mut samples = Vec::new();
    setup.sampler(setup.n).each(GROUPS * LANES, random, |sample| {
        samples.push(sample.iter().flat_map(copies).collect());
    });
    Some(samples)
}

/// Only the ranks that the typed statistics read, from gamma draws; each stands for the ranks below it too.
fn by_ranks(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let (n, place) = (f64::from(setup.n), 0.8 * f64::from(setup.n - 1));
    let mut ranks = match &*setup.stat_text {
        "custom(max(x))" => vec![0.0, n, n + 1.0],
        _ => vec![0.0, 1.0, (place + 1e-9).floor() + 1.0, (place - 1e-9).ceil() + 1.0, n + 1.0],
    };
    ranks.dedup();
    let sample = |_| {
        let gap = |pair: &[f64]| Gamma::new(pair[1] - pair[0], 1.0).unwrap().sample(&mut random.scalar);
        let gaps: Vec<f64> = ranks.windows(2).map(gap).collect();
        let level = |rank: u32| {
            let passed = ranks.iter().filter(|&&read| read < rank.into()).count();
            Level::below(gaps[..passed].iter().sum::<f64>() / gaps.iter().sum::<f64>())
        };
        (1..=setup.n).map(|rank| Observation::at(setup.law.quantile(level(rank)))).collect()
    };
    Some((0..GROUPS * LANES).map(sample).collect())
}

/// The counts between neighbouring Gibbs models, and then so many draws within each cell.
fn by_cell(setup: &Setup, random: &mut Random) -> Option<Samples> {
    let models = setup.args.iter().find(|(param, _)| param.name == "models")?.1.number()?;
    let inner = (0..models as u32).map(|model| setup.law.cdf((f64::from(model) + 0.5) / models));
    let edges: Vec<Level> = [Level::BOTTOM].into_iter().chain(inner).chain([Level::TOP]).collect();
    let masses: Vec<f64> = edges.windows(2).map(|pair| pair[0].mass_to(pair[1])).collect();
    let point = |cell: usize, share: f32| {
        Observation::at(setup.law.quantile(edges[cell].towards(edges[cell + 1], Level::below(share.into()))))
    };
    let multinomial = Multinomial::new(&masses, setup.n);
    let (mut counter, mut samples) = (multinomial.counts(), vec![Vec::new(); GROUPS * LANES]);
    for group in samples.chunks_mut(LANES) {
        let counts: [Vec<u32>; LANES] = std::array::from_fn(|_| counter.draw(random).to_vec());
        if setup.law.is_uniform() {
            let levels: Vec<f32x4> = (0..setup.n).map(|_| random.lanes.signed_level()).collect();
            for (lane, sample) in group.iter_mut().enumerate() {
                let cells = (0..masses.len()).flat_map(|cell| vec![cell; counts[lane][cell] as usize]);
                sample.extend(
                    cells.zip(&levels).map(|(cell, level)| point(cell, level.as_array()[lane] + 0.5)),
                );
            }
            continue;
        }
        for (cell, lane) in (0..masses.len()).flat_map(|cell| (0..LANES).map(move |lane| (cell, lane))) {
            let shares = std::iter::repeat_with(|| random.lanes.uniform().to_array()).flatten();
            let outwards = |share: f32| if edges[cell].is_upper() { 1.0 - share } else { share };
            group[lane]
                .extend(shares.take(counts[lane][cell] as usize).map(|share| point(cell, outwards(share))));
        }
    }
    Some(samples)
}

/// The way of drawing on whose samples the definition gives what the lanes gave. The law must lie on [0, 1].
fn way_of(setup: &Setup) -> Option<&'static str> {
    let (seeded, mut values) = (|| Random::new(setup.n, &setup.stat_text, 0), [0.0; GROUPS * LANES - 1]);
    setup.stat.lanes()?.fill(&mut seeded(), &mut values);
    let atoms: Vec<(f64, f64)> = setup.law.atoms().iter().map(|atom| (atom.x, atom.mass)).collect();
    // Single precision rounds; any other sample would be off by about the whole spread.
    let spread = values.iter().map(|value| (value - values[0]).abs()).fold(0.0, f64::max);
    let is_defined = |(sample, value): (&Vec<Observation>, &f64)| {
        sample.len() == setup.n as usize
            && (by_definition(setup, sample, &atoms) - value).abs() < 2e-4 * spread
    };
    let agrees =
        |way: Way| way(setup, &mut seeded()).is_some_and(|all| all.iter().zip(&values).all(is_defined));
    let what = format!("{} of {} at {}", setup.stat_text, setup.law.text, setup.n);
    Some(WAYS.iter().find(|(_, way)| agrees(*way)).unwrap_or_else(|| panic!("{what}: {values:?}")).0)
}

#[test]
fn every_statistic_in_lanes_equals_its_definition() {
    let mut checked = 0;
    for (stat, n) in all_statistics().into_iter().flat_map(|stat| [6, 13, 24].map(|n| (stat, n))) {
        // The worst of K is a mean in each column.
        let setup = setup("uniform", stat, n);
        checked += way_of(setup.basis()).into_iter().count();
    }
    assert!(checked > 90, "only {checked} have lanes");
}

#[test]
fn so_do_the_ways_of_large_samples_and_of_other_laws() {
    let (long, atoms) = (BLOCK as u32 + 45, "discrete(0:2,0.3:3,0.6:1,1:2)");
    for (dist, stat, n, way) in [
        ("beta(2,5)", "mean", long, "streamed"),
        (atoms, "mean", long, "streamed"),
        ("beta(2,5)", "median-of-means(11)", long, "streamed"),
        (atoms, "median-of-means(40)", long, "streamed"),
        ("beta(2,5)", "u-variance", long, "streamed"),
        ("beta(2,5)", "u-gini", long, "sorted"),
        ("beta(2,5)", "winsorised-mean(0.1)", 3 * long, "sorted"),
        ("beta(2,5)", "median", 1000, "sorted"),
        ("beta(2,5)", "v-wilcoxon(0.3)", long, "sorted"),
        ("uniform", "u-kendall(0.4)", 100, "sorted"),
        ("uniform", "u-kendall(-0.7)", long, "sorted"),
        ("beta(2,5)", "u-kernel(abs(x-y)^0.5,0,1)", 140, "interleaved"),
        ("beta(2,5)", "gibbs-risk(5,300)", long, "streamed"),
        ("beta(2,5)", "gibbs-kl(0.05,40)", long, "streamed"),
        ("beta(2,5)", "gibbs-mean(8,12,squared)", long, "streamed"),
        ("uniform", "gibbs-mean(5,8)", 1300, "by cell"),
        ("beta(2,3)", "gibbs-risk(5,3)", 5000, "by cell"),
        (atoms, "gibbs-kl(6,9)", 40, "points"),
        ("beta(2,5)", "gibbs-free-energy(6,4,threshold)", 40, "points"),
        ("uniform", "ridge-gap(0.005)", long, "labelled"),
        ("uniform", "ridge-gap(30,squared)", long, "labelled"),
        (atoms, "ridge-gap(0.2)", 20, "labelled"),
        ("beta(2,5)", "custom(mean(x^2)-mean(x)^2,M=R^2/n,J=2*R^2/n)", long, "streamed"),
        ("beta(2,5)", "custom(mean(x^3)/(1+mean(sqrt(x))))", long, "streamed"),
        ("beta(2,5)", "custom(max(abs(x-mean(x)))+min(sin(5*x))/n)", long, "streamed"),
        ("beta(2,5)", "custom(mean(abs(x-quantile(0.5))))", long, "sorted"),
        ("beta(2,5)", "custom(quantile(0.8)-min(x),M=R,J=2*n*R)", long, "by ranks"),
        (atoms, "custom(sqrt(sum(x^2)),M=R,J=n)", long, "streamed"),
    ] {
        assert_eq!(way_of(&setup(dist, stat, n)), Some(way), "{stat} of {dist} at {n}");
    }
}

#[test]
fn the_worst_of_k_is_the_largest_deviation_of_its_columns() {
    for side in SIDES {
        let (setup, mut values) = (question("beta(2,6)", "worst-of(4)", 30, side).setup, [0.0; GROUPS]);
        setup.replicator().fill(&mut Random::new(1, "worst", 0), &mut values);
        let columns = streamed(&setup, &mut Random::new(1, "worst", 0)).unwrap();
        let deviation =
            |column: &Vec<Observation>| side.deviation(by_definition(setup.basis(), column, &[]) - 0.25);
        for (value, columns) in values.iter().zip(columns.chunks(4)) {
            assert!(
                (value - columns.iter().map(deviation).fold(f64::MIN, f64::max)).abs() < 1e-6,
                "{side:?}"
            );
        }
    }
}
