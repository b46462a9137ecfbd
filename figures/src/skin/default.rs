//! voxrt's own skin. Each face is drawn below, with a letter for each texel and a word for each row.
//! A face that has too few rows repeats its last, and a row that is too short starts again.

use voxrt_core::Face;

use super::{CLEAR, Net, Part, SIDE, Sheet, Texel, mirror};

/// The rows of a box's top, bottom, front, back and right side.
type Drawing = [&'static str; 5];

const HEAD: Drawing = [
    "h",
    "S",
    "h hhhsshhh hssssssh s swessews s ssSmmSss s",
    "h h h h h h Shhhhhhh S",
    "h h hhhhhhhs hhhhhsss hhhSssss hhhSssss hhssssss Ssssssss",
];
const GOGGLES: Drawing = [".", ".", ". lggllggl .", ". l .", ". l ."];
const TRUNK: Drawing = [
    "c",
    "t",
    "c cccwwccc cccwwccc cccCCccc cCcwCcCc cCcCCcCc cccwCccc cccCCccc cccCCccc lllyylll t",
    "c c c c c c c c c l t",
    "c c c c c c c c c l t",
];
const SCARF_AND_PACK: Drawing = [
    "f",
    ".",
    "f fFffFfff .l...fF. .l...ff. .l...Ff. .l....l. .l....l. .",
    "f F .llllll. .LLLLLL. .LLyyLL. .llllll. .llllll. .LLLLLL. .",
    "f F .",
];
const ARM: Drawing = ["c", "S", SLEEVE, SLEEVE, SLEEVE];
const SLEEVE: &str = "c c c c c c C w s s s S";
const CUFF: Drawing = [".", ".", CUFF_SIDE, CUFF_SIDE, CUFF_SIDE];
const CUFF_SIDE: &str = ". . . . . . C .";
const LEG: Drawing = ["t", "L", "t t t t tTTt tTTt t t l l l L", TROUSERS, TROUSERS];
const TROUSERS: &str = "t t t t t t t t l l l L";
const BOOT: Drawing = [".", ".", BOOT_SIDE, BOOT_SIDE, BOOT_SIDE];
const BOOT_SIDE: &str = ". . . . . . . . L .";

fn colour(letter: u8) -> Option<[u8; 3]> {
    Some(match letter {
        b's' => [0xd9, 0xa0, 0x78], // skin
        b'S' => [0xc2, 0x89, 0x63],
        b'm' => [0x9c, 0x5a, 0x48], // mouth
        b'h' => [0x4a, 0x2c, 0x22], // hair
        b'e' => [0x24, 0x4a, 0x3c], // eyes
        b'w' => [0xf0, 0xec, 0xe0], // white
        b'c' => [0xe0, 0x8a, 0x2c], // coat
        b'C' => [0xb8, 0x68, 0x1c],
        b'f' => [0x2c, 0x9c, 0x94], // scarf
        b'F' => [0x20, 0x78, 0x74],
        b't' => [0x44, 0x4c, 0x5c], // trousers
        b'T' => [0x58, 0x62, 0x74],
        b'l' => [0x6c, 0x48, 0x2c], // leather
        b'L' => [0x48, 0x30, 0x20],
        b'y' => [0xe8, 0xc8, 0x58], // brass
        b'g' => [0xa8, 0xdc, 0xec], // glass
        _ => return None,
    })
}

pub fn paint() -> Sheet {
    let mut texels = [CLEAR; SIDE * SIDE];
    for (part, base, overlay) in [
        (Part::Head, HEAD, GOGGLES),
        (Part::Trunk, TRUNK, SCARF_AND_PACK),
        (Part::RightArm, ARM, CUFF),
        (Part::RightLeg, LEG, BOOT),
    ] {
        paint_box(&mut texels, part.base(false), base);
        paint_box(&mut texels, part.overlay(false), overlay);
    }
    for (right, left) in [(Part::RightArm, Part::LeftArm), (Part::RightLeg, Part::LeftLeg)] {
        mirror(&mut texels, right.base(false), left.base(false));
        mirror(&mut texels, right.overlay(false), left.overlay(false));
    }
    texels
}

fn paint_box(texels: &mut Sheet, net: Net, [top, bottom, front, back, side]: Drawing) {
    let faces = [Face::Up, Face::Down, Face::South, Face::North, Face::West, Face::East];
    for (face, drawing) in faces.into_iter().zip([top, bottom, front, back, side, side]) {
        let rect = net.rect(face);
        let rows = Vec::from_iter(drawing.split(' ').map(str::as_bytes));
        for y in 0..rect.height {
            let row = rows[y.min(rows.len() - 1)];
            for x in 0..rect.width {
                // The left side is the right one, mirrored.
                let column = if face == Face::East { rect.width - 1 - x } else { x };
                let index = rect.index(x, y);
                texels[index] =
                    colour(row[column % row.len()]).map_or(CLEAR, |it| grained(it, index));
            }
        }
    }
}

/// A colour, darkened a little by a pattern that seems random.
fn grained(colour: [u8; 3], index: usize) -> Texel {
    let [red, green, blue] = colour.map(|channel| channel - crate::sheets::grain(index));
    [red, green, blue, u8::MAX]
}
