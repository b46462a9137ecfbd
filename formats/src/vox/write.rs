//! Writes a `.vox` file. A model has at most 256 voxels a side, so the box is cut into *tiles* of that
//! size, and a scene puts each in its place.
//!
//! dot_vox can write too, but lists the keys of a dictionary in an order that differs from run to run.

use std::collections::BTreeMap;

use foldhash::HashSet;
use voxrt_core::{BlockId, BlockPos};
use voxrt_runtime::internal::check_allocatable;

use super::MAGIC;
use super::written_palette::Palette;
use crate::export::{ExportError, Look, Loss, Losses, Model};
use crate::structure::MAX_SECTIONS;

const VERSION: i32 = 200;
const TILE_SIDE: i32 = 256;
/// The most voxels in a file, whose bytes are then half of what we read.
const MAX_VOXELS: usize = 1 << 27;
/// Stands for no node and no layer.
const NONE: i32 = -1;
const MAX_LIGHT: f32 = 15.0;

/// The voxels of each tile, by its least corner. Each is x, y, z and an entry of the palette.
type Tiles = BTreeMap<[i32; 3], Vec<[u8; 4]>>;

pub(crate) fn file(model: &Model, losses: &mut Losses) -> Result<Vec<u8>, ExportError> {
    let voxels = usize::try_from(model.block_count()).unwrap_or(usize::MAX);
    model.format.check_count("blocks", voxels, MAX_VOXELS)?;
    // Each voxel is in a tile and in the file, and both double as they grow.
    check_allocatable(voxels.saturating_mul(4 * size_of::<[u8; 4]>()))?;
    let palette = Palette::of(model, losses);
    losses.add(Loss::BlockEntities, model.block_entities().count() as u64);
    losses.add(Loss::Biomes, model.biomes_to_lose());

    // The file's z is up, and its y is to the north.
    let [width, height, length] = model.size().map(|side| side as i32);
    let size = [width, length, height];
    let tiles = tiles_of(model, &palette);
    model.format.check_count("sections with blocks", section_count(&tiles), MAX_SECTIONS)?;
    let size_of_tile =
        |corner: [i32; 3]| [0, 1, 2].map(|at| (size[at] - corner[at]).min(TILE_SIDE));

    let mut file = Chunks([MAGIC, &VERSION.to_le_bytes()].concat());
    file.add(b"MAIN", &[]);
    let children_start = file.0.len();
    for (&corner, voxels) in &tiles {
        file.add(b"SIZE", &[&words(&size_of_tile(corner))]);
        file.add(b"XYZI", &[&words(&[voxels.len() as i32]), voxels.as_flattened()]);
    }
    // A model is placed by its middle. The whole stands on the middle of the editor's ground.
    let middle = [width / 2, length / 2, 0];
    let place = |&corner: &[i32; 3]| {
        [0, 1, 2].map(|at| corner[at] + size_of_tile(corner)[at] / 2 - middle[at])
    };
    file.add_scene(&Vec::from_iter(tiles.keys().map(place)));
    file.add_palette(&palette.entries);

    let children_bytes = (file.0.len() - children_start) as u32;
    file.0[children_start - size_of::<u32>()..children_start]
        .copy_from_slice(&children_bytes.to_le_bytes());
    Ok(file.0)
}

/// A file needs a model, so there is at least one tile, even if it is empty.
fn tiles_of(model: &Model, palette: &Palette) -> Tiles {
    let length = model.size()[2] as i32;
    let mut tiles = Tiles::new();
    for (part, section) in model.parts() {
        let entry_of = |id: BlockId| palette.entry_of_id[id.0 as usize];
        if section.counts().all(|(id, _)| entry_of(id) == 0) {
            continue;
        }
        for cell in part.cells() {
            let entry = entry_of(section.get(cell.local()));
            if entry != 0 {
                let [x, y, z] = model.offset_of(cell);
                let voxel = [x, length - 1 - z, y];
                let [x, y, z] = voxel.map(|at| (at % TILE_SIDE) as u8);
                tiles
                    .entry(voxel.map(|at| at - at % TILE_SIDE))
                    .or_default()
                    .push([x, y, z, entry]);
            }
        }
    }
    // Their order would otherwise show where the world's sections were.
    for voxels in tiles.values_mut() {
        voxels.sort_unstable_by_key(|&voxel| u32::from_le_bytes(voxel) << 8);
    }
    if tiles.is_empty() {
        tiles.insert([0; 3], Vec::new());
    }
    tiles
}

