//! Checks a `.vox` file's chunks before and after dot_vox parses them.
//!
//! The library recurses into nested chunks without limit, drops a malformed chunk without a word,
//! and forgets the ids of nodes and layers. So it is shown only the flat chunks that we need, and
//! what it returns is counted.

use dot_vox::DotVoxData;
use voxrt_runtime::internal::{GrowthCheck, check_allocatable};

use super::old_materials::OldMaterials;
use super::texts::mend_texts;
use crate::error::{ImportError, foreign};
use crate::kind::FileKind;

pub(crate) const MAGIC: &[u8] = b"VOX ";
/// The magic and the version.
const FILE_HEADER_BYTES: usize = 8;
/// A chunk's id, the length of its content, and that of its children.
const CHUNK_HEADER_BYTES: usize = 12;

/// About how many times larger the chunks other than voxels are once they are parsed.
const SCENE_GROWTH: usize = 20;
/// The most bytes in those chunks.
const MAX_SCENE_BYTES: usize = 16 << 20;

/// The chunks that are read.
const NEEDED: [&[u8; 4]; 9] =
    [b"SIZE", b"XYZI", b"RGBA", b"MATL", b"MATT", b"nTRN", b"nGRP", b"nSHP", b"LAYR"];

const TEARDOWN: &str = "this .vox file has Teardown's compressed voxels (TDCZ), which cannot be \
    imported; use the file from before it was compressed";

/// The ids that the file gives its nodes and layers, in the library's order.
#[derive(Default)]
pub(super) struct FileIds {
    pub nodes: Vec<u32>,
    pub layers: Vec<u32>,
}

struct Chunk<'a> {
    id: [u8; 4],
    content: &'a [u8],
}

fn cut_short() -> ImportError {
    damaged("it is cut short, or a chunk claims more bytes than there are")
}

/// A chunk's id, the length of its content, and that of its children.
fn next_header(bytes: &mut &[u8]) -> Option<([u8; 4], usize, usize)> {
    let &[id, content, children] = bytes.split_off(..CHUNK_HEADER_BYTES)?.as_chunks().0 else {
        return None;
    };
    Some((id, u32::from_le_bytes(content) as usize, u32::from_le_bytes(children) as usize))
}

fn next_chunk<'a>(bytes: &mut &'a [u8]) -> Option<Chunk<'a>> {
    let (id, content_length, children_length) = next_header(bytes)?;
    let content = bytes.split_off(..content_length)?;
    bytes.split_off(..children_length)?;
    Some(Chunk { id, content })
}

/// Whether some bytes start as a chunk does, and not as a second file or other leftovers do.
fn starts_with_id(bytes: &[u8]) -> bool {
    bytes.first_chunk::<4>().is_some_and(|id| id.iter().all(u8::is_ascii_alphabetic))
}

/// The bytes from MAIN's first child to the end of the file, and how many of them MAIN claims. Some
/// exporters get that wrong.
fn children_of_main(file: &[u8]) -> Result<(&[u8], usize), ImportError> {
    let mut rest = file.get(FILE_HEADER_BYTES..).unwrap_or_default();
    let (id, content_length, children_length) = next_header(&mut rest).ok_or_else(cut_short)?;
    if id != *b"MAIN" {
        return Err(damaged("its first chunk is not MAIN"));
    }
    if starts_with_id(rest) {
        return Ok((rest, children_length.max(content_length)));
    }
    Ok((rest.get(content_length..).ok_or_else(cut_short)?, children_length))
}

fn chunk_header(id: [u8; 4], content_length: usize, children_length: usize) -> [[u8; 4]; 3] {
    [id, (content_length as u32).to_le_bytes(), (children_length as u32).to_le_bytes()]
}

