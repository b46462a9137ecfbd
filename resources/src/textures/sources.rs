//! The textures that `atlases/blocks.json` makes out of other files.
//!
//! Any file can be worn under its own name, so a source matters only if it renames, cuts or recolours.

use std::rc::Rc;

use foldhash::HashMap;

use super::picture::Picture;
use crate::files::json::{self, Value};
use crate::files::{Fault, Kind, Name, Stack};
use crate::limits::{MAX_LIST, MAX_TEXTURES};

/// How a texture is made.
#[derive(Clone)]
pub struct Source {
    pub file: Name,
    pub change: Option<Change>,
}

#[derive(Clone)]
pub enum Change {
    /// A part of the file: its left, top, width and height, as shares of the whole.
    Cut([f64; 4]),
    /// Each colour that the first of these has becomes the one that the second has there.
    Recolour(Rc<[Name; 2]>),
}

#[derive(Default)]
pub struct Sources {
    made: HashMap<Name, Source>,
    /// What the names of a folder's textures start with, and that folder. Later ones win.
    folders: Vec<(String, String)>,
}

impl Sources {
    /// The files of all packs add up.
    pub fn read(stack: &mut Stack) -> Self {
        let mut sources = Self::default();
        for file in stack.find_all("minecraft/atlases/blocks.json").to_vec() {
            stack.parse(file, |atlas| {
                let entries = json::required(atlas, "sources", json::list)?;
                entries.iter().try_for_each(|entry| sources.add(entry))
            });
        }
        sources
    }

    /// Where the texture of a name comes from, if the stack has that file.
    pub fn find(&self, stack: &Stack, name: &Name) -> Option<Source> {
        let plain = |file| Source { file, change: None };
        let in_folders = self.folders.iter().rev().filter_map(|(prefix, folder)| {
            let path = [folder, "/", name.path().strip_prefix(prefix)?].concat();
            Some(plain(Name::new(name.namespace(), &path)))
        });
        let mut all =
            self.made.get(name).cloned().into_iter().chain(in_folders).chain([plain(name.clone())]);
        all.find(|source| stack.find(&source.file.file(Kind::Texture)).is_some())
    }

    fn add(&mut self, entry: &Value) -> Result<(), Fault> {
        let kind = json::required(entry, "type", read_name)?;
        match kind.path() {
            "directory" if self.folders.len() == MAX_LIST => {
                return Err(format!("it renames more than {MAX_LIST} folders"));
            }
            "directory" => {
                let prefix = json::required(entry, "prefix", json::word)?;
                let folder = json::required(entry, "source", json::word)?;
                if prefix.strip_suffix('/') != Some(&folder) {
                    self.folders.push((prefix, folder));
                }
            }
            "single" => {
                let file = json::required(entry, "resource", read_name)?;
                let name = json::optional(entry, "sprite", read_name)?;
                self.make(name.unwrap_or(file.clone()), file, None)?;
            }
            "unstitch" => self.add_cuts(entry)?,
            "paletted_permutations" => self.add_recolourings(entry)?,
            // A filter only keeps textures out of the game's atlas, and others are mods' own.
            _ => {}
        }
        Ok(())
    }

    fn add_cuts(&mut self, entry: &Value) -> Result<(), Fault> {
        let file = json::required(entry, "resource", read_name)?;
        let divisor =
            |key| Ok::<_, Fault>(json::optional(entry, key, json::number)?.unwrap_or(1.0));
        let [across, down] = [divisor("divisor_x")?, divisor("divisor_y")?];
        for region in json::required(entry, "regions", json::list)? {
            let share =
                |key, divisor| Ok::<_, Fault>(json::required(region, key, json::number)? / divisor);
            let part = [
                share("x", across)?,
                share("y", down)?,
                share("width", across)?,
                share("height", down)?,
            ];
            let name = json::required(region, "sprite", read_name)?;
            self.make(name, file.clone(), Some(Change::Cut(part)))?;
        }
        Ok(())
    }

    fn add_recolourings(&mut self, entry: &Value) -> Result<(), Fault> {
        let key = json::required(entry, "palette_key", read_name)?;
        let separator = json::optional(entry, "separator", json::word)?.unwrap_or("_".into());
        let files = json::required(entry, "textures", json::list)?;
        for (ending, palette) in json::required(entry, "permutations", json::members)? {
            let change = Change::Recolour(Rc::new([key.clone(), read_name(palette)?]));
            for file in files {
                let file = read_name(file)?;
                let name = Name::new(
                    file.namespace(),
                    &format!("{}{separator:.16}{ending:.128}", file.path()),
                );
                self.make(name, file, Some(change.clone()))?;
            }
        }
        Ok(())
    }

    fn make(&mut self, name: Name, file: Name, change: Option<Change>) -> Result<(), Fault> {
        if self.made.len() == MAX_TEXTURES {
            return Err(format!("it makes more than {MAX_TEXTURES} textures"));
        }
        self.made.insert(name, Source { file, change });
        Ok(())
    }
}

fn read_name(value: &Value) -> Result<Name, Fault> {
    let text = json::text(value)?;
    if text.len() > 512 {
        Err("a name is longer than 512 bytes".into())
    } else {
        Ok(Name::parse(text))
    }
}

pub fn cut(picture: &Picture, [left, top, width, height]: [f64; 4]) -> Result<Picture, Fault> {
    let [across, down] = [picture.width as f64, picture.height as f64];
    let corner = [left * across, top * down].map(|at| at as usize);
    let size = [width * across, height * down].map(|length| length as usize);
    let fits =
        |axis: usize, whole| size[axis] > 0 && corner[axis].saturating_add(size[axis]) <= whole;
    if fits(0, picture.width) && fits(1, picture.height) {
        Ok(picture.cropped(corner, size))
    } else {
        Err("a region that an atlas cuts from it does not lie within it".into())
    }
}

pub fn recolour(picture: &mut Picture, key: &Picture, palette: &Picture) {
    let pairs = key.pixels.iter().zip(&palette.pixels).filter(|(old, _)| old[3] > 0);
    let new_colours: HashMap<_, _> = pairs.map(|(old, new)| (&old[..3], *new)).collect();
    for pixel in &mut picture.pixels {
        if let Some(&[red, green, blue, alpha]) = new_colours.get(&pixel[..3]) {
            *pixel = [red, green, blue, (u16::from(pixel[3]) * u16::from(alpha) / 255) as u8];
        }
    }
}
