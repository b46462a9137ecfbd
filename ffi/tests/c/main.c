// Tests the C library as a user's program would call it. It writes files in the current folder.
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

// A short struct takes defaults, which may or may not suit the call.
#define OK_OR_INVALID (-1)
#define GUARD 0x5A

static struct {
    int spoiled, seen, is_over, calls;
    vxr_result expected;
    unsigned char *copy;
    size_t output_size;
} sweep;

void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, vxr_last_error());
        exit(1);
    }
}

void expect(vxr_result found, vxr_result expected, const char *what, const char *file, int line) {
    if (found != expected) {
        fprintf(stderr, "%s, not %s\n", vxr_result_name(found), vxr_result_name(expected));
    }
    check(found == expected, what, file, line);
}

void sweep_begin(void) {
    sweep.spoiled = -1;
    sweep.is_over = 0;
}

int sweep_next(void) {
    sweep.spoiled++;
    sweep.seen = 0;
    sweep.expected = VXR_OK;
    return !sweep.is_over;
}

int sweep_spoils(vxr_result expected) {
    if (sweep.seen++ != sweep.spoiled) return 0;
    sweep.expected = expected;
    return 1;
}

// The copy has exactly the size that it claims, so that a checker sees any access past it.
static void *resized(void *record, size_t size, uint32_t claimed, int filling) {
    size_t room = claimed < 4 ? 4 : claimed;
    sweep.copy = malloc(room);
    memset(sweep.copy, filling, room);
    memcpy(sweep.copy, record, size < room ? size : room);
    memcpy(sweep.copy, &claimed, 4);
    return sweep.copy;
}

void *sweep_struct(void *record, size_t size, int is_input, vxr_result if_null) {
    uint32_t longer = (uint32_t)size + 16;
    CHECK(*(uint32_t *)record == size);
    if (sweep_spoils(if_null)) return NULL;
    if (sweep_spoils(VXR_ERROR_INVALID_ARGUMENT)) return resized(record, size, 0, 0);
    if (sweep_spoils(is_input ? OK_OR_INVALID : VXR_OK)) return resized(record, size, 4, 0);
    if (sweep_spoils(is_input ? OK_OR_INVALID : VXR_OK)) return resized(record, size, 8, 0);
    if (sweep_spoils(VXR_OK)) return resized(record, size, longer, 0);
    if (sweep_spoils(is_input ? VXR_ERROR_UNSUPPORTED : VXR_OK)) {
        sweep.output_size = is_input ? 0 : longer;
        return resized(record, size, longer, GUARD);
    }
    return record;
}

int sweep_judge(vxr_result found, const char *what, const char *file, int line) {
    if (sweep.expected == OK_OR_INVALID) {
        sweep.expected = found == VXR_OK ? VXR_OK : VXR_ERROR_INVALID_ARGUMENT;
    }
    expect(found, sweep.expected, what, file, line);
    // A field that a later release would fill reads as 0.
    check(!sweep.output_size || sweep.copy[sweep.output_size - 1] == 0, what, file, line);
    free(sweep.copy);
    sweep.copy = NULL;
    sweep.output_size = 0;
    sweep.is_over = sweep.spoiled >= sweep.seen;
    sweep.calls++;
    return found == VXR_OK;
}

vxr_block block_named(vxr_world *world, const char *name) {
    vxr_block block;
    OK(vxr_world_resolve_block(world, name, &block));
    return block;
}

vxr_world *small_world(void) {
    vxr_world *world;
    OK(vxr_world_new(NULL, &world));
    OK(vxr_world_fill(world, CELL(-16, -2, -16), CELL(15, -1, 15), block_named(world, "stone")));
    OK(vxr_world_set_block(world, CELL(0, 0, 0), block_named(world, "torch"), NULL));
    OK(vxr_world_set_block(world, CELL(8, 0, 8), block_named(world, "water"), NULL));
    OK(vxr_world_set_block(world, CELL(9, 0, 1), block_named(world, "red_stained_glass"), NULL));
    return world;
}

uint64_t take_hash(vxr_world *world) {
    uint64_t hash = 0, digest;
    vxr_mesh *mesh;
    size_t count;
    while (OK(vxr_world_take_meshes(world, &mesh, 1, &count)), count > 0) {
        OK(vxr_mesh_digest(mesh, &digest));
        hash += digest;
        vxr_mesh_free(mesh);
    }
    return hash;
}

int main(void) {
    test_rules();
    test_blocks();
    test_world();
    test_biomes();
    test_meshes();
    test_physics();
    test_paths();
    test_bodies();
    test_updates();
    test_files();
    test_models();
    test_resources();
    test_saves();
    test_figures();
    test_net();
    test_guest();
    test_remote_guest();
    printf("passed, with %d calls in sweeps\n", sweep.calls);
    return 0;
}
