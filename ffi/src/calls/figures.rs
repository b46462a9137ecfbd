//! Figures, skins, sounds and the camera that follows a player. A skin crosses as its pixels.

use voxrt::figures::Skin;

use crate::calls::prelude::*;

/// The pixels along each side of a skin, and of every other sheet.
pub const VXR_SHEET_SIDE: u32 = 64;
/// The bytes of one: sRGB and alpha, row by row from the top.
pub const VXR_SHEET_BYTES: u32 = 16384;

const _: () = assert!(VXR_SHEET_BYTES as usize == Skin::BYTES);

/// The skin with some pixels, or with none the default one.
pub(crate) fn skin_of(pixels: &[u8]) -> Result<Skin> {
    if pixels.is_empty() { Ok(Skin::default()) } else { Ok(Skin::from_pixels(pixels)?) }
}

pub(crate) fn give_sheet(sheet: Option<&[u8]>, pixels: Room<u8>) -> Result {
    let stale = || Error::new(VXR_ERROR_STALE_ID, "there is no sheet with this id, or no longer");
    pixels.set(sheet.ok_or_else(stale)?.iter().copied())
}

fn give_skin(skin: &Skin, pixels: Room<u8>, is_slim: Optional<bool>) -> Result {
    give_sheet(Some(skin.pixels()), pixels)?;
    is_slim.set(skin.is_slim())
}

/// Writes the VXR_SHEET_BYTES of a skin as an avatar wears it, from `given` pixels of 64 by 64 or the
/// older 64 by 32. With none, it is voxrt's own skin. The optional `is_slim` gets whether its arms are
/// three pixels wide.
pub fn skin_from_pixels(given: &[u8], pixels: Room<u8>, is_slim: Optional<bool>) -> Result {
    give_skin(&skin_of(given)?, pixels, is_slim)
}

/// The same from the bytes of a PNG file. Any other file or size gives VXR_ERROR_UNSUPPORTED.
#[cfg(not(target_family = "wasm"))]
pub fn skin_read(png: &[u8], pixels: Room<u8>, is_slim: Optional<bool>) -> Result {
    give_skin(&voxrt::resources::read_skin(png)?, pixels, is_slim)
}

/// The actor of a body, with its kind and with empty hands.
pub fn world_actor(world: &World, body: BodyId, actor: Out<Actor>) -> Result {
    actor.set(Actor::of(world, body)?)
}

/// Makes figures with no actor yet.
pub fn figures_new(figures: Out<Figures>) -> Result {
    figures.set(Figures::new())
}

/// Dresses an actor in a skin of these pixels, or with none in the default skin again. A skin is kept
/// until then, also while its actor is away.
pub fn figures_set_skin(figures: &mut Figures, actor: BodyId, pixels: &[u8]) -> Result {
    let skin = (!pixels.is_empty()).then(|| skin_of(pixels)).transpose()?;
    Ok(figures.set_skin(actor, skin))
}

/// Moves on by a frame, at whose end there are these actors. The optional `events` gets the sounds that
/// they have made.
pub fn figures_advance(
    figures: &mut Figures,
    world: &World,
    seconds: f64,
    actors: Vec<Actor>,
    events: Optional<FigureEvents>,
) -> Result {
    events.set(FigureEvents { sounds: figures.advance(world, seconds, actors)? })
}

/// Makes the triangles of the actors and their cracks, and of the world's colliders and falling blocks.
/// In the first person, `own` is the actor whose eyes the camera is in, or 0: only its hands show.
pub fn figures_draw(
    figures: &mut Figures,
    world: &World,
    view: CameraView,
    own: Option<BodyId>,
    mesh: Out<FigureMesh>,
) -> Result {
    mesh.set(figures.draw(world, &view, own)?)
}

/// Writes the VXR_SHEET_BYTES of a sheet. That of a skin which has been taken off is stale.
pub fn figures_sheet(figures: &Figures, sheet: SheetId, pixels: Room<u8>) -> Result {
    give_sheet(figures.sheet(sheet), pixels)
}

/// The sound that a block makes at a point, at full volume.
pub fn blocks_sound(
    blocks: &Table,
    block: BlockId,
    kind: SoundKind,
    position: Vec3,
    sound: Out<Sound>,
) -> Result {
    sound.set(Sound::of(blocks, block, kind, position))
}

/// Makes a camera with the default options.
pub fn player_camera_new(camera: Out<PlayerCamera>) -> Result {
    camera.set(PlayerCamera::new())
}

/// Changes all of its options.
pub fn player_camera_set(camera: &mut PlayerCamera, def: CameraOptions) -> Result {
    Ok(camera.set_options(def)?)
}

/// Moves it on by a frame, at whose end a body's eyes are at a point and look one way. For smooth
/// motion, those lie between two ticks.
pub fn player_camera_follow(
    camera: &mut PlayerCamera,
    world: &World,
    seconds: f64,
    body: BodyState,
    eye: Vec3,
    look: Look,
    view: Out<CameraView>,
) -> Result {
    view.set(camera.follow(world, seconds, &body, eye, look)?)
}
