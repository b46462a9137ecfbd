//! What a load has found, and what it had to leave out.

use std::fmt;

use serde::{Deserialize, Serialize};
use voxrt_core::Model;
use voxrt_core::internal::Misfit;

/// What has been loaded from a stack of resource packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ResourceReport {
    /// The name of each pack, lowest first.
    pub packs: Vec<String>,
    /// The number of blocks that the packs have a blockstate file for.
    pub blocks: usize,
    /// The number of models.
    pub models: usize,
    /// The number of textures.
    pub textures: usize,
    /// The bytes that the textures take, with their mipmaps and frames.
    pub texture_bytes: usize,
    /// Each file that could not be used as it is, in the order of packs and paths.
    pub problems: Vec<ResourceProblem>,
}

/// A file that could not be used as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ResourceProblem {
    /// The name of its pack. It is empty if the fault lies with no one pack.
    pub pack: String,
    /// Its path in that pack. It is empty if the fault lies with no one file.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for ResourceProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in [&self.pack, &self.file].into_iter().filter(|place| !place.is_empty()) {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl ResourceReport {
    /// Adds the blocks whose looks a table could not take.
    pub(crate) fn with_misfits(mut self, misfits: Vec<Misfit>) -> Self {
        for Misfit { block, missing_model } in misfits {
            let cause = match missing_model {
                Some(model) => format!("the model `{model}` of `{block}` is in no pack, or broken"),
                None => format!(
                    "`{block}` keeps its own shape: a state may have {} faces and 250 textures, and \
                     all states 1,048,576 faces",
                    Model::MAX_QUADS - 1
                ),
            };
            self.problems.push(ResourceProblem { pack: String::new(), file: String::new(), cause });
        }
        self
    }
}
