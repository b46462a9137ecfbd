//! The mesher and the light engine on a host's own arrays, with no world.

use voxrt::SectionPos;
use voxrt::internal::SectionMeshExt;
use voxrt::light::{LightOptions, light_array};
use voxrt::mesh::{Mesher, PackedMesh};

use super::*;
use crate::blocks::*;
use crate::world::vxr_light;

/// The cells in a section with one more on every side: 18 cubed.
pub const VXR_PADDED_VOLUME: usize = 5832;

/// The working memory for meshing a host's own arrays. Keep one for each thread.
pub struct vxr_mesher(Guarded<(Mesher, PackedMesh)>);

/// Makes a mesher.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesher_new(mesher: *mut *mut vxr_mesher) -> vxr_result {
    call(|| Out::new("mesher", mesher)?.own(vxr_mesher(Guarded::new(Default::default()))))
}

/// Makes the mesh of the middle of VXR_PADDED_VOLUME cells, indexed x + 18z + 324y. `light` is
/// optional, and is indexed likewise. The mesh's section is (0, 0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesher_mesh_padded(
    mesher: *mut vxr_mesher,
    def: *const vxr_mesh_def,
    blocks: *const vxr_blocks,
    cells: *const vxr_block,
    light: *const vxr_light,
    count: usize,
    mesh: *mut *mut vxr_mesh,
) -> vxr_result {
    call(|| {
        let (out, table, options) =
            (Out::new("mesh", mesh)?, table(blocks)?, definition(def)?.options()?);
        let cells = array::<_, VXR_PADDED_VOLUME>("cells", cells.cast(), count)?;
        let light = (!light.is_null()).then(|| array("light", light.cast(), count)).transpose()?;
        let (mesher, packed) = &mut *object("mesher", mesher)?.0.write()?;
        mesher.mesh_padded(&table, cells, light, options, packed)?;
        out.own(vxr_mesh::new(SectionMesh::new(SectionPos::default(), packed.clone(), table)))
    })
}

/// Frees a mesher.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_mesher_free(mesher: *mut vxr_mesher) {
    free(mesher);
}

/// Lights a host's own array of blocks, with air all around it, and a sky above if `sky` is set.
/// `cells` and `out` each have `count` items, which must be the product of the three sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_light_array(
    blocks: *const vxr_blocks,
    size_x: u16,
    size_y: u16,
    size_z: u16,
    sky: vxr_bool,
    cells: *const vxr_block,
    out: *mut vxr_light,
    count: usize,
) -> vxr_result {
    call(|| {
        let mut options = LightOptions::default();
        options.sky = sky != 0;
        let (cells, out) =
            (slice("cells", cells.cast(), count)?, slice_mut("out", out.cast(), count)?);
        Ok(light_array(&table(blocks)?, [size_x, size_y, size_z], cells, options, out)?)
    })
}
