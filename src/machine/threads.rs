//! Sharing work among the threads of the rayon pool that the caller is in. Outside a pool, work
//! runs in turn.

/// How many threads the calling thread's work can be shared among.
pub fn count() -> usize {
    #[cfg(feature = "rayon")]
    if rayon_core::current_thread_index().is_some() {
        return rayon_core::current_num_threads();
    }
    1
}

/// Runs both tasks: the first on this thread, and the second on another if one is free.
pub fn join<A: Send, B: Send>(
    here: impl FnOnce() -> A + Send,
    beside: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "rayon")]
    if count() > 1 {
        return rayon_core::join(here, beside);
    }
    (here(), beside())
}

/// Does the work for every share, side by side, and returns the outcomes in order.
/// A single share never leaves the calling thread.
pub fn map<Share: Send, Outcome: Send>(
    shares: impl IntoIterator<Item = Share>,
    work: impl Fn(Share) -> Outcome + Sync,
) -> Vec<Outcome> {
    map_halves(shares.into_iter().collect(), &work)
}

fn map_halves<Share: Send, Outcome: Send>(
    mut shares: Vec<Share>,
    work: &(dyn Fn(Share) -> Outcome + Sync),
) -> Vec<Outcome> {
    if shares.len() <= 1 {
        return shares.into_iter().map(work).collect();
    }
    let later_shares = shares.split_off(shares.len() / 2);
    let (mut outcomes, later) = join(
        || map_halves(shares, work),
        || map_halves(later_shares, work),
    );
    outcomes.extend(later);
    outcomes
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    #[test]
    fn outcomes_come_in_the_order_of_their_shares() {
        for pool in &*crate::tests::POOLS {
            let doubled = pool.install(|| super::map(0..9, |share| 2 * share));
            assert_eq!(doubled, [0, 2, 4, 6, 8, 10, 12, 14, 16]);
        }
    }
}
