#include "scenery.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "falling.h"
#include "shaders.h"

#define QUAD_BYTES 16
#define EXTRAS_BYTES 8
#define UPLOAD_BYTES_PER_FRAME (256 * 1024)
// The tangent of half the field of view, from top to bottom.
#define LENS 0.7
// A grid that wraps around, and is larger than any view, so that no two sections share a slot.
#define SIDE 64
#define LAYERS 32
#define SLOTS (SIDE * SIDE * LAYERS)

typedef struct {
    vxr_section_pos pos;
    // The mesh that waits for its turn to be uploaded, and how far off it is.
    vxr_mesh *waiting;
    double distance;
    Uploaded uploaded;
} Slot;

static Slot slots[SLOTS], *queue[SLOTS];
static size_t queued;
static GLuint program, vertex_array;
static GLint origin_uniform;

static Slot *slot_of(vxr_section_pos pos) {
    unsigned x = (unsigned)pos.x % SIDE, y = (unsigned)pos.y % LAYERS, z = (unsigned)pos.z % SIDE;
    return &slots[(y * SIDE + z) * SIDE + x];
}

static int holds(const Slot *slot, vxr_section_pos pos) {
    return !memcmp(&slot->pos, &pos, sizeof pos);
}

vxr_vec3 from_eye(const View *view, double x, double y, double z) {
    return (vxr_vec3){x - view->eye.x, y - view->eye.y, z - view->eye.z};
}

static vxr_vec3 origin_of(const View *view, vxr_section_pos pos) {
    return from_eye(view, pos.x * 16.0, pos.y * 16.0, pos.z * 16.0);
}

static GLint uniform(const char *name) {
    return gl.GetUniformLocation(program, name);
}

