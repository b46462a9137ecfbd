//! Reads the definition of a block or a kind: its properties, and its rules in order.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::facts::{Edit, FACT_KEYS, read_edit};
use super::json::{Node, Result};
use super::shapes::Shapes;
use crate::blocks::BlockTable;
use crate::blocks::names::{StateName, word};
use crate::blocks::table::{Block, Origin, Property};

const MAX_RULES: usize = 1024;
const MAX_PROPERTIES: usize = 16;
const MAX_VALUES: usize = 256;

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

pub(super) struct Test<'a> {
    pub node: Node<'a>,
    pub property: String,
    pub values: Vec<String>,
    pub negated: bool,
}

/// What a definition can refer to.
pub(super) struct Scope<'a> {
    pub shapes: Shapes,
    pub kinds: BTreeMap<String, Definition<'a>>,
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
        let get = |key: &str| entries.iter().find(|(name, _)| name == key).map(|&(_, value)| value);
        for parent in get("like").map_or(Ok(Vec::new()), Node::one_or_more)? {
            self.inherit(parent, scope, table)?;
        }
        for (name, values) in get("properties").map_or(Ok(Vec::new()), Node::entries)? {
            self.set_property(values, Rc::new(read_property(&name, values)?))?;
        }
        for (name, value) in get("defaults").map_or(Ok(Vec::new()), Node::entries)? {
            let at = find_property(&self.properties, &name, value)?;
            let property = Rc::make_mut(&mut self.properties[at]);
            property.default = find_value(property, &value.word()?, value)?;
        }
        self.read_rules(node, &entries, &[], &scope.shapes)?;
        Ok(get("each"))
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
            let valid = scope.kinds.keys().map(|kind| &**kind).chain(table.block_names());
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
            Ok(at) => self.properties[at] = property,
            Err(at) if self.properties.len() < MAX_PROPERTIES => {
                self.properties.insert(at, property)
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
        let others = &DEFINITION_KEYS[..if tests.is_empty() { DEFINITION_KEYS.len() } else { 1 }];
        let valid = || FACT_KEYS.iter().chain(others).copied();
        if let Some((key, value)) = entries.iter().find(|(key, _)| valid().all(|v| v != key)) {
            return Err(value.unknown("key", key, valid()));
        }
        let get = |key: &str| entries.iter().find(|(name, _)| name == key).map(|&(_, value)| value);
        let mut edits = Vec::new();
        for key in FACT_KEYS {
            if let Some(value) = get(key) {
                edits.extend(read_edit(key, value, shapes)?);
            }
        }
        if !edits.is_empty() {
            self.add_rule(node, Rc::new(Rule { tests: tests.to_vec(), edits }))?;
        }
        for (condition, body) in get("when").map_or(Ok(Vec::new()), Node::entries)? {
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
    let Some((property, values)) = text.split_once('=').filter(|_| text.len() <= 1024) else {
        return Err(node.error("write a condition as `name=value`, `name=a|b` or `name!=value`"));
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
    let clean = |text: &str| match word(text) {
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
    if let Some(at) = (1..values.len()).find(|&at| values[..at].contains(&values[at])) {
        return Err(node.error(format_args!("the value `{}` is given twice", values[at])));
    }
    Ok(Property { name, values, default: 0 })
}

pub(super) fn find_property(properties: &[Rc<Property>], name: &str, node: Node) -> Result<usize> {
    let at = properties.iter().position(|property| property.name == name);
    at.ok_or_else(|| node.unknown("property", name, properties.iter().map(|p| &*p.name)))
}

pub(super) fn find_value(property: &Property, value: &str, node: Node) -> Result<u32> {
    let valid = property.values.iter().map(|value| &**value);
    property.position(value).ok_or_else(|| node.unknown("value", value, valid))
}
