// Clips that turn and become bytes, and writing schematics.
#include "check.h"

static void clips(void) {
    vxr_world *world = small_world();
    vxr_clip *clip, *moved;
    vxr_bytes *bytes;
    vxr_block_box bounds;
    vxr_block block;
    const uint8_t *data;
    size_t size;
    OK(vxr_world_set_block(world, CELL(2, 8, 0), block_named(world, "oak_stairs"), NULL));
    OK(vxr_world_copy(world, CELL(0, 8, 0), CELL(2, 8, 0), &clip));

    SWEEP_THEN(vxr_world_turn_clip(P(world), P(clip), 1, P(&moved)), {
        OK(vxr_world_paste(world, moved, CELL(0, 9, 0), 1));
        vxr_clip_free(moved);
    });
    OK(vxr_world_get_block(world, CELL(0, 9, 2), &block));
    CHECK(block == block_named(world, "oak_stairs[facing=east]"));

    SWEEP_THEN(vxr_world_mirror_clip(P(world), P(clip), K(VXR_AXIS_Z), P(&moved)), {
        OK(vxr_world_paste(world, moved, CELL(0, 10, 0), 1));
        vxr_clip_free(moved);
    });
    OK(vxr_world_get_block(world, CELL(2, 10, 0), &block));
    CHECK(block == block_named(world, "oak_stairs[facing=south]"));

    SWEEP_THEN(vxr_world_clip_to_bytes(P(world), P(clip), P(&bytes)), vxr_bytes_free(bytes));
    OK(vxr_world_clip_to_bytes(world, clip, &bytes));
    OK(vxr_bytes_view(bytes, &data, &size));
    SWEEP_THEN(vxr_world_clip_from_bytes(P(world), P(data), size, P(&moved)), vxr_clip_free(moved));
    FAILS(vxr_world_clip_from_bytes(world, data, size - 1, &moved), VXR_ERROR_DAMAGED, "clip");
    OK(vxr_world_clip_from_bytes(world, data, size, &moved));
    SWEEP(vxr_clip_bounds(P(moved), P(&bounds)));
    CHECK(bounds.from.y == 8 && bounds.to.x == 2);

    vxr_clip_free(moved);
    vxr_clip_free(clip);
    vxr_bytes_free(bytes);
    vxr_world_free(world);
}

static void exports(void) {
    vxr_world *world = small_world();
    SIZED(vxr_export_def, def);
    SIZED(vxr_export_report, report);
    vxr_bytes *file;
    vxr_block block;
    const uint8_t *data;
    size_t size;
    def.has_area = 1, def.area = (vxr_block_box){{0, 0, 0}, {0, 3, 0}};
    SWEEP_THEN(vxr_world_export(P(world), K(VXR_MODEL_VOX), DEF(def), P(&file), MAYBE_OUT(report)),
               vxr_bytes_free(file));
    CHECK(report.blocks == 1 && report.lost_count == 1 && strstr(report.lost[0], "1 block"));

    OK(vxr_world_export(world, VXR_MODEL_LITEMATIC, &def, &file, &report));
    CHECK(report.lost_count == 0);
    OK(vxr_bytes_view(file, &data, &size));
    vxr_import_def import = {.struct_size = sizeof import, .at = {5, 9, 5}};
    OK(vxr_world_import(world, &import, NULL, data, size, NULL));
    OK(vxr_world_get_block(world, CELL(5, 9, 5), &block));
    CHECK(block == block_named(world, "torch"));
    vxr_bytes_free(file);

    def.area.to.x = 70000;
    FAILS(vxr_world_export(world, VXR_MODEL_SCHEM, &def, &file, NULL), VXR_ERROR_TOO_LARGE,
          "smaller area");
    vxr_world_free(world);
}

void test_models(void) {
    clips();
    exports();
}
