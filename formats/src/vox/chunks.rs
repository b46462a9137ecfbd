//! Checks a `.vox` file's chunks before and after dot_vox parses them.
//!
//! The library recurses into nested chunks without limit, drops a malformed chunk without a word,
//! and forgets the ids of nodes and layers. So it is shown only the flat chunks that we need, and
//! what it returns is counted.

use dot_vox::DotVoxData;

use super::damaged;
use crate::ImportError;
use crate::detect::foreign;

/// The most bytes in chunks other than voxels, which grow some twenty times when parsed.
const MAX_SCENE_BYTES: usize = 16 << 20;

/// The ids that the file gives its nodes and layers, in the library's order.
#[derive(Default)]
pub(super) struct Ids {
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
    let header = bytes.split_off(..12).ok_or_else(cut)?.as_chunks().0;
    let [content, children] =
        [1, 2].map(|at| bytes.split_off(..u32::from_le_bytes(header[at]) as usize));
    Ok(Chunk {
        id: header[0],
        content: content.ok_or_else(cut)?,
        children: children.ok_or_else(cut)?,
    })
}

pub(super) fn parse(bytes: &[u8]) -> Result<(DotVoxData, Ids), ImportError> {
    if !bytes.starts_with(b"VOX ") {
        return Err(foreign(bytes, "a .vox file"));
    }
    let Chunk { id, mut children, .. } = next_chunk(&mut bytes.get(8..).unwrap_or_default())?;
    if id != *b"MAIN" {
        return Err(damaged("its first chunk is not MAIN"));
    }
    let mut flat = [&bytes[..8], b"MAIN", &[0; 8]].concat();
    let mut ids = Ids::default();
    let (mut models, mut sizes, mut materials, mut scene_bytes) = (0, 0, 0, 0);
    while !children.is_empty() {
        let Chunk { id, content, .. } = next_chunk(&mut children)?;
        let first = content.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        match &id {
            b"SIZE" if content.len() >= 12 => sizes += 1,
            b"XYZI" if sizes == models + 1 => models += 1,
            b"RGBA" if content.len() % 4 == 0 => {}
            b"MATL" => materials += 1,
            b"nTRN" | b"nGRP" | b"nSHP" => ids.nodes.push(first),
            b"LAYR" => ids.layers.push(first),
            b"SIZE" | b"XYZI" | b"RGBA" => return Err(malformed(&id.escape_ascii().to_string())),
            _ => continue,
        }
        scene_bytes += 12 + if id == *b"XYZI" { 0 } else { content.len() };
        if scene_bytes > MAX_SCENE_BYTES {
            let cause = format!("its scene graph takes over {} MiB", MAX_SCENE_BYTES >> 20);
            return Err(ImportError::TooLarge(cause));
        }
        flat.extend([id, (content.len() as u32).to_le_bytes(), [0; 4]].as_flattened());
        flat.extend(content);
    }
    let length = flat.len() as u32 - 20;
    flat[16..20].copy_from_slice(&length.to_le_bytes());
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
