//! One line on how an answer comes about.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::ops::Range;

use crate::engine::{City, Meeting, Route};
use crate::format::{Query, Question};
use crate::solve::{Answers, CHECKED, Solution, Solver};
use crate::text::print::push_number;

/// A route of more steps than this is shortened.
const FULL_ROUTE: u32 = 8;

/// The lines in one write.
const PIECE_LINES: usize = 512;

/// Writes a line for each of these walks, in a solution for study.
pub fn write_explanations(
    out: &mut (impl Write + Send),
    solution: &Solution,
    walks: Range<usize>,
) -> io::Result<()> {
    solution.write_pieces(out, walks.len().div_ceil(PIECE_LINES), |piece, text: &mut Vec<u8>| {
        let first = walks.start + piece * PIECE_LINES;
        text.clear();
        push_lines(text, solution, first..walks.end.min(first + PIECE_LINES));
    })
}

/// The line for one walk, without a line feed.
pub fn explanation(solution: &Solution, walk: usize) -> String {
    let mut text = Vec::new();
    push_lines(&mut text, solution, walk..walk + 1);
    String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
}

/// The ways to explain a question. Each is given once, however many questions share it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    End,
    Weights,
    Distance,
    Meeting,
    /// The tail and the cycle, which every line has.
    Route,
}

impl Topic {
    fn of(question: Question) -> Self {
        match question {
            Question::End | Question::EndWeight => Self::End,
            Question::Sum | Question::Min | Question::Max => Self::Weights,
            Question::Distance => Self::Distance,
            Question::Meet | Question::MeetSteps => Self::Meeting,
            Question::Tail
            | Question::Entry
            | Question::Cycle
            | Question::Visited
            | Question::Component
            | Question::Upstream => Self::Route,
        }
    }
}

fn push_lines(text: &mut Vec<u8>, solution: &Solution, walks: Range<usize>) {
    let format = solution.format();
    let is_asked =
        |topic: &Topic| format.layout.questions.iter().any(|&question| Topic::of(question) == *topic);
    let mut topics: Vec<Topic> =
        [Topic::End, Topic::Weights, Topic::Distance, Topic::Meeting].into_iter().filter(is_asked).collect();
    if topics.is_empty() {
        topics.push(Topic::Route);
    }
    let mut answers = Answers::for_questions(format);
    solution.answer(walks.clone(), &mut answers);
    let ends = if topics.contains(&Topic::End) { solution.ends(walks.clone()) } else { Vec::new() };

    for (row, walk) in walks.map(|index| solution.walk(index)).enumerate() {
        answers.push_row(text, row, b':');
        let mut line = Line { text, solver: solution.solver(), origin: format.origin, has_route: false };
        for (index, topic) in topics.iter().enumerate() {
            line.text.extend(if index == 0 { " " } else { "; " }.as_bytes());
            let written = match topic {
                Topic::End => line.end(&walk, ends[row]),
                Topic::Weights => line.weights(&walk, format.layout.asks(Question::Sum)),
                Topic::Distance => line.distance(&walk),
                Topic::Meeting => line.meeting(&walk),
                Topic::Route => line.begin(format_args!(""), walk.start, format_args!("")),
            };
            written.expect("writing to memory cannot fail");
        }
        text.push(b'\n');
    }
}

struct Line<'a> {
    text: &'a mut Vec<u8>,
    solver: &'a Solver,
    origin: u32,
    /// Whether it has given the tail and the cycle.
    has_route: bool,
}

