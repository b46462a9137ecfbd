//! The mesher and the light engine on a host's own arrays, with no world.

use voxrt::internal::SectionMeshExt;
use voxrt::light::LightOptions;
use voxrt::mesh::{PADDED_VOLUME, PackedMesh};

use crate::calls::prelude::*;

/// The cells in a section with one more on every side: 18 cubed.
pub const VXR_PADDED_VOLUME: usize = 5832;

#[derive(Default)]
pub(crate) struct Mesher {
    kernel: voxrt::mesh::Mesher,
    buffer: PackedMesh,
}

impl Mesher {
    pub(crate) fn mesh(
        &mut self,
        options: MeshOptions,
        blocks: &Table,
        cells: &[BlockId],
        light: Option<&[Light]>,
    ) -> Result<Mesh> {
        let cells = exactly::<_, PADDED_VOLUME>("cells", cells)?;
        let light = light.map(|light| exactly("light", light)).transpose()?;
        self.kernel.mesh_padded(blocks, cells, light, options, &mut self.buffer)?;
        Ok(Mesh::new(SectionMesh::new(SectionPos::default(), self.buffer.clone(), blocks.clone())))
    }
}

pub(crate) fn light_of(
    blocks: &Table,
    size: [u16; 3],
    sky: bool,
    cells: &[BlockId],
) -> Result<Vec<Light>> {
    let mut options = LightOptions::default();
    options.sky = sky;
    let mut light = zeroes(cells.len())?;
    voxrt::light::light_array(blocks, size, cells, options, &mut light)?;
    Ok(light)
}

/// Makes a mesher.
pub fn mesher_new(mesher: Out<Mesher>) -> Result {
    check_headroom()?;
    mesher.set(Mesher::default())
}

/// Makes the mesh of the middle of VXR_PADDED_VOLUME cells, indexed x + 18z + 324y. `light` is
/// optional, and is indexed likewise. The mesh's section is (0, 0, 0).
#[cfg(not(target_family = "wasm"))]
pub unsafe fn mesher_mesh_padded(
    mesher: &mut Mesher,
    def: MeshOptions,
    blocks: &Table,
    cells: *const vxr_block,
    light: *const vxr_light,
    count: usize,
    mesh: Out<Mesh>,
) -> Result {
    let cells = slice("cells", cells.cast(), count)?;
    let light = if light.is_null() { None } else { Some(slice("light", light.cast(), count)?) };
    mesh.set(mesher.mesh(def, blocks, cells, light)?)
}

/// Lights a host's own array of blocks, with air all around it, and a sky above if `sky` is set.
/// `cells` and `out` each have `count` items, which must be the product of the three sizes.
#[cfg(not(target_family = "wasm"))]
pub unsafe fn light_array(
    blocks: &Table,
    size_x: u16,
    size_y: u16,
    size_z: u16,
    sky: bool,
    cells: *const vxr_block,
    out: *mut vxr_light,
    count: usize,
) -> Result {
    let cells = slice("cells", cells.cast(), count)?;
    let out = Room::<Light>::new("out", out, count, None, Lender::NONE)?;
    out.set(light_of(blocks, [size_x, size_y, size_z], sky, cells)?)
}
