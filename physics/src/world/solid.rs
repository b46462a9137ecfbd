//! The collision shape in one cell, and the shapes that depend on who asks.

use voxrt_core::{BlockPos, Offset, ShapeBox};

use crate::BodyState;
use crate::aabb::{Aabb, EPSILON, corner};
use crate::rules::Change;

const fn slab(height: f64) -> [ShapeBox; 1] {
    [ShapeBox { min: [0.0; 3], max: [1.0, height, 1.0] }]
}

pub(crate) const CUBE: &[ShapeBox] = &slab(1.0);
/// Powder snow, to a body that falls on it from a height.
const SNOW_CRUST: &[ShapeBox] = &slab(0.9_f32 as f64);
/// The floor of scaffolding that hangs over nothing.
pub(super) const BOTTOM_PLATE: &[ShapeBox] = &slab(2.0 / 16.0);
/// An unknown cell, to a body. It might hold a fence.
pub(super) const TALLEST_SHAPE: &[ShapeBox] = &slab(1.5);

/// A body that has fallen farther than this lands on powder snow, and does not sink in at once.
const LONG_FALL: f64 = 2.5;

pub(crate) fn is_cube(boxes: &[ShapeBox]) -> bool {
    boxes == CUBE
}

/// The collision shape in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'world> {
    pub cell: BlockPos,
    pub kind: SolidKind,
    /// The shape, measured from the cell's least corner.
    pub boxes: &'world [ShapeBox],
    /// How the shape is moved from there.
    pub offset: Option<Offset>,
    /// The box around all of it, in the world.
    pub bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolidKind {
    /// A block whose shape is the same for everyone.
    Block,
    /// Scaffolding, which holds only a body on top of it.
    Scaffold,
    /// Scaffolding's bottom plate, which holds a body inside it.
    BottomPlate,
    /// Powder snow, which holds only a body in boots or in a long fall.
    Powder,
    /// A host's mask.
    Mask,
    /// A cell that has not been loaded.
    Unknown,
}

/// The position of a solid in the order in which the game gathers them: by z, y and x. A host's mask
/// follows the block in its cell.
pub(super) type GatherOrder = [i32; 4];

/// What scaffolding and powder snow need to know of a body.
#[derive(Clone, Copy)]
pub(crate) struct ShapeContext {
    feet_y: f64,
    is_sneaking: bool,
    is_in_long_fall: bool,
    has_snow_boots: bool,
    stands_on_plates: bool,
}

impl ShapeContext {
    #[inline(always)]
    pub fn of(body: &BodyState, feet_y: f64) -> Self {
        Self {
            feet_y,
            is_sneaking: body.sneak_held,
            is_in_long_fall: body.fall_distance > LONG_FALL,
            has_snow_boots: body.snow_boots,
            stands_on_plates: body.rules.has(Change::ScaffoldPlate),
        }
    }

    fn is_above(&self, y: f64) -> bool {
        self.feet_y > y - EPSILON
    }
}

impl<'world> Solid<'world> {
    #[inline(always)]
    pub(super) fn new(cell: BlockPos, kind: SolidKind, boxes: &'world [ShapeBox]) -> Self {
        let origin = corner(cell);
        let bounds = match boxes {
            [only] => Aabb::placed(only, origin),
            _ => boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(&Aabb::placed(one, origin))),
        };
        Self { cell, kind, boxes, offset: None, bounds }
    }

    /// A solid that is moved by its block's offset, if that has one.
    #[inline(always)]
    pub(super) fn with_offset(
        cell: BlockPos,
        kind: SolidKind,
        boxes: &'world [ShapeBox],
        offset: Option<Offset>,
    ) -> Self {
        match offset {
            None => Self::new(cell, kind, boxes),
            Some(_) => Self::moved(cell, kind, boxes, offset),
        }
    }

    #[cold]
    #[inline(never)]
    fn moved(
        cell: BlockPos,
        kind: SolidKind,
        boxes: &'world [ShapeBox],
        offset: Option<Offset>,
    ) -> Self {
        let solid = Self { cell, kind, boxes, offset, bounds: Aabb::EMPTY };
        Self { bounds: solid.world_boxes().fold(Aabb::EMPTY, |all, one| all.union(&one)), ..solid }
    }

    #[inline(always)]
    pub fn world_boxes(&self) -> impl Iterator<Item = Aabb> + Clone {
        let Self { cell, offset, .. } = *self;
        self.boxes.iter().map(move |shape| Aabb::in_cell(shape, cell, offset))
    }

    #[inline(always)]
    pub fn overlaps(&self, area: &Aabb) -> bool {
        self.bounds.overlaps(area)
            && (self.boxes.len() == 1 || self.world_boxes().any(|part| part.overlaps(area)))
    }

    #[inline(always)]
    pub(super) fn gather_order(&self) -> GatherOrder {
        [self.cell.z, self.cell.y, self.cell.x, (self.kind == SolidKind::Mask).into()]
    }

    #[inline(always)]
    pub(super) fn depends_on_body(&self) -> bool {
        matches!(self.kind, SolidKind::Scaffold | SolidKind::BottomPlate | SolidKind::Powder)
    }

    /// The shape, if any, that such a solid has for a body. A box query has no body.
    #[cold]
    pub(super) fn as_met_by(&self, body: Option<&ShapeContext>) -> Option<Self> {
        let Some(body) = body else {
            return if self.kind == SolidKind::Scaffold { Some(*self) } else { None };
        };
        let bottom = f64::from(self.cell.y);
        let stays_on_top = body.is_above(bottom + 1.0) && !body.is_sneaking;
        let is_solid = match self.kind {
            SolidKind::Powder if body.is_in_long_fall => {
                return Some(Self::new(self.cell, self.kind, SNOW_CRUST));
            }
            SolidKind::Powder => stays_on_top && body.has_snow_boots,
            SolidKind::BottomPlate => {
                body.stands_on_plates && !stays_on_top && body.is_above(bottom)
            }
            _ => stays_on_top,
        };
        if is_solid { Some(*self) } else { None }
    }
}
