//! Sequences of block updates.

use arbitrary::{Result, Unstructured};
use voxrt::storage::MemoryStorage;
use voxrt::{Blast, BlockBox, BlockId, BlockPos, CellData, Click, Face, Volume, World};

use crate::{BUILTIN, builder};

/// Half of all steps take one of these, and the rest any state of the table.
const LIVELY: [&str; 8] =
    ["air", "water", "lava", "sand", "oak_door", "oak_fence", "oak_slab", "red_concrete_powder"];

/// A world that is saved and loaded again and again does just what one that is left alone does.
pub fn updates(data: &[u8]) {
    let empty = || builder().blocks(BUILTIN.clone()).meshing(false).height(-16..=15).build();
    let [mut steady, mut restarted] = [(); 2].map(|()| empty().unwrap());
    for world in [&mut steady, &mut restarted] {
        world.fill([-3, -4, -3], [3, -3, 3], "dirt").unwrap();
    }
    let mut storage = MemoryStorage::new();
    for bytes in data.chunks_exact(8).take(64) {
        let outcomes = [&mut steady, &mut restarted]
            .map(|world| step(world, &mut Unstructured::new(bytes)).unwrap());
        assert_eq!(outcomes[0], outcomes[1]);
        if bytes[7] >= 192 {
            restarted.save(&mut storage).unwrap();
            restarted = empty().unwrap();
            restarted.load(&mut storage).unwrap();
        }
    }
    for cell in BlockBox::new([-4; 3], [4; 3]).cells() {
        assert_eq!(steady.get_block(cell), restarted.get_block(cell), "{cell}");
        assert_eq!(steady.get_data(cell), restarted.get_data(cell), "{cell}");
    }
}

/// Does one thing, and describes what came of it.
fn step(world: &mut World, from: &mut Unstructured<'_>) -> Result<String> {
    let [choice, number]: [u8; 2] = from.arbitrary()?;
    let bits: u16 = from.arbitrary()?;
    // The cells lie around the corner at which eight sections meet.
    let cell = BlockPos::from([0, 2, 4].map(|shift| i32::from(bits >> shift & 3) - 2));
    let face = Face::ALL[usize::from(bits >> 6) % Face::ALL.len()];
    let yaw = f32::from(number) * 1.5;
    let state = u32::from(from.arbitrary::<u16>()?) % BUILTIN.len() as u32;
    let lively = BUILTIN.id(LIVELY[state as usize % LIVELY.len()]).unwrap();
    let block = if choice & 16 == 0 { lively } else { BlockId(state) };
    let centre = cell.to_array().map(|at| f64::from(at) + 0.5);
    Ok(match choice & 15 {
        0..3 => format!("{:?}", world.set_block_and_update(cell, block)),
        3..6 => format!("{:?}", world.place(block, Click::new(cell, face).looking(yaw, 20.0))),
        6 => format!("{:?}", world.use_block(cell, Some(yaw))),
        7 => format!("{:?}", world.break_block(cell)),
        8 => format!("{:?}", world.take_fluid(cell)),
        9 => format!("{:?}", world.explode(Blast::new(centre, f32::from(number % 3)))),
        10 => format!("{:?}", world.fill_volume(Volume::ball(cell, 1.5), block)),
        11 => format!("{:?}", world.wake(cell, [0; 3])),
        12 => format!("{:?}", world.set_data(cell, CellData::new([number]))),
        13 => format!("{:?}", world.book_tick(cell, u32::from(number % 8))),
        _ => {
            let tick = |_| world.tick().map(|report| (report.changes.len(), report.due));
            format!("{:?}", Vec::from_iter((0..number % 16).map(tick)))
        }
    })
}
