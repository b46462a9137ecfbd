//! Writes the code that checks JavaScript's values, and puts them in the module's memory.

use heck::ToLowerCamelCase;

use super::accessor;
use crate::layout::{Absence, Layout};
use crate::model::{Boundary, Definition, Field, Kind, Number, Type};

/// A value in the generated code.
pub(super) struct Given<'a> {
    /// An expression for what an error calls it.
    pub label: &'a str,
    /// The variable that holds it.
    pub variable: &'a str,
    /// What leads to the generated writers.
    pub module: &'a str,
}

impl Boundary {
    /// `writeX` fills a struct that lies somewhere already, and `placeX` a new one.
    pub(super) fn js_writer(&self, definition: &Definition) -> String {
        let (Kind::Closed(all) | Kind::Record(all)) = &definition.kind else {
            return String::new();
        };
        if !definition.is_input() {
            return String::new();
        }
        let Definition { name, c_name, .. } = definition;
        let mut fields = Vec::from_iter(all.iter().filter(|field| field.marks.suit(self.language)));
        fields.retain(|field| !field.marks.has("read_only"));
        let mut key_lists = String::new();
        let body = self.write_object(definition, &fields, None, &mut key_lists);
        let size = self.layout(definition).extent.size;
        let mut start = String::new();
        if definition.marks.has("defaults") {
            start = format!("memory.finish(memory.exports.{c_name}_init(at, {size}));\n  ");
        }
        let mut write = format!("write{name}(at, name, value);");
        if definition.is_output() && definition.can_grow() {
            write = format!(
                "for (const layer of memory.layersOf(value)) write{name}(at, name, layer);"
            );
        }
        format!(
            "{key_lists}
/** @type {{(at: number, name: string, value: any) => void}} */
export function write{name}(at, name, value) {{\n{body}}}

/** @type {{(name: string, value: any) => number}} */
export function place{name}(name, value) {{
  const at = memory.allocateZeroed({size});
  {start}{write}
  return at;
}}\n"
        )
    }

    /// Statements that write the struct's own keys, or those of one group within it.
    fn write_object(
        &self,
        definition: &Definition,
        fields: &[&Field],
        group: Option<&str>,
        key_lists: &mut String,
    ) -> String {
        let layout = self.layout(definition);
        let mut keys = Vec::new();
        let mut statements = String::new();
        for field in fields {
            match field.marks.get("within") {
                within if within == group => {
                    keys.push(field.js_name());
                    statements += &self.write_field(definition, field, &layout);
                }
                Some(inner) if group.is_none() && !keys.contains(&inner.to_lower_camel_case()) => {
                    let key = inner.to_lower_camel_case();
                    let members = self.write_object(definition, fields, Some(inner), key_lists);
                    statements += &format!(
                        "  {{\n  const name = {key:?}, value = outer.{key};\n{members}  }}\n"
                    );
                    keys.push(key);
                }
                _ => {}
            }
        }
        // A misspelt key would be ignored, unless every key is needed. Then an object may have
        // more, as a vector of three.js does.
        let check = if fields.iter().all(|field| is_required(definition, field)) {
            format!("check.object(name, value, \"{{ {} }}\")", keys.join(", "))
        } else {
            let list = format!("keysOf{}{}", definition.name, group.unwrap_or_default());
            *key_lists += &format!("\nexport const {list} = {keys:?};\n");
            format!("check.options(value, {list}, name)")
        };
        let outer = if group.is_none() { "  const outer = given;\n" } else { "" };
        format!("  /** @type {{any}} */\n  const given = {check};\n{outer}{statements}")
    }

    fn write_field(&self, definition: &Definition, field: &Field, layout: &Layout) -> String {
        if matches!(field.of, Type::ByHand(_)) {
            return String::new();
        }
        let key = field.js_name();
        let member = |name: &str| format!("at + {}", layout.offset(name));
        let at = member(field.c_name());
        let is_closed = matches!(definition.kind, Kind::Closed(_));
        let label = if is_closed { format!("`${{name}}.{key}`") } else { format!("{key:?}") };
        let given = Given { label: &label, variable: "field", module: "" };
        let of = field.present();
        let mut present = match of {
            Type::List(item) => format!(
                "const list = {}; memory.setU32({at}, list.at); memory.setU32({}, list.count);",
                self.place_list(item, &given),
                member(&field.count_name()),
            ),
            Type::Number(number) if field.marks.has("zero_is_none") => {
                format!("memory.set{}({at}, check.whole({label}, field, 1));", accessor(*number))
            }
            _ if self.can_grow(of) => format!("memory.setU32({at}, {});", self.checked(of, &given)),
            _ => self.write_item(of, &at, &given),
        };
        let mut absent = format!("memory.setU32({at}, 0);");
        if let Some(Absence::Flag(flag)) = self.absence(field) {
            present += &format!(" memory.setU8({}, 1);", member(&flag));
            absent = format!("memory.setU8({}, 0);", member(&flag));
        }
        // What reads as null can be written back so.
        if definition.is_output() && matches!(field.of, Type::Optional(_)) {
            present = format!("if (field === null) {{ {absent} }} else {{ {present} }}");
        }
        if !is_required(definition, field) {
            present = format!("if (field !== undefined) {{ {present} }}");
        }
        format!("  {{ const field = given.{key}; {present} }}\n")
    }

