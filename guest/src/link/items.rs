//! The host's requests to give, take and count items.

use std::error::Error;

use voxrt_bridge::{ItemAction, ItemAnswer, ItemRequest};
use voxrt_core::BlockTable;
use voxrt_net::{Item, NetError, Slot};

use crate::Tool;
use crate::session::Session;
use crate::stacks::are_alike;

/// The most requests that one frame answers.
pub const MOST_REQUESTS: usize = 64;

pub fn answer(session: &mut Session, tools: &[Tool], request: &ItemRequest) -> ItemAnswer {
    let (count, problem) = match carry_out(session, tools, request) {
        Ok(count) if request.action == ItemAction::Give && count < request.count => {
            (count, "the inventory has no room for more".into())
        }
        Ok(count) => (count, String::new()),
        Err(error) => (0, error.to_string().chars().take(512).collect()),
    };
    ItemAnswer { number: request.number, count, problem }
}

/// Gives how many were counted, given or taken.
fn carry_out(
    session: &mut Session,
    tools: &[Tool],
    request: &ItemRequest,
) -> Result<u32, Box<dyn Error>> {
    let item = item_named(&request.item, tools, session.client.world().blocks())?;
    let before = match session.server() {
        Some((server, player)) => server.player(player).map_err(|_| NetError::NotJoined)?.items,
        None => session.client.hands().items,
    }
    .to_vec();
    let owned = before.iter().filter(|stack| are_alike(stack, &item)).map(count_of).sum();

    let mut after = before.clone();
    let count = match request.action {
        ItemAction::Give => give(&mut after, &item, request.count),
        ItemAction::Take if owned < request.count => {
            return Err(format!("the player has only {owned}").into());
        }
        ItemAction::Take => take(&mut after, &item, request.count),
        _ => owned,
    };
    let changed = (0..).zip(after).zip(before).filter(|((_, after), before)| after != before);
    for ((index, stack), _) in changed {
        let slot = Slot::try_from(index)?;
        match session.server() {
            Some((server, player)) => server.set_item(player, slot, stack)?,
            None => session.client.set_item(slot, stack)?,
        }
    }
    Ok(count)
}

/// One of a tool or of a block, under the name that gathering gives it.
fn item_named(name: &str, tools: &[Tool], blocks: &BlockTable) -> Result<Item, NetError> {
    if let Some(tool) = tools.iter().find(|tool| tool.name.eq_ignore_ascii_case(name.trim())) {
        return Ok(tool.item.clone());
    }
    Ok(Item::block(blocks.block_name(blocks.id(name)?)))
}

fn count_of(stack: &Item) -> u32 {
    stack.count.into()
}

/// Fills up the stacks of its kind, and then the empty slots but the off hand.
fn give(slots: &mut [Item], item: &Item, wanted: u32) -> u32 {
    let begun = (0..slots.len()).filter(|&index| are_alike(&slots[index], item));
    let is_free = |&index: &usize| slots[index].is_empty() && index != Slot::OFF_HAND.index();
    let mut left = wanted;
    for index in Vec::from_iter(begun.chain((0..slots.len()).filter(is_free))) {
        let had = slots[index].count;
        let added = left.min((Item::MAX_COUNT - had).into());
        slots[index] = item.clone().count(had + added as u8);
        left -= added;
    }
    wanted - left
}

/// Takes from the last slots first, so that the hotbar keeps its own longest.
fn take(slots: &mut [Item], item: &Item, wanted: u32) -> u32 {
    let mut left = wanted;
    for stack in slots.iter_mut().rev().filter(|stack| are_alike(stack, item)) {
        let taken = left.min(count_of(stack));
        *stack = item.clone().count(stack.count - taken as u8);
        left -= taken;
    }
    wanted - left
}
