//! What a guest's def says of its player.

use voxrt::bridge::{GuestOptions, Tool};

use super::sending::{check_numbers, check_text};
use crate::calls::figures::skin_of;
use crate::calls::prelude::*;

const HOTBAR_SLOTS: usize = 9;

pub(super) fn of(def: &GuestDef) -> Result<GuestOptions> {
    let mut options = GuestOptions::default();
    let name = def.name.as_ref().unwrap_or(&options.client.name).clone();
    match &def.client_def {
        Some(client) => options.client = client.clone(),
        // In C no thread starts unless it is asked for.
        None => options.client.builder = options.client.builder.threads(1),
    }
    options.client.name = name;
    options.stay = def.stay;
    options.skin = def.skin.as_deref().map(skin_of).transpose()?;
    if let Some(tools) = &def.tools {
        options.tools = tools_of(tools)?;
        // The game's first tools take the slots of the built-in ones.
        options.hotbar.retain(|item| item.block.is_some());
        options.hotbar.extend(options.tools.iter().map(|tool| tool.item.clone()));
        options.hotbar.truncate(HOTBAR_SLOTS);
    }
    if let Some(names) = &def.hotbar {
        if names.len() > HOTBAR_SLOTS {
            return Err(Error::invalid(format_args!("`hotbar` has 9 slots, not {}", names.len())));
        }
        options.hotbar = names.iter().map(|name| item_named(name, &options.tools)).collect();
    }
    Ok(options)
}

fn tools_of(given: &[ToolDef]) -> Result<Vec<Tool>> {
    let mut ids = std::collections::BTreeSet::new();
    let tool_of = |&ToolDef { ref name, id, kind, strength, knockback }| {
        check_text("name", name)?;
        check_numbers("strength", &[strength.into()])?;
        check_numbers("knockback", &[knockback.into()])?;
        if !ids.insert(id) || (id == 0 && kind != ToolKind::Bucket) {
            return Err(Error::invalid(format_args!("the tool `{name}` needs an `id` of its own")));
        }
        let mut tool = Tool::new(name, id, kind);
        tool.strength = strength;
        tool.knockback = knockback;
        Ok(tool)
    };
    given.iter().map(tool_of).collect()
}

/// Only a server knows its blocks, so any other name is taken for one.
fn item_named(name: &str, tools: &[Tool]) -> Item {
    match tools.iter().find(|tool| tool.name == name) {
        Some(tool) => tool.item.clone(),
        None if name.is_empty() => Item::NONE,
        None => Item::block(name),
    }
}
