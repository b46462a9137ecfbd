//! A client: its connection, its frames and its player's actions.

use voxrt::net::Client;

use super::{Driver, SharedClient, count_of};
use crate::calls::prelude::*;
use crate::calls::world::Home;
use crate::calls::world::viewers::view;

/// A client, and what it has made that the host has yet to take.
pub(crate) struct Playing {
    pub client: Client,
    driver: Driver,
    pub events: Queue<ClientEvent>,
    messages: Queue<Vec<u8>>,
}

// SAFETY: only its hooks are not `Sync` by type, and only `&mut` reaches them.
unsafe impl Sync for Playing {}

impl Playing {
    pub(crate) fn new(client: Client, driver: Driver) -> Self {
        Self { client, driver, events: Queue::default(), messages: Queue::default() }
    }
}

/// Makes a client with no connection, for a player whose name has 1 to 32 characters.
pub fn client_new(mut def: ClientOptions, name: &str, client: Out<Playing>) -> Result {
    check_headroom()?;
    def.name = name.into();
    client.set(Playing::new(Client::new(def)?, Driver::Caller))
}

/// Makes a live view of the client's copy of the world, to update and to take meshes from. It keeps
/// the client alive, follows it from world to world, and counts as the client in the rule on threads.
pub fn client_world(client: Changing<SharedClient>, world: Out<World>) -> Result {
    world.set(WorldHandle::new(Home::Client(client.clone())))
}

/// Sets the hooks, or with NULL takes them away. Their functions and `userdata` are kept, and must
/// stay valid until then.
#[cfg(not(target_family = "wasm"))]
pub fn client_set_hooks(client: &mut Playing, hooks: Option<HostClientHooks>) -> Result {
    match hooks {
        Some(hooks) => Ok(client.client.set_hooks(hooks)),
        None => Ok(client.client.set_hooks(())),
    }
}

/// Starts on a connection that has just opened, and queues the request to join. After a lost
/// connection, the world stays on screen, and the player returns to it.
pub fn client_connect(client: &mut Playing) -> Result {
    client.driver.check_is_caller()?;
    client.messages = Queue::default();
    Ok(client.client.connect())
}

/// Notes that the connection is lost. Edits that the server never answered are undone.
pub fn client_disconnect(client: &mut Playing) -> Result {
    client.driver.check_is_caller()?;
    Ok(client.client.disconnect())
}

/// Takes in one message from the server. One that cannot be used ends the connection.
pub fn client_receive(client: &mut Playing, message: &[u8]) -> Result {
    client.driver.check_is_caller()?;
    Ok(client.client.receive(message)?)
}

/// Takes the messages to send to the server, in order.
pub fn client_take_messages(client: &mut Playing, out: Take<Message>) -> Result {
    client.driver.check_is_caller()?;
    let Playing { client, messages, .. } = client;
    let taken = messages.take(out.limit(), || client.take_outgoing());
    out.set(taken.map(|data| Message { data }))
}

/// Takes what has happened, in order.
pub fn client_take_events(client: &mut Playing, out: Take<ClientEvent>) -> Result {
    let Playing { client, driver, events, .. } = client;
    let taken = events.take(out.limit(), || match driver {
        Driver::Caller => client.take_events(),
        // The guest must see them first, and each of its steps passes them on.
        #[cfg(not(target_family = "wasm"))]
        Driver::Guest => Vec::new(),
    });
    out.set(taken)
}

/// Runs the ticks that fall in a frame of this length, and moves on all that is smoothed. A host
/// that keeps time itself, such as a bot, gives 0.05 for exactly one. The optional `events` gets what
/// happened to the body in them.
pub fn client_frame(
    client: &mut Playing,
    seconds: f64,
    input: Input,
    events: Optional<StepEvents>,
) -> Result {
    client.driver.check_is_caller()?;
    events.set(client.client.frame(seconds, &input)?)
}

/// Its body, as predicted.
pub fn client_body(client: &Playing, body: Out<BodyState>) -> Result {
    body.set(*client.client.body())
}

/// What it has to show in this frame.
pub fn client_get_state(client: &mut Playing, state: Out<ClientState>) -> Result {
    let client = &client.client;
    let hands = client.hands();
    state.set(ClientState {
        prediction: client.prediction(),
        eye: client.eye(),
        target: client.target(),
        stats: client.stats(),
        selected: hands.selected,
        in_use: hands.in_use,
        dig: hands.dig,
    })
}

