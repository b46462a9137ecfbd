//! One box or triangle of a collider, in the world.

use glam::DVec3;

use super::Transform;
use crate::aabb::Aabb;
use crate::host::Triangle;

/// The sides of a box, each as four of [`Aabb::vertices`], anticlockwise as seen from outside.
const SIDES: [[usize; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

pub(crate) enum Part {
    /// A box along the axes, which bodies meet as they do a block.
    Box(Aabb),
    /// A box that is turned, whose sides they meet as triangles.
    TurnedBox {
        local: Aabb,
        transform: Transform,
    },
    Triangle(Triangle),
}

impl Part {
    /// Visits its triangles. With a `heading`, it leaves out the sides by which something that moves
    /// that way would leave a box, so that nothing is ever shut in.
    pub fn each_triangle(&self, heading: Option<DVec3>, visit: &mut dyn FnMut(&Triangle)) {
        match self {
            Self::Box(_) => {}
            Self::Triangle(triangle) => visit(triangle),
            Self::TurnedBox { local, transform } => {
                let vertices = local.vertices().map(|vertex| transform.to_world(vertex).to_array());
                for half in SIDES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]) {
                    if let Some(triangle) = Triangle::new(half.map(|vertex| vertices[vertex]))
                        && heading.is_none_or(|heading| triangle.normal.dot(heading) < 0.0)
                    {
                        visit(&triangle);
                    }
                }
            }
        }
    }

    /// Whether a point lies inside a turned box.
    pub fn encloses(&self, point: DVec3) -> bool {
        matches!(self, Self::TurnedBox { local, transform }
            if local.overlaps(&Aabb::of_point(transform.to_local(point))))
    }

    pub fn overlaps(&self, area: &Aabb) -> bool {
        match self {
            Self::Box(bounds) => bounds.overlaps(area),
            _ => self.encloses(area.middle()) || self.surface_in(area).is_some(),
        }
    }

    /// The bounds of its surface within an area, if any lies there.
    pub fn surface_in(&self, area: &Aabb) -> Option<Aabb> {
        if let Self::Box(bounds) = self {
            return bounds.overlaps(area).then(|| bounds.intersection(area));
        }
        let mut all = Aabb::EMPTY;
        self.each_triangle(None, &mut |triangle| {
            all = all.union(&triangle.part_in(area).unwrap_or(Aabb::EMPTY));
        });
        (all != Aabb::EMPTY).then_some(all)
    }
}
