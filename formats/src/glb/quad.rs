//! A quad on its way into a `.glb`, with its light in its colours.

use bytemuck::{Pod, Zeroable};
use voxrt_core::Layer;
use voxrt_mesher::{Triangles, brightness};

/// A vertex's light and occlusion are bytes, with this many steps to each level.
const STEPS_PER_LIGHT_LEVEL: f32 = 17.0;
const STEPS_PER_OCCLUSION_LEVEL: f32 = 85.0;
const FULL_LIGHT: f32 = 15.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    pub vertices: [Vertex; 4],
    /// Its place among the outline's textures, counted from 1. It is 0 if it has none.
    pub texture: u32,
    /// The number of its [`Layer`].
    pub layer: u16,
    /// The corners of its two triangles.
    pub cut: [u8; 6],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Linear, for which eight bits would show bands in the dark.
    pub colour: [u16; 4],
    /// It comes last, since a file with no textures leaves it out.
    pub uv: [f32; 2],
}

impl Quad {
    /// The quad with this number among the triangles of a layer.
    pub fn new(
        triangles: &Triangles,
        number: usize,
        layer: Layer,
        texture: u32,
        ambient: f32,
    ) -> Self {
        let mut quad = Self { texture, layer: layer as u16, ..Self::zeroed() };
        for (index, vertex) in (4 * number..).zip(&mut quad.vertices) {
            *vertex = Vertex::new(triangles, index, texture != 0, ambient);
        }
        for (corner, index) in quad.cut.iter_mut().zip(&triangles.indices[6 * number..]) {
            *corner = (index % 4) as u8;
        }
        quad
    }

    /// The layer that it is drawn in.
    pub fn drawn_in(&self) -> Layer {
        let [.., alpha] = self.vertices[0].colour;
        match Layer::ALL[usize::from(self.layer)] {
            // With no texture to cut holes in it, glass can only be seen through by blending.
            Layer::Cutout if self.texture == 0 && alpha < u16::MAX => Layer::Translucent,
            layer => layer,
        }
    }
}

impl Vertex {
    pub const BYTES_WITHOUT_UV: usize = std::mem::offset_of!(Self, uv);

    /// Light and occlusion go into the colour. Shading by direction is left to the viewer's lamps.
    fn new(triangles: &Triangles, index: usize, has_texture: bool, ambient: f32) -> Self {
        const FULL: f32 = u16::MAX as f32;
        let [sky, block, open, _] = triangles.light[index];
        let block = triangles.light_colours.get(index).copied().unwrap_or([block; 4]);
        let shade =
            brightness(FULL_LIGHT, f32::from(u8::MAX - open) / STEPS_PER_OCCLUSION_LEVEL, 1.0);
        let mut colour = triangles.colours[index];
        if has_texture {
            colour = triangles.tint_colours[index].map(|channel| f32::from(channel) / FULL);
        }
        for (channel, block) in colour[..3].iter_mut().zip(block) {
            let light = brightness(f32::from(sky.max(block)) / STEPS_PER_LIGHT_LEVEL, 0.0, 1.0);
            *channel *= shade * (ambient + (1.0 - ambient) * light);
        }
        Self {
            position: triangles.positions[index],
            normal: triangles.normals[index],
            colour: colour.map(|channel| (channel * FULL + 0.5) as u16),
            uv: triangles.uvs[index],
        }
    }
}
