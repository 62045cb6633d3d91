//! What the hardware and the operating system offer: vectors, caches, threads and memory.

pub mod allocator;
#[cfg(target_os = "linux")]
mod huge_pages;
pub mod pipeline;
pub mod pool;
pub mod simd;
pub mod threads;

/// Asks for `items[index]` to be brought into the cache. An index out of range does nothing.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: u32) {
    let address = items.as_ptr().wrapping_add(index as usize);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 CPU has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(address.cast(), _MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Lets the writer of a pipe on stdin get far ahead, so that the two ends wake each other less often.
/// Does nothing to any other kind of input.
pub fn widen_stdin_pipe() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes only numbers, and changes nothing but a pipe's capacity.
    unsafe {
        libc::fcntl(libc::STDIN_FILENO, libc::F_SETPIPE_SZ, 1 << 20);
    }
}
