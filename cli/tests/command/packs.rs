//! Resource packs for the tests.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::{Desk, root};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The folder of the repository's own pack.
pub fn example_pack() -> String {
    root().join("examples/resource-pack/pack").display().to_string()
}

/// The path and the bytes of each file.
pub struct Pack(Vec<(String, Vec<u8>)>);

impl Pack {
    /// Makes `mod:ruby` a cube with a texture of 16 by 16, which each cell turns in one of four ways.
    pub fn of_ruby(texel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        let sides = ["down", "up", "north", "south", "west", "east"];
        let faces = sides.map(|side| (side.into(), json!({ "texture": "#all", "cullface": side })));
        let model = json!({
            "textures": { "all": "mod:block/ruby" },
            "elements": [
                { "from": [0, 0, 0], "to": [16, 16, 16], "faces": serde_json::Map::from_iter(faces) },
            ],
        });
        let variants = [0, 90, 180, 270].map(|y| json!({ "model": "mod:block/ruby", "y": y }));
        let states = json!({ "variants": { "": variants } });

        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, 16, 16);
        encoder.set_color(png::ColorType::Rgba);
        let texels = Vec::from_iter((0..256).flat_map(|index| texel(index % 16, index / 16)));
        encoder.write_header().unwrap().write_image_data(&texels).unwrap();
        Self(vec![
            ("assets/mod/blockstates/ruby.json".into(), states.to_string().into()),
            ("assets/mod/models/block/ruby.json".into(), model.to_string().into()),
            ("assets/mod/textures/block/ruby.png".into(), png),
        ])
    }

    pub fn write_folder(&self, desk: &Desk, folder: &str) {
        for (path, bytes) in &self.0 {
            desk.write(&format!("{folder}/{path}"), bytes);
        }
    }

    pub fn write_zip(&self, desk: &Desk, name: &str) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        desk.write(name, zip.finish().unwrap().into_inner());
    }
}

pub fn is_red([r, g, b]: [i32; 3]) -> bool {
    r > 100 && g < 40 && b < 40
}

pub fn is_blue([r, g, b]: [i32; 3]) -> bool {
    is_red([b, g, r])
}
