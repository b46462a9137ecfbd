//! What has been read of the boundary: its types and its calls.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase};

use crate::read::Marks;

/// Who is on the other side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// A host that links `libvoxrt`, and may have been built for another release.
    C,
    /// The npm package, which is always built together with its WebAssembly.
    JavaScript,
}

/// All that crosses to one language.
pub struct Boundary {
    pub(crate) language: Language,
    /// The `use` and `type` lines of the description, which bring in the library's types.
    pub(crate) imports: Vec<String>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) calls: Vec<Call>,
    /// Constants, callback types and functions that were written for C by hand.
    pub(crate) written_for_c: Vec<String>,
}

/// One type of the description.
pub(crate) struct Definition {
    pub name: String,
    pub c_name: String,
    pub docs: Vec<String>,
    pub marks: Marks,
    /// Whether the library has this type. If not, it is generated too.
    pub is_imported: bool,
    pub kind: Kind,
}

pub(crate) enum Kind {
    /// A number that names something.
    Id(Number),
    /// One of some alternatives: a constant in C, and a string in JavaScript.
    Choice(Vec<Variant>),
    /// Fields that never change, and so pass by value.
    Closed(Vec<Field>),
    /// Fields that later releases may add to. In C it begins with `struct_size`.
    Record(Vec<Field>),
    /// One of some alternatives, each with fields. In C it is a record of all their fields.
    Event(Vec<Variant>),
    /// An object that the host holds a pointer to, and frees.
    Owner,
}

pub(crate) struct Variant {
    pub name: String,
    pub docs: Vec<String>,
    pub marks: Marks,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub name: String,
    pub docs: Vec<String>,
    pub marks: Marks,
    pub of: Type,
}

#[derive(Clone)]
pub(crate) enum Type {
    Bool,
    Number(Number),
    Text,
    Defined(String),
    Array(Box<Type>, usize),
    /// A pointer and a count.
    List(Box<Type>),
    /// A pointer into memory that an owner holds.
    Lent(Box<Type>),
    Optional(Box<Type>),
    /// A pointer or a callback, spelt as C has it.
    Raw(String),
    /// A key that hand-written JavaScript deals with, and its type there.
    ByHand(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Number {
    /// In a description.
    pub name: &'static str,
    /// In the generated Rust.
    pub rust: &'static str,
    /// Its bytes, or 0 for as many as a pointer has.
    pub bytes: usize,
    /// The typed array of JavaScript that holds it exactly, if any is used.
    pub array: &'static str,
}

impl Number {
    pub const ALL: [Self; 12] = [
        Self { name: "u8", rust: "u8", bytes: 1, array: "Uint8Array" },
        Self { name: "i8", rust: "i8", bytes: 1, array: "Int8Array" },
        Self { name: "c_char", rust: "c_char", bytes: 1, array: "Uint8Array" },
        Self { name: "u16", rust: "u16", bytes: 2, array: "Uint16Array" },
        Self { name: "u32", rust: "u32", bytes: 4, array: "Uint32Array" },
        Self { name: "i32", rust: "i32", bytes: 4, array: "Int32Array" },
        Self { name: "usize", rust: "usize", bytes: 0, array: "" },
        Self { name: "u64", rust: "u64", bytes: 8, array: "" },
        Self { name: "Wide", rust: "u64", bytes: 8, array: "BigUint64Array" },
        Self { name: "f32", rust: "f32", bytes: 4, array: "Float32Array" },
        Self { name: "f64", rust: "f64", bytes: 8, array: "Float64Array" },
        Self { name: "Limit", rust: "f64", bytes: 8, array: "Float64Array" },
    ];

    pub fn is_whole(self) -> bool {
        !self.rust.starts_with('f')
    }
}

/// One function of `ffi/src/calls`.
pub(crate) struct Call {
    pub name: String,
    /// Where the generated export finds it.
    pub path: String,
    pub docs: Vec<String>,
    pub parameters: Vec<Parameter>,
}

pub(crate) struct Parameter {
    pub name: String,
    pub passing: Passing,
}

pub(crate) enum Passing {
    /// A value that is converted on its way in.
    Value(Type),
    /// An array that both sides lay out alike, and that is read where it lies.
    Slice(Type),
    /// An owner: either what it lends, under its lock, or what it holds.
    Owner {
        owner: String,
        is_changed: bool,
        is_locked: bool,
    },
    Output(Output, Type),
}

/// The kinds of place for a result. `ffi/src/boundary/outputs.rs` has a type for each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Out,
    Optional,
    OrNull,
    InOut,
    List,
    Take,
    Room,
}

impl Output {
    pub fn is_many(self) -> bool {
        matches!(self, Self::List | Self::Take | Self::Room)
    }
}

impl Definition {
    pub fn is_input(&self) -> bool {
        self.marks.has("input")
    }

