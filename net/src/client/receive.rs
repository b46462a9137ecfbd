//! A client's connection: joining, the server's messages, and leaving.

use super::mirror::Mirror;
use super::{Client, Session};
use crate::editing::Editing;
use crate::error::Result;
use crate::limits::MAX_SERVER_MESSAGE;
use crate::protocol::{
    Hello, OthersUpdate, PlayerState, ToClient, ToServer, WorldBatch, decode, encode,
};
use crate::{ClientEvent, NetError, PROTOCOL_VERSION, Slot};

/// A client that sends no controls acknowledges every this many ticks.
const ACK_TICKS: u64 = 4;
/// It acknowledges sooner once this many bytes have arrived.
const ACK_BYTES: u64 = 32 << 10;
/// A request to start the stream again is repeated after this many ticks, in case it was lost.
const RESYNC_TICKS: u64 = 40;
/// The same for the stream of the others, which stand still meanwhile.
const OTHERS_RESYNC_TICKS: u64 = 10;

impl Client {
    /// Starts on a new connection, and queues the request to join. After a lost connection, the
    /// world stays on screen, and the player returns to it, or to the server's first if that
    /// world has gone.
    pub fn connect(&mut self) {
        self.disconnect();
        self.output.messages.clear();

        let options = &self.options;
        let hello = Hello {
            name: options.name.clone(),
            world: self.mirror.world_name().map(String::from).or_else(|| options.world.clone()),
            view: options.view,

            token: options.token.clone(),
            is_returning: self.mirror.world_name().is_some(),
            brings_ground: self.hosted.brings_ground && !options.blind,
        };
        self.mirror.ground.is_brought = hello.brings_ground;
        self.output.send(&ToServer::Hello(PROTOCOL_VERSION, encode(&hello)));
        self.is_connected = true;
    }

    /// Notes that the connection is lost. Edits that the server never answered are undone.
    pub fn disconnect(&mut self) {
        self.is_connected = false;
        self.session = None;
        self.let_go();
        let hands = &mut self.hands;
        hands.sent_slot = Slot::default();
        hands.sent_look = None;
        hands.last_action = 0;
        hands.target = None;
        hands.edits.clear();
        self.mirror.settle_edits(u64::MAX);
        self.mirror.restart(0);
        self.predictor.restart();
        self.others = Default::default();
        self.items.restart();
        self.forget_skins();
    }

    /// Takes in one message from the server. One that comes with no connection open is ignored.
    ///
    /// # Errors
    /// If the message cannot be used, which ends the connection.
    pub fn receive(&mut self, message: &[u8]) -> Result {
        if !self.is_connected {
            return Ok(());
        }
        self.bytes_received += message.len() as u64;
        let head = self.options.blind.then(|| ToClient::head_of_batch(message)).flatten();
        let decoded = head.map_or_else(|| decode(message, MAX_SERVER_MESSAGE), Ok);
        let handled = decoded.and_then(|message| self.handle(message));
        handled.inspect_err(|error| self.leave(error.to_string()))
    }

    fn leave(&mut self, reason: String) {
        self.disconnect();
        self.output.push_event(ClientEvent::Left { reason });
    }

    fn handle(&mut self, message: ToClient) -> Result {
        match message {
            ToClient::Goodbye(reason) => self.leave(reason),
            ToClient::Welcome { reach, worlds, updates, max_radius } if self.session.is_none() => {
                self.welcome(reach, worlds, Editing::new(updates), max_radius)?;
            }
            ToClient::Welcome { .. } => {}
            _ if self.session.is_none() => {
                return Err(NetError::Protocol("the server did not begin with a welcome".into()));
            }
            ToClient::Batch(batch) => self.take_batch(*batch)?,
            ToClient::State(state) => self.take_state(&state)?,
            ToClient::Others(update) => self.take_others(&update)?,
            ToClient::Skin { body, number, skin } => self.take_skin(body, number, &skin)?,
            ToClient::Mining(mining) => self.hands.mining = mining.checked()?,
            ToClient::Chat { from, text } => {
                self.output.push_event(ClientEvent::Chat { from, text })
            }
            ToClient::Custom(bytes) => self.output.push_event(ClientEvent::Custom { bytes }),
            ToClient::Renamed(name) => self.take_name(name),
            ToClient::RenameRefused(reason) => {
                self.output.push_event(ClientEvent::RenameRefused { reason });
            }
        }
        Ok(())
    }

