//! Holds the built-in pack against tables of the game's own facts.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use voxrt_core::internal::{BlockTableExt, FaceMask, ResolvingExt, TraitsExt};
use voxrt_core::{Behaviour, BlockId, BlockPos, BlockTable, ShapeBox};

fn fixture(name: &str) -> Vec<u8> {
    let parity = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/parity");
    std::fs::read(parity.join(name)).unwrap()
}

fn boxes(list: &Value, scale: f64) -> Vec<ShapeBox> {
    let list: Vec<[f64; 6]> = serde_json::from_value(list.clone()).unwrap();
    let scaled = list.into_iter().map(|corners| corners.map(|c| c / scale));
    scaled.map(|c| ShapeBox { min: [c[0], c[1], c[2]], max: [c[3], c[4], c[5]] }).collect()
}

/// Whether two lists of boxes fill the same space, tested in each cell that their planes cut out.
fn same_volume(a: &[ShapeBox], b: &[ShapeBox]) -> bool {
    let [xs, ys, zs] = [0, 1, 2].map(|i| {
        let mut planes: Vec<f64> = a.iter().chain(b).flat_map(|s| [s.min[i], s.max[i]]).collect();
        planes.sort_by(f64::total_cmp);
        planes.dedup();
        planes
    });
    let holds = |boxes: &[ShapeBox], point: [f64; 3]| {
        boxes.iter().any(|s| (0..3).all(|i| (s.min[i]..s.max[i]).contains(&point[i])))
    };
    let agree = |point| holds(a, point) == holds(b, point);
    xs.iter().all(|&x| ys.iter().all(|&y| zs.iter().all(|&z| agree([x, y, z]))))
}

/// A state's collision boxes in the cell at the origin, which is where the game's were taken.
fn collision_at_origin(table: &BlockTable, id: BlockId) -> Vec<ShapeBox> {
    let offset = table.traits(id).shape_offset;
    let shift = offset.map_or([0.0; 3], |offset| offset.at(BlockPos::new(0, 0, 0)));
    let moved = |corner: [f64; 3]| [0, 1, 2].map(|axis| corner[axis] + shift[axis]);
    table.collision(id).iter().map(|s| ShapeBox { min: moved(s.min), max: moved(s.max) }).collect()
}

fn mask(hex: &Value) -> FaceMask {
    let hex = hex.as_str().unwrap();
    FaceMask(std::array::from_fn(|row| u16::from_str_radix(&hex[row * 4..][..4], 16).unwrap()))
}

fn at<'a>(list: &'a Value, index: &Value) -> &'a Value {
    &list[index.as_u64().unwrap() as usize]
}

fn single(number: &Value) -> f32 {
    number.as_f64().unwrap_or(0.0) as f32
}

/// Each state's name, in the order of ids.
fn state_names(block: &str, properties: &Value) -> Vec<String> {
    let mut lists = vec![Vec::new()];
    for property in properties.as_array().unwrap() {
        let values = property["values"].as_array().unwrap();
        let pair = |v: &Value| format!("{}={}", property["name"], v).replace('"', "");
        let longer =
            |list: Vec<String>| values.iter().map(move |v| [&list[..], &[pair(v)]].concat());
        lists = lists.into_iter().flat_map(longer).collect();
    }
    lists.iter().map(|list| format!("{block}[{}]", list.join(",")).replace("[]", "")).collect()
}

