//! One line on how an answer comes about.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::OnceLock;

use crate::engine::{City, Count, Graph, Meeting, Route};
use crate::format::Layout;
use crate::question::{Topic, Walk};
use crate::solve::output::write_pieces;
use crate::solve::{Answers, CHECKED, Study};
use crate::text::print::Text;

/// A route of more steps than this is shortened.
const FULL_ROUTE: u32 = 8;
/// Of the cities that lead directly to one, this many are named.
const PREDECESSORS_SHOWN: usize = 5;
/// The lines in one write.
const PIECE_LINES: usize = 512;

/// Writes a line for each of these walks.
pub fn write_explanations(
    out: &mut (impl Write + Send),
    study: &Study,
    walks: Range<usize>,
) -> io::Result<()> {
    let explainer = Explainer::new(study);
    write_pieces(
        out,
        walks.len().div_ceil(PIECE_LINES),
        |piece, text: &mut Text, answers: &mut Answers| {
            let first = walks.start + piece * PIECE_LINES;
            explainer.push_lines(text, answers, first..walks.end.min(first + PIECE_LINES));
        },
    )
}

/// The line for one walk, without a line feed.
pub fn explanation(study: &Study, walk: usize) -> String {
    let mut text = Text::default();
    Explainer::new(study).push_lines(&mut text, &mut Answers::default(), walk..walk + 1);
    String::from_utf8_lossy(text.as_bytes().trim_ascii_end()).into_owned()
}

/// Each is given once, however many questions share it.
fn topics_of(layout: &Layout) -> Vec<Topic> {
    let mut topics: Vec<Topic> = layout
        .questions
        .iter()
        .map(|question| question.topic)
        .collect();
    topics.sort();
    topics.dedup();
    if topics.len() > 1 {
        // A sum's explanation has all that an extreme's would, and every explanation has the
        // route's facts.
        topics.retain(|&topic| {
            topic != Topic::Route && !(topic == Topic::Extreme && layout.has_topic(Topic::Sum))
        });
    }
    topics
}

struct Explainer<'a> {
    study: &'a Study<'a>,
    topics: Vec<Topic>,
    /// Each step off a cycle as its successor and its city, in order.
    arrivals: OnceLock<Vec<(City, City)>>,
}

impl<'a> Explainer<'a> {
    fn new(study: &'a Study) -> Self {
        Self {
            study,
            topics: topics_of(&study.problem.layout),
            arrivals: OnceLock::new(),
        }
    }

    fn push_lines(&self, text: &mut Text, answers: &mut Answers, walks: Range<usize>) {
        let study = self.study;
        study.answer(walks.clone(), answers);
        let mut printed = Text::default();
        answers.print(
            study.problem,
            0..walks.len(),
            &(0..walks.len()).collect::<Vec<_>>(),
            &mut printed,
        );
        let ends = if self.topics.contains(&Topic::End) {
            study.ends(walks.clone())
        } else {
            Vec::new()
        };
        for ((row, index), answer) in walks
            .enumerate()
            .zip(printed.as_bytes().split(|&byte| byte == b'\n'))
        {
            let walk = study.walks.walk(index);
            text.push(answer);
            let mut line = Sentence {
                text,
                study,
                graph: study.graph(),
                origin: study.problem.origin,
                has_route: false,
            };
            for (number, topic) in self.topics.iter().enumerate() {
                line.text.push(if number == 0 { b": " } else { b"; " });
                match topic {
                    Topic::End => line.end(&walk, ends[row]),
                    Topic::Sum | Topic::Extreme => line.weights(&walk, *topic == Topic::Sum),
                    Topic::Distance => line.distance(&walk),
                    Topic::Meeting => line.meeting(&walk),
                    Topic::Upstream => line.upstream(walk.start, self.arrivals_at(walk.start)),
                    Topic::Route => line.begin(format_args!(""), walk.start, format_args!("")),
                }
            }
            text.push(b"\n");
        }
    }

