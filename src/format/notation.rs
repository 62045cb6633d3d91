//! A layout from its notation, such as `n m / a / S E -> distance`.

use std::fmt;
use std::ops::Range;

use super::layout::{Fixed, Line};
use super::{Item, Layout, Name, Repeat};
use crate::engine::MAX_CITIES;
use crate::number::Number;
use crate::question::{DEFAULT_QUESTION, Need, QUESTIONS, Question, StepRule};
use crate::text::{ParseStepsError, Spelling, escape, parse_number};

/// A message shows this many characters of the notation on either side of the place.
const CONTEXT: usize = 60;
/// After a list's name, puts the list down the page.
const DOWN_SUFFIX: &str = "_i";

/// What is wrong with a notation, and where.
#[derive(Clone, Debug, thiserror::Error)]
pub struct LayoutError {
    notation: String,
    span: Range<usize>,
    mistake: Mistake,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Mistake {
    #[error("this is no name of the notation ({}, a_i, p_i, w_i)", Name::ALL.map(Name::word).join(", "))]
    UnknownName,
    #[error("this is no question; the questions are {}", QUESTIONS.each_ref().map(|question| question.word).join(", "))]
    UnknownQuestion,
    #[error("this question is called `{}` here: {}", .0.word, .0.meaning)]
    Synonym(&'static Question),
    #[error("a question must follow `->`")]
    NoQuestion,
    #[error("a line is missing here")]
    EmptyLine,
    #[error("this is given twice")]
    Repeated,
    #[error("`{}` cannot be used together with `{}`", .0.word(), .1.word())]
    Clash(Name, Name),
    #[error("`{}` needs `{}` too", .0.word(), .1.word())]
    Needs(Name, Name),
    #[error("only S, E, t, t1 and t2 can be given a value")]
    CannotBeFixed,
    #[error("this value is wrong: {0}")]
    Misspelt(ParseStepsError),
    #[error("this number must be at most {0}")]
    TooLarge(u64),
    #[error("cities are numbered from 1; pass --zero-based to number them from 0")]
    BelowOrigin,
    #[error("the number of cases, `T`, stands alone on the first line; a step count is `t`")]
    CasesNotFirst,
    #[error(
        "a list needs a line of its own; put `/` around it, or write lists that share their lines as `a_i w_i`"
    )]
    ListNotAlone,
    #[error("`p_i` is one shorter than other lists, so it cannot share their lines")]
    UnequalLists,
    #[error("a list must come after `n`, unless it is `a` and the only line")]
    ListBeforeCount,
    #[error("a layout needs the successors `a` or the parents `p`")]
    NoGraph,
    #[error("with `m`, the last line is one query, so it cannot be a list or hold `m`")]
    NoQueryLine,
    #[error("`{}` needs {}", .0.word, need_of(.0))]
    Lacks(&'static Question),
    #[error(
        "the default question, `end`, needs {}; or ask another after `->`",
        need_of(DEFAULT_QUESTION)
    )]
    LacksForDefault,
    #[error("{}", .0.reason())]
    StepsRefused(StepRule),
}

fn need_of(question: &Question) -> &'static str {
    if question.needs_steps() {
        "a step count: `t`, or `t1` and `t2`"
    } else {
        "a second city `E`"
    }
}

impl Layout {
    pub fn parse(notation: &str) -> Result<Self, LayoutError> {
        let layout = Self {
            notation: notation.into(),
            ..Self::default()
        };
        let parser = Parser {
            layout,
            names: Vec::new(),
            line_spans: Vec::new(),
        };
        parser
            .parse(&words(notation))
            .map_err(|(span, mistake)| LayoutError {
                notation: notation.into(),
                span,
                mistake,
            })
    }

    /// Fails if there is no question to answer.
    pub fn require_question(&self) -> Result<(), LayoutError> {
        let end = self.notation.trim_end().len();
        if self.questions.is_empty() {
            Err(self.error(end..end, Mistake::LacksForDefault))
        } else {
            Ok(())
        }
    }

    /// Fails if a fixed city is below the first city's number.
    pub fn require_cities_from(&self, origin: u32) -> Result<(), LayoutError> {
        let mut cities = self
            .fixed
            .iter()
            .filter(|fixed| matches!(fixed.name, Name::Start | Name::Goal));
        match cities.find(|fixed| fixed.value.capped() < origin.into()) {
            Some(fixed) => Err(self.error(fixed.span.clone(), Mistake::BelowOrigin)),
            None => Ok(()),
        }
    }

