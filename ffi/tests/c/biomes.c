// Biomes and their colours.
#include "check.h"

static int has_biome(vxr_world *world, vxr_block_pos cell, const char *expected) {
    char name[256];
    size_t size;
    OK(vxr_world_get_biome(world, cell, name, sizeof name, &size));
    return !strcmp(name, expected);
}

static void filling_and_reading(void) {
    vxr_world *world = small_world();
    const char *names[100];
    char name[256];
    uint32_t rgb;
    size_t count;
    SWEEP(vxr_world_biome_names(P(world), LIST(names, count)));
    CHECK(count >= 65 && !strcmp(names[0], "badlands"));
    SWEEP(vxr_world_get_biome(P(world), CELL(0, 0, 0), LIST(name, count)));
    CHECK(!strcmp(name, "plains"));
    SWEEP(vxr_world_fill_biome(P(world), CELL(0, 0, 0), CELL(15, 15, 15), P("dark_forest")));
    FAILS(vxr_world_fill_biome(world, CELL(0, 0, 0), CELL(1, 1, 1), "plians"),
          VXR_ERROR_INVALID_ARGUMENT, "plians");
    CHECK(has_biome(world, CELL(0, 0, 0), "dark_forest"));
    SWEEP(vxr_world_set_biome_seed(P(world), 7));
    SWEEP(vxr_world_get_tint(P(world), CELL(8, 8, 8), K(VXR_BIOME_TINT_GRASS), P(&rgb)));
    CHECK(rgb == 0x507a32);
    vxr_world_free(world);
}

static void loading_by_hand(void) {
    SIZED(vxr_section_data, data);
    vxr_world *world = small_world();
    vxr_block stone = block_named(world, "stone");
    const char *names[] = {"desert", "mymod:glade"};
    uint8_t indices[VXR_SECTION_BIOMES] = {1};
    const char *built_in[100];
    vxr_blocks *blocks;
    vxr_terrain *terrain;
    data.palette = &stone, data.palette_count = 1;
    data.biome_names = names, data.biome_name_count = 2;
    FAILS(vxr_world_load_section(world, SECTION(2, 0, 0), &data), VXR_ERROR_INVALID_ARGUMENT, "64");
    data.biome_indices = indices, data.biome_index_count = VXR_SECTION_BIOMES;
    OK(vxr_world_load_section(world, SECTION(2, 0, 0), &data));
    CHECK(has_biome(world, CELL(35, 3, 3), "mymod:glade"));
    CHECK(has_biome(world, CELL(36, 3, 3), "desert"));

    OK(vxr_world_blocks(world, &blocks));
    OK(vxr_terrain_new(blocks, 7, VXR_TERRAIN_VERSION, &terrain));
    SWEEP(vxr_terrain_biomes(P(terrain), ((vxr_column_pos){0, 0}), P(indices), ROOM(sizeof indices)));
    OK(vxr_world_biome_names(world, built_in, 100, &data.biome_name_count));
    data.biome_names = built_in;
    OK(vxr_world_load_section(world, SECTION(2, 0, 0), &data));
    OK(vxr_world_load_terrain(world, terrain, &SECTION(0, 1, 0), 1));
    CHECK(has_biome(world, CELL(32, 0, 0), built_in[indices[0]]));
    CHECK(has_biome(world, CELL(0, 16, 0), built_in[indices[0]]));
    vxr_blocks_free(blocks);
    vxr_terrain_free(terrain);
    vxr_world_free(world);
}

void test_biomes(void) {
    filling_and_reading();
    loading_by_hand();
}
