//! Imports, the export, and saves.

use voxrt::formats::{FileKind, GlbOptions, ImportReport, SkippedChunk};
use voxrt::formats::ModelFormat;
use voxrt::storage::Record;

#[js_only]
use crate::calls::javascript::source::PendingRequest;
#[c_only]
use crate::calls::saves::{Found, SharedStorage};

/// What a file is.
#[prefix(FILE)]
enum FileKind {
    /// A Java Edition world, a folder of its regions or one .mca file.
    #[js(java)] JavaWorld,
    /// A MagicaVoxel scene.
    Vox,
    /// A Sponge schematic.
    Schem,
    /// An SQLite database, which may be a save.
    Save,
    /// A schematic of the mod Litematica.
    Litematic,
    /// A structure block's file.
    #[js(nbt)] StructureNbt,
    /// An MCEdit schematic, with numeric ids.
    Schematic,
}

/// How a file is imported.
#[input] #[c(vxr_import_def)] #[js(ImportOptions)]
struct ImportDef {
    /// Where the least corner of a model or a schematic goes. The default is the origin.
    at: BlockPos,
    /// Of a Java world, only the chunks that this box passes through are read, at their whole height.
    area: Option<BlockBox>,
    /// The most bytes that importing a Java world may take. The default is 8 GiB, or 1 GiB on 32 bits.
    #[zero_is_none] memory_limit: Option<u64>,
    /// "overworld", "nether", "end" or "namespace:name". The default is the overworld, or the only one.
    dimension: Option<String>,
    /// It may be NULL.
    #[c_only] progress: vxr_import_progress,
    #[c_only] userdata: *mut c_void,
    /// The Java world that lies under the edits of a save, if it is such a save.
    #[c_only] base: Option<JavaReader>,
}

/// A chunk or a region file that could not be read, while the rest loaded.
#[closed] #[output]
struct SkippedChunk {
    /// The chunk, unless the whole file was skipped.
    #[get(value.chunk.map(|[x, z]| ColumnPos::new(x, z)))] chunk: Option<ColumnPos>,
    /// The region file, if it has a name.
    file: String,
    cause: String,
}

/// What an import brought into a world, and what it could not.
#[output]
struct ImportReport {
    /// The cells that the file spans in the world, unless it held no chunk.
    bounds: Option<BlockBox>,
    /// Whether the file's dimension has sky light.
    has_sky: bool,
    /// The sections that the file held.
    sections: u32,
    /// The chunks left out because the game had not finished generating them.
    unfinished_chunks: u32,
    /// The blocks that the table lacked. They keep their names, which may imply their shapes.
    #[count(unknown_block_count)] unknown_blocks: Vec<String>,
    skipped: Vec<SkippedChunk>,
    /// The block entities of a schematic that were left out, as it has no block where it puts them.
    stray_block_entities: u32,
    /// The mobs, item frames and other entities of a schematic, none of which is imported.
    left_out_entities: u32,
    /// The block entities that have become cell data.
    block_entities: u32,
    /// The cells of those that were left out, as they pass a limit of cell data.
    #[count(oversized_block_entity_count)] oversized_block_entities: Vec<BlockPos>,
}

/// A format that a box of blocks can be written in.
#[prefix(MODEL)]
enum ModelFormat {
    /// A Sponge .schem schematic, for WorldEdit.
    Schem,
    /// A .litematic schematic, for the mod Litematica.
    Litematic,
    /// An .nbt file, for the game's structure blocks.
    #[js(nbt)] StructureNbt,
    /// A MagicaVoxel .vox scene, which has only colours.
    Vox,
}

/// What is written as a schematic or a .vox file.
#[input] #[c(vxr_export_def)] #[js(ExportOptions)]
struct ExportDef {
    /// The default is the least box around the blocks that are loaded.
    area: Option<BlockBox>,
}

