//! Loads a world, lights it, meshes it and walks in it. The world is generated, unless the path of
//! a Java world is given. The hosts in `examples` do the same in other languages, and print the same.

use voxrt::formats::ImportOptions;
use voxrt::terrain::Terrain;
use voxrt::{BlockBox, Body, Input, UpdateStatus, World, WorldFiles};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    if let Some(path) = std::env::args().nth(1) {
        world.import(path, &ImportOptions::default())?;
    } else {
        let terrain = Terrain::new(7, world.blocks())?;
        let sections = BlockBox::new([-64, -64, -64], [63, 319, 63]).sections();
        world.load_terrain(&terrain, &Vec::from_iter(sections))?;
    }

    let (mut hash, mut triangles, mut status) = (0u64, 0, UpdateStatus::MeshesFull);
    while status != UpdateStatus::Done {
        status = world.update()?;
        for mesh in world.take_meshes() {
            hash = hash.wrapping_add(mesh.digest());
            triangles += mesh.triangles().opaque.indices.len() / 3;
        }
    }
    println!("mesh_hash {hash:016x}\nopaque_triangles {triangles}");

    let player = world.add_body(Body::new([8.5, 120.0, 8.5])?);
    for _ in 0..200 {
        world.step(player, &Input::new().forward(1.0).sprint(true).jump(true).yaw(20.0))?;
    }
    let [x, y, z] = world.body(player)?.position;
    println!("position {x:.9} {y:.9} {z:.9}");
    Ok(())
}
