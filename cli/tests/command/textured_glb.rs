//! What a `.glb` holds when its world has resources.

use serde_json::{Value, json};
use voxrt::formats::GlbOptions;
use voxrt::{LoadResources, World, WorldFiles};

use crate::Desk;
use crate::packs::example_pack;

pub struct Glb {
    pub json: Value,
    buffer: Vec<u8>,
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

impl Glb {
    pub fn parse(file: &[u8]) -> Self {
        let (text, rest) = file[20..].split_at(u32::from_le_bytes(file.as_chunks().0[3]) as usize);
        Self { json: serde_json::from_slice(text).unwrap(), buffer: rest[8..].into() }
    }

    /// Exports a world with the example pack, in even light.
    fn of(build: impl FnOnce(&mut World)) -> Self {
        let mut world = World::builder().light(false).build().unwrap();
        world.load_resources([&*example_pack()]).unwrap();
        build(&mut world);
        Self::parse(&world.export_glb(&GlbOptions::default()).unwrap())
    }

    /// The bytes of a buffer view.
    fn view(&self, index: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][number(index)];
        &self.buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    /// The first primitive whose material has this name, and that material.
    #[track_caller]
    fn primitive(&self, name: &str) -> (&Value, &Value) {
        let meshes = self.json["meshes"].as_array().unwrap();
        let primitives = meshes.iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
        let mut pairs = primitives.map(|it| (it, &self.json["materials"][number(&it["material"])]));
        pairs.find(|(_, material)| material["name"] == name).expect(name)
    }

    /// The values of one of its attributes.
    fn values<const N: usize>(&self, material: &str, attribute: &str) -> Vec<[f32; N]> {
        let index = &self.primitive(material).0["attributes"][attribute];
        let accessor = &self.json["accessors"][number(index)];
        let view = &accessor["bufferView"];
        let stride = number(&self.json["bufferViews"][number(view)]["byteStride"]);
        let items = self.view(view)[number(&accessor["byteOffset"])..].chunks(stride);
        let part = |item: &[u8], index: usize| match accessor["normalized"].as_bool() {
            Some(true) => f32::from(u16::from_le_bytes(item.as_chunks().0[index])) / 65535.0,
            _ => f32::from_le_bytes(item.as_chunks().0[index]),
        };
        let value = |item| std::array::from_fn(|index| part(item, index));
        items.take(number(&accessor["count"])).map(value).collect()
    }
}

#[test]
fn textured_terrain_is_a_valid_file_with_one_material_for_each_texture_and_layer() {
    let desk = Desk::new();
    let pack = example_pack();
    desk.json(&["mesh", "seed:7", "--area", "0,0,31,31", "--resources", &pack, "-o", "t.glb"]);
    desk.assert_valid_glb("t.glb");
    let glb = Glb::parse(&desk.read("t.glb"));
    let materials = glb.json["materials"].as_array().unwrap();
    let mut names = Vec::from_iter(materials.iter().map(|it| it["name"].as_str().unwrap()));
    names.sort_unstable();
    assert!(names.len() > 8 && names.is_sorted_by(|one, other| one < other), "{names:?}");
}

#[test]
fn a_merged_quad_repeats_the_packs_own_texels() {
    let glb = Glb::of(|world| world.fill([0, 0, 0], [7, 7, 7], "bricks").unwrap());
    let uvs = glb.values::<2>("bricks opaque", "TEXCOORD_0");
    assert_eq!(uvs.len(), 6 * 4);
    assert!(uvs.as_chunks::<4>().0.iter().all(|quad| (quad[2][0] - quad[0][0]).abs() == 8.0));
    let positions = glb.values::<3>("bricks opaque", "POSITION");
    assert!(positions.as_flattened().iter().all(|at| [0.0, 8.0].contains(at)), "no overlap");
    let sampler = json!({ "magFilter": 9728, "minFilter": 9986, "wrapS": 10497, "wrapT": 10497 });
    assert_eq!(glb.json["samplers"], json!([sampler]));

    let texels = |file: &[u8]| {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut texels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut texels).unwrap();
        texels
    };
    let own =
        std::fs::read(example_pack() + "/assets/minecraft/textures/block/bricks.png").unwrap();
    assert_eq!(texels(glb.view(&glb.json["images"][0]["bufferView"])), texels(&own));
}

