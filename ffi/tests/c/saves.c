// Saves, worlds that save themselves, and the feed of changes.
#include <stdio.h>

#include "check.h"

static void a_save_in_a_file(void) {
    vxr_world *world = small_world(), *again;
    vxr_storage *storage, *second;
    uint8_t bytes[4096];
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
    // An import reads a copy of the open save, and leaves its lock in place.
    OK(vxr_world_new(NULL, &again));
    OK(vxr_world_import(again, NULL, "save.voxrt", NULL, 0, NULL));
    OK(vxr_world_section_bytes(again, SECTION(0, 0, 0), bytes, sizeof bytes, &size));
    vxr_world_free(again);
    FAILS(vxr_storage_open_file("save.voxrt", 0, &second), VXR_ERROR_IO, "has it open");
    vxr_storage_free(storage);
    OK(vxr_storage_open_file("save.voxrt", 0, &storage));
    OK(vxr_world_new(NULL, &again));
    SWEEP(vxr_world_load(P(again), P(storage)));
    SWEEP(vxr_world_section_bytes(P(world), SECTION(0, 0, 0), LIST(bytes, size)));
    OK(vxr_world_unload_section(again, SECTION(0, 0, 0), NULL));
    vxr_section_data data = {.struct_size = sizeof data, .bytes = bytes, .size = 9};
    FAILS(vxr_world_load_section(again, SECTION(0, 0, 0), &data), VXR_ERROR_DAMAGED, "damaged");
    data.size = size;
    OK(vxr_world_load_section(again, SECTION(0, 0, 0), &data));
    OK(vxr_world_update(world, NULL));
    OK(vxr_world_update(again, NULL));
    CHECK(take_hash(world) == take_hash(again));
    vxr_storage_free(storage);
    vxr_world_free(again);
    vxr_world_free(world);
}

static vxr_block block_at(vxr_world *world, vxr_block_pos cell) {
    vxr_block block;
    OK(vxr_world_get_block(world, cell, &block));
    return block;
}

static void a_save_loses_no_block(void) {
    vxr_world *world, *other;
    vxr_storage *storage;
    OK(vxr_storage_new(NULL, &storage));
    OK(vxr_world_new(NULL, &world));
    OK(vxr_world_set_block(world, CELL(1, 2, 3), 5, NULL));
    OK(vxr_world_save(world, storage));
    OK(vxr_world_unload_section(world, SECTION(0, 0, 0), NULL));
    OK(vxr_world_save(world, storage));
    OK(vxr_world_new(NULL, &other));
    FAILS(vxr_world_save(other, storage), VXR_ERROR_REFUSED, "neither loaded nor written");
    OK(vxr_world_load(other, storage));
    CHECK(block_at(other, CELL(1, 2, 3)) == 5);
    vxr_world_free(other);
    vxr_world_free(world);
    vxr_storage_free(storage);
}

// A host's store, here a storage in memory behind a disk that can be full.
static const char *disk_trouble;

// It finds every record whose key starts so, which does for `get` as well as for `list`.
static const char *look_through(void *memory, const char *prefix, vxr_found *found) {
    vxr_record records[64];
    size_t count;
    OK(vxr_storage_read(memory, prefix, records, 64, &count));
    for (size_t at = 0; at < count; at++) {
        SWEEP(vxr_found_add(P(found), P(records[at].key), P(records[at].value), records[at].size));
    }
    return NULL;
}

static const char *commit_through(void *memory, const vxr_record *puts, size_t put_count,
                                  const char *const *deletes, size_t delete_count) {
    if (!disk_trouble) OK(vxr_storage_commit(memory, puts, put_count, deletes, delete_count));
    return disk_trouble;
}

static void keys_are_put_read_and_deleted(void) {
    vxr_record puts[] = {{"game/score", (const uint8_t *)"12", 2}, {"game/turn", NULL, 0}},
               found[4];
    vxr_storage *memory;
    size_t count;
    OK(vxr_storage_new(NULL, &memory));
    SWEEP(vxr_storage_commit(P(memory), P(puts), 2, NULL, 0));
    SWEEP(vxr_storage_read(P(memory), P("game/"), LIST(found, count)));
    CHECK(count == 2 && !strcmp(found[0].key, "game/score") && found[0].value[1] == '2');
    SWEEP(vxr_storage_commit(P(memory), NULL, 0, P(&puts[0].key), 1));
    OK(vxr_storage_read(memory, "game/", found, 4, &count));
    CHECK(count == 1 && found[0].size == 0);
    FAILS(vxr_storage_limit_size(memory, 1), VXR_ERROR_INVALID_ARGUMENT, "not a file");
    vxr_storage_free(memory);
}

// A world of one section's height with a viewer at the origin, whose view is loaded.
static vxr_world *opened(const vxr_source_def *source) {
    vxr_world_def def;
    vxr_world *world;
    uint64_t viewer;
    OK(vxr_world_def_init(&def, sizeof def));
    def.min_y = -64, def.max_y = -49, def.meshing = 0;
    OK(vxr_world_open(&def, source, &world));
    OK(vxr_world_add_viewer(world, POINT(0, 0, 0), 2, 0, &viewer));
    OK(vxr_world_update(world, NULL));
    return world;
}

