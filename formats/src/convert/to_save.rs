//! Converts to a save.

use voxrt_core::{BlockTable, Section};
use voxrt_runtime::internal::{JavaFacts, read_section_record};
use voxrt_runtime::storage::{Record, RecordKey, Storage};
use voxrt_runtime::{Base, World};

use super::Written;
use super::input::{Input, Source};
use super::output::Output;
use crate::contents::{Contents, Placement};
use crate::java::chunk_range::ChunkRange;
use crate::save::SaveFile;
use crate::structure::count_blocks;
use crate::write_error::WriteError;

pub(super) fn write(input: &mut Input<'_>, output: &mut Output<'_>) -> Result<Written, WriteError> {
    let draft = output.draft()?;
    let file = SaveFile::start_in(&draft)?;
    let blocks = match &input.source {
        Source::Model(_) => write_model(input, file)?,
        Source::Java { facts, .. } => write_chunks(*facts, input, file)?,
        Source::Save(save, _) => match save.base().map(|base| base.survey()).transpose()? {
            Some(survey) => {
                let facts = JavaFacts { spawn: save.settings().spawn(), ..survey.facts };
                write_chunks(facts, input, file)?
            }
            None => copy_records(input, file)?,
        },
    };
    output.finish(draft)?;
    Ok(Written { blocks, lost: Vec::new() })
}

fn write_model(input: &mut Input<'_>, mut file: SaveFile) -> Result<u64, WriteError> {
    let (mut world, report) =
        input.load(ChunkRange::ALL, World::builder().light(false).meshing(false))?;
    if let Some(bounds) = report.bounds {
        let (min, max) = (bounds.min(), bounds.max());
        let above_middle = [min.x.midpoint(max.x), max.y + 1, min.z.midpoint(max.z)];
        world.set_spawn(above_middle.map(f64::from))?;
    }
    world.save(&mut file)?;
    let sections =
        Vec::from_iter(world.sections().into_iter().filter_map(|pos| world.section(pos)));
    Ok(count_blocks(&sections, world.blocks()))
}

/// Writes a save that holds every chunk itself, and so needs no base.
fn write_chunks(
    facts: JavaFacts,
    input: &mut Input<'_>,
    mut file: SaveFile,
) -> Result<u64, WriteError> {
    let mut blocks = 0;
    let (mut lowest, mut highest) = facts.height;
    let mut has_spawn = false;
    let mut first_cell = None;
    input.for_each_part(|input, part| {
        let contents = input.read(part)?;
        blocks +=
            count_blocks(contents.sections.iter().map(|(_, section)| section), &contents.table);
        for cells in contents.sections.iter().map(|(pos, _)| pos.blocks()) {
            lowest = lowest.min(cells.min().y);
            highest = highest.max(cells.max().y);
            has_spawn |= cells.contains(voxrt_core::BlockPos::containing(facts.spawn));
            first_cell.get_or_insert(cells.min());
        }
        let mut records = records_of(&contents, part);
        records.extend(bodies_in(input, part)?);
        Ok(file.commit(&records, &[])?)
    })?;
    if let Source::Save(save, _) = &mut input.source {
        let mut notes = save.other_records()?;
        notes.retain(|record| !matches!(RecordKey::parse(&record.key), Some(RecordKey::World)));
        file.commit(&notes, &[])?;
    }

    let builder = World::builder().height(lowest..=highest).dimension(facts.dimension);
    let mut world = builder.threads(1).open(file, Base::saved())?;
    // An area may have left the spawn out.
    let above_first =
        first_cell.filter(|_| !has_spawn).map(|cell| [cell.x + 8, highest, cell.z + 8]);
    world.set_spawn(match (above_first, &input.source) {
        // From above, a player would land on the Nether's roof.
        (Some(cell), Source::Java { reader, .. }) if facts.dimension.fast_lava => {
            reader.spawn_near(cell.into())?
        }
        (Some(cell), _) => cell.map(f64::from),
        (None, _) => facts.spawn,
    })?;
    facts.identity.seed.inspect(|&seed| world.set_biome_seed(seed));
    world.flush()?;
    Ok(blocks)
}

/// Those of its sections, and for each chunk of a part that could not be read, one that says so.
fn records_of(contents: &Contents, part: ChunkRange) -> Vec<Record> {
    let mut records = contents.to_records();
    if let Placement::Load { skipped, .. } = &contents.placement {
        for chunk in skipped {
            let columns = chunk.columns().into_iter().filter(|it| part.contains([it.x, it.z]));
            records.extend(columns.map(|column| chunk.to_record(column)));
        }
    }
    records
}

/// The records of the bodies that a save has in a part.
fn bodies_in(input: &mut Input<'_>, part: ChunkRange) -> Result<Vec<Record>, WriteError> {
    let Source::Save(save, columns) = &mut input.source else { return Ok(Vec::new()) };
    let mut records = Vec::new();
    for column in part.columns_of(columns) {
        records.extend(save.records_of(column)?);
    }
    records.retain(|record| matches!(RecordKey::parse(&record.key), Some(RecordKey::Body(..))));
    Ok(records)
}

/// Copies a save as it is, on the same base.
fn copy_records(input: &mut Input<'_>, mut file: SaveFile) -> Result<u64, WriteError> {
    let mut blocks = 0;
    input.for_each_part(|input, part| {
        let Source::Save(save, columns) = &mut input.source else { return Ok(()) };
        let mut records = Vec::new();
        for column in part.columns_of(columns) {
            records.extend(save.records_of(column)?);
        }
        let mut table = input.blocks.clone();
        let sections = sections_in(&records, &mut table)?;
        blocks += count_blocks(&sections, &table);
        Ok(file.commit(&records, &[])?)
    })?;
    if let Source::Save(save, _) = &mut input.source {
        file.commit(&save.other_records()?, &[])?;
    }
    Ok(blocks)
}

/// Reading them also shows that none is damaged.
fn sections_in(records: &[Record], table: &mut BlockTable) -> Result<Vec<Section>, WriteError> {
    let mut sections = Vec::new();
    for Record { key, value } in records {
        if let Some(RecordKey::Section(pos)) = RecordKey::parse(key) {
            sections.push(read_section_record(pos, value, table)?.0);
        }
    }
    Ok(sections)
}
