//! Reads the calls: every `pub fn` in the modules under `ffi/src/calls`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use syn::{Attribute, FnArg, GenericArgument, Item, ItemFn, Visibility};

use super::{docs_of, name_and_argument, parse_file, source_of, type_of};
use crate::model::{Boundary, Call, Kind, Language, Output, Parameter, Passing};

const OUTPUTS: [(&str, Output); 7] = [
    ("Out", Output::Out),
    ("Optional", Output::Optional),
    ("OrNull", Output::OrNull),
    ("InOut", Output::InOut),
    ("List", Output::List),
    ("Take", Output::Take),
    ("Room", Output::Room),
];

impl Boundary {
    pub(super) fn read_module(&mut self, file: &Path, module: &str) -> Result<()> {
        for item in parse_file(file)?.items {
            match &item {
                Item::Mod(inner) if inner.content.is_none() && self.has(&inner.attrs) => {
                    let name = inner.ident.to_string();
                    let folder = file.with_file_name(&name);
                    let inner_file = if folder.is_dir() {
                        folder.join("mod.rs")
                    } else {
                        folder.with_extension("rs")
                    };
                    self.read_module(&inner_file, &format!("{module}::{name}"))?;
                }
                Item::Fn(function) if function.sig.abi.is_some() && is_public(&function.vis) => {
                    self.written_for_c.push(source_of(&item));
                }
                Item::Fn(function) if is_public(&function.vis) && self.has(&function.attrs) => {
                    let call = self.call_of(function, module);
                    self.calls.push(call.with_context(|| format!("in `{}`", function.sig.ident))?);
                }
                Item::Const(constant) if constant.ident.to_string().starts_with("VXR_") => {
                    self.written_for_c.push(source_of(&item));
                }
                Item::Type(alias) if alias.ident.to_string().starts_with("vxr_") => {
                    self.written_for_c.push(source_of(&item));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether this language has an item, which is so unless a `cfg` leaves it out of its target.
    fn has(&self, attributes: &[Attribute]) -> bool {
        let Some(condition) = attributes.iter().find(|it| it.path().is_ident("cfg")) else {
            return true;
        };
        let is_only_native = source_of(condition).contains("not");
        is_only_native == (self.language == Language::C)
    }

    fn call_of(&self, function: &ItemFn, module: &str) -> Result<Call> {
        let mut parameters = Vec::new();
        for input in &function.sig.inputs {
            let FnArg::Typed(input) = input else { bail!("a call cannot take `self`") };
            let name = source_of(&input.pat).trim_start_matches("mut ").to_owned();
            parameters.push(Parameter { name, passing: self.passing_of(&input.ty)? });
        }
        let name = function.sig.ident.to_string();
        Ok(Call {
            path: format!("{module}::{name}"),
            name,
            docs: docs_of(&function.attrs),
            parameters,
        })
    }

    fn passing_of(&self, syntax: &syn::Type) -> Result<Passing> {
        if let syn::Type::Reference(reference) = syntax {
            if let syn::Type::Slice(slice) = &*reference.elem {
                return Ok(Passing::Slice(type_of(&slice.elem)?));
            }
            if let Some(owner) = self.owner_of(&reference.elem, reference.mutability.is_some()) {
                return Ok(owner);
            }
        }
        if let Some((name, Some(GenericArgument::Type(inner)))) = name_and_argument(syntax) {
            if name == "Changing" {
                return self.owner_of(inner, true).context("only an owner can be `Changing`");
            }
            if let Some((_, output)) = OUTPUTS.iter().find(|(known, _)| *known == name) {
                return Ok(Passing::Output(*output, type_of(inner)?));
            }
        }
        Ok(Passing::Value(type_of(syntax)?))
    }

    fn owner_of(&self, syntax: &syn::Type, is_changed: bool) -> Option<Passing> {
        let name = source_of(syntax);
        let mut owners = self.definitions.iter().filter(|it| matches!(it.kind, Kind::Owner));
        let owner = owners.find(|owner| owner.name == name || owner.held() == name)?;
        let is_locked = owner.held() != name;
        Some(Passing::Owner { owner: owner.name.clone(), is_changed, is_locked })
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}