/// How many sections the voxels lie in when they are read back, with their least corner at the origin.
fn section_count(tiles: &Tiles) -> usize {
    let cells = || {
        tiles.iter().flat_map(|(&[left, front, bottom], voxels)| {
            voxels.iter().map(move |voxel| {
                let [x, y, z, _] = voxel.map(i32::from);
                [left + x, bottom + z, -(front + y)]
            })
        })
    };
    let least =
        cells().fold([i32::MAX; 3], |least, cell| [0, 1, 2].map(|at| least[at].min(cell[at])));
    let sections =
        cells().map(|cell| BlockPos::from([0, 1, 2].map(|at| cell[at] - least[at])).section());
    // Collecting them would reserve room for one in each cell.
    let mut distinct = HashSet::default();
    sections.for_each(|pos| _ = distinct.insert(pos));
    distinct.len()
}

/// The bytes of a file so far.
struct Chunks(Vec<u8>);

impl Chunks {
    /// Adds a chunk that has no children.
    fn add(&mut self, id: &[u8; 4], content: &[&[u8]]) {
        let length: usize = content.iter().map(|part| part.len()).sum();
        self.0.extend(id);
        self.0.extend(words(&[length as i32, 0]));
        content.iter().for_each(|part| self.0.extend_from_slice(part));
    }

    /// Adds a root, a group under it, and in that a transform and a shape for each model.
    fn add_scene(&mut self, places: &[[i32; 3]]) {
        let transforms = Vec::from_iter((0..places.len() as i32).map(|model| 2 + 2 * model));
        self.add_transform(0, NONE, &[]);
        self.add(
            b"nGRP",
            &[&words(&[1]), &dictionary(&[]), &words(&[places.len() as i32]), &words(&transforms)],
        );
        for ((model, node), [x, y, z]) in (0..).zip(transforms).zip(places) {
            self.add_transform(node, 0, &[("_t", &format!("{x} {y} {z}"))]);
            self.add(
                b"nSHP",
                &[&words(&[node + 1]), &dictionary(&[]), &words(&[1, model]), &dictionary(&[])],
            );
        }
        self.add(b"LAYR", &[&words(&[0]), &dictionary(&[]), &words(&[NONE])]);
    }

    /// Adds a transform of one frame, whose child is the next node.
    fn add_transform(&mut self, node: i32, layer: i32, frame: &[(&str, &str)]) {
        let links = words(&[node + 1, NONE, layer, 1]);
        self.add(b"nTRN", &[&words(&[node]), &dictionary(&[]), &links, &dictionary(frame)]);
    }

    fn add_palette(&mut self, entries: &[Look]) {
        let mut colours = [[0, 0, 0, u8::MAX]; 256];
        for (colour, look) in colours.iter_mut().zip(entries) {
            colour[..3].copy_from_slice(&look.colour[..3]);
        }
        self.add(b"RGBA", &[colours.as_flattened()]);
        for (entry, look) in (1..).zip(entries) {
            if let Some(material) = material_of(look) {
                self.add(b"MATL", &[&words(&[entry]), &material]);
            }
        }
    }
}

/// The dictionary for glass or for a lamp. Its figure lies in the middle of those that are read as this
/// alpha or this level of light. Older editors look for it in `_weight`.
fn material_of(look: &Look) -> Option<Vec<u8>> {
    if look.is_glass {
        let clearness = format!("{:.4}", (f32::from(u8::MAX - look.colour[3]) + 0.5) / 255.0);
        let [trans, alpha, weight] = ["_trans", "_alpha", "_weight"].map(|key| (key, &*clearness));
        return Some(dictionary(&[("_type", "_glass"), trans, alpha, weight]));
    }
    (look.emission > 0).then(|| {
        let strength = format!("{:.4}", (f32::from(look.emission) - 0.5) / MAX_LIGHT);
        dictionary(&[("_type", "_emit"), ("_emit", &strength), ("_weight", &strength)])
    })
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn dictionary(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = words(&[pairs.len() as i32]);
    for text in pairs.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend(words(&[text.len() as i32]));
        bytes.extend(text.as_bytes());
    }
    bytes
}
