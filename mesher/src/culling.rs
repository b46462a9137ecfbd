//! Cave culling: which sections a camera can see.
//!
//! The idea is Tommaso Checchi's ("The Advanced Cave Culling Algorithm", 2014): walk outward from
//! the eye, and leave a section only through the sides that are joined to one by which it was
//! entered. This walk only follows what a straight line could do, and has no heuristic that might
//! hide too much.
//!
//! ```text
//!   ┌─────┬─────┬─────┐
//!   │  E ─┼─► ──┼─► █ │     E  the eye
//!   ├──┼──┼─────┼─────┤     █  entered, so drawn, but joined to no other side
//!   │  █  │  █  │  ?  │     ?  never entered, so hidden
//!   └─────┴─────┴─────┘
//! ```

use voxrt_core::internal::{Class, MaskedSection, SectionMapExt, sorted_by};
use voxrt_core::{Axis, BlockBox, BlockPos, COORDINATE_LIMIT, Face, SectionMap, SectionPos};

use crate::Visibility;
use crate::kernel::is_drawable;
use crate::visibility::FaceSet;

/// Where to look from, to find the sections that can be seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The eye.
    pub position: [f64; 3],
    /// How many sections away to look along each axis, up to [`Camera::MAX_RADIUS`].
    pub radius: u32,
    /// Planes `[a, b, c, d]`, such as those of a frustum. What is seen has `ax + by + cz + d ≥ 0`
    /// for each, with x, y and z measured from the eye. With none, the camera sees all around.
    pub planes: Vec<[f64; 4]>,
}

impl Camera {
    /// The greatest radius.
    pub const MAX_RADIUS: u32 = 128;

    /// A camera that sees all around.
    pub fn new(position: [f64; 3], radius: u32) -> Self {
        Self { position, radius, planes: Vec::new() }
    }

    fn check(&self) -> Result<(), CameraError> {
        let limit = 2.0 * f64::from(COORDINATE_LIMIT);
        if !self.position.iter().all(|coordinate| coordinate.abs() <= limit) {
            return Err(CameraError::NotFinite("position"));
        }
        if !self.planes.as_flattened().iter().all(|part| part.is_finite()) {
            return Err(CameraError::NotFinite("planes"));
        }
        if self.radius > Self::MAX_RADIUS {
            return Err(CameraError::Radius(self.radius));
        }
        Ok(())
    }

    /// From the eye to the middle of a section.
    fn to_middle(&self, pos: SectionPos) -> [f64; 3] {
        [0, 1, 2].map(|axis| f64::from(pos.to_array()[axis]) * 16.0 + 8.0 - self.position[axis])
    }

    /// Whether any part of a section is within each plane.
    fn frames(&self, pos: SectionPos) -> bool {
        /// Half a section, and one block for models that reach out.
        const HALF_SIZE: f64 = 9.0;
        let middle = self.to_middle(pos);
        self.planes.iter().all(|plane| {
            let farthest =
                (0..3).map(|axis| plane[axis] * middle[axis] + plane[axis].abs() * HALF_SIZE);
            farthest.sum::<f64>() + plane[3] >= 0.0
        })
    }
}

/// A camera has a value that cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CameraError {
    /// The position or a plane is NaN or infinite, or the position is out of range.
    #[error("the camera's {0} must be finite and within the coordinate range")]
    NotFinite(&'static str),
    /// The radius is more than [`Camera::MAX_RADIUS`].
    #[error("the camera's radius must be at most {max} sections, not {0}", max = Camera::MAX_RADIUS)]
    Radius(u32),
    /// There is no memory for the search, which takes two bytes for each section in the box around
    /// those that are drawn.
    #[error("out of memory for a search through {0} sections; use a smaller radius")]
    OutOfMemory(usize),
}

/// The sections with anything to draw that the camera may see, nearest first. It never leaves out
/// one that can be seen.
///
/// `visibility` gives [`VisibilityExt::of`](crate::internal::VisibilityExt::of) for a loaded section, and may remember it between calls.
pub fn visible_sections(
    map: &SectionMap,
    camera: &Camera,
    visibility: impl FnMut(SectionPos) -> Visibility,
) -> Result<Vec<SectionPos>, CameraError> {
    camera.check()?;
    let eye_cell = BlockPos::containing(camera.position);
    let eye = eye_cell.section();
    let is_in_range = |pos: SectionPos| {
        (0..3).all(|axis| pos.to_array()[axis].abs_diff(eye.to_array()[axis]) <= camera.radius)
    };
    let drawn: Vec<_> =
        map.iter().filter(|&(pos, own)| is_drawable(own) && is_in_range(pos)).collect();
    let boxes = drawn.iter().map(|(pos, _)| BlockBox::new(pos.to_array(), pos.to_array()));
    let Some(bounds) = boxes.reduce(BlockBox::union) else { return Ok(Vec::new()) };
    let mut grid = SightGrid::new(bounds.grown(1), &drawn)?;
    // From inside a block one looks through the backs of its faces, and nothing is hidden.
    let is_buried = map.contains(eye) && map.masked(eye).mask(Class::SOLID).get(eye_cell.local());
    if !is_buried {
        grid.walk(eye, visibility);
    }
    let is_seen = |&(pos, own): &(SectionPos, &MaskedSection)| {
        let touches_entered = || pos.blocks().grown(1).sections().any(|near| grid.is_entered(near));
        is_buried || grid.is_entered(pos) || (own.has(Class::REACHES_OUT) && touches_entered())
    };
    let seen = drawn.into_iter().filter(is_seen).map(|(pos, _)| pos);
    Ok(sorted_by(seen.filter(|&pos| camera.frames(pos)), |&pos| {
        let [high, low] = sort_key(camera.to_middle(pos).iter().map(|gap| gap * gap).sum());
        // The index settles ties, which a hash table's order would otherwise.
        [high, low, grid.index(pos).unwrap_or(0) as i32]
    }))
}

