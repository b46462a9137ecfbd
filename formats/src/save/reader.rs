//! A save as an input: its edits over its base, a part at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, ColumnPos, Section, SectionPos};
use voxrt_runtime::internal::{
    ImportOrigin, JavaIdentity, SettingsExt, column_prefix, loaded_bytes, read_record,
    read_section_record,
};
use voxrt_runtime::storage::{MemoryStorage, Record, RecordKey, Storage, StorageError};
use voxrt_runtime::{World, WorldError};

use super::SaveFile;
use crate::block_entity::BlockEntities;
use crate::contents::{Contents, Placement};
use crate::error::ImportError;
use crate::java::chunk_range::ChunkRange;
use crate::java::{JavaReader, SkippedChunk};
use crate::options::ImportOptions;
use crate::structure::unknown_names;

/// The most columns of terrain to generate: 2,048 blocks square.
const MAX_GENERATED_COLUMNS: u128 = 128 * 128;
/// With no area, terrain reaches so many blocks from the spawn.
const TERRAIN_REACH: i32 = 128;

pub(crate) struct SaveReader {
    file: SaveFile,
    /// A world that has loaded the save's settings, and no section that was saved.
    settings: World,
    /// The columns that have records, and the keys of the records that belong to none.
    columns: BTreeSet<ColumnPos>,
    other_keys: Vec<String>,
    /// How many bodies it has.
    pub bodies: usize,
    base: Option<JavaReader>,
}

impl SaveReader {
    /// If a server has the save open, a copy of it is made in the folder `scratch`.
    pub fn open(
        path: &Path,
        scratch: &Path,
        blocks: &BlockTable,
        base: Option<&JavaReader>,
    ) -> Result<Self, ImportError> {
        let mut file = SaveFile::open_or_copy(path, scratch).map_err(WorldError::from)?;
        let mut columns = BTreeSet::new();
        let mut other_keys = Vec::new();
        let mut bodies = 0;
        let listed = file.for_each_key(|key| {
            let parsed = RecordKey::parse(key);
            bodies += usize::from(matches!(parsed, Some(RecordKey::Body(..))));
            match parsed.and_then(RecordKey::column) {
                Some(column) => _ = columns.insert(column),
                None => other_keys.push(key.into()),
            }
        });
        listed.map_err(WorldError::from)?;
        let builder = World::builder().blocks(blocks.clone()).light(false).meshing(false);
        let settings = builder.threads(1).build()?;
        let mut reader = Self { file, settings, columns, other_keys, bodies, base: base.cloned() };
        reader.load_settings()?;
        Ok(reader)
    }

    fn load_settings(&mut self) -> Result<(), WorldError> {
        let mut storage = MemoryStorage::new();
        storage.commit(&self.other_records()?, &[])?;
        self.settings.load(&mut storage)?;
        match (&self.base, self.java_base()) {
            (Some(given), Some(saved)) => Ok(given.identity().check_against(saved)?),
            (Some(_), None) => {
                let why = "the save does not lie over a Java world, so it takes none as its base";
                Err(StorageError::Refused(why.into()).into())
            }
            (None, _) => Ok(()),
        }
    }

    pub fn java_base(&self) -> Option<JavaIdentity> {
        self.settings.java_base()
    }

    /// The Java world that lies under it, if that was given.
    pub fn base(&self) -> Option<&JavaReader> {
        self.base.as_ref()
    }

    pub fn settings(&self) -> &World {
        &self.settings
    }

    /// The records of the world as a whole, and of its players.
    pub fn other_records(&mut self) -> Result<Vec<Record>, StorageError> {
        self.other_keys.iter().map(|key| read_record(&mut self.file, key.clone())).collect()
    }

    /// The columns of a range that have records.
    pub fn saved_columns(&self, range: ChunkRange) -> Vec<ColumnPos> {
        range.columns_of(&self.columns).collect()
    }

    pub fn records_of(&mut self, column: ColumnPos) -> Result<Vec<Record>, StorageError> {
        let keys = self.file.list(&column_prefix(column))?;
        keys.iter().map(|key| read_record(&mut self.file, key.clone())).collect()
    }

