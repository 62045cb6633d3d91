//! Tools for testing solutions and preparing tests, on the same parser and engine.

pub mod check;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod inspect;
pub mod samples;
pub mod signals;
pub mod stress;