static void a_world_on_a_hosts_store(void) {
    SIZED(vxr_storage_def, store);
    SIZED(vxr_source_def, source);
    SIZED(vxr_world_stats, stats);
    const vxr_block_pos cell = {0, -64, 0};
    vxr_storage *memory;
    vxr_world *world;
    vxr_vec3 spawn;
    uint32_t status;
    SWEEP_THEN(vxr_world_open(NULL, DEF(source), P(&world)), vxr_world_free(world));
    OK(vxr_storage_new(NULL, &memory));
    store.userdata = memory;
    FAILS(vxr_storage_new(&store, &source.storage), VXR_ERROR_NULL_POINTER, "get");
    store.get = store.list = look_through, store.commit = commit_through;
    SWEEP_THEN(vxr_storage_new(&store, P(&source.storage)), vxr_storage_free(source.storage));
    OK(vxr_storage_new(&store, &source.storage));
    source.seed = 99;
    world = opened(&source);
    CHECK(block_at(world, cell) == block_named(world, "bedrock"));
    SWEEP(vxr_world_update_source(P(world), 0.001, MAYBE(&status)));
    SWEEP(vxr_world_set_spawn(P(world), POINT(1, 2, 3)));
    SWEEP(vxr_world_flush(P(world)));

    OK(vxr_world_set_block(world, cell, 5, NULL));
    disk_trouble = "the disk is full";
    FAILS(vxr_world_update(world, NULL), VXR_ERROR_IO, "the disk is full");
    FAILS(vxr_world_flush(world), VXR_ERROR_IO, "the disk is full");
    OK(vxr_world_get_stats(world, &stats));
    CHECK(stats.save_fails && stats.unsaved == 1 && stats.has_seed && stats.seed == 99);
    disk_trouble = NULL;
    OK(vxr_world_flush(world));
    vxr_world_free(world);

    source.seed = 98;
    FAILS(vxr_world_open(NULL, &source, &world), VXR_ERROR_INVALID_ARGUMENT, "seed 99");
    source.seed = 0;
    world = opened(&source);
    SWEEP(vxr_world_spawn(P(world), P(&spawn)));
    CHECK(block_at(world, cell) == 5 && spawn.z == 3);
    // Freeing commits too.
    OK(vxr_world_set_block(world, cell, 6, NULL));
    vxr_world_free(world);
    world = opened(&source);
    CHECK(block_at(world, cell) == 6);
    vxr_storage_free(source.storage);
    vxr_world_free(world);
    vxr_storage_free(memory);
}

static const char *one_pillar(void *heard, vxr_column_pos column, int32_t bottom, int32_t top,
                              vxr_block *cells) {
    (void)heard;
    for (int32_t y = bottom; y < top; y++) cells[(y - bottom) * VXR_SECTION_VOLUME] = 7;
    return column.x == 3 ? "here the map ends" : NULL;
}

static void hear(void *heard, vxr_result code, const char *message) {
    CHECK(code == VXR_ERROR_IO && strstr(message, "here the map ends"));
    ++*(int *)heard;
}

static void a_hosts_generator(void) {
    int heard = 0;
    SIZED(vxr_source_def, source);
    source.generate = one_pillar, source.on_error = hear, source.userdata = &heard;
    vxr_world *world = opened(&source);
    CHECK(block_at(world, CELL(16, -64, 0)) == 7 && block_at(world, CELL(17, -64, 0)) == 0);
    CHECK(block_at(world, CELL(48, -64, 0)) == VXR_BLOCK_UNKNOWN && heard == 1);
    vxr_world_free(world);
}

static void the_feed(void) {
    vxr_world *world = small_world();
    const vxr_block barrier = block_named(world, "barrier");
    vxr_change changes[2];
    vxr_feed *feed;
    size_t count;
    SWEEP(vxr_world_watch(P(world), P(&feed)));
    OK(vxr_world_set_block(world, CELL(5, 5, 5), barrier, NULL));
    const vxr_block red = block_named(world, "#ff0001");
    OK(vxr_world_fill(world, CELL(0, 64, 0), CELL(9, 69, 9), red));
    OK(vxr_world_unload_section(world, SECTION(0, -1, 0), NULL));
    SWEEP(vxr_feed_take(P(feed), P(changes), 2, EXACT(sizeof *changes), P(&count)));
    CHECK(count == 2 && changes[0].kind == VXR_CHANGE_BLOCK && changes[0].position.y == 5);
    CHECK(changes[0].before == VXR_BLOCK_AIR && changes[0].after == barrier);
    CHECK(changes[1].kind == VXR_CHANGE_TABLE && changes[1].blocks[0] == red);
    // It outlives its world.
    vxr_world_free(world);
    OK(vxr_feed_take(feed, changes, 2, sizeof *changes, &count));
    CHECK(changes[0].kind == VXR_CHANGE_LOADED && changes[0].cause == VXR_CAUSE_EDIT);
    CHECK(changes[1].kind == VXR_CHANGE_UNLOADED && changes[1].section.y == -1);
    OK(vxr_feed_take(feed, changes, 2, sizeof *changes, &count));
    CHECK(count == 0);
    vxr_feed_free(feed);
}

void test_saves(void) {
    a_save_in_a_file();
    a_save_loses_no_block();
    keys_are_put_read_and_deleted();
    a_world_on_a_hosts_store();
    a_hosts_generator();
    the_feed();
}