/// Two numbers that sort as a float does, unless it is negative: the halves of its bits.
fn sort_key(value: f64) -> [i32; 2] {
    let bits = value.to_bits();
    // Flipping its top bit makes the low half sort as if it had no sign.
    [(bits >> 32) as i32, bits as i32 ^ i32::MIN]
}

/// What the walk knows of a section.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    /// No line from the eye enters it, as far as the walk has come.
    Unseen { has_solid_blocks: bool },
    /// A line can enter it, and leave through these sides, if any.
    Entered { exits: FaceSet },
}

/// A box of sections, and what is seen of each.
struct SightGrid {
    min: [i32; 3],
    size: [usize; 3],
    /// With z changing fastest, then y, then x.
    sections: Vec<Sight>,
}

/// One coordinate of the grid along one axis.
#[derive(Clone, Copy)]
struct GridCoordinate {
    /// In the world's sections.
    value: i32,
    /// Its share of an index.
    offset: usize,
    /// The side toward the eye, unless it is the eye's own coordinate.
    inward: Option<Face>,
    /// What to add to an index to step that way, unless that leaves the grid.
    inward_step: Option<isize>,
}

impl SightGrid {
    /// `bounds` counts sections, and holds all of `drawn`.
    fn new(bounds: BlockBox, drawn: &[(SectionPos, &MaskedSection)]) -> Result<Self, CameraError> {
        let count = bounds.volume() as usize;
        let mut sections = Vec::new();
        sections.try_reserve_exact(count).map_err(|_| CameraError::OutOfMemory(count))?;
        sections.resize(count, Sight::Unseen { has_solid_blocks: false });
        let size = bounds.size().map(|side| side as usize);
        let mut grid = Self { min: bounds.min().to_array(), size, sections };
        for &(pos, own) in drawn {
            if let Some(index) = grid.index(pos) {
                grid.sections[index] = Sight::Unseen { has_solid_blocks: own.has(Class::SOLID) };
            }
        }
        Ok(grid)
    }

    fn index(&self, pos: SectionPos) -> Option<usize> {
        let [width, height, depth] = self.size;
        // What lies below the grid wraps round to far above it.
        let [x, y, z] = [0, 1, 2].map(|axis| (pos.to_array()[axis] - self.min[axis]) as usize);
        (x < width && y < height && z < depth).then(|| (x * height + y) * depth + z)
    }

    fn is_entered(&self, pos: SectionPos) -> bool {
        self.index(pos).is_some_and(|index| matches!(self.sections[index], Sight::Entered { .. }))
    }

    /// The coordinates along an axis: from the eye's upward, and then from there downward.
    fn outward_along(&self, axis: Axis, eye: SectionPos) -> Vec<GridCoordinate> {
        let min = self.min[axis as usize];
        let size = self.size[axis as usize] as i32;
        let stride: usize = self.size[axis as usize + 1..].iter().product();
        let eye = eye.to_array()[axis as usize] - min;
        let coordinate = |own: i32| {
            let toward_eye = (eye - own).signum();
            GridCoordinate {
                value: min + own,
                offset: own as usize * stride,
                inward: (toward_eye != 0).then(|| Face::on_axis(axis, toward_eye > 0)),
                inward_step: (0..size)
                    .contains(&(own + toward_eye))
                    .then(|| toward_eye as isize * stride as isize),
            }
        };
        let nearest = eye.clamp(0, size - 1);
        (nearest..size).chain((0..nearest).rev()).map(coordinate).collect()
    }

    /// A line only ever moves away from the eye on each axis. So going outward on each, a section's
    /// turn comes after that of every section from which a line could enter it.
    fn walk(&mut self, eye: SectionPos, mut visibility: impl FnMut(SectionPos) -> Visibility) {
        let [xs, ys, zs] = [Axis::X, Axis::Y, Axis::Z].map(|axis| self.outward_along(axis, eye));
        for x in &xs {
            for y in &ys {
                for z in &zs {
                    let pos = SectionPos::new(x.value, y.value, z.value);
                    let index = x.offset + y.offset + z.offset;
                    let entries = self.entries(index, [x, y, z]);
                    if entries == FaceSet::NONE && pos != eye {
                        continue;
                    }
                    let may_block = pos != eye
                        && self.sections[index] == Sight::Unseen { has_solid_blocks: true };
                    let exits =
                        if may_block { visibility(pos).exits(entries) } else { FaceSet::ALL };
                    self.sections[index] = Sight::Entered { exits };
                }
            }
        }
    }

    /// The sides through which a line from the eye can enter a section.
    #[inline]
    fn entries(&self, index: usize, coordinates: [&GridCoordinate; 3]) -> FaceSet {
        let mut entries = FaceSet::NONE;
        for coordinate in coordinates {
            let Some(side) = coordinate.inward else { continue };
            let neighbour =
                coordinate.inward_step.map(|step| self.sections[index.wrapping_add_signed(step)]);
            let exits = match neighbour {
                Some(Sight::Entered { exits }) => exits,
                Some(Sight::Unseen { .. }) => FaceSet::NONE,
                // Outside the grid there is nothing to block a line.
                None => FaceSet::ALL,
            };
            entries.insert_if(side, exits.contains(side.opposite()));
        }
        entries
    }
}
