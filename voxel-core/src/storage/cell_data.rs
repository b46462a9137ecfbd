//! Bytes of a host's own on a cell.

use std::sync::Arc;

/// What a host keeps on a cell, such as a chest's contents or a sign's text. voxrt never reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellData {
    bytes: Arc<[u8]>,
    is_shared: bool,
}

impl CellData {
    /// The most bytes on one cell.
    pub const MAX_BYTES: usize = 2 << 20;
    /// The most bytes on all cells of a section together.
    pub const MAX_SECTION_BYTES: usize = 16 << 20;
    /// The most of those that may be shared.
    pub const MAX_SHARED_SECTION_BYTES: usize = 2 << 20;

    /// Bytes that a server keeps to itself.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self { bytes: bytes.as_ref().into(), is_shared: false }
    }

    /// The same bytes, which a server sends to its clients or does not.
    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether a server sends them to its clients.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }
}
