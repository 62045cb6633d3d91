//! A layout from its notation, such as `n m / a / S E -> distance`.

use std::fmt;
use std::ops::Range;

use super::layout::{Fixed, Item, Line};
use super::{Layout, List, NAMED, Name, Query, Question};
use crate::engine::{MAX_CITIES, Steps};
use crate::text::{ParseStepsError, Spelling, escape, parse_number};

/// A message shows this many characters of the notation on either side of the place.
const CONTEXT: usize = 60;

/// What is wrong with a notation, and where.
#[derive(Clone, Debug, thiserror::Error)]
pub struct LayoutError {
    notation: String,
    span: Range<usize>,
    mistake: Mistake,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Mistake {
    #[error("this is no format ({}) and no name of the notation ({})", format_names(), all_names())]
    UnknownName,
    #[error("this is no question; the questions are {}", Question::ALL.map(Question::word).join(", "))]
    UnknownQuestion,
    #[error("a question must follow `->`")]
    NoQuestion,
    #[error("a line is missing here")]
    EmptyLine,
    #[error("this is given twice")]
    Repeated,
    #[error("`{0}` cannot be used together with `{1}`")]
    Clash(&'static str, &'static str),
    #[error("`{0}` needs `{1}` too")]
    Needs(&'static str, &'static str),
    #[error("only S, E, t, t1 and t2 can be given a value")]
    CannotBeFixed,
    #[error("this value is wrong: {0}")]
    Misspelt(ParseStepsError),
    #[error("this number must be at most {0}")]
    TooLarge(u64),
    #[error("cities are numbered from 1; pass --zero-based to number them from 0")]
    BelowOrigin,
    #[error("a list needs a line of its own; put `/` around it")]
    ListNotAlone,
    #[error("a list must come after `n`, unless it is `a` and the only line")]
    ListBeforeCount,
    #[error("a layout needs the successors `a` or the parents `p`")]
    NoGraph,
    #[error("with `m`, the last line is one query, so it cannot be a list or hold `m`")]
    NoQueryLine,
    #[error("`{}` needs {}", .0.word(), need_of(*.0))]
    Lacks(Question),
    #[error("the default question, `end`, needs {}; or ask another after `->`", need_of(Question::End))]
    LacksForDefault,
    #[error("`min` and `max` need at least one step, and `sum` fewer than 2^64")]
    StepsRefused,
}

fn format_names() -> String {
    NAMED.iter().filter_map(|format| format().name).collect::<Vec<_>>().join(", ")
}

fn all_names() -> String {
    [&Name::ALL.map(Name::word)[..], &List::ALL.map(List::word)].concat().join(", ")
}

fn need_of(question: Question) -> &'static str {
    if question.needs() == Some(Name::Goal) {
        "a second city `E`"
    } else {
        "a step count: `t`, or `t1` and `t2`"
    }
}

impl LayoutError {
    pub(super) fn without_question(layout: &Layout) -> Self {
        let end = layout.notation.trim_end().len();
        Self { notation: layout.notation.clone(), span: end..end, mistake: Mistake::LacksForDefault }
    }

    pub(super) fn below_origin(layout: &Layout, fixed: &Fixed) -> Self {
        Self { notation: layout.notation.clone(), span: fixed.span.clone(), mistake: Mistake::BelowOrigin }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start_of = |text: &str| escape(&text.chars().take(CONTEXT).collect::<String>());
        let before = &self.notation[..self.span.start];
        let column = before.chars().count() + 1;
        let before = escape(&before.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
        let (place, after) =
            (start_of(&self.notation[self.span.clone()]), start_of(&self.notation[self.span.end..]));
        let (indent, marks) = (" ".repeat(before.chars().count()), "^".repeat(place.chars().count().max(1)));
        write!(f, "layout, column {column}: {}\n  {before}{place}{after}\n  {indent}{marks}", self.mistake)
    }
}

/// A word of the notation, and where it stands.
#[derive(Clone)]
struct Word<'a> {
    text: &'a str,
    span: Range<usize>,
}

type Parsed<T> = Result<T, (Range<usize>, Mistake)>;

