//! Writes each type of the description.

use super::doc_comment;
use crate::model::{Boundary, Definition, Field, Kind, Language, Number, Type, Variant};

impl Boundary {
    pub(super) fn rust_type(&self, definition: &Definition) -> String {
        let mut parts = Vec::new();
        if !definition.is_imported {
            parts.push(self.stand_in(definition));
        }
        parts.push(match &definition.kind {
            Kind::Id(number) => self.id(definition, *number),
            Kind::Choice(variants) => self.choice(definition, variants),
            Kind::Owner => self.owner(definition),
            Kind::Closed(_) | Kind::Record(_) => self.c_struct(definition),
            Kind::Event(variants) => constants(definition, variants) + &self.c_struct(definition),
        });
        parts.join("\n")
    }

    /// The Rust type for a description that the library has no type for.
    fn stand_in(&self, definition: &Definition) -> String {
        let name = &definition.name;
        let declared = |fields: &[Field], visibility: &str| -> String {
            let in_rust = fields.iter().filter(|field| !matches!(field.of, Type::ByHand(_)));
            in_rust.map(|it| format!("{visibility} {}: {},", it.name, spelling(&it.of))).collect()
        };
        match &definition.kind {
            Kind::Closed(fields) | Kind::Record(fields) => {
                format!("pub struct {name} {{ {} }}", declared(fields, "pub"))
            }
            Kind::Choice(variants) | Kind::Event(variants) => {
                let variant = |variant: &Variant| match variant.fields.as_slice() {
                    [] => format!("{},", variant.name),
                    fields => format!("{} {{ {} }},", variant.name, declared(fields, "")),
                };
                format!("pub enum {name} {{ {} }}", String::from_iter(variants.iter().map(variant)))
            }
            Kind::Id(_) | Kind::Owner => panic!("the description must import `{name}`"),
        }
    }

    fn id(&self, definition: &Definition, number: Number) -> String {
        let Definition { name, c_name, marks, .. } = definition;
        let number = number.rust;
        let get = marks.get("get").unwrap_or("value.0");
        let make = marks.get("make").unwrap_or("Self(saturated(number))");
        let mut alias = String::new();
        if marks.has("c") {
            alias = format!("{}pub type {c_name} = {number};", doc_comment(&definition.docs));
        }
        format!(
            "{alias}
            impl Described for {name} {{ type C = {number}; }}
            impl ToC for {name} {{
                #[inline] fn to_c(&self, _: &mut Loan) -> {number} {{ let value = self; saturated({get}) }}
            }}
            impl FromC for {name} {{
                #[inline] unsafe fn from_c(_: &str, &number: &{number}) -> Result<Self> {{ Ok({make}) }}
            }}"
        )
    }

