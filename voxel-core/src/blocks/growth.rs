//! States that need no pack: plain colours, and placeholders for blocks that nobody has defined.

use std::sync::Arc;

use super::added::AddedState;
use super::names::StateName;
use super::table::{
    Block, CLEAR_CUBE_MODEL, COLOURED_GLASS_GROUP, Memo, Origin, Row, plain_surfaces,
};
use super::{BlockError, BlockId, BlockTable, Layer};

/// What a cube of plain colour is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    /// Opaque. It is named `#rrggbb`.
    #[default]
    Matte,
    /// Blended by its alpha, and no obstacle to light. It is named `#rrggbbaa[material=glass]`.
    Glass,
    /// Opaque, and gives light of its own colour at a level up to 15. It is named
    /// `#rrggbb[emission=15]`.
    Emissive(u8),
}

impl BlockTable {
    /// Like [`id`](Self::id), but adds a colour such as `#ff8800` if it is new.
    pub fn resolve(&mut self, name: &str) -> Result<BlockId, BlockError> {
        let name = StateName::parse(name)?;
        match Colour::from_name(&name)? {
            Some(colour) => self.add_colour(colour.rgba, colour.material),
            None => self.find(&name),
        }
    }

    /// The id for a name from a save, which may be from another version of a pack. A property that
    /// is left out takes its default, and a new colour is added.
    ///
    /// A state that the table lacks is added as a placeholder, which keeps the whole name. It acts
    /// as the nearest state of its block, or until a pack defines that block, as a plain cube. One
    /// whose name and properties imply a shape, such as a mod's slab, has that shape instead.
    pub fn resolve_saved(&mut self, name: &str) -> Result<BlockId, BlockError> {
        self.add_saved(&StateName::parse(name)?)
    }

    /// Whether the state stands in for one that no pack has defined.
    pub fn is_placeholder(&self, id: BlockId) -> bool {
        self.block_of(id).is_some_and(|block| self.placeholder_named(&block.name).is_some())
    }

    fn add_saved(&mut self, name: &StateName) -> Result<BlockId, BlockError> {
        if let Some(colour) = Colour::from_name(name)? {
            return self.add_colour(colour.rgba, colour.material);
        }
        if let Some(id) = self.find_exactly(name) {
            return Ok(id);
        }
        let nearest = self.block_named(&name.block).map(|block| block.state(&name.properties));
        let row = match nearest {
            Some(nearest) => *self.row(nearest),
            None => self.compiled.row_by_likeness(name).unwrap_or(Row::PLAIN),
        };
        let mut state = self.next_state(name.to_text(), Origin::Placeholder, row)?;
        if nearest.is_none() {
            let properties = name.properties.iter().map(|(key, value)| (&**key, &**value));
            self.dress_placeholder(&mut state, &Vec::from_iter(properties));
        }
        Ok(self.add_state(state))
    }

    /// A state for the next id, which acts as a row says.
    fn next_state(&self, name: String, origin: Origin, row: Row) -> Result<AddedState, BlockError> {
        if self.len() >= Self::MAX_STATES {
            return Err(BlockError::TableFull);
        }
        let first = self.len() as u32;
        Ok(AddedState {
            block: Block { name: name.into(), properties: Arc::default(), first, origin },
            row,
            traits: self.compiled.traits[row.traits as usize],
            surfaces: self.compiled.surfaces[row.surfaces as usize].clone(),
            model: None,
            memo: Memo::default(),
        })
    }

    fn add_state(&mut self, state: AddedState) -> BlockId {
        let id = BlockId(state.block.first);
        self.added.push(state);
        id
    }

    pub(super) fn find_colour(&self, colour: Colour) -> Option<BlockId> {
        self.block_named(&colour.name()).map(|block| BlockId(block.first))
    }
}

/// Finding and adding the blocks that saves and imported files name.
#[easy_ext::ext(ResolvingExt)]
pub impl BlockTable {
    /// The id of a cube of one sRGB colour, which is added if it is new.
    fn add_colour(&mut self, rgba: [u8; 4], material: Material) -> Result<BlockId, BlockError> {
        let colour = Colour::new(rgba, material)?;
        if let Some(id) = self.find_colour(colour) {
            return Ok(id);
        }
        let mut state = self.next_state(colour.name(), Origin::Colour, Row::PLAIN)?;
        state.surfaces = plain_surfaces(rgba);
        let AddedState { row, traits, .. } = &mut state;
        match colour.material {
            Material::Matte => {}
            Material::Glass => {
                row.model = CLEAR_CUBE_MODEL;
                traits.layer = Layer::Translucent;
                traits.cull_group = COLOURED_GLASS_GROUP;
                traits.opacity = 0;
                traits.is_opaque_cube = false;
                traits.shades = false;
            }
            Material::Emissive(level) => {
                traits.emission = level;
                traits.emission_colour = light_levels(level, rgba);
            }
        }
        Ok(self.add_state(state))
    }

