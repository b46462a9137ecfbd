/**
 * What went wrong, as the C library's results name it. A later release may add codes.
 * @typedef {"invalid_argument" | "out_of_range" | "unknown_block" | "bad_pack" | "not_loaded"
 *   | "too_large" | "memory_limit" | "stale_id" | "damaged" | "unsupported" | "io"
 *   | "busy" | "protocol" | "not_joined" | "refused" | "not_initialised"
 *   | "panic" | (string & {})} ErrorCode
 */

/** The one kind of error that voxrt throws. The call that threw it has changed nothing. */
export class VoxrtError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "VoxrtError";
    /** The kind of failure, for a program to test. */
    this.code = code;
  }
}
