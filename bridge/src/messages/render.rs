//! The ring of what the host draws.

use bytemuck::{Pod, Zeroable};

use super::{Bounds, are_pixels_of};
use crate::limits::{MAX_FLOAT, MAX_TEXTURE_SIDE};
use crate::wire::{
    BAD_FLOAT, Flaw, Reader, Wire, Writer, require, wire_enum, wire_records, wire_struct,
};

/// A corner of a quad, in 32 bytes that a GPU can take as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// From the origin of its mesh.
    pub position: [f32; 3],
    /// From 0 to 1 in its texture, from the top left.
    pub uv: [f32; 2],
    /// Of the length 127.
    pub normal: [i8; 3],
    /// Ambient occlusion: 255 where nothing shades the corner.
    pub openness: u8,
    /// What to multiply the texture by: red, green and blue in sRGB, and alpha.
    pub colour: [u8; 4],
    /// Block light in red, green and blue, and sky light. 255 is level 15.
    pub light: [u8; 4],
}

/// Four corners, counter-clockwise from the front. Its triangles are 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Quad(pub [Vertex; 4]);

impl Quad {
    const WORDS: usize = size_of::<Self>() / 4;
}

fn check_quads(quads: &[Quad]) -> Result<(), Flaw> {
    let vertices: &[Vertex] = bytemuck::cast_slice(quads);
    // Without an early exit, this is compiled to vector instructions.
    let are_allowed = vertices.iter().fold(true, |so_far, vertex| {
        let floats = vertex.position.into_iter().chain(vertex.uv);
        floats.fold(so_far, |so_far, float| so_far & (float.abs() <= MAX_FLOAT as f32))
    });
    require(are_allowed, BAD_FLOAT)
}

impl Wire for Quad {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        Self::put_all(&[*self], writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        Ok(Self::get_all(1, reader)?[0])
    }

    fn put_all(quads: &[Self], writer: &mut Writer) -> Result<(), Flaw> {
        check_quads(quads)?;
        writer.words(bytemuck::cast_slice(quads));
        Ok(())
    }

    fn get_all(count: usize, reader: &mut Reader) -> Result<Vec<Self>, Flaw> {
        let quads = bytemuck::cast_slice(reader.words(count.saturating_mul(Self::WORDS))?);
        check_quads(quads)?;
        Ok(quads.to_vec())
    }
}

wire_enum! {
    /// How quads are drawn, in the order in which to draw them.
    pub enum Layer {
        /// With no blending.
        Opaque = 0,
        /// With texels of an alpha under a half left out.
        Cutout = 1,
        /// Blended, from far to near.
        Translucent = 2,
    }
}

wire_struct! {
    /// Quads that are drawn alike.
    #[derive(Default)]
    pub struct Batch {
        /// The id of a texture that has come before.
        pub texture: u32,
        /// How they are drawn.
        pub layer: Layer,
        /// The quads.
        pub quads: Vec<Quad>,
    }
}

wire_struct! {
    /// The faces of 16×16×16 cells, in place of any that they had.
    #[derive(Default)]
    pub struct SectionMesh {
        /// Its origin is 16 times this.
        pub section: [i32; 3],
        /// With none, the section's mesh goes.
        pub batches: Vec<Batch>,
    }
}

wire_struct! {
    /// What stops a character in a section, in place of what did.
    #[derive(Default)]
    pub struct SectionSolids {
        /// The section.
        pub section: [i32; 3],
        /// In the world, and not from the section's origin.
        pub boxes: Vec<Bounds>,
    }
}

wire_struct! {
    /// A block that gives light.
    #[derive(Copy, Default)]
    pub struct Lamp {
        /// The middle of its cell.
        pub position: [f64; 3],
        /// Linear red, green and blue, of which the greatest is 1.
        pub colour: [f32; 3],
        /// How far its light reaches. In blocks, that is its level.
        pub range: f32,
    }
}

wire_struct! {
    /// The lamps of a section, in place of any that it had.
    #[derive(Default)]
    pub struct SectionLamps {
        /// The section.
        pub section: [i32; 3],
        /// The lamps.
        pub lamps: Vec<Lamp>,
    }
}

wire_struct! {
    /// A new texture in sRGB and alpha, in place of any with its id. Its [`Pixels`] follow.
    #[derive(Copy, Default)]
    pub struct Texture {
        /// That of the blocks' atlas is [`Self::ATLAS`].
        pub id: u32,
        /// Its width and its height.
        pub size: [u32; 2],
        /// How many levels it has, with its mipmaps. Each is half the size of the one before.
        pub levels: u32,
    }
    where check_texture
}

impl Texture {
    /// The id of the texture that all blocks wear.
    pub const ATLAS: u32 = 0;

    /// The width and the height of a level, if it has that one.
    pub fn size_of(&self, level: u32) -> Option<[u32; 2]> {
        let halved = |side: u32| side.checked_shr(level).unwrap_or(0).max(1);
        (level < self.levels).then(|| self.size.map(halved))
    }
}

fn check_texture(texture: &Texture) -> Result<(), Flaw> {
    let is_in_range = texture.size.iter().all(|side| (1..=MAX_TEXTURE_SIDE).contains(side));
    require(is_in_range, "a side of the texture is not from 1 to 16,384")?;
    let [width, height] = texture.size;
    let most_levels = width.max(height).ilog2() + 1;
    require((1..=most_levels).contains(&texture.levels), "the texture has no level, or too many")
}

wire_struct! {
    /// New texels for a rectangle of a texture.
    #[derive(Default)]
    pub struct Pixels {
        /// The texture's id.
        pub texture: u32,
        /// Which of its levels.
        pub level: u32,
        /// The rectangle's left and top.
        pub corner: [u32; 2],
        /// Its width and its height.
        pub size: [u32; 2],
        /// Four for each texel, row by row from the top.
        pub bytes: Vec<u8>,
    }
    where check_pixels
}

fn check_pixels(pixels: &Pixels) -> Result<(), Flaw> {
    require(are_pixels_of(pixels.size, &pixels.bytes), "its bytes do not fit its rectangle")
}

wire_struct! {
    /// Other players, items, arrows, falling blocks and cracks, in place of all that there were.
    #[derive(Default)]
    pub struct Figures {
        /// What their positions are measured from.
        pub origin: [f64; 3],
        /// Their quads.
        pub batches: Vec<Batch>,
    }
}

wire_records! {
    /// A record of the render ring.
    pub enum Render {
        /// Drop all that has come before, textures too.
        1 => Clear,
        /// A section's faces.
        2 => Mesh(mesh: SectionMesh),
        /// A section's solid boxes.
        3 => Solids(solids: SectionSolids),
        /// A section's lamps.
        4 => Lamps(lamps: SectionLamps),
        /// A new texture.
        5 => Texture(texture: Texture),
        /// A part of a texture, for the first time or as it is animated.
        6 => Pixels(pixels: Pixels),
        /// The texture with this id is no longer used.
        7 => FreeTexture(id: u32),
        /// The player's own figure, measured from its feet. Do not show it in the first person.
        8 => Avatar(batches: Vec<Batch>),
        /// All else that moves.
        9 => Figures(figures: Figures),
    }
}
