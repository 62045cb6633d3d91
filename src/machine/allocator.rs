//! The binary's allocator: huge pages for large blocks, and a message when memory runs out.
//!
//! With ordinary pages, page faults would be a third of a full-size run.

#[cfg(not(target_os = "linux"))]
use std::alloc::System as Pages;
use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(target_os = "linux")]
use super::huge_pages::{HugePages as Pages, prepare};
use super::threads;

/// Lets all other code use plain `Vec`.
pub struct Allocator;

// SAFETY: each method hands its arguments, and so its caller's guarantees, to an allocator.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { Pages.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { Pages.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { Pages.realloc(block, layout, new_size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { Pages.dealloc(block, layout) }
    }
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let _ = std::io::stderr().write_all(b"error: out of memory\n");
        std::process::exit(1);
    }
    block
}

/// Runs `work`, while the second core gets about `bytes` of memory ready for what follows.
pub fn prepare_during<T>(items: usize, bytes: usize, work: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    let work = || {
        let outcome = work();
        is_done.store(true, Ordering::Relaxed);
        outcome
    };
    threads::join(items, work, || prepare(bytes, || !is_done.load(Ordering::Relaxed))).0
}

#[cfg(not(target_os = "linux"))]
fn prepare(_: usize, _: impl Fn() -> bool) {}
