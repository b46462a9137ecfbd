//! Jobs and results as bytes, for workers that share no memory with the world.

use std::borrow::Cow;
use std::sync::Arc;

use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use voxrt_core::internal::{
    BiomePalette, LightMapExt, MapBiomesExt, MapSettingsExt, RawLight, RawSection, SectionMapExt,
    TableExcerpt,
};
use voxrt_core::{Absent, Biomes, LightMap, SectionMap, SectionPos};
use voxrt_lighting::internal::{LightTask, RawTask};
use voxrt_mesher::internal::{PackedMeshExt, RAW_PARTS};
use voxrt_mesher::{Lighting, MeshOptions, PackedMesh};

use super::{Job, JobResult, JobRunner, Output, Ticket, Work};
use crate::WorldError::BadJob;
use crate::error::Result;
use crate::meshes::FinishedMesh;

/// Comes first, since the rest may differ from one release to the next.
const HEADER: &[u8] = concat!("voxrt ", env!("CARGO_PKG_VERSION"), "\n").as_bytes();

/// The most sections in a mesh job. Few bytes must not be able to ask for much work.
const MAX_MESHES_IN_A_JOB: usize = 64;

/// In bytes, each is its index here.
const LIGHTINGS: [Lighting; 3] = [Lighting::None, Lighting::Flat, Lighting::Smooth];

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time, on the stack")]
enum Message<'a> {
    Job {
        ticket: Ticket,
        blocks: TableExcerpt,
        absent_is_unknown: bool,
        height: [i32; 2],
        #[serde(borrow)]
        sections: Vec<(SectionPos, RawSection<'a>)>,
        /// Light does not depend on them.
        biomes: Option<RawBiomes>,
        work: RawWork<'a>,
    },
    Light(Ticket, Vec<RawLight<'a>>),
    Meshes(Ticket, Vec<(SectionPos, [&'a Bytes; RAW_PARTS])>),
}

#[derive(Serialize, Deserialize)]
enum RawWork<'a> {
    Light(RawTask),
    Mesh {
        sections: Cow<'a, [SectionPos]>,
        #[serde(borrow)]
        light: Option<RawLightMap<'a>>,
        merge: bool,
        ambient_occlusion: bool,
        lighting: u8,
    },
}

#[derive(Serialize, Deserialize)]
struct RawBiomes {
    seed: u64,
    palette: Option<Arc<BiomePalette>>,
    sections: Vec<(SectionPos, Biomes)>,
}

#[derive(Serialize, Deserialize)]
struct RawLightMap<'a> {
    is_coloured: bool,
    #[serde(borrow)]
    sections: Vec<RawLight<'a>>,
}

impl<'a> Message<'a> {
    fn write(&self) -> Vec<u8> {
        // Knowing the size saves copying hundreds of kilobytes as the buffer grows.
        let size = postcard::serialize_with_flavor(self, Size::default());
        let written = size.and_then(|size| {
            let mut bytes = vec![0; HEADER.len() + size];
            bytes[..HEADER.len()].copy_from_slice(HEADER);
            postcard::to_slice(self, &mut bytes[HEADER.len()..])?;
            Ok(bytes)
        });
        written.expect("plain data always serialises")
    }

    fn read(bytes: &'a [u8]) -> Result<Self> {
        let body = bytes.strip_prefix(HEADER).ok_or(BadJob("they lack its header"))?;
        match postcard::take_from_bytes(body) {
            Ok((message, [])) => Ok(message),
            _ => Err(BadJob("they are cut short or damaged")),
        }
    }
}

impl Job {
    /// The whole job, with all that it needs to know of its blocks, for [`JobRunner::run_bytes`] of the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        let work = match &self.work {
            Work::Light(task) => RawWork::Light(task.to_raw()),
            Work::Mesh { sections, light, options } => RawWork::Mesh {
                sections: sections.into(),
                light: light.as_ref().map(RawLightMap::of),
                merge: options.merge,
                ambient_occlusion: options.ambient_occlusion,
                lighting: lighting_number(options.lighting),
            },
        };
        let map = &self.map;
        let mut blocks = map.iter().flat_map(|(_, section)| section.counts()).map(|(id, _)| id);
        let message = Message::Job {
            ticket: self.ticket,
            blocks: TableExcerpt::of(map.table(), &mut blocks),
            absent_is_unknown: map.absent() == Absent::Unknown,
            height: map.height().into_inner().into(),
            sections: map.positions().map(|pos| (pos, RawSection::of(map.masked(pos)))).collect(),
            biomes: matches!(self.work, Work::Mesh { .. }).then(|| RawBiomes::of(map)),
            work,
        };
        message.write()
    }
}

