//! A client's connection: joining, the server's messages, and leaving.

use super::{Client, Session};
use crate::error::Result;
use crate::limits::MAX_SERVER_MESSAGE;
use crate::protocol::{Batch, Down, Hello, State, Up, decode, encode};
use crate::{ClientEvent, Item, NetError, PROTOCOL_VERSION, Slot};

/// A client that sends no controls acknowledges every this many ticks.
const ACK_TICKS: u64 = 4;
/// A request to start the stream again is repeated after this many, in case it was lost.
const RESYNC_TICKS: u64 = 40;

impl Client {
    /// Starts on a new connection, and queues the request to join. After a lost connection, the
    /// world stays on screen, and the player returns to it.
    pub fn connect(&mut self) {
        self.disconnect();
        self.out.messages.clear();

        let options = &self.options;
        let hello = Hello {
            name: options.name.clone(),
            world: self.mirror.world_name().map(String::from).or_else(|| options.world.clone()),
            view: (options.view.radius, options.view.vertical_radius),

            token: options.token.clone(),
        };
        self.out.send(&Up::Hello(PROTOCOL_VERSION, encode(&hello)));
        self.is_connected = true;
    }

    /// Notes that the connection is lost. Edits that the server never answered are undone.
    pub fn disconnect(&mut self) {
        (self.is_connected, self.session) = (false, None);
        self.let_go();
        let hands = &mut self.hands;
        (hands.sent_slot, hands.sent_look, hands.last_action, hands.target) = Default::default();
        hands.edits.clear();
        self.mirror.settle(u64::MAX);
        self.mirror.restart(0);
        self.predictor.restart();
        self.others = Default::default();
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
        let handled = decode(message, MAX_SERVER_MESSAGE).and_then(|message| self.handle(message));
        handled.inspect_err(|error| self.leave(error.to_string()))
    }

    fn leave(&mut self, reason: String) {
        self.disconnect();
        self.out.tell(ClientEvent::Left { reason });
    }

    fn handle(&mut self, message: Down) -> Result {
        match message {
            Down::Goodbye(reason) => self.leave(reason),
            Down::Welcome { reach, worlds } if self.session.is_none() => {
                self.welcome(reach, worlds);
            }
            Down::Welcome { .. } => {}
            _ if self.session.is_none() => {
                return Err(NetError::Protocol("the server did not begin with a welcome".into()));
            }
            Down::Batch(batch) => self.take_batch(batch)?,
            Down::State(state) => self.take_state(&state)?,
            Down::Bodies { tick, origin, bodies } => self.others.update(tick, origin, &bodies),
            Down::Players(names) => self.others.set_names(names),
            Down::Item(slot, item) => {
                self.hands.items[slot.index()] = item;
                self.out.tell(ClientEvent::ItemChanged { slot });
            }
            Down::Mining(mining) => self.hands.mining = mining.checked()?,
            Down::Chat { from, text } => self.out.tell(ClientEvent::Chat { from, text }),
            Down::Custom(bytes) => self.out.tell(ClientEvent::Custom { bytes }),
        }
        Ok(())
    }

    fn welcome(&mut self, reach: f64, worlds: Vec<String>) {
        // NaN becomes 0.
        let reach = if reach > 0.0 { reach.min(crate::limits::MAX_ACTION_REACH) } else { 0.0 };
        self.session = Some(Session { reach, worlds, acked: 0, resync_asked: None });
        for slot in Slot::all().filter(|slot| self.hands.items[slot.index()] != Item::NONE) {
            self.out.send(&Up::SetItem(slot, self.hands.items[slot.index()].clone()));
        }
        self.out.tell(ClientEvent::Joined);
    }

    fn take_batch(&mut self, batch: Batch) -> Result {
        let (generation, revision) = (self.mirror.generation, self.mirror.revision);
        if (batch.generation, batch.revision) <= (generation, revision) {
            return Ok(());
        }
        if batch.generation > generation && batch.revision == 1 {
            if batch.world != self.mirror.header {
                self.others.forget_bodies();
            }
            self.mirror.restart(batch.generation);
            self.session.iter_mut().for_each(|session| session.resync_asked = None);
        } else if (batch.generation, batch.revision) != (generation, revision + 1) {
            self.ask_for_resync();
            return Ok(());
        }
        let answered = batch.answered;
        self.mirror.apply(batch, &mut self.out)?;
        while let Some((_, position)) = self.hands.edits.pop_front_if(|edit| edit.0 <= answered) {
            self.out.tell(ClientEvent::EditAnswered { position });
        }
        Ok(())
    }

    fn take_state(&mut self, state: &State) -> Result {
        if (state.generation, state.revision) > (self.mirror.generation, self.mirror.revision) {
            self.ask_for_resync();
        }
        if self.predictor.reconcile(&self.mirror, state)? {
            self.end_dig();
        }
        self.mirror.look_from(self.predictor.body.position);
        // The server sends no more while too much is unacknowledged, and then no later state comes.
        let tick = self.predictor.tick;
        if let Some(session) = self.session.as_mut().filter(|session| session.acked < tick)
            && (tick - session.acked >= ACK_TICKS
                || self.bytes_received - self.bytes_acked > 32 << 10)
        {
            (session.acked, self.bytes_acked) = (tick, self.bytes_received);
            self.out.send(&Up::Ack(tick));
        }
        Ok(())
    }

    fn ask_for_resync(&mut self) {
        let (Some(session), tick) = (&mut self.session, self.predictor.tick) else { return };
        if session.resync_asked.is_none_or(|asked| tick.saturating_sub(asked) > RESYNC_TICKS) {
            session.resync_asked = Some(tick);
            self.resyncs += 1;
            self.out.send(&Up::Resync(self.mirror.generation));
        }
    }
}
