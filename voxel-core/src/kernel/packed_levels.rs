//! One channel of a section's light as it is stored: only the layers that vary, and each once.
//!
//! Most layers are all dark or all sky, even in a section that is not. So each y has a *place*, which
//! names one of the section's own layers, or a level that the whole layer has.
//!
//! ```text
//!   y       15    14    13   12   11    10   …   0
//!   place   =15   =15   2    1    0     =0   …   =0      three layers of 128 bytes, not sixteen
//! ```

use triomphe::Arc;

use super::{Isa, Levels, Plane, Rows};
use crate::LocalPos;

/// The four binary digits of a layer's levels, lowest first.
pub type LightLayer = [Plane; 4];

/// A place from this on stands for one level, by how far it is past it.
const FIRST_UNIFORM: u8 = 16;

type Places = [u8; 16];

/// Light to read, wherever it lies.
#[derive(Clone, Copy)]
pub struct LevelsRef<'a> {
    places: &'a Places,
    layers: &'a [LightLayer],
}

impl<'a> LevelsRef<'a> {
    /// One level in every cell.
    #[inline(always)]
    pub fn uniform(level: u8) -> Self {
        static PLACES: [Places; 16] = {
            let mut places = [[0; 16]; 16];
            let mut level = 0;
            while level < places.len() {
                places[level] = [FIRST_UNIFORM + level as u8; 16];
                level += 1;
            }
            places
        };
        Self { places: &PLACES[usize::from(level % 16)], layers: &[] }
    }

    /// The light of layer `y`.
    #[inline(always)]
    pub fn layer(self, y: usize) -> &'a LightLayer {
        let place = self.places[y % 16];
        self.layers.get(usize::from(place)).unwrap_or(Levels::uniform_layer(place))
    }

    /// The same, in registers.
    #[inline(always)]
    pub fn load<I: Isa>(self, isa: I, y: usize) -> [I::Rows; 4] {
        let [ones, twos, fours, eights] = self.layer(y);
        [isa.load(ones), isa.load(twos), isa.load(fours), isa.load(eights)]
    }

    /// The level of one cell.
    #[inline(always)]
    pub fn get(self, cell: LocalPos) -> u8 {
        let layer = self.layer(cell.y());
        let value = |digit: usize| u8::from(layer[digit].get(cell.index())) << digit;
        value(0) | value(1) | value(2) | value(3)
    }

    /// The level, if it is stored as one for every cell.
    #[inline(always)]
    pub fn as_uniform(self) -> Option<u8> {
        let first = self.places[0];
        first.checked_sub(FIRST_UNIFORM).filter(|_| *self.places == [first; 16])
    }

    /// A bit for each layer that is stored as having this level throughout.
    #[inline(always)]
    pub fn layers_of_level(self, level: u8) -> u16 {
        let is_that = self.places.iter().map(|&place| u16::from(place == FIRST_UNIFORM + level));
        is_that.enumerate().fold(0, |bits, (y, bit)| bits | (bit << y))
    }

    /// A plain array of the same light.
    #[inline(always)]
    pub fn to_levels(self) -> Levels {
        Levels(std::array::from_fn(
            #[inline(always)]
            |y| *self.layer(y),
        ))
    }

    /// Its places, and the bytes of its own layers.
    pub(crate) fn to_raw(self) -> (Places, &'a [u8]) {
        (*self.places, bytemuck::cast_slice(self.layers))
    }
}

impl<'a> From<&'a Levels> for LevelsRef<'a> {
    #[inline(always)]
    fn from(levels: &'a Levels) -> Self {
        Self { places: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], layers: &levels.0 }
    }
}

/// Light that is stored. Cloning shares its layers until one side is edited.
#[derive(Clone, Debug)]
pub struct PackedLevels {
    places: Places,
    /// Once it has been edited there are 16, and layer y is at place y unless it is uniform.
    layers: Option<Arc<[LightLayer]>>,
}

/// Room for all the layers of an edited section, which no one else has.
#[derive(Debug)]
pub struct SpareLayers(Arc<[LightLayer]>);

impl SpareLayers {
    /// What one holds on the heap.
    pub const BYTES: usize = bytes_of_layers(16);
}

impl Default for SpareLayers {
    fn default() -> Self {
        Self(Levels::uniform(0).0[..].into())
    }
}

impl Clone for SpareLayers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The reference count is padded to a plane's alignment.
const fn bytes_of_layers(count: usize) -> usize {
    align_of::<LightLayer>() + count * size_of::<LightLayer>()
}

impl PackedLevels {
    /// One level in every cell.
    pub const fn uniform(level: u8) -> Self {
        Self { places: [FIRST_UNIFORM + level % 16; 16], layers: None }
    }

    /// The same light as a plain array has.
    pub fn of(levels: &Levels) -> Self {
        let mut places = [0; 16];
        // The y of each layer that is kept.
        let mut kept = [0; 16];
        let mut count = 0;
        for (y, layer) in levels.0.iter().enumerate() {
            let level = levels.get(LocalPos::new(0, y, 0));
            places[y] = if are_equal(layer, Levels::uniform_layer(level)) {
                FIRST_UNIFORM + level
            } else if y > 0 && are_equal(layer, &levels.0[y - 1]) {
                places[y - 1]
            } else {
                kept[count] = y;
                count += 1;
                count as u8 - 1
            };
        }
        let layers = (count > 0).then(|| kept[..count].iter().map(|&y| levels.0[y]).collect());
        Self { places, layers }
    }

