//! Cave culling: which sides of a section see each other, and so which sections a camera can see.
//!
//! The idea is Tommaso Checchi's ("The Advanced Cave Culling Algorithm", 2014). This walk only
//! follows what a straight line could do, and has no heuristic that might hide too much.

use voxrt_core::kernel::{
    Class, Isa, Kernel, Mask, MaskedSection, Plane, Rows, set_bits, sorted_by,
};
use voxrt_core::{Axis, BlockBox, BlockPos, Face, SectionMap, SectionPos};

use crate::kernel::is_drawable;

/// Which sides of a section are joined by cells that can be seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visibility([u8; 6]);

impl Visibility {
    const OPEN: Visibility = Visibility([0x3F; 6]);

    /// Works it out for a section. An unknown one draws nothing, and so is open.
    pub fn of(map: &SectionMap, pos: SectionPos) -> Self {
        let section = map.masked(pos);
        if !section.has(Class::SOLID) || !map.contains(pos) {
            Self::OPEN
        } else if section.is_all(Class::SOLID) {
            Self([0; 6])
        } else {
            map.simd().run(Connect(section.mask(Class::SOLID)))
        }
    }

    /// Whether one may see in through one side and out through another.
    pub fn joins(self, from: Face, to: Face) -> bool {
        self.0[from as usize] >> to as u8 & 1 == 1
    }

    /// All of it in one number: bit `6 × from + to`.
    pub fn to_bits(self) -> u64 {
        self.0.into_iter().rev().fold(0, |bits, sides| bits << 6 | u64::from(sides))
    }
}

struct Connect<'a>(&'a Mask);

impl Kernel for Connect<'_> {
    type Output = Visibility;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Visibility {
        let (solid, none) = (self.0, isa.splat(0));
        let mut joined = [0; 6];
        for (from, joined) in Face::ALL.into_iter().zip(&mut joined) {
            // Flood from one whole side: sweep up and down, filling each layer, until nothing grows.
            let mut reached = [Plane::EMPTY; 18];
            let (mut growing, mut upward) = (true, true);
            while std::mem::take(&mut growing) {
                for y in (0..16).map(|y| if upward { y } else { 15 - y }) {
                    let (open, old) = (!isa.load(&solid[y]), isa.load(&reached[y + 1]));
                    let near =
                        isa.load(&reached[y]) | isa.load(&reached[y + 2]) | border(isa, from, y);
                    let (mut cells, mut fresh) = (old, near & open & !old);
                    while fresh.any() {
                        cells = cells | fresh;
                        let grown = fresh.up(1)
                            | fresh.down(1)
                            | fresh.previous_rows(none)
                            | fresh.next_rows(none);
                        (fresh, growing) = (grown & open & !cells, true);
                    }
                    reached[y + 1] = Plane::of(cells);
                }
                upward = !upward;
            }
            for to in Face::ALL {
                let mut touched = none;
                for y in 0..16 {
                    touched = touched | isa.load(&reached[y + 1]) & border(isa, to, y);
                }
                *joined |= u8::from(touched.any()) << to as u8;
            }
        }
        Visibility(joined)
    }
}

/// The cells of a layer that lie on one side of the section.
#[inline(always)]
fn border<I: Isa>(isa: I, face: Face, y: usize) -> I::Rows {
    voxrt_core::kernel::beside(isa, face, y, Mask::constant(false), Mask::constant(true))
}

