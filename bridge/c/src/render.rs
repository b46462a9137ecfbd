//! What a game draws for the guest.

use std::iter;

use voxrt_bridge::{Batch, Lamp, Render, Space, Vertex};

use crate::boundary::{Growing, Output, lend, require_array};
use crate::error::{Error, guarded, vxh_result};
use crate::host::{vxh_host, with};
use crate::space::{vxh_box, vxh_rectangle, vxh_vec3};

/// There is nothing more in this frame.
pub const VXH_RENDER_NONE: u32 = 0;
/// Drop all that has come before, textures too.
pub const VXH_RENDER_CLEAR: u32 = 1;
/// The `batches` of a `section`, from its `origin`, in place of any that it had. With none, its
/// mesh goes.
pub const VXH_RENDER_MESH: u32 = 2;
/// The `boxes` in a `section` that your own characters bump into, in place of any that it had.
pub const VXH_RENDER_SOLIDS: u32 = 3;
/// The `lamps` of a `section`, with which to light your own level, in place of any that it had.
pub const VXH_RENDER_LAMPS: u32 = 4;
/// A new `texture` in sRGB and alpha, in place of any with its id. It has the size of `rectangle`,
/// and `level_count` levels. Its pixels follow.
pub const VXH_RENDER_TEXTURE: u32 = 5;
/// The `pixels` for a `rectangle` in a `level` of a `texture`, for the first time or as it is
/// animated.
pub const VXH_RENDER_PIXELS: u32 = 6;
/// The `texture` is no longer used.
pub const VXH_RENDER_FREE_TEXTURE: u32 = 7;
/// The `batches` of the player's own figure, from its feet, in place of the last.
pub const VXH_RENDER_AVATAR: u32 = 8;
/// The `batches` of other players, items, arrows, falling blocks and cracks, from `origin`, in
/// place of the last.
pub const VXH_RENDER_FIGURES: u32 = 9;

/// Quads that are drawn first, with no blending.
pub const VXH_LAYER_OPAQUE: u32 = 0;
/// Quads that are drawn with texels of an alpha under a half left out.
pub const VXH_LAYER_CUTOUT: u32 = 1;
/// Quads that are drawn last, blended, from far to near.
pub const VXH_LAYER_TRANSLUCENT: u32 = 2;

/// The id of the texture that all blocks wear.
pub const VXH_TEXTURE_ATLAS: u32 = 0;

/// The corners of a quad's two triangles.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];
/// The corners of more quads than this could not be told apart in 32 bits.
const MOST_QUADS: usize = 1 << 30;

/// A corner of a quad, in 32 bytes that a GPU can take as they are.
#[repr(C)]
pub struct vxh_vertex {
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

// The bridge's vertices are lent as they are.
const _: () = assert!(size_of::<vxh_vertex>() == size_of::<Vertex>());

/// Quads that are drawn alike.
#[repr(C)]
pub struct vxh_batch {
    /// The id of a texture that has come before.
    pub texture: u32,
    /// The VXH_LAYER_ in which they are drawn.
    pub layer: u32,
    /// Four for each quad, wound as your space says. vxh_quad_indices makes triangles of them.
    pub vertices: *const vxh_vertex,
    pub quad_count: usize,
}

/// A block that gives light.
#[repr(C)]
pub struct vxh_lamp {
    /// The middle of its cell.
    pub position: vxh_vec3,
    /// Linear red, green and blue, of which the greatest is 1.
    pub colour: [f32; 3],
    /// How far its light reaches.
    pub range: f32,
}

/// A change to what is drawn. Each kind names the fields that it sets. All its lists are lent.
#[derive(Default)]
#[repr(C)]
pub struct vxh_render {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// Which VXH_RENDER_ it is.
    pub kind: u32,
    /// What tells a section from the others. These are voxrt's coordinates, so use them as a key.
    pub section: [i32; 3],
    /// A texture's id.
    pub texture: u32,
    /// Which of its levels, from 0. Each is half the size of the one before, and at least 1 by 1.
    pub level: u32,
    /// How many levels it has, with its mipmaps.
    pub level_count: u32,
    /// All of a new texture, or a part that lies within its level.
    pub rectangle: vxh_rectangle,
    /// What the positions of the vertices are measured from.
    pub origin: vxh_vec3,
    /// The quads, by texture and layer.
    pub batches: *const vxh_batch,
    pub batch_count: usize,
    /// In your level, and not from the origin.
    pub boxes: *const vxh_box,
    pub box_count: usize,
    /// Likewise.
    pub lamps: *const vxh_lamp,
    pub lamp_count: usize,
    /// Red, green, blue and alpha for each texel, row by row from the top, with no gaps.
    pub pixels: *const u8,
    pub pixel_bytes: usize,
}

// SAFETY: it has only numbers and pointers, and the tests check the header for padding.
unsafe impl Growing for vxh_render {}

/// Takes the next change to what is drawn, or gives VXH_RENDER_NONE once there is none or this
/// frame's budget is spent. Every texture that a change names has come before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_take_render(
    host: *mut vxh_host,
    out: *mut vxh_render,
) -> vxh_result {
    with(host, |state| {
        let out = Output::new(out)?;
        let space = state.host.space();
        let mut records = iter::from_fn(|| state.host.take_render());
        let change = records.find_map(|record| state.render.lend(record, &space));
        out.write(change.unwrap_or_default());
        Ok(())
    })
}

