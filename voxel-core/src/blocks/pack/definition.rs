//! Reads the definition of a block or a kind: its properties, and its rules in order.

use std::rc::Rc;

use super::facts::{Edit, FACT_KEYS, read_edit};
use super::index::Named;
use super::json::{Node, Result, entries_of, member};
use super::shapes::Shapes;
use crate::blocks::BlockTable;
use crate::blocks::names::{StateName, clean_word};
use crate::blocks::table::{Block, Origin, Property};

const MAX_RULES: usize = 1024;
const MAX_PROPERTIES: usize = 16;
const MAX_VALUES: usize = 256;
const MAX_TEST_BYTES: usize = 1024;

/// The keys of a definition, besides those that set facts.
pub(super) const DEFINITION_KEYS: [&str; 5] = ["when", "like", "properties", "defaults", "each"];

#[derive(Clone, Default)]
pub(super) struct Definition<'a> {
    /// The block whose states this one's start from.
    pub base: Option<Rc<Base>>,
    /// Sorted by name.
    pub properties: Vec<Rc<Property>>,
    pub rules: Vec<Rc<Rule<'a>>>,
}

/// The block that a definition is `like`.
pub(super) struct Base {
    pub block: Block,
    /// The values that the `like` gave, for properties that the new block then does not have.
    pub fixed: Vec<(String, String)>,
}

/// Edits for the states that pass all of some tests.
pub(super) struct Rule<'a> {
    pub tests: Vec<Rc<Test<'a>>>,
    pub edits: Vec<Edit>,
}

/// One part of a condition, such as `facing!=up|down`.
pub(super) struct Test<'a> {
    /// Where to report a mistake.
    pub node: Node<'a>,
    pub property: String,
    pub values: Vec<String>,
    pub negated: bool,
}

/// What a definition can refer to.
pub(super) struct Scope<'a> {
    pub shapes: Shapes,
    pub kinds: Named<Definition<'a>>,
}

