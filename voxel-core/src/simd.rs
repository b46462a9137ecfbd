//! The choice of instructions for the kernels.

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::kernel::vector::Vector;
use crate::kernel::{Isa, Kernel};

/// The instructions that the kernels use. Every choice gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Option<Level>);

/// What `Simd::detect` gives. The first call to it or to `cap` decides.
static BEST: OnceLock<Simd> = OnceLock::new();

impl Simd {
    /// Plain scalar code, which is the reference for the others.
    pub const OFF: Simd = Simd(None);

    /// The best that this processor has.
    pub fn detect() -> Self {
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
        let vectors = levels.into_iter().flatten().map(|level| Simd(Some(level)));
        std::iter::once(Self::OFF).chain(vectors)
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
}

/// Running the kernels.
#[easy_ext::ext(SimdExt)]
pub impl Simd {
    /// Makes these the best instructions that the process will detect, so that a benchmark can
    /// measure as an older processor would run. False if something has detected already.
    fn cap(self) -> bool {
        BEST.set(self).is_ok()
    }

    /// Runs a kernel, compiled for these instructions.
    #[inline]
    fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[inline(always)]
        fn run_on<I: Isa, K: Kernel>(isa: I, kernel: K) -> K::Output {
            isa.outlined(
                #[inline(always)]
                || kernel.run(isa),
            )
        }
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Sse2(token)) => run_on(Vector(token), kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx2(token)) => run_on(Vector(token), kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx512(token)) => run_on(Vector(token), kernel),
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon(token)) => run_on(Vector(token), kernel),
            // A WebAssembly module cannot choose at run time, so it carries one version only.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ => run_on(Vector(Level::baseline().as_wasm_simd128().expect("built in")), kernel),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => run_on(crate::kernel::scalar::Scalar, kernel),
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::detect()
    }
}
