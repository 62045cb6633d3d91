//! Large blocks on huge pages, on Linux. Small blocks are the system allocator's.
//!
//! The first large blocks are packed into one arena, which is never reused. The rest get a mapping
//! each.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering};

const HUGE_PAGE: usize = 2 << 20;

/// From this size on, clearing a whole huge page is cheaper than the faults of ordinary pages.
const LARGE: usize = 256 << 10;

/// From this size on, a block goes into the arena if that exists already.
const MEDIUM: usize = 96 << 10;

/// Enough for a run at a judge's limits.
const ARENA_BYTES: usize = 24 << 20;

/// A larger block is better off with a mapping of its own, which can be given back.
const LARGEST_IN_ARENA: usize = 8 << 20;

/// Blocks in the arena are aligned to a cache line.
const ALIGNMENT: usize = 64;

/// Whether new mappings are kept out of child processes.
static IS_HIDING: AtomicBool = AtomicBool::new(false);

pub struct HugePages {
    /// Null if it could not be mapped.
    arena: OnceLock<AtomicPtr<u8>>,
    arena_used: AtomicUsize,
}

impl HugePages {
    pub const fn new() -> Self {
        Self {
            arena: OnceLock::new(),
            arena_used: AtomicUsize::new(0),
        }
    }

    /// Keeps the large blocks that are allocated from now on out of child processes.
    pub fn hide_later_blocks(&self) {
        IS_HIDING.store(true, Ordering::Relaxed);
        // The arena may hold earlier blocks, which children need, so it takes no more.
        if self.arena.get().is_some() {
            self.arena_used.store(ARENA_BYTES + 1, Ordering::Relaxed);
        }
    }

    fn arena(&self) -> *mut u8 {
        self.arena
            .get_or_init(|| AtomicPtr::new(map(ARENA_BYTES)))
            .load(Ordering::Relaxed)
    }

    /// The block's offset, if it is in the arena.
    fn offset_in_arena(&self, block: *mut u8) -> Option<usize> {
        let arena = self.arena.get()?.load(Ordering::Relaxed);
        Some(block.addr().wrapping_sub(arena.addr()))
            .filter(|&offset| !arena.is_null() && offset < ARENA_BYTES)
    }

    /// A zeroed block on huge pages, null if there is no memory, or `None` if the system allocator
    /// should serve.
    fn allocate(&self, layout: Layout) -> Option<*mut u8> {
        let least = if self.arena.get().is_some() {
            MEDIUM
        } else {
            LARGE
        };
        let suits_arena =
            (least..=LARGEST_IN_ARENA).contains(&layout.size()) && layout.align() <= ALIGNMENT;
        if suits_arena && !self.arena().is_null() {
            let claim = |used| {
                Some(used + layout.size().next_multiple_of(ALIGNMENT))
                    .filter(|&end| end <= ARENA_BYTES)
            };
            if let Ok(offset) =
                self.arena_used
                    .try_update(Ordering::Relaxed, Ordering::Relaxed, claim)
            {
                return Some(self.arena().wrapping_add(offset));
            }
        }
        mapped_length(layout).map(map)
    }

    /// Works for the arena's last block, while there is room.
    fn grow_in_place(&self, offset: usize, size: usize, new_size: usize) -> bool {
        let [end, new_end] = [size, new_size].map(|size| offset + size.next_multiple_of(ALIGNMENT));
        new_end <= ARENA_BYTES
            && self
                .arena_used
                .compare_exchange(end, new_end, Ordering::Relaxed, Ordering::Relaxed)
                .is_ok()
    }
}

/// Whether the limits on the process allow a new mapping of this length.
pub fn can_map(length: usize) -> bool {
    // SAFETY: nothing else knows of the mapping.
    map_anywhere(length).is_some_and(|block| unsafe { libc::munmap(block, length) } == 0)
}

/// The length of a block's own mapping, or `None` if the block is small.
fn mapped_length(layout: Layout) -> Option<usize> {
    (layout.size() >= LARGE && layout.align() <= ALIGNMENT)
        .then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

fn map_anywhere(length: usize) -> Option<*mut libc::c_void> {
    let (access, kind) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS,
    );
    // SAFETY: a new anonymous mapping aliases nothing.
    Some(unsafe { libc::mmap(ptr::null_mut(), length, access, kind, -1, 0) })
        .filter(|&block| block != libc::MAP_FAILED)
}

/// Fresh zeroed memory on a huge page's boundary, or null.
fn map(length: usize) -> *mut u8 {
    let Some(padded) = map_anywhere(length + HUGE_PAGE) else {
        return ptr::null_mut();
    };
    let lead = padded.addr().wrapping_neg() % HUGE_PAGE;
    let block = padded.wrapping_byte_add(lead);
    // SAFETY: every call stays within the new mapping, of which nothing else knows yet.
    unsafe {
        if lead > 0 {
            libc::munmap(padded, lead);
        }
        libc::munmap(block.byte_add(length), HUGE_PAGE - lead);
        libc::madvise(block, length, libc::MADV_HUGEPAGE);
        // Linux counts what a child has between fork and exec towards the peak memory of the
        // program it starts.
        if IS_HIDING.load(Ordering::Relaxed) {
            libc::madvise(block, length, libc::MADV_DONTFORK);
        }
    }
    block.cast()
}

