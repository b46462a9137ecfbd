// Imports, the export and saves.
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

    SIZED(vxr_report_info, info);
    vxr_world *world = small_world();
    struct listener listener = {world, 0};
    vxr_report *report = NULL;
    vxr_java_def def;
    char text[256];
    size_t count;
    SWEEP(vxr_java_def_init(P(&def), EXACT(sizeof def)));
    def.progress = on_progress, def.userdata = &listener;
    SWEEP_THEN(vxr_world_import_java(P(world), DEF(def), P("r.0.0.mca"), MAYBE(&report)),
               (vxr_report_free(report), report = NULL));
    CHECK(listener.done == 2);
    SWEEP(vxr_world_import_java_bytes(P(world), DEF(def), P(region), sizeof region, NULL));
    OK(vxr_world_import_java_bytes(world, NULL, region, sizeof region, &report));
    SWEEP(vxr_report_get_info(P(report), OUT(info)));
    CHECK(info.sections == 1 && info.skipped == 1 && info.unknown_blocks == 1 &&
          info.bounds.to.x == 15);
    SWEEP(vxr_report_unknown_block(P(report), K(0), LIST(text, count)));
    CHECK(!strcmp(text, "mod:ruby"));
    SWEEP(vxr_report_skipped(P(report), K(0), LIST(text, count)));
    CHECK(strstr(text, "chunk (1, 0)"));
    FAILS(vxr_world_import_java(world, NULL, "nowhere", NULL), VXR_ERROR_IO, "nowhere");
    FAILS(vxr_world_import_java_bytes(world, NULL, VOX, 9, NULL), VXR_ERROR_UNSUPPORTED,
          "not a .mca");
    vxr_report_free(report);
    vxr_world_free(world);
}

static void models_and_the_export(void) {
    vxr_world *world = small_world();
    vxr_block_pos at = {3, 3, 3};
    vxr_glb_def def;
    vxr_bytes *file;
    vxr_block block;
    const uint8_t *data;
    size_t size;
    write_file("two.vox", VOX, sizeof VOX - 1);
    FAILS(vxr_world_import_structure_bytes(world, VOX, 50, at, NULL), VXR_ERROR_DAMAGED, ".vox");
    SWEEP(vxr_world_import_structure(P(world), P("two.vox"), CELL(0, 9, 0), NULL));
    SWEEP(vxr_world_import_structure_bytes(P(world), P(VOX), sizeof VOX - 1, at, NULL));
    OK(vxr_world_get_block(world, CELL(4, 3, 3), &block));
    CHECK(block >= 32366);
    SWEEP(vxr_glb_def_init(P(&def), EXACT(sizeof def)));
    SWEEP_THEN(vxr_world_export_glb(P(world), DEF(def), P(&file)), {
        OK(vxr_bytes_view(file, &data, &size));
        CHECK(size > 1000 && !memcmp(data, "glTF", 4));
        vxr_bytes_free(file);
    });
    vxr_world_free(world);
}

static void a_save_in_a_file(void) {
    vxr_world *world = small_world(), *again;
    vxr_storage *storage, *second;
    uint8_t bytes[4096];
    uint32_t kind;
    size_t size;
    remove("save.voxrt");
    FAILS(vxr_storage_open_file("save.voxrt", 0, &storage), VXR_ERROR_IO, "save.voxrt");
    SWEEP(vxr_storage_open_file(P("save.voxrt"), 1, P(&storage)));
    FAILS(vxr_storage_open_file("save.voxrt", 0, &second), VXR_ERROR_IO, "save.voxrt");
    SWEEP(vxr_storage_limit_size(P(storage), 1));
    OK(vxr_world_new(NULL, &again));
    OK(vxr_world_fill(again, CELL(0, 0, 0), CELL(200, 0, 200), 1));
    FAILS(vxr_world_save(again, storage), VXR_ERROR_IO, "the disk is full");
    vxr_world_free(again);
    OK(vxr_storage_limit_size(storage, 1 << 20));
    SWEEP(vxr_world_save(P(world), P(storage)));
    vxr_storage_free(storage);
    SWEEP(vxr_file_kind(P("save.voxrt"), P(&kind)));
    CHECK(kind == VXR_FILE_SAVE);
    OK(vxr_storage_open_file("save.voxrt", 0, &storage));
    OK(vxr_world_new(NULL, &again));
    SWEEP(vxr_world_load(P(again), P(storage)));
    SWEEP(vxr_world_section_bytes(P(world), SECTION(0, 0, 0), LIST(bytes, size)));
    OK(vxr_world_unload_section(again, SECTION(0, 0, 0), NULL));
    FAILS(vxr_world_load_section_bytes(again, SECTION(0, 0, 0), bytes, 9), VXR_ERROR_DAMAGED,
          "damaged");
    SWEEP(vxr_world_load_section_bytes(P(again), SECTION(0, 0, 0), P(bytes), size));
    OK(vxr_world_update(world, NULL));
    OK(vxr_world_update(again, NULL));
    CHECK(take_hash(world) == take_hash(again));
    vxr_storage_free(storage);
    vxr_world_free(again);
    vxr_world_free(world);
}

