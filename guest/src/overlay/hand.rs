//! The first person's arm, and what its hands hold.
//!
//! The camera is at the origin and looks along +Z, so the right hand is toward −X.

use glam::{Affine3A, Vec2, Vec3};
use voxrt_bridge::{Batch, Layer, Quad, Texture};
use voxrt_figures::internal::{FirstPerson, StageExt};
use voxrt_figures::{CameraOptions, SheetId};
use voxrt_net::{Client, Hand, Slot};

use super::canvas::{CLEAR, Canvas, Rect};
use super::icons::{lit, shade_of};
use super::painter::Painter;
use super::raster::{Face, Projected, Texels, rasterise};
use super::sprites::{self, Art, FULL_PULL, Sprite};
use crate::drawing::Baker;

/// The id by which the arm's quads name the player's skin.
const SKIN: u32 = Texture::ATLAS + 1;
const SKIN_SIDE: usize = 64;
/// What comes nearer to the camera than this many blocks is left out.
const NEAR_PLANE: f32 = 0.02;
/// The seconds that drawing a bow takes.
const PULL_SECONDS: f64 = 1.0;
/// The steps in which a tool sways and swings, and in which the day dawns. A finer change does not show.
const MOTION_STEPS: f64 = 256.0;
const DAYLIGHT_STEPS: f32 = 32.0;

/// The blocks by which a stride and a swing move a tool, as they do the arm.
const SWAY: f32 = 0.03;
const SWING_REACH: Vec3 = Vec3::new(0.28, 0.06, 0.15);
/// The degrees by which a swing leans it toward the middle, and dips it forward.
const SWING_LEAN: f32 = 40.0;
const SWING_DIP: f32 = 25.0;
/// Of a tool, in the dots of its sprite.
const THICKNESS: f32 = 0.7;

/// The light where there is no other, so that a hand can always be made out.
const AMBIENT: Vec3 = Vec3::splat(0.05);
const MOONLIGHT: Vec3 = Vec3::new(0.08, 0.1, 0.18);
const LAMPLIGHT: Vec3 = Vec3::new(1.3, 1.0, 0.65);

/// All that the picture of one hand follows from.
#[derive(PartialEq)]
pub struct ShownHand {
    hand: Hand,
    /// The arm, or the block that it holds.
    batches: Vec<Batch>,
    skin: Option<SheetId>,
    tool: Option<Art>,
    /// How a tool moves: see [`FirstPerson`].
    stride: f32,
    swing: f32,
    /// The light at the player, as a vertex has it.
    levels: [u8; 4],
    /// From 0 at night to 1.
    daylight: f32,
}

impl ShownHand {
    /// A hand of a client's player, who has been using an item for so many seconds.
    pub fn of(
        client: &mut Client,
        painter: &mut Painter,
        hand: Hand,
        hour: f32,
        used_for: f64,
    ) -> Option<Self> {
        let tool = tool_in(client, painter, hand, used_for);
        let FirstPerson { mesh, stride, swing } = client.first_person()?;
        // The mesh has the main hand's arm or block, and then any block of the off hand.
        let skin = mesh.batches.first().map(|arm| arm.sheet);
        let mut blocks = mesh.blocks.iter();
        let main_block = if skin.is_none() { blocks.next() } else { None };
        let block = if hand == Hand::Main { main_block } else { blocks.next() };

        let mut baker = Baker::default();
        match block {
            Some(block) => baker.add_block(block, Vec3::ZERO, &mut painter.looks),
            None if tool.is_some() => {}
            None if hand == Hand::Main => baker.add_sheets(mesh, Vec3::ZERO, |_| Some(SKIN)),
            None => return None,
        }
        let stepped = |share: f64| ((share * MOTION_STEPS).round() / MOTION_STEPS) as f32;
        Some(Self {
            hand,
            batches: baker.finish(),
            skin,
            tool,
            stride: stepped(stride),
            swing: if hand == Hand::Main { stepped(swing) } else { 0.0 },
            levels: main_block.map(|block| block.levels).or(mesh.levels.first().copied())?,
            daylight: daylight_at(hour),
        })
    }

