//! Sorting networks, draws of atoms and of counts, and the quick exponentials, against their definitions.

use crate::support::agrees_with_points;
use concentration_lab::bound::Estimate;
use concentration_lab::numeric::lanes::{LANES, Real, f32x4, f64x4};
use concentration_lab::numeric::random::Random;
use concentration_lab::numeric::slices::{Picks, Slices};
use concentration_lab::numeric::sorting::sort_few;
use concentration_lab::numeric::{network, special::clopper_pearson};
use concentration_lab::sample::Multinomial;

fn lane(values: &[f32x4], lane: usize) -> Vec<f32> {
    values.iter().map(|value| value.as_array()[lane]).collect()
}

/// Distinct whole numbers of both signs, so that a tag in the last bit changes no order.
fn shuffled(size: usize, random: &mut Random) -> Vec<f32x4> {
    let mut values: Vec<f32x4> = (0..size).map(|k| f32x4::splat(k as f32 - 20.0)).collect();
    for (last, lane) in (1..size).flat_map(|last| (0..LANES).map(move |lane| (last, lane))) {
        let other = (random.word() % (last as u64 + 1)) as usize;
        let moved = values[other].as_array()[lane];
        values[other].as_mut_array()[lane] = std::mem::replace(&mut values[last].as_mut_array()[lane], moved);
    }
    values
}

#[test]
fn networks_sort_and_count_at_every_length() {
    let mut random = Random::new(1, "networks", 0);
    for size in (1..140).chain([256, 257, 1000]) {
        let values = shuffled(size, &mut random);
        let mut sorted = values.clone();
        network::sort(&mut sorted);
        let counts = [network::inversions(&mut values.clone()), network::compared_in_pairs(&values)];
        for index in 0..LANES {
            let mut xs = lane(&values, index);
            let inversions = (0..size).map(|j| xs[..j].iter().filter(|&&x| x > xs[j]).count()).sum::<usize>();
            assert_eq!(counts.map(|count| count.to_array()[index]), [inversions as f64; 2], "{size}");
            xs.sort_by(f32::total_cmp);
            assert_eq!(lane(&sorted, index), xs);
        }
    }
}

/// Past 65,536 values the count no longer fits 32 bits.
#[test]
fn a_reversed_list_has_every_inversion() {
    let mut values: Vec<f32x4> = (0..200_000).rev().map(|k| f32x4::splat(k as f32 + 1.0)).collect();
    assert_eq!(network::inversions(&mut values).to_array(), [200_000.0 * 199_999.0 / 2.0; LANES]);
}

#[test]
fn slices_give_each_outcome_its_chance_however_coarse() {
    let (masses, draws) = ([0.0, 3e-5, 0.25, 0.0, 0.499_95, 1e-5, 0.25, 1e-5, 0.0], 2_000_000);
    for fineness in [1, 8, 4096] {
        let (slices, mut random) = (Slices::new(&masses, fineness), Random::new(1, "slices", 0));
        let (mut picks, mut counts) = (Picks::new(100), [0; 9]);
        (0..draws / 100).for_each(|_| slices.count(picks.take(100, &mut random), &mut random, &mut counts));
        assert_eq!(counts.iter().sum::<u32>(), draws);
        for (count, mass) in counts.into_iter().zip(masses) {
            let (lo, hi) = clopper_pearson(f64::from(count), f64::from(draws), 1e-5);
            assert!(lo <= mass && mass <= hi, "{count} for {mass}, with {fineness} slices each");
        }
    }
}

/// Each count is binomial, and two of them have the covariance −n·p·q.
#[test]
fn counts_are_multinomial_by_either_way() {
    let uneven: Vec<f64> = (1..=40).map(|k| f64::from(k) / 820.0).collect();
    let laws =
        [vec![1.0 / 6.0; 6], vec![0.7, 0.299, 0.0, 0.0, 0.001, 0.0], vec![1.0 / 13.0; 13], uneven, vec![1.0]];
    for (masses, size) in
        laws.iter().flat_map(|masses| [1, 47, 700, 30_000, 1_000_001].map(|size| (masses, size)))
    {
        for law in [Multinomial::new(masses, size), Multinomial::without_tables(masses, size)] {
            let (mut counts, mut random, runs) = (law.counts(), Random::new(size, "counts", 0), 4000);
            let samples: Vec<Vec<u32>> = (0..runs).map(|_| counts.draw(&mut random).to_vec()).collect();
            assert!(samples.iter().all(|sample| sample.iter().sum::<u32>() == size));
            let n = f64::from(size);
            let off = |sample: &[u32], i: usize| f64::from(sample[i]) - n * masses[i];
            let check = |values: Vec<f64>, expected: f64| {
                let Estimate { value, se } = Estimate::mean_of(&values);
                assert!(
                    (value - expected).abs() <= 5.0 * se + 2e-3,
                    "{masses:?} {size}: {value} for {expected}"
                );
            };
            for (i, p) in masses.iter().enumerate() {
                let first = if i == 0 { 1.0 } else { 0.0 };
                check(samples.iter().map(|sample| off(sample, i)).collect(), 0.0);
                check(samples.iter().map(|sample| off(sample, i).powi(2)).collect(), n * p * (1.0 - p));
                check(
                    samples.iter().map(|sample| off(sample, i) * off(sample, 0)).collect(),
                    n * p * (first - masses[0]),
                );
            }
        }
    }
}

/// Many atoms come from a list, with the repeats of a data set, or else from slices or aliases.
#[test]
fn streams_of_many_atoms_have_their_mean_and_variance() {
    let repeats = (1..=300).map(|k| format!("{}:{}", k * k, 1 + k % 7)).collect::<Vec<_>>().join(",");
    for dist in ["die(5000)", &format!("data({repeats})"), "binomial(1000,0.3)", "poisson(100000)"] {
        agrees_with_points(dist, "mean", 3);
        agrees_with_points(dist, "u-variance", 30);
    }
}

#[test]
fn the_exponentials_of_lanes() {
    for x in (-70_000..70_000).map(|k| f64::from(k) / 100.0) {
        assert!((Real::exp(f64x4::splat(x)).to_array()[0] / x.exp() - 1.0).abs() < 1e-15, "{x}");
        let single = (x / 9.0) as f32;
        let found = f64::from(Real::exp(f32x4::splat(single)).to_array()[0]);
        assert!((found / f64::from(single).exp() - 1.0).abs() < 3e-7, "{single}");
    }
}

#[test]
fn short_lists_are_sorted_as_the_library_sorts_them() {
    for size in 0..100 {
        let mut items: Vec<(u32, u32)> = (0..size).map(|k| ((k * k * 7 + k * size) % 23, k)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        sort_few(&mut items, |a, b| a.0.cmp(&b.0));
        assert_eq!(items, expected);
    }
}
