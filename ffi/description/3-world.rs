//! A world: its options, its blocks and light, its updates and its feed.

use voxrt::light::LightSample;
use voxrt::mesh::Emitter;
use voxrt::terrain::Terrain;
use voxrt::{BiomeTint, Absent, Cause, Clip, Dimension, JobRunner, Light, Progress, Simd, Ticket};
use voxrt::{UpdateStatus, ViewerId, World, WorldBuilder};

use crate::calls::world::{ChangeReader, TakenJob};

type Edit = (BlockPos, BlockId);
type Height = std::ops::RangeInclusive<i32>;
type Plane = [f64; 4];

/// Blocks, their light and their meshes, and the bodies that move among them.
#[owner] #[holds(WorldHandle)]
struct World;

/// What a section that is not loaded stands for.
enum Absent {
    /// A section that is not loaded is air, which suits a model or an editor.
    Air,
    /// It is unknown, which suits streaming: a body waits for it, light does not enter it, and
    /// faces against it stay hidden.
    Unknown,
}

/// The lowest and the highest y, of whole sections, such as -64 and 319. All beyond is air.
#[closed] #[input] #[js_only] #[make(min..=max)]
struct Height { min: i32, max: i32 }

/// The choices that are made when a world is. Where `absent`, the height, `sky` or `fast_lava` is
/// left out, a save or an import decides it, and one that a save contradicts is an error.
#[input] #[c(vxr_world_def)] #[js(WorldOptions)] #[make(World::builder())] #[setters] #[defaults]
struct WorldBuilder {
    /// What a section that is not loaded stands for. The default is air.
    absent: Option<Absent>,
    /// How many threads work in an update. The default, 1, starts none; 0 is one for each core.
    #[c_only] #[default(1)] threads: u32,
    /// How many workers light and mesh. `true` is one for each spare core, from 1 to 4. The default
    /// is none.
    #[js_only] workers: ByHand<"number | boolean">,
    /// How many sections one mesh covers along each axis: 1, the default, 2 or 4.
    #[default(1)] #[set(value = value.batch(batch_of(batch)?))] #[js_type("1 | 2 | 4")] batch: u32,
    /// The lowest y that may hold a block, such as -64. All below is known air.
    #[c_only] #[set()] min_y: i32,
    /// The highest, such as 319. If both are 0, the default, the height is unbounded.
    #[c_only] #[set(if (min_y, max_y) != (0, 0) { value = value.height(min_y..=max_y) })] max_y: i32,
    /// By default there are no bounds.
    #[js_only] height: Option<Height>,
    /// Meshing pauses while those not yet taken would fill this many bytes as triangles. The
    /// default is 1 GiB.
    #[zero_is_none] mesh_limit: Option<u64>,
    /// The bytes that it may hold, apart from meshes. The default is no limit, or on 32 bits 1.5 GiB.
    #[zero_is_none] memory_limit: Option<u64>,
    /// The table to start with. The default is the built-in pack, `java-26.2`.
    #[js_type("import('../blocks.js').Blocks")] blocks: Option<Table>,
    /// What goes into meshes.
    #[js(mesh)] mesh_options: Option<MeshOptions>,
    /// Whether light is worked out. It is by default.
    light: Option<bool>,
    /// Whether there is a sky. There is by default.
    sky: Option<bool>,
    /// Whether block light is also kept in red, green and blue. By default it is not.
    coloured_light: Option<bool>,
    /// Whether meshes are made. They are by default; a server turns it off.
    meshing: Option<bool>,
    /// Whether the processor's vector instructions are used, as by default. No result depends on it.
    #[c_only] #[set(if !simd { value = value.simd(Simd::OFF) })] simd: Option<bool>,
    /// Whether lava flows faster and further and has a stronger current, as in the Nether. By
    /// default it does not.
    fast_lava: Option<bool>,
    /// Whether an edited section outlives its unloading. It does by default; turn it off for a
    /// world that mirrors blocks which the host keeps elsewhere.
    keep_edits: Option<bool>,
}

/// The settings of the dimension that a world is. For a client's world, the server decides.
#[input] #[output]
struct Dimension {
    /// Whether there is a sky to give light.
    #[required] sky: bool,
    /// Whether lava flows and pushes as in the Nether.
    #[required] fast_lava: bool,
}

/// Figures about a world.
#[output] #[internal]
struct WorldStats {
    /// How many threads work in an update.
    threads: u32,
    /// The loaded sections.
    sections: usize,
    /// The bytes that it holds on the heap, with the meshes that have not been taken.
    memory_bytes: usize,
    /// The records that wait to be committed to its storage.
    unsaved: usize,
    /// The seed of the terrain that lies under its edits.
    seed: Option<Wide>,
    /// Whether its last commit has failed.
    save_fails: bool,
    /// The instructions in use, such as "avx2", "neon" or "off".
    #[c_only] simd: [c_char; 16],
    /// The lowest y that may hold a block.
    min_y: i32,
    /// The highest.
    max_y: i32,
}