/// Where to look from, for [`visible_sections`].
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

    /// Whether a section, with a block around it for models that reach out, is within the planes.
    fn frames(&self, middle: [f64; 3]) -> bool {
        self.planes.iter().all(|plane| {
            let farthest = (0..3).map(|axis| plane[axis] * middle[axis] + plane[axis].abs() * 9.0);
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
}

/// The sections with anything to draw that the camera may see, nearest first. It never leaves out
/// one that can be seen.
///
/// `visibility` gives [`Visibility::of`] for a loaded section, and may remember it between calls.
pub fn visible_sections(
    map: &SectionMap,
    camera: &Camera,
    visibility: impl FnMut(SectionPos) -> Visibility,
) -> Result<Vec<SectionPos>, CameraError> {
    if !camera.position.iter().all(|at| at.abs() <= 2.0 * f64::from(voxrt_core::COORDINATE_LIMIT)) {
        return Err(CameraError::NotFinite("position"));
    } else if !camera.planes.as_flattened().iter().all(|part| part.is_finite()) {
        return Err(CameraError::NotFinite("planes"));
    } else if camera.radius > Camera::MAX_RADIUS {
        return Err(CameraError::Radius(camera.radius));
    }
    let cell = BlockPos::containing(camera.position);
    let eye = cell.section().to_array();
    let in_range = |pos: &SectionPos| {
        (0..3).all(|axis| pos.to_array()[axis].abs_diff(eye[axis]) <= camera.radius)
    };
    let drawn: Vec<_> = map.iter().filter(|(pos, own)| is_drawable(own) && in_range(pos)).collect();
    let Some(mut grid) = Grid::around(&drawn) else { return Ok(Vec::new()) };
    // From inside a block one looks through the backs of its faces, and nothing is hidden.
    let is_buried = map.masked(cell.section()).mask(Class::SOLID).get(cell.local())
        && map.contains(cell.section());
    if !is_buried {
        grid.walk(eye, visibility);
    }
    let is_seen = |&(pos, own): &(SectionPos, &MaskedSection)| {
        let touches_seen = || pos.blocks().grown(1).sections().any(|near| grid.is_entered(near));
        is_buried || grid.is_entered(pos) || own.has(Class::REACHES_OUT) && touches_seen()
    };
    let middle = |pos: SectionPos| {
        std::array::from_fn(|axis| {
            f64::from(pos.to_array()[axis]) * 16.0 + 8.0 - camera.position[axis]
        })
    };
    let seen = drawn.into_iter().filter(is_seen).map(|(pos, _)| pos);
    let seen = seen.filter(|&pos| camera.frames(middle(pos)));
    Ok(sorted_by(seen, |&pos| {
        let bits = middle(pos).iter().map(|gap| gap * gap).sum::<f64>().to_bits();
        [(bits >> 32) as i32, bits as i32 ^ i32::MIN, grid.index(pos).unwrap_or(0) as i32]
    }))
}

/// For each section of a box, the sides through which a line from the eye may leave it.
struct Grid {
    min: [i32; 3],
    size: [usize; 3],
    exits: Vec<u8>,
}

/// One coordinate of the grid, as the walk comes to it.
#[derive(Clone, Copy)]
struct Stop {
    at: i32,
    /// Its share of an index.
    offset: usize,
    /// Unless it is the eye's: the side toward the eye, and the step to the section there, if the
    /// grid has it.
    inward: Option<(Face, Option<isize>)>,
}

impl Grid {
    /// Marks a section that a line can enter, even if none can leave.
    const ENTERED: u8 = 1 << 6;
    /// Marks a section with solid blocks, until the walk comes to it. Any other is open.
    const SOLID: u8 = 1 << 7;

    fn around(sections: &[(SectionPos, &MaskedSection)]) -> Option<Self> {
        let boxes = sections.iter().map(|(pos, _)| BlockBox::new(pos.to_array(), pos.to_array()));
        let bounds = boxes.reduce(BlockBox::union)?.grown(1);
        let (size, exits) =
            (bounds.size().map(|side| side as usize), vec![0; bounds.volume() as usize]);
        let mut grid = Self { min: bounds.min().to_array(), size, exits };
        for &(pos, _) in sections.iter().filter(|(_, own)| own.has(Class::SOLID)) {
            let at = grid.index(pos)?;
            grid.exits[at] = Self::SOLID;
        }
        Some(grid)
    }

    fn index(&self, pos: SectionPos) -> Option<usize> {
        let ([x, y, z], [width, height, depth]) = (self.min, self.size);
        let [x, y, z] = [pos.x - x, pos.y - y, pos.z - z].map(|at| at as usize);
        (x < width && y < height && z < depth).then(|| (x * height + y) * depth + z)
    }

    fn is_entered(&self, pos: SectionPos) -> bool {
        self.index(pos).is_some_and(|at| self.exits[at] & Self::ENTERED != 0)
    }

    /// The coordinates along an axis, from the eye's outward.
    fn stops(&self, axis: Axis, eye: i32) -> Vec<Stop> {
        let (min, size) = (self.min[axis as usize], self.size[axis as usize] as i32);
        let stride: usize = self.size[axis as usize + 1..].iter().product();
        let start = (eye - min).clamp(0, size - 1);
        let stop = |place: i32| {
            let toward = (eye - min - place).signum();
            let step =
                (0..size).contains(&(place + toward)).then(|| toward as isize * stride as isize);
            let inward = (toward != 0).then(|| (Face::on_axis(axis, toward > 0), step));
            Stop { at: min + place, offset: place as usize * stride, inward }
        };
        (start..size).chain((0..start).rev()).map(stop).collect()
    }

    /// A line only ever moves away from the eye on each axis. So going outward on each, a section's
    /// turn comes after that of every section from which a line could enter it.
    fn walk(&mut self, eye: [i32; 3], mut visibility: impl FnMut(SectionPos) -> Visibility) {
        let [xs, ys, zs] =
            [Axis::X, Axis::Y, Axis::Z].map(|axis| self.stops(axis, eye[axis as usize]));
        for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
            for z in &zs {
                let (at, mut entries) = (x.offset + y.offset + z.offset, 0);
                for (side, step) in [x.inward, y.inward, z.inward].into_iter().flatten() {
                    let before =
                        step.map_or(u8::MAX, |step| self.exits[at.wrapping_add_signed(step)]);
                    entries |= u16::from(before >> side.opposite() as u8 & 1) << side as u8;
                }
                let is_eye = [x.at, y.at, z.at] == eye;
                self.exits[at] = if entries != 0 && self.exits[at] == Self::SOLID {
                    let Visibility(joined) = visibility(SectionPos::new(x.at, y.at, z.at));
                    set_bits(entries).fold(Self::ENTERED, |exits, entry| exits | joined[entry])
                } else if entries != 0 || is_eye {
                    !Self::SOLID
                } else {
                    0
                };
            }
        }
    }
}
