//! How much a stack of resource packs may hold. What is past a limit is left out, and reported.

/// The files in one pack. A pack with more is refused.
pub const MAX_FILES: usize = 500_000;
/// The folders that a pack on disk may have one within another.
pub const MAX_FOLDER_DEPTH: usize = 32;
/// The bytes of one JSON file.
pub const MAX_JSON_BYTES: usize = 4 << 20;
/// The bytes of one PNG file.
pub const MAX_PNG_BYTES: usize = 64 << 20;
/// The bytes of all the JSON files that are read.
pub const MAX_ALL_JSON_BYTES: usize = 256 << 20;
/// The bytes of all the PNG files that are read.
pub const MAX_ALL_PNG_BYTES: usize = 2 << 30;
/// The pixels of one PNG file, with all its frames.
pub const MAX_PNG_PIXELS: u64 = 1 << 25;
/// The pixels of all the PNG files that are read.
pub const MAX_ALL_PNG_PIXELS: u64 = 1 << 30;
/// The texels along a side of a texture. A larger one is scaled down.
pub const MAX_TEXTURE_SIDE: usize = 1024;
/// The texels of all textures, with their frames. Beyond that the largest are scaled down.
pub const MAX_TEXELS: usize = 64 << 20;
/// The textures of a stack, and the frames of one.
pub const MAX_TEXTURES: usize = 60_000;
/// The parents of a model, and the steps from one of its texture variables to a texture.
pub const MAX_CHAIN: usize = 64;
/// The faces of one model.
pub const MAX_MODEL_FACES: usize = 4000;
/// The faces of all models, each counted once for each way that it is turned.
pub const MAX_FACES: usize = 1 << 21;
/// The tests of properties and the models that one blockstate file lists.
pub const MAX_BLOCKSTATE_TERMS: usize = 1 << 14;
/// The same in all blockstate files.
pub const MAX_TERMS: usize = 1 << 22;
/// The overlays of one pack, and its filters.
pub const MAX_LIST: usize = 256;
