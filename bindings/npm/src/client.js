import { withHooks } from "./callbacks.js";
import * as check from "./check.js";
import { colliderOf, withColliders } from "./collider.js";
import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";
import { pixelsOf } from "./skin.js";
import { radiiOf } from "./viewer.js";
import { existingWorld, workerCount } from "./world.js";

/** @import { Skin } from "./skin.js" */
/** @import { BodyState, Button, CameraOptions, CameraView, ClientEvent, ClientHooks, ClientOptions, ClientSession, ClientStats, Dig, DrawnCollider, FigureMesh, Hand, Hit, Input, Item, OtherBody, Prediction, StepEvents, Vec3, View } from "./types/index.js" */

const WHOLE_STACK = 64;

/**
 * One player's side of a shared world: a copy of what it sees, and its predicted body. It opens no
 * socket: carry its messages over anything that keeps them whole and in order.
 */
export class Client extends Resource {
  #world;

  /** @param {ClientOptions} options */
  constructor(options) {
    super();
    const workers = workerCount(options?.worldOptions?.workers);
    tie(this, calls.clientNew(options, options?.name));
    this.#world = existingWorld(calls.clientWorld(this), workers);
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
    calls.clientConnect(this);
  }

  /** Notes that the connection is lost. The world stays on screen. */
  disconnect() {
    calls.clientDisconnect(this);
  }

  /**
   * Takes in one message from the server. One that cannot be used throws, and ends the connection.
   * @param {Uint8Array | ArrayBuffer} message
   */
  receive(message) {
    calls.clientReceive(this, message);
  }

  /** The messages to send to the server, in order. */
  takeOutgoing() {
    return calls.clientTakeMessages(this, Infinity).map(({ data }) => data);
  }

  /**
   * What has happened since the last call.
   * @returns {ClientEvent[]}
   */
  takeEvents() {
    return calls.clientTakeEvents(this, Infinity);
  }

  /**
   * Runs the ticks that fall in a frame of this length, and returns what happened in them.
   * @param {number} seconds
   * @param {Input} [input]
   * @param {ClientHooks} [hooks] What has a say in the player's actions.
   * @returns {StepEvents}
   */
  frame(seconds, input, hooks) {
    const given = check.functions(hooks, ["attempt", "mining"]);
    calls.clientUseHooks(this, !!given.attempt, !!given.mining);
    const events = withHooks(given, () => calls.clientFrame(this, seconds, input));
    return withColliders(this.world, events);
  }

  /**
   * Runs exactly one tick, for a host that keeps time itself, such as a bot.
   * @param {Input} [input]
   * @param {ClientHooks} [hooks]
   */
  tick(input, hooks) {
    return this.frame(0.05, input, hooks);
  }

  /**
   * Its body, as predicted.
   * @returns {Readonly<BodyState>}
   */
  get body() {
    return calls.clientBody(this);
  }

  /**
   * Where its eyes are in this frame: between two ticks, and easing out of any correction.
   * @returns {Vec3}
   */
  get eye() {
    return calls.clientGetState(this).eye;
  }

  /**
   * What to draw this frame from. Walls, bobbing and the wider view of a sprint are worked in.
   * @returns {CameraView}
   */
  get camera() {
    return calls.clientCamera(this);
  }

  /**
   * Changes all the options of its camera. Those that are left out get their defaults.
   * @param {CameraOptions} options
   */
  setCamera(options) {
    calls.clientSetCamera(this, options);
  }

  /**
   * All that this frame has besides the terrain, from the position of its camera: the other bodies,
   * its own player or that one's hands, colliders, falling blocks and cracks.
   * @returns {FigureMesh}
   */
  figures() {
    return calls.clientFigures(this);
  }

  /**
   * The 64×64 pixels of a sheet that `figures` has just named.
   * @param {number} sheet
   * @returns {Uint8Array}
   */
  sheet(sheet) {
    return calls.clientSheet(this, sheet);
  }

  /**
   * Dresses the player, or with `null` gives it the default skin. Others see it through the server.
   * @param {Skin | null} skin
   */
  setSkin(skin) {
    calls.clientSetSkin(this, pixelsOf(skin));
  }

  /**
   * Where its body's position comes from.
   * @returns {Prediction}
   */
  get prediction() {
    return calls.clientGetState(this).prediction;
  }

  /**
   * The names of its world, of the server's worlds and of the players, and the id of its body.
   * @returns {ClientSession}
   */
  session() {
    return calls.clientGetSession(this);
  }

  /**
   * The other bodies in view, players or not, where they should be drawn.
   * @returns {OtherBody[]}
   */
  others() {
    return calls.clientOthers(this);
  }

