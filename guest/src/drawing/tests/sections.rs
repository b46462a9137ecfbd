//! Meshes, solids and lamps.

use glam::Vec3;
use voxrt_bridge::{Bounds, Layer, SectionSolids};
use voxrt_core::{BlockId, Section};

use super::*;

/// A cell in the air, in a section that has nothing else.
const ALOFT: [i32; 3] = [-8, 24, 8];

#[test]
fn a_restart_sends_all_again() {
    let sections = |records: Vec<Render>| {
        let mut kept = Vec::from_iter(records.into_iter().filter_map(|record| match &record {
            Render::Mesh(mesh) => Some((0, mesh.section, record)),
            Render::Solids(solids) => Some((1, solids.section, record)),
            _ => None,
        }));
        kept.sort_by_key(|&(kind, section, _)| (kind, section));
        kept
    };
    let mut viewer = Viewer::new(Game::new());
    let first = sections([viewer.frame(), viewer.frame()].concat());
    viewer.drawing.restart(&mut viewer.game.client);
    let records = viewer.frame();
    assert_eq!(records[0], Render::Clear);
    only(&records, is_avatar);
    let again = sections(records);
    assert_eq!(again.len(), 8);
    assert!(again.iter().all(|record| first.contains(record)));
}

#[test]
fn a_cube_faces_outward_in_its_colour_and_goes_with_an_empty_mesh() {
    let mut viewer = Viewer::caught_up();
    viewer.game.set_block(ALOFT, "#c86432");
    let records = viewer.frame();
    let mesh = only(&records, |it| matches!(it, Render::Mesh(mesh) if mesh.section == [-1, 1, 0]));
    assert_eq!(batches_in(mesh)[0].layer, Layer::Opaque);
    assert_eq!(quads_in(mesh).count(), 6);
    for Quad(corners) in quads_in(mesh) {
        let [first, second, third, _] = corners.map(|vertex| Vec3::from(vertex.position));
        let outward = (first + third - Vec3::splat(17.0)).normalize().round();
        assert_eq!((second - first).cross(third - first).normalize().round(), outward);
        assert_eq!(Vec3::from(corners[0].normal.map(f32::from)), outward * 127.0);
        assert_eq!((corners[0].colour, corners[0].openness), ([0xc8, 0x64, 0x32, 255], 255));
        assert!(corners[0].light[3] > 200);
    }

    viewer.game.set_block(ALOFT, "air");
    let records = viewer.frame();
    let section = [-1, 1, 0];
    assert!(
        records.contains(&Render::Mesh(voxrt_bridge::SectionMesh { section, batches: vec![] }))
    );
    assert!(records.contains(&Render::Solids(SectionSolids { section, boxes: vec![] })));
}

#[test]
fn quads_are_cut_along_the_diagonal_that_the_mesher_has_chosen() {
    let mut viewer = Viewer::caught_up();
    viewer.game.set_block([8, 4, 8], "stone");
    let mesh = viewer.game.client.world_mut().take_meshes().find(|it| it.section == [0; 3].into());
    let mesh = mesh.unwrap();
    let triangles = mesh.triangles().opaque;
    assert!(triangles.indices.chunks(6).any(|quad| quad[0] % 4 != 0));
    let expected = triangles.indices.iter().map(|&index| triangles.positions[index as usize]);
    let batches = viewer.drawing.looks.batches_of(&mesh.packed);
    let fans =
        batches[0].quads.iter().flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad.0[at].position));
    assert!(fans.eq(expected));
}

#[test]
fn a_solid_that_cannot_be_seen_arrives_alone() {
    let mut viewer = Viewer::caught_up();
    viewer.game.set_block(ALOFT, "barrier");
    let boxes = vec![Bounds { min: [-8.0, 24.0, 8.0], max: [-7.0, 25.0, 9.0] }];
    assert_eq!(viewer.frame(), [Render::Solids(SectionSolids { section: [-1, 1, 0], boxes })]);
}

#[test]
fn a_lamp_comes_and_goes_and_leaves_the_solids_alone() {
    let mut viewer = Viewer::caught_up();
    let mut lamps_after = |block: &str| {
        viewer.game.set_block([8, 4, 8], block);
        let records = viewer.frame();
        assert!(!records.iter().any(|record| matches!(record, Render::Solids(_))));
        let mut vertices =
            records.iter().filter(|it| is_mesh(it)).flat_map(quads_in).flat_map(|it| it.0);
        let is_warm = vertices.any(|vertex| vertex.light[0] > vertex.light[2]);
        match only(&records, |record| matches!(record, Render::Lamps(_))) {
            Render::Lamps(section) => (section.lamps.clone(), is_warm),
            _ => unreachable!(),
        }
    };
    let (lamps, is_warm) = lamps_after("torch");
    assert!(is_warm);
    assert_eq!(
        (lamps[0].position, lamps[0].range, lamps[0].colour[0]),
        ([8.5, 4.5, 8.5], 14.0, 1.0)
    );
    assert_eq!(lamps_after("air"), (vec![], false));
}

#[test]
fn a_ring_that_stays_full_leaves_only_the_newest_of_each() {
    let mut viewer = Viewer::caught_up();
    let remembered = |viewer: &Viewer| viewer.drawing.sections.as_ref().unwrap().remembered();
    let before = remembered(&viewer);
    let stone: BlockId = viewer.game.client.world().blocks().id("stone").unwrap();
    for step in 0..300 {
        let world = viewer.game.client.world_mut();
        world.set_block(ALOFT, if step % 2 == 0 { "stone" } else { "glowstone" }).unwrap();
        world.load_section([100 + step, 0, 0], Section::uniform(stone)).unwrap();
        viewer.advance();
        assert!(viewer.game.client.world_mut().unload_section([100 + step, 0, 0]));
        assert!(remembered(&viewer) <= before + 2);
    }
    let records = viewer.frame();
    only(&records, |it| matches!(it, Render::Mesh(mesh) if mesh.section == [-1, 1, 0]));
    only(&records, |it| matches!(it, Render::Solids(_)));
    assert!(records.len() < 12);
}
