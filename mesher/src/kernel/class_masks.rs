//! The cells of one class in a section and in the six that share a side with it.

use voxrt_core::Face;
use voxrt_core::internal::{Class, Isa, Mask, Plane, beside};

use super::neighbourhood::Neighbourhood;

pub struct ClassMasks<'a> {
    pub own: &'a Mask,
    /// By [`Face`].
    pub sides: [&'a Mask; 6],
}

impl<'a> ClassMasks<'a> {
    #[inline]
    pub fn new(around: &Neighbourhood<'a>, class: Class) -> Self {
        let own = around.own().mask(class);
        let mut sides = [own; 6];
        for face in Face::ALL {
            sides[face as usize] = around.side(face).mask(class);
        }
        Self { own, sides }
    }

    /// By [`Face`], the cells of a layer whose neighbour on that side has the class.
    #[inline(always)]
    pub fn beside<I: Isa>(&self, isa: I, y: usize) -> [Plane; 6] {
        let mut planes = [Plane::EMPTY; 6];
        isa.outlined(
            #[inline(always)]
            || {
                for_each_face!(|face| {
                    let other = self.sides[face as usize];
                    planes[face as usize] = Plane::of(beside(isa, face, y, self.own, other));
                });
            },
        );
        planes
    }
}
