//! Reads the four kinds of schematic, all of which are NBT that is usually gzipped.
//!
//! Each kind's reader knows only its own layout. It hands palettes, cells and block entities to a
//! [`Reading`], which does all that they share.

mod canvas;
mod kinds;
mod litematic;
mod mcedit;
mod old_names;
mod reading;
mod sponge;
mod sponge_biomes;
mod structure_nbt;
pub(crate) mod varints;

use std::borrow::Cow;

use voxrt_core::BlockTable;

pub(crate) use self::kinds::{kind_by_start, refuse_bedrock, starts_like_nbt};
pub(crate) use self::litematic::index_bits;
use self::reading::Reading;
use crate::error::{ImportError, foreign};
use crate::inflate::{self, GZIP_MAGIC, InflateError};
use crate::kind::FileKind;
use crate::nbt::{self, Tag};
use crate::structure::Structure;

/// The most bytes of NBT.
pub(crate) const MAX_BYTES: usize = 256 << 20;
/// The most cells in a litematic's regions together. The other kinds take a byte or more for each.
pub(crate) const MAX_CELLS: u64 = 1 << 28;
/// The most block entities in a file.
pub(crate) const MAX_BLOCK_ENTITIES: usize = 1 << 20;

/// Reads a schematic of any kind. One that is too damaged to tell is called `assumed` in the error.
pub(crate) fn read(
    bytes: &[u8],
    assumed: FileKind,
    table: &mut BlockTable,
) -> Result<Structure, ImportError> {
    let nbt = unpacked(bytes, assumed)?;
    let (kind, root) = kinds::kind_and_root(&nbt, assumed)?;
    let reading = Reading::new(kind, table);
    match kind {
        FileKind::Litematic => litematic::read(root, reading),
        FileKind::StructureNbt => structure_nbt::read(root, reading),
        FileKind::Schematic => mcedit::read(root, reading),
        _ => sponge::read(root, reading),
    }
}

/// The kind of a whole file, for when its start does not tell.
pub(crate) fn kind_of_whole(bytes: &[u8], assumed: FileKind) -> Result<FileKind, ImportError> {
    Ok(kinds::kind_and_root(&unpacked(bytes, assumed)?, assumed)?.0)
}

fn unpacked(bytes: &[u8], assumed: FileKind) -> Result<Cow<'_, [u8]>, ImportError> {
    let mut nbt = Cow::Borrowed(bytes);
    if bytes.first() == GZIP_MAGIC.first() {
        let mut inflated = Vec::new();
        inflate::gzip(bytes, MAX_BYTES, &mut inflated).map_err(|error| match error {
            InflateError::TooLarge(_) | InflateError::OutOfMemory => {
                ImportError::TooLarge(error.to_string())
            }
            _ => damaged(assumed, error),
        })?;
        nbt = inflated.into();
    }
    refuse_bedrock(&nbt)?;
    if nbt.first() != Some(&nbt::COMPOUND) {
        return Err(foreign(&nbt, &format!("a {assumed}")));
    }
    Ok(nbt)
}

fn damaged(kind: FileKind, cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind, cause: cause.to_string() }
}

/// Three numbers, as a list, an array or a compound of `x`, `y` and `z`.
fn three_numbers(tag: Tag<'_>) -> Option<[i32; 3]> {
    if let Some(array) = tag.ints() {
        return Some(<[[u8; 4]; 3]>::try_from(array).ok()?.map(i32::from_be_bytes));
    }
    let mut items = tag.items();
    let [x, y, z] = match items.next() {
        None => tag.fields(["x", "y", "z"]),
        first => [first, items.next(), items.next()],
    };
    Some([x?.int()?, y?.int()?, z?.int()?])
}

/// The items of a list that may be absent.
fn items_of(list: Option<Tag<'_>>) -> impl Iterator<Item = Tag<'_>> {
    list.into_iter().flat_map(Tag::items)
}
