//! What becomes of packed quads: presets, layouts, atlases, sorting, batches, boxes and lamps.

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::*;
use voxrt_mesher::internal::{PackedMeshExt, collision_boxes, emitters};
use voxrt_mesher::*;

use crate::{ORIGIN, Scene, exact, triangles_of};

fn mixed() -> Scene {
    let scene = Scene::floor()
        .and([2, 1, 3], "oak_stairs")
        .and([5, 1, 5], "short_grass")
        .and([9, 1, 2], "torch");
    scene.with([4, 1, 9], [9, 1, 11], "water").and([12, 1, 12], "ice").and([1, 4, 1], "oak_leaves")
}

fn options(convention: Convention) -> TriangleOptions {
    let mut options = exact();
    options.convention = convention;
    options
}

#[test]
fn each_preset_winds_its_triangles_as_its_engine_expects() {
    // The sign of (b − a) × (c − a) along the normal, worked out in the engine's own numbers: it is
    // positive for counter-clockwise fronts in right-handed axes and clockwise in left-handed.
    use Convention::*;
    let scene = mixed();
    for (convention, sign, up) in
        [(OpenGl, 1.0, 1), (ThreeJs, 1.0, 1), (Godot, -1.0, 1), (Unity, 1.0, 1), (Unreal, -1.0, 2)]
    {
        let mesh = triangles_of(&scene.mesh(), scene.0.table(), &options(convention));
        for layer in Layer::ALL.map(|layer| mesh.layer(layer)) {
            assert!(!layer.indices.is_empty());
            for triangle in layer.indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|at| layer.positions[triangle[at] as usize]);
                let edge = |to: [f32; 3], axis: usize| to[axis % 3] - a[axis % 3];
                let cross = |axis| {
                    edge(b, axis + 1) * edge(c, axis + 2) - edge(b, axis + 2) * edge(c, axis + 1)
                };
                let along: f32 = (0..3)
                    .map(|axis| cross(axis) * layer.normals[triangle[0] as usize][axis])
                    .sum();
                assert!(along * sign > 0.0, "{convention:?}");
            }
        }
        let top = mesh.opaque.indices[mesh.opaque.facing(Some(Face::Up)).start];
        assert_eq!(mesh.opaque.normals[top as usize][up], 1.0);
    }
}

#[test]
fn a_preset_puts_a_block_in_the_cell_that_it_names() {
    let cell = BlockPos::new(-19, 37, 70);
    let scene = Scene::new().and(cell.into(), "stone");
    let mesh = scene.mesh_with(cell.section(), MeshOptions::default(), &scene.light(false));
    for &convention in Convention::ALL {
        let (origin, host) = (convention.section_origin(cell.section()), convention.cell(cell));
        for position in triangles_of(&mesh, scene.0.table(), &options(convention)).opaque.positions
        {
            let within = |axis: usize| {
                f64::from(position[axis]) + origin[axis] - f64::from(host.to_array()[axis])
            };
            assert!((0..3).all(|axis| [0.0, 1.0].contains(&within(axis))), "{convention:?}");
        }
        let middle = host.to_array().map(|at| f64::from(at) + 0.5);
        assert_eq!(
            (convention.cell(host), BlockPos::containing(convention.vector(middle))),
            (cell, cell)
        );
    }
}

#[test]
fn a_hosts_layout_holds_what_the_triangles_do() {
    let (scene, options) = (mixed(), options(Convention::Unity));
    let (mesh, table) = (scene.mesh(), scene.0.table());
    let layout = VertexLayout::new(
        24,
        &[
            VertexAttribute::new(Attribute::Position, VertexFormat::Float32, 3, 0),
            VertexAttribute::new(Attribute::Normal, VertexFormat::Snorm8, 3, 12),
            VertexAttribute::new(Attribute::Light, VertexFormat::Unorm8, 2, 16),
            VertexAttribute::new(Attribute::Texture, VertexFormat::Uint32, 1, 20),
        ],
    )
    .unwrap();
    for layer in Layer::ALL {
        let (quads, expected) = (
            mesh.quad_count(layer, &options),
            triangles_of(&mesh, table, &options).layer(layer).clone(),
        );
        let (mut bytes, mut indices) = (vec![0xAA; quads * 96], vec![0; quads * 6]);
        assert!(layout.fill(&mesh, layer, table, &options, &mut bytes[1..], &mut indices).is_err());
        assert_eq!(layout.fill(&mesh, layer, table, &options, &mut bytes, &mut indices), Ok(quads));
        assert_eq!(indices, expected.indices);
        for (at, vertex) in bytes.chunks(24).enumerate() {
            assert_eq!(&vertex[..12], expected.positions[at].map(f32::to_le_bytes).as_flattened());
            assert_eq!(
                vertex[12..15],
                expected.normals[at].map(|n| (n * 127.0).round() as i8 as u8)
            );
            assert!((0..2).all(|part| vertex[16 + part].abs_diff(expected.light[at][part]) <= 1));
            assert_eq!(
                (vertex[15], &vertex[20..]),
                (0xAA, &expected.textures[at].to_le_bytes()[..])
            );
        }
    }
}

