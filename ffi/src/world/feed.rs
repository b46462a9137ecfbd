//! Reading a world's changes.

use std::collections::VecDeque;

use voxrt::{Cause, Change, ChangeKind, Feed};

use super::*;

/// The cell at `position` has changed from `before` to `after`. Later releases may add kinds: pass
/// over those that you do not know.
pub const VXR_CHANGE_BLOCK: u32 = 0;
/// Many cells of `section` may have changed: read it again.
pub const VXR_CHANGE_SECTION: u32 = 1;
/// `section` has come, also if an edit has made it: read it.
pub const VXR_CHANGE_LOADED: u32 = 2;
/// `section` has gone.
pub const VXR_CHANGE_UNLOADED: u32 = 3;
/// `block_count` states from `first_block` on were added to the table, or redefined.
pub const VXR_CHANGE_TABLE: u32 = 4;

/// Someone wrote, pasted or imported blocks. Only such changes are saved.
pub const VXR_CAUSE_EDIT: u32 = 0;
/// The world's source, or a host that streams by hand, loaded or unloaded a section.
pub const VXR_CAUSE_SOURCE: u32 = 1;
/// A pack was loaded. A section changes so if it holds a block that the pack has redefined.
pub const VXR_CAUSE_PACK: u32 = 2;

/// A reader of a world's changes. One that falls behind has them merged into one for each section.
pub struct vxr_feed(Guarded<Reader>);

struct Reader {
    feed: Feed,
    /// What the feed has given and C has not had room for.
    waiting: VecDeque<vxr_change>,
}

/// One entry of a world's feed. The fields that its kind does not name are 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_change {
    pub struct_size: u32,
    /// A VXR_CHANGE_ constant.
    pub kind: u32,
    /// A VXR_CAUSE_ constant.
    pub cause: u32,
    /// For every kind but VXR_CHANGE_TABLE.
    pub section: vxr_section_pos,
    pub position: vxr_block_pos,
    pub before: vxr_block,
    pub after: vxr_block,
    pub first_block: vxr_block,
    pub block_count: u32,
}

records!(vxr_change);

/// A change to the table becomes one entry for each run of its ids.
fn convert(change: Change) -> Vec<vxr_change> {
    let of = |kind| vxr_change {
        kind,
        cause: number(change.cause, &[Cause::Edit, Cause::Source, Cause::Pack]),
        section: change.section().unwrap_or_default().into(),
        ..Default::default()
    };
    match change.kind {
        ChangeKind::Block { position, before, after } => {
            let (position, before, after) = (position.into(), before.0, after.0);
            vec![vxr_change { position, before, after, ..of(VXR_CHANGE_BLOCK) }]
        }
        ChangeKind::Section(_) => vec![of(VXR_CHANGE_SECTION)],
        ChangeKind::Loaded(_) => vec![of(VXR_CHANGE_LOADED)],
        ChangeKind::Unloaded(_) => vec![of(VXR_CHANGE_UNLOADED)],
        ChangeKind::Table(ref blocks) => {
            let runs = blocks.chunk_by(|block, next| block.0 + 1 == next.0);
            let entry = |run: &[voxrt::BlockId]| vxr_change {
                first_block: run[0].0,
                block_count: run.len() as u32,
                ..of(VXR_CHANGE_TABLE)
            };
            runs.map(entry).collect()
        }
        _ => Vec::new(),
    }
}

/// Starts a reader of all that changes from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_watch(
    world: *const vxr_world,
    feed: *mut *mut vxr_feed,
) -> vxr_result {
    reading(world, |world| {
        let reader = Reader { feed: world.watch(), waiting: VecDeque::new() };
        Out::new("feed", feed)?.own(vxr_feed(Guarded::new(reader)))
    })
}

/// Takes changes, in order. Take them until fewer come than there is room for, before the world
/// changes again: applied to a copy of the world, they then make it equal to the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_feed_take(
    feed: *mut vxr_feed,
    out: *mut vxr_change,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (out, count) =
            (Records::array("out", out, capacity, stride)?, Out::new("count", count)?);
        let Reader { feed, waiting } = &mut *object("feed", feed)?.0.write()?;
        if waiting.len() < capacity {
            waiting.extend(feed.take().into_iter().flat_map(convert));
        }
        count.set(out.fill(std::iter::from_fn(|| waiting.pop_front()))?)
    })
}

/// Ends a reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_feed_free(feed: *mut vxr_feed) {
    free(feed);
}
