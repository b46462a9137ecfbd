//! The working memory of an engine's floods, which it need not hold while it has nothing to do.

use voxrt_core::internal::Spares;

use crate::flood::Flood;

/// The most that a flood keeps of its memory: enough for a few edits.
const KEPT_BYTES: usize = 512 << 10;

static SPARE_FLOODS: Spares<Flood> = Spares::new();

/// Frees the working memory that engines and tasks have given back.
pub fn free_spare_floods() {
    SPARE_FLOODS.clear();
}

#[derive(Default)]
pub struct SharedFlood(Option<Box<Flood>>);

impl SharedFlood {
    pub fn get(&mut self) -> &mut Flood {
        self.0.get_or_insert_with(|| SPARE_FLOODS.take())
    }

    /// Frees it, if a large flood has left it large.
    pub fn trim(&mut self) {
        self.0.take_if(|flood| flood.memory_bytes() > KEPT_BYTES);
    }

    /// Lets other engines use it, until it is next needed.
    pub fn give_back(&mut self) {
        self.trim();
        if let Some(flood) = self.0.take() {
            SPARE_FLOODS.give_back(flood);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |flood| size_of::<Flood>() + flood.memory_bytes())
    }
}
