//! Reads the types in `ffi/description`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use syn::{Attribute, Fields, Ident, Item, UseTree};

use super::{Marks, docs_of, parse_file, source_of, type_of};
use crate::model::{Boundary, Definition, Field, Kind, Number, Variant};

impl Boundary {
    pub(super) fn read_description(&mut self, folder: &Path) -> Result<()> {
        let mut paths = Vec::new();
        for entry in folder.read_dir()? {
            paths.push(entry?.path());
        }
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
        paths.sort();
        let mut imported = Vec::new();
        for path in paths {
            for item in parse_file(&path)?.items {
                let read = self.add_item(item, &mut imported);
                read.with_context(|| format!("in {}", path.display()))?;
            }
        }
        for definition in &mut self.definitions {
            definition.is_imported = imported.contains(&definition.name);
        }
        Ok(())
    }

    fn add_item(&mut self, item: Item, imported: &mut Vec<String>) -> Result<()> {
        match &item {
            Item::Use(line) if !Marks::of(&line.attrs)?.suit(self.language) => {}
            Item::Use(line) => {
                list_names(&line.tree, imported);
                self.imports.push(format!("pub(crate) use {};", source_of(&line.tree)));
            }
            Item::Type(alias) if !Marks::of(&alias.attrs)?.suit(self.language) => {}
            Item::Type(alias) => {
                imported.push(alias.ident.to_string());
                self.imports.push(format!("pub type {} = {};", alias.ident, source_of(&alias.ty)));
            }
            Item::Struct(item) => {
                let kind = kind_of_struct(&Marks::of(&item.attrs)?, fields_of(&item.fields)?)?;
                self.define(&item.ident, &item.attrs, kind)?;
            }
            Item::Enum(item) => {
                let variants: Vec<_> =
                    item.variants.iter().map(variant_of).collect::<Result<_>>()?;
                let has_fields = variants.iter().any(|variant| !variant.fields.is_empty());
                let kind = if has_fields { Kind::Event(variants) } else { Kind::Choice(variants) };
                self.define(&item.ident, &item.attrs, kind)?;
            }
            other => bail!("a description cannot hold `{}`", source_of(other)),
        }
        Ok(())
    }

    fn define(&mut self, name: &Ident, attributes: &[Attribute], kind: Kind) -> Result<()> {
        let name = name.to_string();
        let marks = Marks::of(attributes)?;
        let usual = || format!("vxr_{}", name.to_snake_case());
        let c_name = marks.get("c").map_or_else(usual, String::from);
        if marks.suit(self.language) {
            let docs = docs_of(attributes);
            self.definitions.push(Definition {
                name,
                c_name,
                docs,
                marks,
                is_imported: false,
                kind,
            });
        }
        Ok(())
    }
}

fn kind_of_struct(marks: &Marks, fields: Vec<Field>) -> Result<Kind> {
    if let Some(name) = marks.get("id") {
        let number = Number::ALL.into_iter().find(|number| number.name == name);
        Ok(Kind::Id(number.context("an id must be a number")?))
    } else if marks.has("owner") {
        Ok(Kind::Owner)
    } else if marks.has("closed") {
        Ok(Kind::Closed(fields))
    } else {
        Ok(Kind::Record(fields))
    }
}

fn variant_of(variant: &syn::Variant) -> Result<Variant> {
    Ok(Variant {
        name: variant.ident.to_string(),
        docs: docs_of(&variant.attrs),
        marks: Marks::of(&variant.attrs)?,
        fields: fields_of(&variant.fields)?,
    })
}

fn fields_of(fields: &Fields) -> Result<Vec<Field>> {
    let field_of = |field: &syn::Field| {
        Ok(Field {
            name: field.ident.as_ref().context("a field needs a name")?.to_string(),
            docs: docs_of(&field.attrs),
            marks: Marks::of(&field.attrs)?,
            of: type_of(&field.ty)?,
        })
    };
    fields.iter().map(field_of).collect()
}

/// Adds the names that a `use` line brings in.
fn list_names(tree: &UseTree, names: &mut Vec<String>) {
    match tree {
        UseTree::Path(path) => list_names(&path.tree, names),
        UseTree::Name(name) => names.push(name.ident.to_string()),
        UseTree::Rename(name) => names.push(name.rename.to_string()),
        UseTree::Group(group) => group.items.iter().for_each(|tree| list_names(tree, names)),
        UseTree::Glob(_) => {}
    }
}
