//! Puts the edits of a save, or a model, into a Java world.

use voxrt_core::Absent;
use voxrt_runtime::World;
use voxrt_runtime::storage::{Record, RecordKey};

use super::Written;
use super::input::{Input, Source};
use super::output::Output;
use crate::contents::{Contents, Placement};
use crate::java::chunk_range::ChunkRange;
use crate::java::write::EditWriting;
use crate::java::{JavaReader, WriteReport};
use crate::options::ImportOptions;
use crate::write_error::WriteError;

pub(super) fn write(input: &mut Input<'_>, output: &Output<'_>) -> Result<Written, WriteError> {
    let java = JavaReader::open(output.path, input.options.dimension.as_deref())?;
    let progress = input.options.progress.unwrap_or(&|_| {});
    let WriteReport { blocks, lost, .. } =
        java.write_with(input.options.threads, progress, || {
            if let Source::Save(save, columns) = &mut input.source {
                let mut records = Vec::new();
                for &column in &*columns {
                    records.extend(save.records_of(column)?);
                }
                return EditWriting::new(&java, save.java_base(), records, input.blocks.clone());
            }
            let records = with_model(&java, input)?;
            EditWriting::new(&java, Some(java.identity()), records, input.blocks.clone())
        })?;
    Ok(Written { blocks, lost })
}

/// The sections of the Java world that the model lands on, with the model.
fn with_model(java: &JavaReader, input: &mut Input<'_>) -> Result<Vec<Record>, WriteError> {
    let model = input.read(ChunkRange::ALL)?;
    let Placement::Paste { far_corner, at, .. } = model.placement else { return Ok(Vec::new()) };
    let cells = voxrt_core::BlockBox::new(at, at.offset(far_corner.to_array()));

    let mut options = ImportOptions { java: input.options.java(), ..ImportOptions::default() };
    options.java.area = Some(cells);
    // The table of the ground grows from the model's, and so holds both.
    let ground = Contents::of_java_part(java, &model.table, &options)?;
    let model = Contents { table: ground.table.clone(), ..model };
    let builder = World::builder().blocks(ground.table.clone()).light(false).meshing(false);
    let mut world = builder.threads(1).absent(Absent::Air).build()?;
    ground.put_into(&mut world)?;
    model.put_into(&mut world)?;

    let touched =
        world.sections().into_iter().filter(|pos| cells.intersection(pos.blocks()).is_some());
    let record = |pos| {
        Some(Record { key: RecordKey::Section(pos).to_string(), value: world.section_bytes(pos)? })
    };
    Ok(touched.filter_map(record).collect())
}
