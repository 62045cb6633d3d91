//! Seeded graphs and step counts, made apart from the product's generator.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub const SHAPES: u32 = 12;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    /// Of any size up to 64 bits, and often near the number of cities or a power of two.
    pub fn steps(&mut self, cities: u32) -> u64 {
        match self.below(5) {
            0 => self.below(6).into(),
            1 => self.below(cities.isqrt() + 2).into(),
            2 => self.below(cities + 2).into(),
            3 => (u64::MAX >> self.below(64)).wrapping_add(self.below(3).into()),
            _ => self.0.next_u64() >> self.below(64),
        }
    }

    pub fn digits(&mut self, most: u32) -> String {
        (0..=self.below(most))
            .map(|_| char::from(b'0' + self.below(10) as u8))
            .collect()
    }

    fn shuffled(&mut self, count: u32) -> Vec<u32> {
        let mut order: Vec<u32> = (0..count).collect();
        (1..count).for_each(|last| order.swap(last as usize, self.below(last + 1) as usize));
        order
    }

    /// Numbered along its walks, against them, or at random.
    pub fn graph(&mut self, shape: u32, cities: u32) -> Vec<u32> {
        let (width, permutation) = (1 + self.below(70), self.shuffled(cities));
        let mut successor = |city: u32| match shape {
            0 => self.below(cities),
            1 => permutation[city as usize],
            2 => (city + 1) % cities,
            // Parallel chains, around the number at which the build changes its method.
            3 => city.saturating_sub(width),
            4 => city.checked_sub(1).unwrap_or(cities / 2),
            5 => city.saturating_sub(1 + self.below(width)),
            6 => city / (width % 4 + 2),
            7 => (city / width * width + (city + 1) % width).min(cities - 1),
            // A few cuts and shortcuts in one chain: combs, and tails on many cycles.
            8 if self.below(cities) < width => self.below(cities),
            8 => city.saturating_sub(1),
            9 if city.isqrt().pow(2) == city => (city.isqrt() + 1).pow(2).min(cities - 1),
            9 => city - 1,
            10 if self.below(cities) < width => self.below(cities),
            10 => permutation[city as usize],
            _ => city + self.below((cities - city).min(width)),
        };
        let successors: Vec<u32> = (0..cities).map(&mut successor).collect();
        let labels = match self.below(3) {
            0 => return successors,
            1 => (0..cities).rev().collect(),
            _ => self.shuffled(cities),
        };
        let mut relabelled = successors.clone();
        for (&label, &successor) in labels.iter().zip(&successors) {
            relabelled[label as usize] = labels[successor as usize];
        }
        relabelled
    }
}
