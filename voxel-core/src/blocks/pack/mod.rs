//! Loads block packs: JSON files that define blocks by rules over their properties.
//!
//! ```text
//! json         "lamp": { "properties": { "lit": false }, "when": { "lit=true": { "emission": 15 } } }
//! definition   the property lit, and one rule: a test of it, with an edit
//! facts        for each state, a grey cube after the edits of the rules that it passes
//! store        those facts as a row of the table, sharing the lists that it already has
//! ```

mod definition;
mod entities;
mod facts;
mod index;
mod json;
mod newcomers;
mod rule_checks;
mod rule_keys;
mod shapes;
mod sides;
mod store;

use std::ops::Range;
use std::sync::Arc;

use self::definition::{Base, Definition, Rule, Scope, find_property, find_value};
use self::facts::Facts;
pub(super) use self::index::Index;
use self::index::Named;
use self::json::{Node, PackFile, Result, entries_of, member};
pub(super) use self::rule_checks::are_of_a_fluid;
use self::rule_checks::{Mentions, check_stated};
pub(super) use self::shapes::MAX_PARTS;
use self::shapes::Shapes;
use self::store::{NameParts, Store};
use super::names::{StateName, state_count, value_positions};
use super::table::{Compiled, Origin, Property, Row};
use super::{BlockError, BlockId, BlockTable, Fluid};

/// The most states in one block.
const MAX_BLOCK_STATES: usize = 1 << 16;
/// What one load may spend, in tests of a rule against a state. The built-in pack needs a tenth.
const MAX_WORK: usize = 1 << 27;

const PACK_KEYS: [&str; 7] =
    ["$schema", "format", "shapes", "kinds", "blocks", "aliases", "entities"];

/// What loading a pack did to a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackChanges {
    /// The ids of the new states.
    pub added: Range<u32>,
    /// The states that were there before and are now different, in order. Whatever holds them
    /// must be lit and meshed again.
    pub redefined: Vec<BlockId>,
}

impl BlockTable {
    /// What `load_pack` does once it has the name and the text of each file.
    pub(crate) fn load_pack_texts(
        &mut self,
        files: &[(&str, &str)],
    ) -> std::result::Result<PackChanges, BlockError> {
        if files.is_empty() {
            // The table goes on sharing the built-in states, of which a load takes a copy.
            let end = self.len() as u32;
            return Ok(PackChanges { added: end..end, redefined: Vec::new() });
        }
        if let Some(dress) = self.compiled.dress.clone() {
            return self.change_under_dress(&dress, |table| table.load_pack_texts(files));
        }
        let texts: Vec<PackFile> =
            files.iter().map(|(name, text)| PackFile::new(name, text)).collect();
        let before = self.compile_all();
        let old_rows = before.rows.clone();
        let shapes = Shapes::new(&before.shape_textures);
        let mut loader = Loader {
            store: Store::new(before.into_table()),
            scope: Scope { shapes, kinds: Named::new() },
            work: 0,
            defined: Index::default(),
            mentions: Mentions::default(),
        };
        for file in &texts {
            file.root().and_then(|root| loader.load(root)).map_err(|error| *error)?;
        }
        loader.mentions.check(&loader.store.table).map_err(|error| *error)?;
        let mut after = Arc::unwrap_or_clone(loader.store.table.compiled);
        after.shape_textures = loader.scope.shapes.into_texture_names();
        fill_placeholders(&mut after);
        let texts = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        after.note_pack(texts, self.compiled.models.len());
        let rows = (0..).zip(old_rows.iter().zip(&after.rows));
        let changed = rows.filter(|(_, (old, new))| old != new);
        let changes = PackChanges {
            added: old_rows.len() as u32..after.rows.len() as u32,
            redefined: changed.map(|(id, _)| BlockId(id)).collect(),
        };
        *self = after.into_table();
        Ok(changes)
    }
}

struct Loader<'a> {
    store: Store,
    scope: Scope<'a>,
    /// What the load has spent of [`MAX_WORK`].
    work: usize,
    /// The names of the blocks that the present file has defined.
    defined: Index,
    mentions: Mentions<'a>,
}

