//! Writes the function that makes each call.

use heck::ToLowerCamelCase;

use super::types::Direction;
use super::writers::Given;
use crate::model::{Boundary, Call, Output, Passing, Type};

/// The parts of one generated function, gathered parameter by parameter.
#[derive(Default)]
struct Function {
    /// The name of each parameter, and its line of JSDoc.
    parameters: Vec<(String, String)>,
    /// What is done before the call.
    preparations: String,
    arguments: Vec<String>,
    results: Vec<Outcome>,
    may_give_null: bool,
}

struct Outcome {
    name: String,
    expression: String,
    js_type: String,
}

impl Function {
    fn take(&mut self, name: &str, js_type: &str) {
        self.parameters.push((name.into(), format!(" * @param {{{js_type}}} {name}\n")));
    }

    fn prepare(&mut self, variable: &str, expression: &str) {
        self.preparations += &format!("    const {variable} = {expression};\n");
    }
}

impl Boundary {
    pub(super) fn js_call(&self, call: &Call) -> String {
        let mut function = Function::default();
        for parameter in &call.parameters {
            self.add(&mut function, &parameter.name.to_lower_camel_case(), &parameter.passing);
        }
        let (result, mut js_type) = match function.results.as_slice() {
            [] => ("undefined".to_owned(), "void".to_owned()),
            [only] => (only.expression.clone(), only.js_type.clone()),
            several => {
                let object = |value: fn(&Outcome) -> &String| {
                    let entries = several.iter().map(|it| format!("{}: {}", it.name, value(it)));
                    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
                };
                (object(|it| &it.expression), object(|it| &it.js_type))
            }
        };
        let mut finish = format!(
            "memory.finish(memory.exports.vxr_{}({}))",
            call.name,
            function.arguments.join(", ")
        );
        if function.may_give_null {
            finish = format!("if (!{finish}) return null");
            js_type += " | null";
        }
        let (names, docs): (Vec<_>, String) = function.parameters.into_iter().unzip();
        format!(
            "
/**
{docs} * @returns {{{js_type}}}
 */
export function {}({}) {{
  const frame = memory.enter();
  try {{
{}    {finish};
    return /** @type {{any}} */ ({result});
  }} catch (error) {{
    throw memory.explained(error);
  }} finally {{
    memory.leave(frame);
  }}
}}\n",
            call.name.to_lower_camel_case(),
            names.join(", "),
            function.preparations,
        )
    }

    fn add(&self, function: &mut Function, name: &str, passing: &Passing) {
        let local = format!("${name}");
        let given = Given { label: &format!("{name:?}"), variable: name, module: "values." };
        match passing {
            // It is looked up last, since a getter of another argument could free it.
            Passing::Owner { owner, .. } => {
                function.take(name, "object");
                function.arguments.push(self.checked(&Type::Defined(owner.clone()), &given));
            }
            Passing::Slice(item) => self.add_list(function, item, &given),
            Passing::Value(Type::List(item)) => self.add_list(function, item, &given),
            Passing::Value(of) => {
                let mut js_type = self.js_type(of, Direction::In);
                if self.can_grow(of) || matches!(of, Type::Optional(_)) {
                    js_type += " | memory.Layers | undefined";
                }
                function.take(name, &js_type);
                function.prepare(&local, &self.checked(of, &given));
                function.arguments.push(local);
            }
            Passing::Output(output, of) if output.is_many() => {
                self.add_many(function, name, *output, of)
            }
            Passing::Output(output, of) => {
                function.may_give_null |= *output == Output::OrNull;
                function.prepare(&local, &format!("memory.allocate({})", self.extent(of).size));
                let mut outcome = Outcome {
                    name: name.into(),
                    expression: self.read_item(of, &local, "values."),
                    js_type: self.js_type(of, Direction::Out),
                };
                // A frozen record is large, so the caller may read just one of its fields.
                if self.definition_of(of).is_some_and(|definition| definition.marks.has("frozen")) {
                    let docs = " * @param {(at: number) => any} [read]\n";
                    function.parameters.push(("read".into(), docs.into()));
                    outcome.expression = format!("read ? read({local}) : {}", outcome.expression);
                }
                function.results.push(outcome);
                function.arguments.push(local);
            }
        }
    }

    fn add_list(&self, function: &mut Function, item: &Type, given: &Given) {
        let local = format!("${}", given.variable);
        function
            .take(given.variable, &self.js_type(&Type::List(item.clone().into()), Direction::In));
        function.prepare(&local, &self.place_list(item, given));
        function.arguments.push(format!("{local}.at, {local}.count"));
    }

    /// The module makes the room for a list itself, and answers with its address and its length.
    fn add_many(&self, function: &mut Function, name: &str, output: Output, item: &Type) {
        let local = format!("${name}");
        let mut capacity = "-1";
        if output == Output::Take {
            function.take("limit", "number");
            function.prepare("$limit", "check.limit(limit)");
            capacity = "$limit";
        }
        function.prepare(&local, "memory.allocateZeroed(12)");
        function.arguments.push(format!("{local}, {capacity}"));
        if output != Output::Room {
            function.arguments.push(format!("{local} + 8"));
        }
        let start = format!("memory.getU32({local})");
        let count = format!("memory.getU32({local} + 4)");
        let name = name.to_owned();
        function.results.push(match self.flat(item) {
            Some(flat) if output == Output::Room => Outcome {
                name,
                expression: self.read_typed(item, &start, &count),
                js_type: format!("{}<ArrayBuffer>", flat.number.array),
            },
            _ => Outcome {
                name,
                expression: self.read_list(item, &start, &count, "values."),
                js_type: self.js_type(&Type::List(item.clone().into()), Direction::Out),
            },
        });
    }
}
