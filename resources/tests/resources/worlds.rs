//! Resources in a world that goes on: its light, its jobs, its block packs and its unknown blocks.

use voxrt_runtime::{Batch, JobResult, JobRunner};

use crate::*;

fn digests(world: &mut World) -> BTreeMap<[i32; 3], u64> {
    world.take_meshes().map(|mesh| (mesh.section.to_array(), mesh.digest())).collect()
}

fn garden(batch: Batch) -> World {
    let mut world = World::builder().threads(1).batch(batch).build().unwrap();
    world.fill([-20, 0, -4], [20, 0, 4], "grass_block").unwrap();
    world.fill_biome([0, 0, 0], [20, 8, 4], "jungle").unwrap();
    let names = [
        "poppy",
        "oak_fence[east=true]",
        "oak_leaves",
        "torch",
        "water",
        "oak_stairs",
        "mod:fern",
        "#ff8800",
    ];
    for x in -20..20_i32 {
        world.set_block([x, 1, x % 3], SavedName(names[x.rem_euclid(8) as usize])).unwrap();
    }
    world
}

/// A mod's jar, with a plant and a cube that has a front.
fn mods_jar() -> Pack {
    let variants =
        json!({ "lit=false": { "model": "block/off" }, "lit=true": { "model": "block/on" } });
    Pack::basic()
        .model(
            "mod:fern",
            json!({ "parent": "example:block/plant", "textures": { "all": "block/red" } }),
        )
        .block("mod:fern", json!({ "model": "mod:block/fern" }))
        .block("mod:elm_sapling", json!({ "model": "mod:block/fern" }))
        .cube("off", "red")
        .cube("on", "blue")
        .blockstate("mod:kiln", json!({ "variants": variants }))
}

fn dress(world: &mut World) {
    let brown = Pack::default()
        .file("assets/minecraft/textures/colormap/grass.png", plain(256, [120, 80, 40, 255]));
    let report = world.load_resources([OUR_PACK.into(), mods_jar().lent(), brown.lent()]).unwrap();
    assert_eq!(report.problems, []);
}

#[test]
fn a_pack_changes_neither_light_nor_collision_and_can_be_taken_off_again() {
    let mut world = garden(Batch::default());
    let facts = |world: &mut World| {
        world.update().unwrap();
        let cells = BlockBox::new([-21, 0, -5], [21, 3, 5]).cells();
        let light = Vec::from_iter(cells.map(|cell| {
            let corner = cell.to_array().map(|at| f64::from(at) + 0.1);
            (world.get_light(cell), world.sample_light(corner).map(|light| light.sky.to_bits()))
        }));
        let table = world.blocks();
        let of_state = |id| {
            (
                table.collision(id).to_vec(),
                table.outline(id).to_vec(),
                table.traits(id).opacity,
                table.traits(id).emission,
            )
        };
        (light, Vec::from_iter((0..table.len() as u32).map(BlockId).map(of_state)))
    };
    let before = facts(&mut world);
    let own_meshes = digests(&mut world);
    dress(&mut world);
    assert!(facts(&mut world) == before);
    let dressed_meshes = digests(&mut world);
    assert!(own_meshes.iter().all(|(pos, digest)| dressed_meshes[pos] != *digest));

    world.load_resources([""; 0]).unwrap();
    world.update().unwrap();
    assert!(world.resources().is_none());
    assert_eq!(digests(&mut world), own_meshes);
}

#[test]
fn jobs_as_bytes_give_the_meshes_that_the_world_makes_itself() {
    let [mut own, mut hosted] = [(); 2].map(|()| garden(Batch::default()));
    dress(&mut own);
    dress(&mut hosted);
    own.update().unwrap();
    let mut runner = JobRunner::new();
    while let Some(job) = hosted.take_jobs(1).unwrap().pop() {
        hosted.finish_job(
            JobResult::from_bytes(&runner.run_bytes(&job.to_bytes()).unwrap()).unwrap(),
        );
    }
    assert_eq!(digests(&mut hosted), digests(&mut own));
}

#[test]
fn a_batch_has_the_tints_offsets_and_turns_of_its_sections() {
    let [single, batched] = [Batch::default(), Batch::Four].map(|batch| {
        let mut world = garden(batch);
        dress(&mut world);
        world.update().unwrap();
        let (mut options, mut triangles) = (TriangleOptions::default(), TriangleMesh::default());
        options.atlas = Some(world.resources().unwrap().atlas_rectangles().into());
        options.overlap = 0.0;
        let mut vertices = Vec::new();
        for mesh in world.take_meshes() {
            mesh.write_triangles(&options, &mut triangles).unwrap();
            for drawn in Layer::ALL.map(|layer| triangles.layer(layer)) {
                for (index, point) in drawn.positions.iter().enumerate() {
                    let at = |axis: usize| {
                        ((point[axis] + 16.0 * mesh.section.to_array()[axis] as f32) * 7.0 + 0.123)
                            .floor() as i32
                    };
                    vertices.push((
                        [0, 1, 2].map(at),
                        drawn.uvs[index].map(f32::to_bits),
                        drawn.tint_colours[index],
                    ));
                }
            }
        }
        vertices.sort();
        vertices
    });
    assert!(single.len() > 3000 && single == batched);
}

