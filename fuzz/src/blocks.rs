//! Packs, the names of blocks, and bodies.

use voxrt::internal::ResolvingExt;
use voxrt::{BlockId, BlockTable, Body, Click, Face, Input, Ray};

use crate::{BLOCKS, BUILTIN, builder, draw, run_ticks, scene};

/// A pack loads whole or not at all, and its blocks can be named, placed, lit, meshed and walked on.
pub fn packs(data: &[u8]) {
    let Ok(text) = str::from_utf8(data) else { return };
    let mut world = builder().build().unwrap();
    if world.load_pack(text).is_err() {
        return assert_eq!(world.blocks().len(), BLOCKS.len());
    }
    for (at, id) in (0..16).zip((0..world.blocks().len() as u32).rev().map(BlockId)) {
        assert_eq!(world.blocks().id(&world.blocks().name(id)), Ok(id));
        let cell = [at % 2, at / 8, at / 2 % 4];
        world.set_block_and_update(cell, id).unwrap();
        world.use_block(cell, Some(0.0)).unwrap();
        world.place(id, Click::new(cell, Face::ALL[at as usize % 6])).unwrap();
    }
    run_ticks(&mut world);
    draw(&mut world);
    let mut body = Body::new([0.9, 2.0, 0.5]).unwrap();
    for _ in 0..8 {
        world.scene().step(&mut body, &Input::new().forward(1.0).jump(true)).unwrap();
    }
    world.raycast(&Ray::new([0.5, 3.0, -1.0], [0.1, -1.0, 1.0], 8.0)).unwrap();
}

/// The name that a table gives a state leads back to that state.
pub fn block_names(data: &[u8]) {
    let Ok(text) = str::from_utf8(data) else { return };
    if let Ok(id) = BUILTIN.id(text) {
        assert_eq!(BUILTIN.id(&BUILTIN.name(id)), Ok(id));
    }
    for resolve in [BlockTable::resolve, BlockTable::resolve_saved] {
        let mut table = BlockTable::clone(&BLOCKS);
        match resolve(&mut table, text) {
            Ok(id) => assert_eq!(table.find_saved_name(&table.name(id)), Some(id)),
            Err(_) => assert_eq!(table.len(), BLOCKS.len()),
        }
    }
}

/// A body that was read can be stepped, and after each step reads back as it was written.
pub fn body_bytes(data: &[u8]) {
    thread_local!(static WORLD: voxrt::World = scene(builder()));
    let Ok(mut body) = Body::from_bytes(data) else { return };
    for tick in 0..4 {
        assert_eq!(Body::from_bytes(&body.to_bytes()), Ok(body));
        let input = Input::new().forward(1.0).jump(tick == 1).sneak(tick > 1);
        WORLD.with(|world| world.scene().step(&mut body, &input)).unwrap();
    }
}
