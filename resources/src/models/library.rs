//! The model files of a stack, each read once, and their chains of parents.

use std::rc::Rc;

use foldhash::HashMap;

use super::element::{Element, read_elements};
use crate::files::json::{self, Value};
use crate::files::{Fault, File, Kind, Name, Stack};
use crate::limits::MAX_CHAIN;

/// What one file says. What it leaves out is its parent's.
struct ModelFile {
    file: File,
    parent: Option<Name>,
    textures: HashMap<String, TextureValue>,
    elements: Option<Vec<Element>>,
    has_occlusion: Option<bool>,
}

/// What a texture variable is set to.
struct TextureValue {
    /// The name of a texture, or `#` and that of another variable.
    text: String,
    is_translucent: bool,
}

/// A model and its parents, nearest first.
pub struct Chain {
    files: Vec<Rc<ModelFile>>,
    /// The parent at which it breaks off, as no pack has that.
    pub missing_parent: Option<Name>,
}

/// Why there is no chain for a model.
pub enum NoModel {
    Missing,
    /// It or a parent has a fault, which has been reported.
    Broken,
}

/// The texture that a variable leads to.
pub struct WornTexture {
    pub name: Name,
    /// Whether it is blended, whatever its texels are.
    pub is_translucent: bool,
    /// The model that names it.
    pub named_in: File,
}

/// `None` stands for a file that is broken.
#[derive(Default)]
pub struct Library(HashMap<Name, Option<Rc<ModelFile>>>);

impl Library {
    /// The number of models that have been read.
    pub fn len(&self) -> usize {
        self.0.values().flatten().count()
    }

    pub fn chain(&mut self, stack: &mut Stack, name: &Name) -> Result<Chain, NoModel> {
        let first = self.read(stack, name)?;
        let own_file = first.file;
        let mut chain = Chain { files: vec![first], missing_parent: None };
        // The game makes the models in `builtin` in code, and they have no elements.
        while let Some(parent) = chain.files.last().and_then(|last| last.parent.clone())
            && !parent.path().starts_with("builtin/")
        {
            let fault = match self.read(stack, &parent) {
                Ok(file) if chain.files.iter().any(|known| Rc::ptr_eq(known, &file)) => {
                    format!("its parents form a loop, at `{parent}`")
                }
                Ok(_) if chain.files.len() > MAX_CHAIN => {
                    format!("it has over {MAX_CHAIN} parents")
                }
                Ok(file) => {
                    chain.files.push(file);
                    continue;
                }
                Err(NoModel::Broken) => format!("its parent `{parent}` is broken"),
                Err(NoModel::Missing) => {
                    chain.missing_parent = Some(parent);
                    break;
                }
            };
            stack.report(own_file, fault);
            self.0.insert(name.clone(), None);
            return Err(NoModel::Broken);
        }
        Ok(chain)
    }

    fn read(&mut self, stack: &mut Stack, name: &Name) -> Result<Rc<ModelFile>, NoModel> {
        if let Some(known) = self.0.get(name) {
            return known.clone().ok_or(NoModel::Broken);
        }
        let file = stack.find(&name.file(Kind::Model)).ok_or(NoModel::Missing)?;
        let model = stack.parse(file, |value| ModelFile::read(file, value)).map(Rc::new);
        self.0.insert(name.clone(), model.clone());
        model.ok_or(NoModel::Broken)
    }
}

impl ModelFile {
    fn read(file: File, value: &Value) -> Result<Self, Fault> {
        let parent = json::optional(value, "parent", json::text)?.filter(|name| !name.is_empty());
        let mut textures = HashMap::default();
        for (variable, value) in
            json::optional(value, "textures", json::members)?.unwrap_or_default()
        {
            let value = TextureValue::read(value);
            let value = value.map_err(|fault| format!("textures: {variable:.40}: {fault}"))?;
            textures.insert(variable.to_ascii_lowercase(), value);
        }
        Ok(Self {
            file,
            parent: parent.map(Name::parse),
            textures,
            elements: json::optional(value, "elements", read_elements)?,
            has_occlusion: json::optional(value, "ambientocclusion", json::flag)?,
        })
    }
}

impl TextureValue {
    fn read(value: &Value) -> Result<Self, Fault> {
        /// No file has a longer name. Each face that wears a texture looks it up again.
        const MAX_BYTES: usize = 512;
        let sprite = json::optional(value, "sprite", json::word)?;
        let text = sprite.map_or_else(|| json::word(value), Ok)?;
        if text.len() > MAX_BYTES {
            return Err(format!("it is longer than {MAX_BYTES} bytes"));
        }
        let is_translucent = json::optional(value, "force_translucent", json::flag)?;
        Ok(Self { text, is_translucent: is_translucent.unwrap_or(false) })
    }
}

impl Chain {
    /// The model's own file.
    pub fn file(&self) -> File {
        self.files[0].file
    }

    /// The nearest list of elements, if any model has one.
    pub fn elements(&self) -> Option<&[Element]> {
        self.files.iter().find_map(|model| model.elements.as_deref())
    }

    pub fn has_occlusion(&self) -> bool {
        self.files.iter().find_map(|model| model.has_occlusion).unwrap_or(true)
    }

    /// Follows a texture variable, where the child's value wins.
    pub fn texture(&self, first_variable: &str) -> Result<WornTexture, Fault> {
        let mut variable = first_variable;
        for _ in 0..MAX_CHAIN {
            let found =
                self.files.iter().find_map(|it| Some((it.textures.get(variable)?, it.file)));
            let (value, named_in) = found
                .ok_or_else(|| format!("the texture variable `#{variable:.40}` has no value"))?;
            let Some(next) = value.text.strip_prefix('#') else {
                let name = Name::parse(&value.text);
                return Ok(WornTexture { name, is_translucent: value.is_translucent, named_in });
            };
            variable = next;
        }
        Err(format!("the texture variable `#{first_variable:.40}` leads into a loop"))
    }
}
