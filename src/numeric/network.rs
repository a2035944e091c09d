//! The sorting networks of Batcher (1968), on each of four lanes. They never branch on a value.

use super::lanes::{BLOCK, Lanes, f32x4, f64x4, i32x4};
use std::array::from_fn;

/// So many values are ordered in registers.
const FEW: usize = 8;

macro_rules! order {
    ($values:ident: $(($low:tt $high:tt))*) => {$(
        let (a, b) = ($values[$low], $values[$high]);
        ($values[$low], $values[$high]) = (a.fast_min(b), a.fast_max(b));
    )*};
}

/// Orders up to `FEW` values as if the rest were infinite.
#[inline(always)]
fn padded(values: &mut [f32x4], network: impl FnOnce(&mut [f32x4; FEW])) {
    let mut few = from_fn(|k| values.get(k).copied().unwrap_or(f32x4::INFINITY));
    network(&mut few);
    for (k, value) in few.into_iter().enumerate() {
        values.get_mut(k).into_iter().for_each(|slot| *slot = value);
    }
}

/// Splits more than one value after the largest power of two that leaves some over.
#[inline(always)]
fn halves(values: &mut [f32x4]) -> (&mut [f32x4], &mut [f32x4]) {
    values.split_at_mut(1 << (values.len() - 1).ilog2())
}

/// Nanoseconds for one lane's `sort`.
pub fn cost(size: u32) -> f64 {
    let size = f64::from(size.next_multiple_of(FEW as u32));
    size * (0.1 + 0.024 * size.log2().powi(2))
}

pub fn sort(values: &mut [f32x4]) {
    if values.len() <= FEW {
        return padded(values, |few| {
            order!(few: (0 1) (2 3) (4 5) (6 7) (0 2) (1 3) (4 6) (5 7) (1 2) (5 6));
            order!(few: (0 4) (1 5) (2 6) (3 7) (2 4) (3 5) (1 2) (3 4) (5 6));
        });
    }
    let (first, second) = halves(values);
    sort(first);
    sort(second);
    first.reverse();
    merge(values);
}

/// Sorts values that first descend and then ascend.
pub fn merge(values: &mut [f32x4]) {
    if values.len() <= FEW {
        return padded(values, |few| {
            order!(few: (0 4) (1 5) (2 6) (3 7) (0 2) (1 3) (4 6) (5 7) (0 1) (2 3) (4 5) (6 7));
        });
    }
    let (first, second) = halves(values);
    for (low, high) in first.iter_mut().zip(second.iter_mut()) {
        (*low, *high) = (low.fast_min(*high), low.fast_max(*high));
    }
    merge(first);
    merge(second);
}

/// Overwrites the last bit of x with that of `tag`, which then travels with it through a network.
#[inline(always)]
pub fn tagged(x: f32x4, tag: i32x4) -> f32x4 {
    bytemuck::cast((bytemuck::cast::<_, i32x4>(x) & i32x4::splat(-2)) | tag)
}

/// How many values have the tag 0, and the sum of their places.
#[inline]
pub fn untagged(values: &[f32x4]) -> [f64x4; 2] {
    let (mut counts, mut sums) = (f64x4::ZERO, f64x4::ZERO);
    for (block, start) in values.chunks(BLOCK).zip((0u32..).step_by(BLOCK)) {
        // Going down, the running count is added once for each place.
        let (mut count, mut sum) = (i32x4::ZERO, i32x4::ZERO);
        for &value in block.iter().rev() {
            sum += count;
            count += !bytemuck::cast::<_, i32x4>(value) & i32x4::ONE;
        }
        counts += f64x4::from_whole(count);
        sums += f64x4::from_whole(sum) + f64::from(start) * f64x4::from_whole(count);
    }
    [counts, sums]
}

/// Counts the pairs that are out of order, and leaves the values sorted to within their last bits.
pub fn inversions(values: &mut [f32x4]) -> f64x4 {
    // Up to here, comparing all pairs is quicker than merging.
    if values.len() <= 32 {
        let count = compared_in_pairs(values);
        sort(values);
        return count;
    }
    let (first, second) = halves(values);
    let (size, within) = (first.len() as f64, inversions(first) + inversions(second));
    first.reverse();
    first.iter_mut().for_each(|x| *x = tagged(*x, i32x4::ZERO));
    second.iter_mut().for_each(|x| *x = tagged(*x, i32x4::ONE));
    merge(values);
    // Each of the first half has moved up by the number of the second half that are smaller.
    let [_, places] = untagged(values);
    within + places - 0.5 * size * (size - 1.0)
}

/// The same count in n² steps, four later values at a time. Each has its own count, so that no addition waits.
pub fn compared_in_pairs(values: &[f32x4]) -> f64x4 {
    let above = |earlier: f32x4, later: f32x4| bytemuck::cast::<_, i32x4>(earlier.simd_gt(later));
    let mut counts = [i32x4::ZERO; 4];
    for (block, group) in values.chunks(4).enumerate() {
        let later: [f32x4; 4] = from_fn(|k| group.get(k).copied().unwrap_or(f32x4::INFINITY));
        for &y in &values[..4 * block] {
            (0..4).for_each(|k| counts[k] -= above(y, later[k]));
        }
        (1..4).for_each(|j| (0..j).for_each(|i| counts[i] -= above(later[i], later[j])));
    }
    f64x4::from_whole((counts[0] + counts[1]) + (counts[2] + counts[3]))
}