// SAFETY: a block's address and layout decide where it came from, so it goes back there. Mappings
// and claims on the arena are aligned, zeroed, at least as long as their layouts, and never
// overlap.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        self.allocate(layout)
            .unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's guarantees carry over.
        self.allocate(layout)
            .unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if self.offset_in_arena(block).is_some() {
            return;
        }
        // SAFETY: the caller gives up a live block that was allocated with this layout.
        unsafe {
            match mapped_length(layout) {
                Some(length) => _ = libc::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_layout = Layout::from_size_align(new_size, layout.align())
            .expect("the caller guarantees a valid size");
        // SAFETY: the caller guarantees a live block of this layout. A copy is no longer than
        // either block.
        unsafe {
            match (
                self.offset_in_arena(block),
                mapped_length(layout),
                mapped_length(new_layout),
            ) {
                (Some(offset), ..)
                    if new_size <= layout.size()
                        || self.grow_in_place(offset, layout.size(), new_size) =>
                {
                    block
                }
                (None, None, None) => System.realloc(block, layout, new_size),
                (None, Some(old), Some(new)) => {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A block that is filled with one byte, and checks that whenever it changes its size.
    struct Block<'a> {
        pages: &'a HugePages,
        start: *mut u8,
        size: usize,
        mark: u8,
    }

    impl<'a> Block<'a> {
        fn new(pages: &'a HugePages, size: usize, mark: u8) -> Self {
            // SAFETY: no test asks for 0 bytes.
            let start = unsafe { pages.alloc_zeroed(Self::layout(size)) };
            let mut block = Self {
                pages,
                start,
                size,
                mark,
            };
            assert!(
                block.bytes().iter().all(|&byte| byte == 0)
                    && block.start.addr().is_multiple_of(ALIGNMENT)
            );
            block.bytes().fill(mark);
            block
        }

        fn layout(size: usize) -> Layout {
            Layout::from_size_align(size, ALIGNMENT).unwrap()
        }

        fn bytes(&mut self) -> &mut [u8] {
            // SAFETY: the block is live, has this size, and is borrowed only through `self`.
            unsafe { std::slice::from_raw_parts_mut(self.start, self.size) }
        }

        /// Tells whether the block has stayed in its place.
        fn resize(&mut self, size: usize) -> bool {
            let (before, kept, mark) = (self.start, size.min(self.size), self.mark);
            // SAFETY: the block is live and has this layout.
            self.start = unsafe { self.pages.realloc(before, Self::layout(self.size), size) };
            self.size = size;
            assert!(self.bytes()[..kept].iter().all(|&byte| byte == mark));
            self.bytes().fill(mark);
            self.start == before
        }

        fn is_in_arena(&self) -> bool {
            self.pages.offset_in_arena(self.start).is_some()
        }
    }

    impl Drop for Block<'_> {
        fn drop(&mut self) {
            let mark = self.mark;
            assert!(
                self.bytes().iter().all(|&byte| byte == mark),
                "another block overlaps this one"
            );
            // SAFETY: the block is live and has this layout.
            unsafe { self.pages.dealloc(self.start, Self::layout(self.size)) }
        }
    }

    #[test]
    fn a_block_keeps_its_bytes_as_it_grows_and_shrinks_through_every_kind() {
        let pages = HugePages::new();
        let sizes = [
            100,
            MEDIUM,
            LARGE,
            LARGE + 1,
            ARENA_BYTES + 1,
            2 * ARENA_BYTES,
            3 * HUGE_PAGE,
            LARGE,
            MEDIUM,
            9,
            LARGE,
        ];
        let mut block = Block::new(&pages, 1, 7);
        let in_arena = sizes.map(|size| {
            block.resize(size);
            block.is_in_arena()
        });
        assert_eq!(
            in_arena,
            [
                false, false, true, true, false, false, false, false, true, true, true
            ]
        );
    }

    #[test]
    fn only_the_arenas_last_block_grows_in_place() {
        let pages = HugePages::new();
        let (mut first, mut last) = (
            Block::new(&pages, LARGE + 1, 1),
            Block::new(&pages, MEDIUM, 2),
        );
        assert!(last.resize(LARGE) && !first.resize(2 * LARGE));
        // What a block gives up is not zero, so no other may get it.
        assert!(first.resize(MEDIUM) && Block::new(&pages, LARGE, 3).is_in_arena());
    }

    #[test]
    fn the_arena_is_used_to_its_last_byte_and_no_further() {
        let pages = HugePages::new();
        let mut blocks: Vec<Block> = (1..=6)
            .map(|mark| Block::new(&pages, ARENA_BYTES / 6 - MEDIUM, mark))
            .collect();
        let last = blocks.last_mut().unwrap();
        assert!(last.resize(last.size + 6 * MEDIUM) && last.is_in_arena());
        assert!(
            !Block::new(&pages, MEDIUM, 7).is_in_arena()
                && !Block::new(&pages, LARGE, 8).is_in_arena()
        );
        assert!(!last.resize(last.size + 1) && !last.is_in_arena());
    }
}
