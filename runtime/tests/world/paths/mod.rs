//! Finding and following paths.

mod courses;
mod following;
mod ground;
mod moves;
mod searching;

use voxrt_physics::{Body, BodySize, BodyState};

use crate::*;

/// A box of cells, from one corner to the other, and its block.
type Fill<'a> = ([i32; 3], [i32; 3], &'a str);

/// A world, and one body in it.
struct Course {
    world: World,
    body: BodyId,
}

/// What happened on a path.
#[derive(Debug, Default)]
struct Walk {
    positions: Vec<[f64; 3]>,
    highest_fall: f64,
    was_hurt: bool,
}

impl Course {
    /// These blocks over a void, and a player in the cell at the origin.
    fn new(fills: &[Fill]) -> Self {
        Self::in_world(World::builder().light(false).meshing(false).build().unwrap(), fills)
    }

    fn in_world(mut world: World, fills: &[Fill]) -> Self {
        let body = world.add_body(Body::new([0.5, 0.0, 0.5]).unwrap());
        Self { world, body }.with(fills)
    }

    /// A corridor from x = 0 to 10, one wide, whose walls are too high to get onto.
    fn corridor(fills: &[Fill]) -> Self {
        Self::new(&[([-1, -8, -1], [11, 9, 1], "stone"), ([0, 0, 0], [10, 9, 0], "air")])
            .with(fills)
    }

    /// A floor from -16 to 15.
    fn field(fills: &[Fill]) -> Self {
        Self::new(&[([-16, -1, -16], [15, -1, 15], "stone")]).with(fills)
    }

    fn with(mut self, fills: &[Fill]) -> Self {
        self.fill(fills);
        self
    }

    fn fill(&mut self, fills: &[Fill]) {
        for &(from, to, block) in fills {
            self.world.fill(from, to, block).unwrap();
        }
    }

    fn edited(mut self, change: impl FnOnce(&mut BodyState)) -> Self {
        self.world.body_mut(self.body).unwrap().edit(change).unwrap();
        self
    }

    fn sized(self, width: f32, height: f32) -> Self {
        self.edited(|body| body.size = Some(BodySize::new(width, height)))
    }

    fn position(&self) -> [f64; 3] {
        self.world.body(self.body).unwrap().position
    }

    fn find(&self, goal: impl Into<Goal>, options: &PathOptions) -> Option<Path> {
        self.world.find_path(self.body, goal, options).unwrap()
    }

    fn tick(&mut self, path: &mut Path) -> Option<f64> {
        let input = path.next_input(&mut self.world).unwrap();
        self.world.step(self.body, &input).unwrap().landed
    }

    fn follow(&mut self, path: &mut Path) -> Walk {
        let mut walk = Walk::default();
        while !path.is_done() {
            assert!(walk.positions.len() < 50_000, "the path does not end");
            walk.highest_fall = walk.highest_fall.max(self.tick(path).unwrap_or(0.0));
            walk.was_hurt |= self.touches_harm();
            walk.positions.push(self.position());
        }
        walk
    }

    fn touches_harm(&self) -> bool {
        let (min, max) = self.world.body(self.body).unwrap().bounds();
        let under_feet = BlockPos::containing([min[0], min[1] - 0.001, min[2]]);
        let table = self.world.blocks();
        BlockBox::new(under_feet, BlockPos::containing(max)).cells().any(|cell| {
            let block = self.world.get_block(cell);
            let is_touched = f64::from(cell.y + 1) > min[1] || table.traits(block).collides;
            table.behaviour(block).harmful && is_touched
        })
    }

    /// Checks that the body finds a way to a cell, and gets there unhurt.
    #[track_caller]
    fn walk_with(&mut self, goal: [i32; 3], options: &PathOptions) -> Walk {
        let mut path = self.find(goal, options).expect("a way");
        let points = path.points();
        let walk = self.follow(&mut path);
        let [x, y, z] = self.position();
        assert_eq!(path.status(), PathStatus::Arrived, "at {x} {y} {z} of {points:?}");
        let across = (x - f64::from(goal[0]) - 0.5).abs().max((z - f64::from(goal[2]) - 0.5).abs());
        assert!(across < 0.6 && (y - f64::from(goal[1])).abs() < 1.0, "at {x} {y} {z}");
        assert!(!walk.was_hurt);
        walk
    }

    #[track_caller]
    fn walk(&mut self, goal: [i32; 3]) -> Walk {
        self.walk_with(goal, &PathOptions::new())
    }

    fn has_way(&self, goal: [i32; 3]) -> bool {
        self.find(goal, &PathOptions::new()).is_some()
    }
}

/// The far end of a corridor.
const END: [i32; 3] = [10, 0, 0];