#[test_with::path(../shared/parity/worlds/blocks.json.gz)]
#[test]
fn every_state_has_the_facts_of_the_game() {
    let bytes = fixture("worlds/blocks.json.gz");
    let game: Value = serde_json::from_reader(flate2::read::GzDecoder::new(&bytes[..])).unwrap();
    let table = BlockTable::builtin();
    // The figures are of 26.2, and the blocks of 26.3 follow.
    assert_eq!(game["state_count"], table.id("poplar_planks").unwrap().0);
    // The first wrong state for each block and fact.
    let mut wrong = BTreeMap::new();
    for (block, facts) in game["blocks"].as_object().unwrap() {
        let defaults: Vec<(&str, &str)> = (facts["properties"].as_array().unwrap().iter())
            .map(|p| (p["name"].as_str().unwrap(), p["default"].as_str().unwrap()))
            .collect();
        assert_eq!(table.id(block).ok(), table.find_imported(block, &defaults), "{block}");
        for (index, name) in state_names(block, &facts["properties"]).into_iter().enumerate() {
            let id = BlockId(facts["first_id"].as_u64().unwrap() as u32 + index as u32);
            assert_eq!(table.name(id), name);
            assert_eq!(table.id(&format!("minecraft:{name}")), Ok(id));
            let fact = |key: &str| facts[key].get(index).unwrap_or(&facts[key]);
            let (traits, behaviour) = (table.traits(id), table.behaviour(id));
            let sides = at(&game["light_shapes"], fact("light_shape"));
            let light_shape = std::array::from_fn(|side| mask(at(&game["faces"], &sides[side])));
            let collision = boxes(at(&game["collision_shapes"], fact("collision")), 16.0);
            let mut fluid = at(&game["fluids"], fact("fluid")).clone();
            fluid.as_object_mut().map(|fluid| fluid.remove("source"));
            // A wall with neither a post nor a side is nothing in the game too.
            let is_drawn = traits.has_quads()
                || ["water", "lava", "bubble_column"].contains(&&**block)
                || (behaviour.barrier.is_some()
                    && collision.is_empty()
                    && name.contains("up=false"));
            let layer = if is_drawn { json!(traits.layer) } else { json!("invisible") };
            // The table has one tint for all powers and ages, and that of grass for leaf litter.
            let has_other_tint = match &**block {
                "redstone_wire" => table.property(id, "power") != Some("0"),
                "pumpkin_stem" | "melon_stem" => table.property(id, "age") != Some("7"),
                other => other == "leaf_litter",
            };
            let wears_colour = table.surfaces(id).iter().any(|surface| {
                let [r, g, b, _] = surface.colour;
                *fact("colour") == format!("#{r:02x}{g:02x}{b:02x}")
            });
            let checks = [
                ("emission", *fact("emission") == traits.emission),
                ("light colour", traits.emission_colour.iter().max() == Some(&traits.emission)),
                ("opacity", *fact("opacity") == traits.opacity),
                ("opaque cube", *fact("opaque_cube") == u8::from(traits.is_opaque_cube)),
                ("light shape", *table.light_shape(id) == light_shape),
                ("has light shape", traits.has_light_shape() == (*fact("light_shape") != 0)),
                ("collision", same_volume(&collision_at_origin(&table, id), &collision)),
                ("collides", traits.collides != collision.is_empty()),
                ("full collision", traits.is_full_collision() == (*fact("collision") == 1)),
                ("fluid", json!(traits.fluid) == fluid),
                ("friction", behaviour.friction == single(fact("friction"))),
                ("speed factor", behaviour.speed_factor == single(fact("speed_factor"))),
                ("jump factor", behaviour.jump_factor == single(fact("jump_factor"))),
                // Powder snow is cut out so that it hides no other block's faces.
                ("layer", *fact("layer") == layer || block == "powder_snow"),
                ("colour", wears_colour || has_other_tint || fact("colour").is_null()),
                ("air", traits.is_air == ["air", "cave_air", "void_air"].contains(&&**block)),
            ];
            for (what, _) in checks.into_iter().filter(|(_, holds)| !holds) {
                wrong.entry((block, what)).or_insert_with(|| format!("{what} of {name}"));
            }
        }
    }
    assert!(wrong.is_empty(), "wrong: {:#?}", wrong.values().collect::<Vec<_>>());
    for (alias, block) in game["aliases"].as_object().unwrap() {
        assert_eq!(table.id(alias).unwrap(), table.id(block.as_str().unwrap()).unwrap());
    }
}

/// The built-in state that a block of the movement scenarios stands for.
fn counterpart(name: &str) -> String {
    let number = |text: &str| text.parse::<u8>().unwrap();
    match name.split_once('_').unwrap_or((name, "")) {
        (fluid @ ("water" | "lava"), amount) => format!("{fluid}[level={}]", 8 - number(amount)),
        ("slime" | "honey", _) => format!("{name}_block"),
        ("bed", _) => "red_bed".into(),
        ("slab", half) => format!("stone_slab[type={half}]"),
        ("snow", layers) => format!("snow[layers={layers}]"),
        ("ladder", facing) => format!("ladder[facing={facing}]"),
        ("vines", _) => "vine".into(),
        ("trapdoor", _) => "oak_trapdoor[open=true,facing=north]".into(),
        ("berry", _) => "sweet_berry_bush".into(),
        ("bubbles", way) => format!("bubble_column[drag={}]", way == "down"),
        _ => name.into(),
    }
}

#[test_with::path(../shared/parity/movement/blocks.json)]
#[test]
fn every_block_of_the_movement_scenarios_acts_as_its_counterpart() {
    let bytes = fixture("movement/blocks.json");
    let game: Value = serde_json::from_slice(&bytes).unwrap();
    let table = BlockTable::builtin();
    for (name, facts) in game["blocks"].as_object().unwrap() {
        let id = table.id(&counterpart(name)).unwrap();
        assert!(same_volume(table.collision(id), &boxes(&facts["boxes"], 1.0)), "{name}");
        let fluid = table.traits(id).fluid.map(|f| json!({ "kind": f.kind, "level": f.amount }));
        assert_eq!(json!(fluid), facts["fluid"], "{name}");
        let mut expected = json!(Behaviour::NONE);
        for (key, value) in expected.as_object_mut().unwrap() {
            *value = facts.get(key).unwrap_or(value).clone();
        }
        expected["bounce"] = single(&facts["bounce"]["java-26.2"]).into();
        expected["bounce_1_19_3"] = single(&facts["bounce"]["java-1.19.3"]).into();
        expected["glide_through"] = (name == "vines").into();
        expected["weaving_slowdown"] = json!((name == "cobweb").then_some([0.5, 0.25, 0.5]));
        let harmful = ["lava", "berry", "powder_snow"];
        expected["harmful"] = harmful.iter().any(|start| name.starts_with(start)).into();
        expected["sheds_fluid"] = (name == "ice").into();
        assert_eq!(*table.behaviour(id), serde_json::from_value(expected).unwrap(), "{name}");
    }
}
