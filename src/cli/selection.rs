//! The cases and the walk that `--case` and `--query` pick.

use super::Misuse;
use crate::format::{Case, Name, Problem};

#[derive(clap::Args, Default)]
pub struct CaseArg {
    /// Take only case K of an input with several
    #[arg(long, value_name = "K")]
    pub case: Option<usize>,
}

/// One case to work on.
pub struct Selected {
    /// Its number, if the output must tell it from others.
    pub number: Option<usize>,
    pub case: Case,
    /// The index of the one walk that is wanted, if not all are.
    pub walk: Option<usize>,
}

impl CaseArg {
    pub fn select(
        &self,
        problem: &Problem,
        mut cases: Vec<Case>,
        query: Option<u32>,
    ) -> Result<Vec<Selected>, Misuse> {
        let count = cases.len();
        if let Some(number) = self.case {
            let index = number.checked_sub(1).filter(|&index| index < count);
            let index = index.ok_or_else(|| {
                Misuse(format!(
                    "--case {number} is out of range: there are {count} cases"
                ))
            })?;
            cases = vec![cases.swap_remove(index)];
        }
        if query.is_some() && cases.len() != 1 {
            return Err(Misuse(format!(
                "there are {count} cases, so --query needs --case too"
            )));
        }
        let is_numbered = problem.layout.has_cases && self.case.is_none() && query.is_none();
        let selected = (1..).zip(cases).map(|(number, case)| {
            let walk = query
                .map(|query| chosen_walk(problem, &case, query))
                .transpose()?;
            Ok(Selected {
                number: is_numbered.then_some(number),
                case,
                walk,
            })
        });
        selected.collect()
    }
}

fn chosen_walk(problem: &Problem, case: &Case, number: u32) -> Result<usize, Misuse> {
    let walks = case.walks.count;
    let (first, plural) = if problem.layout.has(Name::Start) {
        (1, "queries")
    } else {
        (problem.origin, problem.nouns.cities)
    };
    let index = number
        .checked_sub(first)
        .map(|index| index as usize)
        .filter(|&index| index < walks);
    index.ok_or_else(|| {
        Misuse(format!(
            "--query {number} is out of range: there are {walks} {plural}, numbered from {first}"
        ))
    })
}
