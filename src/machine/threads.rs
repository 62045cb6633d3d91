//! The second core.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// With fewer cities or queries than this, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 30_000;

/// Waking a sleeping core can take as long as this, so a shorter wait is spent awake.
const SPIN: Duration = Duration::from_micros(1000);

fn has_second_core() -> bool {
    static ALLOWED: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("TRAVEL_THREADS").is_none_or(|threads| threads != "1") && cores::several()
    });
    *ALLOWED
}

/// Runs both tasks: side by side if they cover enough `items` and a thread can be had, or else in turn.
pub fn join<A, B: Send>(items: usize, here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    if items < WORTH_A_THREAD || !has_second_core() {
        return (here(), beside());
    }
    let task = Mutex::new(Some(beside));
    let run_if_unclaimed = || {
        let task = task.lock().unwrap_or_else(PoisonError::into_inner).take();
        task.map(|task| task())
    };
    let started = AtomicBool::new(false);
    let busy_core = cores::current();
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || {
            started.store(true, Ordering::Relaxed);
            cores::avoid(busy_core);
            run_if_unclaimed()
        });
        if helper.is_ok() && !started.load(Ordering::Relaxed) {
            thread::yield_now();
        }
        let first = here();
        let second = run_if_unclaimed().or_else(|| {
            let helper = helper.ok()?;
            spin_until(|| helper.is_finished());
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        (first, second.expect("one of the two threads ran the task"))
    })
}

/// Makes the pieces `0..pieces` on up to two threads, and consumes them in order, up to the first error.
///
/// `make` fills a buffer that its thread reuses.
pub fn in_order<Buffer: Default, E: Send>(
    items: usize,
    pieces: usize,
    make: impl Fn(usize, &mut Buffer) -> Result<(), E> + Sync,
    consume: impl FnMut(&Buffer) -> Result<(), E> + Send,
) -> Result<(), E> {
    const FAILED: usize = usize::MAX;
    let (claimed, turn) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let (consume, turn_passed) = (Mutex::new(consume), Condvar::new());
    let work = || {
        let mut buffer = Buffer::default();
        loop {
            let piece = claimed.fetch_add(1, Ordering::Relaxed);
            if piece >= pieces {
                return Ok(());
            }
            let made = make(piece, &mut buffer);
            let is_due = || turn.load(Ordering::Relaxed) >= piece;
            spin_until(is_due);
            let consume = consume.lock().unwrap_or_else(PoisonError::into_inner);
            let mut consume =
                turn_passed.wait_while(consume, |_| !is_due()).unwrap_or_else(PoisonError::into_inner);
            if turn.load(Ordering::Relaxed) == FAILED {
                return Ok(());
            }
            let outcome = made.and_then(|()| consume(&buffer));
            turn.store(if outcome.is_ok() { piece + 1 } else { FAILED }, Ordering::Relaxed);
            drop(consume);
            turn_passed.notify_one();
            outcome?;
        }
    };
    let (here, beside) = join(items, work, work);
    here.and(beside)
}

fn spin_until(is_done: impl Fn() -> bool) {
    if !is_done() {
        let start = Instant::now();
        while !is_done() && start.elapsed() < SPIN {
            thread::yield_now();
        }
    }
}

#[cfg(target_os = "linux")]
mod cores {
    fn allowed() -> Option<libc::cpu_set_t> {
        // SAFETY: all zeros is an empty set, and the call is told the set's size.
        unsafe {
            let mut cores = std::mem::zeroed();
            (libc::sched_getaffinity(0, size_of_val(&cores), &mut cores) == 0).then_some(cores)
        }
    }

    pub fn several() -> bool {
        // SAFETY: the set is initialised.
        allowed().is_none_or(|cores| unsafe { libc::CPU_COUNT(&cores) } > 1)
    }

    pub fn current() -> Option<usize> {
        // SAFETY: the call has no requirements.
        usize::try_from(unsafe { libc::sched_getcpu() }).ok()
    }

    pub fn avoid(core: Option<usize>) {
        if let (Some(core), Some(mut cores)) = (core, allowed()) {
            // SAFETY: the set holds every core of the machine, or `allowed` would have failed.
            unsafe {
                libc::CPU_CLR(core, &mut cores);
                libc::sched_setaffinity(0, size_of_val(&cores), &cores);
            }
        }
    }
}
