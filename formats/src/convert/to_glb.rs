//! Converts to a `.glb` with no textures. Its vertices and indices wait in two files until its head can be written.

use std::fs::File;
use std::io::{self, Write};

use voxrt_core::SectionPos;
use voxrt_core::internal::DressingExt;
use voxrt_runtime::World;

use super::Written;
use super::input::Input;
use super::output::Output;
use crate::glb::{GlbOptions, GlbParts, GlbWriter};
use crate::structure::count_blocks;
use crate::write_error::WriteError;

pub(super) fn write(input: &mut Input<'_>, output: &mut Output<'_>) -> Result<Written, WriteError> {
    input.blocks = input.blocks.undressed();
    let failed = WriteError::io(output.path);
    let waiting = [output.draft()?, output.draft()?];
    let mut writer = GlbWriter::without_textures();
    let mut blocks = 0;
    let mut data = 0;
    input.for_each_part(|input, part| {
        // The chunks around a part light it, and hide its faces.
        let (mut world, _) = input.load(part.grown(1), World::builder().meshing(false))?;
        let is_own = |pos: &SectionPos| part.contains([pos.x, pos.z]);
        let own = Vec::from_iter(world.sections().into_iter().filter(is_own));
        let sections = Vec::from_iter(own.iter().filter_map(|&pos| world.section(pos)));
        blocks += count_blocks(&sections, world.blocks());
        data += own.iter().map(|&pos| world.cells_with_data(pos).len()).sum::<usize>();
        world.update_light()?;
        let parts = GlbParts::of_sections(&world, &own, &GlbOptions::default())?;
        for (draft, bytes) in waiting.iter().zip(writer.add_parts(parts)?) {
            draft.append(|file| file.write_all(&bytes)).map_err(&failed)?;
        }
        Ok(())
    })?;

    writer.choose_origin();
    let (head, tail) = (writer.head()?, writer.tail()?);
    let draft = output.draft()?;
    let written = draft.append(|file| {
        file.write_all(&head)?;
        for piece in waiting {
            io::copy(&mut File::open(piece.path())?, file)?;
        }
        file.write_all(&tail)
    });
    written.map_err(failed)?;
    output.finish(draft)?;

    let mut lost = vec![format!("Reduced {blocks} blocks to coloured faces, with no names.")];
    if data > 0 {
        lost.push(format!("Left out the block entities or other data on {data} cells."));
    }
    Ok(Written { blocks, lost })
}
