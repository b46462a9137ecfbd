//! The collision shape in one cell.

use voxrt_core::{BlockId, BlockPos, ShapeBox};

use crate::aabb::{Aabb, corner};

const fn column(height: f64) -> [ShapeBox; 1] {
    [ShapeBox { min: [0.0; 3], max: [1.0, height, 1.0] }]
}

pub(super) const CUBE: &[ShapeBox] = &column(1.0);
/// Powder snow, to a body that falls on it from a height.
pub(super) const CRUST: &[ShapeBox] = &column(0.9_f32 as f64);
/// An unknown cell, to a body. It might hold a fence.
pub(super) const TALLEST: &[ShapeBox] = &column(1.5);

pub(crate) fn is_cube(boxes: &[ShapeBox]) -> bool {
    boxes == CUBE
}

/// The collision shape in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub cell: BlockPos,
    pub block: BlockId,
    pub kind: SolidKind,
    pub boxes: &'a [ShapeBox],
    /// Around all the boxes, in the world.
    pub bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolidKind {
    Block,
    Scaffold,
    Powder,
    Mask,
    Unknown,
}

impl<'a> Solid<'a> {
    #[inline(always)]
    pub(super) fn new(
        cell: BlockPos,
        block: BlockId,
        kind: SolidKind,
        boxes: &'a [ShapeBox],
    ) -> Self {
        let origin = corner(cell);
        let bounds = match boxes {
            [only] => Aabb::placed(only, origin),
            _ => boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(&Aabb::placed(one, origin))),
        };
        Self { cell, block, kind, boxes, bounds }
    }

    #[inline(always)]
    pub fn world_boxes(&self) -> impl Iterator<Item = Aabb> + Clone {
        let origin = corner(self.cell);
        self.boxes.iter().map(move |shape| Aabb::placed(shape, origin))
    }

    #[inline(always)]
    pub fn overlaps(&self, area: &Aabb) -> bool {
        self.bounds.overlaps(area)
            && (self.boxes.len() == 1 || self.world_boxes().any(|part| part.overlaps(area)))
    }

    /// Its place in the order in which the game gathers blocks.
    #[inline(always)]
    pub fn rank(&self) -> [i32; 4] {
        [self.cell.z, self.cell.y, self.cell.x, (self.kind == SolidKind::Mask).into()]
    }
}
