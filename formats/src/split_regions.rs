//! Work on a [`HostedWorld`] that goes a region at a time, so that its host need only have the files
//! of one region and its neighbours at hand.

use voxrt_core::{BlockBox, BlockTable};
use voxrt_runtime::internal::SplitError;
use voxrt_runtime::storage::Record;

use crate::contents::Contents;
use crate::java::chunk_range::ChunkRange;
use crate::java::piecemeal::Piecemeal;
use crate::java::relight::Relighting;
use crate::java::write::EditWriting;
use crate::java::{JavaReader, RelightOptions};
use crate::split_import::{decode, encode_contents, requested_options};
use crate::split_java::HostedWorld;
use crate::write_error::WriteError;

/// Records by their keys, or files by their paths.
pub type NamedBytes = Vec<(String, Vec<u8>)>;

/// An import, a relighting or a writing of edits that is under way.
pub struct RegionWork {
    reader: JavaReader,
    /// Those that are not done yet, with the next at the end.
    regions: Vec<ChunkRange>,
    task: Task,
}

enum Task {
    Import(Piecemeal),
    Relight(Relighting, RelightOptions<'static>),
    Write(EditWriting),
}

impl RegionWork {
    /// Starts on what `import_request` asks for. It finishes with the bytes for `import_decoded`.
    pub fn importing(world: &HostedWorld, request: &[u8]) -> Result<Self, SplitError> {
        let options = requested_options(request)?.java;
        Ok(Self::new(world, options.area, Task::Import(Piecemeal::new(&world.reader, options))))
    }

    /// Starts to relight. It finishes with a [`LightReport`](crate::LightReport) as JSON.
    pub fn relighting(
        world: &HostedWorld,
        options: RelightOptions<'static>,
    ) -> Result<Self, SplitError> {
        let relighting = Relighting::new(&world.reader, &options).map_err(SplitError::of)?;
        Ok(Self::new(world, options.area, Task::Relight(relighting, options)))
    }

    /// Starts to write the records of a save, whose base `java_base_bytes` has told. It finishes with
    /// a [`WriteReport`](crate::WriteReport) as JSON.
    pub fn writing(world: &HostedWorld, base: &[u8], save: NamedBytes) -> Result<Self, SplitError> {
        let records = save.into_iter().map(|(key, value)| Record { key, value }).collect();
        let writing =
            EditWriting::new(&world.reader, decode(base)?, records, BlockTable::builtin());
        Ok(Self::new(world, None, Task::Write(writing.map_err(SplitError::of)?)))
    }

    fn new(world: &HostedWorld, area: Option<BlockBox>, task: Task) -> Self {
        let mut regions = world.reader.region_ranges();
        regions.retain(|region| region.intersection(ChunkRange::of_area(area)).is_some());
        regions.reverse();
        Self { reader: world.reader.clone(), regions, task }
    }

    /// How many more steps it takes.
    pub fn regions_left(&self) -> usize {
        self.regions.len()
    }

    /// Does the next region, and gives the files that change. If that fails, nothing has changed.
    pub fn step(&mut self) -> Result<NamedBytes, SplitError> {
        let Some(&region) = self.regions.last() else { return Ok(Vec::new()) };
        let files = self.task.add_region(&self.reader, region).map_err(SplitError::of)?;
        self.regions.pop();
        Ok(files)
    }

    /// What it has come to.
    pub fn finish(self) -> Result<Vec<u8>, SplitError> {
        let json = match self.task {
            Task::Import(import) => {
                let read = import.finish();
                let contents = read.and_then(|(java, table)| Contents::of_java_world(java, table));
                return contents.and_then(encode_contents).map_err(SplitError::of);
            }
            Task::Relight(relighting, _) => serde_json::to_vec(&relighting.finish()),
            Task::Write(writing) => serde_json::to_vec(&writing.finish(&self.reader)),
        };
        Ok(json.expect("plain data can be encoded"))
    }
}

impl Task {
    fn add_region(
        &mut self,
        reader: &JavaReader,
        region: ChunkRange,
    ) -> Result<NamedBytes, WriteError> {
        let files = match self {
            Self::Import(import) => import.add_region(reader, region).map(|()| Vec::new())?,
            Self::Relight(relighting, options) => {
                // Otherwise each neighbour would be missed in turn, and the region begun anew.
                let wanted = region.intersection(ChunkRange::of_area(options.area));
                reader.announce(wanted.unwrap_or(region).grown(1));
                // It counts as it goes, and a region that fails must not have been counted in part.
                let mut further = relighting.clone();
                let files = further.add_region(reader, region, options)?;
                *relighting = further;
                files
            }
            Self::Write(writing) => writing.add_region(reader, region)?,
        };
        Ok(files.into_iter().map(|file| (file.path.to_string_lossy().into(), file.bytes)).collect())
    }
}
