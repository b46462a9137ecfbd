// A host built with the header beside it, which must run with every later library. It leaves out
// the calls for which CHANGELOG.md has an upgrade step. Its structs are on the heap at exactly
// their size, so that a sanitiser sees any access past one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "voxrt.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define OK(call) CHECK((call) == VXR_OK)
#define NEW(type, name) type *name = sized(1, sizeof(type))
#define CELL(x, y, z) ((vxr_block_pos){x, y, z})

static void *records[32];
static size_t record_count;

static void fail(const char *what, int line) {
    fprintf(stderr, "line %d: %s\nlast error: %s\n", line, what, vxr_last_error());
    exit(1);
}

static void *sized(size_t count, uint32_t size) {
    char *array = records[record_count++] = calloc(count, size);
    for (size_t at = 0; at < count; at++) memcpy(array + at * size, &size, sizeof size);
    return array;
}

static void build_and_draw(vxr_world *world, vxr_blocks *blocks) {
    NEW(vxr_world_stats, stats);
    NEW(vxr_block_info, info);
    NEW(vxr_quads, quads);
    NEW(vxr_triangles, triangles);
    vxr_block lamp;
    vxr_light light;
    vxr_mesh *mesh;
    size_t count;
    CHECK(vxr_blocks_id(blocks, "lmap", &lamp) == VXR_ERROR_UNKNOWN_BLOCK);
    OK(vxr_blocks_id(blocks, "lamp", &lamp));
    OK(vxr_blocks_info(blocks, lamp, info));
    CHECK(info->emission == 12 && info->is_opaque_cube && info->layer == VXR_LAYER_OPAQUE);
    CHECK(vxr_world_set_block(world, CELL(0, 32, 0), lamp, NULL) == VXR_ERROR_OUT_OF_RANGE);
    OK(vxr_world_fill(world, CELL(1, 1, 1), CELL(14, 1, 14), lamp));
    OK(vxr_world_update(world, NULL));
    OK(vxr_world_get_light(world, CELL(8, 3, 8), &light));
    CHECK(light.block == 10 && light.sky == 15);
    OK(vxr_world_get_stats(world, stats));
    CHECK(stats->sections == 1 && stats->max_y == 31 && stats->sky);
    OK(vxr_world_take_meshes(world, &mesh, 1, &count));
    CHECK(count == 1);
    OK(vxr_mesh_quads(mesh, quads));
    OK(vxr_mesh_triangles(mesh, VXR_LAYER_OPAQUE, triangles));
    CHECK(quads->count >= 6 && triangles->index_count == 6 * quads->count);
    for (uint32_t at = 0; at < triangles->vertex_count; at++) {
        float y = triangles->positions[3 * at + 1];
        CHECK((y > 0.99f && y < 1.01f) || (y > 1.99f && y < 2.01f));
    }
    vxr_mesh_free(mesh);
}

static void jump(vxr_world *world) {
    NEW(vxr_body, body);
    NEW(vxr_ray, ray);
    NEW(vxr_ray_hit, hit);
    vxr_input *inputs = sized(2, sizeof *inputs);
    vxr_step_events *events = sized(2, sizeof *events);
    uint64_t ids[2];
    OK(vxr_body_init(body, sizeof *body));
    body->position = (vxr_vec3){8, 2, 8};
    for (int at = 0; at < 2; at++) OK(vxr_world_add_body(world, body, &ids[at]));
    for (int tick = 0; tick < 3; tick++) {
        inputs[1].jump = tick == 2;
        OK(vxr_world_step_all(world, 2, ids, inputs, sizeof *inputs, events, sizeof *events));
    }
    OK(vxr_world_get_body(world, ids[1], body));
    CHECK(!events[0].jumped && events[1].jumped && body->position.y == 2.41999998688697815);
    ray->origin = (vxr_vec3){8, 5, 8}, ray->direction.y = -1, ray->reach = 9;
    OK(vxr_world_raycast(world, ray, hit));
    CHECK(hit->kind == VXR_HIT_BLOCK && hit->distance == 3 && hit->normal.y == 1);
}

// Saves the world, and has a client stand on it.
static void share(vxr_world *world, vxr_blocks *blocks) {
    NEW(vxr_server_def, server_def);
    NEW(vxr_client_def, client_def);
    NEW(vxr_server_event, event);
    NEW(vxr_client_stats, stats);
    NEW(vxr_input, input);
    NEW(vxr_body, body);
    vxr_storage *storage;
    vxr_world *served;
    vxr_server *server;
    vxr_client *client;
    uint64_t home, id;
    const uint8_t *data;
    size_t size;
    OK(vxr_storage_new_memory(&storage));
    OK(vxr_world_save(world, storage));
    OK(vxr_server_def_init(server_def, sizeof *server_def));
    OK(vxr_server_new(server_def, &server));
    OK(vxr_server_add_world(server, "home", NULL, blocks, (vxr_vec3){8, 3, 8}, &home));
    OK(vxr_server_world(server, home, &served));
    OK(vxr_world_load(served, storage));
    vxr_world_free(served);
    OK(vxr_client_def_init(client_def, sizeof *client_def));
    client_def->radius = 2;
    OK(vxr_client_new(client_def, "Ada", &client));
    OK(vxr_server_connect(server, &id));
    OK(vxr_client_connect(client));
    for (int tick = 0; tick < 30; tick++) {
        OK(vxr_client_tick(client, input, NULL));
        while (OK(vxr_client_take_message(client, &data, &size)), data) {
            OK(vxr_server_receive(server, id, data, size));
        }
        OK(vxr_server_tick(server, NULL));
        if (tick == 0) OK(vxr_server_take_event(server, event));
        while (OK(vxr_server_take_message(server, id, &data, &size)), data) {
            OK(vxr_client_receive(client, data, size));
        }
    }
    CHECK(event->kind == VXR_SERVER_ENTERED && event->client == id && event->world == home);
    OK(vxr_client_get_stats(client, stats));
    OK(vxr_client_body(client, body));
    CHECK(stats->prediction == VXR_PREDICTION_PREDICTED && body->position.y == 2);
    vxr_client_free(client);
    vxr_server_free(server);
    vxr_storage_free(storage);
}

int main(void) {
    NEW(vxr_world_def, def);
    vxr_pack pack = {"lamp.json", "{\"blocks\": {\"lamp\": {\"emission\": 12}}}"};
    vxr_blocks *blocks;
    vxr_world *world;
    OK(vxr_blocks_new(&blocks));
    OK(vxr_blocks_load_packs(blocks, &pack, 1));
    OK(vxr_world_def_init(def, sizeof *def));
    def->max_y = 31;
    OK(vxr_world_new_with_blocks(def, blocks, &world));
    build_and_draw(world, blocks);
    jump(world);
    share(world, blocks);
    vxr_world_free(world);
    vxr_blocks_free(blocks);
    while (record_count > 0) free(records[--record_count]);
    return 0;
}