impl<'a> Loader<'a> {
    fn load(&mut self, root: Node<'a>) -> Result<()> {
        // A later format may have keys that this one lacks, so its number is checked first.
        if let Some(format) = member(&root.entries()?, "format") {
            format.integer(1, 1).map_err(|_| format.expected("1, the only format known"))?;
        }
        let [_, _, shapes, kinds, blocks, aliases, entities] = root.fields(PACK_KEYS)?;
        for (name, node) in entries_of(shapes)? {
            self.spend(MAX_PARTS * 8, node)?;
            self.scope.shapes.define(name, node)?;
        }
        for (name, node) in entries_of(kinds)? {
            let mut kind = Definition::default();
            self.read_single(&mut kind, node)?;
            if !self.scope.kinds.insert(name, kind) {
                return Err(node.error("a kind of this name is already defined"));
            }
        }
        self.defined = Index::default();
        for (name, node) in entries_of(blocks)? {
            self.load_family(&name, node)?;
        }
        for (kind, node) in entries_of(entities)? {
            entities::define(&mut self.store.table.compiled_mut().entities, kind, node)?;
        }
        entries_of(aliases)?.into_iter().try_for_each(|(alias, node)| self.add_alias(&alias, node))
    }

    /// Defines one block, or one for each member of its `each`.
    fn load_family(&mut self, name: &str, node: Node<'a>) -> Result<()> {
        let mut common = Definition::default();
        let members = match (self.read(&mut common, node)?, name.contains("{each}")) {
            (None, false) => return self.define(name, "", &common, node),
            (Some(each), true) => each.entries()?,
            _ => {
                return Err(node.error("`{each}` in a block's name and the key `each` go together"));
            }
        };
        for (member, node) in members {
            let mut definition = common.clone();
            self.read_single(&mut definition, node)?;
            self.define(name, &member, &definition, node)?;
        }
        Ok(())
    }

