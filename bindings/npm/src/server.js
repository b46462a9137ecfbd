import { readEvents, readState, stateArguments } from "./body-state.js";
import * as check from "./check.js";
import { checkHooks, checkSlot, featureBits, itemArguments, messages } from "./net.js";
import { sources } from "./source.js";
import { isPromise, run } from "./steps.js";
import { Handles, Resource, wasm, withHooks } from "./wasm.js";
import { worlds } from "./world-blocks.js";
import { bodyOf, members } from "./world-bodies.js";

/** @import { RawServer } from "../wasm/voxrt.js" */
/** @import { World } from "./world.js" */
/** @import { Item, ServerEvent, ServerHooks, ServerOptions, Vec3 } from "./types/index.js" */

const KEYS = [
  "maxPlayers",
  "maxRadius",
  "bytesPerTick",
  "reach",
  "miningSpeed",
  "body",
  "features",
  "claimNames",
];

/** @type {Handles<RawServer>} */
const servers = new Handles("server");

/** @param {number} client */
const checkId = (client) => check.whole("client", client, 0, Number.MAX_SAFE_INTEGER);
/** @param {number | null} to */
const recipient = (to) => (to === null ? undefined : checkId(to));
/** @type {(speed: unknown) => number} */
const checkSpeed = (speed) => check.number("the mining speed", speed, 0, Infinity);

/**
 * Owns worlds and the bodies in them, and keeps its clients in step. It opens no socket. Call
 * `tick` every 50 ms. A client is named by the number that `connect` gave.
 */
export class Server extends Resource {
  /** @type {World[]} */
  #worlds = [];
  /**
   * Where each player's body was when it was last asked for, so that its handle can be let go.
   * @type {Map<number, [World, number]>}
   */
  #places = new Map();
  /**
   * The events of a tick in which a hook has thrown, which the next gives.
   * @type {any[]}
   */
  #untold = [];

  /** @param {ServerOptions} [options] */
  constructor(options) {
    super();
    const { maxPlayers, maxRadius, bytesPerTick, reach, ...given } = check.options(options, KEYS);
    const [players, radius, bytes] = Object.entries({ maxPlayers, maxRadius, bytesPerTick }).map(
      ([name, value]) => (value === undefined ? value : check.whole(name, value)),
    );
    const raw = new (wasm().RawServer)(
      players,
      radius,
      bytes,
      reach === undefined ? reach : check.number("reach", reach),
      checkSpeed(given.miningSpeed ?? Infinity),
      featureBits(given.features),
      stateArguments(given.body)[1],
      check.flag("claimNames", given.claimNames, true),
    );
    servers.set(this, raw);
  }

