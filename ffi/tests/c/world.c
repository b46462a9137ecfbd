// A world: edits, reads, updates, jobs and streaming.
#include "check.h"

static vxr_block cells[VXR_SECTION_VOLUME];
static int32_t heights[256];

static void making(void) {
    SIZED(vxr_world_stats, stats);
    SIZED(vxr_dimension, dimension);
    vxr_world_def def;
    vxr_blocks *blocks;
    vxr_world *world;
    SWEEP(vxr_world_def_init(P(&def), EXACT(sizeof def)));
    SWEEP_THEN(vxr_world_new(DEF(def), P(&world)), vxr_world_free(world));
    OK(vxr_blocks_new(0, &blocks));
    def.blocks = blocks, def.fast_lava = 1;
    OK(vxr_world_new(&def, &world));
    SWEEP(vxr_world_dimension(P(world), OUT(dimension)));
    CHECK(dimension.sky && dimension.fast_lava);
    FAILS(vxr_world_set_block(world, CELL(0, 0, 0), 1, NULL), VXR_ERROR_UNKNOWN_BLOCK, "1");
    vxr_world_free(world);
    def.blocks = NULL;
    def.min_y = -16, def.max_y = 31, def.simd = 0, def.memory_limit = 1 << 20;
    OK(vxr_world_new(&def, &world));
    SWEEP(vxr_world_get_stats(P(world), OUT(stats)));
    CHECK(stats.max_y == 31 && !strcmp(stats.simd, "off"));
    FAILS(vxr_world_set_block(world, CELL(0, 32, 0), 1, NULL), VXR_ERROR_OUT_OF_RANGE, "y = 32");
    FAILS(vxr_world_fill(world, CELL(0, 0, 0), CELL(999, 1, 999), 1), VXR_ERROR_MEMORY_LIMIT,
          "limit");
    vxr_world_free(world);
    def.batch = 3;
    FAILS(vxr_world_new(&def, &world), VXR_ERROR_INVALID_ARGUMENT, "`batch`");
    def.batch = 1, def.absent = 2;
    FAILS(vxr_world_new(&def, &world), VXR_ERROR_INVALID_ARGUMENT, "`absent`");
    def.reserved[0] = 1;
    FAILS(vxr_world_new(&def, &world), VXR_ERROR_UNSUPPORTED, "`reserved`");
    vxr_blocks_free(blocks);
}

static void editing(void) {
    static uint16_t indices[VXR_SECTION_VOLUME] = {0, 1};
    static uint64_t longs[256] = {0x100};
    vxr_world *world = small_world();
    vxr_block_box row = {{0, 16, 0}, {2, 16, 0}}, bounds;
    vxr_block palette[] = {0, 5}, written[] = {1, 2, 3}, read[3], block;
    vxr_edit edit = {{1, 16, 0}, 9};
    vxr_section_pos pos = {0, 1, 0}, sections[16];
    vxr_clip *clip;
    vxr_bool found;
    size_t count;
#define ROW_IS(a, b, c)                              \
    (OK(vxr_world_read_blocks(world, row, read, 3)), \
     CHECK(read[0] == a && read[1] == b && read[2] == c))
    SWEEP(vxr_world_write_blocks(P(world), row, P(written), EXACT(3)));
    SWEEP(vxr_world_copy(P(world), CELL(0, 16, 0), CELL(3, 16, 0), P(&clip)));
    SWEEP(vxr_world_fill(P(world), row.to, row.from, BLOCK(7)));
    SWEEP(vxr_world_set_blocks(P(world), P(&edit), 1));
    SWEEP(vxr_world_set_block(P(world), row.to, BLOCK(8), MAYBE(&block)));
    SWEEP(vxr_world_read_blocks(P(world), row, P(read), ROOM(3)));
    ROW_IS(7, 9, 8);
    SWEEP(vxr_world_paste(P(world), P(clip), CELL(-2, 16, 0), 0));
    ROW_IS(3, 9, 8);
    OK(vxr_world_paste(world, clip, row.from, 1));
    ROW_IS(1, 2, 3);

    vxr_section_data data = {.struct_size = sizeof data, .cells = cells, .cell_count = 4096};
    cells[0] = 4;
    OK(vxr_world_load_section(world, pos, &data));
    ROW_IS(4, 0, 0);
    data.palette = palette, data.palette_count = 2, data.indices = indices, data.index_count = 4095;
    FAILS(vxr_world_load_section(world, pos, &data), VXR_ERROR_INVALID_ARGUMENT, "one of");
    data.cells = NULL, data.cell_count = 0;
    FAILS(vxr_world_load_section(world, pos, &data), VXR_ERROR_INVALID_ARGUMENT, "`indices`");
    data.index_count = 4096;
    SWEEP(vxr_world_load_section(P(world), pos, IN(data)));
    ROW_IS(0, 5, 0);
    data.indices = NULL, data.index_count = 0, data.longs = longs, data.long_count = 256;
    OK(vxr_world_load_section(world, pos, &data));
    SWEEP(vxr_world_get_block(P(world), row.to, P(&block)));
    CHECK(block == 5);
    SWEEP(vxr_world_bounds(P(world), P(&bounds)));
    CHECK(bounds.from.y == -16 && bounds.to.y == 31);
    SWEEP(vxr_world_unload_section(P(world), pos, MAYBE(&found)));
    SWEEP(vxr_world_section_status(P(world), pos, MAYBE(&found), NULL));
    SWEEP(vxr_world_sections(P(world), LIST(sections, count)));
    CHECK(!found && count == 6);
    vxr_clip_free(clip);
    vxr_world_free(world);
}