  /**
   * The server's colliders in view, each where it should be drawn in this frame.
   * @returns {DrawnCollider[]}
   */
  colliders() {
    const withHandle = (/** @type {any} */ drawn) => ({
      ...drawn,
      collider: colliderOf(this.world, drawn.collider),
    });
    return calls.clientColliders(this).map(withHandle);
  }

  /**
   * Figures for a debug screen.
   * @returns {ClientStats}
   */
  stats() {
    return calls.clientGetState(this).stats;
  }

  /**
   * Notes that a button has gone down. The next tick acts on it, even if it is up by then.
   * @param {Button} button
   */
  press(button) {
    calls.clientSetButton(this, button, true);
  }

  /**
   * Notes that a button has come up.
   * @param {Button} button
   */
  release(button) {
    calls.clientSetButton(this, button, false);
  }

  /**
   * Pass `false` when focus is lost or a screen opens: all buttons and keys come up.
   * @param {boolean} isActive
   */
  setActive(isActive) {
    calls.clientSetActive(this, isActive);
  }

  /** The selected slot of the hotbar, from 0 to 8. */
  get selected() {
    return calls.clientGetState(this).selected;
  }

  /**
   * Selects a slot of the hotbar.
   * @param {number} slot
   */
  select(slot) {
    calls.clientSelect(this, slot);
  }

  /**
   * What is in a slot: 0 to 8 are the hotbar, 9 is the off hand, and 10 to 36 are the storage.
   * @param {number} slot
   * @returns {Required<Item>}
   */
  item(slot) {
    return calls.clientItem(this, slot);
  }

  /**
   * Puts an item in a slot, in a creative world. A server that refuses it puts its own back.
   * @param {number} slot
   * @param {Item | null} item
   */
  setItem(slot, item) {
    calls.clientSetItem(this, slot, item ?? {});
  }

  /**
   * Moves up to `count` items from one slot to another, by default all. Into an empty slot, that splits
   * their stack. Onto a stack of their kind, it adds as many as fit. Onto any other, it swaps the two,
   * but only if `count` takes the whole stack.
   * @param {number} from
   * @param {number} to
   * @param {number} [count]
   */
  moveItems(from, to, count = WHOLE_STACK) {
    calls.clientMoveItems(this, from, to, count);
  }

  /**
   * Throws up to `count` items of a slot where the player looks, by default all.
   * @param {number} slot
   * @param {number} [count]
   */
  dropItems(slot, count = WHOLE_STACK) {
    calls.clientDropItems(this, slot, count);
  }

  /**
   * What the player pointed at in the last tick, with the id of the body if it was one.
   * @returns {Hit | null}
   */
  get target() {
    /** @type {any} */
    const { target } = calls.clientGetState(this);
    if (target?.collider) target.collider = colliderOf(this.world, target.collider);
    return target;
  }

  /**
   * The block that is being broken, with the progress from 0 to 1.
   * @returns {Dig | null}
   */
  get dig() {
    return calls.clientGetState(this).dig;
  }

  /**
   * The hand whose item is in use.
   * @returns {Hand | null}
   */
  get inUse() {
    return calls.clientGetState(this).inUse;
  }

  /**
   * Changes how far it sees. The server may allow less.
   * @param {View} view
   */
  setView(view) {
    calls.clientSetView(this, ...radiiOf(view));
  }

  /** Starts or ends flight in the next tick, if the body may fly. From the ground, it hops first. */
  toggleFlight() {
    calls.clientToggleFlight(this);
  }

  /** Asks to return to the spawn. */
  respawn() {
    calls.clientRespawn(this);
  }

  /**
   * Asks to go to another world.
   * @param {string} name
   */
  changeWorld(name) {
    calls.clientChangeWorld(this, name);
  }

  /**
   * Asks for another name, under which the player keeps its place in every world and its items. The
   * event `renamed` or `rename-refused` answers. With no connection, it only chooses the name to
   * join under.
   * @param {string} name
   */
  rename(name) {
    calls.clientRename(this, name);
  }

  /** Drops the controls that the server has yet to apply, and starts again from its body. */
  resetInput() {
    calls.clientResetInput(this);
  }

  /**
   * Says a line of 1 to 256 characters to every player.
   * @param {string} text
   */
  chat(text) {
    calls.clientChat(this, text);
  }

  /**
   * Sends a message of the game's own.
   * @param {Uint8Array} bytes
   */
  sendCustom(bytes) {
    calls.clientSendCustom(this, bytes);
  }

  free() {
    super.free();
    this.#world.free();
  }
}
