//! What a file could not hold, and the sentences that say so.

use super::ModelFormat;

/// A kind of thing that is lost.
#[derive(Clone, Copy)]
pub(crate) enum Loss {
    UnknownSections,
    Pending,
    HostData,
    Biomes,
    BlockEntities,
    EntitiesWithNoBlock,
    /// Block entities of another data version than the file's, which is given.
    EntityVersions(i32),
    ColoursAsBlocks,
    BlocksAsColours,
    ChangedColours,
}

impl Loss {
    /// The words before the count, the noun for one and for several, and the words after it.
    fn words(self, format: ModelFormat) -> (&'static str, [&'static str; 2], String) {
        const ENTITIES: [&str; 2] = ["block entity", "block entities"];
        const BLOCKS: [&str; 2] = ["block", "blocks"];
        let no_place = format!(", which the .{} format has no place for", format.extension());
        match self {
            Self::UnknownSections => {
                ("Wrote air for", ["section", "sections"], " that the world has not loaded".into())
            }
            Self::Pending => {
                let nouns = ["booked tick or falling block", "booked ticks or falling blocks"];
                ("Left out", nouns, String::new())
            }
            Self::HostData => ("Left out the host's own data on", ["cell", "cells"], no_place),
            Self::Biomes => ("Left out", ["biome", "biomes"], no_place),
            Self::BlockEntities => ("Left out", ENTITIES, no_place),
            Self::EntitiesWithNoBlock => ("Left out", ENTITIES, " with no block".into()),
            Self::EntityVersions(version) => {
                let why = format!(
                    " from another version of the game under data version {version}, so the game may misread the contents"
                );
                ("Wrote", ENTITIES, why)
            }
            Self::ColoursAsBlocks => {
                ("Replaced", BLOCKS, " of plain colour by the nearest that the game has".into())
            }
            Self::BlocksAsColours => {
                ("Reduced", BLOCKS, " to plain colour, with no name or shape".into())
            }
            Self::ChangedColours => (
                "Changed the colour of",
                BLOCKS,
                " to the nearest that the file's palette can have".into(),
            ),
        }
    }
}

/// How many things of each kind are lost.
#[derive(Default)]
pub(crate) struct Losses(Vec<(Loss, u64)>);

impl Losses {
    pub fn add(&mut self, loss: Loss, count: u64) {
        if count > 0 {
            self.0.push((loss, count));
        }
    }

    pub fn sentences(&self, format: ModelFormat) -> Vec<String> {
        let sentence = |&(loss, count): &(Loss, u64)| {
            let (start, [one, several], end) = loss.words(format);
            format!("{start} {count} {}{end}.", if count == 1 { one } else { several })
        };
        self.0.iter().map(sentence).collect()
    }
}
