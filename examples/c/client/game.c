#include "game.h"

#include <stdio.h>
#include <stdlib.h>

// NULL is the empty bucket.
static const char *const HOTBAR[HOTBAR_SLOTS] = {
    "stone", "oak_stairs", "oak_fence", "oak_door", "sand", "water", NULL, "torch", "glowstone",
};

void check(vxr_result result) {
    if (result != VXR_OK) {
        fprintf(stderr, "%s: %s\n", vxr_result_name(result), vxr_last_error());
        exit(1);
    }
}

static void start_server(Game *game, const uint64_t *seed, const char *save_path) {
    vxr_source_def source = {.struct_size = sizeof source, .has_seed = !!seed};
    if (seed) source.seed = *seed;
    if (save_path) check(vxr_storage_open_file(save_path, 1, &source.storage));
    // With more than one thread, the world generates and saves beside the frames.
    vxr_world_def def;
    check(vxr_world_def_init(&def, sizeof def));
    def.threads = 0;
    def.meshing = 0;
    vxr_world *world;
    check(vxr_world_open(&def, &source, &world));
    check(vxr_server_new(NULL, &game->server));
    check(vxr_server_add_world(game->server, "world", world, NULL, NULL));
    check(vxr_clock_new(&game->clock));
    // The server keeps both alive.
    vxr_world_free(world);
    vxr_storage_free(source.storage);
}

void game_start(Game *game, const uint64_t *seed, const char *save_path, uint32_t radius) {
    vxr_world_def world_def;
    vxr_client_def def;
    start_server(game, seed, save_path);
    check(vxr_world_def_init(&world_def, sizeof world_def));
    world_def.threads = 0;
    check(vxr_client_def_init(&def, sizeof def));
    def.radius = radius;
    def.world_def = &world_def;
    check(vxr_client_new(&def, "player", &game->client));
    check(vxr_client_world(game->client, &game->world));
    check(vxr_server_connect(game->server, &game->client_id));
    check(vxr_client_connect(game->client));
}

void game_load_resources(Game *game, const vxr_resource_pack *packs, size_t count) {
    vxr_resource_report report = {.struct_size = sizeof report};
    check(vxr_world_load_resources(game->world, packs, count, &report));
    for (size_t at = 0; at < report.problem_count; at++) {
        vxr_resource_problem problem = report.problems[at];
        fprintf(stderr, "%s: %s: %s\n", problem.pack, problem.file, problem.cause);
    }
    check(vxr_world_resources(game->world, &game->resources));
}

static void tick_server(Game *game) {
    vxr_server_event event;
    size_t count;
    check(vxr_server_tick(game->server, NULL));
    while (check(vxr_server_take_events(game->server, &event, 1, sizeof event, &count)), count) {
        if (event.kind == VXR_SERVER_FAILED) fprintf(stderr, "%s\n", event.error.message);
    }
}

// Over a network, these two loops would write to a socket and read from it.
static void carry_messages(Game *game) {
    vxr_server *server = game->server;
    vxr_message message;
    size_t count;
    while (check(vxr_client_take_messages(game->client, &message, 1, &count)), count) {
        check(vxr_server_receive(server, game->client_id, message.data, message.size));
    }
    while (check(vxr_server_take_messages(server, game->client_id, &message, 1, &count)), count) {
        check(vxr_client_receive(game->client, message.data, message.size));
    }
}

vxr_client_state game_state(Game *game) {
    vxr_client_state state = {.struct_size = sizeof state};
    check(vxr_client_get_state(game->client, &state));
    return state;
}

static void hold(Game *game, uint32_t slot, const char *block) {
    vxr_item item = {.struct_size = sizeof item, .block = block, .takes_fluid = !block};
    check(vxr_client_set_item(game->client, slot, &item));
}

static void pick(Game *game, vxr_block block) {
    vxr_blocks *blocks;
    char name[2049];
    size_t length;
    check(vxr_world_blocks(game->world, &blocks));
    check(vxr_blocks_name(blocks, block, name, sizeof name, &length));
    hold(game, game_state(game).selected, name);
    vxr_blocks_free(blocks);
}

static void handle_events(Game *game) {
    vxr_client_event event;
    size_t count;
    while (check(vxr_client_take_events(game->client, &event, 1, sizeof event, &count)), count) {
        switch (event.kind) {
        case VXR_CLIENT_JOINED:
            for (uint32_t slot = 0; slot < HOTBAR_SLOTS; slot++) hold(game, slot, HOTBAR[slot]);
            break;
        case VXR_CLIENT_ENTERED:
            game->has_new_world = game->has_new_blocks = 1;
            break;
        case VXR_CLIENT_BLOCKS_CHANGED:
            game->has_new_blocks = 1;
            break;
        case VXR_CLIENT_PICKED:
            pick(game, event.block);
            break;
        case VXR_CLIENT_LEFT:
            fprintf(stderr, "disconnected: %s\n", event.reason);
            exit(1);
        }
    }
}

void game_frame(Game *game, double seconds, const vxr_input *input) {
    uint32_t ticks;
    check(vxr_client_frame(game->client, seconds, input, NULL));
    check(vxr_clock_advance(game->clock, seconds, &ticks, NULL));
    carry_messages(game);
    while (ticks-- > 0) tick_server(game);
    carry_messages(game);
    handle_events(game);
    check(vxr_world_update_for(game->world, 0.004, NULL));
}

void game_end(Game *game) {
    check(vxr_server_flush(game->server));
    vxr_resources_free(game->resources);
    vxr_world_free(game->world);
    vxr_client_free(game->client);
    vxr_clock_free(game->clock);
    vxr_server_free(game->server);
}
