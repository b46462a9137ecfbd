//! The bodies that a scene's rays can hit, each under its id.

use crate::Body;

/// Names a body of one world. A world never reuses an id, and none of its ids is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u64);

/// A host's own storage of bodies. A vector or an array of `(BodyId, Body)` is one.
pub trait BodySource: Sync {
    /// Calls `visit` with each body, in the same order each time.
    fn for_each_body(&self, visit: &mut dyn FnMut(BodyId, &Body));
}

impl<List: AsRef<[(BodyId, Body)]> + Sync> BodySource for List {
    fn for_each_body(&self, visit: &mut dyn FnMut(BodyId, &Body)) {
        for (id, body) in self.as_ref() {
            visit(*id, body);
        }
    }
}
