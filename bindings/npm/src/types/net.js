/** @import { Attempt, BodyChanges, BodyState, Deed, Joiner, MiningStep, StepEvents, Vec3, Verdict } from "../generated/types.js" */
/** @import { World } from "../world.js" */

/**
 * A hook cannot call voxrt, and cannot be async. One that throws, or gives what it may not, refuses,
 * and an error comes out of `frame`.
 * @typedef {object} ClientHooks
 * @property {(attempt: Attempt) => Verdict | undefined} [attempt] Sees each try at acting.
 * @property {(step: MiningStep) => boolean} [mining] Sees each step of a dig. If it returns `false`,
 *   nothing is sent, and the dig stays as it was.
 */

/**
 * A hook cannot call voxrt, and cannot be async. One that throws, or gives what it may not, refuses,
 * and an error comes out of `tick`, whose events then come with the next.
 * @typedef {object} ServerHooks
 * @property {(joiner: Joiner)
 *   => string | undefined} [admit] Gives the reason for which a client is refused, if it is.
 * @property {(question: { client: number, world: World, deed: Deed }) => boolean} [allow] Whether a
 *   player may do a thing that has passed the server's own checks.
 * @property {(step: { client: number, state: Readonly<BodyState>, events: HookEvents,
 *   getBlock: (cell: Vec3) => number }) => BodyChanges | undefined} [afterStep] Sees a player after
 *   each of its ticks, and may change it. Changes that are out of range are dropped.
 */

/**
 * What a hook is told of a step. It may not call on a collider, and so gets the id of each.
 * @typedef {"standingOn" | "blockedBy" | "pushedBy" | "crushedBy"} ColliderKeys
 * @typedef {Omit<StepEvents, ColliderKeys> & Record<ColliderKeys, number | null>} HookEvents
 */

export {};
