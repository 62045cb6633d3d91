//! Luogu P5557. Its time and memory limits are unconfirmed, so it keeps the usual ones.

use super::{Format, Limits, Sample, Tier, Zeros};

pub fn format() -> Format {
    Format {
        about: "Answer queries of t1^t2 steps (Luogu P5557)",
        sample: Some(Sample {
            input: include_str!("../../fixtures/p5557/sample.in"),
            output: include_str!("../../fixtures/p5557/sample.out"),
        }),
        limits: Limits { cities: 400_000, queries: 300_000, ..Limits::USUAL },
        // The statement gives no lower bound, and accepted solutions loop t2 times when t1 is 0.
        zeros: Zeros::Allowed,
        tiers: &[
            Tier { tests: 2, cities: 100, queries: 300, steps: 100, exponent: 1 },
            Tier { tests: 8, cities: 3000, queries: 3000, steps: 3000, exponent: 1 },
            Tier { tests: 4, cities: 3000, queries: 3000, steps: u64::MAX, exponent: u64::MAX },
        ],
        ..Format::named("p5557", "n / a / m / S t1 t2")
    }
}
