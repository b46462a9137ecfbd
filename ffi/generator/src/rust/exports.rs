//! Writes the export for each call. It checks the pointers, takes the locks, converts the
//! arguments, and then runs the call, which is safe Rust.

use super::doc_comment;
use super::types::spelling;
use crate::model::{Boundary, Call, Kind, Language, Output, Parameter, Passing, Type};

/// One parameter of a call, as its export has it.
struct Crossing {
    /// The export's own parameters, which may be several.
    declared: Vec<String>,
    /// What the call is given.
    argument: String,
}

impl Boundary {
    /// A call whose name ends in `_free` has no export of its own: its owner's `_free` runs it.
    pub(super) fn export(&self, call: &Call) -> Option<String> {
        if self.frees(call) {
            return None;
        }
        let crossings = Vec::from_iter(call.parameters.iter().map(|it| self.crossing(call, it)));
        let declared =
            Vec::from_iter(crossings.iter().flat_map(|it| it.declared.clone())).join(", ");
        let arguments = Vec::from_iter(crossings.into_iter().map(|it| it.argument)).join(", ");
        let mut body = format!("{}({arguments})", call.path);
        for Parameter { name, passing } in call.parameters.iter().rev() {
            let Passing::Owner { owner, is_changed, is_locked } = passing else { continue };
            if *is_locked {
                let lock = if *is_changed { "write" } else { "read" };
                body = format!(
                    "Lends::<{owner}>::{lock}(&{name}_owner.held, &mut |{name}| {{ {body} }})"
                );
            }
            body = format!("let {name}_owner = &object({}, {name})?.0; {body}", self.label(name));
        }
        let mut docs = call.docs.clone();
        if let Some(lender) = self.lender(call) {
            docs.push(format!(
                "Pointers in the result hold until this is next called on `{lender}`."
            ));
        }
        Some(format!(
            "{}#[unsafe(no_mangle)]
            pub unsafe extern \"C\" fn vxr_{}({declared}) -> vxr_result {{ call(|| {{ {body} }}) }}",
            doc_comment(&docs),
            call.name,
        ))
    }

    /// Whether a call is the last one on an owner.
    pub(crate) fn frees(&self, call: &Call) -> bool {
        self.definitions
            .iter()
            .any(|it| format!("{}_free", it.c_name) == format!("vxr_{}", call.name))
    }

    /// The owner that keeps what a call's results point to, if they point to anything.
    fn lender<'a>(&self, call: &'a Call) -> Option<&'a str> {
        let needs_loan =
            |it: &Parameter| matches!(&it.passing, Passing::Output(_, of) if self.needs_loan(of));
        if self.language == Language::JavaScript || !call.parameters.iter().any(needs_loan) {
            return None;
        }
        let owner = call.parameters.iter().find(|it| matches!(it.passing, Passing::Owner { .. }));
        Some(&owner.unwrap_or_else(|| panic!("`{}` needs an owner to lend from", call.name)).name)
    }

    fn crossing(&self, call: &Call, Parameter { name, passing }: &Parameter) -> Crossing {
        let label = self.label(name);
        match passing {
            Passing::Owner { owner, is_changed, is_locked } => {
                let access = if *is_changed { "mut" } else { "const" };
                let declared = vec![format!("{name}: *{access} {}", self.definition(owner).c_name)];
                let argument =
                    if *is_locked { name.clone() } else { format!("&{name}_owner.held") };
                Crossing { declared, argument }
            }
            Passing::Slice(item) => Crossing {
                declared: self.array_parameters(name, item),
                argument: format!(
                    "slice::<{}>({label}, {name}.cast(), {name}_count)?",
                    spelling(item)
                ),
            },
            Passing::Value(Type::List(item)) => {
                let mut declared = self.array_parameters(name, item);
                let stride = self.stride(item, &format!("{name}_stride"), &mut declared);
                let item = spelling(item);
                let argument =
                    format!("list::<{item}>({label}, {name}.cast(), {name}_count, {stride})?");
                Crossing { declared, argument }
            }
            Passing::Value(of) => self.value(name, of),
            Passing::Output(output, of) => self.output(call, name, *output, of),
        }
    }

    fn array_parameters(&self, name: &str, item: &Type) -> Vec<String> {
        vec![format!("{name}: *const {}", self.innermost(item)), format!("{name}_count: usize")]
    }

    /// Declares the stride that C gives with an array of records, and gives the argument for it.
    fn stride(&self, item: &Type, name: &str, declared: &mut Vec<String>) -> String {
        if !self.can_grow(item) || self.language == Language::JavaScript {
            return "None".into();
        }
        declared.push(format!("{name}: usize"));
        format!("Some({name})")
    }

    fn value(&self, name: &str, of: &Type) -> Crossing {
        if let Type::Optional(inner) = of {
            let Crossing { declared, argument } = self.present_value(name, inner, true);
            let is_pointer = self.is_pointer(inner) || self.is_closed(inner);
            let is_present =
                if is_pointer { format!("!{name}.is_null()") } else { format!("!is_zero({name})") };
            let argument = format!("if {is_present} {{ Some({argument}) }} else {{ None }}");
            return Crossing { declared, argument };
        }
        self.present_value(name, of, false)
    }

    fn present_value(&self, name: &str, of: &Type, is_optional: bool) -> Crossing {
        let c_type = self.c_type(of);
        let is_javascript = self.language == Language::JavaScript;
        let (c_type, source) = if self.can_grow(of) {
            (format!("*const {c_type}"), name.to_owned())
        } else if self.is_closed(of) && (is_javascript || is_optional) {
            (format!("*const {c_type}"), format!("*object({}, {name})?", self.label(name)))
        } else if is_javascript && self.is_plain_u64(of) {
            // An integer of 64 bits would cost JavaScript a BigInt for each call.
            ("f64".to_owned(), format!("({name} as u64)"))
        } else {
            (c_type, name.to_owned())
        };
        Crossing {
            declared: vec![format!("{name}: {c_type}")],
            argument: self.incoming(of, name, &source),
        }
    }

    fn is_plain_u64(&self, of: &Type) -> bool {
        match (of, self.definition_of(of).map(|definition| &definition.kind)) {
            (Type::Number(number), _) | (_, Some(Kind::Id(number))) => number.name == "u64",
            _ => false,
        }
    }

    fn output(&self, call: &Call, name: &str, output: Output, of: &Type) -> Crossing {
        let label = self.label(name);
        let lender = match self.lender(call) {
            Some(owner) => format!("{owner}_owner.lender(\"{} {name}\")", call.name),
            None => "Lender::NONE".to_owned(),
        };
        let mut declared = vec![format!("{name}: *mut {}", self.c_type(of))];
        if !output.is_many() {
            let constructor = if output == Output::Optional { "optional" } else { "new" };
            return Crossing {
                declared,
                argument: format!("Out::{constructor}({label}, {name}, {lender})?"),
            };
        }
        // Where a call has one list, it has the short names that the header's rules use.
        let prefix = if name == "out" { String::new() } else { format!("{name}_") };
        declared.push(format!("{prefix}capacity: usize"));
        let stride = self.stride(of, &format!("{prefix}stride"), &mut declared);
        let room = format!("Room::new({label}, {name}, {prefix}capacity, {stride}, {lender})?");
        if output == Output::Room {
            return Crossing { declared, argument: room };
        }
        declared.push(format!("{prefix}count: *mut usize"));
        let kind = if output == Output::List { "List" } else { "Take" };
        Crossing { declared, argument: format!("{kind}::new({room}, {prefix}count)?") }
    }
}