impl JobResult {
    /// The result that [`JobRunner::run_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (ticket, output) = match Message::read(bytes)? {
            Message::Light(ticket, sections) => {
                let sections: Option<_> = sections.iter().map(RawLight::to_light).collect();
                (ticket, sections.map(Output::Light))
            }
            Message::Meshes(ticket, meshes) => {
                let meshes = meshes.into_iter().map(|(pos, parts)| {
                    Some((
                        pos,
                        FinishedMesh::new(pos, PackedMesh::from_raw(parts.map(|part| &**part))?),
                    ))
                });
                (ticket, meshes.collect::<Option<_>>().map(Output::Meshes))
            }
            Message::Job { .. } => return Err(BadJob("they are a job that has not been run")),
        };
        Ok(Self { ticket, output: output.ok_or(BadJob("an array has the wrong length"))? })
    }
}

impl JobRunner {
    /// Runs a job that [`Job::to_bytes`] wrote, and gives bytes for [`JobResult::from_bytes`].
    pub fn run_bytes(&mut self, job: &[u8]) -> Result<Vec<u8>> {
        let job = self.read(job)?;
        let JobResult { ticket, output } = self.run(&job);
        let message = match &output {
            Output::Light(light) => {
                Message::Light(ticket, light.iter().map(RawLight::of).collect())
            }
            Output::Meshes(meshes) => {
                let raw = meshes
                    .iter()
                    .map(|(pos, finished)| (*pos, finished.mesh.to_raw().map(Bytes::new)));
                Message::Meshes(ticket, raw.collect())
            }
        };
        Ok(message.write())
    }

    fn read(&mut self, bytes: &[u8]) -> Result<Job> {
        let Message::Job { ticket, blocks, absent_is_unknown, height, sections, biomes, work } =
            Message::read(bytes)?
        else {
            return Err(BadJob("they are a result, which cannot be run"));
        };
        let table = self.blocks.read(&blocks).ok_or(BadJob("its blocks are damaged"))?;
        let absent = if absent_is_unknown { Absent::Unknown } else { Absent::Air };
        let map = SectionMap::new(table).with_absent(absent);
        let [lowest, highest] = height;
        let mut map = map.with_height(lowest..=highest)?;
        for (pos, section) in sections {
            map.insert(pos, section.to_section()?)?;
        }
        if let Some(biomes) = biomes {
            biomes.add_to(&mut map);
        }
        Ok(Job {
            ticket,
            map,
            work: work.into_work().ok_or(BadJob("its work is damaged"))?,
            is_urgent: false,
        })
    }
}

impl RawWork<'_> {
    /// The work, unless a value in it is not one that a job can have.
    fn into_work(self) -> Option<Work> {
        match self {
            Self::Light(task) => LightTask::from_raw(task).map(Work::Light),
            Self::Mesh { sections, light, merge, ambient_occlusion, lighting } => {
                if sections.len() > MAX_MESHES_IN_A_JOB {
                    return None;
                }
                let mut options = MeshOptions::default();
                options.merge = merge;
                options.ambient_occlusion = ambient_occlusion;
                options.lighting = *LIGHTINGS.get(usize::from(lighting))?;
                let light = match light {
                    Some(raw) => Some(raw.to_light_map()?),
                    None => {
                        options.lighting = Lighting::None;
                        None
                    }
                };
                Some(Work::Mesh { sections: sections.into(), light, options })
            }
        }
    }
}

impl RawBiomes {
    fn of(map: &SectionMap) -> Self {
        let sections = map.positions().filter_map(|pos| Some((pos, map.biomes(pos)?.clone())));
        Self {
            seed: map.biome_seed(),
            palette: map.biome_palette().cloned(),
            sections: sections.collect(),
        }
    }

    fn add_to(self, map: &mut SectionMap) {
        map.set_biome_seed(self.seed);
        map.set_biome_palette(self.palette);
        for (pos, biomes) in &self.sections {
            map.set_biomes(*pos, Some(biomes));
        }
    }
}

impl<'a> RawLightMap<'a> {
    fn of(light: &'a LightMap) -> Self {
        Self {
            is_coloured: light.is_coloured(),
            sections: light.sections().map(RawLight::of).collect(),
        }
    }

    fn to_light_map(&self) -> Option<LightMap> {
        let mut light = LightMap::new(self.is_coloured);
        for section in &self.sections {
            light.insert(section.to_light()?);
        }
        Some(light)
    }
}

fn lighting_number(lighting: Lighting) -> u8 {
    LIGHTINGS.iter().position(|&listed| listed == lighting).unwrap_or(0) as u8
}