impl Word<'_> {
    fn fail<T>(&self, mistake: Mistake) -> Parsed<T> {
        Err((self.span.clone(), mistake))
    }
}

/// Splits at spaces, and around `/` and `->`.
fn words(notation: &str) -> Vec<Word<'_>> {
    let mark_at = |offset: usize| ["/", "->"].into_iter().find(|mark| notation[offset..].starts_with(mark));
    let mut words = Vec::new();
    let mut start = 0;
    while let Some(skipped) = notation[start..].find(|character: char| !character.is_whitespace()) {
        start += skipped;
        let ends_word = |&(offset, character): &(usize, char)| {
            character.is_whitespace() || mark_at(start + offset).is_some()
        };
        let word_length = notation[start..]
            .char_indices()
            .find(ends_word)
            .map_or(notation.len() - start, |(offset, _)| offset);
        let span = start..start + mark_at(start).map_or(word_length, str::len);
        start = span.end;
        words.push(Word { text: &notation[span.clone()], span });
    }
    words
}

pub fn parse(notation: &str) -> Result<Layout, LayoutError> {
    let layout = Layout {
        notation: notation.into(),
        head: Vec::new(),
        query: Vec::new(),
        fixed: Vec::new(),
        questions: Vec::new(),
    };
    let parser = Parser { layout, names: Vec::new(), line_spans: Vec::new() };
    parser.parse(&words(notation)).map_err(|(span, mistake)| LayoutError {
        notation: notation.into(),
        span,
        mistake,
    })
}

