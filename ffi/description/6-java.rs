//! Java worlds that are read on demand and written to, and conversions.

#[c_only]
use voxrt::formats::{ConvertReport, JavaReader, LightMismatch, LightReport, WriteReport};

// ImportDef has a field of this type, which JavaScript leaves empty.
#[js_only]
type JavaReader = ();

/// One dimension of a Java Edition world, whose chunks are read only when they are needed.
#[owner] #[c_only]
struct JavaReader;

/// What has been written into a Java world.
#[output] #[c_only]
struct WriteReport {
    /// The cells whose block has changed.
    blocks: u64,
    /// The chunks that were written, also those in which only the light has changed.
    chunks: u32,
    /// A sentence for each kind of thing that the world could not take.
    #[count(lost_count)] lost: Vec<String>,
}

/// How a Java world is relit.
#[input] #[c(vxr_relight_def)] #[c_only]
struct RelightDef {
    /// Whether to store our light in the world, where that differs.
    write: bool,
    /// Only the chunks that this box passes through are looked at.
    area: Option<BlockBox>,
    /// How many of the cells that differ to list.
    list: u32,
    /// How many threads to use. By default it starts none.
    #[zero_is_none] threads: Option<u32>,
    /// A table that also has a mod's blocks. The default is the built-in one.
    blocks: Option<Table>,
    /// It may be NULL.
    progress: vxr_import_progress,
    userdata: *mut c_void,
}

/// A cell in which one kind of light differs from what the game has stored.
#[closed] #[output] #[c_only]
struct LightMismatch {
    cell: BlockPos,
    /// Whether this is about its sky light, and not its block light.
    is_sky: bool,
    /// The game's level.
    stored: u8,
    ours: u8,
}

/// How the stored light of a Java world compares with ours, before any repair.
#[output] #[c_only]
struct LightReport {
    /// The finished chunks that were read, and those of them that the game had lit.
    chunks: u32,
    lit_chunks: u32,
    /// The chunks that the game had lit along with all eight neighbours. Only these are compared.
    comparable_chunks: u32,
    comparable_cells: u64,
    /// The cells of those in which each kind of light differs.
    #[get(value.sky.mismatches)] sky_mismatches: u64,
    #[get(value.block.mismatches)] block_mismatches: u64,
    /// The first of them.
    #[count(mismatch_count)] mismatches: Vec<LightMismatch>,
    /// The chunks whose light was written.
    written_chunks: u32,
    /// A sentence for each reason for which chunks were not repaired.
    #[count(left_count)] left: Vec<String>,
    /// The blocks that the table lacked.
    #[count(unknown_block_count)] unknown_blocks: Vec<String>,
    skipped: Vec<SkippedChunk>,
}

/// How a file is converted.
#[input] #[c(vxr_convert_def)] #[c_only]
struct ConvertDef {
    /// Only what lies at the x and z of this box is converted, at any height.
    area: Option<BlockBox>,
    /// Which dimension of a Java world, as in vxr_import_def.
    dimension: Option<String>,
    /// The Java world that lies under the edits of the input, if that is such a save.
    base: Option<JavaReader>,
    /// Where the least corner of a model goes, if the output is a Java world.
    at: Option<BlockPos>,
    /// The most bytes that the blocks in memory may take. The default is 8 GiB, or 1 GiB on 32 bits.
    #[zero_is_none] memory_limit: Option<u64>,
    /// How many threads to use. By default it starts none.
    #[zero_is_none] threads: Option<u32>,
    /// It counts parts of a world, and may be NULL.
    progress: vxr_import_progress,
    userdata: *mut c_void,
}

/// What a conversion has written.
#[output] #[c_only]
struct ConvertReport {
    /// The blocks in the output, without any kind of air. In a Java world, those that have changed.
    blocks: u64,
    /// One sentence for each kind of thing that the input has, and the output does not.
    #[count(lost_count)] lost: Vec<String>,
    /// The blocks that the table lacked.
    #[count(unknown_block_count)] unknown_blocks: Vec<String>,
}