    /// The columns that are read for an area: those that are saved, and those of its terrain. With
    /// no area, that is the terrain around the spawn.
    pub fn columns_in(&self, area: Option<BlockBox>) -> Result<BTreeSet<ColumnPos>, ImportError> {
        let range = ChunkRange::of_area(area);
        let mut columns = BTreeSet::from_iter(self.saved_columns(range));
        if self.settings.terrain().is_none() {
            return Ok(columns);
        }
        let loaded = self.settings.sections().into_iter().map(SectionPos::column);
        columns.extend(loaded.filter(|column| range.contains([column.x, column.z])));
        let spawn = BlockPos::containing(self.settings.spawn()).section().origin();
        let corners = [-TERRAIN_REACH, TERRAIN_REACH - 1].map(|step| spawn.offset([step, 0, step]));
        let generated = ChunkRange::of_area(area.or(Some(BlockBox::new(corners[0], corners[1]))));
        let count = generated.area().section_count();
        if count > MAX_GENERATED_COLUMNS {
            return Err(ImportError::TooLarge(format!(
                "the area has {count} chunks, and at most {MAX_GENERATED_COLUMNS} can be generated"
            )));
        }
        columns.extend(generated.area().sections().map(SectionPos::column));
        Ok(columns)
    }

    /// The blocks of the area in `options`, given the columns that [`Self::columns_in`] has found.
    pub fn read(
        &mut self,
        columns: impl Iterator<Item = ColumnPos>,
        options: &ImportOptions<'_>,
    ) -> Result<Contents, ImportError> {
        let mut contents = self.read_base(options)?;
        let mut sections = BTreeMap::from_iter(contents.sections);
        let mut data = Vec::new();
        let mut replaced = BTreeSet::new();
        let mut bytes = 0;
        for column in columns {
            let mut own = BTreeMap::from_iter(self.generated(column));
            for Record { key, value } in self.records_of(column).map_err(WorldError::from)? {
                match (RecordKey::parse(&key), &mut contents.placement) {
                    (Some(RecordKey::Section(pos)), _) => {
                        let (section, of_section) =
                            read_section_record(pos, &value, &mut contents.table)?;
                        let of_base =
                            own.get(&pos).or(sections.get(&pos)).and_then(Section::biomes);
                        let biomes = section.biomes().or(of_base).cloned();
                        own.insert(pos, section.with_biomes(biomes));
                        replaced.insert(pos);
                        data.extend(of_section);
                    }
                    (
                        Some(RecordKey::Missing(ColumnPos { x, z })),
                        Placement::Load { skipped, .. },
                    ) => {
                        let cause = String::from_utf8_lossy(&value).into();
                        skipped.push(SkippedChunk {
                            chunk: Some([x, z]),
                            file: String::new(),
                            cause,
                        });
                    }
                    _ => {}
                }
            }
            bytes += own.values().map(loaded_bytes).sum::<usize>();
            options.java.check_memory(bytes as u64)?;
            sections.extend(own);
        }
        let BlockEntities { data: of_base, .. } = &mut contents.block_entities;
        of_base.retain(|(cell, _)| !replaced.contains(&cell.section()));
        of_base.extend(data);
        let added = self.settings.blocks().len() as u32..contents.table.len() as u32;
        contents.unknown_blocks =
            unknown_names(&contents.table, &Vec::from_iter(added.map(BlockId)));
        contents.sections = Vec::from_iter(sections);
        Ok(contents)
    }

    /// What its Java base has in the area, or else nothing.
    fn read_base(&self, options: &ImportOptions<'_>) -> Result<Contents, ImportError> {
        let blocks = self.settings.blocks();
        let mut contents = match (&self.base, self.java_base()) {
            (Some(base), _) => Contents::of_java_part(base, blocks, options)?,
            (None, Some(_)) => {
                let why = "the save holds only the edits of a Java world; \
                           name that world as its `base`, or with `--base` in the command";
                return Err(ImportError::Unsupported(why.into()));
            }
            (None, None) => {
                let seed = self.settings.terrain().map(|terrain| terrain.seed());
                let origin = ImportOrigin { dimension: Default::default(), cut_from: None, seed };
                Contents {
                    table: BlockTable::clone(blocks),
                    sections: Vec::new(),
                    block_entities: BlockEntities::default(),
                    unknown_blocks: Vec::new(),
                    placement: Placement::Load {
                        origin,
                        skipped: Vec::new(),
                        unfinished_chunks: 0,
                    },
                }
            }
        };
        if let Placement::Load { origin, .. } = &mut contents.placement {
            origin.dimension = self.settings.dimension();
        }
        Ok(contents)
    }

    /// The sections of its terrain in a column, from y = −64 to 319 or as much of that as it has.
    fn generated(&self, column: ColumnPos) -> Vec<(SectionPos, Section)> {
        let Some(terrain) = self.settings.terrain() else { return Vec::new() };
        let height = self.settings.map().height();
        let of_column = terrain.column(column);
        let layers = (-4..20).filter(|y| height.contains(&(y * 16)));
        layers.map(|y| (column.section(y), of_column.section(y))).collect()
    }
}
