//! The binary's rayon pool, sized by the input. The main thread is one of its threads.

use std::num::NonZero;
use std::sync::Once;
use std::thread;

use rayon_core::ThreadPoolBuilder;

use super::allocator;

/// With fewer cities or queries than this, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 30_000;

/// Each thread after the second needs this many cities or queries.
const ITEMS_PER_THREAD: usize = 150_000;

/// A larger `TRAVEL_THREADS` means this many.
const MAX_THREADS: usize = 256;

/// About the address space that a thread takes, for its stack and its buffers.
const THREAD_BYTES: usize = 4 << 20;

/// Starts threads for this many cities or queries, unless they are too few or threads are running already.
pub fn start(items: usize) {
    static STARTED: Once = Once::new();
    if items < WORTH_A_THREAD {
        return;
    }
    STARTED.call_once(|| {
        let threads = size(items, chosen_size(), || thread::available_parallelism().map_or(1, NonZero::get));
        // A thread that runs out of memory while it starts would abort the process.
        if threads == 1 || !allocator::has_room(threads * THREAD_BYTES) {
            return;
        }
        allocator::share_one_heap();
        // A thread that cannot start never takes any work, so the others do it all.
        let spawn = |worker: rayon_core::ThreadBuilder| {
            let _ = thread::Builder::new().spawn(|| worker.run());
            Ok(())
        };
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).use_current_thread().spawn_handler(spawn).build();
        // The threads last as long as the process.
        std::mem::forget(pool);
    });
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
