//! The avatar and the other figures, of which only the latest wait for the host.

use glam::{DVec3, Vec3};
use voxrt_bridge::{Batch, Render};
use voxrt_figures::internal::{ApartExt, StageExt};
use voxrt_figures::limits::DRAW_DISTANCE;
use voxrt_figures::{Actor, Figures};
use voxrt_net::Client;

use super::sheets::Sheets;
use super::{Baker, Looks};

/// A longer frame counts as this many seconds.
const LONGEST_FRAME: f64 = 1.0;

#[derive(Default)]
pub struct Moving {
    /// The seconds since the restart.
    now: f64,
    avatar: Latest,
    others: Latest,
    /// What the others are measured from.
    origin: [f64; 3],
    /// The guest's own projectiles, of which the client knows nothing.
    arrows: Figures,
    sheets: Sheets,
}

/// The batches of the last frame.
#[derive(Default)]
struct Latest {
    batches: Vec<Batch>,
    is_unsent: bool,
    /// The time of the last frame that the host has.
    shown_at: f64,
}

impl Moving {
    pub fn advance(
        &mut self,
        client: &mut Client,
        looks: &mut Looks,
        seconds: f64,
        arrows: &[Actor],
    ) {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        self.now += seconds;

        let mut avatar = Baker::default();
        avatar.add(client.own_figure(), Vec3::ZERO, looks, |id| self.sheets.wear(id, self.now));
        self.avatar.replace(avatar.finish(), self.now);

        // The cell of the eyes, which unlike the camera neither bobs nor circles the player.
        let origin = client.eye().map(f64::floor);
        let mut others = Baker::default();
        let mesh = client.other_figures(origin);
        others.add(mesh, Vec3::ZERO, looks, |id| self.sheets.wear(id, self.now));
        // While an arrow has a number that is out of range, all keep their last poses.
        _ = self.arrows.advance(client.world(), seconds, arrows.iter().cloned());
        for arrow in arrows {
            let offset = DVec3::from(arrow.position) - DVec3::from(origin);
            if offset.length() <= DRAW_DISTANCE {
                let mesh = self.arrows.draw_alone(client.world(), arrow.id);
                others.add(mesh, offset.as_vec3(), looks, |id| self.sheets.wear(id, self.now));
            }
        }
        let others = others.finish();
        self.others.is_unsent |= origin != self.origin && !others.is_empty();
        self.origin = origin;
        self.others.replace(others, self.now);

        self.sheets.fetch(client);
        self.sheets.drop_unworn(self.now, self.avatar.shown_at.min(self.others.shown_at));
    }

    /// A record that brings a sheet or frees one. All of them must go before the figures.
    pub fn next_sheet(&mut self) -> Option<Render> {
        self.sheets.next_record()
    }

    pub fn next_avatar(&mut self) -> Option<Render> {
        self.avatar.take(self.now).map(Render::Avatar)
    }

    pub fn next_figures(&mut self) -> Option<Render> {
        let batches = self.others.take(self.now)?;
        Some(Render::Figures(voxrt_bridge::Figures { origin: self.origin, batches }))
    }
}

impl Latest {
    fn replace(&mut self, batches: Vec<Batch>, now: f64) {
        self.is_unsent |= batches != self.batches;
        self.batches = batches;
        if !self.is_unsent {
            self.shown_at = now;
        }
    }

    fn take(&mut self, now: f64) -> Option<Vec<Batch>> {
        self.shown_at = now;
        std::mem::take(&mut self.is_unsent).then(|| self.batches.clone())
    }
}