    fn arrivals_at(&self, city: City) -> &[(City, City)] {
        let graph = self.study.graph();
        let all = self.arrivals.get_or_init(|| {
            let off_cycles = (0..)
                .zip(graph.routes())
                .filter(|(_, route)| route.tail > 0);
            let mut arrivals: Vec<_> = off_cycles
                .map(|(city, _)| (graph.successor(city).expect(CHECKED), city))
                .collect();
            arrivals.sort_unstable();
            arrivals
        });
        &all[all.partition_point(|arrival| arrival.0 < city)
            ..all.partition_point(|arrival| arrival.0 <= city)]
    }
}

struct Sentence<'a> {
    text: &'a mut Text,
    study: &'a Study<'a>,
    graph: &'a Graph,
    origin: u32,
    /// Whether it has given the tail and the cycle.
    has_route: bool,
}

impl Sentence<'_> {
    fn say(&mut self, words: Arguments) {
        self.text.push_display(words);
    }

    fn route_of(&self, start: City) -> Route {
        self.graph.route(start).expect(CHECKED)
    }

    fn steps_between(&self, start: City, end: City) -> Option<u32> {
        self.graph.steps_between(start, end).expect(CHECKED)
    }

    /// Names the walk, and the first time also its tail and its cycle or root.
    fn begin(&mut self, before: Arguments, start: City, after: Arguments) {
        let start_name = start + self.origin;
        self.say(format_args!("{before}from {start_name}{after}"));
        if std::mem::replace(&mut self.has_route, true) {
            return;
        }
        let Route {
            tail,
            entry,
            cycle_length,
        } = self.route_of(start);
        let entry = entry + self.origin;
        match cycle_length {
            0 => self.say(format_args!("; tail {tail}, root {entry}")),
            _ => self.say(format_args!(
                "; tail {tail}, entry {entry}, cycle length {cycle_length}"
            )),
        }
    }

    fn end(
        &mut self,
        &Walk {
            start, ref steps, ..
        }: &Walk,
        end: City,
    ) {
        let unit = if steps.value() == Some(1) {
            "step"
        } else {
            "steps"
        };
        self.begin(format_args!("{steps:#} {unit} "), start, format_args!(""));
        let Route {
            tail, cycle_length, ..
        } = self.route_of(start);
        let fewest = self
            .steps_between(start, end)
            .expect("a walk reaches its own end");
        match (fewest.checked_sub(tail), cycle_length) {
            (None, 0) => self.say(format_args!("; ends {} before the root", tail - fewest)),
            (None, _) => self.say(format_args!(
                "; ends inside the tail, {} before the entry",
                tail - fewest
            )),
            (Some(_), 0) if steps.value() == Some(tail.into()) => {
                self.say(format_args!("; ends at the root"))
            }
            (Some(_), 0) => self.say(format_args!("; goes past the root")),
            (Some(rest), _) => self.say(format_args!(
                "; remainder ({steps:#} - {tail}) mod {cycle_length} = {rest}"
            )),
        }
        self.route(start, fewest);
    }

    fn weights(
        &mut self,
        &Walk {
            start, ref steps, ..
        }: &Walk,
        has_sum: bool,
    ) {
        self.begin(
            format_args!("the first {steps:#} of the cities "),
            start,
            format_args!(""),
        );
        if has_sum {
            self.sum(start, steps.capped());
        }
        let different = steps.capped().min(self.route_of(start).visited().into());
        if different > 0 {
            self.route(start, different as u32 - 1);
        }
    }

    fn sum(&mut self, start: City, count: u64) {
        let route = self.route_of(start);
        let weighted = self.study.subject.weighted();
        let sum = |from, count| weighted.sum(from, count).expect(CHECKED);
        let on_cycle = count.saturating_sub(route.tail.into());
        if route.cycle_length == 0 && on_cycle > 1 {
            return self.say(format_args!(
                "; sum {} of the {} up to the root",
                sum(start, count),
                route.visited()
            ));
        }
        if route.cycle_length == 0 || on_cycle == 0 {
            return self.say(format_args!("; sum {}, before any lap", sum(start, count)));
        }
        let length = u64::from(route.cycle_length);
        let laps = on_cycle / length;
        let rest = on_cycle % length;
        let in_tail = sum(start, route.tail.into());
        let per_lap = sum(route.entry, length);
        let in_rest = sum(route.entry, rest);
        self.say(format_args!("; sum {in_tail} in the tail + {laps} x {per_lap} in whole laps + {in_rest} in {rest} more"));
    }

    fn distance(&mut self, &Walk { start, goal, .. }: &Walk) {
        let goal_name = goal + self.origin;
        self.begin(format_args!(""), start, format_args!(" to {goal_name}"));
        if let Some(steps) = self.steps_between(start, goal) {
            return self.route(start, steps);
        }
        match self.graph.component(start) == self.graph.component(goal) {
            true => self.say(format_args!(
                "; {goal_name} is in a tail, where this walk does not pass"
            )),
            false => self.say(format_args!("; {goal_name} is in another component")),
        }
        self.route(start, self.route_of(start).visited() - 1);
    }

    fn meeting(&mut self, &Walk { start, goal, .. }: &Walk) {
        let goal_name = goal + self.origin;
        self.begin(format_args!(""), start, format_args!(" and {goal_name}"));
        let routes = [start, goal].map(|city| self.route_of(city));
        let meeting = self.graph.meeting(start, goal).expect(CHECKED);
        if let Some(Meeting {
            city,
            steps: [first, second],
        }) = meeting
        {
            let [city, goal_entry] = [city, routes[1].entry].map(|city| city + self.origin);
            if routes[0].entry != routes[1].entry {
                self.say(format_args!(
                    "; {goal_name} enters that cycle at {goal_entry}"
                ));
            }
            self.say(format_args!(
                "; they join at {city} after {first} and {second} steps"
            ));
        } else {
            self.say(format_args!("; {goal_name} is in another component"));
        }
        let steps = meeting.map_or(routes.map(|route| route.tail), |meeting| meeting.steps);
        self.route(start, steps[0]);
        self.route(goal, steps[1]);
    }

    /// `arrivals` are the steps into the city from off the cycles.
    fn upstream(&mut self, city: City, arrivals: &[(City, City)]) {
        self.begin(format_args!(""), city, format_args!(""));
        let name = city + self.origin;
        let route = self.route_of(city);
        let graph = self.graph;
        let all = graph.upstream(city).expect(CHECKED);
        if route.tail == 0 && route.cycle_length > 1 {
            let others = route.cycle_length - 1;
            return self.say(format_args!(
                "; its whole component reaches {name}: {others} more on its cycle + {} in tails",
                all - others
            ));
        }
        if arrivals.is_empty() {
            return self.say(format_args!("; no other city leads to {name}"));
        }
        self.say(format_args!("; walks reach {name}: "));
        let mut unnamed = all;
        for (number, &(_, predecessor)) in arrivals.iter().take(PREDECESSORS_SHOWN).enumerate() {
            let brought = graph.upstream(predecessor).expect(CHECKED) + 1;
            let predecessor = predecessor + self.origin;
            self.say(format_args!(
                "{}{brought} by way of {predecessor}",
                if number == 0 { "" } else { " + " }
            ));
            unnamed -= brought;
        }
        if unnamed > 0 {
            self.say(format_args!(
                " + {unnamed} by way of {} more",
                arrivals.len() - PREDECESSORS_SHOWN
            ));
        }
    }

    /// The cities of the first `steps` steps, with the entry in brackets.
    fn route(&mut self, start: City, steps: u32) {
        let tail = self.route_of(start).tail;
        let mut stops = match steps {
            ..=FULL_ROUTE => (0..=steps).collect(),
            _ => vec![0, 1, 2, tail.min(steps), steps - 1, steps],
        };
        stops.sort_unstable();
        stops.dedup();
        let mut previous = None;
        for stop in stops {
            let city = self.graph.end_of(start, Count::Plain(stop.into())) + self.origin;
            self.text.push(match previous.replace(stop) {
                None => b"; route ",
                Some(previous) if previous + 1 == stop => b" -> ",
                Some(_) => b" -> ... -> ",
            });
            if stop == tail {
                self.text.push(b"[");
                self.text.push_number(city.into(), b']');
            } else {
                self.text
                    .push(city.format_into(&mut std::fmt::NumBuffer::new()).as_bytes());
            }
        }
    }
}
