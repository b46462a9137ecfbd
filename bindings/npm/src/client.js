import { packText } from "./blocks.js";
import { inputNumbers, POSES, readEvents, readState } from "./body-state.js";
import * as check from "./check.js";
import { checkHooks, checkSlot, FEATURES, featureBits, itemArguments, messages } from "./net.js";
import { viewArguments } from "./viewer.js";
import { Handles, Resource, wasm, withHooks } from "./wasm.js";
import { adopt, builder, WORLD_KEYS, workerCount } from "./world.js";
import { readHit } from "./world-bodies.js";

/** @import { RawClient } from "../wasm/voxrt.js" */
/** @import { BodyState, Button, ClientEvent, ClientHooks, ClientOptions, ClientStats, Feature, Hand, Input, Item, OtherBody, Prediction, RayHit, StepEvents, Vec3, View } from "./types/index.js" */

const KEYS = ["name", "world", "view", "predictEdits", "features", "token", "worldOptions"];
const BUTTONS = /** @type {const} */ (["attack", "use", "pick"]);
const VERDICTS = ["allow", "no-swing", "cancel"];

/** @type {Handles<RawClient>} */
const clients = new Handles("client");

/**
 * One player's side of a shared world: a copy of what it sees, and its predicted body. It opens no
 * socket: carry its messages over anything that keeps them whole and in order.
 */
export class Client extends Resource {
  #world;
  /** @type {ClientHooks} */
  #hooks = {};

  /** @param {ClientOptions} options */
  constructor(options) {
    super();
    const {
      name,
      world,
      view = { radius: 8 },
      token = [],
      ...given
    } = check.options(options, KEYS);
    const worldOptions = check.options(given.worldOptions, WORLD_KEYS, "worldOptions");
    const workers = workerCount(worldOptions.workers);
    const raw = new (wasm().RawClient)(
      check.text("name", name),
      world === undefined ? world : check.text("world", world),
      ...viewArguments(view),
      check.flag("predictEdits", given.predictEdits),
      featureBits(given.features),
      check.bytes("token", token),
      builder(worldOptions),
    );
    clients.set(this, raw);
    this.#world = adopt(raw.world(), workers);
  }

  /**
   * Its copy of the world, to update and to take meshes from. An edit here stays here. After the
   * event `entered` it holds another world, so drop every mesh.
   */
  get world() {
    return this.#world;
  }

  /** Starts on a connection that has just opened, and queues the request to join. */
  connect() {
    clients.get(this).connect();
  }

  /** Notes that the connection is lost. The world stays on screen. */
  disconnect() {
    clients.get(this).disconnect();
  }

  /**
   * Takes in one message from the server. One that cannot be used throws, and ends the connection.
   * @param {Uint8Array | ArrayBuffer} message
   */
  receive(message) {
    clients.get(this).receive(check.bytes("message", message));
  }

  /** The messages to send to the server, in order. */
  takeOutgoing() {
    return messages(clients.get(this).take_outgoing());
  }

  /**
   * What has happened since the last call.
   * @returns {ClientEvent[]}
   */
  takeEvents() {
    return clients.get(this).take_events();
  }

  /**
   * Runs the ticks that fall in a frame of this length, and returns what happened in them.
   * @param {number} seconds
   * @param {Input} [input]
   * @returns {StepEvents}
   */
  frame(seconds, input) {
    const numbers = inputNumbers(input);
    const [raw, length] = [clients.get(this), check.number("seconds", seconds)];
    return readEvents(
      withHooks(
        (question) => this.#answer(question),
        () => raw.frame(length, ...numbers),
      ),
    );
  }

  /**
   * Runs exactly one tick, for a host that keeps time itself, such as a bot.
   * @param {Input} [input]
   */
  tick(input) {
    return this.frame(0.05, input);
  }

