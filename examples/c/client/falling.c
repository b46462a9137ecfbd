#include "falling.h"

#include <math.h>
#include <string.h>

// A server sends no more.
#define MOST_BLOCKS 1024
// The first cell of a padded array that is meshed, at x = y = z = 1.
#define FIRST_CELL (1 + 18 + 18 * 18)

// What is in the buffer. Blocks that fall together mostly look the same.
static struct {
    Uploaded uploaded;
    vxr_block block;
    vxr_light light;
} shown;

// Meshes one block alone, in even light.
static void upload(vxr_world *world, vxr_block block, vxr_light light) {
    static vxr_block cells[VXR_PADDED_VOLUME];
    static vxr_light lights[VXR_PADDED_VOLUME];
    vxr_mesher *mesher;
    vxr_blocks *blocks;
    vxr_mesh *mesh;
    cells[FIRST_CELL] = block;
    for (size_t at = 0; at < VXR_PADDED_VOLUME; at++) lights[at] = light;
    check(vxr_mesher_new(&mesher));
    check(vxr_world_blocks(world, &blocks));
    check(vxr_mesher_mesh_padded(mesher, NULL, blocks, cells, lights, VXR_PADDED_VOLUME, &mesh));
    upload_mesh(&shown.uploaded, mesh);
    shown.block = block;
    shown.light = light;
    vxr_mesh_free(mesh);
    vxr_blocks_free(blocks);
    vxr_mesher_free(mesher);
}

static vxr_light light_at(vxr_world *world, vxr_vec3 feet) {
    vxr_block_pos cell = {(int32_t)floor(feet.x), (int32_t)floor(feet.y + 0.5),
                          (int32_t)floor(feet.z)};
    vxr_light light;
    if (vxr_world_get_light(world, cell, &light) != VXR_OK) light = (vxr_light){.sky = 15};
    return light;
}

void falling_draw(Game *game, const View *view, int layer) {
    static vxr_falling_block falling[MOST_BLOCKS];
    size_t count;
    check(vxr_world_falling_blocks(game->world, falling, MOST_BLOCKS, sizeof *falling, &count));
    for (size_t at = 0; at < count; at++) {
        vxr_vec3 feet = falling[at].position;
        vxr_light light = light_at(game->world, feet);
        if (falling[at].block != shown.block || memcmp(&light, &shown.light, sizeof light)) {
            upload(game->world, falling[at].block, light);
        }
        vxr_vec3 corner = from_eye(view, feet.x - 0.5, feet.y, feet.z - 0.5);
        draw_mesh(&shown.uploaded, layer, corner);
    }
}
