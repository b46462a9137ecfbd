//! What a mesher holds.

use voxrt_mesher::internal::MesherExt;
use voxrt_mesher::*;

use crate::{ORIGIN, Scene};

#[test]
fn a_mesher_holds_nothing_until_it_draws_and_then_counts_its_lists() {
    let mut mesher = Mesher::new();
    let mut bytes_after = |scene: Scene| {
        mesher.mesh(&scene.0, None, ORIGIN, MeshOptions::default(), &mut PackedMesh::default());
        mesher.memory_bytes()
    };
    assert_eq!(bytes_after(Scene::new()), 0);
    let fixed = bytes_after(Scene::floor());
    assert!((64 << 10..160 << 10).contains(&fixed), "{fixed}");
    let plants = bytes_after(Scene::new().with([0; 3], [15; 3], "short_grass"));
    assert!(plants >= fixed + 4096 * size_of::<PackedQuad>(), "{plants}");
}
