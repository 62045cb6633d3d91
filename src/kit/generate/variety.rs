//! Keeps a suite from repeating an input, and from letting one output pass most of its tests.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Recipe;
use super::suite::Test;
use crate::kit::stress::judge::Exam;

/// No one output is right for more than this share of the scored tests, if other outputs can be
/// found.
const MOST_PERCENT: usize = 60;
/// How many inputs are drawn for one test, and how many of those answered, before the limits are
/// taken to allow no other.
const MOST_DRAWS: u32 = 3000;
const MOST_ANSWERS: u32 = 24;

pub struct Variety {
    inputs: HashSet<u64>,
    /// How many tests have each output.
    outputs: HashMap<u64, usize>,
    quota: usize,
    /// How many tests in a row have found no other output, which after two is no longer looked for.
    vain_searches: u32,
}

impl Variety {
    pub fn new(scored_tests: usize) -> Self {
        Self {
            inputs: HashSet::new(),
            outputs: HashMap::new(),
            quota: (scored_tests * MOST_PERCENT / 100).max(1),
            vain_searches: 0,
        }
    }

    /// Counts a test that has its answer.
    pub fn note(&mut self, exam: &Exam) {
        self.inputs.insert(hash_of(&exam.input));
        *self.outputs.entry(output_hash(exam)).or_default() += 1;
    }

    /// The planned test with its answer, or the nearest to it that adds something to the suite.
    pub fn choose<Error>(
        &mut self,
        test: &Test,
        mut answer: impl FnMut(&Exam) -> Result<Vec<u8>, Error>,
    ) -> Result<(Recipe, Exam), Error> {
        let mut answers_left = if self.vain_searches < 2 {
            MOST_ANSWERS
        } else {
            1
        };
        let mut first_new = None;
        for attempt in 0..=MOST_DRAWS {
            let recipe = test.varied(attempt);
            let mut exam = Exam::of(&test.problem, recipe.cases(&test.problem));
            let is_last_resort = attempt == MOST_DRAWS && first_new.is_none();
            if self.inputs.contains(&hash_of(&exam.input)) && !is_last_resort {
                continue;
            }
            exam.expected = Some(answer(&exam)?);
            if self
                .outputs
                .get(&output_hash(&exam))
                .is_none_or(|&count| count < self.quota)
            {
                self.vain_searches = 0;
                self.note(&exam);
                return Ok((recipe, exam));
            }
            first_new.get_or_insert((recipe, exam));
            answers_left -= 1;
            if answers_left == 0 {
                break;
            }
        }
        self.vain_searches += 1;
        let (recipe, exam) = first_new.expect("the last draw is answered if no other was");
        self.note(&exam);
        Ok((recipe, exam))
    }
}

fn hash_of(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

fn output_hash(exam: &Exam) -> u64 {
    hash_of(
        exam.expected
            .as_deref()
            .expect("the test has its answer")
            .trim_ascii(),
    )
}