pub(super) fn parse(bytes: &[u8]) -> Result<(DotVoxData, FileIds), ImportError> {
    if !bytes.starts_with(MAGIC) {
        return Err(foreign(bytes, "a .vox file"));
    }
    let (mut children, claimed_bytes) = children_of_main(bytes)?;
    let unclaimed_bytes = children.len().saturating_sub(claimed_bytes);
    let missing_bytes = claimed_bytes.saturating_sub(children.len());

    // The header of MAIN is filled in once the length of its children is known.
    let mut flat = [&bytes[..FILE_HEADER_BYTES], &[0; CHUNK_HEADER_BYTES]].concat();
    let children_start = flat.len();
    let mut ids = FileIds::default();
    let mut models = 0;
    let mut sizes = 0;
    let mut materials = 0;
    let mut old_materials = OldMaterials::default();
    let mut has_palette = false;
    let mut scene_bytes = 0;
    let mut growth = GrowthCheck::default();
    while !children.is_empty() {
        let is_past_main = children.len() <= unclaimed_bytes;
        let is_needed = NEEDED.iter().any(|id| children.starts_with(*id));
        let Some(Chunk { id, content }) = next_chunk(&mut children) else {
            if is_past_main && !is_needed {
                break;
            }
            return Err(cut_short());
        };
        let own_id = content.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        match &id {
            b"SIZE" if content.len() >= 12 => sizes += 1,
            b"XYZI" if sizes == models + 1 => models += 1,
            b"RGBA" if content.len() % 4 == 0 => has_palette = true,
            b"MATT" => {
                old_materials.add(content);
                continue;
            }
            b"TDCZ" => return Err(ImportError::Unsupported(TEARDOWN.into())),
            b"MATL" => materials += 1,
            b"nTRN" | b"nGRP" | b"nSHP" => ids.nodes.push(own_id),
            b"LAYR" => ids.layers.push(own_id),
            b"SIZE" | b"XYZI" | b"RGBA" => return Err(malformed(&id.escape_ascii().to_string())),
            _ => continue,
        }
        scene_bytes += CHUNK_HEADER_BYTES + if id == *b"XYZI" { 0 } else { content.len() };
        if scene_bytes > MAX_SCENE_BYTES {
            let cause = format!("its scene graph takes over {} MiB", MAX_SCENE_BYTES >> 20);
            return Err(ImportError::TooLarge(cause));
        }
        growth.check(flat.len() + content.len())?;
        flat.extend(chunk_header(id, content.len(), 0).as_flattened());
        flat.extend(content);
        let start = flat.len() - content.len();
        mend_texts(id, &mut flat[start..]);
    }
    // MAIN may claim too much because an exporter counted the headers. Beyond that, the file was cut
    // between two chunks if it lacks its palette, which comes last. So it was if it has layers, as
    // those are from MagicaVoxel, whose sizes are right.
    if missing_bytes > children_start && (!has_palette || !ids.layers.is_empty()) {
        return Err(cut_short());
    }
    let main = chunk_header(*b"MAIN", 0, flat.len() - children_start);
    flat[FILE_HEADER_BYTES..children_start].copy_from_slice(main.as_flattened());
    check_allocatable(flat.len().saturating_mul(2).saturating_add(scene_bytes * SCENE_GROWTH))?;
    let mut file = dot_vox::load_bytes(&flat).map_err(damaged)?;
    let counts = [
        ("XYZI", file.models.len(), sizes),
        ("MATL", file.materials.len(), materials),
        ("nTRN, nGRP or nSHP", file.scenes.len(), ids.nodes.len()),
        ("LAYR", file.layers.len(), ids.layers.len()),
    ];
    match counts.into_iter().find(|(_, parsed, present)| parsed != present) {
        Some((id, ..)) => Err(malformed(id)),
        None if models == 0 => Err(damaged("it has no model")),
        None => {
            // Of two materials for one colour, the later counts.
            file.materials.splice(..0, old_materials.into_materials());
            Ok((file, ids))
        }
    }
}

fn malformed(id: &str) -> ImportError {
    damaged(format_args!("one of its {id} chunks is malformed or out of place"))
}

pub(super) fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::Vox, cause: cause.to_string() }
}