impl<'a> Definition<'a> {
    /// Adds what the object at `node` says, and gives its `each`.
    pub fn read(
        &mut self,
        node: Node<'a>,
        scope: &Scope<'a>,
        table: &BlockTable,
    ) -> Result<Option<Node<'a>>> {
        let entries = node.entries()?;
        for parent in member(&entries, "like").map_or(Ok(Vec::new()), Node::one_or_more)? {
            self.inherit(parent, scope, table)?;
        }
        for (name, values) in entries_of(member(&entries, "properties"))? {
            self.set_property(values, Rc::new(read_property(&name, values)?))?;
        }
        for (name, value) in entries_of(member(&entries, "defaults"))? {
            let index = find_property(&self.properties, &name, value)?;
            let property = Rc::make_mut(&mut self.properties[index]);
            property.default = find_value(property, &value.word()?, value)?;
        }
        self.read_rules(node, &entries, &[], &scope.shapes)?;
        Ok(member(&entries, "each"))
    }

    /// Adds a rule that sets only the colour.
    pub fn read_colour(&mut self, node: Node<'a>, scope: &Scope<'a>) -> Result<()> {
        self.read_rules(node, &[("colour".into(), node)], &[], &scope.shapes)
    }

    fn inherit(&mut self, node: Node<'a>, scope: &Scope<'a>, table: &BlockTable) -> Result<()> {
        let name = node.word()?;
        if let Some(kind) = scope.kinds.get(&name) {
            if kind.base.is_some() {
                self.set_base(node, kind.base.clone())?;
            }
            for property in &kind.properties {
                self.set_property(node, property.clone())?;
            }
            return kind.rules.iter().try_for_each(|rule| self.add_rule(node, rule.clone()));
        }
        let state = StateName::parse(&name).map_err(|cause| node.error(cause))?;
        let block = table.block_named(&state.block).filter(|block| block.origin == Origin::Pack);
        let Some(block) = block else {
            let valid = scope.kinds.names().chain(table.block_names());
            return Err(node.unknown("kind or block", &name, valid));
        };
        table.find(&state).map_err(|cause| node.error(cause))?;
        for property in block.properties.iter() {
            if state.properties.iter().all(|(fixed, _)| *fixed != property.name) {
                self.set_property(node, Rc::new(property.clone()))?;
            }
        }
        self.set_base(node, Some(Rc::new(Base { block: block.clone(), fixed: state.properties })))
    }

    fn set_base(&mut self, node: Node, base: Option<Rc<Base>>) -> Result<()> {
        if self.base.is_some() || !self.rules.is_empty() {
            return Err(node.error("only the first `like` may be a block; the rest must be kinds"));
        }
        self.base = base;
        Ok(())
    }

    fn set_property(&mut self, node: Node, property: Rc<Property>) -> Result<()> {
        match self.properties.binary_search_by(|known| known.name.cmp(&property.name)) {
            Ok(index) => self.properties[index] = property,
            Err(index) if self.properties.len() < MAX_PROPERTIES => {
                self.properties.insert(index, property)
            }
            Err(_) => {
                return Err(node
                    .error(format_args!("a block may have at most {MAX_PROPERTIES} properties")));
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, node: Node, rule: Rc<Rule<'a>>) -> Result<()> {
        if self.rules.len() == MAX_RULES {
            return Err(node.error(format_args!("a block may have at most {MAX_RULES} rules")));
        }
        self.rules.push(rule);
        Ok(())
    }

    fn read_rules(
        &mut self,
        node: Node<'a>,
        entries: &[(String, Node<'a>)],
        tests: &[Rc<Test<'a>>],
        shapes: &Shapes,
    ) -> Result<()> {
        // Inside a `when`, only another `when` may stand beside the facts.
        let others = if tests.is_empty() { &DEFINITION_KEYS[..] } else { &["when"] };
        let valid = || FACT_KEYS.iter().chain(others).copied();
        if let Some((key, value)) =
            entries.iter().find(|(key, _)| valid().all(|valid| valid != key))
        {
            return Err(value.unknown("key", key, valid()));
        }
        let mut edits = Vec::new();
        for key in FACT_KEYS {
            if let Some(value) = member(entries, key) {
                edits.extend(read_edit(key, value, shapes)?);
            }
        }
        if !edits.is_empty() {
            self.add_rule(node, Rc::new(Rule { tests: tests.to_vec(), edits }))?;
        }
        for (condition, body) in entries_of(member(entries, "when"))? {
            let mut tests = tests.to_vec();
            for test in condition.split(',') {
                tests.push(Rc::new(read_test(test, body)?));
                if tests.len() > MAX_PROPERTIES {
                    return Err(
                        body.error(format_args!("a rule may have at most {MAX_PROPERTIES} tests"))
                    );
                }
            }
            self.read_rules(body, &body.entries()?, &tests, shapes)?;
        }
        Ok(())
    }
}

fn read_test<'a>(text: &str, node: Node<'a>) -> Result<Test<'a>> {
    let (property, values) = match text.split_once('=') {
        Some(sides) if text.len() <= MAX_TEST_BYTES => sides,
        _ => {
            return Err(
                node.error("write a condition as `name=value`, `name=a|b` or `name!=value`")
            );
        }
    };
    Ok(Test {
        node,
        property: property.trim_end_matches('!').trim().into(),
        values: values.split('|').map(|value| value.trim().into()).collect(),
        negated: property.ends_with('!'),
    })
}

/// Reads `true` or `false` (a flag with that default), `"1..4"`, or a list of values.
fn read_property(name: &str, node: Node) -> Result<Property> {
    let clean = |text: &str| match clean_word(text) {
        Ok(text) if text.len() <= 48 => Ok(text),
        Ok(_) => Err(node.error("a property's name and values may each have at most 48 bytes")),
        Err(reason) => Err(node.error(reason)),
    };
    let name = clean(name)?;
    if let Ok(default) = node.flag() {
        let values = vec!["true".into(), "false".into()];
        return Ok(Property { name, values, default: u32::from(!default) });
    }
    let values: Vec<String> = if node.is_list() {
        node.items()?.into_iter().map(|value| clean(&value.word()?)).collect::<Result<_>>()?
    } else {
        let range = node.text().ok().and_then(|text| {
            let (first, last) = text.split_once("..")?;
            Some(first.trim().parse::<u16>().ok()?..=last.trim().parse().ok()?)
        });
        let forms = "`true`, `false`, a range such as \"0..7\" or a list of values";
        range.ok_or_else(|| node.expected(forms))?.map(|value| value.to_string()).collect()
    };
    if !(1..=MAX_VALUES).contains(&values.len()) {
        return Err(node.error(format_args!("a property must have 1 to {MAX_VALUES} values")));
    }
    if let Some(index) = (1..values.len()).find(|&index| values[..index].contains(&values[index])) {
        return Err(node.error(format_args!("the value `{}` is given twice", values[index])));
    }
    Ok(Property { name, values, default: 0 })
}

pub(super) fn find_property(properties: &[Rc<Property>], name: &str, node: Node) -> Result<usize> {
    let index = properties.iter().position(|property| property.name == name);
    index.ok_or_else(|| {
        node.unknown("property", name, properties.iter().map(|property| &*property.name))
    })
}

pub(super) fn find_value(property: &Property, value: &str, node: Node) -> Result<u32> {
    let valid = property.values.iter().map(|value| &**value);
    property.position(value).ok_or_else(|| node.unknown("value", value, valid))
}
