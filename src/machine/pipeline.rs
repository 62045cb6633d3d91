//! Work on a stream of pieces, on all threads, with the first and the last stage of each piece in
//! order.
//!
//! ```text
//! thread 1:  take 0 | work 0 ...... | finish 0 | take 2 | work 2 ...... | finish 2
//! thread 2:           take 1 | work 1 ...... | finish 1 | take 3 | work 3 ...... | finish 3
//! ```
//!
//! A piece stays with one thread, and so in that core's cache.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::threads;

/// Waking a sleeping core is slow, so a wait this short is spent awake. On a busy machine, a longer
/// one would keep the awaited thread off the core.
const SPIN: Duration = Duration::from_micros(25);

/// Each thread reuses one `Piece`. The stream ends when `take` or `finish` breaks. A piece for
/// which `take` did not break is always worked on and finished.
///
/// No stage may share its own work among threads: while it waited, its thread could take a later
/// piece.
pub fn run<Piece: Default>(
    take: impl FnMut(&mut Piece) -> ControlFlow<()> + Send,
    work: impl Fn(&mut Piece) + Sync,
    finish: impl FnMut(&mut Piece) -> ControlFlow<()> + Send,
) {
    let (take, finish) = (Mutex::new(take), Mutex::new(finish));
    let (taken, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let has_ended = AtomicBool::new(false);
    let turn_passed = Condvar::new();

    threads::map(0..threads::count(), |_| {
        let mut piece = Piece::default();
        loop {
            let mut take = lock(&take);
            if has_ended.load(Ordering::Relaxed) || take(&mut piece).is_break() {
                return has_ended.store(true, Ordering::Relaxed);
            }
            let number = taken.fetch_add(1, Ordering::Relaxed);
            drop(take);

            let mut turn = Turn {
                number,
                finish: &finish,
                finished: &finished,
                passed: &turn_passed,
            };
            work(&mut piece);
            if turn.wait()(&mut piece).is_break() {
                has_ended.store(true, Ordering::Relaxed);
            }
        }
    });
}

/// A piece's place in the order. Dropping it lets the next piece go, so that a panic blocks no
/// other thread.
struct Turn<'a, Finish> {
    number: usize,
    finish: &'a Mutex<Finish>,
    finished: &'a AtomicUsize,
    passed: &'a Condvar,
}

impl<Finish> Turn<'_, Finish> {
    fn wait(&mut self) -> MutexGuard<'_, Finish> {
        let is_due = || self.finished.load(Ordering::Relaxed) == self.number;
        spin(|| is_due().then_some(()));
        self.passed
            .wait_while(lock(self.finish), |_| !is_due())
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Finish> Drop for Turn<'_, Finish> {
    fn drop(&mut self) {
        let (finished, passed) = (self.finished, self.passed);
        let guard = self.wait();
        finished.fetch_add(1, Ordering::Relaxed);
        drop(guard);
        passed.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    spin(|| mutex.try_lock().ok())
        .unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Polls for a short while.
pub(super) fn spin<T>(poll: impl Fn() -> Option<T>) -> Option<T> {
    poll().or_else(|| {
        let start = Instant::now();
        while start.elapsed() < SPIN {
            std::hint::spin_loop();
            if let Some(ready) = poll() {
                return Some(ready);
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Doubles the numbers from 0 on, until it has finished `last`. Returns how many it took, and
    /// the doubles.
    fn double(threads: usize, last: u32, panics_at: u32) -> (u32, Vec<u32>) {
        let (mut taken, mut doubles) = (0, Vec::new());
        let take = |piece: &mut u32| {
            *piece = taken;
            taken += 1;
            if *piece < 1000 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let work = |piece: &mut u32| {
            assert_ne!(*piece, panics_at);
            *piece *= 2;
        };
        let finish = |piece: &mut u32| {
            doubles.push(*piece);
            if *piece < 2 * last {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let pool = rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| run(take, work, finish));
        (taken, doubles)
    }

    #[test]
    fn every_piece_that_was_taken_is_finished_in_order() {
        for threads in [1, 2, 3, 8] {
            let (taken, doubles) = double(threads, 500, u32::MAX);
            assert!((501..=500 + threads as u32).contains(&taken), "{taken}");
            assert!(doubles.into_iter().eq((0..taken).map(|number| 2 * number)));
        }
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        assert!(std::panic::catch_unwind(|| double(3, 500, 100)).is_err());
    }
}
