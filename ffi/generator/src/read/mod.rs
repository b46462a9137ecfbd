//! Reads the description and the calls, both of which are written in Rust's syntax.

mod calls;
mod description;
mod marks;

use std::path::Path;

use anyhow::{Context, Result, bail};
use quote::ToTokens;
use syn::{Attribute, Expr, GenericArgument, Lit, PathArguments};

pub(crate) use self::marks::Marks;
use crate::model::{Boundary, Language, Number, Type};

impl Boundary {
    /// Reads what crosses to a language, from the folder of the crate `voxrt-ffi`.
    pub fn read(ffi: &Path, language: Language) -> Result<Self> {
        let mut boundary = Self {
            language,
            imports: Vec::new(),
            definitions: Vec::new(),
            calls: Vec::new(),
            written_for_c: Vec::new(),
        };
        boundary.read_description(&ffi.join("description"))?;
        boundary.read_module(&ffi.join("src/boundary/error.rs"), "crate::boundary")?;
        boundary.read_module(&ffi.join("src/calls/mod.rs"), "crate::calls")?;
        Ok(boundary)
    }
}

fn parse_file(path: &Path) -> Result<syn::File> {
    let read = || Ok::<_, anyhow::Error>(syn::parse_file(&std::fs::read_to_string(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn source_of(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string()
}

/// The lines of a doc comment.
fn docs_of(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    };
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"))
        .filter_map(line)
        .collect()
}

/// Splits a type such as `Vec<u8>` into its name and its argument.
fn name_and_argument(syntax: &syn::Type) -> Option<(String, Option<&GenericArgument>)> {
    let syn::Type::Path(path) = syntax else { return None };
    let last = path.path.segments.last()?;
    let argument = match &last.arguments {
        PathArguments::AngleBracketed(list) => list.args.last(),
        _ => None,
    };
    Some((last.ident.to_string(), argument))
}

fn type_of(syntax: &syn::Type) -> Result<Type> {
    match syntax {
        syn::Type::Ptr(_) => return Ok(Type::Raw(source_of(syntax))),
        syn::Type::Reference(to) if source_of(&to.elem) == "str" => return Ok(Type::Text),
        syn::Type::Array(array) => {
            return Ok(Type::Array(type_of(&array.elem)?.into(), source_of(&array.len).parse()?));
        }
        _ => {}
    }
    let unknown = || format!("the type `{}` cannot cross the boundary", source_of(syntax));
    let (name, argument) = name_and_argument(syntax).with_context(unknown)?;
    if let Some(&number) = Number::ALL.iter().find(|number| number.name == name) {
        return Ok(Type::Number(number));
    }
    Ok(match (name.as_str(), argument) {
        ("bool", None) => Type::Bool,
        ("String", None) => Type::Text,
        (_, None) if name.starts_with("vxr_") => Type::Raw(name),
        (_, None) => Type::Defined(name),
        ("Option", Some(GenericArgument::Type(inner))) => Type::Optional(type_of(inner)?.into()),
        ("Vec", Some(GenericArgument::Type(item))) => Type::List(type_of(item)?.into()),
        ("Lent", Some(GenericArgument::Type(item))) => Type::Lent(type_of(item)?.into()),
        ("ByHand", Some(text)) => {
            Type::ByHand(syn::parse2::<syn::LitStr>(text.to_token_stream())?.value())
        }
        _ => bail!(unknown()),
    })
}
