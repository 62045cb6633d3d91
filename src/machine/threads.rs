//! The second core: one helper thread, started when it is first worth having.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, TryLockError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::cores;

/// With fewer cities or queries than this, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 30_000;

/// Waking a sleeping core is slow, so a wait this short is spent awake.
const SPIN: Duration = Duration::from_micros(200);

/// Work for whichever thread locks it first. That thread keeps the lock until the work is done.
type Job = Mutex<Option<&'static mut (dyn FnMut() + Send)>>;

struct Helper {
    /// `None` ends the thread.
    jobs: Sender<Option<Arc<Job>>>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

static HELPER: OnceLock<Option<Helper>> = OnceLock::new();

fn start_helper() -> Option<Helper> {
    if std::env::var_os("TRAVEL_THREADS").is_some_and(|threads| threads == "1") {
        return None;
    }
    let (jobs, inbox) = mpsc::channel();
    let thread = cores::spawn_on_another(move || help(&inbox))?;
    Some(Helper { jobs, thread: Mutex::new(Some(thread)) })
}

fn help(inbox: &Receiver<Option<Arc<Job>>>) {
    while let Some(job) = spin(|| inbox.try_recv().ok()).or_else(|| inbox.recv().ok()).flatten() {
        complete(&job);
    }
}

/// Ends the helper, if there is one, so that the main thread is the last and frees the memory.
///
/// Linux keeps freed pages for the core that freed them. If that is the helper's, the next run's main thread
/// gets pages that were never used, which in a virtual machine can double the time of a whole run.
pub fn dismiss_helper() {
    let Some(Some(helper)) = HELPER.get() else { return };
    let _ = helper.jobs.send(None);
    if let Some(thread) = helper.thread.lock().ok().and_then(|mut thread| thread.take()) {
        spin(|| thread.is_finished().then_some(()));
        let _ = thread.join();
    }
}

/// Returns once the job is done, by this thread or the other.
fn complete(job: &Job) {
    let try_lock = || match job.try_lock() {
        Err(TryLockError::WouldBlock) => None,
        locked => Some(locked.ok()),
    };
    let mut job =
        spin(try_lock).flatten().unwrap_or_else(|| job.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some(work) = job.take() {
        work();
    }
}

struct CompleteOnDrop(Arc<Job>);

impl Drop for CompleteOnDrop {
    fn drop(&mut self) {
        complete(&self.0);
    }
}

/// Runs both tasks: side by side if they cover enough `items` and a thread can be had, or else in turn.
pub fn join<A, B: Send>(items: usize, here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    let Some(helper) = (items >= WORTH_A_THREAD).then(|| HELPER.get_or_init(start_helper).as_ref()).flatten()
    else {
        return (here(), beside());
    };
    let (mut beside, mut second) = (Some(beside), None);
    let first = {
        let work: &mut (dyn FnMut() + Send) = &mut || second = beside.take().map(|task| task());
        // SAFETY: only the lifetime changes. `job` is dropped before `work`, also in a panic, and by then
        // the reference has been taken out of the job and its one use is over.
        let work = unsafe {
            std::mem::transmute::<&mut (dyn FnMut() + Send), &'static mut (dyn FnMut() + Send)>(work)
        };
        let job = CompleteOnDrop(Arc::new(Mutex::new(Some(work))));
        // If the helper is gone, the drop does the work.
        let _ = helper.jobs.send(Some(Arc::clone(&job.0)));
        here()
    };
    (first, second.expect("the second task panicked"))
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
            spin(|| is_due().then_some(()));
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

/// Polls for a short while.
fn spin<T>(poll: impl Fn() -> Option<T>) -> Option<T> {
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
