//! The binary's rayon pool, sized by the input. The main thread is one of its threads.

use std::num::NonZero;
use std::sync::{Mutex, Once, PoisonError};
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{allocator, pipeline};

/// With fewer cities or queries than this, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 30_000;

/// Each thread after the second needs this many cities or queries.
const ITEMS_PER_THREAD: usize = 150_000;

/// A larger `TRAVEL_THREADS` means this many.
const MAX_THREADS: usize = 256;

/// About the address space that a thread takes, for its stack and its buffers.
const THREAD_BYTES: usize = 4 << 20;

static RUNNING: Mutex<Option<(ThreadPool, Vec<JoinHandle<()>>)>> = Mutex::new(None);

/// Starts threads for this many cities or queries, unless they are too few or threads are running
/// already.
#[inline]
pub fn start(items: usize) {
    static STARTED: Once = Once::new();
    if items < WORTH_A_THREAD {
        return;
    }
    STARTED.call_once(|| {
        let threads = size(items, chosen_size(), || {
            thread::available_parallelism().map_or(1, NonZero::get)
        });
        // A thread that runs out of memory while it starts would abort the process.
        if threads == 1 || !allocator::has_room(threads * THREAD_BYTES) {
            return;
        }
        allocator::share_one_heap_if_limited();
        let mut handles = Vec::new();
        // A thread that cannot start never takes any work, so the others do it all.
        let spawn = |worker: rayon_core::ThreadBuilder| {
            handles.extend(thread::Builder::new().spawn(|| worker.run()).ok());
            Ok(())
        };
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread()
            .spawn_handler(spawn)
            .build();
        *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) =
            pool.ok().map(|pool| (pool, handles));
    });
}

/// Ends the threads, so that the main thread is the last, and frees the memory.
///
/// Linux keeps freed pages for the core that freed them. If that is another's, the next run's main
/// thread gets pages that were never used, which in a virtual machine can triple the time of a
/// whole run.
pub fn stop() {
    let Some((pool, handles)) = RUNNING
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .take()
    else {
        return;
    };
    drop(pool);
    for handle in handles {
        pipeline::spin(|| handle.is_finished().then_some(()));
        let _ = handle.join();
    }
}

fn chosen_size() -> Option<NonZero<usize>> {
    std::env::var("TRAVEL_THREADS").ok()?.parse().ok()
}

fn size(items: usize, chosen: Option<NonZero<usize>>, cores: impl FnOnce() -> usize) -> usize {
    let threads = chosen.map_or_else(|| cores().min(2 + items / ITEMS_PER_THREAD), NonZero::get);
    threads.min(MAX_THREADS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pool_grows_with_the_input_up_to_the_cores_unless_a_size_is_chosen() {
        assert_eq!(size(WORTH_A_THREAD, None, || 16), 2);
        assert_eq!(size(400_000, None, || 16), 4);
        assert_eq!(size(10_000_000, None, || 16), 16);
        assert_eq!(size(10_000_000, None, || 1), 1);
        assert_eq!(size(400_000, NonZero::new(7), || 2), 7);
        assert_eq!(size(400_000, NonZero::new(usize::MAX), || 2), MAX_THREADS);
    }
}
