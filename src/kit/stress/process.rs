//! A user's program and all that it starts, as one.

pub use platform::{Processes, prepare};

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};
    use std::time::Duration;

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
        kill_process_group, setrlimit, waitid,
    };

    use crate::kit::stress::usage::{Glance, Usage};

    /// Makes the command start its own group, with a stack of `stack` bytes or the most allowed.
    /// The kernel ends a process soon after `cpu`, for systems where a running group cannot be
    /// looked at.
    pub fn prepare(command: &mut Command, stack: u64, cpu: Duration) {
        let lower = |resource, most: u64| {
            let maximum = getrlimit(resource).maximum;
            setrlimit(
                resource,
                Rlimit {
                    current: Some(most.min(maximum.unwrap_or(most))),
                    maximum,
                },
            )
        };
        let set_limits = move || {
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            // A crash is expected here, and should not leave a core file behind.
            lower(Resource::Core, 0)?;
            lower(
                Resource::Cpu,
                cpu.as_secs().saturating_add(2).min(i32::MAX as u64),
            )?;
            Ok(lower(Resource::Stack, stack)?)
        };
        // SAFETY: between fork and exec, `set_limits` makes only system calls, and allocates
        // nothing.
        unsafe { command.process_group(0).pre_exec(set_limits) };

        // Then a child whose parent has ended is waited for here, and its time is counted.
        #[cfg(target_os = "linux")]
        crate::kit::stress::descendants::adopt_orphans();
    }

    /// Asks without waiting for any.
    fn has_children() -> bool {
        waitid(
            WaitId::All,
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
        )
        .is_ok()
    }

    pub struct Processes {
        leader: Pid,
        status: Option<ExitStatus>,
        /// Of the processes that have been waited for.
        usage: Usage,
        #[cfg(target_os = "linux")]
        descendants: crate::kit::stress::descendants::Descendants,
    }

    impl Processes {
        pub fn spawn(command: &mut Command) -> io::Result<Self> {
            Ok(Self {
                leader: Pid::from_child(&command.spawn()?),
                status: None,
                usage: Usage::default(),
                #[cfg(target_os = "linux")]
                descendants: Default::default(),
            })
        }

        /// How the program itself has ended, if it has.
        pub fn status(&mut self) -> Option<ExitStatus> {
            if self.status.is_none() {
                self.wait(self.leader.as_raw_pid(), libc::WNOHANG);
            }
            self.status
        }

        pub fn glance(&mut self, memory_limit: Option<u64>) -> Glance {
            cfg_select! {
                target_os = "linux" => self.descendants.glance(memory_limit),
                _ => {
                    let _ = memory_limit;
                    Glance::default()
                }
            }
        }

        pub fn pause(&mut self, is_paused: bool) {
            self.signal_all(if is_paused {
                Signal::STOP
            } else {
                Signal::CONT
            });
        }

        /// Ends whatever still runs, and returns what all have used.
        pub fn end(mut self) -> Usage {
            let _ = kill_process_group(self.leader, Signal::KILL);
            if self.status.is_none() {
                // It may have left its group.
                let _ = kill_process(self.leader, Signal::KILL);
                self.wait(self.leader.as_raw_pid(), 0);
            }
            while self.wait(-self.leader.as_raw_pid(), 0) {}
            // Those that left the group are handed to this process as their parents end.
            while has_children() {
                let killed = self.signal_all(Signal::KILL);
                if killed
                    .into_iter()
                    .filter(|process| self.wait(process.as_raw_pid(), 0))
                    .count()
                    == 0
                {
                    break;
                }
            }
            self.usage
        }

        /// Returns the processes that were found one by one and got the signal, each after its
        /// parent.
        fn signal_all(&mut self, signal: Signal) -> Vec<Pid> {
            let mut found: Vec<Pid> = cfg_select! {
                target_os = "linux" => self.descendants.list().iter().map(|process| process.id).collect(),
                _ => Vec::new(),
            };
            found.retain(|&process| kill_process(process, signal).is_ok());
            if self.status.is_none() {
                let _ = kill_process_group(self.leader, signal);
            }
            found
        }

        /// Waits for one child, as `wait4` chooses it, and tells whether there was one.
        fn wait(&mut self, which: i32, options: i32) -> bool {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
            let (child, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(which, &mut status, options, &mut usage), usage)
            };
            if child <= 0 {
                return false;
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.usage.cpu += Duration::from_secs(time.tv_sec as u64)
                    + Duration::from_micros(time.tv_usec as u64);
            }
            let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
            self.usage.memory = self.usage.memory.max(usage.ru_maxrss as u64 * unit);
            if child == self.leader.as_raw_pid() {
                self.status = Some(ExitStatus::from_raw(status));
            }
            true
        }
    }
}

/// Elsewhere the linker fixes the stack, only the program itself can be ended, and only the clock
/// is known.
#[cfg(not(unix))]
mod platform {
    use std::process::{Child, Command, ExitStatus};
    use std::time::{Duration, Instant};

    use crate::kit::stress::usage::{Glance, Usage};

    pub fn prepare(_: &mut Command, _: u64, _: Duration) {}

    pub struct Processes(Child, Instant);

    impl Processes {
        pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
            Ok(Self(command.spawn()?, Instant::now()))
        }

        pub fn status(&mut self) -> Option<ExitStatus> {
            self.0.try_wait().ok().flatten()
        }

        pub fn glance(&mut self, _: Option<u64>) -> Glance {
            Glance {
                usage: Usage {
                    cpu: self.1.elapsed(),
                    memory: 0,
                },
                is_runnable: true,
            }
        }

        pub fn pause(&mut self, _: bool) {}

        pub fn end(mut self) -> Usage {
            let usage = self.glance(None).usage;
            let _ = self.0.kill().and_then(|()| self.0.wait());
            usage
        }
    }
}