/// Writes six indices for each of so many quads: 0, 1, 2, 0, 2, 3, and then 4, 5, 6, 4, 6, 7. One
/// such buffer serves every batch that is no longer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_quad_indices(quad_count: usize, out: *mut u32) -> vxh_result {
    guarded(|| {
        if quad_count > MOST_QUADS {
            return Err(Error::invalid(format!("{quad_count} quads have too many corners")));
        }
        let out = out.cast::<[u32; 6]>();
        require_array("out", out, quad_count)?;
        for quad in 0..quad_count {
            out.add(quad).write(QUAD_INDICES.map(|corner| 4 * quad as u32 + corner));
        }
        Ok(())
    })
}

/// What the last change points to.
#[derive(Default)]
pub(crate) struct RenderLoan {
    /// These own the vertices that `batches` points to.
    quads: Vec<Batch>,
    batches: Vec<vxh_batch>,
    boxes: Vec<vxh_box>,
    lamps: Vec<vxh_lamp>,
    pixels: Vec<u8>,
}

impl RenderLoan {
    /// It is `None` for a kind that the bridge has been given, and this library has not.
    pub(crate) fn lend(&mut self, record: Render, space: &Space) -> Option<vxh_render> {
        *self = Self::default();
        let described = self.keep(record, space)?;
        self.batches = self.quads.iter().map(vxh_batch::new).collect();
        Some(vxh_render {
            batches: lend(&self.batches),
            batch_count: self.batches.len(),
            boxes: lend(&self.boxes),
            box_count: self.boxes.len(),
            lamps: lend(&self.lamps),
            lamp_count: self.lamps.len(),
            pixels: lend(&self.pixels),
            pixel_bytes: self.pixels.len(),
            ..described
        })
    }

    /// Keeps a record's lists, and gives its other fields.
    fn keep(&mut self, record: Render, space: &Space) -> Option<vxh_render> {
        let of = |kind| vxh_render { kind, ..vxh_render::default() };
        Some(match record {
            Render::Clear => of(VXH_RENDER_CLEAR),
            Render::Mesh(mesh) => {
                self.quads = mesh.batches;
                let origin = space.section_origin(mesh.section).into();
                vxh_render { section: mesh.section, origin, ..of(VXH_RENDER_MESH) }
            }
            Render::Solids(solids) => {
                self.boxes = solids.boxes.into_iter().map(Into::into).collect();
                vxh_render { section: solids.section, ..of(VXH_RENDER_SOLIDS) }
            }
            Render::Lamps(lamps) => {
                self.lamps = lamps.lamps.iter().map(vxh_lamp::new).collect();
                vxh_render { section: lamps.section, ..of(VXH_RENDER_LAMPS) }
            }
            Render::Texture(texture) => vxh_render {
                texture: texture.id,
                level_count: texture.levels,
                rectangle: vxh_rectangle::new([0; 2], texture.size),
                ..of(VXH_RENDER_TEXTURE)
            },
            Render::Pixels(pixels) => {
                self.pixels = pixels.bytes;
                vxh_render {
                    texture: pixels.texture,
                    level: pixels.level,
                    rectangle: vxh_rectangle::new(pixels.corner, pixels.size),
                    ..of(VXH_RENDER_PIXELS)
                }
            }
            Render::FreeTexture(texture) => vxh_render { texture, ..of(VXH_RENDER_FREE_TEXTURE) },
            Render::Avatar(batches) => {
                self.quads = batches;
                of(VXH_RENDER_AVATAR)
            }
            Render::Figures(figures) => {
                self.quads = figures.batches;
                vxh_render { origin: figures.origin.into(), ..of(VXH_RENDER_FIGURES) }
            }
            _ => return None,
        })
    }
}

impl vxh_batch {
    fn new(batch: &Batch) -> Self {
        Self {
            texture: batch.texture,
            layer: batch.layer as u32,
            vertices: lend(&batch.quads).cast(),
            quad_count: batch.quads.len(),
        }
    }
}

impl vxh_lamp {
    fn new(lamp: &Lamp) -> Self {
        Self { position: lamp.position.into(), colour: lamp.colour, range: lamp.range }
    }
}
