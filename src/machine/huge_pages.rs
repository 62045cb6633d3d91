//! Large blocks on huge pages, on Linux. Small blocks are the system allocator's.
//!
//! The first large blocks are packed into one arena, which is never reused. The rest get a mapping each.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

const HUGE_PAGE: usize = 2 << 20;

/// From this size on, clearing a whole huge page is cheaper than the faults of ordinary pages.
const LARGE: usize = 256 << 10;

/// From this size on, a block goes into the arena if that exists already.
const MEDIUM: usize = 96 << 10;

/// Enough for a run at a judge's limits.
const ARENA_BYTES: usize = 16 << 20;

/// Blocks in the arena are aligned to a cache line.
const ALIGNMENT: usize = 64;

static ARENA: OnceLock<AtomicPtr<u8>> = OnceLock::new();
static ARENA_USED: AtomicUsize = AtomicUsize::new(0);

pub struct HugePages;

/// Null if it could not be mapped.
fn arena() -> *mut u8 {
    ARENA.get_or_init(|| AtomicPtr::new(map(ARENA_BYTES))).load(Ordering::Relaxed)
}

fn is_in_arena(block: *mut u8) -> bool {
    ARENA.get().is_some() && !arena().is_null() && block.addr().wrapping_sub(arena().addr()) < ARENA_BYTES
}

/// Whether the limits on the process allow a new mapping of this length.
pub fn can_map(length: usize) -> bool {
    let length = length.next_multiple_of(HUGE_PAGE);
    let block = map(length);
    // SAFETY: nothing else knows of the mapping.
    !block.is_null() && unsafe { libc::munmap(block.cast(), length) } == 0
}

/// The length of a block's own mapping, or `None` if the block is small.
fn mapped_length(layout: Layout) -> Option<usize> {
    (layout.size() >= LARGE && layout.align() <= ALIGNMENT).then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

/// A zeroed block on huge pages, null if there is no memory, or `None` if the system allocator should serve.
fn allocate(layout: Layout) -> Option<*mut u8> {
    let least = if ARENA.get().is_some() { MEDIUM } else { LARGE };
    if (least..=ARENA_BYTES).contains(&layout.size()) && layout.align() <= ALIGNMENT && !arena().is_null() {
        let claim =
            |used| Some(used + layout.size().next_multiple_of(ALIGNMENT)).filter(|&end| end <= ARENA_BYTES);
        if let Ok(offset) = ARENA_USED.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
            return Some(arena().wrapping_add(offset));
        }
    }
    mapped_length(layout).map(map)
}

/// Works for the arena's last block, while there is room.
fn grow_in_place(block: *mut u8, size: usize, new_size: usize) -> bool {
    let end = |size: usize| block.addr() - arena().addr() + size.next_multiple_of(ALIGNMENT);
    end(new_size) <= ARENA_BYTES
        && ARENA_USED.compare_exchange(end(size), end(new_size), Ordering::Relaxed, Ordering::Relaxed).is_ok()
}

/// Fresh zeroed memory on a huge page's boundary, or null.
fn map(length: usize) -> *mut u8 {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new anonymous mapping aliases nothing, and the other calls stay within it.
    unsafe {
        let padded = libc::mmap(ptr::null_mut(), length + HUGE_PAGE, access, kind, -1, 0);
        if padded == libc::MAP_FAILED {
            return ptr::null_mut();
        }
        let lead = padded.addr().wrapping_neg() % HUGE_PAGE;
        let block = padded.byte_add(lead);
        if lead > 0 {
            libc::munmap(padded, lead);
        }
        libc::munmap(block.byte_add(length), HUGE_PAGE - lead);
        libc::madvise(block, length, libc::MADV_HUGEPAGE);
        // Linux counts what a child has between fork and exec towards the peak memory of the program it starts.
        libc::madvise(block, length, libc::MADV_DONTFORK);
        block.cast()
    }
}

// SAFETY: a block's address and layout decide where it came from, so it goes back there. Mappings and
// claims on the arena are aligned, zeroed, at least as long as their layouts, and never overlap.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        allocate(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        allocate(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a live block that was allocated with this layout.
        unsafe {
            match mapped_length(layout) {
                _ if is_in_arena(block) => {}
                Some(length) => _ = libc::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller guarantees a live block of this layout, and a new size that is valid with
        // its alignment. A copy is no longer than either block.
        unsafe {
            let new_layout = Layout::from_size_align_unchecked(new_size, layout.align());
            match (is_in_arena(block), mapped_length(layout), mapped_length(new_layout)) {
                (true, ..) if new_size <= layout.size() || grow_in_place(block, layout.size(), new_size) => {
                    block
                }
                (false, None, None) => System.realloc(block, layout, new_size),
                (false, Some(old), Some(new)) => {
                    match libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) {
                        libc::MAP_FAILED => ptr::null_mut(),
                        moved => moved.cast(),
                    }
                }
                _ => {
                    let moved = self.alloc(new_layout);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
