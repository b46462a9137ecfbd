#include "hud.h"

#include "shaders.h"

// No built-in block has more in its outline.
#define MOST_BOXES 64
// Nor has any state more surfaces, whatever a resource pack gives it.
#define MOST_SURFACES 256

static const uint8_t WHITE[] = {255, 255, 255}, DARK[] = {30, 30, 36}, GREEN[] = {120, 220, 110};
static const uint8_t GREY[] = {170, 172, 180};

static void rectangle(int x, int y, int width, int height, const uint8_t *colour) {
    gl.Scissor(x, y, width, height);
    gl.ClearColor(colour[0] / 255.0f, colour[1] / 255.0f, colour[2] / 255.0f, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
}

static void bucket(int x, int y, int size) {
    int wall = size / 6;
    rectangle(x, y, size, size, GREY);
    rectangle(x + wall, y + wall, size - 2 * wall, size - wall, DARK);
}

static void hotbar(Game *game, int middle, int size) {
    uint32_t selected = game_state(game).selected;
    vxr_blocks *blocks;
    check(vxr_world_blocks(game->world, &blocks));
    for (uint32_t slot = 0; slot < HOTBAR_SLOTS; slot++) {
        vxr_item item = {.struct_size = sizeof item};
        vxr_surface surfaces[MOST_SURFACES];
        vxr_block block;
        size_t count;
        int x = middle + (2 * (int)slot - HOTBAR_SLOTS) * size / 2, rim = size / 10;
        rectangle(x, size / 4, size, size, slot == selected ? WHITE : DARK);
        check(vxr_client_item(game->client, slot, &item));
        if (item.takes_fluid) bucket(x + 2 * rim, size / 4 + 2 * rim, size - 4 * rim);
        if (!item.block) continue;
        check(vxr_blocks_id(blocks, item.block, &block));
        check(
            vxr_blocks_surfaces(blocks, block, surfaces, MOST_SURFACES, sizeof *surfaces, &count));
        rectangle(x + rim, size / 4 + rim, size - 2 * rim, size - 2 * rim, surfaces[1].colour);
    }
    vxr_blocks_free(blocks);
}

static void set_point(GLuint program, const char *name, vxr_vec3 from, vxr_vec3 by) {
    gl.Uniform3f(gl.GetUniformLocation(program, name), (float)(from.x + by.x),
                 (float)(from.y + by.y), (float)(from.z + by.z));
}

// Draws the edges of the block that the player points at.
static void outline(Game *game, const View *view) {
    static GLuint program, no_attributes;
    const vxr_ray_hit *hit = game_state(game).target;
    if (!hit || hit->kind != VXR_HIT_BLOCK) return;
    vxr_blocks *blocks;
    vxr_box boxes[MOST_BOXES];
    vxr_vec3 offset;
    size_t count;
    check(vxr_world_blocks(game->world, &blocks));
    check(vxr_blocks_shape(blocks, hit->block, VXR_SHAPE_OUTLINE, boxes, MOST_BOXES, &count));
    check(vxr_blocks_offset(blocks, hit->block, hit->position, &offset));
    vxr_blocks_free(blocks);

    if (!program) program = make_outline_program(), gl.GenVertexArrays(1, &no_attributes);
    vxr_plane planes[4];
    gl.UseProgram(program);
    gl.BindVertexArray(no_attributes);
    aim(program, view, planes);
    vxr_vec3 corner = from_eye(view, hit->position.x + offset.x, hit->position.y + offset.y,
                               hit->position.z + offset.z);
    for (size_t at = 0; at < count; at++) {
        set_point(program, "least", corner, boxes[at].min);
        set_point(program, "greatest", corner, boxes[at].max);
        gl.DrawArrays(GL_LINES, 0, 24);
    }
}

void hud_draw(Game *game, const View *view, float loaded) {
    int x = view->width / 2, y = view->height / 2;
    outline(game, view);
    gl.Enable(GL_SCISSOR_TEST);
    rectangle(x - 7, y - 1, 14, 2, WHITE);
    rectangle(x - 1, y - 7, 2, 14, WHITE);
    hotbar(game, x, view->height / 14);
    if (loaded < 1) {
        rectangle(x / 2 - 2, view->height - 26, x + 4, 12, DARK);
        rectangle(x / 2, view->height - 24, (int)((float)x * loaded), 8, GREEN);
    }
    gl.Disable(GL_SCISSOR_TEST);
}