/// What it knows of its server.
pub fn client_get_session(client: &mut Playing, session: Out<ClientSession>) -> Result {
    let known = client.client.session();
    session.set(ClientSession {
        body: known.body,
        is_creative: known.is_creative,
        max_radius: known.max_radius,
        world: known.world.map(String::from),
        worlds: known.worlds.iter().map(|name| name.to_string()).collect(),
        players: known.players.iter().map(|name| name.to_string()).collect(),
    })
}

/// Lists the other bodies in view, players or not.
pub fn client_others(client: &mut Playing, out: List<OtherBody>) -> Result {
    out.set(client.client.others())
}

/// Lists the server's colliders in view, where they should be drawn in this frame.
pub fn client_colliders(client: &mut Playing, out: List<DrawnCollider>) -> Result {
    out.set(client.client.colliders())
}

/// Changes how far it sees. The server may allow less.
pub fn client_set_view(client: &mut Playing, radius: u32, vertical_radius: Option<u32>) -> Result {
    Ok(client.client.set_view(view(radius, vertical_radius))?)
}

/// Notes that a VXR_BUTTON_ has gone down or come up. The next tick acts on a press, even if the
/// button is up by then.
pub fn client_set_button(client: &mut Playing, button: Button, is_down: bool) -> Result {
    if is_down { Ok(client.client.press(button)) } else { Ok(client.client.release(button)) }
}

/// Says whether the player is at the controls. Pass 0 when focus is lost or a screen opens: all
/// buttons come up, any dig or use ends, and the body gets no keys.
pub fn client_set_active(client: &mut Playing, is_active: bool) -> Result {
    Ok(client.client.set_active(is_active))
}

/// Selects a slot of the hotbar, from 0 to 8.
pub fn client_select(client: &mut Playing, slot: Slot) -> Result {
    Ok(client.client.select(slot)?)
}

/// What is in a slot.
pub fn client_item(client: &mut Playing, slot: Slot, item: Out<Item>) -> Result {
    item.set(&client.client.hands().items[slot.index()])
}

/// Puts an item in a slot, in a creative world. A server that refuses it puts its own back. Before the
/// client has joined, this waits until it has.
pub fn client_set_item(client: &mut Playing, slot: Slot, item: Item) -> Result {
    Ok(client.client.set_item(slot, item)?)
}

/// Moves up to `count` items from one slot to another. Into an empty slot, that splits their stack. Onto
/// a stack of their kind, it adds as many as fit. Onto any other, it swaps the two, but only if `count`
/// takes the whole stack.
pub fn client_move_items(client: &mut Playing, from: Slot, to: Slot, count: u32) -> Result {
    Ok(client.client.move_items(from, to, count_of(count))?)
}

/// Throws up to `count` items of a slot where the player looks. Anyone can pick them up.
pub fn client_drop_items(client: &mut Playing, slot: Slot, count: u32) -> Result {
    Ok(client.client.drop_items(slot, count_of(count))?)
}

/// Starts or ends flight in the next tick, if the body may fly.
pub fn client_toggle_flight(client: &mut Playing) -> Result {
    Ok(client.client.toggle_flight())
}

/// Asks to return to the spawn. Until it has joined, every request gives VXR_ERROR_NOT_JOINED.
pub fn client_respawn(client: &mut Playing) -> Result {
    Ok(client.client.respawn()?)
}

/// Asks to go to another world.
pub fn client_change_world(client: &mut Playing, name: &str) -> Result {
    Ok(client.client.change_world(name)?)
}

/// Asks for another name, under which the player keeps its place in every world and its items. An
/// event answers. With no connection, it only chooses the name to join under.
pub fn client_rename(client: &mut Playing, name: &str) -> Result {
    Ok(client.client.rename(name)?)
}

/// Lets go of every button, drops the controls that the server has yet to apply, and starts again
/// from the server's body.
pub fn client_reset_input(client: &mut Playing) -> Result {
    Ok(client.client.reset_input()?)
}

/// Says a line of 1 to 256 characters to every player.
pub fn client_chat(client: &mut Playing, text: &str) -> Result {
    Ok(client.client.chat(text)?)
}

/// Sends up to 60 KiB of the game's own.
pub fn client_send_custom(client: &mut Playing, bytes: &[u8]) -> Result {
    Ok(client.client.send_custom(bytes)?)
}
