// Imports and the export.
#include <stdio.h>

#include "check.h"

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && !fclose(file));
}

// Two voxels along x.
static const uint8_t VOX[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x30\0\0\0"
                             "SIZE\x0c\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\1\0\0\0"
                             "XYZI\x0c\0\0\0\0\0\0\0\2\0\0\0\0\0\0\1\1\0\0\2";

// The NBT of a chunk with one section of a block that no table has.
static const uint8_t CHUNK[] = "\n\0\0"
                               "\3\0\013DataVersion\0\0\x0e\x74"
                               "\010\0\6Status\0\4full"
                               "\3\0\4xPos\0\0\0\0"
                               "\3\0\4zPos\0\0\0\0"
                               "\t\0\010sections\n\0\0\0\1"
                               "\1\0\1Y\0"
                               "\n\0\014block_states"
                               "\t\0\7palette\n\0\0\0\1"
                               "\010\0\4Name\0\010mod:ruby"
                               "\0\0\0";

struct listener {
    vxr_world *world;
    size_t done;
};

static void on_progress(void *userdata, size_t done, size_t total) {
    struct listener *listener = userdata;
    listener->done = done;
    CHECK(total == 2);
    FAILS(vxr_world_remesh(listener->world), VXR_ERROR_BUSY, "another call");
}

static void java_worlds(void) {
    // That chunk, stored plain, and beside it one with no bytes.
    static uint8_t region[4 * 4096] = {0, 0, 2, 1, 0, 0, 3, 1};
    region[8195] = sizeof CHUNK + 1, region[8196] = 3;
    memcpy(region + 8197, CHUNK, sizeof CHUNK);
    write_file("r.0.0.mca", region, sizeof region);

    SIZED(vxr_import_report, report);
    SIZED(vxr_import_def, def);
    vxr_world *world = small_world();
    struct listener listener = {world, 0};
    def.progress = on_progress, def.userdata = &listener;
    SWEEP(vxr_world_import(P(world), DEF(def), "r.0.0.mca", NULL, 0, MAYBE_OUT(report)));
    CHECK(listener.done == 2);
    SWEEP(vxr_world_import(P(world), NULL, NULL, P(region), sizeof region, &report));
    CHECK(report.sections == 1 && report.has_bounds && report.bounds.to.x == 15);
    CHECK(report.unknown_block_count == 1 && !strcmp(report.unknown_blocks[0], "mod:ruby"));
    CHECK(report.skipped_count == 1 && report.skipped[0].chunk.x == 1 && *report.skipped[0].cause);
    FAILS(vxr_world_import(world, NULL, "nowhere", NULL, 0, NULL), VXR_ERROR_IO, "nowhere");
    FAILS(vxr_world_import(world, NULL, "r.0.0.mca", VOX, 9, NULL), VXR_ERROR_INVALID_ARGUMENT,
          "not both");
    FAILS(vxr_world_import(world, NULL, NULL, VOX + 1, 9, NULL), VXR_ERROR_UNSUPPORTED, "");
    vxr_world_free(world);
}

static void a_java_world_as_a_base(void) {
    vxr_java_reader *java;
    vxr_world *world;
    vxr_block block, stone = 1;
    vxr_block_box area;
    size_t count;
    uint64_t viewer;
    SWEEP_THEN(vxr_java_reader_open("r.0.0.mca", NULL, 0, NULL, P(&java)),
               vxr_java_reader_free(java));
    FAILS(vxr_java_reader_open(NULL, VOX, sizeof VOX, NULL, &java), VXR_ERROR_UNSUPPORTED, ".mca");
    OK(vxr_java_reader_open("r.0.0.mca", NULL, 0, NULL, &java));
    SWEEP(vxr_java_reader_areas(P(java), P(&area), 1, P(&count)));
    CHECK(count == 1 && area.to.x == 511);

    vxr_source_def source = {.struct_size = sizeof source, .java = java, .seed = 7};
    FAILS(vxr_world_open(NULL, &source, &world), VXR_ERROR_INVALID_ARGUMENT, "neither a seed");
    source.seed = 0;
    OK(vxr_world_open(NULL, &source, &world));
    OK(vxr_world_add_viewer(world, POINT(8, 8, 8), 2, 2, &viewer));
    FAILS(vxr_world_update(world, NULL), VXR_ERROR_DAMAGED, "chunk (1, 0)");
    OK(vxr_world_set_block(world, CELL(1, 2, 3), stone, &block));
    CHECK(block > stone);

    SIZED(vxr_write_report, written);
    OK(vxr_java_reader_write_edits(java, world, &written));
    CHECK(written.blocks == 1 && written.chunks == 1 && written.lost_count == 0);
    SWEEP(vxr_java_reader_write_edits(P(java), P(world), MAYBE_OUT(written)));
    CHECK(written.chunks == 0);
    vxr_world_free(world);

    SIZED(vxr_relight_def, relight);
    SIZED(vxr_light_report, light);
    relight.write = 1;
    SWEEP(vxr_java_reader_relight(P(java), DEF(relight), MAYBE_OUT(light)));
    CHECK(light.chunks == 1 && light.skipped_count == 1 && light.written_chunks == 0);
    CHECK(light.left_count == 1 && strstr(light.left[0], "unknown blocks"));
    vxr_java_reader_free(java);
}

static void conversions(void) {
    vxr_blocks *blocks;
    vxr_block block;
    vxr_world *world = small_world();
    SIZED(vxr_convert_def, def);
    SIZED(vxr_convert_report, report);
    OK(vxr_blocks_new(1, &blocks));
    SWEEP(vxr_convert(P(blocks), P("r.0.0.mca"), P("ruby.schem"), DEF(def), MAYBE_OUT(report)));
    CHECK(report.blocks == 4096 && report.unknown_block_count == 1);
    CHECK(report.lost_count == 1 && strstr(report.lost[0], "chunk (1, 0)"));
    FAILS(vxr_convert(blocks, "ruby.schem", "ruby.schem", NULL, NULL), VXR_ERROR_REFUSED, "input");
    OK(vxr_world_import(world, NULL, "ruby.schem", NULL, 0, NULL));
    OK(vxr_world_get_block(world, CELL(1, 2, 3), &block));
    CHECK(block == 1);
    vxr_world_free(world);
    vxr_blocks_free(blocks);
}

static void models_and_the_export(void) {
    vxr_world *world = small_world();
    vxr_import_def import = {.struct_size = sizeof import, .at = {3, 3, 3}};
    SIZED(vxr_glb_def, def);
    vxr_bytes *file;
    vxr_block block;
    const uint8_t *data;
    size_t size;
    uint32_t kind;
    write_file("two.vox", VOX, sizeof VOX - 1);
    SWEEP(vxr_file_kind(P("two.vox"), P(&kind)));
    CHECK(kind == VXR_FILE_VOX);
    FAILS(vxr_world_import(world, NULL, NULL, VOX, 50, NULL), VXR_ERROR_DAMAGED, ".vox");
    OK(vxr_world_import(world, NULL, NULL, VOX, sizeof VOX - 1, NULL));
    OK(vxr_world_import(world, &import, "two.vox", NULL, 0, NULL));
    OK(vxr_world_get_block(world, CELL(4, 3, 3), &block));
    CHECK(block >= 32366);
    SWEEP_THEN(vxr_world_export_glb(P(world), DEF(def), P(&file)), {
        OK(vxr_bytes_view(file, &data, &size));
        CHECK(size > 1000 && !memcmp(data, "glTF", 4));
        vxr_bytes_free(file);
    });
    vxr_world_free(world);
}

void test_files(void) {
    java_worlds();
    a_java_world_as_a_base();
    conversions();
    models_and_the_export();
}
