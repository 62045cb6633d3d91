use super::{City, MAX_CITIES};

/// Why a graph cannot be built, or a question about it cannot be answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The successor list is longer than [`MAX_CITIES`].
    #[error("{cities} cities are more than the limit of {MAX_CITIES}")]
    TooManyCities {
        /// The length of the list.
        cities: usize,
    },
    /// A successor is not a city of the graph.
    #[error("the successor of city {city} is {successor}, but cities are numbered below {cities}")]
    SuccessorOutOfRange {
        /// The first city with such a successor.
        city: City,
        /// Its successor, or `City::MAX` if that is larger.
        successor: City,
        /// The number of cities in the graph.
        cities: usize,
    },
    /// A question names a city that the graph does not have.
    #[error("there is no city {city}: cities are numbered below {cities}")]
    NoSuchCity {
        /// The city that was named.
        city: City,
        /// The number of cities in the graph.
        cities: usize,
    },
    /// There is not one weight for each city.
    #[error("there are {weights} weights for {cities} cities")]
    WeightCount {
        /// The number of weights.
        weights: usize,
        /// The number of cities in the graph.
        cities: usize,
    },
}
