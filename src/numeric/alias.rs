//! Walker's alias method from one 64-bit word: rand_distr's takes two and is thrice as slow.

pub struct Alias {
    /// A slot keeps its own index if the word's remaining bits are below the threshold.
    slots: Vec<(u64, u32)>,
    index_bits: u32,
}

impl Alias {
    pub fn new(masses: &[f64]) -> Self {
        let size = masses.len().next_power_of_two().max(2);
        let scale = size as f64 / masses.iter().sum::<f64>();
        let mut fill: Vec<f64> = masses.iter().map(|mass| mass * scale).collect();
        fill.resize(size, 0.0);
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..size).partition(|&i| fill[i] < 1.0);
        let mut slots: Vec<(u64, u32)> = (0..size as u32).map(|i| (0, i)).collect();
        let mut donor = 0;
        while let Some(slot) = short.pop() {
            // Once the tall slots have run out, what is missing is rounding error.
            donor = tall.last().copied().unwrap_or(donor);
            slots[slot] = ((fill[slot] * 2f64.powi(64)) as u64, donor as u32);
            fill[donor] -= 1.0 - fill[slot];
            if fill[donor] < 1.0 {
                short.extend(tall.pop());
            }
        }
        Self { slots, index_bits: size.trailing_zeros() }
    }

    #[inline]
    pub fn pick(&self, word: u64) -> u32 {
        let index = (word >> (64 - self.index_bits)) as u32;
        let (threshold, other) = self.slots[index as usize];
        // A mask, because the wasm engines turn a select into a branch that they cannot predict.
        let keep = u32::from(word << self.index_bits < threshold).wrapping_neg();
        other ^ ((other ^ index) & std::hint::black_box(keep))
    }
}