void scenery_start(const Game *game) {
    program = make_quad_program();
    origin_uniform = uniform("origin");
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.EnableVertexAttribArray(0);
    gl.VertexAttribDivisor(0, 1);
    gl.VertexAttribDivisor(1, 1);
    if (game->resources) upload_textures(game->resources);
    gl.Enable(GL_DEPTH_TEST);
    // An overlay, such as that on a grass block's side, has the depth of the face under it.
    gl.DepthFunc(GL_LEQUAL);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void enqueue(vxr_mesh *mesh) {
    vxr_quads quads = {.struct_size = sizeof quads};
    check(vxr_mesh_quads(mesh, &quads));
    Slot *slot = slot_of(quads.section);
    if (!holds(slot, quads.section)) {
        if (quads.count == 0) {
            vxr_mesh_free(mesh);
            return;
        }
        memset(slot->uploaded.layers, 0, sizeof slot->uploaded.layers);
    }
    if (!slot->waiting) queue[queued++] = slot;
    vxr_mesh_free(slot->waiting);
    slot->waiting = mesh;
    slot->pos = quads.section;
}

size_t upload_mesh(Uploaded *uploaded, const vxr_mesh *mesh) {
    vxr_quads quads = {.struct_size = sizeof quads};
    check(vxr_mesh_quads(mesh, &quads));
    GLsizeiptr count = quads.count;
    GLsizeiptr words = count * QUAD_BYTES, extras = quads.extras ? count * EXTRAS_BYTES : 0;
    gl.DeleteBuffers(1, &uploaded->buffer);
    *uploaded = (Uploaded){.extras_start = extras ? (size_t)words : 0};
    memcpy(uploaded->layers, quads.layers, sizeof quads.layers);
    if (quads.count == 0) return 0;
    gl.GenBuffers(1, &uploaded->buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, uploaded->buffer);
    gl.BufferData(GL_ARRAY_BUFFER, words + extras, NULL, GL_STATIC_DRAW);
    gl.BufferSubData(GL_ARRAY_BUFFER, 0, words, quads.words);
    if (extras) gl.BufferSubData(GL_ARRAY_BUFFER, words, extras, quads.extras);
    return (size_t)(words + extras);
}

static size_t upload(Slot *slot) {
    size_t bytes = upload_mesh(&slot->uploaded, slot->waiting);
    vxr_mesh_free(slot->waiting);
    slot->waiting = NULL;
    return bytes;
}

static int farthest_first(const void *a, const void *b) {
    double first = (*(Slot *const *)a)->distance, second = (*(Slot *const *)b)->distance;
    return (first < second) - (first > second);
}

size_t scenery_upload(Game *game, const View *view) {
    vxr_mesh *mesh;
    size_t count;
    if (game->has_new_world) scenery_clear();
    if (game->has_new_blocks) upload_table(game->world);
    game->has_new_world = game->has_new_blocks = 0;
    while (check(vxr_world_take_meshes(game->world, &mesh, 1, &count)), count > 0) enqueue(mesh);
    for (size_t at = 0; at < queued; at++) {
        vxr_vec3 origin = origin_of(view, queue[at]->pos);
        queue[at]->distance = hypot(hypot(origin.x + 8, origin.y + 8), origin.z + 8);
    }
    qsort(queue, queued, sizeof *queue, farthest_first);
    for (size_t bytes = 0; queued > 0 && bytes < UPLOAD_BYTES_PER_FRAME;)
        bytes += upload(queue[--queued]);
    return queued;
}

static vxr_vec3 direction_of(vxr_look look) {
    vxr_vec3 direction;
    check(vxr_look_direction(look, &direction));
    return direction;
}

void aim(GLuint current, const View *view, vxr_plane planes[4]) {
    vxr_vec3 ahead = direction_of(view->look);
    vxr_vec3 sides[2] = {direction_of((vxr_look){view->look.yaw + 90, 0}),
                         direction_of((vxr_look){view->look.yaw, view->look.pitch - 90})};
    double scales[2] = {view->height / (LENS * view->width), 1 / LENS};
    float camera[3][3] = {[2] = {(float)ahead.x, (float)ahead.y, (float)ahead.z}};
    for (int at = 0; at < 2; at++) {
        double x = sides[at].x * scales[at], y = sides[at].y * scales[at],
               z = sides[at].z * scales[at];
        camera[at][0] = (float)x, camera[at][1] = (float)y, camera[at][2] = (float)z;
        planes[2 * at] = (vxr_plane){ahead.x + x, ahead.y + y, ahead.z + z, 0};
        planes[2 * at + 1] = (vxr_plane){ahead.x - x, ahead.y - y, ahead.z - z, 0};
    }
    gl.UniformMatrix3fv(gl.GetUniformLocation(current, "camera"), 1, GL_FALSE, camera[0]);
}

static void set_scene(const View *view) {
    float day = sqrtf(view->daylight), sky[3] = {0.62f * day * day, 0.78f * day * sqrtf(day), day};
    gl.UseProgram(program);
    gl.BindVertexArray(vertex_array);
    gl.Uniform3f(uniform("fog_colour"), sky[0], sky[1], sky[2]);
    gl.Uniform1f(uniform("fog_end"), 16.0f * (float)(view->radius - 1));
    gl.Uniform1f(uniform("daylight"), view->daylight);
    gl.Viewport(0, 0, view->width, view->height);
    gl.ClearColor(sky[0], sky[1], sky[2], 1);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void draw_mesh(const Uploaded *uploaded, int layer, vxr_vec3 origin) {
    vxr_range quads = uploaded->layers[layer];
    if (quads.count == 0) return;
    gl.Uniform3f(origin_uniform, (float)origin.x, (float)origin.y, (float)origin.z);
    gl.BindBuffer(GL_ARRAY_BUFFER, uploaded->buffer);
    gl.VertexAttribIPointer(0, 4, GL_UNSIGNED_INT, 0, (void *)((size_t)quads.first * QUAD_BYTES));
    if (uploaded->extras_start) {
        size_t start = uploaded->extras_start + (size_t)quads.first * EXTRAS_BYTES;
        gl.EnableVertexAttribArray(1);
        gl.VertexAttribIPointer(1, 2, GL_UNSIGNED_INT, 0, (void *)start);
    } else {
        gl.DisableVertexAttribArray(1);
        gl.VertexAttribI4ui(1, 0, 0, 0, 0);
    }
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, 6, (GLsizei)quads.count);
}

void scenery_draw(Game *game, const View *view) {
    static vxr_section_pos seen[SLOTS];
    vxr_plane planes[4];
    size_t count;
    set_scene(view);
    if (game->resources) animate_textures(game->resources, glfwGetTime());
    aim(program, view, planes);
    check(vxr_world_visible_sections(game->world, view->eye, view->radius, planes, 4, seen, SLOTS,
                                     &count));
    GLint first_cell = uniform("first_cell");
    gl.Enable(GL_CULL_FACE);
    for (int layer = VXR_LAYER_OPAQUE; layer <= VXR_LAYER_TRANSLUCENT; layer++) {
        int is_blended = layer == VXR_LAYER_TRANSLUCENT;
        // Water's surface shows from below too.
        if (is_blended) gl.Enable(GL_BLEND), gl.DepthMask(GL_FALSE), gl.Disable(GL_CULL_FACE);
        gl.Uniform1i(uniform("layer"), layer);
        for (size_t at = 0; at < count; at++) {
            // The list is nearest first, and blending needs the reverse.
            vxr_section_pos pos = seen[is_blended ? count - 1 - at : at];
            Slot *slot = slot_of(pos);
            if (!holds(slot, pos)) continue;
            gl.Uniform3i(first_cell, 16 * pos.x, 16 * pos.y, 16 * pos.z);
            draw_mesh(&slot->uploaded, layer, origin_of(view, pos));
        }
        gl.Uniform3i(first_cell, 0, 0, 0);
        falling_draw(game, view, layer);
    }
    gl.Disable(GL_BLEND);
    gl.DepthMask(GL_TRUE);
}

void scenery_clear(void) {
    for (Slot *slot = slots; slot < slots + SLOTS; slot++) {
        vxr_mesh_free(slot->waiting);
        if (slot->uploaded.buffer) gl.DeleteBuffers(1, &slot->uploaded.buffer);
    }
    memset(slots, 0, sizeof slots);
    queued = 0;
}
