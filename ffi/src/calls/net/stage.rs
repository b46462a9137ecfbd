//! What a client shows besides the terrain.

use crate::calls::figures::{give_sheet, skin_of};
use crate::calls::prelude::*;

/// What to draw this frame from. Walls, bobbing and the wider view of a sprint are worked in.
pub fn client_camera(client: &Playing, view: Out<CameraView>) -> Result {
    view.set(client.client.camera())
}

/// Changes all the options of its camera, from the next frame on.
pub fn client_set_camera(client: &mut Playing, def: CameraOptions) -> Result {
    Ok(client.client.set_camera(def)?)
}

/// All that this frame has besides the terrain, from the position of its camera: the other bodies, its
/// own player or that one's hands, colliders, falling blocks and cracks.
pub fn client_figures(client: &mut Playing, mesh: Out<FigureMesh>) -> Result {
    mesh.set(client.client.figures())
}

/// Writes the VXR_SHEET_BYTES of a sheet that its figures have just named.
pub fn client_sheet(client: &Playing, sheet: SheetId, pixels: Room<u8>) -> Result {
    give_sheet(client.client.sheet(sheet), pixels)
}

/// Dresses the player in a skin of these pixels, or with none in the default skin. Others see it
/// through the server. It keeps the skin over later connections.
pub fn client_set_skin(client: &mut Playing, pixels: &[u8]) -> Result {
    Ok(client.client.set_skin(skin_of(pixels)?))
}
