//! Positions, boxes and directions.

use voxrt::blocks::ShapeBox;
use voxrt::physics::Look;
use voxrt::{Axis, BlockBox, BlockPos, ColumnPos, Face, SectionPos};

type Vec3 = [f64; 3];

/// A point or a direction, in blocks. Space is right-handed, and +Y is up.
#[closed] #[input] #[output] #[c(vxr_vec3)] #[make([x, y, z])]
struct Vec3 {
    #[get(value[0])] x: f64,
    #[get(value[1])] y: f64,
    #[get(value[2])] z: f64,
}

/// A cell, which spans x to x + 1, and likewise on the other axes.
#[closed] #[input] #[output]
struct BlockPos { x: i32, y: i32, z: i32 }

/// A section of 16 by 16 by 16 cells, counted in sections.
#[closed] #[input] #[output]
struct SectionPos { x: i32, y: i32, z: i32 }

/// A column of sections, counted in sections.
#[closed] #[input] #[output] #[js(Column)] #[make(ColumnPos::new(x, z))]
struct ColumnPos { x: i32, z: i32 }

/// The cells between two opposite corners, both included. In a result, the first is the least.
#[closed] #[input] #[output] #[make(BlockBox::new(from, to))]
struct BlockBox {
    #[get(value.min())] #[js(min)] from: BlockPos,
    #[get(value.max())] #[js(max)] to: BlockPos,
}

/// A box anywhere in space, by its least and its greatest corner.
#[closed] #[input] #[output] #[c(vxr_box)] #[js(Bounds)] #[make(ShapeBox { min, max })]
struct ShapeBox { min: Vec3, max: Vec3 }

/// Where something looks, in degrees. Yaw 0 looks along +Z and 90 along -X; pitch 90 looks down.
#[closed] #[input] #[output] #[make(Look { yaw, pitch })]
struct Look { yaw: f32, pitch: f32 }

/// A side of a cell. The six are numbered as in the game.
enum Face {
    /// The side toward -Y.
    Down,
    /// Toward +Y.
    Up,
    /// Toward -Z.
    North,
    /// Toward +Z.
    South,
    /// Toward -X.
    West,
    /// Toward +X.
    East,
    /// No side, as for a quad at an angle.
    #[nothing] None,
}

enum Axis {
    /// From west to east.
    X,
    /// From down to up.
    Y,
    /// From north to south.
    Z,
}

/// A solid figure of cells: a box with `from` and `to`, a ball with `centre` and `radius`, or a
/// cylinder with `base`, `radius` and `length`.
#[input] #[defaults] #[c(vxr_volume)] #[js(Volume)]
struct VolumeParts {
    /// How many layers a cylinder has. They follow each other toward greater coordinates.
    length: Option<u32>,
    /// A round figure has the cells whose middles are within this many blocks.
    radius: Option<f64>,
    /// One corner of a box.
    from: Option<BlockPos>,
    /// The opposite one. Both are included.
    to: Option<BlockPos>,
    /// The cell at the middle of a ball.
    centre: Option<BlockPos>,
    /// The cell at the middle of a cylinder's first layer.
    base: Option<BlockPos>,
    /// The axis that a cylinder runs along. By default it stands upright.
    axis: Option<Axis>,
}
