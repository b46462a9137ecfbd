#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>

#include "game.h"

// Each quad is an instance of six vertices. voxrt's own snippet, which comes first, decodes it.
static const char VERTEX[] =
    "layout(location = 0) in uvec4 quad;\n"
    "layout(location = 1) in uvec2 extras;\n"
    "uniform vec3 origin;  // of the mesh, from the eye\n"
    "uniform mat3 camera;  // right and up, scaled by the lens, and ahead\n"
    "uniform float daylight;\n"
    "uniform int layer;\n"
    "out vec3 point, light, in_mesh;\n"
    "out vec2 uv;\n"
    "flat out vec3 normal;\n"
    "flat out vec4 colour;\n"
    "flat out vec3 tint;\n"
    "flat out uvec4 tile;\n"
    "flat out uint is_fluid;\n"
    "float bright(float level) { return level / (4.0 - 3.0 * level); }\n"
    "void main() {\n"
    "    VxrVertex v = vxr_vertex(quad, gl_VertexID, layer < 2 ? VXR_OVERLAP : 0.0);\n"
    "    v = vxr_with_extras(v, quad, extras);\n"
    "    tint = v.tint_colour, tile = v.tile, is_fluid = quad.x >> 29 & 1u;\n"
    "    in_mesh = vxr_vertex(quad, gl_VertexID, 0.0).position - v.normal / 64.0;\n"
    "    point = origin + v.position, normal = v.normal, uv = v.uv, colour = v.colour;\n"
    "    float side = 0.72 + 0.28 * v.normal.y + 0.1 * v.normal.x;\n"
    "    vec3 sky = bright(v.sky) * daylight * mix(vec3(0.6, 0.7, 1.0), vec3(1.0), daylight);\n"
    "    vec3 lamps = bright(v.block) * vec3(1.9, 1.35, 0.7) * (1.0 - sky);\n"
    "    light = (0.02 + sky + lamps) * side * mix(0.35, 1.0, v.open);\n"
    "    light = max(light, float(v.emission) / 7.0);\n"
    "    vec3 seen = point * camera;\n"
    "    gl_Position = vec4(seen.xy, seen.z - 0.1, seen.z);\n"
    "}\n";

// Where the resources have no texture, a little noise stands in for it.
static const char FRAGMENT[] =
    "uniform sampler2DArray textures;\n"
    "uniform ivec3 first_cell;  // of the mesh, in the world\n"
    "uniform vec3 fog_colour;\n"
    "uniform float fog_end;\n"
    "uniform int layer;\n"
    "in vec3 point, light, in_mesh;\n"
    "in vec2 uv;\n"
    "flat in vec3 normal;\n"
    "flat in vec4 colour;\n"
    "flat in vec3 tint;\n"
    "flat in uvec4 tile;\n"
    "flat in uint is_fluid;\n"
    "out vec4 pixel;\n"
    "float noise(vec2 at) { return fract(sin(dot(at, vec2(12.99, 78.23))) * 4375.85); }\n"
    "vec4 stand_in() {\n"
    "    vec2 texel = floor(fract(uv) * 8.0);\n"
    "    bool is_plant = dot(abs(normal), vec3(1.0)) > 1.2 && abs(normal.y) < 0.1;\n"
    "    bool is_rim = any(greaterThan(abs(fract(uv) - 0.5), vec2(0.44)));\n"
    "    if (layer == 1 && is_plant && fract(uv.y) < 1.3 * noise(floor(uv.xx * 16.0))) discard;\n"
    "    if (layer == 1 && !is_plant && colour.a < 1.0 && !is_rim) discard;\n"
    "    float nearness = 1.0 - smoothstep(5.0, 40.0, length(point));\n"
    "    return vec4(colour.rgb * (1.0 + (noise(texel) - 0.5) * 0.25 * nearness), colour.a);\n"
    "}\n"
    "void main() {\n"
    "    ivec3 cell = first_cell + ivec3(floor(in_mesh));\n"
    "    vec4 texel = vxr_texel(textures, tile, uv, dFdx(uv), dFdy(uv), cell);\n"
    "    if ((layer == 1 && texel.a < 0.5) || (!gl_FrontFacing && is_fluid == 0u)) discard;\n"
    "    vec4 own = tile.y == 0u ? stand_in() : texel * vec4(tint, 1.0);\n"
    "    float fog = smoothstep(0.5 * fog_end, fog_end, length(point.xz));\n"
    "    pixel = vec4(mix(pow(own.rgb * light, vec3(1.0 / 2.2)), fog_colour, fog), own.a);\n"
    "}\n";