    fn choice(&self, definition: &Definition, variants: &[Variant]) -> String {
        let name = &definition.name;
        let mut to_c = String::new();
        let mut from_c = String::new();
        for (number, variant) in variants.iter().enumerate() {
            if !variant.stands_for_nothing() {
                to_c += &format!("{name}::{} => {number},", variant.name);
                from_c += &format!("{number} => Ok({name}::{}),", variant.name);
            }
        }
        let last = variants.len() - 1;
        format!(
            "{}
            impl Described for {name} {{ type C = u32; }}
            impl ToC for {name} {{
                #[inline] fn to_c(&self, _: &mut Loan) -> u32 {{ match self {{ {to_c} _ => u32::MAX }} }}
            }}
            impl FromC for {name} {{
                #[inline] unsafe fn from_c(name: &str, &number: &u32) -> Result<Self> {{
                    match number {{ {from_c} _ => Err(Error::no_such_choice(name, number, {last})) }}
                }}
            }}",
            constants(definition, variants),
        )
    }

    fn owner(&self, definition: &Definition) -> String {
        let Definition { name, c_name, .. } = definition;
        let held = definition.held();
        let declared =
            format!("{}pub struct {c_name}(pub Owned<{held}>);", doc_comment(&definition.docs));
        if definition.marks.has("lent") {
            return declared;
        }
        let noun = &c_name["vxr_".len()..];
        let last_call = self.calls.iter().find(|call| call.name == format!("{noun}_free"));
        let docs =
            last_call.map_or_else(|| vec![format!("Frees a {c_name}.")], |it| it.docs.clone());
        let before = last_call.map_or("|_| Ok(())", |call| call.path.as_str());
        let mut from_held = String::new();
        if held != *name {
            from_held = format!(
                "impl Gives<{name}> for {name} {{
                    fn give(self, loan: &mut Loan) -> *mut {c_name} {{
                        Gives::<{name}>::give(<{held}>::from(self), loan)
                    }}
                }}"
            );
        }
        format!(
            "{declared}
            impl Described for {name} {{ type C = *mut {c_name}; }}
            impl Gives<{name}> for {held} {{
                fn give(self, _: &mut Loan) -> *mut {c_name} {{
                    Box::into_raw(Box::new({c_name}(Owned::new(self))))
                }}
            }}
            {from_held}
            {}#[unsafe(no_mangle)]
            pub unsafe extern \"C\" fn {c_name}_free({noun}: *mut {c_name}) {{
                free({noun}, |owner| ({before})(&owner.0.held));
            }}",
            doc_comment(&docs),
        )
    }

    fn c_struct(&self, definition: &Definition) -> String {
        let Definition { name, c_name, .. } = definition;
        let layout = self.layout(definition);
        let mut members = String::new();
        for member in &layout.members {
            let docs = doc_comment(&member.docs);
            members += &format!("{docs}pub {}: {},\n", member.name, member.c_type);
        }
        let has_size = definition.can_grow() && self.language == Language::C;
        let size = layout.extent.size;
        let pointer_bits = if self.language == Language::C { 64 } else { 32 };
        let mut parts = vec![format!(
            "{}#[derive(Clone, Copy)] #[repr(C)] pub struct {c_name} {{\n{members}}}
            const _: () = assert!(usize::BITS != {pointer_bits} || size_of::<{c_name}>() == {size});
            impl Described for {name} {{
                type C = {c_name};
                const HAS_STRUCT_SIZE: bool = {has_size};
                {}
            }}",
            doc_comment(&definition.docs),
            self.defaults(definition),
        )];
        if definition.is_output() {
            parts.push(self.to_c(definition));
        }
        if definition.is_input() {
            parts.push(self.reader(definition));
        }
        if definition.marks.has("defaults") {
            parts.push(format!(
                "/// Fills in the defaults. `size` is the sizeof of the struct.
                #[unsafe(no_mangle)]
                pub unsafe extern \"C\" fn {c_name}_init(out: *mut {c_name}, size: usize) -> vxr_result {{
                    call(|| init::<{name}>(out, size))
                }}"
            ));
        }
        parts.join("\n")
    }
}

fn constants(definition: &Definition, variants: &[Variant]) -> String {
    let constant = |(number, variant): (usize, &Variant)| {
        let docs = doc_comment(&variant.docs);
        format!("{docs}pub const {}: u32 = {number};\n", definition.constant(variant))
    };
    variants.iter().enumerate().map(constant).collect()
}

/// A type as Rust code that uses it spells it.
pub(super) fn spelling(of: &Type) -> String {
    match of {
        Type::Bool => "bool".into(),
        Type::Number(number) => number.rust.into(),
        Type::Text => "String".into(),
        Type::Defined(name) | Type::Raw(name) | Type::ByHand(name) => name.clone(),
        Type::Array(item, length) => format!("[{}; {length}]", spelling(item)),
        Type::List(item) => format!("Vec<{}>", spelling(item)),
        Type::Lent(item) => format!("*const {}", spelling(item)),
        Type::Optional(inner) => format!("Option<{}>", spelling(inner)),
    }
}
