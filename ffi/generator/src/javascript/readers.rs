//! Writes the code that makes JavaScript's values from the module's memory.

use heck::ToLowerCamelCase;

use super::accessor;
use crate::layout::{Absence, Layout};
use crate::model::{Boundary, Definition, Field, Kind, Type, Variant};

/// A key of an object, and the expression for its value.
struct Entry {
    key: String,
    value: String,
}

impl Boundary {
    pub(super) fn js_reader(&self, definition: &Definition) -> String {
        if !definition.is_output() {
            return String::new();
        }
        let name = &definition.name;
        let layout = self.layout(definition);
        let is_frozen = definition.marks.has("frozen");
        let mut one_by_one = String::new();
        let body = match &definition.kind {
            Kind::Event(variants) => {
                let tag = definition.marks.get("tag").unwrap_or("type");
                let case = |(number, variant): (usize, &Variant)| {
                    let mut entries =
                        vec![Entry { key: tag.into(), value: format!("{:?}", variant.js_name()) }];
                    entries.extend(self.entries(&self.own(&variant.fields), &layout, false));
                    format!("    case {number}: return {};\n", object(&entries, false))
                };
                let cases = String::from_iter(variants.iter().enumerate().map(case));
                format!(
                    "switch (memory.getU32(at)) {{\n{cases}    default: return {{ {tag}: \"other\" }};\n  }}"
                )
            }
            _ => {
                let entries = self.entries(&self.fields_in_memory(definition), &layout, is_frozen);
                if is_frozen {
                    let reader = |it: &Entry| format!("  {}: (at) => {},\n", it.key, it.value);
                    one_by_one = format!(
                        "\n/** @type {{Record<string, (at: number) => any>}} */\nexport const fieldsOf{name} = {{\n{}}};\n",
                        String::from_iter(entries.iter().map(reader)),
                    );
                }
                format!("return {};", object(&entries, is_frozen))
            }
        };
        format!(
            "\n/** @type {{(at: number) => any}} */\nexport function read{name}(at) {{\n  {body}\n}}\n{one_by_one}"
        )
    }

    /// One entry for each field, except that those `within` a group share one.
    fn entries(&self, fields: &[&Field], layout: &Layout, is_frozen: bool) -> Vec<Entry> {
        let entry = |field: &Field| Entry {
            key: field.js_name(),
            value: self.read_field(field, layout, is_frozen),
        };
        let mut entries: Vec<Entry> = Vec::new();
        for field in fields {
            let Some(group) = field.marks.get("within") else {
                entries.push(entry(field));
                continue;
            };
            let key = group.to_lower_camel_case();
            if !entries.iter().any(|earlier| earlier.key == key) {
                let members =
                    fields.iter().filter(|other| other.marks.get("within") == Some(group));
                let members = Vec::from_iter(members.map(|member| entry(member)));
                entries.push(Entry { key, value: object(&members, is_frozen) });
            }
        }
        entries
    }

    fn read_field(&self, field: &Field, layout: &Layout, is_frozen: bool) -> String {
        let member = |name: &str| format!("at + {}", layout.offset(name));
        let at = member(field.c_name());
        let pointer = format!("memory.getU32({at})");
        let of = field.present();
        let mut present = match of {
            Type::List(item) => {
                let count = format!("memory.getU32({})", member(&field.count_name()));
                self.read_list(item, &pointer, &count, "")
            }
            Type::Lent(item) => {
                let count =
                    field.marks.get("length").expect("what is lent to JavaScript needs a length");
                self.read_typed(item, &pointer, &format!("memory.getU32({})", member(count)))
            }
            _ if self.can_grow(of) => self.read_item(of, &pointer, ""),
            _ => self.read_item(of, &at, ""),
        };
        if is_frozen && self.is_closed(of) {
            present = format!("Object.freeze({present})");
        }
        match self.absence(field) {
            // The names of a choice have null in the place of the one for nothing.
            None | Some(Absence::Constant(_)) => present,
            Some(Absence::Zero) if self.is_pointer(of) => format!("{pointer} ? {present} : null"),
            Some(Absence::Zero) => format!("{present} || null"),
            Some(Absence::Flag(flag)) => {
                format!("memory.getU8({}) ? {present} : null", member(&flag))
            }
        }
    }

    /// An expression for the value at an address. `module` leads to the generated readers.
    pub(super) fn read_item(&self, of: &Type, at: &str, module: &str) -> String {
        match of {
            Type::Bool => format!("!!memory.getU8({at})"),
            Type::Number(number) => format!("memory.get{}({at})", accessor(*number)),
            Type::Text => format!("memory.getText({at})"),
            Type::Raw(_) => format!("memory.getU32({at})"),
            Type::Array(item, length) if *length > 4 => {
                self.read_typed(item, at, &length.to_string())
            }
            Type::Array(item, length) => {
                let size = self.extent(item).size;
                let each =
                    |index| self.read_item(item, &format!("{at} + {}", index * size), module);
                format!("[{}]", Vec::from_iter((0..*length).map(each)).join(", "))
            }
            Type::Defined(name) => {
                let definition = self.definition(name);
                match definition.kind {
                    Kind::Id(number) => self.read_item(&Type::Number(number), at, module),
                    Kind::Choice(_) => {
                        format!("({module}names{name}[memory.getU32({at})] ?? null)")
                    }
                    Kind::Owner => {
                        format!("new owners.Owner({:?}, memory.getU32({at}))", definition.c_name)
                    }
                    _ => format!("{module}read{name}({at})"),
                }
            }
            _ => panic!("JavaScript cannot read a list within a list"),
        }
    }

    /// Numbers become a typed array, and all else a plain one.
    pub(super) fn read_list(&self, item: &Type, start: &str, count: &str, module: &str) -> String {
        match item {
            Type::Number(number) if number.name == "c_char" => {
                format!("memory.decode({start}, {count})")
            }
            Type::Number(number) if !number.array.is_empty() => self.read_typed(item, start, count),
            _ => {
                let size = self.extent(item).size;
                let each = self.read_item(item, "item", module);
                format!("memory.getList({start}, {count}, {size}, (item) => {each})")
            }
        }
    }

    pub(super) fn read_typed(&self, item: &Type, start: &str, count: &str) -> String {
        let flat = self.flat(item).expect("a typed array holds numbers");
        format!("memory.getArray({}, {start}, {count} * {})", flat.number.array, flat.per_item)
    }
}

fn object(entries: &[Entry], is_frozen: bool) -> String {
    let listed =
        Vec::from_iter(entries.iter().map(|it| format!("{}: {}", it.key, it.value))).join(", ");
    if is_frozen { format!("Object.freeze({{ {listed} }})") } else { format!("{{ {listed} }}") }
}
