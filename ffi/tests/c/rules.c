// The rules at the top of the header.
#include "check.h"

static void freeing_null_does_nothing(void) {
    vxr_blocks_free(NULL);
    vxr_bytes_free(NULL);
    vxr_client_free(NULL);
    vxr_clip_free(NULL);
    vxr_clock_free(NULL);
    vxr_feed_free(NULL);
    vxr_job_free(NULL);
    vxr_layout_free(NULL);
    vxr_mesh_free(NULL);
    vxr_mesher_free(NULL);
    vxr_runner_free(NULL);
    vxr_scene_free(NULL);
    vxr_server_free(NULL);
    vxr_storage_free(NULL);
    vxr_terrain_free(NULL);
    vxr_world_free(NULL);
}

static void null_with_no_length_is_empty_and_with_one_is_an_error(void) {
    vxr_world *world = small_world();
    vxr_section_pos one = {7, 7, 7};
    vxr_edit edit = {{0, 0, 0}, 0};
    size_t count = 99;
    OK(vxr_world_set_blocks(world, NULL, 0));
    OK(vxr_world_step_all(world, NULL, 0, NULL, 0, 0, NULL, 0, 0));
    FAILS(vxr_world_set_blocks(world, NULL, 8), VXR_ERROR_NULL_POINTER, "`edits` is NULL");
    FAILS(vxr_world_set_blocks(world, &edit, SIZE_MAX), VXR_ERROR_INVALID_ARGUMENT, "items");
    FAILS(vxr_world_sections(world, NULL, 8, &count), VXR_ERROR_NULL_POINTER, "`out`");
    CHECK(count == 99);
    OK(vxr_world_sections(world, NULL, 0, &count));
    CHECK(count == 5);
    count = 0;
    FAILS(vxr_world_sections(world, &one, 1, &count), VXR_ERROR_BUFFER_TOO_SHORT, "room for 5");
    CHECK(count == 5 && one.x == 7);
    vxr_world_free(world);
}

static void a_freed_or_made_up_id_hits_nothing_else(void) {
    vxr_world *world = small_world();
    vxr_body body;
    uint64_t first, second;
    OK(vxr_body_init(&body, sizeof body));
    OK(vxr_world_add_body(world, &body, &first));
    OK(vxr_world_remove_body(world, first));
    OK(vxr_world_add_body(world, &body, &second));
    FAILS(vxr_world_remove_body(world, first), VXR_ERROR_STALE_ID, "no body");
    FAILS(vxr_world_get_body(world, first, &body), VXR_ERROR_STALE_ID, "no body");
    FAILS(vxr_world_get_body(world, 0, &body), VXR_ERROR_STALE_ID, "id 0");
    OK(vxr_world_get_body(world, second, &body));
    vxr_world_free(world);
}

static void an_older_and_shorter_struct_takes_defaults_and_keeps_its_neighbours(void) {
    struct {
        uint32_t struct_size, absent, neighbour;
    } old = {0, 0, 77};
    SIZED(vxr_world_stats, stats);
    SIZED(vxr_dimension, dimension);
    vxr_world *world;
    vxr_block block;
    OK(vxr_world_def_init((void *)&old, 8));
    CHECK(old.struct_size == 8 && old.neighbour == 77);
    old.absent = VXR_ABSENT_UNKNOWN;
    OK(vxr_world_new((void *)&old, &world));
    OK(vxr_world_get_block(world, CELL(0, 0, 0), &block));
    OK(vxr_world_get_stats(world, &stats));
    OK(vxr_world_dimension(world, &dimension));
    CHECK(block == VXR_BLOCK_UNKNOWN && stats.threads == 1 && dimension.sky &&
          !dimension.fast_lava);
    vxr_world_free(world);
}

static void a_failed_call_changes_nothing(void) {
    vxr_world *world = small_world();
    vxr_edit edits[] = {{{0, 5, 0}, 1}, {{1 << 30, 0, 0}, 1}};
    vxr_block block = 12345;
    FAILS(vxr_world_resolve_block(world, "stne", &block), VXR_ERROR_UNKNOWN_BLOCK, "`stone`");
    FAILS(vxr_world_resolve_block(world, "\xff", &block), VXR_ERROR_INVALID_ARGUMENT, "UTF-8");
    CHECK(block == 12345);
    FAILS(vxr_world_set_blocks(world, edits, 2), VXR_ERROR_OUT_OF_RANGE, "1073741824");
    OK(vxr_world_get_block(world, CELL(0, 5, 0), &block));
    CHECK(block == VXR_BLOCK_AIR);
    vxr_world_free(world);
}

static void owners_may_be_freed_in_any_order(void) {
    vxr_world *world = small_world();
    vxr_scene *scene;
    vxr_bool is_free;
    OK(vxr_world_scene(world, &scene));
    vxr_world_free(world);
    OK(vxr_scene_is_free(scene, (vxr_box){{0, -1, 0}, {1, 0, 1}}, &is_free));
    CHECK(!is_free);
    vxr_scene_free(scene);
}

void test_rules(void) {
    CHECK(vxr_version() ==
          VXR_VERSION_MAJOR * 1000000 + VXR_VERSION_MINOR * 1000 + VXR_VERSION_PATCH);
    CHECK(!strcmp(vxr_last_error(), ""));
    for (vxr_result code = VXR_OK; code <= VXR_ERROR_REFUSED; code++) {
        CHECK(!strncmp(vxr_result_name(code), "VXR_", 4));
    }
    CHECK(!strcmp(vxr_result_name(-5), "an unknown result"));
    freeing_null_does_nothing();
    null_with_no_length_is_empty_and_with_one_is_an_error();
    a_freed_or_made_up_id_hits_nothing_else();
    an_older_and_shorter_struct_takes_defaults_and_keeps_its_neighbours();
    a_failed_call_changes_nothing();
    owners_may_be_freed_in_any_order();
}
