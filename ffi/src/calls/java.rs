//! Java worlds that are read on demand and written to, and conversions.

use voxrt::formats::{ConvertOptions, RelightOptions};

use super::files::{source_of, telling};
use super::prelude::*;

/// Opens the Java Edition world at `path`, or if that is NULL, in the bytes of a zip or a region.
/// `dimension` is as in vxr_import_def, and may be NULL. No chunk is read yet.
///
/// To play in it, give it to vxr_world_open as the `java` of a vxr_source_def.
pub fn java_reader_open(
    path: Option<&str>,
    bytes: &[u8],
    dimension: Option<&str>,
    reader: Out<JavaReader>,
) -> Result {
    reader.set(JavaReader::open(source_of(path, bytes)?, dimension)?)
}

/// The cells that each of its region files spans in x and z. To work through a world of any size,
/// import one of these areas after another.
pub fn java_reader_areas(reader: &JavaReader, out: List<BlockBox>) -> Result {
    out.set(reader.areas())
}

/// Writes the edits of a world that was opened on this Java world into its files, which must be of
/// 1.18 or later. It fails with VXR_ERROR_REFUSED while the game has them open. A kill or a full disk
/// leaves each region whole, old or new.
pub fn java_reader_write_edits(
    reader: &JavaReader,
    world: &mut World,
    report: Optional<WriteReport>,
) -> Result {
    report.set(reader.write_edits(world)?)
}

/// Lights a Java world from its blocks, a few hundred chunks at a time, and compares with the light
/// that the game stored. With `write` it repairs that, under the rules of vxr_java_reader_write_edits.
pub fn java_reader_relight(
    reader: &JavaReader,
    def: RelightDef,
    report: Optional<LightReport>,
) -> Result {
    let tell = telling(def.progress, def.userdata);
    let mut options = RelightOptions::default();
    options.write = def.write;
    options.area = def.area;
    options.list = def.list as usize;
    options.threads = def.threads.unwrap_or(1) as usize;
    options.blocks = def.blocks.as_deref();
    options.progress = Some(&tell);
    report.set(reader.relight(&options)?)
}

/// Converts a Java world, a save or a model into the format that the extension of `output` names:
/// .schem, .litematic, .nbt, .vox, .voxrt or .glb. If `output` is a Java world, it is given the edits
/// of a save that lies over it, or a model. An output that would replace its input, or a file of
/// another kind, gives VXR_ERROR_REFUSED. Names are looked up in `blocks`, which does not grow.
pub fn convert(
    blocks: &Table,
    input: &str,
    output: &str,
    def: ConvertDef,
    report: Optional<ConvertReport>,
) -> Result {
    let tell = telling(def.progress, def.userdata);
    let mut options = ConvertOptions::default();
    options.area = def.area;
    options.dimension = def.dimension;
    options.base = def.base.as_ref();
    options.at = def.at;
    options.memory_limit = def.memory_limit;
    options.threads = def.threads.unwrap_or(1) as usize;
    options.blocks = Some(blocks);
    options.progress = Some(&tell);
    report.set(voxrt::formats::convert(input, output, &options)?)
}
