//! Where the fields of a struct lie in memory, by the rules of C.

use crate::model::{Boundary, Definition, Field, Kind, Language, Type};

/// How a field says that it has no value.
pub enum Absence {
    /// It is 0, or a null pointer.
    Zero,
    /// It is this constant.
    Constant(String),
    /// A flag of this name beside it is not set.
    Flag(String),
}

/// One member of a C struct. A field may take several: a list has a count, for example.
pub struct Member {
    pub name: String,
    pub docs: Vec<String>,
    /// Spelt in Rust.
    pub c_type: String,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub size: usize,
    pub alignment: usize,
}

impl Extent {
    fn of_number(bytes: usize) -> Self {
        Self { size: bytes, alignment: bytes }
    }
}

pub struct Layout {
    pub members: Vec<Member>,
    pub extent: Extent,
    /// In C no padding is left implicit, so that a later field cannot land in it unnoticed.
    names_padding: bool,
}

impl Layout {
    pub fn offset(&self, name: &str) -> usize {
        self.members.iter().find(|member| member.name == name).expect("a member").offset
    }

    /// The members that only fill gaps.
    pub fn reserved(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.name.starts_with("reserved"))
    }

    fn push(&mut self, name: &str, docs: Vec<String>, c_type: &str, extent: Extent) {
        self.pad_to(extent.alignment);
        let offset = self.extent.size;
        self.members.push(Member { name: name.into(), docs, c_type: c_type.into(), offset });
        self.extent.size += extent.size;
        self.extent.alignment = self.extent.alignment.max(extent.alignment);
    }

    fn pad_to(&mut self, alignment: usize) {
        let offset = self.extent.size;
        self.extent.size = offset.next_multiple_of(alignment);
        let gap = self.extent.size - offset;
        if gap > 0 && self.names_padding {
            let name = match self.reserved().count() {
                0 => "reserved".to_owned(),
                earlier => format!("reserved{}", earlier + 1),
            };
            let c_type = format!("[u8; {gap}]");
            self.members.push(Member { name, docs: Vec::new(), c_type, offset });
        }
    }
}

