//! A Java world as the checks see it: its lit chunks with their booked ticks, and bedrock around them.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use voxrt::blocks::SectionMap;
use voxrt::formats::{JavaChunk, StoredTick};
use voxrt::{BlockId, BlockPos, ColumnPos, LocalPos, Section, World};

use crate::input::Source;

pub struct Save {
    world: World,
    pub fast_lava: bool,
    /// The chunks that the game had finished.
    pub lit: BTreeSet<ColumnPos>,
    /// Those of them whose eight neighbours are lit too.
    pub comparable: BTreeSet<ColumnPos>,
    ticks: HashMap<BlockPos, Vec<ListedTick>>,
    pub unknown_blocks: Vec<String>,
    pub skipped: Vec<String>,
}

pub struct ListedTick {
    pub tick: StoredTick,
    /// Its place among the ticks of its chunk.
    pub place: usize,
}

impl Save {
    pub fn load(source: &Source) -> Result<Self> {
        let builder = World::builder().light(false).meshing(false);
        let (mut loaded, java) =
            source.load_java(builder, source.table()?, |options| options.stored_ticks = true)?;
        let column_of = |chunk: &JavaChunk| ColumnPos::new(chunk.x, chunk.z);
        let lit_chunks = || java.chunks.iter().filter(|chunk| chunk.is_lit);
        let lit: BTreeSet<_> = lit_chunks().map(column_of).collect();

        let table = loaded.world.blocks().clone();
        let mut builder = World::builder().light(false).meshing(false).blocks(table.clone());
        let layers = java.min_y / 16..(java.min_y + java.height as i32) / 16;
        if !layers.is_empty() {
            builder = builder.height(layers.start * 16..=layers.end * 16 - 1);
        }
        let mut world = builder.build()?;
        let bedrock = Section::uniform(table.id("bedrock")?);
        let near_lit: BTreeSet<_> = lit.iter().flat_map(|column| column.and_neighbours()).collect();
        for column in near_lit {
            for pos in layers.clone().map(|y| column.section(y)).filter(|pos| pos.checked().is_ok())
            {
                let saved = loaded.world.section(pos).filter(|_| lit.contains(&column));
                world.load_section(pos, saved.unwrap_or_else(|| bedrock.clone()))?;
            }
        }

        let mut ticks: HashMap<_, Vec<_>> = HashMap::new();
        for chunk in lit_chunks() {
            for (place, tick) in chunk.stored_ticks.iter().cloned().enumerate() {
                ticks.entry(tick.position).or_default().push(ListedTick { tick, place });
            }
        }
        Ok(Self {
            world,
            fast_lava: java.dimension.fast_lava,
            comparable: java.comparable_chunks().map(column_of).collect(),
            lit,
            ticks,
            unknown_blocks: std::mem::take(&mut loaded.unknown_blocks),
            skipped: loaded.skipped.iter().map(ToString::to_string).collect(),
        })
    }

    pub fn map(&self) -> &SectionMap {
        self.world.map()
    }

    /// The cells of some chunks whose blocks pass a test, each with its block.
    pub fn cells_where<'a>(
        &'a self,
        chunks: &'a BTreeSet<ColumnPos>,
        test: impl Fn(BlockId) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = (BlockPos, BlockId)> + 'a {
        let (lowest, highest) = self.map().height().into_inner();
        let sections = chunks.iter().flat_map(move |column| {
            (lowest / 16..=highest.div_euclid(16)).map(|y| column.section(y))
        });
        let sections = sections.filter_map(|pos| Some((pos, self.world.section(pos)?)));
        sections
            .filter(move |(_, section)| section.counts().any(|(block, _)| test(block)))
            .flat_map(move |(pos, section)| {
                let cells = LocalPos::all().map(move |cell| (pos.block(cell), section.get(cell)));
                cells.filter(move |&(_, block)| test(block))
            })
    }

    pub fn fluid_ticks_at(&self, cell: BlockPos) -> impl Iterator<Item = &ListedTick> {
        self.ticks.get(&cell).into_iter().flatten().filter(|listed| listed.tick.is_fluid)
    }

    pub fn has_block_tick(&self, cell: BlockPos) -> bool {
        self.ticks.get(&cell).is_some_and(|ticks| ticks.iter().any(|listed| !listed.tick.is_fluid))
    }
}
