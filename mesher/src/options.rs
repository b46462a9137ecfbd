//! The switches of the mesher.

/// How light is put on a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// Every corner has full sky light and no block light.
    None,
    /// A face has the light of the cell in front of it.
    Flat,
    /// Each corner averages the four cells in front of it.
    #[default]
    Smooth,
}

/// What goes into a mesh. By default everything is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshOptions {
    /// Whether equal faces next to each other become one quad. This never changes the shading.
    pub merge: bool,
    /// Whether corners are shaded by the blocks around them.
    pub ambient_occlusion: bool,
    /// How light is put on the mesh.
    pub lighting: Lighting,
}

impl MeshOptions {
    /// Merged faces alone, with neither ambient occlusion nor light.
    pub const GEOMETRY: MeshOptions =
        MeshOptions { merge: true, ambient_occlusion: false, lighting: Lighting::None };

    /// Whether corners depend on anything around them.
    #[inline]
    pub(crate) fn is_shaded(self) -> bool {
        self.ambient_occlusion || self.lighting != Lighting::None
    }

    /// Whether each corner depends on the four cells in front of it.
    #[inline]
    pub(crate) fn averages_corners(self) -> bool {
        self.ambient_occlusion || self.lighting == Lighting::Smooth
    }
}

impl Default for MeshOptions {
    fn default() -> Self {
        Self { merge: true, ambient_occlusion: true, lighting: Lighting::Smooth }
    }
}