#[test]
fn a_bad_layout_names_its_fault() {
    let uv = |components, offset| {
        VertexAttribute::new(Attribute::Uv, VertexFormat::Float32, components, offset)
    };
    let error =
        |stride, attributes: &[_]| VertexLayout::new(stride, attributes).unwrap_err().to_string();
    assert!(error(0, &[]).contains("stride"));
    assert!(error(8, &[uv(usize::MAX, 0)]).contains("1 to 4 components"));
    assert!(error(8, &[uv(2, usize::MAX)]).contains("past the stride of 8"));
    assert!(error(16, &[uv(2, 0), uv(2, 4)]).contains("overlap"));
}

#[test]
fn an_atlas_splits_merged_quads_and_keeps_within_its_rectangles() {
    let (scene, mut options) = (Scene::floor(), TriangleOptions::default());
    options.atlas =
        Some(vec![[0.25, 0.5, 0.375, 0.625]; scene.0.table().texture_names().len()].into());
    let floor = triangles_of(&scene.mesh(), scene.0.table(), &options).opaque;
    assert_eq!(floor.facing(Some(Face::Up)).len(), 256 * 6);
    assert!(floor.uvs.iter().all(|[u, v]| [0.25, 0.375].contains(u) && [0.5, 0.625].contains(v)));
}

fn with_atlas(scene: &Scene, convention: Convention) -> Triangles {
    let mut options = exact();
    options.atlas = Some(vec![[0.5, 0.0, 1.0, 0.25]; scene.0.table().texture_names().len()].into());
    options.convention = convention;
    triangles_of(&scene.mesh(), scene.0.table(), &options).opaque
}

#[test]
fn an_atlas_is_upright_in_every_convention() {
    let scene = Scene::new().and([0, 0, 0], "stone");
    for (convention, top, bottom) in
        [(Convention::OpenGl, 0.0, 0.25), (Convention::ThreeJs, 1.0, 0.75)]
    {
        let stone = with_atlas(&scene, convention);
        for (position, [_, v]) in stone.positions.iter().zip(stone.uvs).skip(2 * 4) {
            assert_eq!(v, if position[1] == 1.0 { top } else { bottom });
        }
    }
}

#[test]
fn in_an_atlas_a_shape_that_leaves_its_cell_keeps_its_texture() {
    let mut scene = Scene::new();
    let pack = r#"{ "blocks": { "mast": { "shape": [[0, 16, 0, 16, 24, 16], [-6, -16, 4, 2, 12, 8]] } } }"#;
    scene.0.table_mut().load_pack(pack).unwrap();
    let mast = with_atlas(&scene.and([4, 4, 4], "mast"), Convention::OpenGl);
    assert!(mast.uvs.iter().all(|[u, v]| (0.5..=1.0).contains(u) && (0.0..=0.25).contains(v)));
    for (corners, uvs) in mast.positions.chunks(4).zip(mast.uvs.chunks(4)) {
        let spans = [0, 1, 2].map(|axis| (corners[2][axis] - corners[0][axis]).min(1.0));
        let area: f32 = spans.into_iter().filter(|&span| span > 0.0).product();
        assert_eq!(((uvs[2][0] - uvs[0][0]) * (uvs[2][1] - uvs[0][1])).abs(), area * 0.5 * 0.25);
    }
}

