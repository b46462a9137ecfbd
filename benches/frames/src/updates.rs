//! Changes that leave an update much to do. Each is played twice, with a budget and with none.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use voxrt::storage::MemoryStorage;
use voxrt::terrain::Terrain;
use voxrt::{Base, BlockBox, SectionPos, UpdateStatus, View, ViewerId, World};

use crate::calls::{BUDGET, Calls, builder, scaled_side, settle};
use crate::report::Outcome;

const SEED: u64 = 7;

/// It is given the number of the frame.
type BeforeFrame = dyn FnMut(&mut World, usize) -> Result<()>;

/// A world that has just been changed, and what happens to it before each frame.
struct Game {
    world: World,
    before_frame: Box<BeforeFrame>,
}

impl From<World> for Game {
    fn from(world: World) -> Self {
        Self { world, before_frame: Box::new(|_, _| Ok(())) }
    }
}

/// The digest of each mesh that a game has been given, and still shows.
type Screen = HashMap<SectionPos, u64>;

/// Plays frames until all is done.
fn play(game: Game, update: fn(&mut World) -> Result<UpdateStatus>) -> Result<(Calls, Screen)> {
    let Game { mut world, mut before_frame } = game;
    let mut calls = Calls::default();
    let mut screen = Screen::new();
    loop {
        before_frame(&mut world, calls.count())?;
        let status = calls.time(|| update(&mut world))?;
        screen.extend(world.take_meshes().map(|mesh| (mesh.section, mesh.digest())));
        if status == UpdateStatus::Done {
            screen.retain(|_, digest| *digest != 0);
            return Ok((calls, screen));
        }
    }
}

fn both_ways<G: Into<Game>>(start: impl Fn() -> Result<G>) -> Result<Outcome> {
    // The allocator keeps what a first game frees, so both of those that count find the same heap.
    play(start()?.into(), |world| Ok(world.update()?))?;
    let (calls, screen) = play(start()?.into(), |world| Ok(world.update_for(BUDGET)?))?;
    let (whole, expected) = play(start()?.into(), |world| Ok(world.update()?))?;
    // A mesh that changes and changes back is given only where it has been taken in between.
    let are_equal = expected.iter().all(|(pos, digest)| screen.get(pos) == Some(digest));
    ensure!(are_equal, "the meshes differ");
    Ok(Outcome { calls, whole_ms: Some(whole.sum()), note: format!("{} meshes", expected.len()) })
}

/// Sets stone at random in a square around the origin.
fn scatter(world: &mut World, count: usize, side: i32, heights: Range<i32>) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let stone = world.resolve_block("stone")?;
    for _ in 0..count {
        let [x, z] = [(); 2].map(|()| random.i32(-side / 2..side / 2));
        world.set_block([x, random.i32(heights.clone()), z], stone)?;
    }
    Ok(())
}

/// A square of generated terrain with a viewer in its middle, lit and meshed.
fn lit_terrain(side: i32) -> Result<World> {
    let mut world = builder().build()?;
    let terrain = Terrain::new(SEED, world.blocks())?;
    let area = BlockBox::new([-side / 2, -64, -side / 2], [side / 2 - 1, 319, side / 2 - 1]);
    let mut sections: Vec<_> = area.sections().collect();
    sections.sort_by_key(|pos| (pos.x, pos.z));
    world.load_terrain(&terrain, &sections)?;
    world.add_viewer([0.0, 80.0, 0.0], View::NONE)?;
    settle(&mut world)?;
    Ok(world)
}

fn scatter_over_lit_terrain(scale: usize, heights: Range<i32>) -> Result<Outcome> {
    let side = scaled_side(512, scale);
    both_ways(|| {
        let mut world = lit_terrain(side)?;
        scatter(&mut world, 2000 * scale, side - 64, heights.clone())?;
        Ok(world)
    })
}