    /// A statement that writes a value at an address.
    fn write_item(&self, of: &Type, at: &str, given: &Given) -> String {
        let Given { label, variable, module } = given;
        let store =
            |accessor: &str| format!("memory.set{accessor}({at}, {});", self.checked(of, given));
        match (of, self.definition_of(of).map(|definition| &definition.kind)) {
            (Type::Bool, _) => store("U8"),
            (Type::Number(number), _) | (_, Some(Kind::Id(number))) => store(accessor(*number)),
            (Type::Array(item, length), _) => {
                let array = self.flat(item).expect("an array holds numbers").number.array;
                format!(
                    "memory.setArray({at}, check.sized({label}, {variable}, {array}, {length}));"
                )
            }
            (Type::Defined(name), Some(Kind::Closed(_) | Kind::Record(_))) => {
                format!("{module}write{name}({at}, {label}, {variable});")
            }
            _ => store("U32"),
        }
    }

    /// An expression that checks a value, and gives the one number that stands for it.
    pub(super) fn checked(&self, of: &Type, given: &Given) -> String {
        let Given { label, variable, module } = given;
        match of {
            Type::Bool => format!("+check.flag({label}, {variable})"),
            Type::Number(number) => checked_number(*number, given),
            Type::Text => format!("memory.placeText(check.text({label}, {variable}))"),
            Type::Optional(inner) => {
                format!("({variable} === undefined ? 0 : {})", self.checked(inner, given))
            }
            Type::Defined(name) => {
                let definition = self.definition(name);
                match definition.kind {
                    Kind::Id(number) => checked_number(number, given),
                    Kind::Choice(_) => {
                        format!("check.choice({label}, {variable}, {module}names{name})")
                    }
                    Kind::Owner => format!("owners.addressOf({variable}, {:?})", definition.c_name),
                    _ => format!("{module}place{name}({label}, {variable})"),
                }
            }
            _ => panic!("JavaScript cannot give a pointer, or a list within a list"),
        }
    }

    /// An expression that checks and copies a list, and gives its `at` and its `count`.
    pub(super) fn place_list(&self, item: &Type, given: &Given) -> String {
        let Given { label, variable, module } = given;
        if let Some(flat) = self.flat(item) {
            let array = format!(
                "check.array({label}, {variable}, {}, {})",
                flat.number.array, flat.per_item
            );
            return format!("memory.placeArray({array}, {})", flat.per_item);
        }
        let each = Given { label: &format!("`each of ${{{label}}}`"), variable: "each", module };
        format!(
            "memory.placeList(check.list({label}, {variable}), {}, (item, each) => {{ {} }})",
            self.extent(item).size,
            self.write_item(item, "item", &each),
        )
    }
}

pub(super) fn is_required(definition: &Definition, field: &Field) -> bool {
    let is_closed = matches!(definition.kind, Kind::Closed(_));
    field.marks.has("required") || (is_closed && !matches!(field.of, Type::Optional(_)))
}

fn checked_number(number: Number, Given { label, variable, .. }: &Given) -> String {
    let whole = |range: &str| format!("check.whole({label}, {variable}, {range})");
    match number.name {
        "Wide" => format!("check.wide({label}, {variable})"),
        "Limit" => format!("check.number({label}, {variable}, 0, Infinity)"),
        "f32" | "f64" => format!("check.number({label}, {variable})"),
        "u8" => whole("0, 255"),
        "u16" => whole("0, 65535"),
        "i32" => whole("-2147483648, 2147483647"),
        "u64" => whole("0, Number.MAX_SAFE_INTEGER"),
        _ => whole("0, 4294967295"),
    }
}
