/** @import { Body } from "../body.js" */
/** @import { Vec3 } from "./world.js" */

/**
 * In degrees. Yaw 0 looks along +Z and 90 along −X; pitch 90 looks down.
 * @typedef {{ yaw: number, pitch: number }} Look
 */

/**
 * What a player holds during one tick.
 * @typedef {object} Input
 * @property {number} [forward] From −1, back, to 1, ahead.
 * @property {number} [strafe] From −1, left, to 1, right.
 * @property {boolean} [jump] Jumps, swims up, climbs or flies up.
 * @property {boolean} [sneak] Crouches, dives or flies down.
 * @property {boolean} [sprint] Starts a sprint, which goes on after this is let go.
 * @property {number} [yaw] To turn to before moving.
 * @property {number} [pitch] From −90 to 90.
 */

/**
 * @typedef {object} BodyState
 * @property {Readonly<Vec3>} position The centre of the feet.
 * @property {Readonly<Vec3>} velocity In blocks per tick. At rest it holds one tick of gravity.
 * @property {"java-26.2" | "java-1.19.3"} rules Whose movement it follows.
 * @property {number} yaw
 * @property {number} pitch
 * @property {"standing" | "crouching" | "swimming" | "gliding"} pose
 * @property {boolean} onGround
 * @property {boolean} sprinting
 * @property {boolean} swimming Whether it sprints under water.
 * @property {boolean} flying
 * @property {boolean} gliding
 * @property {boolean} inWater
 * @property {boolean} inLava
 * @property {boolean} eyesInWater
 * @property {boolean} jumpHeld On the last tick.
 * @property {boolean} sneakHeld On the last tick.
 * @property {number} fallDistance In blocks.
 * @property {boolean} mayFly Whether a double tap of jump starts and ends flight.
 * @property {number} flySpeed Acceleration in flight, by default 0.05.
 * @property {boolean} hungry Too hungry to sprint.
 * @property {boolean} snowBoots Walks on powder snow.
 * @property {boolean} glider Wears elytra.
 * @property {number} frozenTicks 140 halves its speed.
 * @property {Readonly<Effects>} effects
 * @property {Readonly<Attributes>} attributes
 * @property {Readonly<{ width: number, height: number, eyeHeight?: number }> | null} size A size
 *   that stays the same in every pose, or `null` for a player's.
 */

/**
 * Any of a body's fields.
 * @typedef {Partial<Omit<BodyState, "effects" | "attributes">>
 *   & { effects?: Partial<Effects>, attributes?: Partial<Attributes> }} BodyChanges
 */

/**
 * The level of each status effect: 0 is none, and 1 the weakest. They last until changed.
 * @typedef {Record<"speed" | "slowness" | "jumpBoost" | "levitation" | "slowFalling" | "blindness"
 *   | "dolphinsGrace", number>} Effects
 */

/**
 * The game's movement attributes, each with a player's value.
 * @typedef {object} Attributes
 * @property {number} movementSpeed 0.1
 * @property {number} gravity 0.08
 * @property {number} jumpStrength 0.42
 * @property {number} stepHeight 0.6
 * @property {number} sneakingSpeed 0.3
 * @property {number} movementEfficiency 0
 * @property {number} waterMovementEfficiency 0
 * @property {number} bounciness 0
 * @property {number} frictionModifier 1
 * @property {number} airDragModifier 1
 */

/**
 * What happened to a body in one tick.
 * @typedef {object} StepEvents
 * @property {boolean} jumped
 * @property {number | null} landed It came down on the ground, after a fall of this many blocks.
 * @property {boolean} hitWall
 * @property {boolean} hitCeiling
 * @property {boolean} enteredWater
 * @property {boolean} enteredLava
 * @property {boolean} atLimit The edge of space stopped it.
 * @property {Vec3 | null} waiting It needs this section, which is unknown, and has not moved.
 */

/**
 * Where one sequence of inputs leads.
 * @typedef {object} Playout
 * @property {Readonly<BodyState>} state The body at the end.
 * @property {number} ticks All, unless the body had to wait for an unknown section.
 * @property {StepEvents} events All that happened on the way, with the highest fall.
 */

/**
 * @typedef {object} Ray
 * @property {Vec3} origin
 * @property {Vec3} direction Of any length but zero.
 * @property {number} reach In blocks, up to 16,384.
 * @property {"outline" | "collision"} [shape] Which shape of a block stops it. The default is what
 *   a player points at, plants included.
 * @property {boolean} [fluids] Whether fluids stop it too.
 * @property {boolean} [bodies] Whether bodies do. By default they do only if there is a `caster`.
 * @property {Body} [caster] A body that it passes through.
 */

/** @typedef {"block" | "fluid" | "geometry" | "body" | "unknown"} HitKind */

/** @typedef {"down" | "up" | "north" | "south" | "west" | "east"} Face */

/**
 * @typedef {object} RayHit
 * @property {HitKind} kind
 * @property {Vec3} position The block's cell, or for a triangle or a body, the cell behind `point`.
 * @property {number} block Its id. It is air for a body and for a region's ground.
 * @property {Vec3} point Exactly where the ray ends.
 * @property {Vec3} normal The surface's unit normal, on the ray's side.
 * @property {Face} face The side nearest to the normal.
 * @property {number} distance
 * @property {boolean} inside Whether the ray began inside.
 * @property {Body | null} body
 */

/** @typedef {{ kind: HitKind, position: Vec3, block: number }} Overlap */

/**
 * @typedef {object} BoxSweep
 * @property {Vec3} motion The part of the motion that is free.
 * @property {{ x: boolean, y: boolean, z: boolean }} blocked
 * @property {Vec3 | null} unknown An unknown section that the box starts in or was stopped by.
 */

/**
 * Ground that is not blocks. With nothing in it, it says that its box is known air.
 * @typedef {object} Region
 * @property {Vec3} from One corner cell, included.
 * @property {Vec3} to The opposite one.
 * @property {number} [epoch] A later one than the present clears all regions first.
 * @property {Float64Array | Float32Array | number[]} [triangles] Nine numbers each, in the world.
 * @property {readonly { cell: Vec3, rows: Uint8Array | number[] }[]} [masks] The solid eighths of
 *   cells: bit `x` of `rows[z + 8y]`.
 * @property {Float64Array | Float32Array | number[]} [water] The y of the water's surface in each
 *   column, with x changing fastest.
 */

export {};