/// 2,000 blocks high in the loaded sky.
pub fn scatter_over_terrain(scale: usize) -> Result<Outcome> {
    scatter_over_lit_terrain(scale, 200..300)
}

/// The same with thousands of blocks of nothing below them.
pub fn scatter_over_void(scale: usize) -> Result<Outcome> {
    scatter_over_lit_terrain(scale, 2000..4000)
}

/// A floor of 160,000 sections.
pub fn floor(scale: usize) -> Result<Outcome> {
    let half = scaled_side(200, scale) * 16;
    both_ways(|| {
        let mut world = builder().build()?;
        world.add_viewer([0.0; 3], View::NONE)?;
        world.fill([-half, 0, -half], [half - 1, 0, half - 1], "stone")?;
        Ok(world)
    })
}

/// A streamed world whose viewers, of radius 64, all jump far away. One streams generated terrain.
/// Ten would take gigabytes so, and stream a world that is two sections high.
pub fn teleport(scale: usize) -> Result<Outcome> {
    let place = |index: usize, z: f64| [index as f64 * 4000.0, 80.0, z];
    both_ways(|| {
        let height = if scale == 1 { -64..=319 } else { 48..=79 };
        let mut world = builder().height(height).open(MemoryStorage::new(), Base::seed(SEED))?;
        let add = |index| world.add_viewer(place(index, 0.0), View::new(View::MAX_RADIUS));
        let viewers: Vec<_> = (0..scale).map(add).collect::<Result<_, _>>()?;
        settle(&mut world)?;
        for (index, &viewer) in viewers.iter().enumerate() {
            world.move_viewer(viewer, place(index, 100_000.0))?;
        }
        Ok(world)
    })
}

/// A block on top of a glass tower that is 40,960 high, which it shades down to the ground.
pub fn tower(scale: usize) -> Result<Outcome> {
    let top = 40_960 * scale as i32 - 1;
    both_ways(|| {
        let mut world = builder().build()?;
        world.fill([0, 0, 0], [15, top, 15], "glass")?;
        settle(&mut world)?;
        world.set_block([0, top, 0], "stone")?;
        Ok(world)
    })
}

/// 60,000 blocks, so far apart that nearly each has its light to itself.
pub fn scatter_far(scale: usize) -> Result<Outcome> {
    both_ways(|| {
        let mut world = builder().build()?;
        world.add_viewer([0.0; 3], View::NONE)?;
        scatter(&mut world, 60_000 * scale, scaled_side(100_000, scale), 0..256)?;
        Ok(world)
    })
}

/// 300 viewers over a floor that waits for its meshes. In each frame one crosses a border.
pub fn viewers(scale: usize) -> Result<Outcome> {
    let half = scaled_side(160, scale) * 16;
    both_ways(|| {
        let mut world = builder().build()?;
        let mut crowd = Crowd::new(&mut world, 300 * scale, half, View::new(8))?;
        world.fill([-half, 0, -half], [half - 1, 0, half - 1], "stone")?;
        Ok(Game { world, before_frame: Box::new(move |world, frame| crowd.move_one(world, frame)) })
    })
}

/// Viewers at random places.
pub struct Crowd(Vec<(ViewerId, [f64; 3])>);

impl Crowd {
    pub fn new(world: &mut World, count: usize, half_side: i32, view: View) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(SEED);
        let mut viewers = Vec::new();
        for _ in 0..count {
            let [x, z] = [(); 2].map(|()| f64::from(random.i32(-half_side..half_side)));
            viewers.push((world.add_viewer([x, 8.0, z], view)?, [x, 8.0, z]));
        }
        Ok(Self(viewers))
    }

    /// Moves the viewer whose turn it is so far that its view follows.
    pub fn move_one(&mut self, world: &mut World, frame: usize) -> Result<()> {
        let count = self.0.len();
        let (viewer, place) = &mut self.0[frame % count];
        place[0] += 32.0;
        Ok(world.move_viewer(*viewer, *place)?)
    }
}
