// Rings that run outward over the mat.
vec3 shade_trampoline_top(vec3 colour, vec2 uv, float seconds) {
  float radius = length(floor(fract(uv) * 16.0) - 7.5) / 16.0;
  float ring = 0.5 + 0.5 * sin(radius * 28.0 - seconds * 4.0);
  return colour * (1.0 + 0.6 * ring * step(radius, 0.4));
}
