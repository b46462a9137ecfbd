//! Blocks that the built-in pack lacks, or lacked in an earlier release.

use voxrt_core::internal::{BlockTableExt, ExcerptReader, TableExcerpt};
use voxrt_core::{BlockId, BlockTable};

#[track_caller]
fn assert_alike(table: &BlockTable, block: BlockId, builtin: &BlockTable, like: BlockId) {
    let name = table.name(block);
    assert_eq!(table.traits(block), builtin.traits(like), "{name}");
    assert_eq!(table.light_shape(block), builtin.light_shape(like), "{name}");
    assert_eq!(table.model(block).quads.len(), builtin.model(like).quads.len(), "{name}");
}

#[test]
fn a_mods_block_has_the_shape_that_its_name_implies_in_a_plain_look() {
    let builtin = BlockTable::builtin();
    let mut table = builtin.clone();
    let woods = "slab stairs fence fence_gate leaves sapling door trapdoor button pressure_plate \
        sign wall_sign hanging_sign wall_hanging_sign";
    let mut kinds = Vec::from_iter(woods.split(' ').map(|kind| format!("oak_{kind}")));
    let others = "cobblestone_wall glass_pane iron_bars white_carpet torch wall_torch";
    kinds.extend(others.split(' ').map(String::from));
    let mut pairs = Vec::new();
    for like in kinds.iter().flat_map(|kind| builtin.states(kind).unwrap()) {
        pairs.push((table.resolve_saved(&format!("mod:my_{}", builtin.name(like))).unwrap(), like));
    }
    let mut with_pack = table.clone();
    with_pack.load_pack(r#"{ "blocks": { "oak_slab": { "emission": 9 } } }"#).unwrap();
    for table in [&table, &with_pack] {
        let excerpt = TableExcerpt::of(table, &mut pairs.iter().map(|pair| pair.0));
        let of_job = ExcerptReader::default().read(&excerpt).unwrap();
        for &(block, like) in &pairs {
            assert!(table.is_placeholder(block));
            assert_alike(table, block, &builtin, like);
            assert_alike(&of_job, block, &builtin, like);
            assert_eq!(table.collision(block), builtin.collision(like));
            assert_eq!(table.update_rules(block).support, None);
            let surfaces = table.surfaces(block);
            assert_eq!(surfaces, table.surfaces(BlockId::UNKNOWN));
            let quads = &table.model(block).quads;
            assert!(quads.iter().all(|quad| usize::from(quad.surface) < surfaces.len()));
        }
    }
    let later = with_pack.resolve_saved("mod:late_slab[type=top]").unwrap();
    assert_alike(&with_pack, later, &builtin, builtin.id("oak_slab[type=top]").unwrap());
}

#[test]
fn a_name_whose_properties_do_not_fit_is_a_plain_cube() {
    let mut table = BlockTable::builtin();
    for name in ["mod:upright_slab[type=north]", "mod:odd_stairs[lit=true]", "mod:paper_wall"] {
        let block = table.resolve_saved(name).unwrap();
        assert_eq!(table.traits(block), table.traits(BlockId::UNKNOWN), "{name}");
    }
}

#[test]
fn a_pack_may_use_a_name_that_26_3_has_since_taken() {
    let mut table = BlockTable::builtin();
    let [slab, door] = ["poplar_slab[type=top]", "poplar_door"].map(|name| table.id(name).unwrap());
    let pack = r#"{
        "blocks": {
            "poplar_slab": { "properties": { "lit": false }, "emission": 4 },
            "red_shrub": { "properties": { "age": "0..3" } },
            "straw_bed": { "emission": 2 }
        },
        "aliases": { "poplar_log": "birch_log" }
    }"#;
    assert!(table.load_pack(pack).unwrap().redefined.contains(&slab));
    for name in ["poplar_slab[lit=true]", "red_shrub[age=2]"] {
        let block = table.resolve_saved(name).unwrap();
        assert_eq!((&*table.name(block), table.is_placeholder(block)), (name, false));
    }
    assert_eq!(table.traits(table.id("straw_bed").unwrap()).emission, 2);
    assert_eq!(table.id("poplar_log"), table.id("birch_log"));
    assert_eq!(table.id("poplar_door"), Ok(door));
    // A cell that had the built-in block keeps its name, and acts as the pack's.
    assert_eq!(table.resolve_saved("poplar_slab[type=top,waterlogged=false]"), Ok(slab));
    assert_eq!((table.is_placeholder(slab), table.traits(slab).emission), (true, 4));
    let again = r#"{ "blocks": { "poplar_slab": { "properties": { "wet": false } } } }"#;
    assert!(table.load_pack(again).is_err());
}