/// What a schematic or a .vox file that has been written holds, and what it could not.
#[output] #[c_only]
struct ExportReport {
    /// How many blocks it has. No kind of air counts, nor structure_void.
    blocks: u64,
    /// One sentence for each kind of thing that it could not hold.
    #[count(lost_count)] lost: Vec<String>,
}

/// How a world is written as .glb.
#[input] #[c(vxr_glb_def)]
struct GlbOptions {
    /// How bright a place without any light is, from 0 to 1. The default is 0.1.
    #[or_nonzero] #[set(value.ambient = ambient)] ambient: Option<f32>,
    /// The cell whose least corner becomes the file's origin. By default only a world that reaches
    /// over 8,192 blocks out is moved.
    origin: Option<BlockPos>,
    /// Whether corners lie exactly on their blocks' edges, as welding or printing a mesh needs. By
    /// default quads overlap by 1/512 of a block, which closes pinholes.
    exact_corners: bool,
}

/// One piece of a save. A later record replaces one with the same key.
#[closed] #[input] #[output] #[js(SaveRecord)] #[make(Record { key, value: contents })]
struct Record {
    /// Such as "column/3,-5/4".
    key: String,
    /// Bytes that every later release reads.
    #[get(value.value)] #[c(value)] #[js(value)] #[count(size)] #[js_type(Uint8Array)] contents: Vec<u8>,
}

/// Where records are kept: a file, memory, or the host's own store.
#[owner] #[c(vxr_storage)] #[holds(SharedStorage)] #[c_only]
struct SharedStorage;

/// The records that a host's store has found. voxrt makes and frees it.
#[owner] #[c_only] #[lent]
struct Found;

/// A store of the host's own. Each function returns NULL, or why it failed, which becomes
/// VXR_ERROR_IO. No two run at once, and none may call a storage or a world.
#[input] #[c(vxr_storage_def)] #[c_only]
struct HostStorage {
    userdata: *mut c_void,
    /// Adds to `found` the record with this key, if there is one.
    get: vxr_lookup_fn,
    /// Adds to `found` every key that starts so. The records need no value.
    list: vxr_lookup_fn,
    commit: vxr_commit_fn,
}

/// Where a world gets its sections from, and puts its edits. With no seed, `generate` or `java`,
/// what lies under the edits is as the save says, and in a new save is air.
///
/// The functions and `userdata` are kept, and must stay valid while the world lives. Unless the
/// world's `threads` is 1, `generate` and the storage's functions run on a thread of the world's.
#[input] #[c(vxr_source_def)] #[c_only]
struct SourceDef {
    /// The seed of the terrain. Unless the world is given a height, that is from -64 to 319.
    #[or_nonzero] seed: Option<Wide>,
    /// Where edits are kept, which the world keeps alive. The default is memory of its own.
    storage: Option<SharedStorage>,
    /// A generator of the host's own in place of a seed, in a world of the same default height. It
    /// is also asked for up to 256 sections above a view, for their shade.
    generate: vxr_generate_fn,
    /// Without it an update returns such failures, and a _free prints them to standard error.
    on_error: vxr_error_fn,
    userdata: *mut c_void,
    /// A Java world in place of a seed, which is read as viewers come near. It may be freed afterwards.
    java: Option<JavaReader>,
}

/// What lies under the edits of a world that JavaScript opens.
#[input] #[js_only] #[internal]
struct BaseOptions {
    seed: Option<Wide>,
    has_generator: bool,
    /// What the second module has said of a Java world, or nothing.
    #[js_type(Uint8Array)] java_facts: Vec<u8>,
}

/// A request of a world's source, which JavaScript answers from a storage and a generator.
#[owner] #[c(vxr_request)] #[js_only]
struct PendingRequest;

/// What a request asks for.
#[js_only] #[internal]
enum Wanted {
    /// The records of a column, and the sections from `start` up to `end` from the generator.
    Load { prefix: String, column: ColumnPos, start: i32, end: i32 },
    /// A commit, which goes ahead only if the record under `guard_key` allows it.
    Commit { guard_key: String, puts: Vec<Record>, deletes: Vec<String> },
}