    fn welcome(
        &mut self,
        reach: f64,
        worlds: Vec<String>,
        editing: Editing,
        max_radius: u32,
    ) -> Result {
        // NaN becomes 0.
        let reach = if reach > 0.0 { reach.min(crate::limits::MAX_ACTION_REACH) } else { 0.0 };
        self.session = Some(Session {
            reach,
            editing,
            worlds,
            max_radius,
            acked: 0,
            resync_asked: None,
            others_asked: None,
        });
        self.output.push_event(ClientEvent::Joined);
        self.send_own_skin();
        self.send_unsent_items()
    }

    fn take_batch(&mut self, batch: WorldBatch) -> Result {
        let Mirror { generation, revision, .. } = self.mirror;
        let is_old = (batch.generation, batch.revision) <= (generation, revision);
        let starts_generation = batch.generation > generation && batch.revision == 1;
        let is_next = batch.generation == generation && batch.revision == revision + 1;
        if is_old {
            return Ok(());
        }
        if starts_generation {
            self.mirror.restart(batch.generation);
            if let Some(session) = &mut self.session {
                session.resync_asked = None;
            }
        } else if !is_next {
            self.ask_for_resync();
            return Ok(());
        }
        let answered = batch.answered;
        self.mirror.apply(batch, &mut self.output)?;
        while let Some((_, position)) =
            self.hands.edits.pop_front_if(|(action, _)| *action <= answered)
        {
            self.output.push_event(ClientEvent::EditAnswered { position });
        }
        Ok(())
    }

    fn take_others(&mut self, update: &OthersUpdate) -> Result {
        if update.number <= self.others.number {
            return Ok(());
        }
        if update.restart.is_none() && update.number != self.others.number + 1 {
            self.ask_for_others(update.number);
            return Ok(());
        }
        if let Some(session) = &mut self.session {
            session.others_asked = None;
        }
        self.others.update_players(update);
        if self.options.blind { Ok(()) } else { self.others.update_bodies(update) }
    }

    fn take_state(&mut self, state: &PlayerState) -> Result {
        let has_lost_a_batch =
            (state.generation, state.revision) > (self.mirror.generation, self.mirror.revision);
        if has_lost_a_batch || self.mirror.ground.has_lost_an_upload(state) {
            self.ask_for_resync();
        }
        if state.others > self.others.number {
            self.ask_for_others(state.others);
        }
        if state.tick > self.predictor.tick && !self.options.blind {
            self.take_sounds(&state.sounds);
        }
        self.take_items(state)?;
        if self.predictor.reconcile(&mut self.mirror, state)? {
            self.end_dig();
        }
        self.mirror.look_from(self.predictor.body.position);
        self.acknowledge_if_due();
        Ok(())
    }

    /// The server sends no more while too much is unacknowledged, and then no later state comes.
    fn acknowledge_if_due(&mut self) {
        let Some(session) = &mut self.session else { return };
        let tick = self.predictor.tick;
        let new_ticks = tick.saturating_sub(session.acked);
        let new_bytes = self.bytes_received - self.bytes_acked;
        if new_ticks >= ACK_TICKS || (new_ticks > 0 && new_bytes > ACK_BYTES) {
            session.acked = tick;
            self.bytes_acked = self.bytes_received;
            self.output.send(&ToServer::Ack(tick));
        }
    }

    fn ask_for_resync(&mut self) {
        let Some(session) = &mut self.session else { return };
        if is_time_to_ask(&mut session.resync_asked, self.predictor.tick, RESYNC_TICKS) {
            self.resyncs += 1;
            self.output.send(&ToServer::Resync(self.mirror.generation));
        }
    }

    /// Says that the updates of the others up to this number have not all come.
    fn ask_for_others(&mut self, number: u64) {
        let Some(session) = &mut self.session else { return };
        if is_time_to_ask(&mut session.others_asked, self.predictor.tick, OTHERS_RESYNC_TICKS) {
            self.resyncs += 1;
            self.output.send(&ToServer::ResyncOthers(number));
        }
    }
}

/// Whether a request is new or has waited for over `patience` ticks. If so, `asked` becomes `tick`.
fn is_time_to_ask(asked: &mut Option<u64>, tick: u64, patience: u64) -> bool {
    let is_time = asked.is_none_or(|asked| tick.saturating_sub(asked) > patience);
    if is_time {
        *asked = Some(tick);
    }
    is_time
}
