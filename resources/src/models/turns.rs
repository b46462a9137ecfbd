//! Telling when a block's variants are one cube, whose textures are only turned and mirrored.
//!
//! The game hides the repeat of grass and stone so. Quads cannot merge across variants, but they can
//! if the shader turns the texture in each cell:
//!
//! ```text
//!   four variants of grass   ▲ ► ▼ ◄      one quad, and four turns for its tile
//! ```

use voxrt_core::Tile;
use voxrt_core::internal::Wardrobe;
use voxrt_core::internal::wardrobe::{PackFace, PieceSlot, TextureTurn, TileExt};

/// A slot of a piece, whose texture each cell shows in one of some ways.
pub struct TurnedTexture {
    pub piece: usize,
    pub slot: usize,
    pub turns: Vec<TextureTurn>,
}

/// A cube with an overlay on each side, and a few more.
const MAX_FACES: usize = 24;

/// For each face of the first of some weighted pieces, the turn of its texture for each unit of
/// weight, unless it is never turned. It is `None` if the pieces differ in more than that.
pub fn turns_of_faces(
    wardrobe: &Wardrobe,
    weighted: &[(u16, u32)],
) -> Option<Vec<Option<Vec<TextureTurn>>>> {
    let total: usize = weighted.iter().map(|&(weight, _)| usize::from(weight)).sum();
    if weighted.len() < 2 || total > Tile::MAX_TURNS {
        return None;
    }
    let first = faces_of(wardrobe, weighted[0].1)?;
    let mut all_turns = vec![Vec::new(); first.len()];
    for &(weight, piece) in weighted {
        let mut others = faces_of(wardrobe, piece).filter(|others| others.len() == first.len())?;
        for (&(face, slot), turns) in first.iter().zip(&mut all_turns) {
            // The faces of one side come in the same order, however the cube is turned.
            let (other, other_slot) =
                others.remove(others.iter().position(|it| it.0.cull == face.cull)?);
            let is_same = slot == other_slot
                && PackFace { uvs: face.uvs, surface: face.surface, ..other } == face;
            let turn =
                TextureTurn::all().find(|turn| face.uvs.map(|uv| turn.apply(uv)) == other.uvs);
            turns.extend(std::iter::repeat_n(turn.filter(|_| is_same)?, weight.into()));
        }
    }
    let if_turned =
        |turns: Vec<_>| turns.iter().any(|&it| it != TextureTurn::NONE).then_some(turns);
    Some(all_turns.into_iter().map(if_turned).collect())
}

/// The faces of a piece with what they wear, if each is a whole side that shows a whole texture.
fn faces_of(wardrobe: &Wardrobe, piece: u32) -> Option<Vec<(PackFace, PieceSlot)>> {
    let piece = &wardrobe.pieces[piece as usize];
    let faces = &wardrobe.shapes[piece.shape as usize].faces;
    let is_cube =
        (6..=MAX_FACES).contains(&faces.len()) && faces.iter().all(PackFace::is_whole_side);
    is_cube
        .then(|| faces.iter().map(|face| (*face, piece.slots[usize::from(face.surface)])).collect())
}
