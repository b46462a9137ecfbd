//! Meshes as packed quads.

mod triangles;

mod layout;

mod alone;

use std::ffi::{CStr, c_char};

use voxrt::mesh::{Lighting, MeshOptions, PackedLayout, TriangleMesh};
use voxrt::{Face, Layer, SectionMesh};

use crate::basics::*;
use crate::boundary::*;

/// Every corner has full sky light and no block light.
pub const VXR_LIGHTING_NONE: u32 = 0;
/// A face has the light of the cell in front of it.
pub const VXR_LIGHTING_FLAT: u32 = 1;
/// Each corner averages the four cells in front of it.
pub const VXR_LIGHTING_SMOOTH: u32 = 2;

/// The packed layout of four 32-bit words to a quad, which the shader snippets decode.
pub const VXR_PACKED_PLAIN: u32 = 1;
/// The same, and then a word for each corner with its block light in red, green and blue.
pub const VXR_PACKED_COLOURED: u32 = 2;

/// The quads of a section or a batch, counted from its least corner. They are sorted by layer, and
/// within each by facing.
pub struct vxr_mesh {
    mesh: SectionMesh,
    triangles: Guarded<Option<Box<TriangleMesh>>>,
}

/// What goes into a mesh.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_mesh_def {
    pub struct_size: u32,
    /// A VXR_LIGHTING_ constant. The default is smooth.
    pub lighting: u32,
    /// Whether equal faces next to each other become one quad. On by default.
    pub merge: vxr_bool,
    /// Whether corners are shaded by the blocks around them. On by default.
    pub ambient_occlusion: vxr_bool,
    pub reserved: [u8; 2],
}

/// A run of items.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_range {
    pub first: u32,
    pub count: u32,
}

/// A view of a mesh's quads, which holds until the mesh is freed.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_quads {
    pub struct_size: u32,
    /// The mesh's section, or the least of its batch. Draw it at 16 times this.
    pub section: vxr_section_pos,
    /// The number of quads. With none, remove the section's old mesh.
    pub count: u32,
    /// The quads of each VXR_LAYER_.
    pub layers: [vxr_range; 3],
    /// Those of each layer that look toward each VXR_FACE_, and last those at an angle.
    pub facings: [[vxr_range; 7]; 3],
    pub reserved: u32,
    /// The quads in the layout VXR_PACKED_PLAIN, ready to upload.
    pub words: *const u32,
}

records!(vxr_mesh_def, vxr_quads);

impl Default for vxr_mesh_def {
    fn default() -> Self {
        let lighting = VXR_LIGHTING_SMOOTH;
        Self { struct_size: 0, lighting, merge: 1, ambient_occlusion: 1, reserved: [0; 2] }
    }
}

impl vxr_mesh_def {
    pub fn options(&self) -> Result<MeshOptions> {
        check_reserved(&self.reserved)?;
        let mut options = MeshOptions::default();
        let kinds = [Lighting::None, Lighting::Flat, Lighting::Smooth];
        options.lighting = constant("lighting", self.lighting, &kinds)?;
        (options.merge, options.ambient_occlusion) = (self.merge != 0, self.ambient_occlusion != 0);
        Ok(options)
    }
}

impl From<std::ops::Range<usize>> for vxr_range {
    fn from(range: std::ops::Range<usize>) -> Self {
        Self { first: range.start as u32, count: range.len() as u32 }
    }
}

impl vxr_mesh {
    pub fn new(mesh: SectionMesh) -> Self {
        Self { mesh, triangles: Guarded::new(None) }
    }
}

/// A value for each face, and one for no face.
fn by_facing<T>(each: impl Fn(Option<Face>) -> T) -> [T; 7] {
    std::array::from_fn(|at| each(Face::ALL.get(at).copied()))
}

fn eye_point(eye: vxr_vec3) -> Result<[f32; 3]> {
    let point = <[f64; 3]>::from(eye).map(|part| part as f32);
    let is_finite = point.iter().all(|part| part.is_finite());
    if is_finite { Ok(point) } else { Err(Error::invalid("`eye` must be finite")) }
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_def_init(def: *mut vxr_mesh_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// A mesh's section and its packed quads, with nothing copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_quads(
    mesh: *const vxr_mesh,
    quads: *mut vxr_quads,
) -> vxr_result {
    call(|| {
        let SectionMesh { section, packed, .. } = &object("mesh", mesh)?.mesh;
        Records::one("quads", quads)?.set(vxr_quads {
            section: (*section).into(),
            count: packed.quads().len() as u32,
            layers: Layer::ALL.map(|layer| packed.layer(layer).into()),
            facings: Layer::ALL.map(|layer| by_facing(|face| packed.facing(layer, face).into())),
            words: packed.quads().as_ptr().cast(),
            ..Default::default()
        })
    })
}

/// Lists the words of all quads in a VXR_PACKED_ layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_words(
    mesh: *const vxr_mesh,
    layout: u32,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let wrong = || Error::invalid(format_args!("there is no packed layout {layout}"));
        let layout = PackedLayout::from_id(layout).ok_or_else(wrong)?;
        let packed = &object("mesh", mesh)?.mesh.packed;
        List::new(out, capacity, count)?.set(packed.to_words(layout).into_iter())
    })
}

/// Lists the numbers of the translucent quads in the order to draw them in, the farthest from `eye`
/// first. `eye` is in voxrt's axes, from the mesh's least corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_translucent_order(
    mesh: *const vxr_mesh,
    eye: vxr_vec3,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let SectionMesh { packed, blocks, .. } = &object("mesh", mesh)?.mesh;
        List::new(out, capacity, count)?
            .set(packed.translucent_order(blocks, eye_point(eye)?).into_iter())
    })
}

/// A hash of a mesh's place and its quads, the same on every target within a release, and 0 if it
/// is empty. Its sum over a world's meshes is the mesh_hash that the command voxrt prints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_digest(mesh: *const vxr_mesh, digest: *mut u64) -> vxr_result {
    call(|| Out::new("digest", digest)?.set(object("mesh", mesh)?.mesh.digest()))
}

/// Frees a mesh, which ends every view of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_free(mesh: *mut vxr_mesh) {
    free(mesh);
}

/// Text with a NUL after it, made while compiling.
macro_rules! terminated {
    ($text:expr) => {{
        static BYTES: [u8; $text.len() + 1] = {
            let mut bytes = [0; $text.len() + 1];
            bytes.split_at_mut($text.len()).0.copy_from_slice($text.as_bytes());
            assert!(CStr::from_bytes_with_nul(&bytes).is_ok());
            bytes
        };
        BYTES.as_ptr().cast()
    }};
}

/// GLSL (3.30, or ES 3.00) that decodes a packed quad in a vertex shader. It never expires.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_glsl() -> *const c_char {
    terminated!(voxrt::mesh::GLSL)
}

/// The same in WGSL.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_wgsl() -> *const c_char {
    terminated!(voxrt::mesh::WGSL)
}

/// How bright a corner is in daylight, as a factor on its linear colour, for a light level from 0
/// to 15, an occlusion from 0 to 3, and the y of its normal.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_brightness(level: f32, occlusion: f32, normal_y: f32) -> f32 {
    voxrt::mesh::brightness(level, occlusion, normal_y)
}
