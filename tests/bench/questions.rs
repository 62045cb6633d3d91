//! Every question of `travel solve`, per byte read and written, beside `plain` on the same shape.

use std::fs;
use std::path::Path;

use crate::process::{TRAVEL, measure, median, travel};
use crate::{Options, Scale};

/// Each layout, with the options that generate its input.
const LAYOUTS: [(&str, &str); 17] = [
    ("n m / a / w / S t -> end-weight", ""),
    ("n m / a / w / S t -> sum", ""),
    ("n m / a / w / S t -> sum", "--min-w -1e9"),
    ("n m / a / w / S t -> min", ""),
    ("n m / a / w / S t -> max", ""),
    ("n m / a / S E -> distance", ""),
    ("n m / a / S E -> meet", ""),
    ("n m / a / S E -> meet-steps", ""),
    ("n / a -> tail", ""),
    ("n / a -> entry", ""),
    ("n / a -> cycle", ""),
    ("n / a -> visited", ""),
    ("n / a -> component", ""),
    ("n / a -> upstream", ""),
    ("n t / a", ""),
    ("n t / a / w -> sum min", ""),
    ("a -> entry tail", ""),
];

const SHAPES: [&str; 5] = ["random", "deep-tree", "binary-tree", "rho", "short-cycles"];

pub fn run(options: &Options, folder: &Path) -> anyhow::Result<()> {
    let Scale {
        cities,
        queries,
        turns,
        ..
    } = options.size.scale();
    let [plain_input, input, output] = ["plain", "input", "output"].map(|name| folder.join(name));
    let generate = |layout: &str, more: &str, file: &Path| {
        let recipe = format!(
            "{more} -n {cities} -m {queries} --seed {} --steps bits",
            options.seed
        );
        let words = [TRAVEL, "gen", layout]
            .into_iter()
            .chain(recipe.split_whitespace());
        measure(
            &words.map(String::from).collect::<Vec<_>>(),
            Path::new(TRAVEL),
            file,
            false,
        )
    };
    let per_byte = |command: &[String], input: &Path| -> anyhow::Result<f64> {
        let ms = measure(command, input, &output, options.pipe)?.ms;
        Ok(ms * 1e6 / (fs::metadata(input)?.len() + fs::metadata(&output)?.len()) as f64)
    };

    println!(
        "{:46}{}",
        "ns a byte, and over plain's",
        SHAPES.map(|shape| format!("{shape:>14}")).concat()
    );
    for (layout, more) in LAYOUTS
        .into_iter()
        .filter(|(layout, _)| layout.contains(&options.only))
    {
        let mut row = format!("{:46}", format!("{layout} {more}"));
        for shape in SHAPES {
            generate("plain", &format!("--shape {shape}"), &plain_input)?;
            generate(layout, &format!("--shape {shape} {more}"), &input)?;
            let solve = [TRAVEL, "solve", layout].map(String::from);
            let turn = |_| {
                Ok((
                    per_byte(&solve, &input)?,
                    per_byte(&travel("plain"), &plain_input)?,
                ))
            };
            let costs = (0..turns)
                .map(turn)
                .collect::<anyhow::Result<Vec<(f64, f64)>>>()?;
            let (own, ratio) = (
                median(costs.iter().map(|cost| cost.0)),
                median(costs.iter().map(|cost| cost.0 / cost.1)),
            );
            row += &format!("{own:8.2}{ratio:5.1}x");
        }
        println!("{row}");
    }
    Ok(())
}
