//! Starting a thread on another core.

use std::thread::{self, JoinHandle};

/// Returns `None` if there is no other core, or the thread cannot start.
///
/// Left alone, Linux may queue a new thread behind its parent for longer than a whole run takes.
#[cfg(target_os = "linux")]
pub fn spawn_on_another(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    use std::os::unix::thread::JoinHandleExt;

    // SAFETY: all zeros is an empty set, and the call is told the set's size. If it succeeds, the set has
    // room for the number of every core.
    let others = unsafe {
        let mut cores: libc::cpu_set_t = std::mem::zeroed();
        let is_known = libc::sched_getaffinity(0, size_of_val(&cores), &mut cores) == 0;
        usize::try_from(libc::sched_getcpu()).ok().filter(|_| is_known).map(|current| {
            libc::CPU_CLR(current, &mut cores);
            (cores, libc::CPU_COUNT(&cores))
        })
    };
    if matches!(others, Some((_, 0))) {
        return None;
    }
    let thread = thread::Builder::new().spawn(work).ok()?;
    if let Some((cores, _)) = others {
        // SAFETY: the handle keeps the thread's id valid, and the call is told the set's size.
        unsafe { libc::pthread_setaffinity_np(thread.as_pthread_t() as _, size_of_val(&cores), &cores) };
    }
    Some(thread)
}

/// Returns `None` if there is no other core, or the thread cannot start.
#[cfg(not(target_os = "linux"))]
pub fn spawn_on_another(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    thread::available_parallelism().ok().filter(|cores| cores.get() > 1)?;
    thread::Builder::new().spawn(work).ok()
}
