//! The time of everything besides the main job, per byte read and written, and of the library per
//! call.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use travel::{Graph, Power, Weighted};

use crate::process::{TRAVEL, generate, measure, median, travel};
use crate::{Options, Scale};

pub fn run(options: &Options, folder: &Path) -> anyhow::Result<()> {
    let Scale {
        cities,
        queries,
        turns,
        ..
    } = options.size.scale();
    let recipe = format!("-n {cities} -m {queries} --seed {}", options.seed);
    let [clean, input, output] = ["clean", "input", "output"].map(|name| folder.join(name));
    generate("p5557", &format!("{recipe} --steps uniform"), &clean)?;
    let text = fs::read_to_string(&clean)?;
    let list = text.lines().nth(1).unwrap_or_default();
    let board = format!("{cities}\n{list}\n");
    let plain = |rows: u32, steps: &str| {
        format!(
            "{cities} {rows}\n{list}\n{}",
            format!("1 {steps}\n").repeat(rows as usize)
        )
    };
    let huge_powers = || {
        format!(
            "{board}{queries}\n{}",
            "1 1e20 1e20\n".repeat(queries as usize)
        )
    };
    let limits = format!("--max-n {cities} --max-m {queries}");

    let rows: [(&str, &str, &dyn Fn() -> String); 23] = [
        ("p5557", "", &|| text.clone()),
        ("p5557", "from a FILE", &|| text.clone()),
        ("p5557", "with CRLF", &|| text.replace('\n', "\r\n")),
        ("p5557", "with semicolons", &|| text.replace(' ', ";")),
        ("p5557 --explain", "", &|| text.clone()),
        ("plain", "with 10^100 in each query", &|| {
            plain(queries, "10^100")
        }),
        ("plain", "with 30 digits in each query", &|| {
            plain(queries, &"7".repeat(30))
        }),
        ("plain", "with 10 million-digit queries", &|| {
            plain(10, &"7".repeat(1_000_000))
        }),
        ("plain", "with 9e999^9e999 in each query", &|| {
            plain(queries, "9e999^9e999")
        }),
        ("plain --explain", "with 9e999^9e999 in each query", &|| {
            plain(queries, "9e999^9e999")
        }),
        ("p5557", "with 1e20 1e20 in each query", &huge_powers),
        (
            "p5557 --explain",
            "with 1e20 1e20 in each query",
            &huge_powers,
        ),
        ("fixpoint", "as NumPy saves it", &|| {
            board
                .split_whitespace()
                .map(|city| format!("{:.18e}\n", city.parse().unwrap_or(0.0)))
                .collect()
        }),
        ("fixpoint", "with cycles", &|| board.clone()),
        ("fixpoint --steps 20", "", &|| board.clone()),
        ("fixpoint --explain", "", &|| board.clone()),
        (&format!("check p5557 {limits}"), "", &|| text.clone()),
        ("inspect p5557", "", &|| text.clone()),
        ("inspect p5557 --cities", "", &|| text.clone()),
        ("inspect p5557 --dot", "", &|| text.clone()),
        (&format!("gen p5557 {recipe}"), "", &String::new),
        (&format!("gen plain {recipe}"), "", &String::new),
        (&format!("gen fixpoint {recipe}"), "", &String::new),
    ];
    println!("{:48}        ms   ns/byte", "");
    for (arguments, note, make_input) in rows {
        let name = arguments
            .split(" -n ")
            .next()
            .and_then(|name| name.split(" --max").next())
            .unwrap_or_default();
        let label = format!("{name} {note}");
        if label.contains(&options.only) {
            fs::write(&input, make_input())?;
            let mut command = travel(arguments);
            command.extend(note.contains("FILE").then(|| input.display().to_string()));
            let costs = (0..turns)
                .map(|_| measure(&command, &input, &output, options.pipe).map(|cost| cost.ms));
            let ms = median(costs.collect::<anyhow::Result<Vec<f64>>>()?);
            let bytes = fs::metadata(&input)?.len() + fs::metadata(&output)?.len();
            println!("{label:48}{ms:10.2}{:10.2}", ms * 1e6 / bytes as f64);
        }
    }

    if "stress".contains(&options.only) {
        let mut command = travel("stress p5557 --max-n 10 --max-m 10 --rounds 1000 --seed 1 --");
        command.extend([TRAVEL.into(), "p5557".into()]);
        println!(
            "stress: {:.0} tiny rounds a second",
            1e6 / measure(&command, &input, &output, false)?.ms
        );
        let mut command = travel("stress p5557 --seed 1 --");
        command.extend([TRAVEL.into(), "p5557".into()]);
        println!(
            "stress: {:.1} s for the default rounds",
            measure(&command, &input, &output, false)?.ms / 1e3
        );
    }
    if "library".contains(&options.only) {
        library(&text, turns)
    } else {
        Ok(())
    }
}

fn library(text: &str, turns: usize) -> anyhow::Result<()> {
    let numbers: Vec<u32> = text
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let (list, rest) = numbers[1..].split_at(numbers[0] as usize);
    let successors: Vec<u32> = list.iter().map(|city| city - 1).collect();
    let rows = rest[1..].as_chunks::<3>().0;
    let plain = || {
        rows.iter()
            .map(|&[start, steps, _]| (start - 1, u64::from(steps)))
    };
    let powers = || {
        rows.iter().map(|&[start, t1, t2]| {
            (
                start - 1,
                Power {
                    base: t1.into(),
                    exponent: t2.into(),
                },
            )
        })
    };
    let graph = Graph::new(successors.clone())?;

    let weighted = Weighted::new(&graph, list.iter().map(|&city| city.into()).collect())?;
    let counted: Vec<(u32, u64)> = plain().collect();
    let pairs: Vec<(u32, u32)> = counted
        .iter()
        .zip(counted.iter().rev())
        .map(|(from, to)| (from.0, to.0))
        .collect();

    let calls: [(&str, usize, &dyn Fn()); 10] = [
        ("Graph::new, a city", list.len(), &|| {
            _ = black_box(Graph::new(successors.clone()))
        }),
        ("jump_all, a city", list.len(), &|| {
            _ = black_box(graph.jump_all(1_000_000_000))
        }),
        ("jump, u64", rows.len(), &|| {
            plain().for_each(|(start, steps)| _ = black_box(graph.jump(start, steps)))
        }),
        ("jump, Power", rows.len(), &|| {
            powers().for_each(|(start, steps)| _ = black_box(graph.jump(start, steps)))
        }),
        ("jump_batch, u64", rows.len(), &|| {
            _ = black_box(graph.jump_batch(plain()))
        }),
        ("jump_batch, Power", rows.len(), &|| {
            _ = black_box(graph.jump_batch(powers()))
        }),
        ("steps_between_slice", rows.len(), &|| {
            _ = black_box(graph.steps_between_slice(&pairs))
        }),
        ("meeting_slice", rows.len(), &|| {
            _ = black_box(graph.meeting_slice(&pairs))
        }),
        ("sum_slice", rows.len(), &|| {
            _ = black_box(weighted.sum_slice(&counted))
        }),
        ("least_slice", rows.len(), &|| {
            _ = black_box(weighted.least_slice(&counted))
        }),
    ];
    for (label, count, call) in calls {
        let seconds = median((0..turns).map(|_| {
            let start = Instant::now();
            call();
            start.elapsed().as_secs_f64()
        }));
        println!(
            "library: {label:20}{:10.1} ns",
            seconds * 1e9 / count as f64
        );
    }
    Ok(())
}
