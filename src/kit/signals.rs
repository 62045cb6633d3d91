//! Signals that are put off until the program can stop in good order.

pub use platform::{Interrupted, Signals};

#[cfg(unix)]
mod platform {
    use std::io::{self, Read};
    use std::os::unix::net::UnixStream;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::time::Duration;

    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::{flag, low_level};

    #[derive(Clone, Copy, Debug, thiserror::Error)]
    #[error("interrupted")]
    pub struct Interrupted(i32);

    impl Interrupted {
        /// Ends the process as the signal would have, so that a shell's loop stops too.
        pub fn resume(self) {
            let _ = low_level::emulate_default_handler(self.0);
        }
    }

    /// While this exists, signals that end or stop the process only leave a note.
    pub struct Signals {
        ending: Arc<AtomicUsize>,
        stop: Arc<AtomicBool>,
        is_dropped: Arc<AtomicBool>,
        wake_ups: UnixStream,
    }

    impl Signals {
        pub fn catch() -> io::Result<Self> {
            let (wake_ups, waker) = UnixStream::pair()?;
            let signals = Self {
                ending: Arc::default(),
                stop: Arc::default(),
                is_dropped: Arc::default(),
                wake_ups,
            };
            for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP]
                .into_iter()
                .filter(|&signal| !is_ignored(signal))
            {
                flag::register_conditional_default(signal, Arc::clone(&signals.is_dropped))?;
                match signal {
                    SIGTSTP => flag::register(signal, Arc::clone(&signals.stop))?,
                    _ => {
                        flag::register_usize(signal, Arc::clone(&signals.ending), signal as usize)?
                    }
                };
            }
            // A handler also undoes an inherited "ignore", under which no child could be waited
            // for.
            low_level::pipe::register(SIGCHLD, waker)?;
            // With a handler, a file that is too large is an error and not the end of the process.
            flag::register(SIGXFSZ, Arc::default())?;
            Ok(signals)
        }

        /// Fails if the process should end. On Ctrl-Z, stops it between `pause(true)` and
        /// `pause(false)`.
        pub fn check(&self, mut pause: impl FnMut(bool)) -> Result<(), Interrupted> {
            if self.stop.swap(false, Ordering::SeqCst) {
                pause(true);
                let _ = low_level::emulate_default_handler(SIGTSTP);
                pause(false);
            }
            match self.ending.load(Ordering::SeqCst) {
                0 => Ok(()),
                signal => Err(Interrupted(signal as i32)),
            }
        }

        /// Returns after this long, or sooner once a child has ended.
        pub fn wait_for_child(&self, longest: Duration) {
            let _ = self.wake_ups.set_read_timeout(Some(longest));
            let _ = (&self.wake_ups).read(&mut [0; 64]);
        }
    }

    impl Drop for Signals {
        fn drop(&mut self) {
            self.is_dropped.store(true, Ordering::SeqCst);
        }
    }

    /// `nohup` and a shell's `&` ask for that.
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it
        // in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

/// Elsewhere Ctrl-C ends this process and its children at once.
#[cfg(not(unix))]
mod platform {
    use std::time::Duration;

    #[derive(Clone, Copy, Debug, thiserror::Error)]
    #[error("interrupted")]
    pub struct Interrupted;

    impl Interrupted {
        pub fn resume(self) {}
    }

    pub struct Signals;

    impl Signals {
        pub fn catch() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub fn check(&self, _: impl FnMut(bool)) -> Result<(), Interrupted> {
            Ok(())
        }

        pub fn wait_for_child(&self, longest: Duration) {
            std::thread::sleep(longest / 10);
        }
    }
}
