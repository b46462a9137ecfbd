//! Loading block packs, and what is said of their mistakes.

use voxrt_core::{BlockError, BlockTable, Layer};

/// The message for a bad pack, which must leave the table alone.
#[track_caller]
fn mistake(pack: &str) -> String {
    let mut table = BlockTable::builtin();
    let states = table.len();
    let error = table.load_pack(&[("my pack.json", pack)]).unwrap_err();
    assert!(matches!(error, BlockError::Pack { .. }));
    assert_eq!(table.len(), states);
    error.to_string()
}

/// A pack with a good block, and then on line 4 a block `lamp` of these keys.
fn lamp(keys: &str) -> String {
    format!("{{ \"blocks\": {{\r\n\"good\": {{}},\r\n\"lamp\": {{\r\n{keys}\r\n}} }} }}")
}

#[test]
fn a_mistake_is_reported_with_file_line_key_and_the_nearest_name() {
    for (keys, message) in [
        (r#""emision": 9"#, "emision: unknown key `emision`; did you mean `emission`?"),
        (r#""color": "x""#, "color: unknown key `color`; did you mean `colour`?"),
        (r#""emission": 16"#, "emission: expected a whole number from 0 to 15, found `16`"),
        (r#""layer": "cutot""#, "layer: unknown layer `cutot`; did you mean `cutout`?"),
        (r#""like": "stoen""#, "like: unknown kind or block `stoen`; did you mean `stone`?"),
        (r#""shape": ["cube", "cub"]"#, "shape[1]: unknown shape `cub`; did you mean `cube`?"),
        (r#""colour": { "top": "red" }"#, "colour.top: write a colour as `#rrggbb` or `#rrggbbaa`"),
        (r#""air": true, "AIR": true"#, "AIR: this key is given twice"),
        (
            r#""properties": { "lit": false }, "when": { "lt=true": { "air": true } }"#,
            "when.lt=true: unknown property `lt`; did you mean `lit`?",
        ),
        (
            r#""properties": { "lit": false }, "defaults": { "lit": "ture" }"#,
            "defaults.lit: unknown value `ture`; did you mean `true`?",
        ),
    ] {
        assert_eq!(mistake(&lamp(keys)), format!("my pack.json:4: blocks.lamp.{message}"));
    }
    assert!(mistake(&lamp(r#""air" true"#)).starts_with("my pack.json:4: this is not JSON"));
    assert!(mistake("").starts_with("my pack.json:1: this is not JSON"));
    assert!(mistake(r#"{ "new": 1, "format": 2 }"#).contains("the only format known"));
}

#[test]
fn a_byte_order_mark_line_ends_and_letter_case_do_not_matter() {
    let clean = lamp(r##""colour": "#ffd080", "layer": "cutout", "like": "oak_slab[type=top]""##);
    let [clean, odd] =
        [clean.replace('\r', ""), format!("\u{feff}{}", clean.to_uppercase())].map(|pack| {
            let mut table = BlockTable::builtin();
            let changes = table.load_pack(&pack).unwrap();
            let id = table.id("Lamp").unwrap();
            (changes, table.name(id), *table.traits(id), table.surfaces(id).to_vec())
        });
    assert_eq!(clean, odd);
    assert_eq!((&*clean.1, clean.2.layer), ("lamp[waterlogged=false]", Layer::Cutout));
}

#[test]
fn a_pack_past_a_limit_is_refused() {
    let list = |count: usize, item: &dyn Fn(usize) -> String| {
        (0..count).map(item).collect::<Vec<_>>().join(",")
    };
    let flags =
        |count| format!(r#""properties": {{ {} }}"#, list(count, &|i| format!(r#""p{i}": true"#)));
    let doubling = list(40, &|i| format!(r#""s{}": ["s{i}", "s{i}"]"#, i + 1));
    let huge = list(17, &|i| format!(r#""b{i}": {{ {} }}"#, flags(16)));
    for (pack, words) in [
        (" ".repeat(9 << 20), "at most 8 MiB"),
        (lamp(&flags(17)), "at most 16 properties"),
        (lamp(r#""properties": { "a": "0..256" }"#), "1 to 256 values"),
        (lamp(r#""properties": { "a": "1..256", "b": "1..256", "c": true }"#), "65536 states"),
        (lamp(r#""shape": [0, 0, 0, 16, 33, 16]"#), "from -16 to 32"),
        (lamp(&format!(r#""shape": {}{}"#, "[".repeat(9999), "]".repeat(9999))), "24 deep"),
        (format!(r#"{{ "shapes": {{ "s0": "cube", {doubling} }} }}"#), "at most 128 boxes"),
        (format!(r#"{{ "blocks": {{ {huge} }} }}"#), "the block table is full"),
    ] {
        let message = mistake(&pack);
        assert!(message.contains(words) && message.len() < 400, "{message}");
    }
}

#[test]
fn a_redefined_block_keeps_its_ids_and_a_placeholder_is_filled() {
    let mut table = BlockTable::builtin();
    let (stone, ore) = (table.id("stone").unwrap(), table.resolve_saved("mod:ore").unwrap());
    let pack = r#"{ "blocks": { "stone": { "like": "stone", "emission": 3 }, "mod:ore": { "emission": 7 } } }"#;
    let changes = table.load_pack(pack).unwrap();
    assert_eq!((changes.added.len(), changes.redefined), (0, vec![stone, ore]));
    assert_eq!([stone, ore].map(|id| table.traits(id).emission), [3, 7]);
    assert_eq!((table.hardness(stone), table.is_placeholder(ore)), (1.5, false));

    let other = r#"{ "blocks": { "stone": { "properties": { "wet": false } } } }"#;
    assert!(mistake(other).contains("must keep its properties"));
    assert!(mistake(r#"{ "blocks": { "air": {} } }"#).contains("`air` cannot be redefined"));
}

#[test]
fn a_saved_name_leads_back_to_its_state_whatever_the_spaces_around_its_parts() {
    let mut blocks = BlockTable::builtin();
    for space in [" ", "\u{b}", "\u{a0}", "\u{feff}", " \u{feff}"] {
        let spaced = |name: &str| name.replace('~', space);
        let log = blocks.resolve_saved(&spaced("~minecraft~:~oak_log~[~axis~=~x~,~]~")).unwrap();
        assert_eq!(blocks.name(log), "oak_log[axis=x]");
        let unknown = blocks.resolve_saved(&spaced("~minecraft~:~oa~")).unwrap();
        assert_eq!((&*blocks.name(unknown), blocks.id("oa")), ("oa", Ok(unknown)));
    }
}

#[test]
fn clones_that_grow_apart_each_keep_their_own_names_and_ids() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut tables = vec![(BlockTable::new(), vec![String::from("air")])];
    for step in 0..3000 {
        let (mut table, mut names) = tables[random.usize(..tables.len())].clone();
        for _ in 0..random.usize(1..20) {
            let number = random.u32(..400);
            let name =
                if number < 300 { format!("#{number:06x}") } else { format!("mod:{number}") };
            let index = names.iter().position(|known| *known == name).unwrap_or(names.len());
            assert_eq!(table.resolve_saved(&name).unwrap().0 as usize, index);
            names.extend((index == names.len()).then_some(name));
        }
        if step % 100 == 0 {
            let name = format!("pack:{step}");
            table.load_pack(&format!(r#"{{ "blocks": {{ "{name}": {{}} }} }}"#)).unwrap();
            names.push(name);
        }
        let slot = random.usize(..8).min(tables.len());
        tables.splice(slot..tables.len().min(slot + 1), [(table, names)]);
    }
    for (table, names) in tables {
        assert_eq!(table.len(), names.len());
        for (id, name) in (0..).map(voxrt_core::BlockId).zip(names) {
            assert_eq!((table.name(id), table.id(&name)), (name.clone(), Ok(id)));
            assert_eq!(table.is_placeholder(id), name.starts_with("mod:"));
            if let Some(hex) = name.strip_prefix('#') {
                let [red, green, blue, _] = table.surfaces(id)[0].colour;
                assert_eq!(format!("{red:02x}{green:02x}{blue:02x}"), hex);
            }
        }
    }
}
