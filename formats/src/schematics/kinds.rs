//! Tells the kinds of schematic apart by the names of their tags, and says what other NBT is.

use super::damaged;
use crate::error::ImportError;
use crate::inflate::{self, GZIP_MAGIC};
use crate::kind::FileKind;
use crate::nbt::{self, Form, Tag};

/// Sponge's version 3 wraps all in one more compound of this name.
const WRAPPER: &str = "Schematic";
/// The most bytes that are unpacked for a look at the start of a file.
const START_BYTES: usize = 256 << 10;

/// The tags that hold the blocks of each kind. In a file that has several, the first here counts.
const TELLING_TAGS: [(&str, Form, FileKind); 8] = [
    ("BlockData", Form::ByteArray, FileKind::Schem),
    ("Blocks", Form::Compound, FileKind::Schem),
    ("Blocks", Form::ByteArray, FileKind::Schematic),
    ("Palette", Form::Compound, FileKind::Schem),
    ("Regions", Form::Compound, FileKind::Litematic),
    ("blocks", Form::List, FileKind::StructureNbt),
    ("palette", Form::List, FileKind::StructureNbt),
    ("palettes", Form::List, FileKind::StructureNbt),
];

/// The tags that give away other files of the game.
const OTHER_FILES: [(&str, &str); 6] = [
    ("Data", "a Java world's level.dat; give the world's folder, or a zip of it"),
    ("data", "one of the data files of a Java world, such as a map"),
    ("Level", "one chunk of a Java world; give its region file"),
    ("sections", "one chunk of a Java world; give its region file"),
    ("Inventory", "a player's file of a Java world"),
    ("servers", "the game's list of servers"),
];

/// Whether bytes start as gzip does, or as a compound whose name is shorter than 256 bytes.
pub(crate) fn starts_like_nbt(bytes: &[u8]) -> bool {
    bytes.starts_with(GZIP_MAGIC) || bytes.starts_with(&[nbt::COMPOUND, 0])
}

/// The kind of a schematic, if its first bytes tell.
pub(crate) fn kind_by_start(start: &[u8]) -> Option<FileKind> {
    if !start.starts_with(GZIP_MAGIC) {
        return told_kind(start);
    }
    let mut unpacked = Vec::new();
    // It stops at the limit or at the end of the bytes, and leaves what it has unpacked.
    _ = inflate::gzip(start, START_BYTES, &mut unpacked);
    told_kind(&unpacked)
}

/// The kind of a whole file's NBT, and the compound that has its tags.
pub(super) fn kind_and_root(
    nbt: &[u8],
    assumed: FileKind,
) -> Result<(FileKind, Tag<'_>), ImportError> {
    let told = told_kind(nbt);
    let root = Tag::root(nbt).map_err(|error| damaged(told.unwrap_or(assumed), error))?;
    let root = root.field(WRAPPER).unwrap_or(root);
    // A Sponge schematic may hold biomes or entities alone.
    let kind = told.or_else(|| root.field("Width").map(|_| FileKind::Schem));
    kind.map(|kind| (kind, root)).ok_or_else(|| {
        let known = OTHER_FILES.into_iter().find(|(tag, _)| root.field(tag).is_some());
        let what = known.map_or("NBT of a kind that has no blocks to import", |(_, what)| what);
        ImportError::Unsupported(format!("this is not a schematic: it is {what}"))
    })
}

fn told_kind(nbt: &[u8]) -> Option<FileKind> {
    let rank = |(name, form): (&[u8], Form)| {
        TELLING_TAGS.iter().position(|&(tag, known, _)| (tag.as_bytes(), known) == (name, form))
    };
    nbt::outline(nbt, WRAPPER).filter_map(rank).min().map(|rank| TELLING_TAGS[rank].2)
}

/// Fails if the bytes start as a file of Bedrock Edition does, whose NBT is little-endian.
pub(crate) fn refuse_bedrock(bytes: &[u8]) -> Result<(), ImportError> {
    // The root has no name. The length of its first entry's name comes low byte first, and then a letter.
    let is_little_endian =
        |nbt: &[u8]| matches!(nbt, [nbt::COMPOUND, 0, 0, 1..=12, 1..=255, 0, b'A'..=b'z', ..]);
    let has = |name: &[u8]| bytes.windows(name.len()).take(START_BYTES).any(|part| part == name);
    let what = match bytes {
        _ if is_little_endian(bytes) && has(b"block_indices") => "a .mcstructure file",
        _ if is_little_endian(bytes) => "a file of NBT",
        // A version and a length come first.
        [_, 0, 0, 0, _, _, _, 0, nbt @ ..] if is_little_endian(nbt) => "a world's level.dat",
        _ => return Ok(()),
    };
    Err(ImportError::Unsupported(format!(
        "this is {what} of Bedrock Edition, and only the files of Java Edition can be read"
    )))
}
