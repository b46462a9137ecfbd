//! From a stack of packs to a wardrobe and its textures.

use voxrt_core::internal::wardrobe::{FormerTexture, PackTexture, TileExt};
use voxrt_core::internal::{BiomePalette, BiomeTint, Wardrobe};

use crate::files::{Name, Stack};
use crate::models::{Looks, TurnedTexture};
use crate::textures::{Sprites, Textures, read_colormap};
use crate::{ResourceError, ResourcePack, ResourceReport};

/// A line for each texture name that built-in blocks once wore. Its first lines explain its columns.
const FORMER_NAMES: &str = include_str!("former_names.txt");

pub struct Loaded {
    pub wardrobe: Wardrobe,
    pub textures: Textures,
    pub report: ResourceReport,
}

pub fn load(packs: &[ResourcePack]) -> Result<Loaded, ResourceError> {
    let mut stack = Stack::open(packs)?;
    let mut sprites = Sprites::new(&mut stack);
    let Looks { mut wardrobe, turned_textures, model_count } =
        Looks::read(&mut stack, &mut sprites);
    sprites.read_all_of_blocks(&mut stack);
    sprites.check_memory()?;
    wardrobe.texture_names = sprites.names();
    add_former_names(&mut wardrobe, &sprites);
    add_palette(&mut wardrobe, &mut stack);

    let texture_count = sprites.len();
    let (textures, pack_textures) = sprites.into_textures(&mut stack);
    wardrobe.textures = pack_textures;
    add_turned_textures(&mut wardrobe, turned_textures);
    wardrobe.texture_bytes = textures.memory_bytes() as u64;
    let report = ResourceReport {
        packs: stack.pack_names(),
        blocks: wardrobe.blocks.len(),
        models: model_count,
        textures: texture_count,
        texture_bytes: textures.memory_bytes(),
        problems: stack.into_problems(),
    };
    Ok(Loaded { wardrobe, textures, report })
}

/// Lists each texture that is turned by position once more, and has its pieces wear that.
fn add_turned_textures(wardrobe: &mut Wardrobe, turned: Vec<TurnedTexture>) {
    let mut known = foldhash::HashMap::default();
    for TurnedTexture { piece, slot, turns } in turned {
        let Some(texture) = &mut wardrobe.pieces[piece].slots[slot].texture else { continue };
        *texture = *known.entry((*texture, turns)).or_insert_with_key(|(plain, turns)| {
            let plain = wardrobe.textures[*plain as usize].clone();
            wardrobe.textures.push(PackTexture { tile: plain.tile.with_turns(turns), ..plain });
            wardrobe.textures.len() as u32 - 1
        });
    }
}

/// Makes a texture under a former name dress the blocks that wore it, and makes a former name that
/// no pack has lead to the texture that took its place.
fn add_former_names(wardrobe: &mut Wardrobe, sprites: &Sprites) {
    let find = |name: &str| sprites.find(&Name::of_block_texture(name));
    for line in FORMER_NAMES.lines().filter(|line| !line.starts_with('#')) {
        let [old, new_names, blocks] = Vec::from_iter(line.split(' '))[..] else { continue };
        let Some(former) = find(old) else {
            let new = new_names.split(',').find_map(find);
            wardrobe
                .texture_names
                .extend(new.map(|new| (Name::of_block_texture(old).into(), new.index)));
            continue;
        };
        // A model that wears it shows that the pack means something else by the name.
        let wins =
            |new: &&str| !former.is_worn && find(new).is_none_or(|new| new.rank <= former.rank);
        for new in new_names.split(',').filter(wins) {
            wardrobe.former_textures.extend(blocks.split(',').map(|block| FormerTexture {
                block: if block == "=" { old } else { block }.into(),
                replaces: new.into(),
                texture: former.index,
            }));
        }
    }
    wardrobe.texture_names.sort();
}

fn add_palette(wardrobe: &mut Wardrobe, stack: &mut Stack) {
    let maps = ["grass", "foliage", "dry_foliage"].map(|name| {
        let tint = BiomeTint::named(name).expect("each is a tint");
        (tint, read_colormap(stack, name))
    });
    let palette = BiomePalette::from_colormaps(&|tint, x, y| {
        let (_, map) = maps.iter().find(|(known, _)| *known == tint)?;
        let [red, green, blue, _] = map.as_ref()?.pixel(x.into(), y.into());
        Some([red, green, blue])
    });
    for tint in maps.iter().map(|(tint, _)| *tint).chain([BiomeTint::Water]) {
        wardrobe.tint_colours[tint as usize] = palette.default_colour(tint);
    }
    wardrobe.palette = palette.into();
}