    /// What [`BlockTable::resolve_saved`] gives, if it would add nothing.
    fn find_saved_name(&self, name: &str) -> Option<BlockId> {
        self.find_exactly(&StateName::parse(name).ok()?)
    }

    /// Like [`BlockTable::resolve_saved`], for a file of the game, whose properties change between
    /// its versions. A block that the table has takes its nearest state.
    fn resolve_imported(&mut self, name: &StateName) -> Result<BlockId, BlockError> {
        self.find_nearest(name).map_or_else(|| self.add_saved(name), Ok)
    }

    /// What [`Self::resolve_imported`] gives, if it would add nothing.
    fn find_imported(
        &self,
        block: &str,
        properties: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Option<BlockId> {
        // Nearly every name in a file is already clean, and needs no copy.
        let known = self.block_named(block.strip_prefix("minecraft:").unwrap_or(block));
        if let Some(known) = known.filter(|known| known.origin == Origin::Pack) {
            return Some(known.state(properties));
        }
        let pairs = properties.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
        self.find_nearest(&StateName::from_parts(block, &Vec::from_iter(pairs)).ok()?)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Colour {
    rgba: [u8; 4],
    material: Material,
}

impl Colour {
    fn new(rgba: [u8; 4], material: Material) -> Result<Self, BlockError> {
        let colour = Self { rgba, material };
        match material {
            Material::Emissive(0) => Ok(Self { rgba, material: Material::Matte }),
            Material::Emissive(16..) => {
                Err(BlockError::BadName { name: colour.name(), reason: BAD_MATERIAL })
            }
            _ => Ok(colour),
        }
    }

    /// The colour that a name stands for, if it starts with `#`.
    pub fn from_name(name: &StateName) -> Result<Option<Self>, BlockError> {
        if !name.block.starts_with('#') {
            return Ok(None);
        }
        let bad = |reason| BlockError::BadName { name: name.to_text(), reason };
        let rgba = parse_colour(&name.block).ok_or_else(|| bad(BAD_COLOUR))?;
        let material = match &name.properties[..] {
            [] => Some(Material::Matte),
            [(key, value)] => match (&**key, &**value) {
                ("material", "matte") => Some(Material::Matte),
                ("material", "glass") => Some(Material::Glass),
                ("emission", level) => level.parse().ok().map(Material::Emissive),
                _ => None,
            },
            _ => None,
        };
        Self::new(rgba, material.ok_or_else(|| bad(BAD_MATERIAL))?).map(Some)
    }

    fn name(self) -> String {
        let [red, green, blue, alpha] = self.rgba;
        let mut hex = format!("#{red:02x}{green:02x}{blue:02x}");
        if alpha != u8::MAX {
            hex += &format!("{alpha:02x}");
        }
        match self.material {
            Material::Matte => hex,
            Material::Glass => hex + "[material=glass]",
            Material::Emissive(level) => format!("{hex}[emission={level}]"),
        }
    }
}

pub(super) const BAD_COLOUR: &str = "write a colour as `#rrggbb` or `#rrggbbaa`";
const BAD_MATERIAL: &str = "a colour takes either `material=glass` or an `emission` from 0 to 15";

/// Reads `#rrggbb` or `#rrggbbaa`.
pub(super) fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?;
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let bytes = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match (digits.len(), bytes) {
        (6, [_, red, green, blue]) => Some([red, green, blue, u8::MAX]),
        (8, rgba) => Some(rgba),
        _ => None,
    }
}

/// The level in each channel of a light of this colour. The brightest has `level`.
pub(super) fn light_levels(level: u8, rgba: [u8; 4]) -> [u8; 3] {
    let [red, green, blue, _] = rgba.map(u32::from);
    let brightest = red.max(green).max(blue);
    if brightest == 0 {
        return [level; 3];
    }
    let rounded_level = |channel: u32| (channel * u32::from(level) + brightest / 2) / brightest;
    [red, green, blue].map(|channel| rounded_level(channel) as u8)
}
