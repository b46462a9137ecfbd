//! Converts one file into another, a part at a time.

mod input;
mod output;
mod to_glb;
mod to_java;
mod to_model;
mod to_save;

use std::fmt;
use std::path::Path;

use voxrt_core::{BlockBox, BlockPos, BlockTable};

use self::input::Input;
use self::output::{Output, OutputKind};
use crate::java::JavaReader;
use crate::options::{ImportProgress, JavaOptions};
use crate::write_error::WriteError;

/// How [`convert`] works.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct ConvertOptions<'a> {
    /// Only what lies at the x and z of this box is converted, at any height. A schematic or a `.vox`
    /// file is cut to those very cells, and a save or a `.glb` takes the chunks that they lie in.
    pub area: Option<BlockBox>,
    /// Which dimension of a Java world, as in [`JavaOptions::dimension`].
    pub dimension: Option<String>,
    /// The Java world that lies under the edits of the input, if that is such a save.
    pub base: Option<&'a JavaReader>,
    /// Where the least corner of a model goes, if the output is a Java world.
    pub at: Option<BlockPos>,
    /// The most bytes that the blocks in memory may take, as in [`JavaOptions::memory_limit`].
    pub memory_limit: Option<u64>,
    /// A table that also has a mod's blocks. The default is the built-in one.
    pub blocks: Option<&'a BlockTable>,
    /// How many threads to use. The default, 0, is one for each core.
    pub threads: usize,
    /// Called on the calling thread as parts of a world are done.
    pub progress: Option<&'a dyn Fn(ImportProgress)>,
}

/// What [`convert`] has written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvertReport {
    /// The blocks in the output, without any kind of air. In a Java world, those that have changed.
    pub blocks: u64,
    /// One sentence for each kind of thing that the input has, and the output does not.
    pub lost: Vec<String>,
    /// The blocks that the table lacked, sorted.
    pub unknown_blocks: Vec<String>,
}

/// Converts a Java world, a save or a model into the format that the output's extension names:
/// `.schem`, `.litematic`, `.nbt`, `.vox`, `.voxrt` or `.glb`. A save may be one that a server has open.
///
/// If the output is a Java world, it is given the edits of a save that lies over it, or a model at
/// [`ConvertOptions::at`], under the rules of [`JavaReader::write_edits`].
///
/// An output never replaces its input, nor a file of another kind. It is written whole or not at all.
///
/// ```no_run
/// use voxrt_formats::{ConvertOptions, convert};
///
/// let report = convert("castle.litematic", "castle.schem", &ConvertOptions::default())?;
/// println!("{} blocks; lost: {:?}", report.blocks, report.lost);
/// # Ok::<(), voxrt_formats::WriteError>(())
/// ```
pub fn convert(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    options: &ConvertOptions<'_>,
) -> Result<ConvertReport, WriteError> {
    let mut output = Output::check(output.as_ref(), input.as_ref())?;
    let mut input = Input::open(input.as_ref(), &output, options)?;
    let written = match output.kind {
        OutputKind::Model(format) => to_model::write(&mut input, &mut output, format)?,
        OutputKind::Save => to_save::write(&mut input, &mut output)?,
        OutputKind::Glb => to_glb::write(&mut input, &mut output)?,
        OutputKind::JavaWorld => to_java::write(&mut input, &output)?,
    };
    Ok(input.into_report(written))
}

/// What a writer says of its own work.
struct Written {
    blocks: u64,
    lost: Vec<String>,
}

impl ConvertOptions<'_> {
    fn java(&self) -> JavaOptions {
        let default = JavaOptions::default();
        let memory_limit = self.memory_limit.unwrap_or(default.memory_limit);
        JavaOptions { memory_limit, threads: self.threads, ..default }
    }
}

impl fmt::Debug for ConvertOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("ConvertOptions");
        options.field("area", &self.area).field("dimension", &self.dimension);
        options.field("at", &self.at).finish_non_exhaustive()
    }
}
