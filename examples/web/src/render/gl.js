// The few WebGL chores that every pass shares.

/** @typedef {WebGL2RenderingContext} GL */
/** @typedef {{ handle: WebGLProgram, uniforms: Record<string, WebGLUniformLocation | null> }} Program */

/** The texture unit of each sampler. */
export const UNITS = {
  quads: 0,
  vxr_table: 1,
  atlas: 2,
  styles: 3,
  shadowMap: 4,
  resources: 5,
  sheet: 6,
};

/**
 * @param {GL} gl
 * @param {[string, string]} sources Of the vertex and the fragment shader.
 * @returns {Program}
 */
export function compile(gl, sources, defines = "") {
  const handle = gl.createProgram();
  const types = ["float", "int", "usampler2D", "sampler2DShadow", "sampler2DArray"];
  const precision = types.map((type) => `precision highp ${type};`).join(" ");
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, `#version 300 es\n${precision}\n${defines}\n${sources[index]}`);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return shader;
  });
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error([...logs, gl.getProgramInfoLog(handle)].join("").trim());
  }
  /** @type {Program["uniforms"]} */
  const uniforms = {};
  for (let index = 0; index < gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); index++) {
    const name = gl.getActiveUniform(handle, index)?.name ?? "";
    uniforms[name] = gl.getUniformLocation(handle, name);
  }
  const program = { handle, uniforms };
  use(gl, program, {});
  for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(uniforms[name] ?? null, unit);
  return program;
}

/**
 * Makes a program current, and gives it those of the values that it has a use for.
 * @param {GL} gl
 * @param {Program} program
 * @param {Record<string, number | number[]>} values
 */
export function use(gl, { handle, uniforms }, values) {
  gl.useProgram(handle);
  for (const name in values) {
    const [place, value] = [uniforms[name], values[name]];
    if (!place) continue;
    if (typeof value === "number") gl.uniform1f(place, value);
    else if (value.length === 16) gl.uniformMatrix4fv(place, false, value);
    else if (value.length === 4) gl.uniform4fv(place, value);
    else gl.uniform3fv(place, value);
  }
}

/**
 * A texture with nearest filtering, which is left bound.
 * @param {GL} gl
 * @param {number} unit
 * @param {{ format: number, width: number, height: number, levels?: number }} shape
 */
export function createTexture(gl, unit, { format, width, height, levels = 1 }) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  if (levels === 1) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  return texture;
}

/**
 * Whether the browser draws with the processor, for want of a GPU.
 * @param {GL} gl
 */
export function isSoftware(gl) {
  const details = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
