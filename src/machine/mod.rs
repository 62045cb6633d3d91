//! What the hardware and the operating system offer: vectors, caches, threads and memory.

#[cfg(feature = "cli")]
pub mod allocator;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod huge_pages;
#[cfg(feature = "cli")]
pub mod pipeline;
#[cfg(feature = "cli")]
pub mod pool;
pub mod simd;
pub mod threads;

/// Asks for `items[index]` to be brought into the cache. An index out of range does nothing.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: u32) {
    let address = items.as_ptr().wrapping_add(index as usize);
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch never faults, whatever the address, and every x86-64 CPU has it.
            unsafe { _mm_prefetch(address.cast(), _MM_HINT_T0) }
        }
        _ => _ = address,
    }
}

/// A size at which another method takes over. The unit tests get a low one, so that inputs small
/// enough for an exhaustive oracle reach the indexed and threaded paths.
pub const fn threshold(usual: usize, in_unit_tests: usize) -> usize {
    if cfg!(test) { in_unit_tests } else { usual }
}