struct Parser<'a> {
    layout: Layout,
    /// Each name and list so far.
    names: Vec<Word<'a>>,
    /// Where each line of the layout stands.
    line_spans: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    fn parse(mut self, words: &[Word<'a>]) -> Parsed<Layout> {
        let arrow = words.iter().position(|word| word.text == "->").unwrap_or(words.len());
        let end = self.layout.notation.trim_end().len();
        let span_at = |index: usize| words.get(index).map_or(end..end, |word| word.span.clone());
        let mut first = 0;
        for line in words[..arrow].split(|word| word.text == "/") {
            if line.is_empty() {
                return Err((span_at(first), Mistake::EmptyLine));
            }
            self.add_line(line)?;
            first += line.len() + 1;
        }
        self.check_names(span_at(arrow))?;
        self.check_lists()?;
        self.split_off_query_line()?;
        match &words[arrow..] {
            [] => self.layout.questions.extend(self.layout.has_steps().then_some(Question::End)),
            [arrow] => return arrow.fail(Mistake::NoQuestion),
            [_, questions @ ..] => questions.iter().try_for_each(|word| self.add_question(word))?,
        }
        self.check_fixed_steps()?;
        Ok(self.layout)
    }

    fn add_line(&mut self, words: &[Word<'a>]) -> Parsed<()> {
        let (mut items, mut lists) = (Vec::new(), Vec::new());
        for word in words {
            if word.text.starts_with(|first: char| first.is_ascii_digit()) {
                items.push(Item::Literal(whole_number(word, word.text, u64::MAX)?));
                continue;
            }
            let (text, value) =
                word.text.split_once('=').map_or((word.text, None), |(name, value)| (name, Some(value)));
            let name = Name::ALL.into_iter().find(|name| name.word() == text);
            let list = List::ALL.into_iter().find(|list| list.word() == text);
            match (name, list, value) {
                (None, None, _) => return word.fail(Mistake::UnknownName),
                _ if self.find(text).is_some() => return word.fail(Mistake::Repeated),
                (Some(name), _, None) => items.push(Item::Name(name)),
                (Some(name), _, Some(value)) => self.layout.fixed.push(fixed(word, name, value)?),
                (None, Some(list), None) => lists.push((list, word)),
                (None, Some(_), Some(_)) => return word.fail(Mistake::CannotBeFixed),
            }
            self.names.push(Word { text, span: word.span.clone() });
        }
        let line = match lists[..] {
            [] if items.is_empty() => return Ok(()),
            [] => Line::Numbers(items),
            [(list, _)] if items.is_empty() => Line::List(list),
            [.., (_, word)] => return word.fail(Mistake::ListNotAlone),
        };
        self.layout.head.push(line);
        self.line_spans.push(words[0].span.start..words[words.len() - 1].span.end);
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&Word<'a>> {
        self.names.iter().find(|word| word.text == name)
    }

    fn check_names(&self, end: Range<usize>) -> Parsed<()> {
        for (name, other) in [("p", "a"), ("t1", "t"), ("t2", "t")] {
            if let (Some(word), Some(_)) = (self.find(name), self.find(other)) {
                return word.fail(Mistake::Clash(name, other));
            }
        }
        for (name, other) in [("t1", "t2"), ("t2", "t1"), ("m", "S")] {
            if let (Some(word), None) = (self.find(name), self.find(other)) {
                return word.fail(Mistake::Needs(name, other));
            }
        }
        if self.find("a").or(self.find("p")).is_none() { Err((end, Mistake::NoGraph)) } else { Ok(()) }
    }

    fn check_lists(&self) -> Parsed<()> {
        if self.layout.head == [Line::List(List::Successors)] {
            return Ok(());
        }
        let has_count =
            |line: &Line| matches!(line, Line::Numbers(items) if items.contains(&Item::Name(Name::Cities)));
        let mut before_count = self.layout.head.iter().take_while(|line| !has_count(line));
        match before_count.position(|line| matches!(line, Line::List(_))) {
            Some(index) => Err((self.line_spans[index].clone(), Mistake::ListBeforeCount)),
            None => Ok(()),
        }
    }

    fn split_off_query_line(&mut self) -> Parsed<()> {
        if !self.layout.has(Name::Queries) {
            return Ok(());
        }
        match self.layout.head.pop() {
            Some(Line::Numbers(items)) if !items.contains(&Item::Name(Name::Queries)) => {
                self.layout.query = items
            }
            _ => return Err((self.line_spans[self.layout.head.len()].clone(), Mistake::NoQueryLine)),
        }
        Ok(())
    }

    fn add_question(&mut self, word: &Word) -> Parsed<()> {
        let Some(question) = Question::ALL.into_iter().find(|question| question.word() == word.text) else {
            return word.fail(Mistake::UnknownQuestion);
        };
        let has_enough = match question.needs() {
            Some(Name::Steps) => self.layout.has_steps(),
            need => need.is_none_or(|name| self.layout.has(name)),
        };
        if !has_enough {
            return word.fail(Mistake::Lacks(question));
        }
        if self.layout.asks(question) {
            return word.fail(Mistake::Repeated);
        }
        self.layout.questions.push(question);
        Ok(())
    }

    fn check_fixed_steps(&self) -> Parsed<()> {
        let layout = &self.layout;
        let is_all_fixed = !layout.reads_steps();
        match layout.fixed.iter().rfind(|fixed| Name::OF_STEPS.contains(&fixed.name)) {
            Some(last) if is_all_fixed && !layout.admits(&Query::fixed_by(layout, 0).steps) => {
                Err((last.span.clone(), Mistake::StepsRefused))
            }
            _ => Ok(()),
        }
    }
}

fn fixed(word: &Word, name: Name, text: &str) -> Parsed<Fixed> {
    let value = match name {
        Name::Cities | Name::Queries => return word.fail(Mistake::CannotBeFixed),
        Name::Start | Name::Goal => whole_number(word, text, MAX_CITIES as u64)?.into(),
        Name::Steps => number(word, text, Spelling::Power)?,
        Name::Base | Name::Exponent => number(word, text, Spelling::Scaled)?,
    };
    Ok(Fixed { name, value, span: word.span.clone() })
}

fn number(word: &Word, text: &str, spelling: Spelling) -> Parsed<Steps> {
    parse_number(text.as_bytes(), spelling).or_else(|error| word.fail(Mistake::Misspelt(error)))
}

fn whole_number(word: &Word, text: &str, most: u64) -> Parsed<u64> {
    let value = number(word, text, Spelling::Whole)?.value().filter(|&value| value <= most);
    value.map_or_else(|| word.fail(Mistake::TooLarge(most)), Ok)
}
