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
