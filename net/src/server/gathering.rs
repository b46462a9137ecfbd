//! What an edit yields in a world whose players gather what they place: all that went into the blocks
//! that it takes away.

use voxrt_core::internal::{BlockTableExt, FaceExt, Family, PlacementStep, ResolvingExt};
use voxrt_core::{BlockId, BlockTable, Face};
use voxrt_runtime::internal::Overwrite;

use crate::Item;

/// The items for the blocks that an edit has removed or built over. Those that break with it count
/// too, such as a torch on the block that is broken.
pub fn yields(blocks: &BlockTable, overwrites: &[Overwrite]) -> Vec<Item> {
    let mut items = Vec::new();
    for (index, &Overwrite { before, after, .. }) in overwrites.iter().enumerate() {
        let lost = worth(blocks, before);
        let gained = worth(blocks, after);
        // A neighbour that turns into another block, as wet concrete powder does, is still there.
        let is_built_over = index == 0 && !gained.stacks_with(&lost);
        if !lost.is_empty() && (gained.is_empty() || is_built_over) {
            items.push(lost);
        }
    }
    items
}

/// The items that it takes to make a state. Air and fluids take none, nor does the second cell of a door.
pub fn worth(blocks: &BlockTable, block: BlockId) -> Item {
    let rules = blocks.update_rules(block);
    let is_second_cell = blocks.property(block, "part") == Some("head")
        || blocks.property(block, "half") == Some("upper");
    let is_nothing = blocks.traits(block).is_air || rules.flow.is_some();
    if is_nothing || (rules.other_half.is_some() && is_second_cell) {
        return Item::NONE;
    }
    let name = match &rules.forms {
        Some(forms) => &forms.upright,
        None => blocks.block_name(block),
    };
    // A block that no pack defines is known only by its whole name.
    let is_known = blocks.find_saved_name(name).is_some();
    let item = Item::block(if is_known { name.into() } else { blocks.name(block) });
    item.count(pieces(blocks, block)).checked().unwrap_or(Item::NONE)
}

/// How often a block must be placed in one cell to make a state.
fn pieces(blocks: &BlockTable, block: BlockId) -> u8 {
    let rules = blocks.update_rules(block);
    let value = |name: &str| blocks.property(block, name);
    let count = if let Some(property) = &rules.stacks {
        value(property).and_then(|count| count.parse().ok()).unwrap_or(1)
    } else if rules.placement.contains(&PlacementStep::Slab) && value("type") == Some("double") {
        2
    } else if matches!(rules.family, Some(Family::Coating | Family::Vine)) {
        Face::ALL.into_iter().filter(|side| value(side.name()) == Some("true")).count() as u8
    } else {
        1
    };
    count.clamp(1, Item::MAX_COUNT)
}
