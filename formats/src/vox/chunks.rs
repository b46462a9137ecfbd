//! Checks a `.vox` file's chunks before and after dot_vox parses them.
//!
//! The library recurses into nested chunks without limit, drops a malformed chunk without a word,
//! and forgets the ids of nodes and layers. So it is shown only the flat chunks that we need, and
//! what it returns is counted.

use dot_vox::DotVoxData;
use voxrt_runtime::internal::{GrowthCheck, check_allocatable};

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

/// The ids that the file gives its nodes and layers, in the library's order.
#[derive(Default)]
pub(super) struct FileIds {
    pub nodes: Vec<u32>,
    pub layers: Vec<u32>,
}

struct Chunk<'a> {
    id: [u8; 4],
    content: &'a [u8],
    children: &'a [u8],
}

fn next_chunk<'a>(bytes: &mut &'a [u8]) -> Result<Chunk<'a>, ImportError> {
    let cut = || damaged("it is cut short, or a chunk claims more bytes than there are");
    let header = bytes.split_off(..CHUNK_HEADER_BYTES).ok_or_else(cut)?;
    let &[id, content_length, children_length] = header.as_chunks().0 else { return Err(cut()) };
    let content = bytes.split_off(..u32::from_le_bytes(content_length) as usize).ok_or_else(cut)?;
    let children =
        bytes.split_off(..u32::from_le_bytes(children_length) as usize).ok_or_else(cut)?;
    Ok(Chunk { id, content, children })
}

fn chunk_header(id: [u8; 4], content_length: usize, children_length: usize) -> [[u8; 4]; 3] {
    [id, (content_length as u32).to_le_bytes(), (children_length as u32).to_le_bytes()]
}

pub(super) fn parse(bytes: &[u8]) -> Result<(DotVoxData, FileIds), ImportError> {
    if !bytes.starts_with(MAGIC) {
        return Err(foreign(bytes, "a .vox file"));
    }
    let Chunk { id, mut children, .. } =
        next_chunk(&mut bytes.get(FILE_HEADER_BYTES..).unwrap_or_default())?;
    if id != *b"MAIN" {
        return Err(damaged("its first chunk is not MAIN"));
    }

    // The header of MAIN is filled in once the length of its children is known.
    let mut flat = [&bytes[..FILE_HEADER_BYTES], &[0; CHUNK_HEADER_BYTES]].concat();
    let children_start = flat.len();
    let mut ids = FileIds::default();
    let mut models = 0;
    let mut sizes = 0;
    let mut materials = 0;
    let mut scene_bytes = 0;
    let mut growth = GrowthCheck::default();
    while !children.is_empty() {
        let Chunk { id, content, .. } = next_chunk(&mut children)?;
        let own_id = content.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        match &id {
            b"SIZE" if content.len() >= 12 => sizes += 1,
            b"XYZI" if sizes == models + 1 => models += 1,
            b"RGBA" if content.len() % 4 == 0 => {}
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
    }
    let main = chunk_header(*b"MAIN", 0, flat.len() - children_start);
    flat[FILE_HEADER_BYTES..children_start].copy_from_slice(main.as_flattened());
    check_allocatable(flat.len().saturating_mul(2).saturating_add(scene_bytes * SCENE_GROWTH))?;
    let file = dot_vox::load_bytes(&flat).map_err(damaged)?;
    let counts = [
        ("XYZI", file.models.len(), sizes),
        ("MATL", file.materials.len(), materials),
        ("nTRN, nGRP or nSHP", file.scenes.len(), ids.nodes.len()),
        ("LAYR", file.layers.len(), ids.layers.len()),
    ];
    match counts.into_iter().find(|(_, parsed, present)| parsed != present) {
        Some((id, ..)) => Err(malformed(id)),
        None if models == 0 => Err(damaged("it has no model")),
        None => Ok((file, ids)),
    }
}

fn malformed(id: &str) -> ImportError {
    damaged(format_args!("one of its {id} chunks is malformed or out of place"))
}

pub(super) fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged { kind: FileKind::Vox, cause: cause.to_string() }
}
