//! Reading a world's changes.

use voxrt::{ChangeKind, Feed};

use crate::calls::prelude::*;

pub(crate) struct ChangeReader {
    feed: Feed,
    waiting: Queue<voxrt::Change>,
}

fn flattened(voxrt::Change { kind, cause, .. }: voxrt::Change) -> Option<Change> {
    Some(match kind {
        ChangeKind::Block { position, before, after } => {
            Change::Block { cause, section: position.section(), position, before, after }
        }
        ChangeKind::Section(section) => Change::Section { cause, section },
        ChangeKind::Loaded(section) => Change::Loaded { cause, section },
        ChangeKind::Unloaded(section) => Change::Unloaded { cause, section },
        ChangeKind::Table(blocks) => Change::Table { cause, blocks: blocks.to_vec() },
        ChangeKind::Data(position) => Change::Data { cause, section: position.section(), position },
        ChangeKind::Biomes(section) => Change::Biomes { cause, section },
        _ => return None,
    })
}

/// Starts a reader of all that changes from now on.
pub fn world_watch(world: &World, feed: Out<ChangeReader>) -> Result {
    feed.set(ChangeReader { feed: world.watch(), waiting: Queue::default() })
}

/// Takes changes, in order. Take them until fewer come than there is room for, before the world
/// changes again: applied to a copy of the world, they then make it equal to the world.
pub fn feed_take(feed: &mut ChangeReader, out: Take<Change>) -> Result {
    let ChangeReader { feed, waiting } = feed;
    let changes = waiting.take(out.limit(), || feed.take());
    out.set(changes.filter_map(flattened))
}
