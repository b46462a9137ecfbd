//! Walks a `.vox` scene graph to find where each model is placed.

use dot_vox::{Dict, DotVoxData, Frame, SceneNode};
use foldhash::{HashMap, HashSet};
use voxrt_core::BlockPos;

use super::chunks::{FileIds, damaged};
use crate::error::ImportError;

/// The most nodes inside one another. A graph with a cycle passes it.
const MAX_DEPTH: u32 = 256;
/// The most nodes in a walk, counting a shared one each time.
const MAX_VISITS: usize = 1 << 20;
/// How far from the origin a model may be placed, and its greatest size.
const MAX_DISTANCE: i32 = 1 << 22;

/// A model at its place.
pub(super) struct Instance {
    pub model: usize,
    /// The corner that it turns about.
    pivot: [i32; 3],
    transform: Transform,
}

impl Instance {
    /// The cell that a voxel lands in, with the file's +z up and its +y to the north.
    #[inline]
    pub fn cell(&self, voxel: [u8; 3]) -> BlockPos {
        // Centres turn into centres, where corners would not. They are whole numbers when doubled.
        let centre = [0, 1, 2].map(|axis| 2 * (i32::from(voxel[axis]) - self.pivot[axis]) + 1);
        let turned = self.transform.turn(centre);
        let [x, y, z] =
            [0, 1, 2].map(|axis| turned[axis].div_euclid(2) + self.transform.shift[axis]);
        BlockPos::new(x, z, -1 - y)
    }
}

/// A turn that may mirror, and then a shift.
#[derive(Clone, Copy)]
struct Transform {
    /// For each axis, the axis that it takes its value from, and the sign.
    rows: [(usize, i32); 3],
    shift: [i32; 3],
}

impl Transform {
    const NONE: Transform = Transform { rows: [(0, 1), (1, 1), (2, 1)], shift: [0; 3] };

    /// The library's own reading of `_r` panics on a bad value, so it is read here.
    fn of(frame: &Frame) -> Result<Self, ImportError> {
        let mut transform = Self::NONE;
        if let Some(text) = frame.attributes.get("_r") {
            let rows = text.trim().parse().ok().and_then(unpack_rotation);
            transform.rows =
                rows.ok_or_else(|| damaged(format_args!("`{text:.20}` is not a rotation")))?;
        }
        if let Some(text) = frame.attributes.get("_t") {
            let shift = frame.position();
            let shift =
                shift.ok_or_else(|| damaged(format_args!("`{text:.40}` is not a position")))?;
            transform.shift = in_range([shift.x, shift.y, shift.z])?;
        }
        Ok(transform)
    }

    #[inline]
    fn turn(&self, point: [i32; 3]) -> [i32; 3] {
        self.rows.map(|(axis, sign)| sign * point[axis])
    }

    /// `inner`, and then this.
    fn after(&self, inner: &Transform) -> Result<Self, ImportError> {
        let turned = self.turn(inner.shift);
        Ok(Self {
            rows: self.rows.map(|(axis, sign)| (inner.rows[axis].0, sign * inner.rows[axis].1)),
            shift: in_range([0, 1, 2].map(|axis| turned[axis] + self.shift[axis]))?,
        })
    }
}

/// The rows of a rotation, each of which has one entry that is not 0. From the lowest bit up, the byte
/// has two bits for the axis of the first row, two for that of the second, and one for each row that
/// is negative.
fn unpack_rotation(byte: u8) -> Option<[(usize, i32); 3]> {
    let field = |first_bit: usize, bits: usize| usize::from(byte >> first_bit) % (1 << bits);
    let first = field(0, 2);
    let second = field(2, 2);
    if first == second || first > 2 || second > 2 {
        return None;
    }
    let third = 3 - first - second;
    let sign = |row: usize| if field(4 + row, 1) == 1 { -1 } else { 1 };
    Some([(first, sign(0)), (second, sign(1)), (third, sign(2))])
}

fn in_range(point: [i32; 3]) -> Result<[i32; 3], ImportError> {
    if point.iter().any(|coordinate| !(-MAX_DISTANCE..=MAX_DISTANCE).contains(coordinate)) {
        return Err(ImportError::TooLarge(format!(
            "a model reaches over {MAX_DISTANCE} voxels out"
        )));
    }
    Ok(point)
}

/// The models that the editor shows in the first frame, in its order.
pub(super) fn instances(file: &DotVoxData, ids: &FileIds) -> Result<Vec<Instance>, ImportError> {
    let place = |model: usize, transform: Transform| {
        let found = file.models.get(model);
        let size = found.ok_or_else(|| damaged(format_args!("it lacks its model {model}")))?.size;
        let pivot = in_range([size.x, size.y, size.z].map(|side| (side / 2) as i32))?;
        Ok(Instance { model, pivot, transform })
    };
    // Without a scene graph, further models are the frames of an animation.
    if file.scenes.is_empty() {
        return place(0, Transform::NONE).map(|instance| vec![instance]);
    }
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|flag| flag == "1");
    let layers = ids.layers.iter().zip(&file.layers);
    let hidden: HashSet<u32> =
        layers.filter(|(_, layer)| layer.hidden()).map(|(&id, _)| id).collect();
    // Each node's own transform is parsed once, however often the node is shared.
    let mut nodes = HashMap::default();
    for (&id, node) in ids.nodes.iter().zip(&file.scenes) {
        let own = match node {
            SceneNode::Transform { frames, .. } if !frames.is_empty() => Transform::of(&frames[0])?,
            _ => Transform::NONE,
        };
        nodes.insert(id, (node, own));
    }
    let mut instances = Vec::new();
    let mut pending = vec![(0, Transform::NONE, 0)];
    let mut visits = 0;
    while let Some((id, outer, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(damaged(format_args!(
                "its scene graph has a cycle, or is over {MAX_DEPTH} deep"
            )));
        }
        let (node, own) =
            nodes.get(&id).ok_or_else(|| damaged(format_args!("it lacks its node {id}")))?;
        let children = match node {
            SceneNode::Transform { attributes, layer_id, .. }
                if is_hidden(attributes) || hidden.contains(layer_id) =>
            {
                continue;
            }
            SceneNode::Transform { child, .. } => std::slice::from_ref(child),
            SceneNode::Group { children, .. } => children,
            SceneNode::Shape { models, .. } => {
                if let Some(first) = models.first() {
                    instances.push(place(first.model_id as usize, outer)?);
                }
                continue;
            }
        };
        visits += children.len();
        if visits > MAX_VISITS {
            return Err(ImportError::TooLarge(format!(
                "its scene unfolds to over {MAX_VISITS} nodes"
            )));
        }
        let transform = outer.after(own)?;
        pending.extend(children.iter().rev().map(|&child| (child, transform, depth + 1)));
    }
    Ok(instances)
}
