//! A mask for a class that few cells have, which stores only the layers that have any.
//!
//! ```text
//!   y        15 … 6  5  4  3  2  1  0
//!   layers    0 … 0  1  0  0  1  1  0      the plane of y = 5 comes after those of the
//!   planes           2        1  0         two bits below it
//! ```

use super::scalar::Scalar;
use super::{Mask, Plane, set_bits};
use crate::LocalPos;

/// A sparse mask to read, wherever it lies.
#[derive(Clone, Copy)]
pub struct SparseMaskRef<'a> {
    layers: u16,
    planes: &'a [Plane],
}

impl<'a> SparseMaskRef<'a> {
    /// Every cell, or none.
    #[inline(always)]
    pub fn constant(on: bool) -> Self {
        Self { layers: if on { u16::MAX } else { 0 }, planes: &Mask::constant(true).0 }
    }

    /// One bit for each y that may have a cell.
    #[inline(always)]
    pub fn layers(self) -> u16 {
        self.layers
    }

    /// The cells of layer `y`.
    #[inline(always)]
    pub fn layer(self, y: usize) -> &'a Plane {
        place_of(self.layers, y).and_then(|place| self.planes.get(place)).unwrap_or(&Plane::EMPTY)
    }

    /// Each cell that is set, in rising order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = LocalPos> + 'a {
        set_bits(self.layers).zip(self.planes).flat_map(|(y, plane)| plane.cells_in_layer(y))
    }
}

impl<'a> From<&'a Mask> for SparseMaskRef<'a> {
    #[inline(always)]
    fn from(mask: &'a Mask) -> Self {
        Self { layers: u16::MAX, planes: &mask.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SparseMask {
    /// One bit for each y that has a plane. An edit may have emptied that since.
    layers: u16,
    /// From the lowest up.
    planes: Box<[Plane]>,
}

impl SparseMask {
    pub fn of(mask: &Mask) -> Self {
        let layers = mask.layers(Scalar);
        let mut planes = Vec::with_capacity(layers.count_ones() as usize);
        planes.extend(set_bits(layers).map(|y| mask[y]));
        Self { layers, planes: planes.into() }
    }

    #[inline(always)]
    pub fn as_ref(&self) -> SparseMaskRef<'_> {
        SparseMaskRef { layers: self.layers, planes: &self.planes }
    }

    /// The plane of layer `y`, if it has one.
    #[inline(always)]
    pub fn layer_mut(&mut self, y: usize) -> Option<&mut Plane> {
        self.planes.get_mut(place_of(self.layers, y)?)
    }

    /// Sets or clears a cell.
    pub fn set(&mut self, cell: LocalPos, on: bool) {
        if let Some(plane) = self.layer_mut(cell.y()) {
            plane.set(cell.index(), on);
        } else if on {
            let mut whole = Mask(std::array::from_fn(|y| *self.as_ref().layer(y)));
            whole.set(cell, true);
            *self = Self::of(&whole);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.planes)
    }
}

/// Which of the planes is that of layer `y`.
#[inline(always)]
fn place_of(layers: u16, y: usize) -> Option<usize> {
    let own = 1 << (y % 16);
    (layers & own != 0).then(|| (layers & (own - 1)).count_ones() as usize)
}
