in vec3 direction;

out vec4 pixel;

void main() {
    pixel = vec4(sky_colour(normalize(direction)), 1.0);
}
