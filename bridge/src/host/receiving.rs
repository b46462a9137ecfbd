//! What a host receives, in its own space.

use std::collections::HashMap;

use super::{Host, HostEvent, Picture, Space};
use crate::channels::Fault;
use crate::limits::MAX_TEXTURES;
use crate::messages::*;
use crate::wire::{Flaw, require};

impl Host {
    /// The next thing that has happened. Take all of them in each frame: while they pile up, the
    /// player's actions wait.
    pub fn take_event(&mut self) -> Option<HostEvent> {
        if let Some(notice) = self.notices.pop_front() {
            return Some(notice);
        }
        let outcome = self.side.channels()?.events.receive(&mut self.link.event_allowance);
        match self.received("an event", outcome) {
            Some(event) => Some(HostEvent::Guest(event_to_host(event, &self.space))),
            None => self.notices.pop_front(),
        }
    }

    /// The next change to what is drawn, until this frame's budget is spent. Every texture that it
    /// names exists, and every rectangle lies within its texture.
    pub fn take_render(&mut self) -> Option<Render> {
        loop {
            let outcome = self.side.channels()?.render.receive(&mut self.link.render_allowance);
            let outcome = outcome.and_then(|record| {
                let Some(record) = record else { return Ok(None) };
                follow_textures(&mut self.link.textures, &record).map_err(Fault::Dropped)?;
                Ok(Some(record))
            });
            let is_dropped = matches!(outcome, Err(Fault::Dropped(_)));
            let record = self.received("something to draw", outcome);
            if !is_dropped {
                return record.map(|record| render_to_host(record, &self.space));
            }
        }
    }

    /// The overlay, if it has changed since the last call.
    pub fn take_overlay(&mut self) -> Option<&Picture> {
        let outcome = self.side.channels()?.overlay.read();
        let overlay = self.received("the overlay", outcome)?;
        self.picture.show(&overlay);
        Some(&self.picture)
    }

    /// The block that the player points at, and the bodies around it.
    pub fn entities(&mut self) -> Entities {
        let outcome = self.side.channels().map_or(Ok(None), |channels| channels.entities.read());
        if let Some(entities) = self.received("the table of entities", outcome) {
            self.link.entities = entities;
        }
        entities_to_host(self.link.entities.clone(), &self.space)
    }
}

/// Keeps track of the textures that there are, and checks a record against them.
fn follow_textures(textures: &mut HashMap<u32, Texture>, record: &Render) -> Result<(), Flaw> {
    const MISSING: Flaw = "it names a texture that has not come";
    match record {
        Render::Clear => textures.clear(),
        Render::Texture(texture) => {
            let has_room = textures.len() < MAX_TEXTURES || textures.contains_key(&texture.id);
            require(has_room, "there are 1,024 textures already")?;
            textures.insert(texture.id, *texture);
        }
        Render::FreeTexture(id) => _ = textures.remove(id).ok_or(MISSING)?,
        Render::Pixels(pixels) => {
            let level = textures.get(&pixels.texture).ok_or(MISSING)?.size_of(pixels.level);
            let fits = level.is_some_and(|level| lies_within(pixels.corner, pixels.size, level));
            require(fits, "its rectangle leaves its texture")?;
        }
        Render::Mesh(SectionMesh { batches, .. })
        | Render::Avatar(batches)
        | Render::Figures(Figures { batches, .. }) => {
            require(batches.iter().all(|batch| textures.contains_key(&batch.texture)), MISSING)?;
        }
        Render::Solids(_) | Render::Lamps(_) => {}
    }
    Ok(())
}

fn render_to_host(mut record: Render, space: &Space) -> Render {
    let convert = |batches: &mut [Batch]| {
        batches.iter_mut().for_each(|batch| space.quads_to_host(&mut batch.quads));
    };
    match &mut record {
        Render::Mesh(SectionMesh { batches, .. }) | Render::Avatar(batches) => convert(batches),
        Render::Figures(figures) => {
            figures.origin = space.point_to_host(figures.origin);
            convert(&mut figures.batches);
        }
        Render::Solids(solids) => {
            solids.boxes.iter_mut().for_each(|bounds| *bounds = space.bounds_to_host(*bounds));
        }
        Render::Lamps(section) => {
            for lamp in &mut section.lamps {
                lamp.position = space.point_to_host(lamp.position);
                lamp.range = space.length_to_host(lamp.range);
            }
        }
        Render::Clear | Render::Texture(_) | Render::Pixels(_) | Render::FreeTexture(_) => {}
    }
    record
}

fn event_to_host(mut event: Event, space: &Space) -> Event {
    match &mut event {
        Event::Hit(hit) => {
            hit.point = space.point_to_host(hit.point);
            hit.direction = space.direction_to_host(hit.direction);
        }
        Event::Use(Use { point, .. })
        | Event::Edit(Edit { position: point, .. })
        | Event::Sound(Sound { position: point, .. }) => *point = space.point_to_host(*point),
        Event::Landing(fall) => *fall *= space.units_per_block,
        Event::Items(_) | Event::Report(_) | Event::Custom(_) => {}
    }
    event
}

fn entities_to_host(mut table: Entities, space: &Space) -> Entities {
    let cracked = table.cracks.iter_mut().map(|crack| &mut crack.bounds);
    for bounds in table.outline.iter_mut().chain(cracked) {
        *bounds = space.bounds_to_host(*bounds);
    }
    for entity in &mut table.entities {
        let direction = space.direction_to_host(entity.direction.map(f64::from));
        entity.direction = direction.map(|component| component as f32);
        entity.position = space.point_to_host(entity.position);
        entity.width = space.length_to_host(entity.width);
        entity.height = space.length_to_host(entity.height);
    }
    table
}
