//! What explosions remove and push.

use voxrt_physics::Body;

use crate::*;

const CENTRE: [f64; 3] = [0.5, 0.5, 0.5];

fn buried_in(name: &str) -> World {
    let mut world = world();
    world.fill([-12; 3], [12; 3], name).unwrap();
    world.set_block([0; 3], "air").unwrap();
    world
}

#[test]
fn resistance_decides_how_much_goes() {
    let removed = |name| buried_in(name).explode(Blast::new(CENTRE, 4.0)).unwrap().removed.len();
    // TNT in stone takes the 26 cells around it, and no more.
    assert!((20..=26).contains(&removed("stone")), "{}", removed("stone"));
    assert!(removed("dirt") > 4 * removed("stone"));
    assert_eq!(["obsidian", "bedrock", "water", "oak_slab[waterlogged=true]"].map(removed), [0; 4]);
}

#[test]
fn what_is_given_back_is_what_has_gone() {
    let mut world = world();
    world.fill([-12, -6, -12], [12, -1, 12], "dirt").unwrap();
    world.fill([-12, 0, -12], [12, 0, 12], "torch").unwrap();
    world.set_block([1, 0, 0], "chest").unwrap();
    world.set_data([1, 0, 0], CellData::new("gold")).unwrap();
    let before = world.copy([-12, -6, -12], [12, 0, 12]).unwrap();
    let removed = world.explode(Blast::new(CENTRE, 4.0)).unwrap().removed;

    let gone = before.bounds().cells().filter(|&cell| world.get_block(cell) != before.block(cell));
    let gone = BTreeMap::from_iter(gone.map(|cell| (cell, before.block(cell))));
    assert_eq!(BTreeMap::from_iter(removed.iter().map(|it| (it.position, it.block))), gone);
    assert_eq!(removed.len(), gone.len());
    assert_eq!(Vec::from_iter(removed.into_iter().flat_map(|it| it.data)), [CellData::new("gold")]);
}

#[test]
fn a_seed_gives_one_crater() {
    let crater = |seed| {
        let mut blast = Blast::new(CENTRE, 4.0);
        blast.seed = seed;
        buried_in("dirt").explode(blast).unwrap()
    };
    assert_eq!(crater(1), crater(1));
    assert_ne!(crater(1), crater(2));
}

#[test]
fn bodies_are_pushed_by_their_distance_unless_they_are_shielded() {
    let mut world = world();
    world.fill([-2, -5, -5], [-2, 5, 5], "obsidian").unwrap();
    let [open, shielded, _far] =
        [4.5, -3.5, 9.0].map(|x| world.add_body(Body::new([x, 0.5, 0.5]).unwrap()));
    let pushed = world.explode(Blast::new(CENTRE, 4.0)).unwrap().pushed;
    let impacts = Vec::from_iter(pushed.iter().map(|push| (push.body, push.impact)));
    assert_eq!(impacts, [(open, 0.5), (shielded, 0.0)]);
    // Away from the centre, through the eyes.
    let [x, y, z] = world.body(open).unwrap().velocity;
    assert!((x.hypot(y) - 0.5).abs() < 1e-9 && (y / x - 1.62 / 4.0).abs() < 1e-6 && z == 0.0);
}

#[test]
fn a_bad_blast_or_one_that_reaches_the_unknown_changes_nothing() {
    let mut world = builder().absent(Absent::Unknown).build().unwrap();
    let dirt = world.blocks().id("dirt").unwrap();
    world.load_section([0; 3], Section::uniform(dirt)).unwrap();
    let mut feed = world.watch();
    for (centre, power) in [(0.5, 4.0), (f64::NAN, 1.0), (1e300, 1.0), (8.0, -1.0), (8.0, 1e9)] {
        assert!(world.explode(Blast::new([centre; 3], power)).is_err(), "{centre} {power}");
    }
    assert_eq!(feed.take().len(), 0);
}
