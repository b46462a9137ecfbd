//! A world's bodies, in the order in which they were added.

use voxrt_physics::{Body, BodyId, BodySource};

use crate::WorldError;
use crate::error::Result;

#[derive(Default)]
pub struct BodyStore {
    /// Sorted by id. A removed body leaves `None` behind, until half of the slots are so.
    slots: Vec<(BodyId, Option<Body>)>,
    len: usize,
    last_id: u64,
}

impl BodyStore {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, body: Body) -> BodyId {
        self.last_id += 1;
        self.len += 1;
        let id = BodyId(self.last_id);
        self.slots.push((id, Some(body)));
        id
    }

    pub fn remove(&mut self, id: BodyId) -> Result<Body> {
        let index = self.index_of(id)?;
        let body = self.slots[index].1.take().ok_or(WorldError::NoSuchBody(id))?;
        self.len -= 1;
        if self.len * 2 < self.slots.len() {
            self.slots.retain(|(_, body)| body.is_some());
            self.slots.shrink_to(self.len * 2);
        }
        Ok(body)
    }

    #[inline]
    pub fn get(&self, id: BodyId) -> Result<&Body> {
        self.slots[self.index_of(id)?].1.as_ref().ok_or(WorldError::NoSuchBody(id))
    }

    #[inline]
    pub fn get_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        let index = self.index_of(id)?;
        self.slots[index].1.as_mut().ok_or(WorldError::NoSuchBody(id))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        let mut present = self.slots.iter().filter_map(|(id, body)| Some((*id, body.as_ref()?)));
        // Counting gives the iterator the exact length that a filter lacks.
        (0..self.len).map(move |_| present.next().expect("`len` counts the bodies"))
    }

    pub fn memory_bytes(&self) -> usize {
        self.slots.capacity() * size_of::<(BodyId, Option<Body>)>()
    }

    #[inline]
    fn index_of(&self, id: BodyId) -> Result<usize> {
        // Ids count up by one, so unless later slots have been dropped, a body is this far from the end.
        let from_end = self.last_id.wrapping_sub(id.0) as usize;
        let likely = self.slots.len().wrapping_sub(from_end).wrapping_sub(1);
        if self.slots.get(likely).is_some_and(|(found, _)| *found == id) {
            return Ok(likely);
        }
        let found = self.slots.binary_search_by_key(&id, |(id, _)| *id);
        found.map_err(|_| WorldError::NoSuchBody(id))
    }
}

impl BodySource for BodyStore {
    fn for_each_body(&self, visit: &mut dyn FnMut(BodyId, &Body)) {
        for (id, body) in self.iter() {
            visit(id, body);
        }
    }
}
