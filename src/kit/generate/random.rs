//! Seeded random numbers. The ranges and the shuffle are written here, so that no upgrade changes
//! them.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

#[derive(Clone)]
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 5557))
    }

    /// From `least` to `most`, both included.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        least + ((u128::from(self.0.next_u64()) * (u128::from(most - least) + 1)) >> 64) as u64
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.between(0, u64::from(bound) - 1) as u32
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// The numbers below `count` in random order.
    pub fn permutation(&mut self, count: u32) -> Vec<u32> {
        let mut order: Vec<u32> = (0..count).collect();
        for last in (1..count).rev() {
            order.swap(last as usize, self.below(last + 1) as usize);
        }
        order
    }
}
