//! Keeping a user's program, and all that it starts, on a leash.

pub use platform::{Leash, prepare};

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::atomic::{AtomicI32, Ordering};

    /// The process group that is running, 0 for none, or [`STARTING`] less any signal that has to wait.
    static GROUP: AtomicI32 = AtomicI32::new(0);

    /// A program is being started, and may be running already, but its group is not known yet.
    const STARTING: i32 = -1;

    /// Makes the command start its own process group, with a stack of `stack` bytes or the most allowed.
    pub fn prepare(command: &mut Command, stack: u64) {
        let limit = move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: each call gets a valid `rlimit`, or plain numbers.
            let failed = unsafe {
                // A crash is expected here, and should not leave a core file behind.
                libc::setrlimit(libc::RLIMIT_CORE, &limit);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(libc::rlim_t::try_from(stack).unwrap_or(limit.rlim_max));
                libc::setrlimit(libc::RLIMIT_STACK, &limit) != 0
            };
            if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
        };
        // SAFETY: between fork and exec, `limit` makes only system calls, and allocates nothing.
        unsafe { command.process_group(0).pre_exec(limit) };

        // Ctrl-C no longer reaches a program in its own group, so this process passes it on.
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            // SAFETY: the handler makes only calls that are allowed in one.
            unsafe {
                if libc::signal(signal, end_with_group as *const () as libc::sighandler_t) == libc::SIG_IGN {
                    libc::signal(signal, libc::SIG_IGN);
                }
            }
        }
    }

    extern "C" fn end_with_group(signal: libc::c_int) {
        let postpone = |state| (state <= STARTING).then_some(STARTING - signal);
        if GROUP.fetch_update(Ordering::SeqCst, Ordering::SeqCst, postpone).is_ok() {
            return;
        }
        end_group();
        // SAFETY: both calls are allowed in a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    fn end_group() {
        if let group @ 1.. = GROUP.swap(0, Ordering::SeqCst) {
            // SAFETY: the call has no requirements, and the group is one that this process started.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }

    /// Ends a child's process group when it is dropped. Only one exists at a time.
    pub struct Leash;

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            GROUP.store(STARTING, Ordering::SeqCst);
            let child = command.spawn();
            let state =
                GROUP.swap(child.as_ref().map_or(0, |child| child.id().cast_signed()), Ordering::SeqCst);
            if state < STARTING {
                end_with_group(STARTING - state);
            }
            Ok((child?, Self))
        }
    }

    impl Drop for Leash {
        fn drop(&mut self) {
            end_group();
        }
    }
}

/// Elsewhere the linker fixes the size of the stack, and only the program itself can be ended.
#[cfg(not(unix))]
mod platform {
    use std::process::{Child, Command};

    pub fn prepare(_: &mut Command, _: u64) {}

    pub struct Leash;

    impl Leash {
        pub fn spawn(command: &mut Command) -> std::io::Result<(Child, Self)> {
            Ok((command.spawn()?, Self))
        }
    }
}
