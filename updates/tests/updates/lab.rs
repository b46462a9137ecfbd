//! A map with its engine, spoken to by the names of blocks.

use crate::*;

pub struct Lab {
    pub map: SectionMap,
    pub engine: UpdateEngine,
}

impl Lab {
    /// Stone under y = 0, for 24 cells each way.
    pub fn new() -> Self {
        Self::with_table(BlockTable::builtin())
    }

    pub fn with_pack(json: &str) -> Self {
        let mut table = BlockTable::builtin();
        table.load_pack(json).unwrap();
        Self::with_table(table)
    }

    fn with_table(table: BlockTable) -> Self {
        let mut lab = Self { map: SectionMap::new(table), engine: UpdateEngine::default() };
        lab.fill([-24, -8, -24], [24, -1, 24], "stone");
        lab
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> BlockId {
        self.map.table().id(name).unwrap()
    }

    pub fn name(&self, cell: [i32; 3]) -> String {
        self.map.table().name(self.map.block(cell.into()))
    }

    /// Stores blocks, and tells no neighbour.
    #[track_caller]
    pub fn fill(&mut self, from: [i32; 3], to: [i32; 3], name: &str) {
        self.map.fill(BlockBox::new(from, to), self.id(name)).unwrap();
    }

    #[track_caller]
    pub fn put(&mut self, cell: [i32; 3], name: &str) {
        self.fill(cell, cell, name);
    }

    #[track_caller]
    pub fn write(&mut self, cell: [i32; 3], name: &str) -> Vec<CellChange> {
        let block = self.id(name);
        self.engine.write(&mut self.map, &(), &[(cell.into(), block)]).unwrap()
    }

    /// Places a block, and gives its cells.
    #[track_caller]
    pub fn place(&mut self, name: &str, click: Click) -> Vec<[i32; 3]> {
        let Some(placed) = placement(&self.map, &(), self.id(name), &click).unwrap() else {
            return Vec::new();
        };
        self.engine.write(&mut self.map, &(), &placed.writes).unwrap();
        placed.writes[..placed.own_cells].iter().map(|(cell, _)| cell.to_array()).collect()
    }

    /// Places a block on top of the cell under this one, by a player who looks along a yaw.
    #[track_caller]
    pub fn stand(&mut self, [x, y, z]: [i32; 3], name: &str, yaw: f32) {
        let click = Click::new([x, y - 1, z], Face::Up).looking(yaw, 40.0);
        assert_eq!(self.place(name, click).first(), Some(&[x, y, z]), "{name}");
    }

    pub fn tick(&mut self) -> TickReport {
        self.engine.tick(&mut self.map, &())
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.tick());
    }

    #[track_caller]
    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            if self.engine.is_idle() {
                return;
            }
            self.tick();
        }
        panic!("it does not come to rest");
    }

    /// A cell has a state that the name fits, whatever its other properties.
    #[track_caller]
    pub fn expect(&self, cell: [i32; 3], name: &str) {
        let states = self.map.table().states(name).unwrap();
        assert!(
            states.contains(&self.map.block(cell.into())),
            "{cell:?} is {}, not {name}",
            self.name(cell)
        );
    }
}
