//! Meshes as indexed triangles, in an engine's own axes.

use voxrt::mesh::{Convention, TriangleOptions};

use super::*;

/// voxrt's own, and glTF's: right-handed, +Y up, counter-clockwise fronts, v running down.
pub const VXR_CONVENTION_OPENGL: u32 = 0;
/// The same with v running up.
pub const VXR_CONVENTION_THREE_JS: u32 = 1;
/// Right-handed, +Y up, clockwise fronts.
pub const VXR_CONVENTION_GODOT: u32 = 2;
/// Left-handed, +Y up, clockwise fronts, v running up. Z is negated.
pub const VXR_CONVENTION_UNITY: u32 = 3;
/// Left-handed, +Z up, counter-clockwise fronts. Y and Z are exchanged.
pub const VXR_CONVENTION_UNREAL: u32 = 4;

/// How quads become triangles. Every default is 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_triangle_def {
    pub struct_size: u32,
    /// A VXR_CONVENTION_ constant.
    pub convention: u32,
    /// How far opaque quads grow at each edge, in blocks, to close pinholes. 1/512 is enough.
    pub overlap: f32,
    /// The number of rectangles in `atlas`.
    pub atlas_count: u32,
    /// Four floats for each texture index: the u and v of its top left corner in an atlas, then of
    /// its bottom right. A texture cannot repeat in an atlas, so merged quads are split again.
    pub atlas: *const f32,
}

/// A view of one layer's triangles. Each quad has four vertices of its own and six indices.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_triangles {
    pub struct_size: u32,
    pub vertex_count: u32,
    pub index_count: u32,
    /// The indices of the quads that look toward each VXR_FACE_, until they are sorted.
    pub facings: [vxr_range; 7],
    pub reserved: u32,
    /// 3 for each triangle.
    pub indices: *const u32,
    /// 3 for each vertex, in blocks from the mesh's origin.
    pub positions: *const f32,
    /// 3 for each vertex.
    pub normals: *const f32,
    /// 2 for each vertex: one repeat for each block, or within the atlas.
    pub uvs: *const f32,
    /// 4 for each vertex: the block's linear colour and alpha, with neither light nor occlusion.
    pub colours: *const f32,
    /// 4 for each vertex: sky light, block light, how open the corner is, and 0. Full is 255.
    pub light: *const u8,
    /// 4 for each vertex: block light in red, green and blue, and 0. NULL if all of it is white.
    pub light_colours: *const u8,
    /// 1 for each vertex: its texture index.
    pub textures: *const u32,
    /// 1 for each vertex: its tint index.
    pub tints: *const u8,
    /// 2 for each vertex: where a fluid flows along the horizontal axes. Full is 127.
    pub flows: *const i8,
}

records!(vxr_triangle_def, vxr_triangles);

impl vxr_triangle_def {
    pub unsafe fn options(&self) -> Result<TriangleOptions> {
        let mut options = TriangleOptions::default();
        (options.convention, options.overlap) = (convention_of(self.convention)?, self.overlap);
        let atlas = slice("atlas", self.atlas.cast::<[f32; 4]>(), self.atlas_count as usize)?;
        options.atlas = (!atlas.is_empty()).then(|| atlas.into());
        Ok(options)
    }
}

fn convention_of(number: u32) -> Result<Convention> {
    constant("convention", number, Convention::ALL)
}

fn first<T, Part>(items: &[T]) -> *const Part {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr().cast() }
}

impl vxr_mesh {
    fn with_triangles(&self, work: impl FnOnce(&mut TriangleMesh) -> Result) -> Result {
        work(self.triangles.write()?.get_or_insert_with(|| self.mesh.triangles().into()))
    }
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_triangle_def_init(
    def: *mut vxr_triangle_def,
    size: usize,
) -> vxr_result {
    call(|| init("def", def, size))
}

/// Makes a mesh's triangles by other choices than the defaults, which ends earlier views of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_triangulate(
    mesh: *mut vxr_mesh,
    def: *const vxr_triangle_def,
) -> vxr_result {
    call(|| {
        let (vxr_mesh { mesh, triangles }, options) =
            (object("mesh", mesh)?, definition(def)?.options()?);
        mesh.packed.write_triangles(
            &mesh.blocks,
            &options,
            triangles.write()?.get_or_insert_default(),
        );
        Ok(())
    })
}

/// The triangles of a VXR_LAYER_, which are made on first use. The view holds until the mesh is
/// triangulated again or freed. An array with nothing in it is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_triangles(
    mesh: *mut vxr_mesh,
    layer: u32,
    triangles: *mut vxr_triangles,
) -> vxr_result {
    call(|| {
        let (out, layer) =
            (Records::one("triangles", triangles)?, constant("layer", layer, &Layer::ALL)?);
        object("mesh", mesh)?.with_triangles(|mesh| {
            let layer = mesh.layer(layer);
            out.set(vxr_triangles {
                vertex_count: layer.positions.len() as u32,
                index_count: layer.indices.len() as u32,
                facings: by_facing(|face| layer.facing(face).into()),
                indices: first(&layer.indices),
                positions: first(&layer.positions),
                normals: first(&layer.normals),
                uvs: first(&layer.uvs),
                colours: first(&layer.colours),
                light: first(&layer.light),
                light_colours: first(&layer.light_colours),
                textures: first(&layer.textures),
                tints: first(&layer.tints),
                flows: first(&layer.flows),
                ..Default::default()
            })
        })
    })
}

/// Reorders the indices of the translucent triangles, the farthest from `eye` first; take their
/// view again afterwards. `eye` is in the same space as their positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesh_sort_triangles(mesh: *mut vxr_mesh, eye: vxr_vec3) -> vxr_result {
    call(|| {
        object("mesh", mesh)?
            .with_triangles(|mesh| eye_point(eye).map(|eye| mesh.translucent.sort_for(eye)))
    })
}

/// Converts a point or a direction to an engine's axes, or back: the same call does both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_convention_vector(
    convention: u32,
    vector: vxr_vec3,
    out: *mut vxr_vec3,
) -> vxr_result {
    call(|| Out::new("out", out)?.set(convention_of(convention)?.vector::<f64>(vector.into())))
}

/// Converts a cell likewise. On either side it is named by its least corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_convention_cell(
    convention: u32,
    cell: vxr_block_pos,
    out: *mut vxr_block_pos,
) -> vxr_result {
    call(|| Out::new("out", out)?.set(convention_of(convention)?.cell(cell.into())))
}

/// Where an engine must place the mesh of a section.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_convention_section_origin(
    convention: u32,
    section: vxr_section_pos,
    out: *mut vxr_vec3,
) -> vxr_result {
    call(|| Out::new("out", out)?.set(convention_of(convention)?.section_origin(section.into())))
}
