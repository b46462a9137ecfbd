import { bodyOf, markRemoved } from "./body.js";
import { withHooks } from "./callbacks.js";
import * as check from "./check.js";
import { withColliders } from "./collider.js";
import * as calls from "./generated/calls.js";
import { withArrival } from "./many-bodies.js";
import { errorOf, Layers } from "./memory.js";
import { isAlive, Resource, tie, wasCurrent } from "./owners.js";
import { sources } from "./source.js";
import { run } from "./steps.js";

/** @import { World } from "./world.js" */
/** @import { Item, ServerEvent, ServerHooks, ServerOptions, Vec3, WorldRules } from "./types/index.js" */

/** @param {number | null} to */
const recipient = (to) =>
  to === null ? undefined : check.whole("client", to, 1, Number.MAX_SAFE_INTEGER);

/**
 * Owns worlds and the bodies in them, and keeps its clients in step. It opens no socket. Call
 * `tick` every 50 ms. A client is named by the number that `connect` gave.
 */
export class Server extends Resource {
  /** @type {World[]} */
  #worlds = [];
  /**
   * The events that have not been returned, as those of a tick in which a hook has thrown.
   * @type {any[]}
   */
  #untold = [];
  #ticks = 0;

  /** @param {ServerOptions} [options] */
  constructor(options) {
    super();
    /** @type {any} */
    let given = options;
    if (options?.body !== undefined)
      given = { ...options, body: new Layers(calls.defaultPlayer(), options.body) };
    tie(this, calls.serverNew(given));
  }

  /**
   * Takes a world over. The first is the default. If it is refused, the world is still yours.
   *
   * Its players are its viewers, so one from `World.open` streams and saves in each tick. Edits to
   * it reach the clients in the next tick, or if it has a storage, once they are committed.
   * @param {string} name
   * @param {World} world
   * @param {Vec3} [spawn] Where players first stand. The default is the world's own.
   */
  addWorld(name, world, spawn) {
    calls.serverAddWorld(this, name, world, spawn);
    this.#worlds.push(world);
    sources.get(world)?.retain();
  }

  /** Every world, in the order in which they were added. */
  worlds() {
    return [...this.#worlds];
  }

  /**
   * Saves every player, and commits every world. If a storage fails, the others are committed all
   * the same.
   * @returns {Promise<void>}
   */
  async flush() {
    calls.serverSavePlayers(this);
    const commits = this.#sources().map(async (source) => run(source.flush()));
    for (const outcome of await Promise.allSettled(commits)) {
      if (outcome.status === "rejected") throw outcome.reason;
    }
  }

  #sources() {
    return this.#worlds.flatMap((world) => sources.get(world) ?? []);
  }

  /**
   * Lets the next token that asks for a name have it, together with the bodies that are saved under
   * it. Says whether the name was taken.
   * @param {string} name
   */
  freeName(name) {
    return calls.serverFreeName(this, name);
  }

  /** Opens a connection, and gives the number of its client. */
  connect() {
    return calls.serverConnect(this);
  }

  /**
   * Ends a connection, and says whether it was open.
   * @param {number} client
   * @param {string} reason What the client is shown.
   */
  disconnect(client, reason) {
    return wasCurrent(this, () => calls.serverDisconnect(this, client, reason));
  }

  /**
   * Whether a connection is open.
   * @param {number} client
   */
  isConnected(client) {
    return calls.serverIsConnected(this, client);
  }

  /**
   * Takes in one message. One that is malformed or past a limit throws, and ends that connection.
   * @param {number} client
   * @param {Uint8Array | ArrayBuffer} message
   */
  receive(client, message) {
    calls.serverReceive(this, client, message);
  }

  /**
   * The messages to send to a client, in order.
   * @param {number} client
   */
  takeOutgoing(client) {
    return calls.serverTakeMessages(this, client, Infinity).map(({ data }) => data);
  }

