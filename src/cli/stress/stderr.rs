//! The telling parts of what a program wrote to stderr.

/// So many lines are shown from the start, from the end, and of those in between that name an
/// error.
const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 5;
const ERROR_LINES: usize = 3;

const LINE_CHARACTERS: usize = 200;

/// Up to this many lines that repeat as a group are folded, as the frames of a recursion do.
const LONGEST_GROUP: usize = 4;

const ERROR_WORDS: [&str; 6] = [
    "Error",
    "ERROR",
    "error:",
    "Exception",
    "SUMMARY",
    "panicked",
];

pub fn shorten(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ");
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line,
    }
}

pub fn excerpt(stderr: &[u8]) -> Vec<String> {
    let lines: Vec<String> = stderr
        .split(|&byte| byte == b'\n')
        .map(shorten)
        .filter(|line| !line.is_empty())
        .collect();
    let lines = fold(&lines);
    let mut errors_left = ERROR_LINES;
    let (mut shown, mut skipped) = (Vec::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        let is_at_an_end = index < FIRST_LINES || index + LAST_LINES >= lines.len();
        let names_error =
            !is_at_an_end && errors_left > 0 && ERROR_WORDS.iter().any(|word| line.contains(word));
        errors_left -= usize::from(names_error);
        if is_at_an_end || names_error {
            shown.extend((std::mem::take(&mut skipped) > 0).then(|| "stderr: ...".into()));
            shown.push(format!("stderr: {line}"));
        } else {
            skipped += 1;
        }
    }
    shown
}

fn fold(mut lines: &[String]) -> Vec<String> {
    let mut folded = Vec::new();
    while !lines.is_empty() {
        let repeats = |group: usize| {
            lines
                .chunks_exact(group)
                .take_while(|chunk| *chunk == &lines[..group])
                .count()
        };
        let (group, times) = (1..=LONGEST_GROUP)
            .map(|group| (group, repeats(group)))
            .find(|&(_, times)| times > 2)
            .unwrap_or((1, 1));
        folded.extend_from_slice(&lines[..group]);
        if times > 1 {
            let what = if group == 1 {
                "that line".into()
            } else {
                format!("those {group} lines")
            };
            folded.push(format!("({what} {} more times)", times - 1));
        }
        lines = &lines[group * times..];
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_folded_and_an_error_survives_debugging_output() {
        let debugging: String = (0..100).map(|line| format!("{line}\n")).collect();
        let text = format!(
            "top\n{}{debugging}ERROR: here\n{debugging}",
            "\tat f\n\tat g\n".repeat(500)
        );
        let shown: Vec<String> = excerpt(text.as_bytes())
            .iter()
            .map(|line| line.replace("stderr: ", ""))
            .collect();
        let expected = "top|    at f|    at g|(those 2 lines 499 more times)|0|1|2|3|...|ERROR: here|...|95|96|97|98|99";
        assert_eq!(shown.join("|"), expected);
    }
}