  /** @param {World} world */
  #idOf(world) {
    return this.#worlds.indexOf(world) + 1 || check.refuse("world", "one of this server's", world);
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
    const at = new Float64Array(spawn === undefined ? [] : check.point("spawn", spawn));
    servers.get(this).add_world(check.text("name", name), worlds.get(world), at);
    this.#worlds.push(world);
    sources.get(world)?.retain();
  }

  /** Every world, in the order in which they were added. */
  worlds() {
    return [...this.#worlds];
  }

  /**
   * The world of a name, in any letter case.
   * @param {string} name
   */
  findWorld(name) {
    return this.#worlds[servers.get(this).find_world(check.text("name", name)) - 1];
  }

  /**
   * Saves every player, and commits every world. If a storage fails, the others are committed all
   * the same.
   * @returns {Promise<void>}
   */
  async flush() {
    servers.get(this).save_players();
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
    return servers.get(this).free_name(check.text("name", name));
  }

  /** Opens a connection, and gives the number of its client. */
  connect() {
    return servers.get(this).connect();
  }

  /**
   * Ends a connection, and says whether it was open.
   * @param {number} client
   * @param {string} reason What the client is shown.
   */
  disconnect(client, reason) {
    return servers.get(this).disconnect(checkId(client), check.text("reason", reason));
  }

  /**
   * Whether a connection is open.
   * @param {number} client
   */
  isConnected(client) {
    return servers.get(this).is_connected(checkId(client));
  }

  /**
   * Takes in one message. One that is malformed or past a limit throws, and ends that connection.
   * @param {number} client
   * @param {Uint8Array | ArrayBuffer} message
   */
  receive(client, message) {
    servers.get(this).receive(checkId(client), check.bytes("message", message));
  }

  /**
   * The messages to send to a client, in order.
   * @param {number} client
   */
  takeOutgoing(client) {
    return messages(servers.get(this).take_outgoing(checkId(client)));
  }

  /**
   * The bytes that a connection has been given to send.
   * @param {number} client
   */
  bytesSent(client) {
    return servers.get(this).bytes_sent(checkId(client));
  }

  /**
   * Runs one tick, and returns what has happened since the last.
   * @param {ServerHooks} [hooks] The game's rules.
   * @returns {ServerEvent[]}
   */
  tick(hooks) {
    const [raw, given] = [servers.get(this), checkHooks(hooks, ["admit", "allow", "afterStep"])];
    try {
      withHooks(
        (question, getBlock) => this.#answer(given, this.#revive(question), getBlock),
        () => {
          const told = raw.tick(!!given.admit, !!given.allow, !!given.afterStep);
          this.#untold = this.#untold.concat(told);
        },
      );
    } finally {
      for (const source of this.#sources()) source.serve();
    }
    const events = this.#untold.splice(0).map((event) => this.#revive(event));
    for (const { type, world, error } of events) {
      if (type === "failed") sources.get(world)?.tell(error);
    }
    for (const { type, client } of events) {
      const place = (type === "left" || type === "entered") && this.#places.get(client);
      if (!place) continue;
      members.get(place[0])?.delete(place[1]);
      this.#places.delete(client);
    }
    return events;
  }

  /**
   * Puts objects in place of the numbers of worlds.
   * @param {any} value
   */
  #revive(value) {
    if (value.world) value.world = this.#worlds[value.world - 1];
    if (value.deed) this.#revive(value.deed);
    return value;
  }

  /** @type {(hooks: ServerHooks, question: any, read: (...cell: number[]) => number) => unknown} */
  #answer({ admit, allow, afterStep }, { hook, ...question }, read) {
    if (hook === "admit") return check.text("a refusal", admit?.(question) ?? "");
    if (hook === "allow") {
      const verdict = allow?.(question);
      if (typeof verdict === "boolean") return +verdict;
      check.refuse("what the hook `allow` gives", "true or false", verdict);
    }
    const changes = afterStep?.({
      client: question.client,
      state: readState(question.state),
      events: readEvents(question.events),
      getBlock: (cell) => read(...check.cell("cell", cell)),
    });
    if (isPromise(changes)) check.refuse("what the hook `afterStep` gives", "changes", changes);
    return changes ? stateArguments(changes)[1] : undefined;
  }

  /** The number of ticks that it has run. */
  get ticks() {
    return servers.get(this).ticks();
  }

  /** The clients that have joined, the earliest first. */
  players() {
    return Array.from(servers.get(this).players());
  }

  /**
   * A player's name.
   * @param {number} client
   */
  name(client) {
    return servers.get(this).name(checkId(client));
  }

  /**
   * The world that a player is in.
   * @param {number} client
   */
  worldOf(client) {
    return this.#worlds[servers.get(this).place(checkId(client))[0] - 1];
  }

  /**
   * A player's body in that world, to push or to give effects. To move it far, use `teleport`.
   * @param {number} client
   */
  body(client) {
    const [world, id] = [this.worldOf(client), servers.get(this).place(client)[1]];
    this.#places.set(client, [world, id]);
    return bodyOf(world, id);
  }

  /**
   * Puts a player somewhere, at rest. The controls that are on their way are dropped.
   * @param {number} client
   * @param {Vec3} position
   */
  teleport(client, position) {
    servers.get(this).teleport(checkId(client), ...check.point("position", position));
  }

  /**
   * Teleports a player to the spawn of its world.
   * @param {number} client
   */
  respawn(client) {
    servers.get(this).respawn(checkId(client));
  }

  /**
   * Moves a player to another world: to where it last was there, or else to the spawn.
   * @param {number} client
   * @param {World} world
   */
  moveToWorld(client, world) {
    servers.get(this).move_to_world(checkId(client), this.#idOf(world));
  }

  /**
   * What a player has in a slot.
   * @param {number} client
   * @param {number} slot
   * @returns {Item}
   */
  item(client, slot) {
    return servers.get(this).item(checkId(client), checkSlot(slot));
  }

  /**
   * Puts an item in a player's slot.
   * @param {number} client
   * @param {number} slot
   * @param {Partial<Item> | null} item
   */
  setItem(client, slot, item) {
    const given = itemArguments(slot, item);
    servers.get(this).set_item(checkId(client), ...given);
  }

  /**
   * Sets how fast a player digs, as the option `miningSpeed` does.
   * @param {number} client
   * @param {number} speed
   */
  setMining(client, speed) {
    servers.get(this).set_mining(checkId(client), checkSpeed(speed));
  }

  /**
   * Shows a line of the server's own to a player, or with `null` to all.
   * @param {number | null} to
   * @param {string} text
   */
  say(to, text) {
    servers.get(this).say(recipient(to), check.text("text", text));
  }

  /**
   * Sends a message of the game's own to a player, or with `null` to all.
   * @param {number | null} to
   * @param {Uint8Array} bytes
   */
  sendCustom(to, bytes) {
    servers.get(this).send_custom(recipient(to), check.bytes("bytes", bytes));
  }

  /**
   * Whether a player has been sent all of its view.
   * @param {number} client
   */
  hasWholeView(client) {
    return servers.get(this).has_whole_view(checkId(client));
  }

  /**
   * Frees it, and all of its worlds, which first commit what is left. To know how that goes, await
   * `flush` before.
   */
  free() {
    const raw = servers.take(this);
    raw?.save_players();
    raw?.free();
    const held = this.#sources();
    for (const world of this.#worlds.splice(0)) world.free();
    for (const source of held) source.release();
  }
}