impl Line<'_> {
    /// Names the walk, and the first time also its tail and its cycle or root.
    fn begin(&mut self, before: Arguments, start: City, after: Arguments) -> io::Result<()> {
        write!(self.text, "{before}from {}{after}", start + self.origin)?;
        if std::mem::replace(&mut self.has_route, true) {
            return Ok(());
        }
        let Route { tail, entry, cycle_length } = self.solver.route(start);
        match cycle_length {
            0 => write!(self.text, "; tail {tail}, root {}", entry + self.origin),
            _ => {
                write!(self.text, "; tail {tail}, entry {}, cycle length {cycle_length}", entry + self.origin)
            }
        }
    }

    fn steps_between(&self, start: City, end: City) -> Option<u32> {
        self.solver.graph().steps_between(start, end).expect(CHECKED)
    }

    fn end(&mut self, &Query { start, ref steps, .. }: &Query, end: City) -> io::Result<()> {
        let unit = if steps.value() == Some(1) { "step" } else { "steps" };
        self.begin(format_args!("{steps:#} {unit} "), start, format_args!(""))?;
        let Route { tail, cycle_length, .. } = self.solver.route(start);
        let fewest = self.steps_between(start, end).expect("a walk reaches its own end");
        match (fewest.checked_sub(tail), cycle_length) {
            (None, 0) => write!(self.text, "; ends {} before the root", tail - fewest)?,
            (None, _) => write!(self.text, "; ends inside the tail, {} before the entry", tail - fewest)?,
            (Some(_), 0) if steps.value() == Some(tail.into()) => write!(self.text, "; ends at the root")?,
            (Some(_), 0) => write!(self.text, "; goes past the root")?,
            (Some(rest), _) => {
                write!(self.text, "; remainder ({steps:#} - {tail}) mod {cycle_length} = {rest}")?
            }
        }
        self.route(start, fewest)
    }

    fn weights(&mut self, &Query { start, ref steps, .. }: &Query, has_sum: bool) -> io::Result<()> {
        self.begin(format_args!("the first {steps:#} of the cities "), start, format_args!(""))?;
        let Route { tail, entry, cycle_length } = self.solver.route(start);
        let count = steps.value().unwrap_or(u64::MAX).min(self.solver.length_of_walk(start));
        let sum = |from, count| self.solver.weighted().sum(from, count).expect(CHECKED);
        match count.checked_sub(tail.into()).filter(|&on_cycle| on_cycle > 0 && cycle_length > 0) {
            _ if !has_sum => {}
            Some(on_cycle) => {
                let length = u64::from(cycle_length);
                let (laps, rest) = (on_cycle / length, on_cycle % length);
                let (in_tail, per_lap, in_rest) =
                    (sum(start, tail.into()), sum(entry, length), sum(entry, rest));
                write!(
                    self.text,
                    "; sum {in_tail} in the tail + {laps} x {per_lap} in whole laps + {in_rest} in {rest} more"
                )?;
            }
            None if steps.value() == Some(count) => {
                write!(self.text, "; sum {}, before any lap", sum(start, count))?
            }
            None => write!(self.text, "; sum {} of the {count} up to the root", sum(start, count))?,
        }
        match count.min(u64::from(tail + cycle_length.max(1))) {
            0 => Ok(()),
            different => self.route(start, different as u32 - 1),
        }
    }

    fn distance(&mut self, &Query { start, goal, .. }: &Query) -> io::Result<()> {
        let goal_name = goal + self.origin;
        self.begin(format_args!(""), start, format_args!(" to {goal_name}"))?;
        if let Some(steps) = self.steps_between(start, goal) {
            return self.route(start, steps);
        }
        let Route { tail, entry, cycle_length } = self.solver.route(start);
        match self.steps_between(self.solver.route(goal).entry, entry) {
            Some(_) => write!(self.text, "; {goal_name} is in a tail, where this walk does not pass")?,
            None => write!(self.text, "; {goal_name} is in another component")?,
        }
        self.route(start, tail + cycle_length.saturating_sub(1))
    }

    fn meeting(&mut self, &Query { start, goal, .. }: &Query) -> io::Result<()> {
        let goal_name = goal + self.origin;
        self.begin(format_args!(""), start, format_args!(" and {goal_name}"))?;
        let routes = [start, goal].map(|city| self.solver.route(city));
        let steps = match self.solver.graph().meeting(start, goal).expect(CHECKED) {
            Some(Meeting { city, steps: [first, second] }) => {
                if routes[0].entry != routes[1].entry {
                    write!(
                        self.text,
                        "; {goal_name} enters that cycle at {}",
                        routes[1].entry + self.origin
                    )?;
                }
                write!(self.text, "; they join at {} after {first} and {second} steps", city + self.origin)?;
                [first, second]
            }
            None => {
                write!(self.text, "; {goal_name} is in another component")?;
                routes.map(|route| route.tail)
            }
        };
        self.route(start, steps[0])?;
        self.route(goal, steps[1])
    }

    /// The cities of the first `steps` steps, with the entry in brackets.
    fn route(&mut self, start: City, steps: u32) -> io::Result<()> {
        let tail = self.solver.route(start).tail;
        let mut stops = match steps {
            ..=FULL_ROUTE => (0..=steps).collect(),
            _ => vec![0, 1, 2, tail.min(steps), steps - 1, steps],
        };
        stops.sort_unstable();
        stops.dedup();
        let mut previous = None;
        for stop in stops {
            let city = self.solver.graph().jump(start, u64::from(stop)).expect(CHECKED) + self.origin;
            let before = match previous.replace(stop) {
                None => "; route ",
                Some(previous) if previous + 1 == stop => " -> ",
                Some(_) => " -> ... -> ",
            };
            self.text.extend(before.as_bytes());
            if stop == tail {
                self.text.push(b'[');
                push_number(self.text, city, b']');
            } else {
                self.text.extend(itoa::Buffer::new().format(city).as_bytes());
            }
        }
        Ok(())
    }
}
