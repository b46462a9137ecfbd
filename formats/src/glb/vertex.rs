//! A vertex of a `.glb`, with its light in its colour.

use bytemuck::{Pod, Zeroable};
use voxrt_mesher::{Triangles, brightness};

/// A vertex's light and occlusion are bytes, with this many steps to each level.
const STEPS_PER_LIGHT_LEVEL: f32 = 17.0;
const STEPS_PER_OCCLUSION_LEVEL: f32 = 85.0;
const FULL_LIGHT: f32 = 15.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Linear, for which eight bits would show bands in the dark.
    pub colour: [u16; 4],
}

impl Vertex {
    /// Light and occlusion go into the colour. Shading by direction is left to the viewer's lamps.
    pub fn new(triangles: &Triangles, index: usize, ambient: f32) -> Self {
        let [sky, block, open, _] = triangles.light[index];
        let block = triangles.light_colours.get(index).copied().unwrap_or([block; 4]);
        let shade =
            brightness(FULL_LIGHT, f32::from(u8::MAX - open) / STEPS_PER_OCCLUSION_LEVEL, 1.0);
        let mut colour = triangles.colours[index];
        for (channel, block) in colour[..3].iter_mut().zip(block) {
            let light = brightness(f32::from(sky.max(block)) / STEPS_PER_LIGHT_LEVEL, 0.0, 1.0);
            *channel *= shade * (ambient + (1.0 - ambient) * light);
        }
        Self {
            position: triangles.positions[index],
            normal: triangles.normals[index],
            colour: colour.map(|channel| (channel * f32::from(u16::MAX) + 0.5) as u16),
        }
    }
}
