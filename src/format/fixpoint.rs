//! AtCoder ABC445 C.

use super::{Format, GraphClass, Limits, Nouns, Sample};

pub fn format() -> Format {
    Format {
        about: "Move every cell 10^100 steps (AtCoder ABC445 C)",
        answer_separator: b' ',
        nouns: Nouns { city: "cell", cities: "cells", count: "N" },
        sample: Some(Sample {
            input: include_str!("../../fixtures/fixpoint/sample.in"),
            output: include_str!("../../fixtures/fixpoint/sample.out"),
        }),
        graphs: GraphClass::Forward,
        limits: Limits { cities: 500_000, ..Limits::USUAL },
        ..Format::named("fixpoint", "n / a / t=10^100")
    }
}
