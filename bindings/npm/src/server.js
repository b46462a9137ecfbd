import { tables } from "./blocks.js";
import { readEvents, readState, stateArguments } from "./body-state.js";
import * as check from "./check.js";
import { checkHooks, checkSlot, featureBits, itemArguments, messages } from "./net.js";
import { rawRecords, readRecords } from "./records.js";
import { checkSeed } from "./terrain.js";
import { Handles, Resource, wasm, withHooks } from "./wasm.js";
import { adopt } from "./world.js";
import { worlds } from "./world-blocks.js";
import { bodyOf, members } from "./world-bodies.js";

/** @import { RawServer } from "../wasm/voxrt.js" */
/** @import { World } from "./world.js" */
/** @import { Item, SaveRecord, ServerEvent, ServerHooks, ServerOptions, SourceOptions, Supply, Vec3, Wanted } from "./types/index.js" */

const KEYS = [
  "maxPlayers",
  "maxRadius",
  "bytesPerTick",
  "reach",
  "miningSpeed",
  "body",
  "features",
];

/** @type {Handles<RawServer>} */
const servers = new Handles("server");

/** @param {number} client */
const checkId = (client) => check.whole("client", client, 0, Number.MAX_SAFE_INTEGER);
/** @param {number | null} to */
const recipient = (to) => (to === null ? undefined : checkId(to));
/** @type {(speed: unknown) => number} */
const checkSpeed = (speed) => check.number("the mining speed", speed, 0, Infinity);
/** @param {Wanted} wanted */
function wantedNumbers(wanted) {
  const column = check.column(wanted?.column);
  return new Int32Array([
    ...column,
    check.coordinate("start", wanted.start),
    check.coordinate("end", wanted.end),
  ]);
}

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
    );
    servers.set(this, raw);
  }

  /** @param {World} world */
  #idOf(world) {
    return this.#worlds.indexOf(world) + 1 || check.refuse("world", "one of this server's", world);
  }

  /**
   * Takes a world over, with the place where players first stand. The first is the default.
   *
   * Edits to it reach the clients in the next tick. If its absent sections are unknown, it streams
   * through `takeWanted`.
   * @param {string} name
   * @param {World} world
   * @param {Vec3} spawn
   */
  addWorld(name, world, spawn) {
    const at = check.point("spawn", spawn);
    servers.get(this).add_world(check.text("name", name), worlds.get(world), ...at);
    this.#worlds.push(world);
  }

  /**
   * Adds a world that streams from saved records over generated terrain. Call `serve` for it after
   * each tick, and `takeChanges` about once a second.
   * @param {string} name
   * @param {SourceOptions} [options]
   * @returns {World}
   */
  addSource(name, options) {
    const keys = ["seed", "height", "sky", "spawn", "blocks", "records"];
    const { seed, height, sky, spawn, blocks, records = [] } = check.options(options, keys);
    const settings = /** @type {const} */ ([
      seed === undefined ? seed : checkSeed(seed),
      check.array("height", height === undefined ? [] : [height?.min, height?.max], Int32Array),
      check.flag("sky", sky, true),
      new Float64Array(spawn === undefined ? [] : check.point("spawn", spawn)),
    ]);
    const [raw, title, saved] = [servers.get(this), check.text("name", name), rawRecords(records)];
    const table = blocks === undefined ? new (wasm().RawBlocks)(true) : tables.get(blocks)();
    const world = adopt(raw.world(raw.add_source(title, table, saved, ...settings)));
    this.#worlds.push(world);
    return world;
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
   * Loads about `limit` columns that players want of a source, and returns how many there were.
   * @param {World} world
   * @param {number} limit
   */
  serve(world, limit) {
    return servers.get(this).serve(this.#idOf(world), check.limit(limit));
  }

  /**
   * The records of all that has changed since the last call, for you to store by their keys.
   * @param {World} world
   * @returns {SaveRecord[]}
   */
  takeChanges(world) {
    return readRecords(servers.get(this).take_changes(this.#idOf(world)));
  }

  /**
   * Takes in the saved players among these records, who then come back where they left.
   * @param {World} world
   * @param {readonly SaveRecord[]} records
   */
  restorePlayers(world, records) {
    servers.get(this).restore_players(this.#idOf(world), rawRecords(records));
  }

  /**
   * About `limit` runs of sections that players have come to see, for a generator of your own.
   * Answer each once, with `supply` or `withhold`.
   * @param {World} world
   * @param {number} limit
   * @returns {Wanted[]}
   */
  takeWanted(world, limit) {
    const all = servers.get(this).take_wanted(this.#idOf(world), check.limit(limit));
    return check.records(all, 4, (_, at) => ({
      column: { x: all[at], z: all[at + 1] },
      start: all[at + 2],
      end: all[at + 3],
    }));
  }

  /**
   * Loads sections that were wanted.
   * @param {World} world
   * @param {Wanted} wanted
   * @param {Supply} supply
   */
  supply(world, wanted, supply) {
    const {
      ids = [],
      skyHeights,
      saved = [],
    } = check.options(supply, ["ids", "skyHeights", "saved"]);
    servers
      .get(this)
      .supply(
        this.#idOf(world),
        wantedNumbers(wanted),
        check.array("ids", ids, Uint32Array, 4096),
        skyHeights === undefined ? skyHeights : check.array("skyHeights", skyHeights, Int32Array),
        rawRecords(saved),
      );
  }

  /**
   * Says that wanted sections cannot be had. They stay unknown until they come into view again.
   * @param {World} world
   * @param {Wanted} wanted
   */
  withhold(world, wanted) {
    servers.get(this).supply(this.#idOf(world), wantedNumbers(wanted), null, null, rawRecords([]));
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
    const told = withHooks(
      (question, getBlock) => this.#answer(given, this.#revive(question), getBlock),
      () => raw.tick(!!given.admit, !!given.allow, !!given.afterStep),
    );
    const events = told.map((/** @type {any} */ event) => this.#revive(event));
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
    if (hook === "allow") return +(allow?.(question) !== false);
    const changes = afterStep?.({
      client: question.client,
      state: readState(question.state),
      events: readEvents(question.events),
      getBlock: (cell) => read(...check.cell("cell", cell)),
    });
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

  /** Frees it, and all of its worlds. */
  free() {
    servers.take(this)?.free();
    for (const world of this.#worlds.splice(0)) world.free();
  }
}
