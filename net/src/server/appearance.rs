//! What others see and hear of a player, besides where it is: its skin, what it holds, the block that
//! it is breaking, and the sounds of its edits.

use std::sync::Arc;

use glam::DVec3;
use voxrt_figures::Skin;
use voxrt_runtime::BodyId;

use super::Server;
use super::player::Player;
use super::players::PlayerParts;
use super::shown_bodies::Appearance;
use crate::error::Result;
use crate::limits::{EARSHOT, SKIN_CHANGE_TICKS, SOUNDS_PER_TICK};
use crate::protocol::{SentCrack, SentSkin, SentSound, ToClient};
use crate::{ClientId, Deed, Hand};

/// What sending a skin takes from a client's limit on that, which gains 1 a tick.
pub const SKIN_SENDING_COST: u32 = 2;

/// A skin, and the number that no other skin of its server has.
#[derive(Clone, Debug)]
pub struct NumberedSkin {
    pub number: u32,
    pub sent: Arc<SentSkin>,
}

impl Server {
    /// Dresses a player in the skin that it has last asked for, unless it has changed too often.
    pub(super) fn change_skin(&mut self, client: ClientId) -> Result {
        let player = self.parts(client)?.player;
        let may_change = player.next_skin.is_some() && player.skin_changes.spend(SKIN_CHANGE_TICKS);
        let Some(skin) = player.next_skin.take_if(|_| may_change) else { return Ok(()) };
        if self.allow_and_record(client, Deed::SetSkin { pixels: skin.pixels().into() })? {
            self.last_skin = self.last_skin.wrapping_add(1).max(1);
            let number = self.last_skin;
            let numbered = || NumberedSkin { number, sent: SentSkin::of(&skin).into() };
            self.parts(client)?.player.skin = (skin != Skin::default()).then(numbered);
        }
        Ok(())
    }

    /// Sends a client the skin of a body of its world, unless it asks too often or has fallen behind.
    pub(super) fn send_skin(&mut self, client: ClientId, body: BodyId) -> Result {
        let window = self.options.window_bytes();
        let PlayerParts { player, hosted, link } = self.parts(client)?;
        if let Some(NumberedSkin { number, sent }) = hosted.bodies.skin_of(body)
            && !link.is_clogged(window)
            && player.skins_sent.spend(SKIN_SENDING_COST)
        {
            link.send(&ToClient::Skin { body: body.0, number: *number, skin: sent.clone() });
        }
        Ok(())
    }

    /// Brings what others are shown of a player up to date.
    pub(super) fn show_appearance(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let block_in = |hand: Hand| {
            let slot = player.hands.selected.for_hand(hand);
            player.shown_inventory.inventory()?.get(slot).block.as_deref()
        };
        let crack = player.hands.dig.and_then(|dig| {
            let needed = player.hands.mining.ticks(hosted.world.blocks().hardness(dig.block))?;
            let progress = (player.controls.steps - dig.since) as f32 / needed.max(1) as f32;
            Some(SentCrack::new(dig.position, progress))
        });
        let held = [Hand::Main, Hand::Off].map(block_in);
        let appearance = Appearance { held, crack, skin: player.skin.as_ref() };
        hosted.bodies.set_appearance(player.presence.body, appearance);
        Ok(())
    }
}

/// The first few of a tick's sounds that a player at a point can hear. Each comes with its maker.
pub fn heard_by(player: &Player, feet: DVec3, sounds: &[(ClientId, SentSound)]) -> Vec<SentSound> {
    let is_near = |(_, sound): &&(_, SentSound)| sound.middle().distance(feet) <= EARSHOT;
    let heard = sounds.iter().filter(is_near).take(SOUNDS_PER_TICK);
    heard.map(|(maker, it)| SentSound { is_own: *maker == player.client, ..it.clone() }).collect()
}
