/** @import { VoxrtError } from "../error.js" */
/** @import { World } from "../world.js" */
/** @import { BodyChanges, BodyState, Face, RayHit, StepEvents } from "./bodies.js" */
/** @import { Vec3, View, WorldOptions } from "./world.js" */

/**
 * An optional part of the protocol: the server sends its block packs, or the other bodies in view.
 * @typedef {"definitions" | "bodies"} Feature
 */

/** @typedef {"attack" | "use" | "pick"} Button */

/** @typedef {"main" | "off"} Hand */

/**
 * @typedef {object} Item
 * @property {number} id The game's own number for it, or 0 for none.
 * @property {string | null} block The name of the block that using it places.
 * @property {boolean} sustained Whether it stays in use until the button is let go.
 */

/**
 * @typedef {object} ClientOptions
 * @property {string} name The player's, of 1 to 32 characters.
 * @property {string} [world] The one to enter. The default is the server's first.
 * @property {View} [view] The default is a radius of 8.
 * @property {boolean} [predictEdits] Whether edits show before the server confirms them.
 * @property {readonly Feature[]} [features] What it offers. The default is all.
 * @property {Uint8Array} [token] The player's secret. A server keeps a name for the first token that
 *   it is used with, so make one at random and keep it. The default is empty, which anyone can give.
 * @property {WorldOptions} [worldOptions] How its copy is lit and meshed, and the blocks that it
 *   starts with. The server decides the height, the sky and the lava.
 */

/**
 * `"waiting-world"` waits for the sections around the body. `"server"` follows the server alone,
 * which has left too many controls unanswered.
 * @typedef {"offline" | "predicted" | "waiting-world" | "server"} Prediction
 */

/**
 * After `left`, close the connection. A chat's `from` is `null` for the server's own lines.
 * A later release may add types.
 * @typedef {{ type: "joined" | "blocks-changed" }
 *   | { type: "left", reason: string }
 *   | { type: "entered", world: string }
 *   | { type: "chat", from: string | null, text: string }
 *   | { type: "custom", bytes: Uint8Array }
 *   | { type: "item-changed", slot: number }
 *   | { type: "picked", block: number }
 *   | { type: "swung", hand: Hand }
 *   | { type: "edit-sent" | "edit-answered", position: Vec3 }} ClientEvent
 */

/**
 * A hook cannot call voxrt, and cannot be async. One that throws, or gives what it may not, refuses,
 * and an error comes out of `frame`.
 * @typedef {object} ClientHooks
 * @property {(attempt: { button: Button, hand: Hand, held: boolean, target: Omit<RayHit, "body"> | null })
 *   => "allow" | "no-swing" | "cancel" | undefined} [attempt] Sees each attempt to act.
 * @property {(step: { position: Vec3, face: Face, starts: boolean, progress: number }) => boolean} [mining]
 *   Sees each step of a dig. If it returns `false`, nothing is sent, and the dig stays as it was.
 */

/**
 * @typedef {object} OtherBody
 * @property {number} id
 * @property {string | null} name If it is a player.
 * @property {Vec3} position Its feet.
 * @property {number} yaw
 * @property {number} pitch
 * @property {BodyState["pose"]} pose
 * @property {{ width: number, height: number, eyeHeight: number }} size
 * @property {number} swings Goes up by one, and wraps, each time it swings a hand.
 */

/**
 * @typedef {object} ClientStats
 * @property {number} tick The server's latest.
 * @property {number} epoch Rises when the history of controls is cleared.
 * @property {number} revision The batches of the world since the stream last started.
 * @property {number} pendingInputs The controls that the server has yet to answer.
 * @property {number} corrections How often the server has differed from the prediction.
 * @property {number} correction What is left of that on screen, in blocks.
 * @property {number} resyncs How often a gap has made the stream start again.
 * @property {number} bytesReceived
 */

/**
 * @typedef {object} ServerOptions
 * @property {number} [maxPlayers] The default is 256.
 * @property {number} [maxRadius] Of a view, in sections. The default is 64.
 * @property {number} [bytesPerTick] Of sections, for each client. The default is 64 KiB.
 * @property {number} [reach] From the eye, in blocks. The default is 5.
 * @property {number} [miningSpeed] 1 is a bare hand, and 8 a diamond tool. The default, `Infinity`,
 *   breaks any block at once.
 * @property {BodyChanges} [body] How a new player differs from one that may fly. A saved player's
 *   abilities follow it too, except those that the game has changed.
 * @property {boolean} [claimNames] Whether a name belongs to the first token that it is used with.
 *   It does by default; turn it off if the hook `admit` proves who a player is.
 * @property {readonly Feature[]} [features] What it offers. The default is all.
 */

/**
 * A thing that a player does. A later release may add more.
 * @typedef {{ type: "start-dig", position: Vec3 }
 *   | { type: "break", position: Vec3, block: number }
 *   | { type: "place", position: Vec3, block: number, hand: Hand }
 *   | { type: "use", hand: Hand, item: number, target: { position: Vec3, face: Face } | null }
 *   | { type: "release", hand: Hand, item: number, ticks: number }
 *   | { type: "hit", body: number }
 *   | { type: "set-item", slot: number, item: Item }
 *   | { type: "chat", text: string }
 *   | { type: "respawn" }
 *   | { type: "change-world", world: World }} Deed
 */

/**
 * After `left`, send what `takeOutgoing` has for the client, and close its connection. `undone` is
 * an edit that could not be saved, and that no client has seen. A world has `failed` to load a
 * column, to read a player or to commit; it is `paused`, and refuses edits, until it can be saved.
 * A later release may add types.
 * @typedef {{ type: "entered", client: number, world: World }
 *   | { type: "left", client: number, name: string | null, reason: string }
 *   | { type: "did" | "undone", client: number, world: World, deed: Deed }
 *   | { type: "failed", world: World, error: VoxrtError }
 *   | { type: "paused" | "resumed", world: World }
 *   | { type: "custom", client: number, bytes: Uint8Array }} ServerEvent
 */

/**
 * A hook cannot call voxrt, and cannot be async. One that throws, or gives what it may not, refuses,
 * and an error comes out of `tick`, whose events then come with the next.
 * @typedef {object} ServerHooks
 * @property {(joiner: { client: number, name: string, world: World, token: Uint8Array })
 *   => string | undefined} [admit] Gives the reason for which a client is refused, if it is.
 * @property {(question: { client: number, world: World, deed: Deed }) => boolean} [allow] Whether a
 *   player may do a thing that has passed the server's own checks.
 * @property {(step: { client: number, state: Readonly<BodyState>, events: StepEvents,
 *   getBlock: (cell: Vec3) => number }) => BodyChanges | undefined} [afterStep] Sees a player after
 *   each of its ticks, and may change it. Changes that are out of range are dropped.
 */

export {};
