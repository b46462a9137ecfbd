//! What every part of the overlay is painted with: its size, the blocks' looks, and the icons of items.

use foldhash::HashMap;
use voxrt_core::BlockId;
use voxrt_core::internal::ResolvingExt;
use voxrt_net::{Client, Item};
use voxrt_resources::Packing;
use voxrt_runtime::SavedName;

use super::canvas::{Canvas, Rect};
use super::font::{self, LINE_HEIGHT};
use super::gui::{Gui, Pen, TEXT};
use super::icons::icon_of;
use super::raster::Texels;
use super::sprites::{self, Art, Sprite};
use crate::drawing::{Looks, LooksChange};
use crate::tool::{Tool, ToolKind};

/// The dots along a side of a slot.
pub const SLOT: i32 = 22;
/// The dots between the edge of a slot and the icon of a block.
const ICON_MARGIN: i32 = 2;
/// The icons, and the names, that are kept. With more, all are forgotten.
const MOST_KEPT: usize = 512;

/// What is shown of the items in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub icon: Icon,
    pub count: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Block(BlockId),
    Art(Art),
}

#[derive(Default)]
pub struct Painter {
    pub tools: Vec<Tool>,
    pub gui: Gui,
    /// Rises whenever all must be painted again, for another size or other looks.
    pub style: u64,
    pub looks: Looks,
    pub atlas: Atlas,
    blocks: HashMap<String, BlockId>,
    icons: HashMap<BlockId, Canvas>,
}

/// The first level of the blocks' atlas. It is empty if they have no textures.
#[derive(Default)]
pub struct Atlas {
    width: usize,
    bytes: Vec<u8>,
}

impl Atlas {
    fn of(looks: &Looks) -> Option<Self> {
        let image = looks.resources()?.image(Packing::Atlas).ok()?;
        Some(Self { width: image.width as usize, bytes: image.levels.into_iter().next()? })
    }

    pub fn texels(&self) -> Texels<'_> {
        match self.bytes.as_chunks().0 {
            [] => Texels::WHITE,
            texels => Texels { width: self.width, texels },
        }
    }
}

impl Painter {
    /// Takes on a size, and the client's block table.
    pub fn follow(&mut self, client: &Client, gui: Gui) {
        let change = self.looks.follow(client.world().blocks());
        if change == LooksChange::Textures {
            self.atlas = Atlas::of(&self.looks).unwrap_or_default();
        }
        if change != LooksChange::None || gui != self.gui {
            self.gui = gui;
            self.style += 1;
            self.blocks.clear();
            self.icons.clear();
        }
    }

    /// What a slot shows, unless it is empty.
    pub fn stack_of(&mut self, client: &mut Client, item: &Item) -> Option<Stack> {
        let block = item.block.as_deref().and_then(|name| self.block_named(client, name));
        let icon = block.map_or_else(|| Icon::Art(self.art_of(item)), Icon::Block);
        (!item.is_empty()).then_some(Stack { icon, count: item.count })
    }

    /// The picture of an item that is no block.
    pub fn art_of(&self, item: &Item) -> Art {
        match Tool::of(&self.tools, item).map(|tool| tool.kind) {
            Some(ToolKind::Blade) => Art::Sword,
            Some(ToolKind::Bow) => Art::Bow(0),
            Some(ToolKind::Bucket) => Art::Bucket,
            None if item.takes_fluid => Art::Bucket,
            None => Art::Pouch,
        }
    }

    /// What a player calls an item, such as `Oak stairs`.
    pub fn title_of(&self, item: &Item) -> String {
        let name = match (Tool::of(&self.tools, item), &item.block) {
            (Some(tool), _) => &tool.name,
            (None, Some(state)) => state.split('[').next().unwrap_or_default(),
            (None, None) if item.takes_fluid => "bucket",
            (None, None) => return format!("Item {}", item.id),
        };
        let without_namespace = name.rsplit(':').next().unwrap_or_default();
        let mut title = without_namespace.replace('_', " ");
        if let Some(initial) = title.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        title
    }

    /// Paints the icon and the count of a stack in a slot.
    pub fn paint_stack(&mut self, pen: &mut Pen, slot: Rect, stack: Stack) {
        let margin = (SLOT - sprites::SIDE) / 2;
        let sprite_corner = [slot.left + margin, slot.top + margin];
        match stack.icon {
            Icon::Art(art) => pen.sprite(sprite_corner, &Sprite::of(art)),
            Icon::Block(block) => match self.icon(block) {
                // Some blocks cannot be seen.
                icon if icon.rect.is_empty() => pen.sprite(sprite_corner, &Sprite::of(Art::Pouch)),
                icon => pen.picture([slot.left + ICON_MARGIN, slot.top + ICON_MARGIN], icon),
            },
        }
        if stack.count > 1 {
            let count = stack.count.to_string();
            let corner = [slot.right - 1 - font::width_of(&count), slot.bottom - LINE_HEIGHT];
            pen.text(corner, &count, TEXT);
        }
    }

    fn icon(&mut self, block: BlockId) -> &Canvas {
        if self.icons.len() >= MOST_KEPT {
            self.icons.clear();
        }
        let side = (SLOT - 2 * ICON_MARGIN) * self.gui.scale;
        let paint = || icon_of(self.looks.lone_block(block), self.atlas.texels(), side);
        self.icons.entry(block).or_insert_with(paint)
    }

    /// A colour is added to the client's table, as it would be if it were placed.
    fn block_named(&mut self, client: &mut Client, name: &str) -> Option<BlockId> {
        if let Some(&known) = self.blocks.get(name) {
            return Some(known);
        }
        // Until the first batch, the table may lack the server's packs.
        let has_packs = client.stats().revision > 0;
        let world = client.world_mut();
        let block = match world.blocks().find_saved_name(name) {
            None if has_packs => world.resolve_block(SavedName(name)).ok(),
            found => found,
        }?;
        if self.blocks.len() >= MOST_KEPT {
            self.blocks.clear();
        }
        self.blocks.insert(name.into(), block);
        Some(block)
    }
}
