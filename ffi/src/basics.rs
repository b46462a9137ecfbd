//! The version, positions, and bytes that the library hands out.

use voxrt::blocks::ShapeBox;
use voxrt::{BlockBox, BlockPos, ColumnPos, SectionPos};

use crate::boundary::*;

/// The major version of this header. A program runs with any later release that has the same.
pub const VXR_VERSION_MAJOR: u32 = 0;
/// Its minor version.
pub const VXR_VERSION_MINOR: u32 = 1;
/// Its patch version.
pub const VXR_VERSION_PATCH: u32 = 0;

/// The side of a cell toward -Y. The six are numbered as in the game.
pub const VXR_FACE_DOWN: u32 = 0;
/// Toward +Y.
pub const VXR_FACE_UP: u32 = 1;
/// Toward -Z.
pub const VXR_FACE_NORTH: u32 = 2;
/// Toward +Z.
pub const VXR_FACE_SOUTH: u32 = 3;
/// Toward -X.
pub const VXR_FACE_WEST: u32 = 4;
/// Toward +X.
pub const VXR_FACE_EAST: u32 = 5;
/// No side, as for a quad at an angle.
pub const VXR_FACE_NONE: u32 = 6;

/// The cells in a section.
pub const VXR_SECTION_VOLUME: usize = 4096;

/// 0 is false, and all else true. Results are 0 or 1.
pub type vxr_bool = u8;

/// A cell, which spans x to x + 1, and likewise on the other axes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_block_pos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A section of 16 by 16 by 16 cells, counted in sections.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_section_pos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A column of sections, counted in sections.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_column_pos {
    pub x: i32,
    pub z: i32,
}

/// A point or a direction, in blocks.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// The cells between two opposite corners, both included. In a result, `from` is the least.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_block_box {
    pub from: vxr_block_pos,
    pub to: vxr_block_pos,
}

/// A box anywhere in space, by its least and its greatest corner.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_box {
    pub min: vxr_vec3,
    pub max: vxr_vec3,
}

/// Bytes that the library has made, such as a file or a message.
pub struct vxr_bytes(pub Vec<u8>);

macro_rules! triples {
    ($($ours:ident: $theirs:ty),*) => {$(
        impl From<$ours> for $theirs {
            #[inline]
            fn from($ours { x, y, z }: $ours) -> Self {
                [x, y, z].into()
            }
        }

        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                let [x, y, z] = value.into();
                Self { x, y, z }
            }
        }
    )*};
}

triples!(vxr_block_pos: BlockPos, vxr_section_pos: SectionPos, vxr_vec3: [f64; 3]);

impl From<vxr_column_pos> for ColumnPos {
    fn from(pos: vxr_column_pos) -> Self {
        Self::new(pos.x, pos.z)
    }
}

impl From<vxr_block_box> for BlockBox {
    fn from(cells: vxr_block_box) -> Self {
        Self::new(cells.from, cells.to)
    }
}

impl From<BlockBox> for vxr_block_box {
    fn from(cells: BlockBox) -> Self {
        Self { from: cells.min().into(), to: cells.max().into() }
    }
}

impl From<ShapeBox> for vxr_box {
    fn from(shape: ShapeBox) -> Self {
        Self { min: shape.min.into(), max: shape.max.into() }
    }
}

/// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_version() -> u32 {
    VXR_VERSION_MAJOR * 1_000_000 + VXR_VERSION_MINOR * 1000 + VXR_VERSION_PATCH
}

/// Where the bytes lie and how many they are. They hold until `bytes` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_bytes_view(
    bytes: *const vxr_bytes,
    data: *mut *const u8,
    size: *mut usize,
) -> vxr_result {
    call(|| {
        let (bytes, size) = (&object("bytes", bytes)?.0, Out::new("size", size)?);
        Out::new("data", data)?.set(bytes.as_ptr())?;
        size.set(bytes.len())
    })
}

/// Frees bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_bytes_free(bytes: *mut vxr_bytes) {
    free(bytes);
}

#[test]
fn the_header_has_the_version_of_the_package() {
    let version = format!("{VXR_VERSION_MAJOR}.{VXR_VERSION_MINOR}.{VXR_VERSION_PATCH}");
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
}
