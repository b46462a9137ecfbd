// Block tables and packs.
#include "check.h"

static void a_table_of_its_own(void) {
    vxr_pack pack = {"lamp.json", "{\"blocks\": {\"lamp\": {\"emission\": 12, \"bounce\": 0.5}}}"};
    vxr_pack wrong = {"lamp.json", "{\n\"blocks\": {\"lamp\": {\"emision\": 12}}}"};
    vxr_pack dimmer = {"dim.json", "{\"blocks\": {\"lamp\": {\"emission\": 3}}}"};
    SIZED(vxr_block_info, info);
    SIZED(vxr_pack_changes, changes);
    SIZED(vxr_blocks_stats, stats);
    vxr_blocks *blocks, *earlier;
    vxr_block block;
    size_t count;
    char name[64];
    SWEEP(vxr_blocks_new(0, P(&blocks)));
    FAILS(vxr_blocks_load_pack(blocks, &wrong, 1, NULL), VXR_ERROR_BAD_PACK, "lamp.json:2");
    SWEEP(vxr_blocks_load_pack(P(blocks), P(&pack), 1, MAYBE_OUT(changes)));
    SWEEP(vxr_blocks_id(P(blocks), P("lamp"), P(&block)));
    SWEEP(vxr_blocks_info(P(blocks), BLOCK(block), OUT(info)));
    CHECK(info.emission == 12 && info.bounce == 0.5f && info.is_opaque_cube);
    SWEEP(vxr_blocks_add(P(blocks), P("#FF8800[emission=9]"), P(&block)));
    SWEEP(vxr_blocks_name(P(blocks), BLOCK(block), LIST(name, count)));
    CHECK(!strcmp(name, "#ff8800[emission=9]") && count == strlen(name) + 1);
    SWEEP(vxr_blocks_get_stats(P(blocks), OUT(stats)));
    CHECK(stats.count == 3);
    SWEEP_THEN(vxr_blocks_copy(P(blocks), P(&earlier)), vxr_blocks_free(earlier));
    OK(vxr_blocks_copy(blocks, &earlier));
    OK(vxr_blocks_load_pack(blocks, &dimmer, 1, &changes));
    CHECK(changes.redefined_count == 1 && changes.redefined[0] == 1);
    CHECK(changes.added.start == changes.added.end);
    OK(vxr_blocks_info(earlier, 1, &info));
    CHECK(info.emission == 12);
    vxr_blocks_free(earlier);
    vxr_blocks_free(blocks);
}

static void the_built_in_table(void) {
    SIZED(vxr_block_info, info);
    vxr_blocks *blocks;
    vxr_block block;
    vxr_box boxes[8];
    vxr_model_quad quads[64];
    vxr_surface surfaces[8];
    vxr_bytes *texels;
    const uint8_t *data;
    size_t count;
    static const char *names[2048];
    OK(vxr_blocks_new(1, &blocks));
    OK(vxr_blocks_id(blocks, "oak_stairs[waterlogged=true]", &block));
    OK(vxr_blocks_info(blocks, block, &info));
    CHECK(info.has_fluid && info.fluid.kind == VXR_FLUID_WATER && info.fluid.amount == 8);
    SWEEP(vxr_blocks_shape(P(blocks), BLOCK(block), K(VXR_SHAPE_COLLISION), LIST(boxes, count)));
    CHECK(count == 2 && boxes[0].max.x == 1);
    OK(vxr_blocks_id(blocks, "torch", &block));
    OK(vxr_blocks_shape(blocks, block, VXR_SHAPE_COLLISION, NULL, 0, &count));
    CHECK(count == 0);

    OK(vxr_blocks_id(blocks, "oak_leaves", &block));
    SWEEP(vxr_blocks_model(P(blocks), BLOCK(block), RECORDS(quads, count)));
    CHECK(count == 6 && quads[1].cull == VXR_FACE_UP && quads[1].normal[1] == 1);
    SWEEP(vxr_blocks_surfaces(P(blocks), BLOCK(block), RECORDS(surfaces, count)));
    SWEEP(vxr_blocks_names(P(blocks), K(VXR_NAMES_TEXTURES), LIST(names, count)));
    CHECK(count > surfaces[0].texture && !strcmp(names[surfaces[0].texture], "oak_leaves"));
    OK(vxr_blocks_names(blocks, VXR_NAMES_TINTS, names, 2048, &count));
    CHECK(count > surfaces[0].tint && !strcmp(names[0], ""));

    SWEEP(vxr_blocks_shader_table(P(blocks), P(&texels)));
    SWEEP(vxr_bytes_view(P(texels), P(&data), P(&count)));
    CHECK(count > 32366 * 16 && count % 16384 == 0);
    vxr_bytes_free(texels);
    vxr_blocks_free(blocks);
}

static void the_table_of_a_world(void) {
    vxr_pack pack = {"ruby.json", "{\"blocks\": {\"mod:ruby\": {\"emission\": 5}}}"};
    SIZED(vxr_block_info, info);
    vxr_world *world = small_world();
    vxr_blocks *blocks;
    vxr_block ruby, colour, named;
    vxr_light light;
    SWEEP(vxr_world_blocks(P(world), P(&blocks)));
    OK(vxr_blocks_add(blocks, "#102030", &colour));
    SWEEP(vxr_world_resolve_block(P(world), P("#102030"), P(&named)));
    CHECK(named == colour);
    OK(vxr_blocks_add(blocks, "mod:ruby", &ruby));
    OK(vxr_blocks_info(blocks, ruby, &info));
    CHECK(info.is_placeholder);
    OK(vxr_world_set_block(world, CELL(0, 40, 0), ruby, NULL));
    OK(vxr_blocks_load_pack(blocks, &pack, 1, NULL));
    OK(vxr_world_update(world, NULL));
    OK(vxr_world_get_light(world, CELL(0, 41, 0), &light));
    CHECK(light.block == 4);
    vxr_world_free(world);
    vxr_blocks_free(blocks);
}

void test_blocks(void) {
    a_table_of_its_own();
    the_built_in_table();
    the_table_of_a_world();
}