    /// Adds what a node says to a definition, and gives its `each`.
    fn read(
        &mut self,
        definition: &mut Definition<'a>,
        node: Node<'a>,
    ) -> Result<Option<Node<'a>>> {
        let old_rules = definition.rules.len();
        let each = if node.is_text() {
            definition.read_colour(node, &self.scope)?;
            None
        } else {
            definition.read(node, &self.scope, &self.store.table)?
        };
        self.spend(old_rules + (definition.rules.len() - old_rules) * MAX_PARTS, node)?;
        Ok(each)
    }

    fn read_single(&mut self, definition: &mut Definition<'a>, node: Node<'a>) -> Result<()> {
        match self.read(definition, node)? {
            Some(each) => Err(each.error("`each` belongs directly in an entry of `blocks`")),
            None => Ok(()),
        }
    }

    /// Counts work that is about to be done, so that no pack can take very long.
    fn spend(&mut self, work: usize, node: Node) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            return Err(
                node.error("the pack has too many rules and shapes for its states; split it")
            );
        }
        Ok(())
    }

    fn define(
        &mut self,
        pattern: &str,
        member: &str,
        definition: &Definition<'a>,
        node: Node<'a>,
    ) -> Result<()> {
        block_name(pattern, node)?;
        let name = block_name(&pattern.replace("{each}", member), node)?;
        if !self.defined.insert(&name) {
            return Err(node.error(format_args!("`{name}` is defined twice")));
        }
        let mut definition = definition.clone();
        let mut old = self.store.table.block_named(&name).cloned();
        if let Some(known) = &old {
            if definition.properties.is_empty() {
                definition.properties = known.properties.iter().cloned().map(Into::into).collect();
            }
            let new =
                definition.properties.iter().map(|property| (&property.name, &property.values));
            if !new.eq(known.properties.iter().map(|property| (&property.name, &property.values))) {
                if !newcomers::give_up_name(self.store.table.compiled_mut(), &name) {
                    return Err(node.error(format_args!(
                        "`{name}` keeps its ids, so it must keep its properties and their values"
                    )));
                }
                old = None;
            }
        }
        let properties: Vec<Property> =
            definition.properties.iter().map(|property| Property::clone(property)).collect();
        let count = state_count(&properties);
        if count > MAX_BLOCK_STATES {
            return Err(
                node.error(format_args!("a block may have at most {MAX_BLOCK_STATES} states"))
            );
        }
        if old.is_none() && self.store.table.len() + count > BlockTable::MAX_STATES {
            return Err(node.error(BlockError::TableFull));
        }
        let rows =
            self.rows(&definition, &properties, &NameParts { block: &name, member }, node)?;
        if old.is_some_and(|old| old.first == BlockId::AIR.0)
            && rows[0] != *self.store.table.row(BlockId::AIR)
        {
            return Err(node.error("`air` cannot be redefined"));
        }
        install(self.store.table.compiled_mut(), &name, properties, &rows);
        Ok(())
    }

    /// The row of each of a block's states.
    fn rows(
        &mut self,
        definition: &Definition<'a>,
        properties: &[Property],
        names: &NameParts,
        node: Node<'a>,
    ) -> Result<Vec<Row>> {
        let count = state_count(properties);
        let test_count: usize = definition.rules.iter().map(|rule| rule.tests.len()).sum();
        let value_count: usize = properties.iter().map(|property| property.values.len()).sum();
        self.spend(
            (count + value_count).saturating_mul(1 + definition.rules.len() + test_count),
            node,
        )?;
        let mut conditions = Vec::new();
        for rule in &definition.rules {
            conditions.push(Condition::of(rule, definition)?);
        }
        // States with the same base and the same rules come out alike, and so are worked out once.
        let mut recipes = Index::default();
        let is_fluid = are_of_a_fluid(properties);
        let mut distinct_rows = Vec::new();
        let mut rows = Vec::with_capacity(count);
        for state in 0..count as u32 {
            let values = value_positions(properties, state);
            let base = definition.base.as_ref().map(|base| base_state(base, properties, &values));
            let mut passed = Vec::new();
            for (rule, condition) in conditions.iter().enumerate() {
                if condition.holds_for(&values) {
                    passed.push(rule as u16);
                }
            }
            let fluid_level = is_fluid.then_some(state as u8);
            let recipe = (base, &passed, fluid_level);
            if let Some(known) = recipes.get(&recipe) {
                rows.push(distinct_rows[known]);
                continue;
            }
            let mut facts = base.map_or_else(Facts::plain, |id| self.store.facts(id));
            for &rule in &passed {
                self.apply(&definition.rules[usize::from(rule)], &mut facts, node)?;
            }
            if let Some(level) = fluid_level
                && facts.rules.flow.is_some()
                && facts.stated.contains(&"flow")
            {
                facts.fluid = facts.fluid.map(|fluid| Fluid::at_level(fluid.kind, level));
            }
            let row = self.add_row(&facts, properties, names, node)?;
            recipes.insert(&recipe);
            distinct_rows.push(row);
            rows.push(row);
        }
        Ok(rows)
    }

    fn add_row(
        &mut self,
        facts: &Facts,
        properties: &[Property],
        names: &NameParts,
        node: Node<'a>,
    ) -> Result<Row> {
        self.spend(256 + facts.model.len() * 16 + facts.custom.len() / 16, node)?;
        check_stated(facts, properties, node)?;
        let row = self.store.add(facts, names, &self.scope.shapes, node)?;
        let rules = &self.store.table.compiled.rules[row.rules as usize];
        self.mentions.add(rules.clone(), &facts.stated, node);
        Ok(row)
    }

    fn apply(&mut self, rule: &Rule, facts: &mut Facts, node: Node) -> Result<()> {
        for edit in &rule.edits {
            facts.apply(edit);
            let parts = facts.model.len() + facts.collision.len() + facts.outline.len();
            self.spend(1 + parts + facts.interaction.len() + facts.rules.tags.len(), node)?;
        }
        Ok(())
    }

    fn add_alias(&mut self, alias: &str, node: Node) -> Result<()> {
        let alias = block_name(alias, node)?;
        let target = block_name(&node.word()?, node)?;
        let table = &mut self.store.table;
        let is_taken = table.block_named(&alias).is_some_and(|block| *block.name == alias);
        if is_taken && !newcomers::give_up_name(table.compiled_mut(), &alias) {
            return Err(node.error(format_args!("`{alias}` is already the name of a block")));
        }
        let Some(&index) = table.compiled.by_name.get(&*target) else {
            return Err(node.unknown("block", &target, table.block_names()));
        };
        table.compiled_mut().by_name.insert(alias.into(), index);
        Ok(())
    }
}

/// A rule's tests, with their names looked up among one block's properties.
struct Condition(Vec<PropertyTest>);

struct PropertyTest {
    /// The index of the property.
    property: usize,
    /// Whether each of its values passes.
    passes: Vec<bool>,
}

