//! Sorting for short lists. The library's sort is compiled anew for each type and order, at 5 kB of wasm a time.

use std::cmp::Ordering;

/// A stable sort, slower than the library's. All its callers share one copy.
pub fn sort_few<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &|a, b| order(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(size: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..size).collect();
    sources.sort_by(|&a, &b| order(a, b));
    for place in 0..size {
        // An item that lay in an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}