  /**
   * Runs one tick, and returns what has happened since the last.
   * @param {ServerHooks} [hooks] The game's rules.
   * @returns {ServerEvent[]}
   */
  tick(hooks) {
    const { admit, allow, afterStep } = check.functions(hooks, ["admit", "allow", "afterStep"]);
    calls.serverUseHooks(this, !!admit, !!allow, !!afterStep);
    const withObjects = {
      admit: (/** @type {any} */ joiner) => admit?.(this.#withObjects(joiner)),
      allow: (/** @type {any} */ question) => allow?.(this.#withObjects(question)),
      afterStep,
    };
    try {
      withHooks(withObjects, () => {
        this.#ticks = calls.serverTick(this);
        this.#untold = this.#untold.concat(calls.serverTakeEvents(this, Infinity));
      });
    } finally {
      for (const source of this.#sources()) source.serve();
    }
    const events = this.#untold.splice(0).map((event) => this.#withObjects(event));
    for (const { type, world, error } of events) {
      if (type === "failed") sources.get(world)?.tell(error);
    }
    return events;
  }

  /**
   * Puts objects in place of the ids of worlds and the codes of errors.
   * @param {any} value
   */
  #withObjects(value) {
    if (value.world) value.world = this.#worlds[value.world - 1];
    if (value.error) value.error = errorOf(value.error);
    if (value.type === "stepped" || value.type === "expired")
      value.body = bodyOf(value.world, value.body);
    if (value.type === "stepped") withColliders(value.world, value.events);
    if (value.type === "expired") markRemoved(value.body);
    if (value.type === "hit") withArrival(value.world, value.arrival);
    if (value.deed) this.#withObjects(value.deed);
    return value;
  }

  /** The number of ticks that it has run. */
  get ticks() {
    return this.#ticks;
  }

  /** The clients that have joined, the earliest first. */
  players() {
    return calls.serverPlayers(this);
  }

  /**
   * A player's name and world; its body there, to push or to give effects; whether it has been sent
   * all of its view; and the bytes that its connection has been given to send.
   * @param {number} client
   */
  player(client) {
    const info = calls.serverPlayer(this, client);
    const world = this.#worlds[info.world - 1];
    return { ...info, world, body: bodyOf(world, info.body) };
  }

  /**
   * Puts a player somewhere, at rest. The controls that are on their way are dropped.
   * @param {number} client
   * @param {Vec3} position
   */
  teleport(client, position) {
    calls.serverTeleport(this, client, check.point("position", position));
  }

  /**
   * Teleports a player to the spawn of its world.
   * @param {number} client
   */
  respawn(client) {
    calls.serverTeleport(this, client, undefined);
  }

  /**
   * Moves a player to another world: to where it last was there, or else to the spawn.
   * @param {number} client
   * @param {World} world
   */
  moveToWorld(client, world) {
    calls.serverMoveToWorld(this, client, this.#idOf(world));
  }

  /**
   * Sets how a world treats its players and their items. It is not saved, so set it at each start.
   * @param {World} world
   * @param {WorldRules} rules
   */
  setWorldRules(world, rules) {
    calls.serverSetWorldRules(this, this.#idOf(world), rules);
  }

  /** @param {World} world */
  #idOf(world) {
    return this.#worlds.indexOf(world) + 1 || check.refuse("world", "one of this server's", world);
  }

  /**
   * What a player has in a slot.
   * @param {number} client
   * @param {number} slot
   * @returns {Required<Item>}
   */
  item(client, slot) {
    return calls.serverItem(this, client, slot);
  }

  /**
   * Puts an item in a player's slot.
   * @param {number} client
   * @param {number} slot
   * @param {Item | null} item
   */
  setItem(client, slot, item) {
    calls.serverSetItem(this, client, slot, item ?? {});
  }

  /**
   * Sets how fast a player digs, as the option `miningSpeed` does.
   * @param {number} client
   * @param {number} speed
   */
  setMining(client, speed) {
    calls.serverSetMining(this, client, speed);
  }

  /**
   * Shows a line of the server's own to a player, or with `null` to all.
   * @param {number | null} to
   * @param {string} text
   */
  say(to, text) {
    calls.serverSay(this, recipient(to), text);
  }

  /**
   * Sends a message of the game's own to a player, or with `null` to all.
   * @param {number | null} to
   * @param {Uint8Array} bytes
   */
  sendCustom(to, bytes) {
    calls.serverSendCustom(this, recipient(to), bytes);
  }

  /**
   * Frees it, and all of its worlds, which first commit what is left. To know how that goes, await
   * `flush` before.
   */
  free() {
    if (isAlive(this)) calls.serverSavePlayers(this);
    super.free();
    const held = this.#sources();
    for (const world of this.#worlds.splice(0)) world.free();
    for (const source of held) source.release();
  }
}
