//! Seeds as people write them.

use crate::WorldError;

/// The seed in a text such as `7` or `-42`. Java Edition shows seeds with a sign, and a negative one
/// stands for the same 64 bits.
///
/// ```
/// assert_eq!(voxrt_runtime::parse_seed(" 7 "), Ok(7));
/// assert_eq!(voxrt_runtime::parse_seed("-1"), Ok(u64::MAX));
/// assert!(voxrt_runtime::parse_seed("1.5").is_err());
/// ```
pub fn parse_seed(text: &str) -> Result<u64, WorldError> {
    let text = text.trim();
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| WorldError::BadSeed(text.into()))
}
