//! What a program has used.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Of all its processes together.
    pub cpu: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
}

/// A look at a program that is running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glance {
    pub usage: Usage,
    /// Whether some thread is running, or is only waiting for a core.
    pub is_runnable: bool,
}