    /// What [`LevelsRef::to_raw`] gave, if it could have.
    pub(crate) fn from_raw(places: Places, bytes: &[u8]) -> Option<Self> {
        let (layers, []) = bytes.as_chunks::<{ size_of::<LightLayer>() }>() else { return None };
        let is_valid = |&place: &u8| {
            usize::from(place) < layers.len()
                || (FIRST_UNIFORM..FIRST_UNIFORM + 16).contains(&place)
        };
        if layers.len() > 16 || !places.iter().all(is_valid) {
            return None;
        }
        let layer_at = |place: u8| match layers.get(usize::from(place)) {
            Some(bytes) => bytemuck::pod_read_unaligned(bytes),
            None => *Levels::uniform_layer(place),
        };
        Some(Self::of(&Levels(places.map(layer_at))))
    }

    /// Its light, to read.
    #[inline(always)]
    pub fn as_ref(&self) -> LevelsRef<'_> {
        LevelsRef { places: &self.places, layers: self.layers.as_deref().unwrap_or_default() }
    }

    /// Its light to change, unless it must first be given room.
    #[inline(always)]
    pub fn as_mut(&mut self) -> Option<LevelsMut<'_>> {
        let layers = Arc::get_mut(self.layers.as_mut()?)?.as_mut_array()?;
        Some(LevelsMut { places: &mut self.places, layers })
    }

    /// Moves its layers to where they can be changed.
    pub fn move_to(&mut self, SpareLayers(mut room): SpareLayers) {
        let new = Arc::get_mut(&mut room).expect("no one else has it");
        let old = self.layers.take();
        let old = old.as_deref().unwrap_or_default();
        for (y, place) in self.places.iter_mut().enumerate() {
            if let Some(layer) = old.get(usize::from(*place)) {
                new[y] = *layer;
                *place = y as u8;
            }
        }
        self.layers = Some(room);
    }

    /// Its room, if it has been given some and shares it with no one.
    pub fn into_spare(mut self) -> Option<SpareLayers> {
        self.as_mut()?;
        self.layers.map(SpareLayers)
    }

    /// The bytes that it holds on the heap.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        self.layers.as_ref().map_or(0, |layers| bytes_of_layers(layers.len()))
    }
}

#[inline]
fn are_equal(one: &LightLayer, other: &LightLayer) -> bool {
    // Or-ing all the differences has no branch, and compiles to vector code.
    let [one, other]: [&[u64; 16]; 2] = [one, other].map(bytemuck::cast_ref);
    one.iter().zip(other).fold(0, |any, (one, other)| any | (one ^ other)) == 0
}

/// Stored light to change.
pub struct LevelsMut<'a> {
    places: &'a mut Places,
    layers: &'a mut [LightLayer; 16],
}

impl LevelsMut<'_> {
    /// Its light, to read.
    #[inline(always)]
    pub fn as_ref(&self) -> LevelsRef<'_> {
        LevelsRef { places: self.places, layers: self.layers }
    }

    /// Replaces the light of layer `y`.
    #[inline(always)]
    pub fn store<R: Rows>(&mut self, y: usize, [ones, twos, fours, eights]: [R; 4]) {
        let y = y % 16;
        self.layers[y] = [Plane::of(ones), Plane::of(twos), Plane::of(fours), Plane::of(eights)];
        let is_dark = !(ones | twos | fours | eights).any();
        let is_bright = !(!(ones & twos & fours & eights)).any();
        let unless_dark = if is_bright { FIRST_UNIFORM + 15 } else { y as u8 };
        self.places[y] = if is_dark { FIRST_UNIFORM } else { unless_dark };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::scalar::Scalar;

    #[test]
    fn packed_light_reads_as_the_array_did_through_edits_and_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut levels = Levels::uniform(random.u8(..16));
            let mut change = |levels: &mut Levels| {
                let y = random.usize(..16);
                match random.u8(..3) {
                    0 => levels.0[y] = *Levels::uniform_layer(random.u8(..16)),
                    1 => levels.0[y] = levels.0[y.saturating_sub(1)],
                    _ => levels.set(LocalPos::new(random.usize(..16), y, 3), random.u8(..16)),
                }
                y
            };
            (0..20).for_each(|_| _ = change(&mut levels));
            let mut packed = PackedLevels::of(&levels);
            assert_eq!(packed.as_ref().to_levels(), levels);
            packed.move_to(SpareLayers::default());
            for _ in 0..5 {
                let y = change(&mut levels);
                packed.as_mut().unwrap().store(y, levels.load(Scalar, y));
            }
            let (places, bytes) = packed.as_ref().to_raw();
            assert_eq!(PackedLevels::from_raw(places, bytes).unwrap().as_ref().to_levels(), levels);
        }
    }
}
