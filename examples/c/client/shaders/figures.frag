uniform sampler2D sheet;

in vec3 point;
centroid in vec2 uv;
flat in vec3 normal;
flat in vec3 colour;
flat in vec2 levels;

out vec4 pixel;

void main() {
    vec4 texel = texture(sheet, uv);
    if (texel.a < 0.5) discard;
    pixel = vec4(on_screen(texel.rgb * colour * light_on(point, normal, levels), point), 1.0);
}
