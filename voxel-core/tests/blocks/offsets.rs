//! How far blocks are moved from the middles of their cells.

use voxrt_core::{BlockPos, Offset};

/// A column's x and z, its shift along x, y and z, and along y for small dripleaf. A program in Java
/// worked these out from the game's formula.
#[rustfmt::skip]
const SHIFTS: [([i32; 2], [f64; 3], f64); 7] = [
    ([0, 0], [-0.25, -0.20000000298023224, -0.25], -0.10000000149011612),
    ([1, 0], [0.11666667461395264, -0.1333333333333333, -0.01666666567325592], -0.06666666666666665),
    ([0, 1], [-0.25, 0.0, 0.0833333432674408], 0.0),
    ([-1, -1], [-0.0833333283662796, -0.053333330949147495, -0.0833333283662796], -0.026666665474573747),
    ([-37, 1024], [0.0833333432674408, -0.14666666607062018, -0.0833333283662796], -0.07333333303531009),
    ([700, -3], [0.18333333730697632, -0.013333332737286874, 0.18333333730697632], -0.006666666368643437),
    ([29999999, -29999999], [-0.14999999850988388, -0.12000000059604643, -0.0833333283662796], -0.060000000298023215),
];

#[test]
fn each_kind_of_offset_has_the_bits_of_the_games_at_any_height() {
    let narrow = |shift: f64| shift.clamp(-0.125, 0.125);
    for ([column_x, column_z], [x, y, z], shallow_y) in SHIFTS {
        for height in [-64, 0, 77] {
            let cell = BlockPos::new(column_x, height, column_z);
            assert_eq!(Offset::Xyz.at(cell), [x, y, z]);
            assert_eq!(Offset::Xz.at(cell), [x, 0.0, z]);
            assert_eq!(Offset::NarrowXz.at(cell), [narrow(x), 0.0, narrow(z)]);
            assert_eq!(Offset::ShallowXyz.at(cell), [x, shallow_y, z]);
        }
    }
}