// A host's store, here a storage in memory behind a disk that can be full.
static const char *disk_trouble;

static const char *read_through(void *memory, const char *prefix, vxr_records *found) {
    vxr_records *records;
    const uint8_t *value;
    const char *key;
    size_t count, size;
    SWEEP(vxr_storage_read(P(memory), P(prefix), P(&records)));
    SWEEP(vxr_records_count(P(records), P(&count)));
    for (uint32_t at = 0; at < count; at++) {
        SWEEP(vxr_records_get(P(records), K(at), P(&key), P(&value), P(&size)));
        SWEEP(vxr_records_add(P(found), P(key), P(value), size));
    }
    vxr_records_free(records);
    return NULL;
}

static const char *write_through(void *memory, const vxr_records *records) {
    if (!disk_trouble) OK(vxr_storage_write(memory, records));
    return disk_trouble;
}

static void a_source_on_a_hosts_store(void) {
    static vxr_block cells[VXR_SECTION_VOLUME] = {5};
    static int32_t heights[256];
    vxr_wanted wanted = {{2, 2}, -4, 0};
    SIZED(vxr_source_def, info);
    vxr_storage *memory, *storage;
    vxr_records *records;
    vxr_source_def def;
    vxr_source *source;
    vxr_supply *supply;
    vxr_blocks *blocks;
    vxr_world *world = small_world();
    vxr_block block;
    size_t count;
    OK(vxr_world_blocks(world, &blocks));
    SWEEP(vxr_source_def_init(P(&def), EXACT(sizeof def)));
    SWEEP(vxr_storage_new_memory(P(&memory)));
    SWEEP_THEN(vxr_source_open(DEF(def), P(memory), P(blocks), P(&source)),
               vxr_source_free(source));
    SWEEP(vxr_storage_new(P(read_through), P(write_through), memory, P(&storage)));
    def.seed = 99;
    OK(vxr_source_open(&def, storage, blocks, &source));
    vxr_storage_free(storage);
    SWEEP(vxr_source_info(P(source), OUT(info)));
    CHECK(info.seed == 0 && info.has_spawn && info.max_y == 319);

    SWEEP(vxr_records_new(P(&records)));
    OK(vxr_records_add(records, "game/score", (const uint8_t *)"12", 2));
    SWEEP(vxr_storage_write(P(memory), P(records)));
    SWEEP(vxr_source_keep(P(source), P(records)));
    disk_trouble = "the disk is full";
    FAILS(vxr_source_flush(source), VXR_ERROR_IO, "the disk is full");
    disk_trouble = NULL;
    SWEEP(vxr_source_unsaved(P(source), P(&count)));
    CHECK(count > 0);
    SWEEP(vxr_source_flush(P(source)));
    OK(vxr_source_unsaved(source, &count));
    CHECK(count == 0);
    vxr_records_free(records);
    SWEEP_THEN(vxr_source_players(P(source), P(&records)), vxr_records_free(records));
    FAILS(vxr_storage_limit_size(memory, 1), VXR_ERROR_INVALID_ARGUMENT, "not a file");
    vxr_source_free(source);

    OK(vxr_source_open(NULL, memory, blocks, &source));
    SWEEP(vxr_source_load(P(source), wanted, P(&supply)));
    SWEEP(vxr_world_supply(P(world), P(supply)));
    OK(vxr_world_get_block(world, CELL(32, -64, 32), &block));
    CHECK(block == block_named(world, "bedrock"));
    vxr_supply_free(supply);
    wanted.column.x = 3;
    SWEEP(vxr_supply_new(wanted, P(cells), EXACT(4096), P(heights), EXACT(256), P(&supply)));
    OK(vxr_world_supply(world, supply));
    OK(vxr_world_get_block(world, CELL(48, -64, 32), &block));
    CHECK(block == 5);
    vxr_supply_free(supply);
    vxr_source_free(source);
    vxr_storage_free(memory);
    vxr_blocks_free(blocks);
    vxr_world_free(world);
}

void test_files(void) {
    java_worlds();
    models_and_the_export();
    a_save_in_a_file();
    a_source_on_a_hosts_store();
}
