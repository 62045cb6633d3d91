//! CSES 1750, Planets Queries I.

use std::time::Duration;

use super::{Format, Sample, Zeros};

pub fn format() -> Format {
    Format {
        about: "Answer queries of t steps (the layout of CSES 1750)",
        sample: Some(Sample {
            input: include_str!("../../fixtures/plain/sample.in"),
            output: include_str!("../../fixtures/plain/sample.out"),
        }),
        zeros: Zeros::Generated,
        time_limit: Duration::from_secs(1),
        memory_limit: Some(512 << 20),
        ..Format::named("plain", "n m / a / S t")
    }
}
