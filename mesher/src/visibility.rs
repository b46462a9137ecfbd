//! Cave culling: which sides of a section see each other, and so which sections a camera can see.
//!
//! The idea is Tommaso Checchi's ("The Advanced Cave Culling Algorithm", 2014). This walk only
//! follows what a straight line could do, and has no heuristic that might hide too much.

use voxrt_core::kernel::{Class, Isa, Kernel, Mask, Plane, Rows, set_bits, sorted_by};
use voxrt_core::{Axis, BlockPos, Face, SectionMap, SectionPos};

use crate::Mesher;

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
    mut visibility: impl FnMut(SectionPos) -> Visibility,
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
    let drawn: Vec<_> =
        map.positions().filter(|pos| in_range(pos) && Mesher::has_work(map, *pos)).collect();
    let Some(mut grid) = Grid::around(&drawn) else { return Ok(drawn) };
    // From inside a block one looks through the backs of its faces, and nothing is hidden.
    let is_buried = map.masked(cell.section()).mask(Class::SOLID).get(cell.local())
        && map.contains(cell.section());
    if !is_buried {
        grid.walk(eye, |pos| {
            if map.masked(pos).has(Class::SOLID) { visibility(pos) } else { Visibility::OPEN }
        });
    }
    let is_seen = |&pos: &SectionPos| {
        let reaches_out = || map.masked(pos).has(Class::REACHES_OUT);
        let touches_seen = || pos.blocks().grown(1).sections().any(|near| grid.is_entered(near));
        is_buried || grid.is_entered(pos) || reaches_out() && touches_seen()
    };
    let middle = |pos: SectionPos| {
        std::array::from_fn(|axis| {
            f64::from(pos.to_array()[axis]) * 16.0 + 8.0 - camera.position[axis]
        })
    };
    let seen = drawn.into_iter().filter(|&pos| is_seen(&pos) && camera.frames(middle(pos)));
    Ok(sorted_by(seen, |&pos| {
        let bits = middle(pos).iter().map(|gap| gap * gap).sum::<f64>().to_bits();
        [(bits >> 32) as i32, bits as i32 ^ i32::MIN, grid.index(pos).unwrap_or(0) as i32]
    }))
}

/// For each section of a box, the sides through which a line from the eye may leave it.
struct Grid {
    min: [i32; 3],
    max: [i32; 3],
    exits: Vec<u8>,
}

impl Grid {
    /// Marks a section that a line can enter, even if none can leave.
    const ENTERED: u8 = 1 << 6;

    fn around(sections: &[SectionPos]) -> Option<Self> {
        let boxes =
            sections.iter().map(|pos| voxrt_core::BlockBox::new(pos.to_array(), pos.to_array()));
        let bounds = boxes.reduce(voxrt_core::BlockBox::union)?.grown(1);
        let exits = vec![0; bounds.volume() as usize];
        Some(Self { min: bounds.min().to_array(), max: bounds.max().to_array(), exits })
    }

    fn index(&self, pos: SectionPos) -> Option<usize> {
        (0..3).try_fold(0, |index, axis| {
            let (at, size) =
                (pos.to_array()[axis] - self.min[axis], self.max[axis] - self.min[axis] + 1);
            (0..size).contains(&at).then(|| index * size as usize + at as usize)
        })
    }

    fn is_entered(&self, pos: SectionPos) -> bool {
        self.index(pos).is_some_and(|at| self.exits[at] != 0)
    }

    /// A line only ever moves away from the eye on each axis. So going outward on each, a section's
    /// turn comes after that of every section from which a line could enter it.
    fn walk(&mut self, eye: [i32; 3], mut visibility: impl FnMut(SectionPos) -> Visibility) {
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let (min, max) = (self.min[axis], self.max[axis]);
            let start = eye[axis].clamp(min, max);
            (start..=max).chain((min..start).rev())
        });
        for x in xs {
            for (y, z) in ys.clone().flat_map(|y| zs.clone().map(move |z| (y, z))) {
                let pos = SectionPos::new(x, y, z);
                let mut entries = 0;
                for axis in [Axis::X, Axis::Y, Axis::Z] {
                    let gap = eye[axis as usize] - pos.to_array()[axis as usize];
                    let inward = Face::on_axis(axis, gap > 0);
                    let before =
                        self.index(pos.neighbour(inward)).map_or(u8::MAX, |at| self.exits[at]);
                    entries |= u16::from(gap != 0 && before >> inward.opposite() as u8 & 1 == 1)
                        << inward as u8;
                }
                let exits = if pos.to_array() == eye {
                    u8::MAX
                } else if entries != 0 {
                    let Visibility(joined) = visibility(pos);
                    set_bits(entries).fold(Self::ENTERED, |exits, entry| exits | joined[entry])
                } else {
                    continue;
                };
                if let Some(at) = self.index(pos) {
                    self.exits[at] = exits;
                }
            }
        }
    }
}
