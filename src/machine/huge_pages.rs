//! Large blocks as mappings of whole huge pages, on Linux. Small blocks are the system allocator's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

const HUGE_PAGE: usize = 2 << 20;

/// From this size on, clearing a whole huge page is cheaper than the faults of ordinary pages.
const LARGE: usize = 256 << 10;

pub struct HugePages;

/// The length of a block's mapping, or `None` if the block is small.
fn mapped_length(size: usize, align: usize) -> Option<usize> {
    (size >= LARGE && align <= 4096).then(|| size.next_multiple_of(HUGE_PAGE))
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
        block.cast()
    }
}

// SAFETY: a block's layout alone decides who owns it, so it goes back to where it came from.
// Mappings are page-aligned, zeroed, and at least as long as their layouts.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        mapped_length(layout.size(), layout.align()).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        mapped_length(layout.size(), layout.align())
            .map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a live block that was allocated with this layout.
        unsafe {
            match mapped_length(layout.size(), layout.align()) {
                Some(length) => _ = libc::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller guarantees a live block of this layout, and a new size that is valid with
        // its alignment. A copy is no longer than either block.
        unsafe {
            match (mapped_length(layout.size(), layout.align()), mapped_length(new_size, layout.align())) {
                (None, None) => System.realloc(block, layout, new_size),
                (Some(old), Some(new)) => match libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) {
                    libc::MAP_FAILED => ptr::null_mut(),
                    moved => moved.cast(),
                },
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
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
