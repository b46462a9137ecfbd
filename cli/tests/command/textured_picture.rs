//! What a picture shows of textures and biomes, and its camera.

use voxrt::formats::SaveFile;
use voxrt::{BlockPos, BlockTable, Face, LoadResources, World};

use crate::Desk;
use crate::made_up::{chunk, region};
use crate::packs::{BLUE, Pack, RED, example_pack, is_blue, is_red};

/// Looks at the top of a section, with north up and 10 pixels to a block.
const FROM_ABOVE: &str = "--eye 8,24,8 --yaw 180 --pitch 90";
/// The same for its south side.
const FROM_THE_SOUTH: &str = "--eye 8,8,24 --yaw 180";
const WIDTH: usize = 160;

/// Draws `p.png`, of 160 by 90 pixels.
fn draw(desk: &Desk, input: &str, camera: &str, packs: &[&str]) -> Vec<[i32; 3]> {
    let mut arguments = vec!["mesh", input, "--picture", "p.png", "--pixels", "160"];
    arguments.extend(camera.split_whitespace());
    arguments.extend(packs.iter().flat_map(|pack| ["--resources", pack]));
    desk.json(&arguments);
    desk.pixels("p.png")
}

/// Draws a section that is full of one block with this texture.
fn draw_ruby(desk: &Desk, camera: &str, texel: fn(usize, usize) -> [u8; 4]) -> Vec<[i32; 3]> {
    desk.write("r.0.0.mca", region(&[chunk(0, "mod:ruby")]));
    Pack::of_ruby(texel).write_folder(desk, "pack");
    draw(desk, "r.0.0.mca", camera, &["pack"])
}

fn red_top_left(x: usize, y: usize) -> [u8; 4] {
    if x < 8 && y < 8 { RED } else { BLUE }
}

#[test]
fn a_texture_is_upright_on_a_side_and_repeats_for_each_block() {
    let pixels = draw_ruby(&Desk::new(), FROM_THE_SOUTH, red_top_left);
    assert_eq!(pixels.len(), WIDTH * 90);
    for y in (2..90).step_by(5) {
        for x in (2..WIDTH).step_by(5) {
            // The picture's top is half way up a block.
            let test = if x % 10 < 5 && y % 10 >= 5 { is_red } else { is_blue };
            assert!(test(pixels[y * WIDTH + x]), "at {x}, {y}");
        }
    }
}

#[test]
fn each_cell_turns_the_texture_of_its_top_as_its_tile_says() {
    let desk = Desk::new();
    let pixels = draw_ruby(&desk, FROM_ABOVE, red_top_left);
    let mut table = BlockTable::builtin();
    table.load_resources([desk.0.path().join("pack")]).unwrap();
    let ruby = table.resolve_saved("mod:ruby").unwrap();
    let top = table.model(ruby).quads.iter().find(|quad| quad.facing == Some(Face::Up)).unwrap();
    let tile = table.tiles()[table.surfaces(ruby)[usize::from(top.surface)].texture as usize];
    assert!(tile.is_turned());
    for row in (2..90).step_by(5) {
        for column in (2..WIDTH).step_by(5) {
            let [x, z] = [column as f32 / 10.0, row as f32 / 10.0 + 3.5];
            let [u, v] = tile.turned(BlockPos::new(x as i32, 15, z as i32), [x.fract(), z.fract()]);
            assert_eq!(is_red(pixels[row * WIDTH + column]), u < 0.5 && v < 0.5, "at {x}, {z}");
        }
    }
}

#[test]
fn a_fine_pattern_is_one_even_colour_from_afar() {
    let checks = |x, y| if (x + y) % 2 == 0 { RED } else { BLUE };
    let pixels = draw_ruby(&Desk::new(), "--eye 8,8,47 --yaw 180", checks);
    let wall = Vec::from_iter((30..60).flat_map(|row| &pixels[row * WIDTH..][65..95]));
    let [red, _, blue] = *wall[0];
    assert!(red > 100 && blue > 100 && wall.iter().all(|&pixel| pixel == wall[0]), "{wall:?}");
}