#[test]
fn an_atlas_with_too_few_rectangles_is_an_error() {
    let (scene, mut options) = (Scene::floor(), TriangleOptions::default());
    options.atlas = Some([[0.0; 4]; 2].into());
    let (mesh, table) = (scene.mesh(), scene.0.table());
    let error = mesh.write_triangles(table, &options, &mut TriangleMesh::default()).unwrap_err();
    assert!(error.to_string().starts_with("the atlas has 2 rectangles, but the block table has"));
    let layout = VertexLayout::new(4, &[]).unwrap();
    assert_eq!(layout.fill(&mesh, Layer::Opaque, table, &options, &mut [], &mut []), Err(error));
}

#[test]
fn translucent_quads_sort_from_far_to_near() {
    let scene = (0..8).fold(Scene::new(), |scene, at| scene.and([at * 2, 0, 0], "ice"));
    for eye in [[-9.0, 0.5, 0.5], [30.0, 0.5, 0.5]] {
        let (mesh, mut ice) = (scene.mesh(), scene.triangles().translucent);
        ice.sort_for(eye);
        let by_triangles = ice.indices.chunks(6).map(|quad| quad[0] / 4).collect::<Vec<_>>();
        let order = mesh.translucent_order(scene.0.table(), eye);
        let gaps =
            order.iter().map(|&at| (mesh.quads()[at as usize].cell()[0] as f32 - eye[0]).abs());
        assert!(gaps.is_sorted_by(|a, b| a >= b) && order == by_triangles);
    }
}

#[test]
fn a_batch_holds_its_sections_in_place_and_by_facing() {
    let (scene, far) = (mixed().and([50, 17, 40], "stone"), SectionPos::new(3, 1, 2));
    let parts =
        [ORIGIN, far].map(|pos| scene.mesh_with(pos, MeshOptions::default(), &scene.light(false)));
    let batch = PackedMesh::batch(&[([0; 3], &parts[0]), ([3, 1, 2], &parts[1])]);
    assert_eq!(batch.quads().len(), parts[0].quads().len() + 6);
    assert_eq!(crate::sides(&batch, [50, 17, 40], Face::Up).len(), 1);
    for (layer, face) in
        Layer::ALL.into_iter().flat_map(|layer| Face::ALL.map(|face| (layer, Some(face))))
    {
        assert!(batch.quads()[batch.facing(layer, face)].iter().all(|quad| quad.facing() == face));
    }
    assert_eq!(batch.to_words(PackedLayout::Coloured).len(), batch.quads().len() * 8);
}

#[test]
fn collision_comes_as_few_boxes_and_lamps_with_their_colours() {
    let scene =
        Scene::floor().with([0, 1, 0], [15, 2, 15], "dirt").with([2, 3, 2], [9, 3, 5], "oak_slab");
    let scene = scene.and([12, 3, 12], "torch");
    let boxes: Vec<_> = collision_boxes(&scene.0, ORIGIN).iter().map(|b| [b.min, b.max]).collect();
    assert_eq!(boxes, [[[2.0, 3.0, 2.0], [10.0, 3.5, 6.0]], [[0.0; 3], [16.0, 3.0, 16.0]]]);
    let lamps = emitters(&scene.0, ORIGIN);
    assert_eq!(
        (lamps.len(), lamps[0].position, lamps[0].level, lamps[0].colour[0]),
        (1, [12, 3, 12].into(), 14, 14)
    );
}

#[test]
fn collision_boxes_are_moved_by_their_blocks_offset() {
    let scene = Scene::floor().with([0, 1, 0], [0, 1, 1], "bamboo");
    let boxes = collision_boxes(&scene.0, ORIGIN);
    let corners: Vec<_> = boxes.iter().skip(1).map(|b| b.min).collect();
    assert_eq!(corners, [[0.15625, 1.0, 0.15625], [0.15625, 1.0, 1.40625 + 0.0833333432674408]]);
}

#[test]
fn the_wgsl_snippet_is_valid() {
    let table = "@group(0) @binding(0) var<storage, read> vxr_table: array<vec4u>;";
    let module = naga::front::wgsl::parse_str(&format!("{table}\n{WGSL}")).unwrap();
    naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
    let has = |name| module.functions.iter().any(|(_, it)| it.name.as_deref() == Some(name));
    assert!(["vxr_vertex", "vxr_with_extras", "vxr_texel"].into_iter().all(has));
}