#[test]
fn a_packs_colormap_colours_the_biomes() {
    let mut world = garden(Batch::default());
    dress(&mut world);
    let grass = world.blocks().id("grass_block").unwrap();
    assert_eq!(world.blocks().surfaces(grass)[0].tint_colour, [120, 80, 40]);
    assert_eq!(world.get_tint([10, 0, 2], BiomeTint::Grass), Some([120, 80, 40]));
}

#[test]
fn a_mods_jar_dresses_unknown_blocks_whenever_they_come() {
    let mut world = World::new();
    world.fill([0, 0, 0], [8, 0, 8], "stone").unwrap();
    world.set_block([2, 1, 2], SavedName("mod:kiln[lit=true]")).unwrap();
    dress(&mut world);
    world.set_block([6, 1, 6], SavedName("mod:kiln[facing=east,lit=false]")).unwrap();
    world.set_block([4, 1, 4], SavedName("mod:fern")).unwrap();
    for _ in 0..2 {
        let table = world.blocks();
        assert_eq!(worn(table, "mod:kiln[lit=true]"), ["blue"]);
        assert_eq!(worn(table, "mod:kiln[facing=east,lit=false]"), ["red"]);
        let fern = table.id("mod:fern").unwrap();
        assert!(table.is_placeholder(fern) && table.traits(fern).opacity == 15);
        let mesh = mesh_of(&mut world);
        let on_fern = Vec::from_iter(mesh.quads().iter().filter(|quad| quad.block() == fern));
        assert!(on_fern.len() == 4 && on_fern.iter().all(|quad| quad.corners()[0].sky == 15.0));
        // The ground shows under the plant, and is lit.
        let tops = quads_of(&mesh, Layer::Opaque, Face::Up);
        let area: u32 = tops.iter().map(|quad| quad.size().iter().product::<u32>()).sum();
        assert_eq!(area, 9 * 9);
        assert!(tops.iter().flat_map(|quad| quad.corners()).all(|corner| corner.sky == 15.0));
        // A block pack dresses the table again, with those that came later.
        world.load_pack(r#"{ "blocks": { "zinc": {} } }"#).unwrap();
    }
}

#[test]
fn an_unknown_block_keeps_its_implied_shape_under_resources() {
    let names = ["mod:elm_slab[type=top]", "mod:elm_sapling[stage=0]", "mod:elm_leaves"];
    let facts = |world: &World| {
        let table = world.blocks();
        let ids = names.map(|name| table.id(name).unwrap());
        ids.map(|id| (*table.traits(id), table.collision(id).to_vec(), table.model(id).quads.len()))
    };
    let place = |world: &mut World| {
        for (x, name) in (0..).zip(names) {
            world.set_block([2 * x, 0, 0], SavedName(name)).unwrap();
        }
    };
    let (mut early, mut late) = (World::new(), World::new());
    place(&mut early);
    dress(&mut early);
    dress(&mut late);
    place(&mut late);
    assert_eq!(facts(&early), facts(&late));
    assert_eq!(mesh_of(&mut early).quads().len(), mesh_of(&mut late).quads().len());
    late.load_pack(r#"{ "blocks": { "zinc": {} } }"#).unwrap();
    assert_eq!(facts(&early), facts(&late));
    let [slab, sapling, leaves] = facts(&late);
    assert_eq!((slab.1[0].min[1], sapling.0.opacity, leaves.0.opacity), (0.5, 0, 1));
    assert_eq!(worn(late.blocks(), names[1]), ["red"]);
}

#[test]
fn a_later_block_pack_gets_its_textures_and_moves_no_index() {
    let mut world = Pack::basic().texture("mine:ruby", plain(16, BLUE)).world();
    let (names, tiles) = (world.blocks().texture_names().to_vec(), world.blocks().tiles().to_vec());
    world.load_pack(r#"{ "blocks": { "mine:ruby": {}, "brick": { "texture": "minecraft:block/red" }, "zinc": {} } }"#).unwrap();
    let table = world.blocks();
    assert!(table.texture_names().starts_with(&names) && table.tiles().starts_with(&tiles));
    assert_eq!(
        ["mine:ruby", "brick", "zinc"].map(|name| side_texel(table, name)),
        [Some(BLUE), Some(RED), None]
    );
    assert_eq!(world.resources().unwrap().atlas_rectangles().len(), table.texture_names().len());
}

#[test]
fn resources_past_the_memory_limit_are_refused() {
    let mut world = World::builder().memory_limit(4 << 20).build().unwrap();
    let large = Pack::default().texture("stone", plain(1024, RED));
    let error = world.load_resources([large.lent()]).unwrap_err();
    assert!(error.to_string().contains("limit") && world.resources().is_none(), "{error}");
}