static void lighting(void) {
    SIZED(vxr_light_sample, sample);
    vxr_world *world = small_world();
    vxr_plane east = {1, 0, 0, -4};
    vxr_section_pos seen[16];
    vxr_emitter emitters[4];
    vxr_light light, lights[2];
    vxr_box boxes[4];
    vxr_bool is_complete;
    uint32_t rgb, status;
    uint64_t bits;
    size_t count;
    FAILS(vxr_world_get_light(world, CELL(2, 0, 0), &light), VXR_ERROR_NOT_LOADED, "yet to light");
    SWEEP(vxr_world_update_light(P(world)));
    SWEEP(vxr_world_get_light(P(world), CELL(2, 0, 0), P(&light)));
    CHECK(light.block == 12 && light.sky == 15);
    SWEEP(vxr_world_get_light_colour(P(world), CELL(2, 0, 0), P(&rgb)));
    SWEEP(vxr_world_sample_light(P(world), POINT(2, 0.5, 0.5), OUT(sample)));
    CHECK(rgb == 0x0C0C0C && sample.block == 12.5f);
    vxr_block_box pair = {{0, 0, 0}, {1, 0, 0}};
    SWEEP(vxr_world_read_light(P(world), pair, P(lights), ROOM(2), MAYBE(&is_complete)));
    CHECK(is_complete && lights[1].block == 13);
    SWEEP(vxr_world_update_for(P(world), 0.001, MAYBE(&status)));
    FAILS(vxr_world_update_for(world, -1, NULL), VXR_ERROR_INVALID_ARGUMENT, "`seconds`");
    SWEEP(vxr_world_update(P(world), MAYBE(&status)));
    CHECK(status == VXR_UPDATE_DONE);

    OK(vxr_world_set_block(world, CELL(3, 3, 3), block_named(world, "glowstone"), NULL));
    SWEEP(vxr_world_emitters(P(world), SECTION(0, 0, 0), RECORDS(emitters, count)));
    CHECK(count == 2 && emitters[1].level == 15 && emitters[1].position.y == 3);
    SWEEP(vxr_world_collision_boxes(P(world), SECTION(0, 0, 0), LIST(boxes, count)));
    CHECK(count == 2);
    SWEEP(vxr_world_visibility(P(world), SECTION(0, -1, 0), P(&bits)));
    CHECK(bits >> (6 * VXR_FACE_WEST + VXR_FACE_EAST) & 1 && !(bits >> VXR_FACE_UP & 1));
    SWEEP(
        vxr_world_visible_sections(P(world), POINT(1, 2, 1), K(4), P(&east), 1, LIST(seen, count)));
    CHECK(count == 3 && seen[0].x == 0 && seen[0].y == 0);
    vxr_world_free(world);
}