// The twelve edges of a box, as 24 vertices.
static const char OUTLINE_VERTEX[] =
    "uniform vec3 least, greatest;  // from the eye\n"
    "uniform mat3 camera;\n"
    "void main() {\n"
    "    vec3 corner = vec3(ivec3(gl_VertexID) >> ivec3(0, 1, 2) & 1);\n"
    "    for (int axis = 0; axis < gl_VertexID / 8; axis++) corner = corner.zxy;\n"
    "    vec3 seen = mix(least - 0.004, greatest + 0.004, corner) * camera;\n"
    "    gl_Position = vec4(seen.xy, seen.z - 0.1, seen.z);\n"
    "}\n";

static const char OUTLINE_FRAGMENT[] = "out vec4 pixel;\n"
                                       "void main() { pixel = vec4(0.0, 0.0, 0.0, 1.0); }\n";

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

static GLuint make_program(const char *snippet, const char *vertex, const char *fragment) {
    GLuint program = gl.CreateProgram();
    GLint is_linked;
    attach(program, GL_VERTEX_SHADER, snippet, vertex);
    attach(program, GL_FRAGMENT_SHADER, snippet, fragment);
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

GLuint make_quad_program(void) {
    GLuint program = make_program(vxr_glsl(), VERTEX, FRAGMENT);
    gl.UseProgram(program);
    gl.Uniform1i(gl.GetUniformLocation(program, "vxr_table"), TABLE_UNIT);
    gl.Uniform1i(gl.GetUniformLocation(program, "textures"), TEXTURES_UNIT);
    return program;
}

GLuint make_outline_program(void) {
    return make_program("", OUTLINE_VERTEX, OUTLINE_FRAGMENT);
}

void upload_table(vxr_world *world) {
    vxr_blocks *blocks;
    vxr_bytes *table;
    const uint8_t *texels;
    size_t size;
    check(vxr_world_blocks(world, &blocks));
    check(vxr_blocks_shader_table(blocks, &table));
    check(vxr_bytes_view(table, &texels, &size));
    gl.ActiveTexture(GL_TEXTURE0 + TABLE_UNIT);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, 1024, (GLsizei)(size / 16384), 0, GL_RGBA_INTEGER,
                  GL_UNSIGNED_INT, texels);
    vxr_bytes_free(table);
    vxr_blocks_free(blocks);
}

void upload_textures(const vxr_resources *resources) {
    vxr_image *image;
    uint32_t levels;
    check(vxr_resources_image(resources, VXR_PACKING_ARRAY, &image, &levels));
    gl.ActiveTexture(GL_TEXTURE0 + TEXTURES_UNIT);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, (GLint)levels - 1);
    for (uint32_t level = 0; level < levels; level++) {
        vxr_image_level view = {.struct_size = sizeof view};
        check(vxr_image_view(image, level, &view));
        gl.TexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, GL_SRGB8_ALPHA8, (GLsizei)view.width,
                      (GLsizei)view.height, (GLsizei)view.layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      view.pixels);
    }
    vxr_image_free(image);
}

void animate_textures(const vxr_resources *resources, double seconds) {
    static uint64_t shown_tick;
    uint64_t tick = (uint64_t)(seconds * 20);
    vxr_texture_changes changes = {.struct_size = sizeof changes};
    check(vxr_resources_animate(resources, VXR_PACKING_ARRAY, shown_tick, tick, &changes));
    shown_tick = tick;
    gl.ActiveTexture(GL_TEXTURE0 + TEXTURES_UNIT);
    for (size_t at = 0; at < changes.region_count; at++) {
        vxr_texture_region region = changes.regions[at];
        gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, (GLint)region.level, (GLint)region.x, (GLint)region.y,
                         (GLint)region.layer, (GLsizei)region.side, (GLsizei)region.side, 1,
                         GL_RGBA, GL_UNSIGNED_BYTE, region.pixels);
    }
}
