//! `cargo bench`: races `travel`, a tuned C++ baseline and the I/O floor, as whole processes.

mod chart;
mod features;
mod process;
mod questions;
mod race;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

/// Races travel, a tuned C++ baseline and the I/O floor. Pass options after `cargo bench --`.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value = "judge")]
    size: Size,
    /// Run only the rows whose label contains this text
    #[arg(long, default_value = "", value_name = "TEXT")]
    only: String,
    /// Race this command too. It is split at spaces, and `{format}` stands for the format's name
    #[arg(long, value_name = "COMMAND")]
    rival: Option<String>,
    /// Feed all but the baseline through a pipe
    #[arg(long)]
    pipe: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Time the other subcommands and the library, instead of racing
    #[arg(long, conflicts_with_all = ["rival", "chart"])]
    others: bool,
    /// Race the questions of `solve`, instead of the three formats
    #[arg(long, conflicts_with_all = ["rival", "chart", "others"])]
    questions: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    Tiny,
    Small,
    Judge,
    Tenfold,
    Large,
}

struct Scale {
    cities: u32,
    queries: u32,
    cells: u32,
    turns: usize,
}

impl Size {
    /// The cities and the queries for a question whose judges allow this many.
    fn of_question(self, at_judges: u32) -> u32 {
        match self {
            Self::Tiny | Self::Small => self.scale().cities,
            Self::Judge => at_judges,
            Self::Tenfold => 10 * at_judges,
            Self::Large => 25 * at_judges,
        }
    }

    fn scale(self) -> Scale {
        let (cities, queries, cells, turns) = match self {
            Self::Tiny => (10, 10, 10, 101),
            Self::Small => (3000, 3000, 3000, 101),
            Self::Judge => (400_000, 300_000, 500_000, 21),
            Self::Tenfold => (4_000_000, 3_000_000, 5_000_000, 3),
            Self::Large => (10_000_000, 7_500_000, 12_500_000, 3),
        };
        Scale {
            cities,
            queries,
            cells,
            turns,
        }
    }
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    // `cargo test --all-targets` runs this too, unoptimised and without `--bench`.
    if !options.bench {
        return Ok(());
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let run = match (options.others, options.questions) {
        (true, _) => features::run,
        (_, true) => questions::run,
        _ => race::run,
    };
    run(&options, folder.path())
}
