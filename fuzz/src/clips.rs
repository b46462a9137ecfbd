//! The bytes of clips.

use voxrt::internal::seal;
use voxrt::{Axis, SectionPos};

use crate::saves::sealed;
use crate::{BLOCKS, builder, parts};

/// A clip's bytes without their checksum, or else parts that are put together as such bytes, since each
/// section has a checksum too. The first part has the corners, as a byte for each coordinate. Each other
/// has a section's position likewise, and then its bytes without their checksum.
pub fn clip_bytes(data: &[u8]) {
    check(&sealed(data));
    let numbers = |bytes: &[u8; 3]| bytes.map(|byte| i32::from(byte.cast_signed()));
    let mut parts = parts(data);
    let Some(([min, max], _)) = parts.next().map(|part| part.as_chunks()) else { return };
    let section = |part: &[u8]| {
        let (pos, record) = part.split_first_chunk()?;
        Some((SectionPos::from(numbers(pos)), sealed(record)))
    };
    check(&seal(&("clip", numbers(min), numbers(max), Vec::from_iter(parts.filter_map(section)))));
}

/// Reading changes no world. What is read has bytes that are read as the same, and can be turned and pasted.
fn check(bytes: &[u8]) {
    let mut world = builder().build().unwrap();
    let clip = world.clip_from_bytes(bytes);
    assert_eq!(world.blocks().len(), BLOCKS.len());
    let Ok(clip) = clip else { return };
    let own_bytes = world.clip_to_bytes(&clip).unwrap();
    let again = world.clip_from_bytes(&own_bytes).unwrap();
    assert_eq!(world.clip_to_bytes(&again).unwrap(), own_bytes);
    // These fail if they take the box out of range, or make a name too long.
    let moved = world.turn_clip(&clip, 1).and_then(|clip| world.mirror_clip(&clip, Axis::Y));
    _ = moved.and_then(|clip| world.overlay(&clip, [1, 2, 3]));
}
