//! Lists the C ABI, so that any change to it shows in a diff.

use quote::ToTokens;
use syn::{FnArg, Item, ReturnType};

use crate::model::{Boundary, Kind};

impl Boundary {
    /// One line for each constant, struct and function, sorted by name. Offsets are those of 64 bits.
    pub fn abi(&self) -> syn::Result<String> {
        let mut lines = Vec::new();
        for item in syn::parse_file(&self.rust_for_header())?.items {
            match item {
                Item::Const(constant) if constant.ident != "_" => {
                    lines.push(format!("{} = {}", constant.ident, spelling(&constant.expr)));
                }
                Item::Fn(function) => {
                    let type_of = |input: &FnArg| match input {
                        FnArg::Typed(input) => spelling(&input.ty),
                        FnArg::Receiver(_) => String::new(),
                    };
                    let inputs = Vec::from_iter(function.sig.inputs.iter().map(type_of)).join(", ");
                    let output = match &function.sig.output {
                        ReturnType::Type(_, output) => format!(" -> {}", spelling(output)),
                        ReturnType::Default => String::new(),
                    };
                    lines.push(format!("{}({inputs}){output}", function.sig.ident));
                }
                _ => {}
            }
        }
        for definition in &self.definitions {
            if definition.can_grow() || matches!(definition.kind, Kind::Closed(_)) {
                let members = self.layout(definition).members.into_iter();
                let members = members.map(|it| format!("{} {}: {}", it.offset, it.name, it.c_type));
                lines.push(format!(
                    "{} {{ {} }}",
                    definition.c_name,
                    Vec::from_iter(members).join("; ")
                ));
            }
        }
        lines.sort();
        Ok(lines.join("\n") + "\n")
    }
}

fn spelling(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace("* ", "*").replace("- ", "-")
}
