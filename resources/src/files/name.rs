//! The names by which a pack's files refer to each other.

use std::fmt;

/// The kinds of file that a name can stand for.
#[derive(Clone, Copy)]
pub enum Kind {
    Blockstate,
    Model,
    Texture,
}

impl Kind {
    /// The folder of such files within a namespace, and their ending.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Blockstate => ("blockstates/", ".json"),
            Self::Model => ("models/", ".json"),
            Self::Texture => ("textures/", ".png"),
        }
    }
}

/// A namespace and a path, in lower case, such as `minecraft:block/stone`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(String);

impl Name {
    const GAME: &str = "minecraft";

    /// Reads a name, whose namespace may be left out.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let (namespace, path) = text.split_once(':').unwrap_or((Self::GAME, text));
        Self::new(if namespace.is_empty() { Self::GAME } else { namespace }, path)
    }

    pub fn new(namespace: &str, path: &str) -> Self {
        Self([namespace, ":", path].concat().to_ascii_lowercase())
    }

    /// The name of the game's block texture that a block pack calls so.
    pub fn of_block_texture(short: &str) -> Self {
        Self::new(Self::GAME, &["block/", short].concat())
    }

    /// The name of a file of some kind, whose path is within `assets`.
    pub fn of_file(kind: Kind, path: &str) -> Option<Self> {
        let (folder, ending) = kind.place();
        let (namespace, path) = path.split_once('/')?;
        Some(Self::new(namespace, path.strip_prefix(folder)?.strip_suffix(ending)?))
    }

    /// The path of its file within `assets`.
    pub fn file(&self, kind: Kind) -> String {
        let (folder, ending) = kind.place();
        [self.namespace(), "/", folder, self.path(), ending].concat()
    }

    pub fn namespace(&self) -> &str {
        self.0.split_once(':').map_or("", |(namespace, _)| namespace)
    }

    pub fn path(&self) -> &str {
        self.0.split_once(':').map_or("", |(_, path)| path)
    }

    pub fn is_of_the_game(&self) -> bool {
        self.namespace() == Self::GAME
    }

    /// The name as a block table has it: without `minecraft:` and this folder, if it has both.
    pub fn shortened(&self, folder: &str) -> String {
        let short = self.path().strip_prefix(folder).filter(|_| self.is_of_the_game());
        short.unwrap_or(&self.0).into()
    }
}

impl fmt::Display for Name {
    /// As much of it as a message should repeat.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.120}", self.0)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}
