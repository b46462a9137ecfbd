//! Writes the conversions of structs, field by field. In the code, `value` is the library's side
//! and `c` or `given` the other.

use super::types::spelling;
use crate::layout::Absence;
use crate::model::{Boundary, Definition, Field, Kind, Type, Variant};

impl Boundary {
    pub(super) fn to_c(&self, definition: &Definition) -> String {
        let Definition { name, c_name, .. } = definition;
        let body = match &definition.kind {
            Kind::Event(variants) => {
                let arm = |(number, variant)| self.event_arm(name, number, variant);
                let arms = String::from_iter(variants.iter().enumerate().map(arm));
                format!("match value {{ {arms} _ => c.kind = u32::MAX }}")
            }
            _ => self.stores(&self.fields_in_memory(definition)),
        };
        format!(
            "impl ToC for {name} {{
                #[inline] fn to_c(&self, loan: &mut Loan) -> {c_name} {{
                    let value = self;
                    let mut c = zeroed::<Self>();
                    {body}
                    c
                }}
            }}"
        )
    }

    fn event_arm(&self, name: &str, number: usize, variant: &Variant) -> String {
        let mut bound = String::new();
        let mut stores = String::new();
        for field in self.own(&variant.fields) {
            bound += &format!("{},", field.name);
            stores += &self.store(field, &format!("*{}", field.name));
        }
        format!("{name}::{} {{ {bound} .. }} => {{ c.kind = {number}; {stores} }}\n", variant.name)
    }

    /// Overrides `Described::defaults`, for a struct that is not all zero by default.
    pub(super) fn defaults(&self, definition: &Definition) -> String {
        let Some(source) = definition.marks.get("defaults") else { return String::new() };
        let mut fields = self.fields_in_memory(definition);
        let mut body = String::new();
        if source.is_empty() {
            for field in fields {
                let member = field.c_name();
                if let Some(default) = field.marks.get("default") {
                    body += &format!("c.{member} = {default};");
                } else if let Some(Absence::Constant(name)) = self.absence(field) {
                    body += &format!("c.{member} = {name} as _;");
                }
            }
        } else {
            fields.retain(|field| !self.is_pointer(field.present()));
            body = format!("let value = &{source}; let loan = &mut Loan::default();");
            body += &self.stores(&fields);
        }
        format!("fn defaults() -> Self::C {{ let mut c = zeroed::<Self>(); {body} c }}")
    }

    fn stores(&self, fields: &[&Field]) -> String {
        let store = |field: &&Field| {
            let source = field.marks.get("get").map_or_else(|| place(field), String::from);
            self.store(field, &source)
        };
        fields.iter().map(store).collect()
    }

    /// Statements that put the value of `source` in a field's members.
    fn store(&self, field: &Field, source: &str) -> String {
        let member = field.c_name();
        let present = match field.present() {
            Type::List(item) => format!(
                "(c.{member}, c.{}) = loan.list::<{}>(field.iter());",
                field.count_name(),
                spelling(item)
            ),
            of => format!("c.{member} = {};", self.outgoing(of)),
        };
        let (if_present, if_absent) = match self.absence(field) {
            None => return format!("{{ let field = &({source}); {present} }}\n"),
            Some(Absence::Zero) => (String::new(), String::new()),
            Some(Absence::Flag(flag)) => (format!("c.{flag} = 1;"), String::new()),
            Some(Absence::Constant(name)) => (String::new(), format!("c.{member} = {name} as _;")),
        };
        format!(
            "if let Some(field) = &({source}) {{ {present} {if_present} }} else {{ {if_absent} }}\n"
        )
    }

    /// An expression that converts `field`, which is a reference.
    fn outgoing(&self, of: &Type) -> String {
        match of {
            Type::Bool => "u8::from(*field)".into(),
            Type::Number(number) if number.is_whole() => "saturated(*field)".into(),
            Type::Number(_) => "(*field).into()".into(),
            Type::Text => "loan.text(field)".into(),
            Type::Array(item, _) => {
                format!("field.each_ref().map(|field| {})", self.outgoing(item))
            }
            Type::Lent(_) => "first_of(field)".into(),
            Type::Defined(name) if self.can_grow(of) => format!("loan.record::<{name}>(field)"),
            Type::Defined(name) => format!("<{name}>::to_c(field, loan)"),
            _ => "*field".into(),
        }
    }

    /// The implementation of `FromC`.
    pub(super) fn reader(&self, definition: &Definition) -> String {
        let Definition { name, c_name, .. } = definition;
        let mut fields = self.fields_in_memory(definition);
        fields.retain(|field| !field.marks.has("read_only"));
        let mut body = String::new();
        for member in self.layout(definition).reserved() {
            body += &format!("check_reserved(&given.{})?;", member.name);
        }
        for field in &fields {
            body += &format!("let {} = {};\n", field.name, self.load(field));
        }
        if definition.is_imported {
            body += &assembly(definition, &fields);
        } else {
            body += &literal(definition, &fields);
        }
        format!(
            "impl FromC for {name} {{
                #[inline] unsafe fn from_c(_: &str, given: &{c_name}) -> Result<Self> {{ {body} }}
            }}"
        )
    }

    /// An expression for the value in a field's members.
    fn load(&self, field: &Field) -> String {
        let member = format!("given.{}", field.c_name());
        let label = self.label(field.c_name());
        let present = match field.present() {
            Type::List(item) => {
                let item = spelling(item);
                format!(
                    "list::<{item}>({label}, {member}.cast(), given.{}, None)?",
                    field.count_name()
                )
            }
            Type::Text => format!("crate::boundary::text({label}, {member})?.to_owned()"),
            of => self.incoming(of, field.c_name(), &member),
        };
        let is_present = match self.absence(field) {
            None => return present,
            Some(Absence::Zero) if matches!(field.present(), Type::List(_)) => {
                format!("!{member}.is_null() || given.{} != 0", field.count_name())
            }
            Some(Absence::Zero) if self.is_pointer(field.present()) => {
                format!("!{member}.is_null()")
            }
            Some(Absence::Zero) => format!("!is_zero({member})"),
            Some(Absence::Constant(name)) => format!("u32::from({member}) != {name}"),
            Some(Absence::Flag(flag)) if field.marks.has("or_nonzero") => {
                format!("given.{flag} != 0 || !is_zero({member})")
            }
            Some(Absence::Flag(flag)) => format!("given.{flag} != 0"),
        };
        format!("if {is_present} {{ Some({present}) }} else {{ None }}")
    }

    /// An expression that converts a member or an argument.
    pub(super) fn incoming(&self, of: &Type, name: &str, source: &str) -> String {
        let label = self.label(name);
        let Some(definition) = self.definition_of(of) else {
            return match of {
                Type::Bool => format!("{source} != 0"),
                Type::Text => format!("crate::boundary::text({label}, {source})?"),
                _ => source.into(),
            };
        };
        let name = &definition.name;
        match definition.kind {
            Kind::Record(_) if definition.c_name.ends_with("_def") => {
                format!("record_or_defaults::<{name}>({label}, {source})?")
            }
            Kind::Record(_) => format!("record::<{name}>({label}, {source})?"),
            Kind::Owner => format!("copy_of::<{name}>(&object({label}, {source})?.0.held)?"),
            _ => format!("<{name}>::from_c({label}, &{source})?"),
        }
    }
}