impl Boundary {
    /// The fields of a struct, or each distinct field of an event's variants.
    pub(crate) fn fields_in_memory<'a>(&self, definition: &'a Definition) -> Vec<&'a Field> {
        let mut distinct: Vec<&Field> = Vec::new();
        let all = match &definition.kind {
            Kind::Closed(fields) | Kind::Record(fields) => self.own(fields),
            Kind::Event(variants) => variants.iter().flat_map(|it| self.own(&it.fields)).collect(),
            _ => Vec::new(),
        };
        for field in all {
            if !distinct.iter().any(|earlier| earlier.c_name() == field.c_name()) {
                distinct.push(field);
            }
        }
        distinct
    }

    pub(crate) fn layout(&self, definition: &Definition) -> Layout {
        let is_c = self.language == Language::C;
        let extent = Extent { size: 0, alignment: 1 };
        let mut layout = Layout { members: Vec::new(), extent, names_padding: is_c };
        if definition.can_grow() && is_c {
            layout.push("struct_size", Vec::new(), "u32", Extent::of_number(4));
        }
        if matches!(definition.kind, Kind::Event(_)) {
            let docs = vec![format!("A {} constant.", definition.prefix())];
            layout.push("kind", docs, "u32", Extent::of_number(4));
        }
        for field in self.fields_in_memory(definition) {
            let of = field.present();
            let c_type = self.member_type(of);
            layout.push(field.c_name(), self.c_docs(field), &c_type, self.member_extent(of));
            if matches!(of, Type::List(_)) {
                layout.push(&field.count_name(), Vec::new(), "usize", self.pointer());
            }
            if let Some(Absence::Flag(flag)) = self.absence(field) {
                layout.push(&flag, Vec::new(), "vxr_bool", Extent::of_number(1));
            }
        }
        layout.pad_to(layout.extent.alignment);
        layout
    }

    /// The description's words, and then what only C needs to be told.
    fn c_docs(&self, field: &Field) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(choice) = self.definition_of(field.present())
            && matches!(choice.kind, Kind::Choice(_))
        {
            notes.push(format!("A {} constant.", choice.prefix()));
        }
        notes.extend(self.absence(field).map(|absence| match absence {
            Absence::Zero if self.is_pointer(field.present()) => "It may be NULL.".to_owned(),
            Absence::Zero => "0 leaves it out.".to_owned(),
            Absence::Constant(name) => format!("It may be {name}."),
            Absence::Flag(flag) if field.marks.has("or_nonzero") => {
                format!("0 leaves it out, unless `{flag}` is set.")
            }
            Absence::Flag(flag) => format!("It counts only if `{flag}` is set."),
        }));
        let notes = Some(notes.join(" ")).filter(|notes| !notes.is_empty());
        field.docs.iter().cloned().chain(notes).collect()
    }

    /// How an optional field says that it has no value.
    pub(crate) fn absence(&self, field: &Field) -> Option<Absence> {
        let Type::Optional(of) = &field.of else { return None };
        let unset = Absence::Constant("VXR_UNSET".into());
        if self.is_pointer(of) || field.marks.has("zero_is_none") {
            return Some(Absence::Zero);
        }
        Some(match self.definition_of(of).map(|definition| (definition, &definition.kind)) {
            Some((_, Kind::Id(_))) => Absence::Zero,
            Some((choice, Kind::Choice(variants))) => {
                let none = variants.iter().find(|variant| variant.stands_for_nothing());
                none.map_or(unset, |none| Absence::Constant(choice.constant(none)))
            }
            _ if matches!(**of, Type::Bool) => unset,
            _ => {
                let usual = || format!("has_{}", field.c_name());
                Absence::Flag(field.marks.get("flag").map_or_else(usual, String::from))
            }
        })
    }

    /// Whether a member of this type is a pointer. A record within another always is, so that both
    /// can grow.
    pub(crate) fn is_pointer(&self, of: &Type) -> bool {
        match self.definition_of(of) {
            Some(definition) => definition.can_grow() || matches!(definition.kind, Kind::Owner),
            None => matches!(of, Type::Text | Type::List(_) | Type::Lent(_) | Type::Raw(_)),
        }
    }

    fn member_type(&self, of: &Type) -> String {
        if self.can_grow(of) { format!("*const {}", self.c_type(of)) } else { self.c_type(of) }
    }

    fn member_extent(&self, of: &Type) -> Extent {
        if self.is_pointer(of) { self.pointer() } else { self.extent(of) }
    }

    /// The type that a value has in C, as an item of an array or behind a pointer.
    pub(crate) fn c_type(&self, of: &Type) -> String {
        match of {
            Type::Bool => "vxr_bool".into(),
            Type::Number(number) => number.rust.into(),
            Type::Text => "*const c_char".into(),
            Type::Array(item, length) => format!("[{}; {length}]", self.c_type(item)),
            Type::List(item) | Type::Lent(item) => format!("*const {}", self.innermost(item)),
            Type::Optional(inner) => self.c_type(inner),
            Type::Raw(spelling) | Type::ByHand(spelling) => spelling.clone(),
            Type::Defined(name) => {
                let definition = self.definition(name);
                match definition.kind {
                    Kind::Id(number) if !definition.marks.has("c") => number.rust.into(),
                    Kind::Choice(_) => "u32".into(),
                    Kind::Owner => format!("*mut {}", definition.c_name),
                    _ => definition.c_name.clone(),
                }
            }
        }
    }

    /// C takes a list of arrays as a pointer to their first item.
    pub(crate) fn innermost(&self, of: &Type) -> String {
        match of {
            Type::Array(item, _) => self.innermost(item),
            other => self.c_type(other),
        }
    }

    pub(crate) fn extent(&self, of: &Type) -> Extent {
        match of {
            Type::Bool => Extent::of_number(1),
            Type::Number(number) if number.bytes > 0 => Extent::of_number(number.bytes),
            Type::Array(item, length) => {
                let item = self.extent(item);
                Extent { size: item.size * length, ..item }
            }
            Type::Defined(name) => match &self.definition(name).kind {
                Kind::Id(number) => Extent::of_number(number.bytes),
                Kind::Choice(_) => Extent::of_number(4),
                Kind::Owner => self.pointer(),
                _ => self.layout(self.definition(name)).extent,
            },
            _ => self.pointer(),
        }
    }

    /// C's padding is worked out for 64 bits. On 32 it does no harm.
    fn pointer(&self) -> Extent {
        Extent::of_number(if self.language == Language::C { 8 } else { 4 })
    }
}
