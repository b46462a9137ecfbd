//! Meshing through the shared library against meshing in Rust, interleaved in one process.
//!
//! `cargo xtask hosts` runs it with the library's path. It fails if C costs over 5% more.

use std::ffi::c_void;
use std::hint::black_box;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Instant;

use libloading::Library;
use voxrt::terrain::Terrain;
use voxrt::{BlockBox, SectionPos, World};

type Owner = *mut c_void;

const ROUNDS: usize = 101;

/// Calls a function of the library by the types of its arguments, and asserts that it succeeds.
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr => $kind:ty),*)) => {{
        // SAFETY: each use gives the types that the header has, and valid pointers.
        let result = unsafe {
            let function = $library.get::<unsafe extern "C" fn($($kind),*) -> i32>(stringify!($name).as_bytes());
            function.unwrap()($($argument),*)
        };
        assert_eq!(result, 0);
    }};
}

fn main() {
    let Some(path) = std::env::args().nth(1).filter(|path| Path::new(path).is_file()) else {
        return eprintln!("run this through `cargo xtask hosts`");
    };
    // SAFETY: it is our own library, which runs nothing on loading.
    let library = unsafe { Library::new(path) }.unwrap();
    let sections = Vec::from_iter(BlockBox::new([-128, -64, -128], [127, 319, 127]).sections());

    let mut ours = World::builder().threads(1).build().unwrap();
    let terrain = Terrain::new(7, ours.blocks()).unwrap();
    ours.load_terrain(&terrain, &sections).unwrap();
    let (mut world, mut blocks, mut terrain) = (null_mut(), null_mut(), null_mut());
    call!(library, vxr_world_new(null_mut() => Owner, &mut world => *mut Owner));
    call!(library, vxr_world_blocks(world => Owner, &mut blocks => *mut Owner));
    call!(library, vxr_terrain_new(blocks => Owner, 7 => u64, 1 => u32, &mut terrain => *mut Owner));
    call!(library, vxr_world_load_terrain(
        world => Owner, terrain => Owner, sections.as_ptr() => *const SectionPos, sections.len() => usize
    ));

    let mut in_rust = || {
        ours.remesh();
        ours.update().unwrap();
        ours.take_meshes().map(|mesh| black_box(mesh.packed.quads()).len()).sum::<usize>()
    };
    // SAFETY: these are their types in the header.
    let (take, view, free) = unsafe {
        (
            *library
                .get::<extern "C" fn(Owner, *mut Owner, usize, *mut usize) -> i32>(
                    b"vxr_world_take_meshes",
                )
                .unwrap(),
            *library.get::<extern "C" fn(Owner, *mut [u32; 56]) -> i32>(b"vxr_mesh_quads").unwrap(),
            *library.get::<extern "C" fn(Owner)>(b"vxr_mesh_free").unwrap(),
        )
    };
    let mut through_c = || {
        call!(library, vxr_world_remesh(world => Owner));
        call!(library, vxr_world_update(world => Owner, null_mut() => Owner));
        let (mut meshes, mut count, mut total) = ([null_mut(); 64], 0, 0);
        // A vxr_quads, as words: its size comes first, and its count fifth.
        let mut quads = [56 * 4; 56];
        while take(world, meshes.as_mut_ptr(), meshes.len(), &mut count) == 0 && count > 0 {
            for &mesh in &meshes[..count] {
                assert_eq!(view(mesh, &mut quads), 0);
                total += quads[4] as usize;
                free(mesh);
            }
        }
        total
    };

    let quads = in_rust();
    assert_eq!(through_c(), quads);
    let time = |work: &mut dyn FnMut() -> usize| {
        let start = Instant::now();
        assert_eq!(work(), quads);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut rounds = [(); ROUNDS].map(|()| (time(&mut in_rust), time(&mut through_c)));
    rounds.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    let (rust, c) = rounds[ROUNDS / 2];
    println!(
        "{quads} quads: {rust:.2} ms in Rust, {c:.2} ms through C; median ratio {:.3}",
        c / rust
    );
    assert!(c / rust <= 1.05, "meshing through C costs over 5% more");
}
