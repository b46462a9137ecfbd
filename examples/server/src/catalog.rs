//! `/api/catalog`: the definitions of block states, by the page or by their ids.

use serde::Deserialize;
use serde_json::{Value, json};
use voxrt::{BlockId, BlockTable};

const USUAL_PAGE: u32 = 100;
const MAX_PAGE: u32 = 1000;

#[derive(Deserialize)]
pub struct Selection {
    offset: Option<u32>,
    limit: Option<u32>,
    /// With commas between them.
    ids: Option<String>,
}

/// The answer to a request, or what is wrong with it.
pub fn answer(blocks: &BlockTable, selection: &Selection) -> Result<Value, String> {
    let ids = match *selection {
        Selection { ids: None, offset, limit } => page(blocks, offset, limit)?,
        Selection { ids: Some(ref list), offset: None, limit: None } => listed(blocks, list)?,
        _ => return Err("give either `ids`, or `offset` and `limit`".into()),
    };
    let definitions: Vec<_> = ids.into_iter().map(|id| definition(blocks, id)).collect();
    let offset = selection.offset.unwrap_or(0);
    Ok(json!({ "total": blocks.len(), "offset": offset, "blocks": definitions }))
}

fn page(
    blocks: &BlockTable,
    offset: Option<u32>,
    limit: Option<u32>,
) -> Result<Vec<BlockId>, String> {
    let offset = offset.unwrap_or(0);
    let limit = limit.unwrap_or(USUAL_PAGE);
    if limit > MAX_PAGE {
        return Err(format!("`limit` can be at most {MAX_PAGE}"));
    }
    let ids = (offset..offset.saturating_add(limit)).map(BlockId);
    Ok(ids.filter(|&id| blocks.contains(id)).collect())
}

fn listed(blocks: &BlockTable, list: &str) -> Result<Vec<BlockId>, String> {
    let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
    if words.clone().count() > MAX_PAGE as usize {
        return Err(format!("`ids` can have at most {MAX_PAGE}"));
    }
    let last = blocks.len() - 1;
    let id_of = |word: &str| {
        let id = word.parse().ok().map(BlockId).filter(|&id| blocks.contains(id));
        id.ok_or_else(|| format!("`ids` must be numbers from 0 to {last}, and `{word}` is not"))
    };
    words.map(id_of).collect()
}

fn definition(blocks: &BlockTable, id: BlockId) -> Value {
    let traits = blocks.traits(id);
    let surfaces = blocks.surfaces(id).iter().map(|surface| {
        let texture = &blocks.texture_names()[surface.texture as usize];
        json!({ "texture": texture, "colour": format!("#{}", hex::encode(surface.colour)) })
    });
    json!({
        "id": id.0,
        "name": blocks.name(id),
        "layer": traits.layer,
        "emission": traits.emission,
        "opacity": traits.opacity,
        "fluid": traits.fluid,
        "hardness": blocks.hardness(id),
        "surfaces": surfaces.collect::<Vec<_>>(),
        "collision": blocks.collision(id),
        "outline": blocks.outline(id),
        "behaviour": blocks.behaviour(id),
    })
}
