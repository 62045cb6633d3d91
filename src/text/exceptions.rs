//! The tokens of a batch that need more than their digits.

use super::blocks::BATCH;

/// The tokens of a batch whose value is not all there is to them.
#[derive(Clone, Copy, Default)]
pub struct Exceptions {
    /// Those that are a minus sign and their value, unless they are odd too.
    pub negative: TokenSet,
    /// Those whose value means nothing, so that their text must be read.
    pub odd: TokenSet,
}

/// A bit for each token of a batch.
#[derive(Clone, Copy, Default)]
pub struct TokenSet([u64; BATCH / 64]);

impl TokenSet {
    #[inline(always)]
    pub fn insert(&mut self, token: usize) {
        self.0[token / 64 % self.0.len()] |= 1 << (token % 64);
    }

    /// Adds the tokens that end at the `marked` ones of a block's `ends`.
    #[inline(always)]
    pub fn insert_ends(&mut self, mut marked: u64, ends: u64, tokens_before: usize) {
        while marked != 0 {
            self.insert(tokens_before + (ends & !marked & (marked - 1)).count_ones() as usize);
            marked &= marked - 1;
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Visits the tokens below `count` in order, for as long as `visit` returns `true`.
    #[inline(always)]
    pub fn all(&self, count: usize, mut visit: impl FnMut(usize) -> bool) -> bool {
        for (mut word, first) in self.0.into_iter().zip((0..count).step_by(64)) {
            while word != 0 && first + (word.trailing_zeros() as usize) < count {
                if !visit(first + word.trailing_zeros() as usize) {
                    return false;
                }
                word &= word - 1;
            }
        }
        true
    }
}
