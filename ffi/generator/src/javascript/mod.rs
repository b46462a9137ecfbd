//! Writes the JavaScript side: a function for each call, which checks its arguments, copies them
//! into the module's memory and reads its results back, and the types of all that.

mod calls;
mod readers;
mod types;
mod writers;

use crate::model::{Boundary, Definition, Kind, Number, Type};

const PREAMBLE: &str = "// Generated from ffi/description and ffi/src/calls. Edit those.\n\n";

/// An item of a list that JavaScript has as numbers in one typed array.
struct Flat {
    number: Number,
    /// How many numbers make one item.
    per_item: usize,
}

impl Boundary {
    /// The name and the text of each file in `bindings/npm/src/generated`.
    pub fn javascript(&self) -> [(&'static str, String); 4] {
        let import = |module| format!("import * as {module} from \"../{module}.js\";\n");
        let imports = ["check", "memory", "owners"].map(import).concat();
        let mut values = imports.clone();
        for definition in self.definitions_in_javascript() {
            values += &self.choice_names(definition);
            values += &self.js_reader(definition);
            values += &self.js_writer(definition);
        }
        let mut calls = format!("{imports}import * as values from \"./values.js\";\n");
        for call in self.calls.iter().filter(|call| !self.frees(call)) {
            calls += &self.js_call(call);
        }
        [
            ("calls.js", calls),
            ("values.js", values),
            ("types.js", self.typedefs(false)),
            ("internal-types.js", self.typedefs(true)),
        ]
        .map(|(name, text)| (name, format!("{PREAMBLE}{text}")))
    }

    /// A struct with callbacks is filled in by the module itself, and JavaScript never sees it.
    fn definitions_in_javascript(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(|definition| {
            !self.fields_in_memory(definition).iter().any(|field| matches!(field.of, Type::Raw(_)))
        })
    }

    fn choice_names(&self, definition: &Definition) -> String {
        let Kind::Choice(variants) = &definition.kind else { return String::new() };
        let named = |it: &crate::model::Variant| {
            if it.stands_for_nothing() { "null".to_owned() } else { format!("{:?}", it.js_name()) }
        };
        let names = Vec::from_iter(variants.iter().map(named)).join(", ");
        format!("\n/** @type {{any[]}} */\nexport const names{} = [{names}];\n", definition.name)
    }

    fn flat(&self, item: &Type) -> Option<Flat> {
        let is_struct =
            |it: &Definition| matches!(it.kind, Kind::Closed(_)) && !it.marks.has("flat");
        if self.definition_of(item).is_some_and(is_struct) {
            return None;
        }
        let number = self.first_number(item).filter(|number| !number.array.is_empty())?;
        Some(Flat { number, per_item: self.extent(item).size / number.bytes })
    }

    fn first_number(&self, of: &Type) -> Option<Number> {
        match (of, self.definition_of(of).map(|definition| &definition.kind)) {
            (Type::Number(number), _) | (_, Some(Kind::Id(number))) => Some(*number),
            (Type::Array(item, _), _) => self.first_number(item),
            (_, Some(Kind::Closed(fields))) => self.first_number(&fields[0].of),
            _ => None,
        }
    }
}

/// What the functions of `memory.js` that read and write a number are named after.
fn accessor(number: Number) -> &'static str {
    match number.name {
        "Wide" => "Wide",
        "u64" => "U64",
        "usize" | "u32" => "U32",
        "i32" => "I32",
        "u16" => "U16",
        "i8" => "I8",
        "f32" => "F32",
        "f64" | "Limit" => "F64",
        _ => "U8",
    }
}
