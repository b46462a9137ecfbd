//! What the client's events mean for the host, the HUD and the hotbar.

use std::collections::VecDeque;

use voxrt_bridge::{Edit, Event, Sound};
use voxrt_core::{BlockId, BlockPos};
use voxrt_net::internal::HostedExt;
use voxrt_net::{Client, ClientEvent, Item, NetError, Prediction, Slot};

use super::{Link, Turn};
use crate::GuestEvent;
use crate::stacks::HOTBAR_SLOTS;

const NO_HOST_GROUND: &str = "This server has only its own ground, so the game's is not solid.";

#[derive(Default)]
pub struct Happenings {
    /// The edits that the server has yet to answer, each with the block that was in its cell.
    edits: VecDeque<(BlockPos, BlockId)>,
    /// Whether this link has looked at what the player's world allows.
    has_settled_in: bool,
}

impl Link {
    pub(super) fn take_happenings(&mut self, turn: &mut Turn) {
        self.happenings.edits.extend(turn.session.client.take_edited());
        for event in turn.session.client.take_events() {
            self.take_happening(turn, &event);
            turn.events.push(GuestEvent::Client(event));
        }
        let client = &mut turn.session.client;
        if !self.happenings.has_settled_in && client.prediction() != Prediction::Offline {
            self.happenings.has_settled_in = true;
            turn.session.trouble = None;
            if !client.has_own_ground() {
                self.hud.show_line(NO_HOST_GROUND);
                self.outbox.report(NO_HOST_GROUND);
            }
        }
    }

    fn take_happening(&mut self, turn: &mut Turn, event: &ClientEvent) {
        let client = &mut turn.session.client;
        match event {
            ClientEvent::Joined => self.happenings = Happenings::default(),
            ClientEvent::Left { reason, .. } => {
                self.outbox.report(format_args!("the player has left its server: {reason}"));
                turn.session.leave(reason);
            }
            ClientEvent::Entered { .. } => self.drawing.restart(client),
            ClientEvent::InventoryLoaded => {
                self.outbox.report_failure(fill_hotbar(client, &turn.options.hotbar));
            }
            ClientEvent::Picked { block, .. } => self.outbox.report_failure(pick(client, *block)),
            ClientEvent::Chat { from: Some(from), text, .. } => {
                self.hud.show_line(&format!("<{from}> {text}"));
            }
            ClientEvent::Chat { text, .. } => self.hud.show_line(text),
            ClientEvent::EditAnswered { position, .. } => {
                if let Some(edit) = self.happenings.finish_edit(client, *position) {
                    self.outbox.push(Event::Edit(edit));
                }
            }
            ClientEvent::Sound { sound, .. } => self.outbox.push_if_room(Event::Sound(Sound {
                position: sound.position,
                volume: sound.volume,
                pitch: sound.pitch,
                name: sound.name.clone(),
            })),
            _ => {}
        }
    }
}

impl Happenings {
    /// The edit that the server has just answered, unless it has refused it.
    fn finish_edit(&mut self, client: &Client, cell: BlockPos) -> Option<Edit> {
        let (_, before) = self.edits.pop_front_if(|(sent, _)| *sent == cell)?;
        let world = client.world();
        // A later edit of the same cell may already show.
        let later = self.edits.iter().find(|(sent, _)| *sent == cell);
        let after = later.map_or_else(|| world.get_block(cell), |&(_, block)| block);
        (after != before && after != BlockId::UNKNOWN).then(|| Edit {
            position: cell.to_array().map(|coordinate| f64::from(coordinate) + 0.5),
            before: world.blocks().name(before),
            after: world.blocks().name(after),
        })
    }
}

/// Gives a player who has nothing something to start with, in a creative world.
fn fill_hotbar(client: &mut Client, items: &[Item]) -> Result<(), NetError> {
    if client.session().is_creative && client.hands().items.iter().all(Item::is_empty) {
        for (index, item) in (0..).zip(items.iter().take(HOTBAR_SLOTS)) {
            client.set_item(Slot::try_from(index)?, item.clone())?;
        }
    }
    Ok(())
}

/// Selects a block that is in the hotbar. In a creative world, any other is put there.
fn pick(client: &mut Client, block: BlockId) -> Result<(), NetError> {
    let name = client.world().blocks().block_name(block).to_owned();
    let hands = client.hands();
    let hotbar = &hands.items[..HOTBAR_SLOTS];
    match hotbar.iter().position(|stack| stack.block.as_ref() == Some(&name)) {
        Some(index) => client.select(Slot::try_from(index as u8)?),
        None if client.session().is_creative => client.set_item(hands.selected, Item::block(name)),
        None => Ok(()),
    }
}
