//! Blocks that break when they lose what holds them.

use crate::*;

#[test]
fn a_block_breaks_with_its_support_and_with_nothing_else() {
    // A block at the origin, the side that holds it, and what is there.
    let cases = [
        ("torch", Face::Down, "oak_fence"),
        ("wall_torch[facing=east]", Face::West, "stone"),
        ("poppy", Face::Down, "grass_block"),
        ("wheat", Face::Down, "farmland"),
        ("red_carpet", Face::Down, "oak_slab"),
        ("ladder[facing=north]", Face::South, "glass"),
        ("rail", Face::Down, "hopper"),
        ("oak_sign", Face::Down, "stone"),
        ("oak_wall_sign[facing=west]", Face::East, "stone"),
        ("oak_hanging_sign", Face::Up, "iron_chain"),
        ("lever[face=ceiling]", Face::Up, "stone"),
        ("stone_button[face=wall,facing=south]", Face::North, "stone"),
        ("lantern[hanging=true]", Face::Up, "stone"),
        ("redstone_wire", Face::Down, "stone"),
        ("snow", Face::Down, "oak_leaves"),
        ("vine[east=true]", Face::East, "oak_leaves"),
        ("amethyst_cluster[facing=down]", Face::Up, "stone"),
        ("cocoa[facing=west]", Face::West, "jungle_log"),
    ];
    for (name, side, holder) in cases {
        let mut lab = Lab::new();
        let cell = BlockPos::new(0, 5, 0);
        lab.put(cell.to_array(), name);
        lab.write(cell.neighbour(side).to_array(), holder);
        for other in Face::ALL.into_iter().filter(|&other| other != side) {
            lab.write(cell.neighbour(other).to_array(), "structure_void");
        }
        lab.expect(cell.to_array(), name);
        lab.write(cell.neighbour(side).to_array(), "air");
        lab.expect(cell.to_array(), "air");
    }
}

#[test]
fn a_broken_block_leaves_its_water() {
    let mut lab = Lab::new();
    lab.put([0, 0, 1], "stone");
    lab.put([0, 0, 0], "ladder[facing=north,waterlogged=true]");
    lab.write([0, 0, 1], "air");
    lab.expect([0, 0, 0], "water[level=0]");
}

#[test]
fn either_half_takes_the_other_with_it() {
    for name in ["oak_door", "red_bed", "sunflower"] {
        for broken in 0..2 {
            let mut lab = Lab::new();
            lab.put([0, -1, 0], "dirt");
            let cells = lab.place(name, Click::new([0, -1, 0], Face::Up));
            lab.write(cells[broken], "air");
            lab.expect(cells[1 - broken], "air");
        }
    }
    let mut lab = Lab::new();
    lab.stand([0, 0, 0], "oak_door", 0.0);
    lab.write([0, -1, 0], "air");
    lab.expect([0, 1, 0], "air");
}

#[test]
fn cane_needs_water_and_breaks_one_cell_a_tick() {
    let mut lab = Lab::new();
    lab.put([0, -1, 0], "sand");
    assert!(lab.place("sugar_cane", Click::new([0, -1, 0], Face::Up)).is_empty());
    lab.put([1, -1, 0], "water");
    (0..3).for_each(|y| lab.stand([0, y, 0], "sugar_cane", 0.0));
    lab.write([0, 0, 0], "air");
    lab.run(1);
    lab.expect([0, 1, 0], "air");
    lab.expect([0, 2, 0], "sugar_cane");
    lab.run(1);
    lab.expect([0, 2, 0], "air");
}

#[test]
fn a_cactus_bears_no_neighbour_and_a_vine_hangs_from_the_one_above() {
    let mut lab = Lab::new();
    lab.put([0, -1, 0], "sand");
    lab.stand([0, 0, 0], "cactus", 0.0);
    lab.write([1, 0, 0], "stone");
    lab.run(1);
    lab.expect([0, 0, 0], "air");

    lab.put([5, 9, 1], "stone");
    lab.fill([5, 5, 0], [5, 9, 0], "vine[south=true]");
    lab.write([5, 6, 1], "structure_void");
    lab.expect([5, 6, 0], "vine");
    lab.write([5, 9, 1], "air");
    lab.expect([5, 5, 0], "air");
}
