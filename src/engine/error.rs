use std::fmt;

use super::{City, MAX_CITIES};

/// Why a graph cannot be built, or a question about it cannot be answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The successor list is longer than [`MAX_CITIES`].
    TooManyCities {
        /// The length of the list.
        cities: usize,
    },
    /// A successor is not a city of the graph.
    SuccessorOutOfRange {
        /// The first city with such a successor.
        city: City,
        /// Its successor.
        successor: City,
        /// The number of cities in the graph.
        cities: usize,
    },
    /// A question names a city that the graph does not have.
    NoSuchCity {
        /// The city that was named.
        city: City,
        /// The number of cities in the graph.
        cities: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyCities { cities } => {
                write!(f, "{cities} cities are more than the limit of {MAX_CITIES}")
            }
            Self::SuccessorOutOfRange { city, successor, cities } => {
                write!(
                    f,
                    "the successor of city {city} is {successor}, but cities are numbered below {cities}"
                )
            }
            Self::NoSuchCity { city, cities } => {
                write!(f, "there is no city {city}: cities are numbered below {cities}")
            }
        }
    }
}

impl std::error::Error for Error {}
