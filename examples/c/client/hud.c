#include "hud.h"

#include "gl.h"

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
        vxr_surface surfaces[8];
        vxr_block block;
        size_t count;
        int x = middle + (2 * (int)slot - HOTBAR_SLOTS) * size / 2, rim = size / 10;
        rectangle(x, size / 4, size, size, slot == selected ? WHITE : DARK);
        check(vxr_client_item(game->client, slot, &item));
        if (item.takes_fluid) bucket(x + 2 * rim, size / 4 + 2 * rim, size - 4 * rim);
        if (!item.block) continue;
        check(vxr_blocks_id(blocks, item.block, &block));
        check(vxr_blocks_surfaces(blocks, block, surfaces, 8, sizeof *surfaces, &count));
        rectangle(x + rim, size / 4 + rim, size - 2 * rim, size - 2 * rim, surfaces[1].colour);
    }
    vxr_blocks_free(blocks);
}

void hud_draw(Game *game, const View *view, float loaded) {
    int x = view->width / 2, y = view->height / 2;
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
