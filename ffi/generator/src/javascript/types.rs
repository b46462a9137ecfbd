//! Writes the types as JSDoc, from which TypeScript makes the package's declarations.

use heck::ToLowerCamelCase;

use super::writers::is_required;
use crate::model::{Boundary, Definition, Field, Kind, Type, Variant};

/// Which way a value crosses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    In,
    Out,
}

impl Boundary {
    /// The public types, or those that only the package's own code uses.
    pub(super) fn typedefs(&self, internal: bool) -> String {
        let mut text = String::new();
        for definition in
            self.definitions_in_javascript().filter(|it| it.marks.has("internal") == internal)
        {
            let name = type_name(definition, Direction::In);
            let docs = &definition.docs;
            text += &match &definition.kind {
                Kind::Id(_) | Kind::Owner => continue,
                Kind::Choice(variants) => {
                    let named = variants.iter().filter(|variant| !variant.stands_for_nothing());
                    let names =
                        Vec::from_iter(named.map(|variant| format!("{:?}", variant.js_name())));
                    comment(
                        &with_meanings(docs, variants),
                        &format!(" * @typedef {{{}}} {name}\n", names.join(" | ")),
                    )
                }
                Kind::Event(variants) => {
                    let shapes =
                        Vec::from_iter(variants.iter().map(|it| self.variant_type(definition, it)));
                    let union = shapes.join("\n *   | ");
                    comment(
                        &with_meanings(docs, variants),
                        &format!(" * @typedef {{{union}}} {name}\n"),
                    )
                }
                Kind::Closed(fields) | Kind::Record(fields) => {
                    let direction =
                        if definition.is_input() { Direction::In } else { Direction::Out };
                    let mut both = self.struct_type(definition, fields, direction);
                    if definition.marks.has("js_output") {
                        both += &self.struct_type(definition, fields, Direction::Out);
                    }
                    both
                }
            };
        }
        text + "export {};\n"
    }

    fn variant_type(&self, definition: &Definition, variant: &Variant) -> String {
        let tag = definition.marks.get("tag").unwrap_or("type");
        let mut keys = vec![format!("{tag}: {:?}", variant.js_name())];
        for field in self.own(&variant.fields) {
            keys.push(format!(
                "{}: {}",
                field.js_name(),
                self.field_type(definition, field, Direction::Out)
            ));
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn struct_type(
        &self,
        definition: &Definition,
        fields: &[Field],
        direction: Direction,
    ) -> String {
        let mut lines = format!(" * @typedef {{object}} {}\n", type_name(definition, direction));
        let key = |path: String, is_needed: bool| {
            if is_needed || direction == Direction::Out { path } else { format!("[{path}]") }
        };
        let mut groups = Vec::new();
        let mut fields =
            Vec::from_iter(fields.iter().filter(|field| field.marks.suit(self.language)));
        // JSDoc wants the keys of a group together.
        fields.sort_by_key(|field| field.marks.get("within"));
        for field in fields {
            let mut path = field.js_name();
            if let Some(group) =
                field.marks.get("within").map(ToLowerCamelCase::to_lower_camel_case)
            {
                path = format!("{group}.{path}");
                if !groups.contains(&group) {
                    lines += &format!(" * @property {{object}} {}\n", key(group.clone(), false));
                    groups.push(group);
                }
            }
            lines += &format!(
                " * @property {{{}}} {} {}\n",
                self.field_type(definition, field, direction),
                key(path, is_required(definition, field)),
                in_camel_case(&field.docs.join(" ")),
            );
        }
        comment(&definition.docs, &lines)
    }

    fn field_type(&self, definition: &Definition, field: &Field, direction: Direction) -> String {
        let own = || self.js_type(field.present(), direction);
        let mut js_type = field.marks.get("js_type").map_or_else(own, String::from);
        if definition.marks.has("frozen") && direction == Direction::Out {
            js_type = format!("Readonly<{js_type}>");
        }
        if definition.is_output() && matches!(field.of, Type::Optional(_)) {
            js_type += " | null";
        }
        js_type
    }

    pub(super) fn js_type(&self, of: &Type, direction: Direction) -> String {
        match of {
            Type::Bool => "boolean".into(),
            Type::Number(number) if number.name != "Wide" => "number".into(),
            Type::Number(_) if direction == Direction::In => "number | bigint".into(),
            Type::Number(_) => "bigint".into(),
            Type::Text => "string".into(),
            Type::Array(item, length) if *length <= 4 => {
                format!("[{}]", vec![self.js_type(item, direction); *length].join(", "))
            }
            Type::Array(item, _) | Type::List(item) | Type::Lent(item) => {
                self.list_type(item, direction)
            }
            Type::Optional(inner) => self.js_type(inner, direction),
            Type::Raw(_) => "number".into(),
            Type::ByHand(spelling) => spelling.clone(),
            Type::Defined(name) => {
                let definition = self.definition(name);
                let file =
                    if definition.marks.has("internal") { "internal-types" } else { "types" };
                let named = format!("import(\"./{file}.js\").{}", type_name(definition, direction));
                let is_filled_in = definition.is_input() && !definition.marks.has("js_output");
                match definition.kind {
                    Kind::Id(_) => "number".into(),
                    Kind::Owner if direction == Direction::In => "object".into(),
                    Kind::Owner => "import(\"../owners.js\").Owner".into(),
                    Kind::Record(_) if direction == Direction::Out && is_filled_in => {
                        format!("Required<{named}>")
                    }
                    _ => named,
                }
            }
        }
    }

    fn list_type(&self, item: &Type, direction: Direction) -> String {
        let array = self.flat(item).map(|flat| flat.number);
        match (array, direction) {
            (Some(number), Direction::Out) if number.name == "c_char" => "string".into(),
            (Some(number), Direction::Out) if !matches!(item, Type::Defined(_)) => {
                format!("{}<ArrayBuffer>", number.array)
            }
            (Some(number), Direction::In) => match number.rust {
                "u8" => "Uint8Array | ArrayBuffer | readonly number[]".into(),
                "u64" => "BigUint64Array | BigInt64Array".into(),
                "f32" | "f64" => "Float32Array | Float64Array | readonly number[]".into(),
                _ => format!("{} | readonly number[]", number.array),
            },
            (_, Direction::In) => format!("ReadonlyArray<{}>", self.js_type(item, direction)),
            (_, Direction::Out) => format!("Array<{}>", self.js_type(item, direction)),
        }
    }
}

fn type_name(definition: &Definition, direction: Direction) -> &str {
    let as_output = definition.marks.get("js_output").filter(|_| direction == Direction::Out);
    as_output.or(definition.marks.get("js")).unwrap_or(&definition.name)
}

/// A type's own words, and then a list of what each variant means.
fn with_meanings(docs: &[String], variants: &[Variant]) -> Vec<String> {
    let meaning = |it: &Variant| format!("- `{}`: {}", it.js_name(), it.docs.join(" "));
    let meanings = variants.iter().filter(|it| !it.stands_for_nothing()).map(meaning);
    docs.iter().cloned().chain(meanings).collect()
}

fn comment(docs: &[String], tags: &str) -> String {
    let words = String::from_iter(docs.iter().map(|line| format!(" * {}\n", in_camel_case(line))));
    format!("/**\n{words}{tags} */\n\n")
}

/// Respells the names that stand between backticks.
fn in_camel_case(text: &str) -> String {
    let respelt = |(index, part): (usize, &str)| {
        let is_name = index % 2 == 1 && part.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        if is_name { part.to_lower_camel_case() } else { part.to_owned() }
    };
    Vec::from_iter(text.split('`').enumerate().map(respelt)).join("`")
}
