//! The pixel art of tools and hearts. Each letter is a dot, in a colour of [`colour_of`].

use super::canvas::{CLEAR, Colour, faded, rgb};

/// The dots along a side of an item's sprite.
pub const SIDE: i32 = 16;
/// The dots by which a bow's string can be pulled back.
pub const FULL_PULL: u8 = 4;

const SWORD: &[&str] = &[
    ".............sss",
    "............sWWs",
    "...........sWLSs",
    "..........sWLSs.",
    ".........sWLSs..",
    "........sWLSs...",
    "..dd...sWLSs....",
    "..dGd.sWLSs.....",
    "...dGsWLSs......",
    "...dGGLSs.......",
    "....dTGs........",
    "...dHdggd.......",
    "..dHbdddgd......",
    ".dGbd...dd......",
    ".dggd...........",
    "..dd............",
];

/// Its string and its arrow are added as it is drawn.
const BOW: &[&str] = &[
    "................",
    "........dddddd..",
    "......ddHHHHBGd.",
    "....ddHHBbdddd..",
    "...dTTBddd......",
    "...dTtd.........",
    "..dHBd..........",
    "..dHd...........",
    ".dHBd...........",
    ".dHbd...........",
    ".dHd............",
    ".dHd............",
    ".dBd............",
    ".dGd............",
    "..d.............",
];

const BUCKET: &[&str] = &[
    "................",
    ".....SSSSSS.....",
    "....S......S....",
    "...S........S...",
    "..dddddddddddd..",
    ".dLkkkkkkkkkkSd.",
    ".dWLkkkkkkkkSSd.",
    ".dHWWLLLLSSSSbd.",
    ".dHHbHBBbBBbbbd.",
    "..dHbHBBbBBbbd..",
    "..dHbHBBbBBbbd..",
    "..dWWLLLLSSSSd..",
    "..dHbHBBbBBbbd..",
    "...dbHBBbBBbd...",
    "....dddddddd....",
];

const POUCH: &[&str] = &[
    "................",
    "................",
    ".....dd.ddd.....",
    "....dHHdHBbd....",
    ".....dHHBbd.....",
    "......dGGd......",
    ".....dHBBgd.....",
    "....dHHBBGbd....",
    "...dHHBBBBGbd...",
    "..dHHBBBBBBbbd..",
    "..dHBBBBBBBbbd..",
    "..dHBBBBBBBbbd..",
    "..dBBBBBBBbbbd..",
    "...dbbbbbbbbd...",
    "....dddddddd....",
];

#[rustfmt::skip]
const HEART: &[&str] = &[
    ".ooo.ooo.",
    "oPPRoRRRo",
    "oPRRRRRro",
    "oRRRRRRro",
    ".oRRRRro.",
    "..oRRro..",
    "...oro...",
    "....o....",
];

fn colour_of(letter: u8) -> Colour {
    match letter {
        b'o' => rgb(0x1b1820),
        b'W' => rgb(0xffffff),
        b'L' => rgb(0xcfdce6),
        b'S' => rgb(0x8b9bb0),
        b's' => rgb(0x3d4860),
        b'G' => rgb(0xf2c14e),
        b'g' => rgb(0xb47e26),
        b'H' => rgb(0xc8955a),
        b'B' => rgb(0x9c6a3a),
        b'b' => rgb(0x6b4425),
        b'd' => rgb(0x432a16),
        b'k' => rgb(0x24180e),
        b'T' => rgb(0x3fc1b0),
        b't' => rgb(0x23807a),
        b'P' => rgb(0xffb3b8),
        b'R' => rgb(0xe8323f),
        b'r' => rgb(0xa81c30),
        _ => CLEAR,
    }
}

/// A picture of an item that is no block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    Sword,
    /// With its string pulled back by so many dots.
    Bow(u8),
    Bucket,
    /// Any item of which nothing is known.
    Pouch,
}

pub struct Sprite {
    rows: [[Colour; SIDE as usize]; SIDE as usize],
}

impl Sprite {
    pub fn of(art: Art) -> Self {
        match art {
            Art::Sword => Self::parse(SWORD),
            Art::Bow(pull) => Self::bow(pull.min(FULL_PULL).into()),
            Art::Bucket => Self::parse(BUCKET),
            Art::Pouch => Self::parse(POUCH),
        }
    }

    /// A heart of which none, one or both halves are left.
    pub fn heart(halves: i32, is_flashing: bool) -> Self {
        const HOLLOW: Colour = faded(rgb(0x30202a), 190);
        let first_hollow_column = [0, 5, SIDE][halves.clamp(0, 2) as usize];
        let mut heart = Self::parse(HEART);
        for ([x, y], colour) in Self::parse(HEART).dots() {
            let is_outline = colour == colour_of(b'o');
            if is_outline && is_flashing {
                heart.set([x, y], colour_of(b'W'));
            } else if !is_outline && x >= first_hollow_column {
                heart.set([x, y], HOLLOW);
            }
        }
        heart
    }

    /// The place and the colour of each dot that is not clear.
    pub fn dots(&self) -> impl Iterator<Item = ([i32; 2], Colour)> {
        let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]));
        places.map(|place| (place, self.at(place))).filter(|&(_, colour)| colour != CLEAR)
    }

    /// All is clear outside it.
    pub fn at(&self, [x, y]: [i32; 2]) -> Colour {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(CLEAR)
    }

    fn set(&mut self, [x, y]: [i32; 2], colour: Colour) {
        self.rows[y as usize][x as usize] = colour;
    }

    fn parse(lines: &[&str]) -> Self {
        let mut rows = [[CLEAR; SIDE as usize]; SIDE as usize];
        for (row, line) in rows.iter_mut().zip(lines) {
            row.iter_mut().zip(line.bytes()).for_each(|(dot, letter)| *dot = colour_of(letter));
        }
        Self { rows }
    }

    /// It shoots toward its top left, and is the same on both sides of that diagonal.
    fn bow(pull: i32) -> Self {
        /// Where the string is tied to the upper limb.
        const TIP: [i32; 2] = [12, 4];
        const ARROW_LENGTH: i32 = 11;
        let mut bow = Self::parse(BOW);
        let nock = (TIP[0] + TIP[1]) / 2 + pull;
        let drop = nock - TIP[1];
        for step in 0..=drop {
            let x = TIP[0] - ((TIP[0] - nock) * step + drop / 2) / drop;
            let y = TIP[1] + step;
            bow.set([x, y], colour_of(b'L'));
            bow.set([y, x], colour_of(b'L'));
        }
        if pull > 0 {
            let head = (nock - ARROW_LENGTH).max(0);
            (head..nock).for_each(|along| bow.set([along, along], colour_of(b'b')));
            for (along, middle, sides) in [(head, b'W', b'S'), (nock - 2, b'R', b'r')] {
                bow.set([along, along], colour_of(middle));
                bow.set([along + 1, along], colour_of(sides));
                bow.set([along, along + 1], colour_of(sides));
            }
        }
        bow
    }
}