    pub fn is_output(&self) -> bool {
        self.marks.has("output") || matches!(self.kind, Kind::Event(_))
    }

    pub fn can_grow(&self) -> bool {
        matches!(self.kind, Kind::Record(_) | Kind::Event(_))
    }

    /// What an owner's pointer leads to.
    pub fn held(&self) -> String {
        self.marks.get("holds").map_or_else(|| format!("Guarded<{}>", self.name), String::from)
    }

    /// What the names of its constants in C begin with.
    pub fn prefix(&self) -> String {
        let own = || self.name.to_shouty_snake_case();
        format!("VXR_{}_", self.marks.get("prefix").map_or_else(own, String::from))
    }

    pub fn constant(&self, variant: &Variant) -> String {
        let own = || variant.name.to_shouty_snake_case();
        self.prefix() + &variant.marks.get("c").map_or_else(own, String::from)
    }
}

impl Variant {
    /// Whether it only gives C a constant for "none", where Rust has an `Option`.
    pub fn stands_for_nothing(&self) -> bool {
        self.marks.has("nothing")
    }

    pub fn js_name(&self) -> String {
        self.marks.get("js").map_or_else(|| self.name.to_kebab_case(), String::from)
    }
}

impl Field {
    pub fn c_name(&self) -> &str {
        self.marks.get("c").unwrap_or(&self.name)
    }

    pub fn js_name(&self) -> String {
        self.marks.get("js").map_or_else(|| self.name.to_lower_camel_case(), String::from)
    }

    pub fn count_name(&self) -> String {
        self.marks.get("count").map_or_else(|| format!("{}_count", self.c_name()), String::from)
    }

    /// Its type, without the `Option` around it.
    pub fn present(&self) -> &Type {
        match &self.of {
            Type::Optional(inner) => inner,
            other => other,
        }
    }
}

impl Boundary {
    pub(crate) fn definition(&self, name: &str) -> &Definition {
        let found = self.definitions.iter().find(|definition| definition.name == name);
        found.unwrap_or_else(|| panic!("ffi/description has no type `{name}` for this language"))
    }

    pub(crate) fn definition_of(&self, of: &Type) -> Option<&Definition> {
        match of {
            Type::Defined(name) => Some(self.definition(name)),
            _ => None,
        }
    }

    pub(crate) fn can_grow(&self, of: &Type) -> bool {
        self.definition_of(of).is_some_and(Definition::can_grow)
    }

    pub(crate) fn is_closed(&self, of: &Type) -> bool {
        self.definition_of(of).is_some_and(|definition| matches!(definition.kind, Kind::Closed(_)))
    }

    /// Those of some fields that this language has.
    pub(crate) fn own<'a>(&self, fields: &'a [Field]) -> Vec<&'a Field> {
        let is_by_hand = |field: &Field| matches!(field.of, Type::ByHand(_));
        let is_own = |field: &&Field| field.marks.suit(self.language) && !is_by_hand(field);
        fields.iter().filter(is_own).collect()
    }

    /// Whether a result of this type points to memory that someone must keep alive.
    pub(crate) fn needs_loan(&self, of: &Type) -> bool {
        let Some(definition) = self.definition_of(of) else { return matches!(of, Type::Text) };
        self.fields_in_memory(definition).iter().any(|field| self.field_needs_loan(field))
    }

    pub(crate) fn field_needs_loan(&self, field: &Field) -> bool {
        let of = field.present();
        matches!(of, Type::List(_)) || self.can_grow(of) || self.needs_loan(of)
    }
}