/// A block for a cell.
#[closed] #[input] #[internal] #[make((pos, block))]
struct Edit { #[js(position)] pos: BlockPos, block: BlockId }

/// The blocks of a section, in one of four forms: `cells`; a `palette` with `indices` or `longs`;
/// a `palette` of one block; or `bytes`. Any but the last may come with biomes.
#[input] #[js(SectionArrays)] #[internal]
struct SectionData {
    /// The block in each of its 4,096 cells.
    #[count(cell_count)] cells: Option<Vec<BlockId>>,
    palette: Option<Vec<BlockId>>,
    /// For each cell, its block's place in the palette.
    #[count(index_count)] indices: Option<Vec<u16>>,
    /// Those indices, packed as Java Edition has packed them since 1.16.
    #[count(long_count)] longs: Option<Vec<Wide>>,
    /// What a world gave as the bytes of a section. A block that the table lacks keeps its name.
    #[count(size)] bytes: Option<Vec<u8>>,
    /// The names of its biomes. With none, it keeps those that were there.
    #[count(biome_name_count)] biome_names: Option<Vec<String>>,
    /// For each 4 by 4 by 4 cells, at x + 4z + 16y, its place among those names. One name needs none.
    #[count(biome_index_count)] biome_indices: Option<Vec<u8>>,
}

/// The biomes of a section.
#[output] #[js_only] #[js(Biomes)]
struct BiomeArrays {
    names: Vec<String>,
    /// For each 4 by 4 by 4 cells, at x + 4z + 16y, its place among the names.
    indices: Vec<u8>,
}

/// One of the four colours that every biome has.
enum BiomeTint {
    /// That of grass blocks, ferns and sugar cane.
    Grass,
    /// That of vines and most leaves.
    Foliage,
    /// That of leaf litter.
    DryFoliage,
    /// That of water.
    Water,
}

/// What a host keeps on a cell.
#[output] #[c(vxr_cell_data)] #[internal]
struct StoredData {
    /// Whether the cell has any. It may have no bytes all the same.
    exists: bool,
    /// Whether a server sends it to its clients.
    is_shared: bool,
    #[count(size)] bytes: Vec<u8>,
}

/// A box of blocks apart from any world. It knows their names, so it can be pasted into any.
#[owner]
struct Clip;

/// The light in a cell, each from 0 to 15.
#[closed] #[output]
struct Light {
    /// From blocks that glow.
    block: u8,
    /// From the sky, whatever the time of day.
    sky: u8,
}

/// The light at a point, blended as on a mesh. Each value is from 0 to 15.
#[output]
struct LightSample {
    block: f32,
    sky: f32,
    /// The block light in red, green and blue, which are equal unless light is coloured.
    colour: [f32; 3],
}

/// A block that gives light.
#[output]
struct Emitter {
    position: BlockPos,
    block: BlockId,
    /// From 1 to 15.
    level: u8,
    /// Its level in red, green and blue.
    colour: [u8; 3],
}

/// What is seen has ax + by + cz + d >= 0, with x, y and z measured from the eye.
#[closed] #[input] #[flat] #[internal] #[make([a, b, c, d])]
struct Plane { a: f64, b: f64, c: f64, d: f64 }

/// Why an update has returned.
#[prefix(UPDATE)]
enum UpdateStatus {
    /// All light and all meshes are up to date.
    Done,
    /// The budget is spent, and there is more to do.
    OutOfTime,
    /// The meshes that have not been taken are at their limit. Take them, and update again.
    MeshesFull,
    /// All that is left is in jobs that the host has taken, or waits for them.
    WaitingForJobs,
    /// All that is left is for the source to read or to commit. Update again later.
    WaitingForSource,
}

#[id(u64)]
struct ViewerId;

/// How far loading has got, in sections.
#[output]
struct Progress {
    /// Those that viewers want, or if none wants any, those that are loaded.
    wanted: u32,
    /// Those of them that are loaded.
    loaded: u32,
    /// Those of them whose mesh is up to date. A section with nothing to draw counts.
    published: u32,
}

/// The first light or the meshes of some sections. It holds a snapshot of all that it reads, so it
/// can run on any thread while the world is edited.
#[owner] #[c(vxr_job)]
struct TakenJob;

/// The working memory in which jobs run. Keep one for each thread.
#[owner] #[c(vxr_runner)]
struct JobRunner;

#[id(u64)]
struct Ticket;

/// What there is to know of a job.
#[output] #[internal]
struct JobInfo {
    /// Whether it follows a small edit, which a player waits to see.
    is_urgent: bool,
    /// What to cancel it by.
    ticket: Ticket,
    /// The sections that it lights or meshes.
    #[c_only] #[count(section_count)] sections: Vec<SectionPos>,
}

/// A reader of a world's changes. One that falls behind has them merged into one for each section.
#[owner] #[c(vxr_feed)]
struct ChangeReader;

/// What has made a change.
enum Cause {
    /// Someone wrote, pasted or imported blocks. Only such changes are saved.
    Edit,
    /// The world's source, or a host that streams by hand, loaded or unloaded a section.
    Source,
    /// A pack was loaded. A section changes so if it holds a block that the pack has redefined.
    Pack,
}

/// One entry of a world's feed. A later release may add kinds.
#[tag(kind)]
enum Change {
    /// The cell at `position` has changed from `before` to `after`.
    Block { cause: Cause, #[c_only] section: SectionPos, position: BlockPos, before: BlockId, after: BlockId },
    /// Many cells of `section` may have changed, and their data and biomes: read it again.
    Section { cause: Cause, section: SectionPos },
    /// `section` has come, also if an edit has made it: read it.
    Loaded { cause: Cause, section: SectionPos },
    /// `section` has gone.
    Unloaded { cause: Cause, section: SectionPos },
    /// `blocks` were added to the table, or redefined.
    Table { cause: Cause, #[count(block_count)] blocks: Vec<BlockId> },
    /// The data at `position` has been set, removed, or dropped with its block.
    Data { cause: Cause, #[c_only] section: SectionPos, position: BlockPos },
    /// The biomes of `section` have changed: read them again.
    Biomes { cause: Cause, section: SectionPos },
}

/// The terrain of one seed. It never changes, and any section of it generates alone.
#[owner]
struct Terrain;
