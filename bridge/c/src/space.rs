//! Points, boxes, and how a game measures.

use voxrt_bridge::{Axis, Bounds, Space};

use crate::boundary::require;
use crate::error::{Error, Result, guarded, vxh_result};

/// The way in which your x grows.
pub const VXH_AXIS_X: u32 = 0;
/// The way in which your y grows.
pub const VXH_AXIS_Y: u32 = 1;
/// The way in which your z grows.
pub const VXH_AXIS_Z: u32 = 2;
/// The way in which your x falls.
pub const VXH_AXIS_NEGATIVE_X: u32 = 3;
/// The way in which your y falls.
pub const VXH_AXIS_NEGATIVE_Y: u32 = 4;
/// The way in which your z falls.
pub const VXH_AXIS_NEGATIVE_Z: u32 = 5;

/// voxrt's own space: a unit to a block, right-handed, +Y up, and counter-clockwise fronts.
pub const VXH_SPACE_VOXRT: u32 = 0;
/// Unity's: a unit to a block, left-handed, +Y up, -Z south, and clockwise fronts.
pub const VXH_SPACE_UNITY: u32 = 1;
/// Unreal's: 100 units to a block, left-handed, +Z up, +Y south, and counter-clockwise fronts.
pub const VXH_SPACE_UNREAL: u32 = 2;
/// Godot's: as voxrt's, but with clockwise fronts.
pub const VXH_SPACE_GODOT: u32 = 3;

/// In the order of their constants.
const AXES: [Axis; 6] =
    [Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];

/// A point, a direction or a velocity.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxh_vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A box along the axes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxh_box {
    /// Its least corner.
    pub min: vxh_vec3,
    /// Its greatest corner.
    pub max: vxh_vec3,
}

/// A rectangle of an image, in pixels.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxh_rectangle {
    /// Its first column.
    pub left: u32,
    /// Its first row. Rows count from the top.
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// How your game measures. The three directions must lie along three different axes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxh_space {
    /// Your units in the side of a block, from a millionth to a million. A player is 1.8 blocks high.
    pub units_per_block: f64,
    /// Where you have voxrt's origin, which is a corner of a block.
    pub origin: vxh_vec3,
    /// The VXH_AXIS_ along which voxrt's +X points.
    pub east: u32,
    /// The one that points up.
    pub up: u32,
    /// The one along which voxrt's +Z points. Blocks are not mirrored if south is to the right of
    /// one who looks east.
    pub south: u32,
    /// Not 0 if the corners of a face must run clockwise for one who sees its front.
    pub clockwise: u32,
}

/// Gives one of the VXH_SPACE_ presets. Its origin is at zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_space_preset(preset: u32, out: *mut vxh_space) -> vxh_result {
    guarded(|| {
        require("out", out)?;
        let own = vxh_space::default();
        out.write(match preset {
            VXH_SPACE_VOXRT => own,
            VXH_SPACE_UNITY => vxh_space { south: VXH_AXIS_NEGATIVE_Z, clockwise: 1, ..own },
            VXH_SPACE_UNREAL => {
                vxh_space { units_per_block: 100.0, up: VXH_AXIS_Z, south: VXH_AXIS_Y, ..own }
            }
            VXH_SPACE_GODOT => vxh_space { clockwise: 1, ..own },
            _ => return Err(Error::no_such_constant("preset", preset)),
        });
        Ok(())
    })
}

impl Default for vxh_space {
    fn default() -> Self {
        Self {
            units_per_block: 1.0,
            origin: vxh_vec3::default(),
            east: VXH_AXIS_X,
            up: VXH_AXIS_Y,
            south: VXH_AXIS_Z,
            clockwise: 0,
        }
    }
}

impl vxh_space {
    pub(crate) fn converted(self) -> Result<Space> {
        let axis = |name, number: u32| {
            AXES.get(number as usize).copied().ok_or_else(|| Error::no_such_constant(name, number))
        };
        Ok(Space {
            units_per_block: self.units_per_block,
            east: axis("east", self.east)?,
            up: axis("up", self.up)?,
            south: axis("south", self.south)?,
            origin: self.origin.into(),
            clockwise: self.clockwise != 0,
        })
    }
}

impl From<[f64; 3]> for vxh_vec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<vxh_vec3> for [f64; 3] {
    fn from(vxh_vec3 { x, y, z }: vxh_vec3) -> Self {
        [x, y, z]
    }
}

impl From<Bounds> for vxh_box {
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl From<vxh_box> for Bounds {
    fn from(vxh_box { min, max }: vxh_box) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl vxh_rectangle {
    pub(crate) fn new([left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self { left, top, width, height }
    }
}
