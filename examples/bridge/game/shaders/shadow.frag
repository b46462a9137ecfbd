// Only depth is written. The sun shines through the holes of a cutout.

uniform sampler2D image;
uniform int layer;

centroid in vec2 uv;

void main() {
    if (layer == CUTOUT && textureLod(image, uv, 0.0).a < 0.5) discard;
}
