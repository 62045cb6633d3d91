//! The race: each program in turn on each workload, with ratios as medians over the turns.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

use crate::process::{Cost, generate, measure, median, travel};
use crate::{Options, Scale, chart};

const FORMATS: [&str; 3] = ["p5557", "plain", "fixpoint"];

pub struct Row {
    pub label: String,
    pub times_baseline: f64,
    times_floor: f64,
    times_rival: Option<f64>,
}

/// Each workload's label, and its arguments for `travel gen`.
fn workloads(scale: &Scale, seed: u64) -> Vec<(String, String)> {
    let usual_shapes = "random permutation cycle path rho deep-tree short-cycles";
    let all_shapes =
        &format!("{usual_shapes} star self-loops swaps binary-tree broom staircase chains");
    let groups = [
        ("p5557", usual_shapes, "", "--steps uniform"),
        ("p5557", "deep-tree", " near", "--steps near"),
        ("p5557", all_shapes, " bits", "--steps bits"),
        ("plain", usual_shapes, "", "--steps uniform"),
        ("plain", all_shapes, " bits", "--steps bits"),
        ("plain", "random path deep-tree", " near", "--steps near"),
        (
            "plain",
            "cycle path",
            " ordered",
            "--steps uniform --ordered",
        ),
        (
            "plain",
            "permutation",
            " 18 digits",
            "--steps uniform --max-t 1e18",
        ),
        ("fixpoint", "random path deep-tree", "", ""),
    ];
    let rows = groups
        .into_iter()
        .flat_map(|(format, shapes, note, options)| {
            let (cities, queries) = (
                if format == "fixpoint" {
                    scale.cells
                } else {
                    scale.cities
                },
                scale.queries,
            );
            shapes.split(' ').map(move |shape| {
                (
                    format!("{format} {shape}{note}"),
                    format!("--shape {shape} -n {cities} -m {queries} --seed {seed} {options}"),
                )
            })
        });
    rows.collect()
}

fn compile(name: &str, folder: &Path) -> anyhow::Result<String> {
    let (source, program) = (
        format!("{}/tests/bench/{name}.cpp", env!("CARGO_MANIFEST_DIR")),
        folder.join(name),
    );
    let compiler = std::env::var("CXX").unwrap_or("c++".into());
    let builds = |flags: &[&str]| {
        let mut command = Command::new(&compiler);
        command
            .args(["-std=c++17", "-O3", "-o"])
            .arg(&program)
            .arg(&source)
            .args(flags)
            .stderr(Stdio::null());
        command.status().is_ok_and(|status| status.success())
    };
    ensure!(
        builds(&["-march=native", "-static"]) || builds(&["-march=native"]) || builds(&[]),
        "cannot compile {source} with `{compiler}`; the race needs Unix and a C++ compiler, which CXX can name"
    );
    Ok(program.display().to_string())
}

/// Compares tokens without holding the files, since this program's memory counts towards its
/// children's.
fn same_tokens(first: &Path, second: &Path) -> anyhow::Result<bool> {
    let tokens = |path: &Path| -> anyhow::Result<_> {
        let mut bytes = BufReader::new(File::open(path)?)
            .bytes()
            .map_while(Result::ok);
        Ok(std::iter::from_fn(move || {
            let token = bytes
                .by_ref()
                .skip_while(u8::is_ascii_whitespace)
                .take_while(|byte| !byte.is_ascii_whitespace());
            Some(token.collect::<Vec<u8>>()).filter(|token| !token.is_empty())
        }))
    };
    Ok(tokens(first)?.eq(tokens(second)?))
}

/// The programs and files of a race.
pub struct Course<'a> {
    options: &'a Options,
    baseline: String,
    floor: String,
    pub input: PathBuf,
    expected: PathBuf,
    output: PathBuf,
}

impl<'a> Course<'a> {
    /// Compiles the floor and the baseline of this name, and prints the titles of the columns.
    pub fn new(baseline: &str, options: &'a Options, folder: &Path) -> anyhow::Result<Self> {
        let rival_titles = if options.rival.is_some() {
            "  rival ms  vs rival rival MiB"
        } else {
            ""
        };
        println!(
            "{:40}  floor ms   base ms travel ms   vs base  vs floor  base MiB  peak MiB{rival_titles}",
            ""
        );
        Ok(Self {
            options,
            baseline: compile(baseline, folder)?,
            floor: compile("floor", folder)?,
            input: folder.join("input"),
            expected: folder.join("expected"),
            output: folder.join("output"),
        })
    }