    pub fn paint(&self, client: &Client, painter: &Painter) -> Canvas {
        let lens = Lens::new(painter.gui.pixels);
        let skin = self.skin.and_then(|sheet| client.sheet(sheet));
        let skin = skin.map(|bytes| Texels { width: SKIN_SIDE, texels: bytes.as_chunks().0 });
        let mut faces = Vec::new();
        if let Some(art) = self.tool {
            self.add_tool(&mut faces, &lens, art);
        }
        for batch in &self.batches {
            let texels = if batch.texture == SKIN { skin } else { Some(painter.atlas.texels()) };
            faces.extend(batch.quads.iter().filter_map(|Quad(corners)| {
                let normal = Vec3::from(corners[0].normal.map(f32::from));
                Some(Face {
                    corners: lens.project(corners.map(|vertex| vertex.position.into()))?,
                    uvs: corners.map(|vertex| vertex.uv),
                    texels: texels?,
                    colour: lit(corners[0].colour, self.light_on(normal, corners[0].light)),
                    is_translucent: batch.layer == Layer::Translucent,
                })
            }));
        }
        rasterise(&faces, painter.gui.pixels)
    }

    /// Adds a sprite as a slab, in which each dot is a box.
    fn add_tool(&self, faces: &mut Vec<Face>, lens: &Lens, art: Art) {
        let sprite = Sprite::of(art);
        let placing = self.placing_of(art);
        for ([x, y], colour) in sprite.dots() {
            let middle = Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0);
            for outward in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
                let neighbour = [x + outward.x as i32, y + outward.y as i32];
                if outward.z == 0.0 && sprite.at(neighbour) != CLEAR {
                    continue;
                }
                let across = Vec3::new(outward.y, outward.z, outward.x);
                let along = outward.cross(across);
                let corners = [-across - along, across - along, across + along, along - across]
                    .map(|corner| placing.transform_point3(middle + (outward + corner) / 2.0));
                // A sprite has its shading painted in, so only its rim is shaded.
                let normal =
                    if outward.z == 0.0 { placing.transform_vector3(outward) } else { Vec3::Y };
                faces.extend(lens.project(corners).map(|corners| Face {
                    corners,
                    uvs: [[0.0; 2]; 4],
                    texels: Texels::WHITE,
                    colour: lit(colour, self.light_on(normal, self.levels)),
                    is_translucent: false,
                }));
            }
        }
    }

    /// From the dots of a sprite to the space of the camera.
    fn placing_of(&self, art: Art) -> Affine3A {
        let grip = Grip::of(art);
        let Self { hand, stride, swing, .. } = *self;
        let side = if hand == Hand::Main { 1.0 } else { -1.0 };
        let sway = Vec3::new(stride, -stride.abs(), 0.0) * SWAY;
        let reach = SWING_REACH * swing;
        let place = grip.place * Vec3::new(side, 1.0, 1.0) + sway + reach;
        // In the off hand it is turned over, which shows its mirror image.
        let turn = if hand == Hand::Main { grip.turn } else { 180.0 - grip.turn };
        Affine3A::from_translation(place)
            * Affine3A::from_rotation_z((-SWING_LEAN * swing).to_radians())
            * Affine3A::from_rotation_x((SWING_DIP * swing).to_radians())
            * Affine3A::from_rotation_y(turn.to_radians())
            * Affine3A::from_rotation_z((180.0 + grip.roll).to_radians())
            * Affine3A::from_scale(
                Vec3::new(1.0, 1.0, THICKNESS) * grip.size / sprites::SIDE as f32,
            )
            * Affine3A::from_translation(-grip.dot.extend(0.0))
    }

    fn light_on(&self, normal: Vec3, [red, green, blue, sky]: [u8; 4]) -> Vec3 {
        let from_sky = MOONLIGHT.lerp(Vec3::ONE, self.daylight) * brightness(sky);
        let from_lamps = LAMPLIGHT * Vec3::from([red, green, blue].map(brightness));
        let light = (AMBIENT + from_sky + from_lamps).min(Vec3::ONE);
        light * shade_of(normal.normalize_or_zero())
    }
}