#[test]
fn the_backdrop_shows_through_holes_and_is_blended_with_a_translucent_texture() {
    let desk = Desk::new();
    desk.write("r.0.0.mca", region(&[chunk(0, "air")]));
    let backdrop = draw(&desk, "r.0.0.mca", FROM_THE_SOUTH, &[]);
    // Only the section's northmost cell is ahead, whose far side looks away.
    let camera = "--eye 0.5,8.5,1.5 --yaw 180 --fov 60";
    let holed = draw_ruby(&desk, camera, |_, y| if y < 8 { RED } else { [0; 4] });
    let clear = draw_ruby(&desk, camera, |_, _| [255, 0, 0, 128]);
    let [upper, lower] = [30, 60].map(|row| row * WIDTH + WIDTH / 2);
    assert!(is_red(holed[upper]) && holed[lower] == backdrop[lower]);
    let [r, g, _] = clear[lower];
    assert!(r > g + 30 && 100 < g && g < backdrop[lower][1] - 30, "{:?}", clear[lower]);
}

#[test]
fn leaves_do_not_fade_far_away() {
    let desk = Desk::new();
    let mut world = World::new();
    world.fill([-40, -20, 0], [40, 20, 0], "oak_leaves").unwrap();
    world.save(&mut SaveFile::create(desk.0.path().join("w.voxrt")).unwrap()).unwrap();
    let green_share = |packs: &[&str]| {
        draw(&desk, "w.voxrt", "--eye 0,0,200 --yaw 180", packs);
        desk.share("p.png", |[r, g, b]| g > r + 10 && g > b + 10)
    };
    let solid = green_share(&[]);
    assert!(solid > 0.03 && green_share(&[&example_pack()]) > 0.9 * solid);
}

#[test]
fn grass_has_its_biomes_colour_with_a_pack_and_without_and_so_has_its_overlay() {
    let desk = Desk::new();
    let mut world = World::new();
    world.fill([0, 0, 0], [15, 15, 15], "grass_block").unwrap();
    world.fill_biome([0, 0, 0], [7, 15, 15], "desert").unwrap();
    world.fill_biome([8, 0, 0], [15, 15, 15], "jungle").unwrap();
    world.save(&mut SaveFile::create(desk.0.path().join("w.voxrt")).unwrap()).unwrap();
    let pack = example_pack();
    // On the side, this row is just under the top of a block.
    let row = 45 * WIDTH;
    for (camera, packs) in
        [(FROM_ABOVE, &[][..]), (FROM_ABOVE, &[&*pack]), (FROM_THE_SOUTH, &[&*pack])]
    {
        let pixels = draw(&desk, "w.voxrt", camera, packs);
        let [desert, jungle] = [5, 155].map(|column| pixels[row + column]);
        assert!(desert[0] >= desert[1] && jungle[1] > jungle[0] + 50, "{desert:?} {jungle:?}");
    }
}

#[test]
fn a_bad_camera_is_refused_and_a_buried_one_is_warned_of() {
    let desk = Desk::new();
    let with = |more: &'static str| {
        Vec::from_iter(
            "mesh block:stone --picture p.png --pixels 16".split(' ').chain(more.split(' ')),
        )
    };
    desk.assert_fails(&with("--eye 1,2"), "three numbers");
    desk.assert_fails(&with("--eye 1,NaN,2"), "finite");
    desk.assert_fails(&with("--eye 1e30,0,0"), "--eye");
    desk.assert_fails(&with("--yaw inf"), "finite");
    desk.assert_fails(&with("--pitch 91"), "from -90 to 90");
    desk.assert_fails(&with("--fov 60"), "--eye");
    desk.assert_fails(&["mesh", "block:stone", "--eye", "0,0,0"], "--picture");
    assert!(desk.run(&with("--eye 0.5,0.5,0.5")).err.contains("the eye is inside stone"));
    assert!(desk.run(&with("--eye 0,0,0 --pitch -90 --top -9")).is_success);
    assert!(desk.run(&with("--eye -3e7,9,3e7 --fov 20")).is_success);
}
