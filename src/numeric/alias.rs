//! The alias method of Walker (1977), set up as by Vose (1991).
//! It draws from one 64-bit word: rand_distr's takes two and is thrice as slow.

const OTHER_BITS: u32 = 22;

/// For up to 2²² outcomes. Each one's chance is right to 2⁻⁴² of the average chance.
pub struct Alias {
    /// A threshold in the high bits and another index in the low ones. A slot keeps its own index if the
    /// word's remaining bits are below the threshold.
    slots: Vec<u64>,
    index_bits: u32,
}

impl Alias {
    pub fn new(masses: &[f64]) -> Self {
        let size = masses.len().next_power_of_two().max(2);
        let scale = size as f64 / masses.iter().sum::<f64>();
        let mut fill: Vec<f64> = masses.iter().map(|mass| mass * scale).collect();
        fill.resize(size, 0.0);
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..size).partition(|&i| fill[i] < 1.0);
        let mut slots: Vec<u64> = (0..size as u64).collect();
        let mut donor = 0;
        while let Some(slot) = short.pop() {
            // Once the tall slots have run out, what is missing is rounding error.
            donor = tall.last().copied().unwrap_or(donor);
            slots[slot] = (fill[slot] * 2f64.powi(64)) as u64 >> OTHER_BITS << OTHER_BITS | donor as u64;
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
        let slot = self.slots[index as usize];
        let (chance, threshold) = (word << self.index_bits >> OTHER_BITS, slot >> OTHER_BITS);
        // A mask by arithmetic, because wasm engines turn a select into a branch that they cannot predict.
        let keep = (chance.wrapping_sub(threshold) >> (64 - OTHER_BITS)) as u32;
        let other = slot as u32 & ((1 << OTHER_BITS) - 1);
        other ^ ((other ^ index) & keep)
    }
}
