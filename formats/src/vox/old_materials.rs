//! The chunk `MATT`, in which MagicaVoxel stored a material before `MATL`.

use dot_vox::Material;

/// The numbers of the two kinds that make a block other than matte.
const GLASS: u32 = 2;
const EMISSIVE: u32 = 3;

/// A file's old materials, with at most one for each colour.
#[derive(Default)]
pub(super) struct OldMaterials(Vec<(u8, u32, f32)>);

impl OldMaterials {
    /// Reads a chunk. It starts with a colour, a kind, and a *weight* that says how much of that kind
    /// the material is. One that is too short for those is left out.
    pub fn add(&mut self, content: &[u8]) {
        let &[colour, kind, weight, ..] = content.as_chunks().0 else { return };
        let Ok(colour) = u8::try_from(u32::from_le_bytes(colour)) else { return };
        self.0.retain(|&(earlier, ..)| earlier != colour);
        self.0.push((colour, u32::from_le_bytes(kind), f32::from_le_bytes(weight)));
    }

    /// The same materials as `MATL` has them.
    pub fn into_materials(self) -> impl Iterator<Item = Material> {
        self.0.into_iter().map(|(colour, kind, weight)| {
            let kind = match kind {
                GLASS => "_glass",
                EMISSIVE => "_emit",
                _ => "_diffuse",
            };
            let pairs = [("_type".into(), kind.into()), ("_weight".into(), weight.to_string())];
            Material { id: colour.into(), properties: pairs.into_iter().collect() }
        })
    }
}
