//! The choice of an instruction-set level, made once at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best level of this machine, or the lower one that `TRAVEL_SIMD` names.
pub fn level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var_os("TRAVEL_SIMD").unwrap_or_default();
        let named = levels().into_iter().find(|&(name, _)| wanted == name);
        named.map_or_else(Level::new, |(_, level)| level)
    });
    *CHOSEN
}

/// Every level that this machine can run, lowest first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let candidates = [
        Some(("baseline", Level::baseline())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Level::new().as_sse4_2()).map(|token| ("sse4.2", Level::Sse4_2(token))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Level::new().as_avx2()).map(|token| ("avx2", Level::Avx2(token))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Level::new().as_avx512()).map(|token| ("avx512", Level::Avx512(token))),
    ];
    candidates.into_iter().flatten().collect()
}

/// Whether one instruction can compress or shuffle 64 bytes. Below AVX-512 both are slow
/// emulations.
#[cfg(feature = "cli")]
#[inline(always)]
pub const fn has_wide_shuffles<S: fearless_simd::Simd>() -> bool {
    size_of::<S::u8s>() == 64
}
