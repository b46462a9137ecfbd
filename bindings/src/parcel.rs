//! A world's blocks as bytes, to pass between the package's two modules.

use voxrt::blocks::Growth;
use voxrt::blocks::kernel::RawSection;
use voxrt::internal::ImportOrigin;
use voxrt::internal::LightMapExt;
use voxrt::internal::SettingsExt;
use voxrt::mesh::{Lighting, MeshOptions};
use voxrt::{Absent, BlockTable, Section, SectionPos, World, WorldBuilder};

use crate::error::{Error, Result};

pub const LIGHTINGS: [Lighting; 3] = [Lighting::None, Lighting::Flat, Lighting::Smooth];

type Raw<'a> = (Vec<Growth>, u32, ImportOrigin, Vec<(SectionPos, RawSection<'a>)>);

pub struct Parcel {
    pub table: BlockTable,
    /// With the choices that change how the world looks.
    #[allow(dead_code, reason = "only the module for files builds a world from a parcel")]
    pub builder: WorldBuilder,
    #[allow(dead_code, reason = "only the main module imports a parcel")]
    pub dimension: ImportOrigin,
    pub sections: Vec<(SectionPos, Section)>,
}

/// Mesh options from their bits: merging, ambient occlusion, and two for the lighting.
pub fn mesh_options(bits: u32) -> MeshOptions {
    let mut options = MeshOptions::default();
    (options.merge, options.ambient_occlusion) = (bits & 1 != 0, bits & 2 != 0);
    options.lighting = LIGHTINGS[(bits as usize >> 2 & 3).min(2)];
    options
}

pub fn mesh_bits(options: MeshOptions) -> u32 {
    let lighting = LIGHTINGS.iter().position(|&known| known == options.lighting).unwrap_or(2);
    u32::from(options.merge) | u32::from(options.ambient_occlusion) << 1 | (lighting as u32) << 2
}

pub fn write(world: &World, sections: &[SectionPos]) -> Vec<u8> {
    let (map, light) = (world.map(), world.light_map());
    let choices = mesh_bits(world.mesh_options())
        | u32::from(map.absent() == Absent::Unknown) << 4
        | u32::from(light.is_some()) << 5
        | u32::from(world.has_sky()) << 6
        | u32::from(light.is_some_and(|light| light.is_coloured())) << 7;
    let sections = sections.iter().map(|&pos| (pos, RawSection::of(map.masked(pos))));
    let raw: Raw =
        (world.blocks().lineage().into(), choices, world.import_origin(), sections.collect());
    postcard::to_allocvec(&raw).expect("plain data always serialises")
}

/// Reads a parcel whose table has grown from `table`.
pub fn read(bytes: &[u8], mut table: BlockTable) -> Result<Parcel> {
    let (lineage, choices, dimension, sections): Raw = postcard::from_bytes(bytes)
        .map_err(|_| Error::new("damaged", &"the package's two modules do not match"))?;
    lineage.iter().skip(table.lineage().len()).try_for_each(|step| table.grow(step))?;
    let has = |bit: u32| choices >> bit & 1 == 1;
    let builder = World::builder()
        .mesh_options(mesh_options(choices))
        .absent(if has(4) { Absent::Unknown } else { Absent::Air })
        .light(has(5))
        .sky(has(6))
        .coloured_light(has(7));
    let sections = sections.into_iter().map(|(pos, raw)| Ok((pos, raw.to_section()?)));
    Ok(Parcel { table, builder, dimension, sections: sections.collect::<Result<_>>()? })
}