  /** @param {any} question */
  #answer(question) {
    if ("progress" in question) {
      return +check.flag("what the hook `mining` gives", this.#hooks.mining?.(question), true);
    }
    const target = question.target && readHit(question.target);
    const verdict = this.#hooks.attempt?.({
      ...question,
      button: BUTTONS[question.button],
      target,
    });
    return check.choice("a verdict", verdict ?? "allow", VERDICTS);
  }

  /**
   * Sets what has a say in the player's actions, in place of any hooks before.
   * @param {ClientHooks} hooks
   */
  setHooks(hooks) {
    const [raw, given] = [clients.get(this), checkHooks(hooks, ["attempt", "mining"])];
    this.#hooks = given;
    raw.set_hooks(!!given.attempt, !!given.mining);
  }

  /**
   * Its body, as predicted.
   * @returns {Readonly<BodyState>}
   */
  get body() {
    return readState(clients.get(this).body());
  }

  /**
   * Where to put the camera in this frame: between two ticks, and easing out of any correction.
   * @returns {Vec3}
   */
  get eye() {
    return check.vec3(clients.get(this).eye());
  }

  /** Where its body's position comes from. */
  get prediction() {
    return /** @type {Prediction} */ (clients.get(this).prediction());
  }

  #session() {
    return clients.get(this).session();
  }

  /**
   * The name of the world that it is in, or last was.
   * @returns {string | null}
   */
  get worldName() {
    return this.#session().worldName;
  }

  /**
   * The id of its body, as other clients see it.
   * @returns {number}
   */
  get bodyId() {
    return this.#session().bodyId;
  }

  /**
   * The features of the connection, once the server has let it in.
   * @returns {Feature[] | null}
   */
  get features() {
    const { features } = this.#session();
    return features === null ? null : FEATURES.filter((_, place) => features & (1 << place));
  }

  /**
   * The names of the server's worlds.
   * @returns {string[]}
   */
  worlds() {
    return this.#session().worlds;
  }

  /**
   * The names of all the players in its world, its own included.
   * @returns {string[]}
   */
  players() {
    return this.#session().players;
  }

  /**
   * The other bodies in view, players or not, where they should be drawn.
   * @returns {OtherBody[]}
   */
  others() {
    const others = clients.get(this).others();
    for (const other of others) other.pose = POSES[other.pose];
    return others;
  }

  /**
   * Figures for a debug screen.
   * @returns {ClientStats}
   */
  stats() {
    const [tick, epoch, revision, pendingInputs, corrections, resyncs, bytesReceived, correction] =
      clients.get(this).stats();
    return {
      tick,
      epoch,
      revision,
      pendingInputs,
      corrections,
      correction,
      resyncs,
      bytesReceived,
    };
  }

  /**
   * Notes that a button has gone down. The next tick acts on it, even if it is up by then.
   * @param {Button} button
   */
  press(button) {
    clients.get(this).set_button(check.choice("button", button, BUTTONS), true);
  }

  /**
   * Notes that a button has come up.
   * @param {Button} button
   */
  release(button) {
    clients.get(this).set_button(check.choice("button", button, BUTTONS), false);
  }

  /**
   * Pass `false` when focus is lost or a screen opens: all buttons and keys come up.
   * @param {boolean} isActive
   */
  setActive(isActive) {
    clients.get(this).set_active(check.flag("isActive", isActive));
  }

  /** The selected slot of the hotbar, from 0 to 8. */
  get selected() {
    return clients.get(this).selected();
  }

  /**
   * Selects a slot of the hotbar.
   * @param {number} slot
   */
  select(slot) {
    clients.get(this).select(checkSlot(slot));
  }

  /**
   * What is in a slot: 0 to 8 are the hotbar, and 9 is the off hand.
   * @param {number} slot
   * @returns {Item}
   */
  item(slot) {
    return clients.get(this).item(checkSlot(slot));
  }

  /**
   * Puts an item in a slot, as in creative mode. A server that refuses it puts its own back.
   * @param {number} slot
   * @param {Partial<Item> | null} item
   */
  setItem(slot, item) {
    const given = itemArguments(slot, item);
    clients.get(this).set_item(...given);
  }

  /**
   * What the player pointed at in the last tick, with the id of the body if it was one.
   * @returns {(Omit<RayHit, "body"> & { body: number | null }) | null}
   */
  get target() {
    const hit = clients.get(this).target();
    return hit ? { ...readHit(hit), body: hit[5] || null } : null;
  }

  /**
   * The block that is being broken, with the progress from 0 to 1.
   * @returns {{ position: Vec3, block: number, progress: number } | null}
   */
  get dig() {
    const dig = clients.get(this).dig();
    return dig ? { position: check.vec3(dig), block: dig[3], progress: dig[4] } : null;
  }

  /**
   * The hand whose item is in use.
   * @returns {Hand | null}
   */
  get inUse() {
    return this.#session().inUse;
  }

  /**
   * Changes how far it sees. The server may allow less.
   * @param {View} view
   */
  setView(view) {
    clients.get(this).set_view(...viewArguments(view));
  }

  /** Starts or ends flight in the next tick, if the body may fly. From the ground, it hops first. */
  toggleFlight() {
    clients.get(this).toggle_flight();
  }

  /** Asks to return to the spawn. */
  respawn() {
    clients.get(this).respawn();
  }

  /**
   * Asks to go to another world.
   * @param {string} name
   */
  changeWorld(name) {
    clients.get(this).change_world(check.text("name", name));
  }

  /** Drops the controls that the server has yet to apply, and starts again from its body. */
  resetInput() {
    clients.get(this).reset_input();
  }

  /**
   * Says a line of 1 to 256 characters to every player.
   * @param {string} text
   */
  chat(text) {
    clients.get(this).chat(check.text("text", text));
  }

  /**
   * Sends a message of the game's own.
   * @param {Uint8Array} bytes
   */
  sendCustom(bytes) {
    clients.get(this).send_custom(check.bytes("bytes", bytes));
  }

  /**
   * Loads a block pack for this world and every later one. A server does not send it again.
   * @param {string | object} pack
   */
  loadPack(pack) {
    clients.get(this).load_pack(packText(pack));
  }

  free() {
    clients.take(this)?.free();
    this.#world.free();
  }
}
