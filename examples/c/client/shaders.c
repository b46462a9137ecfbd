#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <voxrt.h>

// Each quad is an instance of six vertices. voxrt's own snippet, which comes first, decodes it.
static const char VERTEX[] =
    "layout(location = 0) in uvec4 quad;\n"
    "uniform vec3 origin;  // of the mesh, from the eye\n"
    "uniform mat3 camera;  // right and up, scaled by the lens, and ahead\n"
    "uniform float daylight;\n"
    "uniform int layer;\n"
    "out vec3 point, light;\n"
    "out vec2 uv;\n"
    "flat out vec3 normal;\n"
    "flat out vec4 colour;\n"
    "float bright(float level) { return level / (4.0 - 3.0 * level); }\n"
    "void main() {\n"
    "    VxrVertex v = vxr_vertex(quad, gl_VertexID, layer < 2 ? VXR_OVERLAP : 0.0);\n"
    "    point = origin + v.position, normal = v.normal, uv = v.uv, colour = v.colour;\n"
    "    float side = 0.72 + 0.28 * v.normal.y + 0.1 * v.normal.x;\n"
    "    vec3 sky = bright(v.sky) * daylight * mix(vec3(0.6, 0.7, 1.0), vec3(1.0), daylight);\n"
    "    vec3 lamps = bright(v.block) * vec3(1.9, 1.35, 0.7) * (1.0 - sky);\n"
    "    light = (0.02 + sky + lamps) * side * mix(0.35, 1.0, v.open);\n"
    "    light = max(light, float(v.emission) / 7.0);\n"
    "    vec3 seen = point * camera;\n"
    "    gl_Position = vec4(seen.xy, seen.z - 0.1, seen.z);\n"
    "}\n";

// There are no textures, so a little noise stands in for them.
static const char FRAGMENT[] =
    "uniform vec3 fog_colour, target;\n"
    "uniform float fog_end;\n"
    "uniform int layer;\n"
    "in vec3 point, light;\n"
    "in vec2 uv;\n"
    "flat in vec3 normal;\n"
    "flat in vec4 colour;\n"
    "out vec4 pixel;\n"
    "float noise(vec2 at) { return fract(sin(dot(at, vec2(12.99, 78.23))) * 4375.85); }\n"
    "void main() {\n"
    "    vec2 texel = floor(fract(uv) * 8.0);\n"
    "    bool is_plant = dot(abs(normal), vec3(1.0)) > 1.2 && abs(normal.y) < 0.1;\n"
    "    bool is_rim = any(greaterThan(abs(fract(uv) - 0.5), vec2(0.44)));\n"
    "    if (layer == 1 && is_plant && fract(uv.y) < 1.3 * noise(floor(uv.xx * 16.0))) discard;\n"
    "    if (layer == 1 && !is_plant && colour.a < 1.0 && !is_rim) discard;\n"
    "    float grain = (noise(texel) - 0.5) * 0.25 * (1.0 - smoothstep(5.0, 40.0, "
    "length(point)));\n"
    "    vec3 lit = colour.rgb * light * (1.0 + grain);\n"
    "    if (floor(point - normal * 0.01 - target) == vec3(0.0)) lit *= 1.3;\n"
    "    float fog = smoothstep(0.5 * fog_end, fog_end, length(point.xz));\n"
    "    pixel = vec4(mix(pow(lit, vec3(1.0 / 2.2)), fog_colour, fog), colour.a);\n"
    "}\n";

static void attach(GLuint program, GLenum kind, const char *snippet, const char *own) {
    const char *parts[] = {"#version 330 core\n", snippet, own};
    char log[4096] = "";
    GLuint shader = gl.CreateShader(kind);
    gl.ShaderSource(shader, 3, parts, NULL);
    gl.CompileShader(shader);
    gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    gl.AttachShader(program, shader);
}

GLuint make_program(void) {
    GLuint program = gl.CreateProgram();
    GLint is_linked;
    attach(program, GL_VERTEX_SHADER, vxr_glsl(), VERTEX);
    attach(program, GL_FRAGMENT_SHADER, "", FRAGMENT);
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[4096] = "";
        gl.GetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "%s\n", log);
        exit(1);
    }
    return program;
}
