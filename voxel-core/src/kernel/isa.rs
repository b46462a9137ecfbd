//! The few vector operations that kernels are written in, and the choice of who runs them.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::OnceLock;

use fearless_simd::Level;

use super::vector::Vector;

/// The instructions that the kernels use. Every choice gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Option<Level>);

impl Simd {
    /// Plain scalar code, which is the reference for the others.
    pub const OFF: Simd = Simd(None);

    /// The best that this processor has.
    pub fn detect() -> Self {
        static BEST: OnceLock<Simd> = OnceLock::new();
        *BEST.get_or_init(|| Self::available().last().unwrap_or(Self::OFF))
    }

    /// Every choice that this processor can run, from scalar code up to the best.
    pub fn available() -> impl Iterator<Item = Simd> {
        let level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            level.as_sse2().map(Level::Sse2),
            level.as_avx2().map(Level::Avx2),
            level.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(!level.is_fallback()).then_some(level)];
        [None].into_iter().chain(levels.into_iter().filter(Option::is_some)).map(Simd)
    }

    /// `"off"`, `"sse2"`, `"avx2"`, `"avx512"`, `"neon"` or `"simd128"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Sse2(_)) => "sse2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx2(_)) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx512(_)) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon(_)) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Level::WasmSimd128(_)) => "simd128",
            _ => "off",
        }
    }

    /// Runs a kernel, compiled for these instructions.
    #[doc(hidden)]
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[inline(always)]
        fn on<I: Isa, K: Kernel>(isa: I, kernel: K) -> K::Output {
            isa.outlined(
                #[inline(always)]
                || kernel.run(isa),
            )
        }
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Sse2(token)) => on(Vector(token), kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx2(token)) => on(Vector(token), kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx512(token)) => on(Vector(token), kernel),
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon(token)) => on(Vector(token), kernel),
            // A WebAssembly module cannot choose at run time, so it carries one version only.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ => on(Vector(Level::baseline().as_wasm_simd128().expect("built in")), kernel),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => on(super::scalar::Scalar, kernel),
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::detect()
    }
}

/// Work that is compiled once for each instruction set.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`: only then is it built
/// with the wider instructions. [`Isa::outlined`] starts a new function that has them too.
pub trait Kernel {
    /// What it returns.
    type Output;
    /// Does the work.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Copy {
    /// A plane of 16 by 16 bits in registers.
    type Rows: Rows;

    /// Runs `work` in a function of its own, to keep code small where it is used often.
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R;
    /// Reads 16 rows.
    fn load(self, rows: &[u16; 16]) -> Self::Rows;
    /// Repeats one row 16 times.
    fn splat(self, row: u16) -> Self::Rows;
    /// One bit for each of 64 pairs of bytes, set where they are equal.
    fn equal_bytes(self, a: &[u8; 64], b: &[u8; 64]) -> u64;
    /// The proof of AVX-512, for the few steps that have a form of their own for it.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn avx512(self) -> Option<fearless_simd::Avx512> {
        None
    }
    /// One bit for each of 64 indices below 16: the top bit of its entry in the table.
    fn select_bytes(self, indices: &[u8; 64], table: &[u8; 16]) -> u64;
}

/// 16 rows of 16 bits.
pub trait Rows:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The rows as numbers.
    fn rows(self) -> [u16; 16];
    /// Shifts each row toward its high bits.
    fn up(self, bits: u32) -> Self;
    /// Shifts each row toward its low bits.
    fn down(self, bits: u32) -> Self;
    /// Adds row to row, wrapping.
    fn plus(self, other: Self) -> Self;
    /// Multiplies row by row, wrapping.
    fn times(self, other: Self) -> Self;
    /// Within each group of four rows, row i takes row `from[i]`.
    fn pick(self, from: [u8; 4]) -> Self;
    /// Each row takes the one before it, and the first takes the last of `before`.
    fn previous_rows(self, before: Self) -> Self;
    /// Each row takes the one after it, and the last takes the first of `after`.
    fn next_rows(self, after: Self) -> Self;
    /// Deals the rows of two planes alternately: first their lower halves, then their upper.
    fn interleave(self, other: Self) -> (Self, Self);
    /// Whether any bit is set.
    fn any(self) -> bool;
    /// One bit for each row, row 0 lowest, set where the row is zero.
    fn empty_rows(self) -> u16;
}