    /// Races on the present input, and prints its row. `job` is the baseline's argument.
    pub fn race(&self, label: String, job: &str, travel: Vec<String>) -> anyhow::Result<Row> {
        let Self {
            options,
            input,
            expected,
            output,
            ..
        } = self;
        let baseline = [self.baseline.clone(), job.into()];
        measure(&baseline, input, expected, false)?;
        let floor = [
            self.floor.clone(),
            fs::metadata(expected)?.len().to_string(),
        ];
        let mut solvers = vec![travel];
        if let Some(rival) = &options.rival {
            solvers.push(
                rival
                    .split_whitespace()
                    .map(|word| word.replace("{format}", job))
                    .collect(),
            );
        }

        let mut turns: Vec<Vec<Cost>> = Vec::new();
        for turn in 0..options.size.scale().turns {
            let mut costs = vec![
                measure(&floor, input, output, options.pipe)?,
                measure(&baseline, input, output, false)?,
            ];
            for solver in &solvers {
                costs.push(measure(solver, input, output, options.pipe)?);
                ensure!(
                    turn > 0 || same_tokens(expected, output)?,
                    "{label}: the output of {} differs",
                    solver[0]
                );
            }
            turns.push(costs);
        }
        Ok(report(label, &turns))
    }
}

pub fn run(options: &Options, folder: &Path) -> anyhow::Result<()> {
    let course = Course::new("baseline", options, folder)?;
    let mut rows = Vec::new();
    for (label, recipe) in workloads(&options.size.scale(), options.seed) {
        if label.contains(&options.only) {
            let format = label.split(' ').next().context("no format")?;
            generate(format, &recipe, &course.input)?;
            rows.push(course.race(label.clone(), format, travel(format))?);
        }
    }
    ensure!(!rows.is_empty(), "no label contains {:?}", options.only);

    for format in FORMATS {
        for (is_mixed, title) in [
            (false, format.into()),
            (true, format!("{format}, step counts of every bit length")),
        ] {
            let is_in_group = |row: &&Row| {
                row.label.starts_with(format) && row.label.ends_with(" bits") == is_mixed
            };
            summarise(&title, &rows.iter().filter(is_in_group).collect::<Vec<_>>());
        }
    }
    options
        .chart
        .iter()
        .try_for_each(|path| fs::write(path, chart::draw(&rows)).context("cannot write the chart"))
}

/// A turn has the costs of the floor, the baseline, `travel`, and perhaps a rival.
fn report(label: String, turns: &[Vec<Cost>]) -> Row {
    let ms = |program: usize| median(turns.iter().map(|costs| costs[program].ms));
    let peak = |program: usize| {
        turns
            .iter()
            .map(|costs| costs[program].peak_mib)
            .fold(0.0, f64::max)
    };
    let ratio = |slow: usize, fast: usize| {
        median(turns.iter().map(|costs| costs[slow].ms / costs[fast].ms))
    };
    let (times_baseline, times_floor, times_rival) = (
        ratio(1, 2),
        ratio(2, 0),
        (turns[0].len() > 3).then(|| ratio(3, 2)),
    );
    let rival = times_rival.map_or(String::new(), |times| {
        format!("{:10.2}{times:9.2}x{:10.0}", ms(3), peak(3))
    });
    println!(
        "{label:40}{:10.2}{:10.2}{:10.2}{times_baseline:9.2}x{times_floor:9.2}x{:10.0}{:10.0}{rival}",
        ms(0),
        ms(1),
        ms(2),
        peak(1),
        peak(2)
    );
    Row {
        label,
        times_baseline,
        times_floor,
        times_rival,
    }
}

pub fn summarise(title: &str, rows: &[&Row]) {
    let mean = |ratio: fn(&Row) -> Option<f64>| {
        let logs: Option<f64> = rows.iter().map(|row| ratio(row).map(f64::ln)).sum();
        logs.map(|logs| (logs / rows.len() as f64).exp())
            .filter(|mean| mean.is_finite())
    };
    let (Some(baseline), Some(floor)) = (
        mean(|row| Some(row.times_baseline)),
        mean(|row| Some(row.times_floor)),
    ) else {
        return;
    };
    let worst = rows
        .iter()
        .map(|row| row.times_baseline)
        .fold(f64::INFINITY, f64::min);
    let rival = mean(|row| row.times_rival).map_or(String::new(), |times| {
        format!(", {times:.2}x the rival's speed")
    });
    println!(
        "{title}: {baseline:.2}x the baseline's speed (geometric mean; worst {worst:.2}x), {floor:.2}x the floor's time{rival}"
    );
}
