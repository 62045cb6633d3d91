//! The race for the questions of `travel solve`, against `questions.cpp`.

use std::path::Path;

use anyhow::ensure;

use crate::Options;
use crate::process::{TRAVEL, generate};
use crate::race::{Course, Row, summarise};

struct Question {
    /// The baseline's name for it.
    name: &'static str,
    layout: &'static str,
    /// The cities and the queries that its judges allow.
    size: u32,
    /// Each is a shape, and perhaps more options for `travel gen`.
    workloads: &'static [&'static str],
}

const QUESTIONS: [Question; 7] = [
    Question {
        name: "meet",
        layout: "n m / p / S E -> meet",
        size: 500_000,
        workloads: &[
            "random",
            "binary-tree",
            "deep-tree",
            "path",
            "grid",
            "star",
            "comb",
            "deep-tree --shuffled",
        ],
    },
    Question {
        name: "meet-steps",
        layout: "n m / a / S E -> meet-steps",
        size: 500_000,
        workloads: &["random", "deep-tree", "permutation", "binary-tree", "broom"],
    },
    Question {
        name: "distance",
        layout: "n m / a / S E -> distance",
        size: 200_000,
        workloads: &["random", "deep-tree", "permutation", "rho", "self-loops"],
    },
    Question {
        name: "sum",
        layout: "n m / a / w / S t -> sum",
        size: 200_000,
        workloads: &[
            "random --steps uniform",
            "permutation --steps uniform",
            "random",
            "deep-tree --steps near",
        ],
    },
    Question {
        name: "sum-min",
        layout: "n t / a / w -> sum min",
        size: 100_000,
        workloads: &[
            "random --steps largest",
            "permutation --steps largest",
            "random --steps largest --max-t 100",
            "deep-tree --steps largest --max-t 5000",
        ],
    },
    Question {
        name: "visited",
        layout: "n / a -> visited",
        size: 200_000,
        workloads: &["random", "permutation", "path", "short-cycles"],
    },
    Question {
        name: "upstream",
        layout: "n / p -> upstream",
        size: 200_000,
        workloads: &["random", "path", "binary-tree", "random --shuffled"],
    },
];

pub fn run(options: &Options, folder: &Path) -> anyhow::Result<()> {
    let course = Course::new("questions", options, folder)?;
    let mut all = Vec::new();
    for question in &QUESTIONS {
        let size = options.size.of_question(question.size);
        let mut rows: Vec<Row> = Vec::new();
        for workload in question.workloads {
            let label = format!(
                "{} {}",
                question.name,
                workload.replace("--steps ", "").replace("--", "")
            );
            if !label.contains(&options.only) {
                continue;
            }
            // The baseline needs sums below 2^64.
            let recipe = format!(
                "--shape {workload} -n {size} -m {size} --max-w 1e8 --seed {}",
                options.seed
            );
            generate(question.layout, &recipe, &course.input)?;
            let travel = [TRAVEL, "solve", question.layout].map(String::from);
            rows.push(course.race(label, question.name, travel.into())?);
        }
        all.push((question.name, rows));
    }
    let every_row: Vec<&Row> = all.iter().flat_map(|(_, rows)| rows).collect();
    ensure!(
        !every_row.is_empty(),
        "no label contains {:?}",
        options.only
    );
    for (name, rows) in &all {
        summarise(name, &rows.iter().collect::<Vec<_>>());
    }
    summarise("all questions", &every_row);
    Ok(())
}
