//! Figures, the camera that follows a player, and sounds.

use voxrt::figures::{Actor, CameraMode, CameraOptions, CameraView, Crack, FigureBatch, FigureMesh};
use voxrt::figures::{Figures, PlacedBlock, PlayerCamera, SheetId, Sound, SoundKind};

/// Names a sheet: a picture of 64 by 64 pixels. For one client or one set of figures, an id never
/// changes its picture, so a host may keep a texture for each.
#[id(u64)]
struct SheetId;

/// Turns the bodies of a world into triangles and sounds. In each frame, advance it and then draw it.
/// A client has its own.
#[owner]
struct Figures;

/// Follows a player, in the first or the third person. A client has its own.
#[owner]
struct PlayerCamera;

/// Where the camera is.
#[prefix(CAMERA)]
enum CameraMode {
    /// In the player's eyes.
    First,
    /// Behind the player.
    Behind,
    /// In front of the player, looking back.
    Front,
}

/// What a player chooses of a camera.
#[input] #[c(vxr_camera_def)] #[defaults(CameraOptions::default())]
struct CameraOptions {
    /// The default is the first person.
    mode: CameraMode,
    /// The blocks from the eyes in the third person, up to 64, where no wall is nearer: 4 by default.
    distance: f64,
    /// The field of view from top to bottom, from 10 to 130 degrees: 70 by default.
    fov: f32,
    /// Whether the first person's view sways with each step, as by default.
    bobbing: bool,
}

/// What to draw a frame from.
#[input] #[output] #[js(CameraViewInput)] #[js_output(CameraView)]
#[make(CameraView::new([0.0; 3], Look::default()))] #[defaults(CameraView::new([0.0; 3], Look::default()))]
struct CameraView {
    /// Whether it is in the player's eyes, by choice or because a wall leaves no room.
    is_first_person: bool,
    position: Vec3,
    /// Where it looks, in degrees.
    yaw: f32,
    pitch: f32,
    /// The degrees by which its top leans to the right.
    roll: f32,
    /// The field of view from top to bottom, in degrees.
    fov: f32,
}

/// A block that is being broken.
#[closed] #[input] #[output] #[make(Crack { position, progress })]
struct Crack {
    position: BlockPos,
    /// From 0 to 1.
    progress: f32,
}

/// A body as it should be drawn in one frame.
#[input] #[output] #[js(ActorInput)] #[js_output(Actor)]
#[make(Actor::new(BodyId(0), &BodyState::default()))]
struct Actor {
    pose: Pose,
    /// What tells it from the others, from frame to frame.
    #[required] id: BodyId,
    /// `player`, which is the default, `item`, or an entity of a block pack. Any other is a box of its size.
    #[get(Some(value.kind.clone()))] #[set(value.kind = kind)] kind: Option<String>,
    /// Its feet.
    position: Vec3,
    /// Where it looks, in degrees.
    yaw: f32,
    pitch: f32,
    /// Its box. The default is a standing player's.
    #[get(Some(value.size))] #[set(value.size = size)] size: Option<BodySize>,
    /// What its figure is multiplied by. At 1, the default, a texel is 1/16 of a block, and a player is
    /// two blocks high. At 0.9 it fits its body.
    #[or_nonzero] #[get(Some(value.scale))] #[set(value.scale = scale)] scale: Option<f32>,
    /// Each change of this number swings its arm.
    #[set(value.swings = swings as u8)] swings: u32,
    /// The block in its main hand, or the block that a dropped item is.
    held: Option<BlockId>,
    /// The block in its off hand.
    off_held: Option<BlockId>,
    /// The block that it is breaking.
    crack: Option<Crack>,
}

/// A run of indices to draw with one sheet. Leave out the pixels where the sheet is clear.
#[closed] #[output]
struct FigureBatch {
    sheet: SheetId,
    /// Its first index.
    first: u32,
    /// The number of its indices.
    count: u32,
    /// Whether it should cast a shadow. Cracks and the arm in front of the camera should not.
    casts_shadow: bool,
}

/// A block to draw away from its cell, with a mesh of that block alone.
#[closed] #[output]
struct PlacedBlock {
    block: BlockId,
    /// From the cell at the origin to blocks from the camera's position, column by column.
    matrix: [f32; 16],
    /// Its light, as for a vertex.
    levels: [u8; 4],
    /// Whether it should cast a shadow.
    casts_shadow: bool,
}

/// All that a frame has besides the terrain. Triangles are counter-clockwise from outside. In C it holds
/// until the next call that may change what it came from.
#[output]
struct FigureMesh {
    #[get(value.positions.len())] vertex_count: u32,
    #[get(value.indices.len())] index_count: u32,
    /// Three for each triangle.
    #[length(index_count)] indices: Lent<u32>,
    /// Three for each vertex: the blocks from the camera's position.
    #[length(vertex_count)] positions: Lent<[f32; 3]>,
    /// Three for each vertex, of unit length.
    #[length(vertex_count)] normals: Lent<[f32; 3]>,
    /// Two for each vertex, from 0 to 1 in the sheet of its batch, from the top left.
    #[length(vertex_count)] uvs: Lent<[f32; 2]>,
    /// Three for each vertex: what to multiply the sheet by, in linear red, green and blue.
    #[length(vertex_count)] colours: Lent<[f32; 3]>,
    /// Four for each vertex: block light in red, green and blue, and sky light. 255 is level 15.
    #[length(vertex_count)] levels: Lent<[u8; 4]>,
    /// The runs of indices that share a sheet.
    #[count(batch_count)] batches: Vec<FigureBatch>,
    /// The blocks that are held, dropped or falling.
    #[count(block_count)] blocks: Vec<PlacedBlock>,
}

/// What makes a block sound.
#[prefix(SOUND)]
enum SoundKind {
    /// A body steps on it.
    Step,
    /// A body lands on it.
    Land,
    /// It is broken, or taken in a bucket.
    Break,
    /// It is placed or poured.
    Place,
    /// It is opened, or switched on.
    Open,
    /// It is shut, or switched off.
    Close,
    /// A body falls into it, or swims in it.
    Splash,
}

/// A sound to play.
#[closed] #[output]
struct Sound {
    /// Such as `wood_step`: the `sounds` of the block's pack, and the kind.
    name: String,
    kind: SoundKind,
    /// The block that has made it.
    block: BlockId,
    /// Where it comes from.
    position: Vec3,
    /// From 0 to 1.
    volume: f32,
    /// The rate to play it at, which is near 1.
    pitch: f32,
}

/// What the actors have done in a frame.
#[output] #[internal]
struct FigureEvents {
    #[count(sound_count)] sounds: Vec<Sound>,
}