/// Where the library's type has a field.
fn place(field: &Field) -> String {
    match field.marks.get("within") {
        Some(group) => format!("value.{group}.{}", field.name),
        None => format!("value.{}", field.name),
    }
}

/// Statements that make the library's type from the variables that hold its fields.
fn assembly(definition: &Definition, fields: &[&Field]) -> String {
    let make = definition.marks.get("make").unwrap_or("Self::default()");
    let words =
        Vec::from_iter(make.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let is_in_make =
        |field: &Field| words.contains(&field.name.as_str()) && !field.marks.has("set");
    let mut body = format!("let mut value: Self = {make};\n");
    for field in fields.iter().filter(|field| !is_in_make(field)) {
        let name = &field.name;
        let is_whole = |of: &Type| matches!(of, Type::Number(number) if number.is_whole());
        let fitted =
            if is_whole(field.present()) { format!("saturated({name})") } else { name.clone() };
        let own_way = match field.marks.get("set") {
            Some(statement) => statement.to_owned(),
            None if definition.marks.has("setters") => format!("value = value.{name}({fitted})"),
            None if is_whole(&field.of) => format!("{} = {fitted}", place(field)),
            None => {
                body += &format!("{} = {name};\n", place(field));
                continue;
            }
        };
        body += &match field.of {
            Type::Optional(_) => format!("if let Some({name}) = {name} {{ {own_way}; }}\n"),
            _ => format!("{own_way};\n"),
        };
    }
    body + "Ok(value)"
}

/// The same for a generated type. The fields that only the other language has are left empty.
fn literal(definition: &Definition, loaded: &[&Field]) -> String {
    let (Kind::Closed(all) | Kind::Record(all)) = &definition.kind else { unreachable!() };
    let mut listed = String::new();
    for field in all.iter().filter(|field| !matches!(field.of, Type::ByHand(_))) {
        listed += &field.name;
        if !loaded.iter().any(|known| known.name == field.name) {
            listed += ": Default::default()";
        }
        listed += ",";
    }
    format!("Ok(Self {{ {listed} }})")
}