static void jobs_give_the_meshes_of_an_update(void) {
    SIZED(vxr_job_info, info);
    vxr_world *world = small_world();
    vxr_runner *runner;
    vxr_bytes *sent, *result;
    vxr_job *job;
    const uint8_t *data;
    size_t count, size;
    OK(vxr_world_update(world, NULL));
    uint64_t expected = take_hash(world);
    vxr_world_free(world);

    world = small_world();
    SWEEP(vxr_runner_new(P(&runner)));
    SWEEP(vxr_world_take_jobs(P(world), P(&job), 1, P(&count)));
    SWEEP(vxr_job_get_info(P(job), OUT(info)));
    CHECK(info.section_count > 0 && info.sections[0].y <= 1);
    FAILS(vxr_world_finish_job(world, job), VXR_ERROR_INVALID_ARGUMENT, "not been run");
    SWEEP(vxr_world_cancel_job(P(world), ID(info.ticket)));
    SWEEP(vxr_runner_run(P(runner), P(job)));
    FAILS(vxr_world_finish_job(world, job), VXR_ERROR_STALE_ID, "cancelled");
    vxr_job_free(job);

    OK(vxr_world_take_jobs(world, &job, 1, &count));
    SWEEP(vxr_job_to_bytes(P(job), P(&sent)));
    OK(vxr_bytes_view(sent, &data, &size));
    FAILS(vxr_runner_run_bytes(runner, data, size / 2, &result), VXR_ERROR_DAMAGED, "not a job");
    SWEEP(vxr_runner_run_bytes(P(runner), P(data), size, P(&result)));
    OK(vxr_bytes_view(result, &data, &size));
    SWEEP(vxr_world_finish_job_bytes(P(world), P(data), size));
    vxr_bytes_free(sent);
    vxr_bytes_free(result);
    vxr_job_free(job);
    while (OK(vxr_world_take_jobs(world, &job, 1, &count)), count > 0) {
        OK(vxr_runner_run(runner, job));
        SWEEP(vxr_world_finish_job(P(world), P(job)));
        vxr_job_free(job);
    }
    CHECK(take_hash(world) == expected);
    SWEEP(vxr_world_remesh(P(world)));
    OK(vxr_world_update(world, NULL));
    CHECK(take_hash(world) == expected);
    vxr_runner_free(runner);
    vxr_world_free(world);
}

static void streaming_terrain(void) {
    SIZED(vxr_progress, progress);
    vxr_section_pos sections[128];
    vxr_column_pos far = {100, 100};
    vxr_world_def def;
    vxr_terrain *terrain;
    vxr_blocks *blocks;
    vxr_world *world;
    vxr_bool is_wanted;
    vxr_block block;
    vxr_vec3 spawn;
    uint64_t viewer;
    size_t count, unwanted = 0;
    OK(vxr_world_def_init(&def, sizeof def));
    def.absent = VXR_ABSENT_UNKNOWN, def.min_y = 0, def.max_y = 15;
    OK(vxr_world_new(&def, &world));
    OK(vxr_world_blocks(world, &blocks));
    FAILS(vxr_terrain_new(blocks, 7, 999, &terrain), VXR_ERROR_UNSUPPORTED, "999");
    SWEEP(vxr_terrain_new(P(blocks), 7, VXR_TERRAIN_VERSION, P(&terrain)));
    SWEEP(vxr_terrain_spawn(P(terrain), P(&spawn)));
    CHECK(spawn.y > 62);

    SWEEP(vxr_world_add_viewer(P(world), POINT(8, 8, 8), K(3), K(0), P(&viewer)));
    SWEEP(vxr_world_set_view(P(world), ID(viewer), K(2), K(0)));
    SWEEP(vxr_world_move_viewer(P(world), ID(viewer), POINT(9, 9, 9)));
    OK(vxr_world_section_status(world, SECTION(1, 0, 1), NULL, &is_wanted));
    SWEEP(vxr_world_take_wanted(P(world), P(sections), 128, P(&count)));
    SWEEP(vxr_world_load_terrain(P(world), P(terrain), P(sections), count));
    SWEEP(vxr_terrain_section(P(terrain), SECTION(0, 0, 0), P(cells), ROOM(4096)));
    OK(vxr_world_get_block(world, CELL(1, 1, 0), &block));
    OK(vxr_world_update(world, NULL));
    SWEEP(vxr_world_progress(P(world), OUT(progress)));
    CHECK(is_wanted && block == cells[257] && progress.wanted == count &&
          progress.published == count);
    SWEEP(vxr_world_remove_viewer(P(world), ID(viewer)));
    do {
        SWEEP(vxr_world_take_unwanted(P(world), P(sections), 5, P(&count)));
        unwanted += count;
    } while (count > 0);
    CHECK(unwanted >= progress.wanted);

    SWEEP(vxr_terrain_sky_heights(P(terrain), far, P(heights), ROOM(256)));
    CHECK(heights[0] > 60);
    for (int at = 0; at < 256; at++) heights[at] = 9;
    SWEEP(vxr_world_set_sky_heights(P(world), far, P(heights), EXACT(256)));
    SWEEP(vxr_world_sky_heights(P(world), far, P(heights), ROOM(256)));
    CHECK(heights[5] == 9);
    SWEEP(vxr_world_forget_sky_heights(P(world), far));
    OK(vxr_world_sky_heights(world, far, heights, 256));
    CHECK(heights[5] == VXR_OPEN_SKY);
    vxr_terrain_free(terrain);
    vxr_blocks_free(blocks);
    vxr_world_free(world);
}

void test_world(void) {
    making();
    editing();
    lighting();
    jobs_give_the_meshes_of_an_update();
    streaming_terrain();
}