impl Condition {
    fn of(rule: &Rule, definition: &Definition) -> Result<Self> {
        let mut tests = Vec::new();
        for test in &rule.tests {
            let index = find_property(&definition.properties, &test.property, test.node)?;
            let property = &definition.properties[index];
            let mut passes = vec![test.negated; property.values.len()];
            for value in &test.values {
                passes[find_value(property, value, test.node)? as usize] = !test.negated;
            }
            tests.push(PropertyTest { property: index, passes });
        }
        Ok(Self(tests))
    }

    /// Takes the position of each property's value.
    fn holds_for(&self, values: &[u32]) -> bool {
        self.0.iter().all(|test| test.passes[values[test.property] as usize])
    }
}

/// The state of the base block that a state of the new one starts from.
fn base_state(base: &Base, properties: &[Property], values: &[u32]) -> BlockId {
    let mut given: Vec<(&str, &str)> =
        base.fixed.iter().map(|(name, value)| (&**name, &**value)).collect();
    for (property, &position) in properties.iter().zip(values) {
        given.push((&property.name, &property.values[position as usize]));
    }
    base.block.state(&given)
}

fn block_name(text: &str, node: Node) -> Result<String> {
    let name = StateName::from_parts(text, &[]).map_err(|cause| node.error(cause))?.block;
    if name.starts_with('#') || name.len() > 128 {
        return Err(node.error("a block's name may have at most 128 bytes, and not start with `#`"));
    }
    Ok(name)
}

/// Puts a block's rows in place of its old ones, or else at the end of the table.
fn install(table: &mut Compiled, name: &str, properties: Vec<Property>, rows: &[Row]) {
    // A placeholder has one id, so only a block of one state can take it over.
    if properties.is_empty()
        && let Some(&id) = table.placeholders.get(name)
    {
        let index = table.blocks.partition_point(|block| block.first < id.0);
        table.blocks[index].origin = Origin::Pack;
        table.by_name.insert(name.into(), index as u32);
        table.placeholders.remove(name);
    }
    if !table.by_name.contains_key(name) {
        table.push_block(name.into(), Default::default(), Origin::Pack);
        table.rows.extend(rows);
    }
    let block = &mut table.blocks[table.by_name[name] as usize];
    block.properties = properties.into();
    table.rows[block.first as usize..][..rows.len()].copy_from_slice(rows);
    let default = block.state(&[("", ""); 0]);
    let traits = table.traits[table.rows[default.0 as usize].traits as usize];
    // The first block that is a fluid and nothing else draws that fluid everywhere.
    if let Some(fluid) = traits.fluid
        && !traits.has_quads
        && table.fluid_blocks[fluid.kind as usize] == BlockId::UNKNOWN
    {
        table.fluid_blocks[fluid.kind as usize] = default;
    }
}

/// Makes each placeholder whose block is now defined act as the state that it names, or as the
/// nearest that the block has.
pub(super) fn fill_placeholders(table: &mut Compiled) {
    for placeholder in table.blocks.iter().filter(|block| block.origin == Origin::Placeholder) {
        let Ok(name) = StateName::parse(&placeholder.name) else { continue };
        if let Some(&index) = table.by_name.get(&*name.block) {
            let block = &table.blocks[index as usize];
            let state = block.state(&name.properties);
            if block.has_state(&name.properties) {
                table.placeholders.remove(&placeholder.name);
            }
            table.rows[placeholder.first as usize] = table.rows[state.0 as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use super::*;

    #[test]
    fn the_schema_has_the_keys_of_the_loader() {
        let schema = include_str!("../../../packs/pack.schema.json");
        let schema: Value = serde_json::from_str(schema).unwrap();
        let rule = [facts::FACT_KEYS, &definition::DEFINITION_KEYS[..1]].concat();
        for (object, keys) in [
            ("", &PACK_KEYS[..]),
            ("/definitions/element", &shapes::ELEMENT_KEYS),
            ("/definitions/boxSide/anyOf/2", &sides::SIDE_KEYS),
            ("/definitions/entityBox", &entities::BOX_KEYS),
            ("/definitions/facts", &rule),
            ("/definitions/block/anyOf/1/allOf/1", &definition::DEFINITION_KEYS[1..]),
        ] {
            let listed = schema.pointer(object).unwrap()["properties"].as_object().unwrap();
            let listed: BTreeSet<&str> = listed.keys().map(|key| &**key).collect();
            assert_eq!(listed, keys.iter().copied().collect(), "{object}");
        }
        assert_eq!(schema["definitions"]["ruleKey"]["anyOf"][1]["enum"], Value::from(rule));
    }
}
