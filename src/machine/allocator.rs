//! The binary's memory: huge pages for large blocks, and a message when it runs out.
//!
//! With ordinary pages, page faults would be a third of a full-size run.

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::sync::Mutex;

cfg_select! {
    target_os = "linux" => {
        static PAGES: super::huge_pages::HugePages = super::huge_pages::HugePages::new();
    }
    _ => {
        static PAGES: std::alloc::System = std::alloc::System;
    }
}

/// Lets all other code use plain `Vec`.
pub struct Allocator;

// SAFETY: each method hands its arguments, and so its caller's guarantees, to an allocator.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { PAGES.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { PAGES.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { PAGES.realloc(block, layout, new_size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { PAGES.dealloc(block, layout) }
    }
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        exit_for_lack_of_memory();
    }
    block
}

fn exit_for_lack_of_memory() -> ! {
    // Any other thread that runs out waits here, so the message appears once.
    static EXITING: Mutex<()> = Mutex::new(());
    let _first = EXITING.lock();
    let _ = std::io::stderr().write_all(b"error: out of memory\n");
    std::process::exit(1)
}

/// Keeps later large blocks out of child processes, whose peak memory they would add to. All that a
/// child needs until it starts its program, such as its arguments, must exist before this call.
pub fn hide_later_blocks_from_children() {
    #[cfg(target_os = "linux")]
    PAGES.hide_later_blocks();
}

/// Whether the process may still grow by this much. Touches no memory.
pub fn has_room(bytes: usize) -> bool {
    cfg_select! {
        target_os = "linux" => super::huge_pages::can_map(bytes),
        _ => Vec::<u8>::new().try_reserve_exact(bytes).is_ok(),
    }
}

/// Whether a limit on the process could make an allocation fail.
pub fn is_capped() -> bool {
    cfg_select! {
        unix => {
            use rustix::process::{Resource, getrlimit};
            [Resource::As, Resource::Data].into_iter().any(|resource| getrlimit(resource).current.is_some())
        }
        _ => false,
    }
}

/// Under a limit on the address space, keeps glibc from reserving 64 MiB for each new thread, which
/// would use up what [`has_room`] has found.
pub fn share_one_heap_if_limited() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if is_capped() {
        // SAFETY: the call takes only numbers, and may be made at any time.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
