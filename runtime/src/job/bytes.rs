//! Jobs and results as bytes, for workers that share no memory with the world.

use std::borrow::Cow;
use std::sync::Arc;

use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use voxrt_core::kernel::{RawLight, RawSection};
use voxrt_core::{Absent, BlockTable, Growth, LightMap, SectionMap, SectionPos};
use voxrt_lighting::{LightTask, RawTask};
use voxrt_mesher::{Lighting, MeshOptions, PackedMesh};

use super::{Job, JobResult, JobRunner, Output, Ticket, Work};
use crate::WorldError::BadJob;
use crate::error::Result;
use crate::meshes::Made;

/// Comes first, since the rest may differ from one release to the next.
const HEADER: &[u8] = concat!("voxrt ", env!("CARGO_PKG_VERSION"), "\n").as_bytes();

const LIGHTINGS: [Lighting; 3] = [Lighting::None, Lighting::Flat, Lighting::Smooth];

#[derive(Serialize, Deserialize)]
enum Message<'a> {
    Job {
        ticket: Ticket,
        blocks: Cow<'a, [Growth]>,
        absent_is_unknown: bool,
        height: [i32; 2],
        #[serde(borrow)]
        sections: Vec<(SectionPos, RawSection<'a>)>,
        work: RawWork<'a>,
    },
    Light(Ticket, Vec<RawLight<'a>>),
    Meshes(Ticket, Vec<(SectionPos, [&'a Bytes; 3])>),
}

#[derive(Serialize, Deserialize)]
enum RawWork<'a> {
    Light(RawTask),
    Mesh {
        sections: Cow<'a, [SectionPos]>,
        /// With whether it is coloured.
        #[serde(borrow)]
        light: Option<(bool, Vec<RawLight<'a>>)>,
        merge: bool,
        ambient_occlusion: bool,
        lighting: u8,
    },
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
    /// The whole job, block table included, for [`JobRunner::run_bytes`] of the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        let work = match &self.work {
            Work::Light(task) => RawWork::Light(task.to_raw()),
            Work::Mesh { sections, light, options } => RawWork::Mesh {
                sections: sections.into(),
                light: light.as_ref().map(|light| {
                    (light.is_coloured(), light.sections().map(RawLight::of).collect())
                }),
                merge: options.merge,
                ambient_occlusion: options.ambient_occlusion,
                lighting: LIGHTINGS.iter().position(|&l| l == options.lighting).unwrap_or(0) as u8,
            },
        };
        let map = &self.map;
        let message = Message::Job {
            ticket: self.ticket,
            blocks: map.table().lineage().into(),
            absent_is_unknown: map.absent() == Absent::Unknown,
            height: map.height().into_inner().into(),
            sections: map.positions().map(|pos| (pos, RawSection::of(map.masked(pos)))).collect(),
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
                    Some((pos, Made::of(pos, PackedMesh::from_raw(parts.map(|part| &**part))?)))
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
                let raw =
                    meshes.iter().map(|(pos, made)| (*pos, made.mesh.to_raw().map(Bytes::new)));
                Message::Meshes(ticket, raw.collect())
            }
        };
        Ok(message.write())
    }

    fn read(&mut self, bytes: &[u8]) -> Result<Job> {
        let Message::Job { ticket, blocks, absent_is_unknown, height, sections, work } =
            Message::read(bytes)?
        else {
            return Err(BadJob("they are a result, which cannot be run"));
        };
        if !blocks.starts_with(self.blocks.lineage()) {
            self.blocks = BlockTable::new().into();
        }
        for step in &blocks[self.blocks.lineage().len()..] {
            Arc::make_mut(&mut self.blocks).grow(step)?;
        }
        let absent = if absent_is_unknown { Absent::Unknown } else { Absent::Air };
        let map = SectionMap::new(self.blocks.clone()).with_absent(absent);
        let mut map = map.with_height(height[0]..=height[1])?;
        for (pos, section) in sections {
            map.insert(pos, section.to_section()?)?;
        }
        Ok(Job {
            ticket,
            map,
            work: work.check().ok_or(BadJob("its work is damaged"))?,
            is_urgent: false,
        })
    }
}

impl RawWork<'_> {
    fn check(self) -> Option<Work> {
        let (sections, raw, mut options) = match self {
            Self::Light(task) => return LightTask::from_raw(task).map(Work::Light),
            Self::Mesh { sections, light, merge, ambient_occlusion, lighting } => {
                let mut options = MeshOptions::default();
                (options.merge, options.ambient_occlusion) = (merge, ambient_occlusion);
                options.lighting = *LIGHTINGS.get(usize::from(lighting))?;
                (sections, light, options)
            }
        };
        let mut light = raw.as_ref().map(|(coloured, _)| LightMap::new(*coloured));
        match (&mut light, raw) {
            (Some(light), Some((_, sections))) => {
                sections.iter().try_for_each(|raw| raw.to_light().map(|raw| light.insert(raw)))?;
            }
            _ => options.lighting = Lighting::None,
        }
        // Few bytes must not be able to ask for much work.
        (sections.len() <= 64).then(|| Work::Mesh { sections: sections.into(), light, options })
    }
}