#[test]
fn each_layer_has_its_alpha_mode_and_a_block_that_the_pack_lacks_keeps_its_colour() {
    let glb = Glb::of(|world| {
        for (x, block) in [(0, "bricks"), (2, "glass"), (4, "water"), (6, "#ff0000")] {
            world.set_block([x, 0, 0], block).unwrap();
        }
    });
    let modes = ["bricks opaque", "glass cutout", "water_still translucent", "opaque"]
        .map(|name| glb.primitive(name).1["alphaMode"].clone());
    assert_eq!(modes, ["OPAQUE", "MASK", "BLEND", "OPAQUE"]);
    assert_eq!(glb.values("glass cutout", "COLOR_0")[0], [1.0; 4]);
    assert_eq!(glb.values("opaque", "COLOR_0")[0], [1.0, 0.0, 0.0, 1.0]);
    assert!(glb.primitive("opaque").1["pbrMetallicRoughness"].get("baseColorTexture").is_none());
}

#[test]
fn an_overlay_is_lifted_off_its_side_and_has_its_biomes_tint() {
    let glb = Glb::of(|world| {
        world.set_block([8, 8, 8], "grass_block").unwrap();
        world.fill_biome([0, 0, 0], [15, 15, 15], "desert").unwrap();
    });
    let [side, overlay] = ["grass_block_side opaque", "grass_block_side_overlay cutout"];
    let reach = |name| glb.values::<3>(name, "POSITION").iter().map(|at| at[0]).fold(0.0, f32::max);
    assert_eq!([reach(side), reach(overlay)], [9.0, 9.0 + 1.0 / 256.0]);
    assert_eq!(glb.values(side, "COLOR_0")[0], [1.0; 4]);
    let [red, green, blue] = glb.values(overlay, "COLOR_0")[0];
    assert!(red > green && green > blue);
}

#[test]
fn back_to_back_faces_become_one_that_is_seen_from_both_sides() {
    let glb = Glb::of(|world| {
        world.set_block([8, 8, 8], "poppy").unwrap();
        world.set_block([4, 8, 8], "glass").unwrap();
    });
    let normals = glb.values::<3>("poppy cutout", "NORMAL");
    assert!(normals.len() == 2 * 4 && normals.iter().all(|normal| normal[1] == 0.0));
    assert_eq!(glb.primitive("poppy cutout").1["doubleSided"], true);
    assert!(glb.primitive("glass cutout").1.get("doubleSided").is_none());
}

#[test]
fn leaves_that_meet_between_sections_do_not_lie_in_one_another() {
    let glb = Glb::of(|world| world.fill([15, 8, 8], [16, 8, 8], "oak_leaves").unwrap());
    let positions = glb.values::<3>("oak_leaves cutout", "POSITION");
    assert_eq!(positions.iter().filter(|at| at[0] > 16.0).count(), 4);
}

#[test]
fn with_no_resources_a_file_has_no_textures_and_its_biomes_colours() {
    let top_colour = |biome| {
        let mut world = World::new();
        world.set_block([8, 8, 8], "oak_leaves").unwrap();
        world.fill_biome([0, 0, 0], [15, 15, 15], biome).unwrap();
        let glb = Glb::parse(&world.export_glb(&GlbOptions::default()).unwrap());
        assert!(glb.json.get("images").is_none() && glb.json["bufferViews"][0]["byteStride"] == 32);
        glb.values::<3>(glb.json["materials"][0]["name"].as_str().unwrap(), "COLOR_0")[0]
    };
    assert!(top_colour("desert")[0] > 2.0 * top_colour("jungle")[0]);
}
