//! A Java world as the base of a world, which is given each column as the records of a save.

use std::collections::VecDeque;

use foldhash::HashMap;
use voxrt_core::{BlockTable, ColumnPos};
use voxrt_runtime::Base;
use voxrt_runtime::internal::{BaseExt, JavaFacts, section_record};
use voxrt_runtime::storage::Record;

use super::chunk_range::ChunkRange;
use super::reader::JavaReader;
use super::threads::Threads;
use super::world::JavaChunk;
use crate::error::ImportError;
use crate::options::JavaOptions;

/// Chunks are read in square *tiles* of this side, which spreads the cost of opening their region.
const TILE_SIDE: i32 = 2;
/// Old chunks need those around their tile for their shapes, which a larger tile spreads too.
const OLD_TILE_SIDE: i32 = 4;
/// The columns that were read last are kept up to so many bytes, as a view asks for the rest of a tile
/// only when it has come round again.
const KEPT_BYTES: usize = 24 << 20;

impl JavaReader {
    /// This world as what lies under a world's edits, for [`World::open`](voxrt_runtime::World::open).
    ///
    /// Chunks are read as viewers come near them, and its files are never written to. A new save
    /// takes on its height, its sky and its spawn. A chunk that the game has not finished is air, and
    /// one that is damaged stays unknown.
    ///
    /// ```no_run
    /// # use voxrt_formats::JavaReader;
    /// # use voxrt_runtime::{World, storage::MemoryStorage};
    /// let java = JavaReader::open("saves/New World", None)?;
    /// let world = World::open(MemoryStorage::new(), java.base()?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn base(&self) -> Result<Base, ImportError> {
        let mut columns = Columns::new(self.clone())?;
        let facts = columns.facts;
        let read = move |column| columns.records(column).map_err(|error| error.to_string());
        Ok(Base::java(facts, Some(Box::new(read))))
    }
}

/// Reads the columns of a base.
pub(crate) struct Columns {
    reader: JavaReader,
    pub facts: JavaFacts,
    tile_side: i32,
    /// Records name their blocks, so this need not be the world's table.
    blocks: BlockTable,
    kept: HashMap<ColumnPos, Vec<Record>>,
    /// The keys of `kept`, oldest first, and about how many bytes it has.
    order: VecDeque<ColumnPos>,
    kept_bytes: usize,
}

impl Columns {
    pub fn new(reader: JavaReader) -> Result<Self, ImportError> {
        let survey = reader.survey()?;
        Ok(Self {
            reader,
            facts: survey.facts,
            tile_side: if survey.is_old { OLD_TILE_SIDE } else { TILE_SIDE },
            blocks: BlockTable::builtin(),
            kept: HashMap::default(),
            order: VecDeque::new(),
            kept_bytes: 0,
        })
    }

    /// The records of a column's sections, or the one that says why it is missing.
    pub fn records(&mut self, column: ColumnPos) -> Result<Vec<Record>, ImportError> {
        if let Some(records) = self.kept.get(&column) {
            return Ok(records.clone());
        }
        let corner = [column.x, column.z].map(|at| at - at.rem_euclid(self.tile_side));
        let tile = ChunkRange::square(corner, self.tile_side);
        let threads = Threads::new(None, 1);
        let options = JavaOptions::default();
        let (world, table) = self.reader.read(tile, &self.blocks, &threads, &options, &|_| {})?;
        for chunk in &world.chunks {
            self.keep(chunk.column(), chunk.to_records(&table));
        }
        if let Some(chunk) = world.chunk(column) {
            return Ok(self.kept.get(&column).cloned().unwrap_or_else(|| chunk.to_records(&table)));
        }
        let is_cause = |at: Option<[i32; 2]>| at.is_none_or(|at| at == [column.x, column.z]);
        let cause = world.skipped.iter().find(|skipped| is_cause(skipped.chunk));
        Ok(Vec::from_iter(cause.map(|cause| cause.to_record(column))))
    }

    fn keep(&mut self, column: ColumnPos, records: Vec<Record>) {
        if self.kept.contains_key(&column) {
            return;
        }
        while self.kept_bytes > KEPT_BYTES
            && let Some(oldest) = self.order.pop_front()
        {
            self.kept_bytes -= self.kept.remove(&oldest).map_or(0, |records| bytes_of(&records));
        }
        self.kept_bytes += bytes_of(&records);
        self.kept.insert(column, records);
        self.order.push_back(column);
    }
}

impl JavaChunk {
    /// Its sections as a save holds them.
    fn to_records(&self, table: &BlockTable) -> Vec<Record> {
        let sections = self.sections.iter();
        sections
            .map(|(pos, section)| section_record(*pos, section, self.data_in(pos.y), table))
            .collect()
    }
}

fn bytes_of(records: &[Record]) -> usize {
    let bytes = |record: &Record| size_of::<Record>() + record.key.len() + record.value.len();
    size_of::<(ColumnPos, Vec<Record>)>() + records.iter().map(bytes).sum::<usize>()
}
