//! A build in several shares, which only far larger graphs get, against walking step by step.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::build;

/// From nearly a permutation to wholly random, so that there are long cycles as well as bushes.
fn graphs() -> impl Strategy<Value = Vec<u32>> {
    (1..3000u32, 0..12u32).prop_flat_map(|(cities, rarity)| {
        let permutation = Just((0..cities).collect::<Vec<u32>>()).prop_shuffle();
        let changes = prop::collection::vec((0..cities, 0..cities), 0..=(2 * cities as usize) >> rarity);
        (permutation, changes).prop_map(|(mut successors, changes)| {
            changes.into_iter().for_each(|(city, successor)| successors[city as usize] = successor);
            successors
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn shares_on_any_number_of_threads_give_the_same_walks(successors in graphs(), shares in 2..9usize) {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(shares).build().unwrap();
        let graph = pool.install(|| build(successors.clone(), shares));
        let mut ends: Vec<u32> = (0..successors.len() as u32).collect();
        for steps in 0..3000u64 {
            if steps < 5 || steps.is_power_of_two() || steps == 2999 {
                prop_assert_eq!(&graph.jump_all(steps), &ends, "{} steps", steps);
            }
            ends.iter_mut().for_each(|end| *end = successors[*end as usize]);
        }
    }
}