    fn error(&self, span: Range<usize>, mistake: Mistake) -> LayoutError {
        LayoutError {
            notation: self.notation.clone(),
            span,
            mistake,
        }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.notation[..self.span.start].chars().count() + 1;
        let before = excerpt(
            &self.notation[..self.span.start],
            column.saturating_sub(CONTEXT),
        );
        let place = excerpt(&self.notation[self.span.clone()], 0);
        let after = excerpt(&self.notation[self.span.end..], 0);
        let indent = " ".repeat(before.chars().count());
        let marks = "^".repeat(place.chars().count().max(1));
        write!(
            f,
            "layout, column {column}: {}\n  {before}{place}{after}\n  {indent}{marks}",
            self.mistake
        )
    }
}

fn excerpt(text: &str, skipped: usize) -> String {
    escape(&text.chars().skip(skipped).take(CONTEXT).collect::<String>())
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
    let mut words = Vec::new();
    let mut rest = notation.trim_start();
    while !rest.is_empty() {
        let start = notation.len() - rest.len();
        let length = mark_at_start_of(rest).map_or_else(|| word_length(rest), str::len);
        words.push(Word {
            text: &rest[..length],
            span: start..start + length,
        });
        rest = rest[length..].trim_start();
    }
    words
}

fn mark_at_start_of(text: &str) -> Option<&'static str> {
    ["/", "->"].into_iter().find(|mark| text.starts_with(mark))
}

fn word_length(text: &str) -> usize {
    let mut offsets = text.char_indices();
    let end = offsets.find(|&(offset, next)| {
        next.is_whitespace() || mark_at_start_of(&text[offset..]).is_some()
    });
    end.map_or(text.len(), |(offset, _)| offset)
}

