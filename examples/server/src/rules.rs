//! This server's own rules, as a game adds them through hooks.

use anyhow::Result;
use tracing::info;
use voxrt::net::{ClientId, Deed, Server, ServerEvent, ServerHooks, WorldId};
use voxrt::physics::StepEvents;
use voxrt::{BlockId, BlockPos, Body, World};

use crate::game::CLOSED;
use crate::spleef::Spleef;

/// How fast a launch pad throws, in blocks per tick.
const LAUNCH_SPEED: f64 = 1.4;
/// With more players than this, the chat does not say who comes and goes.
const MOST_ANNOUNCED: usize = 64;

pub struct Rules {
    pub spleef: Spleef,
    pub launch_pad: BlockId,
}

impl ServerHooks for Rules {
    fn allow(&mut self, client: ClientId, world: WorldId, deed: &Deed) -> bool {
        world != self.spleef.world || self.spleef.allows(client, deed)
    }

    fn after_step(&mut self, _: ClientId, world: &World, body: &mut Body, _: &StepEvents) {
        let below = BlockPos::containing(body.position).offset([0, -1, 0]);
        if body.on_ground && world.get_block(below) == self.launch_pad {
            _ = body.set_velocity([body.velocity[0], LAUNCH_SPEED, body.velocity[2]]);
        }
    }
}

impl Rules {
    pub fn tick(&mut self, server: &mut Server, events: &[ServerEvent]) -> Result<()> {
        let announces = server.players().count() <= MOST_ANNOUNCED;
        for event in events {
            match *event {
                // A player may enter and leave in one tick.
                ServerEvent::Entered { client, world, .. }
                    if server.player(client).is_ok_and(|player| player.world == world) =>
                {
                    let name = server.worlds().find(|(id, _)| *id == world).map(|(_, name)| name);
                    let text = format!(
                        "{} entered {}.",
                        server.player(client)?.name,
                        name.unwrap_or_default()
                    );
                    info!(client = client.0, "{text}");
                    if announces {
                        server.say(None, &text)?;
                    }
                    if world == self.spleef.world {
                        self.spleef.welcome(server, client)?;
                    }
                }
                ServerEvent::Renamed { client, ref old_name, .. }
                    if let Ok(player) = server.player(client) =>
                {
                    let text = format!("{old_name} is now {}.", player.name);
                    info!(client = client.0, "{text}");
                    if announces {
                        server.say(None, &text)?;
                    }
                }
                // Sockets that come and go in silence must not fill the log.
                ServerEvent::Left { name: None, ref reason, .. } if reason == CLOSED => {}
                ServerEvent::Left { client, ref name, ref reason, .. } => {
                    info!(client = client.0, name, reason, "left");
                    if announces && let Some(name) = name {
                        server.say(None, &format!("{name} left."))?;
                    }
                }
                _ => {}
            }
        }
        self.spleef.tick(server)
    }
}