/// The picture of what a hand holds, if that is no block.
fn tool_in(client: &Client, painter: &Painter, hand: Hand, used_for: f64) -> Option<Art> {
    let state = client.hands();
    let slot = if hand == Hand::Main { state.selected } else { Slot::OFF_HAND };
    let item = &state.items[slot.index()];
    if item.is_empty() || item.block.is_some() {
        return None;
    }
    match painter.art_of(item) {
        Art::Bow(_) if state.in_use == Some(hand) => {
            let share = (used_for / PULL_SECONDS).min(1.0);
            Some(Art::Bow(1 + (share * f64::from(FULL_PULL - 1)) as u8))
        }
        art => Some(art),
    }
}

/// How the right hand holds a sprite.
struct Grip {
    /// The point of the sprite that it holds.
    dot: Vec2,
    /// Where that is, in blocks.
    place: Vec3,
    /// The blocks along a side of the sprite.
    size: f32,
    /// The degrees by which the sprite is turned clockwise in its plane.
    roll: f32,
    /// The degrees by which its right edge is then turned away from the camera.
    turn: f32,
}

impl Grip {
    fn of(art: Art) -> Self {
        let (dot, place, size, roll, turn) = match art {
            Art::Sword => ([3.5, 12.5], [-0.72, -0.6, 0.95], 0.6, -34.0, 124.0),
            Art::Bow(0) => ([5.0, 5.0], [-0.66, -0.44, 1.05], 0.6, -32.0, -48.0),
            Art::Bow(_) => ([5.0, 5.0], [-0.27, -0.2, 1.05], 0.58, -36.0, -58.0),
            Art::Bucket | Art::Pouch => ([8.0, 8.0], [-0.66, -0.53, 0.95], 0.46, 0.0, -12.0),
        };
        Self { dot: dot.into(), place: place.into(), size, roll, turn }
    }
}

/// The perspective of the default field of view.
struct Lens {
    middle: Vec2,
    /// The pixels that a block spans at a depth of one block.
    focal_length: f32,
}

impl Lens {
    fn new(overlay: Rect) -> Self {
        /// On a screen that is narrower than this, the hands shrink and keep to the bottom.
        const LEAST_ASPECT: f32 = 1.5;
        let [width, height] = [overlay.width() as f32, overlay.height() as f32];
        let half_height = height.min(width / LEAST_ASPECT) / 2.0;
        let half_tangent = (CameraOptions::default().fov.to_radians() / 2.0).tan();
        let middle = Vec2::new(width / 2.0, height - half_height);
        Self { middle, focal_length: half_height / half_tangent }
    }

    fn project(&self, corners: [Vec3; 4]) -> Option<[Projected; 4]> {
        let project = |corner: Vec3| {
            let weight = corner.z.recip();
            let pixel = self.middle - corner.truncate() * weight * self.focal_length;
            Projected { pixel, nearness: weight, weight }
        };
        corners.iter().all(|corner| corner.z > NEAR_PLANE).then(|| corners.map(project))
    }
}

/// The game's curve from a level of light, of which 255 is the most, to a brightness.
fn brightness(level: u8) -> f32 {
    let level = f32::from(level) / 255.0;
    level / (4.0 - 3.0 * level)
}

/// The sun rises at six and sets at eighteen. An hour that is no number is noon.
fn daylight_at(hour: f32) -> f32 {
    /// How fast the day comes as the sun rises.
    const DAWN_RATE: f32 = 2.0;
    let sun_height =
        if hour.is_finite() { -(hour / 24.0 * std::f32::consts::TAU).cos() } else { 1.0 };
    let daylight = (0.5 + DAWN_RATE * sun_height).clamp(0.0, 1.0);
    (daylight * DAYLIGHT_STEPS).round() / DAYLIGHT_STEPS
}