struct Parser<'a> {
    layout: Layout,
    /// Each name so far.
    names: Vec<(Name, Word<'a>)>,
    /// Where each line of the layout stands.
    line_spans: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    fn parse(mut self, words: &[Word<'a>]) -> Parsed<Layout> {
        let arrow = words
            .iter()
            .position(|word| word.text == "->")
            .unwrap_or(words.len());
        let end = self.layout.notation.trim_end().len();
        let span_at = |index: usize| words.get(index).map_or(end..end, |word| word.span.clone());
        let mut first = 0;
        for line in words[..arrow].split(|word| word.text == "/") {
            match line {
                [] => return Err((span_at(first), Mistake::EmptyLine)),
                [word] if first == 0 && word.text == Name::Cases.word() => {
                    self.layout.has_cases = true
                }
                _ => self.add_line(line)?,
            }
            first += line.len() + 1;
        }
        self.check_names(span_at(arrow))?;
        self.check_lists()?;
        self.mark_query_line()?;
        self.layout.is_question_written = arrow < words.len();
        match &words[arrow..] {
            [] => self
                .layout
                .questions
                .extend(self.layout.has_steps().then_some(DEFAULT_QUESTION)),
            [arrow] => return arrow.fail(Mistake::NoQuestion),
            [_, questions @ ..] => questions
                .iter()
                .try_for_each(|word| self.add_question(word))?,
        }
        self.check_fixed_steps()?;
        Ok(self.layout)
    }

    fn add_line(&mut self, words: &[Word<'a>]) -> Parsed<()> {
        let mut line = Line {
            items: Vec::new(),
            repeat: Repeat::Once,
        };
        for word in words {
            let Some((item, repeat)) = self.item_of(word)? else {
                continue;
            };
            if !line.items.is_empty() && (repeat != line.repeat || repeat == Repeat::Across) {
                return word.fail(Mistake::ListNotAlone);
            }
            line.items.push(item);
            line.repeat = repeat;
            if line.has(Name::Parent) && line.items.len() > 1 {
                return word.fail(Mistake::UnequalLists);
            }
        }
        if !line.items.is_empty() {
            self.layout.lines.push(line);
            self.line_spans
                .push(words[0].span.start..words[words.len() - 1].span.end);
        }
        Ok(())
    }

    /// `None` for a fixed value, which takes no place in the input.
    fn item_of(&mut self, word: &Word<'a>) -> Parsed<Option<(Item, Repeat)>> {
        if word.text.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(Some((
                Item::Literal(whole_number(word, word.text, u64::MAX)?),
                Repeat::Once,
            )));
        }
        let (text, value) = word
            .text
            .split_once('=')
            .map_or((word.text, None), |(text, value)| (text, Some(value)));
        let stem = text.strip_suffix(DOWN_SUFFIX);
        let name = Name::ALL
            .into_iter()
            .find(|name| name.word() == stem.unwrap_or(text));
        let Some(name) = name.filter(|name| name.is_list() || stem.is_none()) else {
            return word.fail(Mistake::UnknownName);
        };
        if name == Name::Cases {
            return word.fail(Mistake::CasesNotFirst);
        }
        if self.find(name).is_some() {
            return word.fail(Mistake::Repeated);
        }
        self.names.push((name, word.clone()));
        if let Some(value) = value {
            self.layout.fixed.push(fixed(word, name, value)?);
            return Ok(None);
        }
        let repeat = match (name.is_list(), stem) {
            (false, _) => Repeat::Once,
            (true, None) => Repeat::Across,
            (true, Some(_)) => Repeat::Down,
        };
        Ok(Some((Item::Name(name), repeat)))
    }

    fn find(&self, wanted: Name) -> Option<&Word<'a>> {
        self.names
            .iter()
            .find(|(name, _)| *name == wanted)
            .map(|(_, word)| word)
    }

    fn check_names(&self, end: Range<usize>) -> Parsed<()> {
        for (name, other) in [
            (Name::Parent, Name::Successor),
            (Name::Base, Name::Steps),
            (Name::Exponent, Name::Steps),
        ] {
            if let (Some(word), Some(_)) = (self.find(name), self.find(other)) {
                return word.fail(Mistake::Clash(name, other));
            }
        }
        for (name, other) in [
            (Name::Base, Name::Exponent),
            (Name::Exponent, Name::Base),
            (Name::Queries, Name::Start),
        ] {
            if let (Some(word), None) = (self.find(name), self.find(other)) {
                return word.fail(Mistake::Needs(name, other));
            }
        }
        if self.layout.reads(self.layout.graph_name()) {
            Ok(())
        } else {
            Err((end, Mistake::NoGraph))
        }
    }

    fn check_lists(&self) -> Parsed<()> {
        let lines = &self.layout.lines;
        if !self.layout.has_cases
            && lines.len() == 1
            && lines[0].items == [Item::Name(Name::Successor)]
        {
            return Ok(());
        }
        let mut before_count = lines.iter().take_while(|line| !line.has(Name::Cities));
        match before_count.position(|line| line.repeat != Repeat::Once) {
            Some(index) => Err((self.line_spans[index].clone(), Mistake::ListBeforeCount)),
            None => Ok(()),
        }
    }

    fn mark_query_line(&mut self) -> Parsed<()> {
        if !self.layout.reads(Name::Queries) {
            return Ok(());
        }
        let last = self.layout.lines.len() - 1;
        let line = &mut self.layout.lines[last];
        if line.repeat != Repeat::Once || line.has(Name::Queries) {
            return Err((self.line_spans[last].clone(), Mistake::NoQueryLine));
        }
        line.repeat = Repeat::EachQuery;
        Ok(())
    }

    fn add_question(&mut self, word: &Word) -> Parsed<()> {
        let Some(question) = QUESTIONS.iter().find(|question| question.word == word.text) else {
            let meant = QUESTIONS
                .iter()
                .find(|question| question.synonyms.contains(&&*word.text.to_lowercase()));
            return word.fail(meant.map_or(Mistake::UnknownQuestion, Mistake::Synonym));
        };
        let has_enough = match question.need {
            Need::Nothing => true,
            Need::Steps | Need::StepsAndWeights => self.layout.has_steps(),
            Need::Goal => self.layout.has(Name::Goal),
        };
        if !has_enough {
            return word.fail(Mistake::Lacks(question));
        }
        if self.layout.questions.contains(&question) {
            return word.fail(Mistake::Repeated);
        }
        self.layout.questions.push(question);
        Ok(())
    }

    fn check_fixed_steps(&self) -> Parsed<()> {
        let mut steps = Number::from(0);
        let mut last_span = None;
        for fixed in &self.layout.fixed {
            match fixed.name {
                Name::Steps => steps = fixed.value.clone(),
                Name::Base => steps.base = fixed.value.base.clone(),
                Name::Exponent => steps.exponent = fixed.value.base.clone(),
                _ => continue,
            }
            last_span = Some(fixed.span.clone());
        }
        let rule = self.layout.step_rule();
        match last_span {
            Some(span) if !self.layout.reads_steps() && !rule.admits(&steps) => {
                Err((span, Mistake::StepsRefused(rule)))
            }
            _ => Ok(()),
        }
    }
}

fn fixed(word: &Word, name: Name, text: &str) -> Parsed<Fixed> {
    let value = match name {
        Name::Start | Name::Goal => whole_number(word, text, MAX_CITIES as u64)?.into(),
        Name::Steps => number(word, text, Spelling::Power)?,
        Name::Base | Name::Exponent => number(word, text, Spelling::Scaled)?,
        _ => return word.fail(Mistake::CannotBeFixed),
    };
    Ok(Fixed {
        name,
        value,
        span: word.span.clone(),
    })
}

fn number(word: &Word, text: &str, spelling: Spelling) -> Parsed<Number> {
    parse_number(text.as_bytes(), spelling).or_else(|error| word.fail(Mistake::Misspelt(error)))
}

fn whole_number(word: &Word, text: &str, most: u64) -> Parsed<u64> {
    let value = number(word, text, Spelling::Whole)?
        .value()
        .filter(|&value| value <= most);
    value.map_or_else(|| word.fail(Mistake::TooLarge(most)), Ok)
}
