//! A column's sky heights as they are saved and sent.

use voxrt_lighting::OPEN_SKY;

use super::{Record, StorageError, Stored, describe_record, seal, unseal};

/// Sky heights as the step from each to the next, which mostly takes one byte.
pub fn encode_sky_heights(heights: &[i32; 256]) -> Vec<i32> {
    let before = std::iter::once(&OPEN_SKY).chain(heights);
    heights.iter().zip(before).map(|(height, before)| height.wrapping_sub(*before)).collect()
}

/// The heights that [`encode_sky_heights`] was given, unless there are not 256 steps.
pub fn decode_sky_heights(steps: &[i32]) -> Option<[i32; 256]> {
    let mut height = OPEN_SKY;
    Some(<[i32; 256]>::try_from(steps).ok()?.map(|step| {
        height = height.wrapping_add(step);
        height
    }))
}

pub fn seal_sky(heights: &[i32; 256]) -> Vec<u8> {
    seal(&encode_sky_heights(heights))
}

pub fn unseal_sky(record: &Record) -> Stored<[i32; 256]> {
    let what = describe_record(&record.key);
    let steps: Vec<i32> = unseal(&record.value, &what)?;
    decode_sky_heights(&steps).ok_or(StorageError::Damaged(what))
}
