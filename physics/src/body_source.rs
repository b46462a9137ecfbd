//! The bodies that a scene's rays can hit, each under its id.

use crate::Body;

/// Names a body of one world. A world never reuses an id, and none of its ids is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u64);

/// A host's own storage of bodies. A vector or an array of `(BodyId, Body)` is one.
pub trait BodySource: Sync {
    /// Calls `visit` with each body whose box touches the one between two corners. It may visit
    /// others too, and in any order.
    fn for_each_body_in(&self, min: [f64; 3], max: [f64; 3], visit: &mut dyn FnMut(BodyId, &Body));

    /// The same for the bodies that a ray meets, whose direction has length 1. Each visit gives the
    /// distance beyond which no body matters any more.
    fn for_each_body_along(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        reach: f64,
        visit: &mut dyn FnMut(BodyId, &Body) -> f64,
    ) {
        let end = |axis: usize| origin[axis] + direction[axis] * reach;
        // The margin makes up for rounding.
        let min = std::array::from_fn(|axis| origin[axis].min(end(axis)) - 1e-6);
        let max = std::array::from_fn(|axis| origin[axis].max(end(axis)) + 1e-6);
        self.for_each_body_in(min, max, &mut |id, body| _ = visit(id, body));
    }
}

impl<List: AsRef<[(BodyId, Body)]> + Sync> BodySource for List {
    fn for_each_body_in(&self, _: [f64; 3], _: [f64; 3], visit: &mut dyn FnMut(BodyId, &Body)) {
        for (id, body) in self.as_ref() {
            visit(*id, body);
        }
    }
}
