// A server and two clients in one process.
#include "check.h"

static vxr_server *server;
static vxr_client *clients[2];
static uint64_t ids[2], lobby;
static vxr_server_hooks hooks;
static vxr_input idle = {.struct_size = sizeof idle, .has_pitch = 1, .pitch = 45};

// The kinds of event that have come, one bit each, and what the hooks have seen.
static uint32_t server_kinds, client_kinds;
static int steps_seen, attempts_seen, digs_seen;

static void run(int ticks) {
    SIZED(vxr_server_event, happened);
    SIZED(vxr_client_event, told);
    const uint8_t *data;
    size_t size;
    while (ticks-- > 0) {
        for (int at = 0; at < 2; at++) {
            OK(vxr_client_tick(clients[at], &idle, NULL));
            while (OK(vxr_client_take_message(clients[at], &data, &size)), data) {
                OK(vxr_server_receive(server, ids[at], data, size));
            }
        }
        OK(vxr_server_tick(server, &hooks));
        while (OK(vxr_server_take_event(server, &happened)), happened.kind != VXR_SERVER_NONE) {
            server_kinds |= 1u << happened.kind;
            CHECK(happened.kind != VXR_SERVER_CUSTOM ||
                  (happened.size == 2 && happened.bytes[1] == 'p'));
        }
        for (int at = 0; at < 2; at++) {
            while (OK(vxr_server_take_message(server, ids[at], &data, &size)), data) {
                SWEEP(vxr_client_receive(P(clients[at]), P(data), size));
            }
            while (OK(vxr_client_take_event(clients[at], &told)), told.kind != VXR_CLIENT_NONE) {
                client_kinds |= 1u << told.kind;
                CHECK(told.kind != VXR_CLIENT_CHAT || !strcmp(told.text, "hello"));
            }
        }
    }
}

static const char *admit(void *userdata, uint64_t client, const char *name, uint64_t world,
                         const uint8_t *token, size_t token_size) {
    CHECK(userdata == &hooks && client != 0 && strlen(name) == 3 && world == lobby);
    return token_size == 3 && !memcmp(token, "key", 3) ? NULL : "wrong token";
}

static vxr_bool allow(void *userdata, const vxr_server_event *deed) {
    (void)userdata;
    return deed->kind != VXR_SERVER_CHAT || strcmp(deed->text, "rude");
}

static void after_step(void *userdata, uint64_t client, const vxr_world *world, vxr_body *body,
                       const vxr_step_events *events) {
    vxr_block block;
    (void)userdata, (void)client;
    OK(vxr_world_get_block(world, CELL(0, 0, 0), &block));
    FAILS(vxr_server_tick(server, NULL), VXR_ERROR_BUSY, "another call");
    CHECK(events->struct_size == sizeof *events);
    body->speed = 2;
    steps_seen++;
}

static uint32_t attempt(void *userdata, uint32_t button, uint32_t hand, vxr_bool held,
                        const vxr_ray_hit *target) {
    (void)userdata, (void)hand, (void)held;
    attempts_seen += target->kind == VXR_HIT_BLOCK;
    return button == VXR_BUTTON_PICK ? VXR_VERDICT_CANCEL : VXR_VERDICT_ALLOW;
}

static vxr_bool mining(void *userdata, const vxr_block_pos *position, uint32_t face,
                       vxr_bool starts, float progress) {
    (void)userdata, (void)position, (void)face, (void)starts;
    digs_seen++;
    return progress < 1;
}

static void start(vxr_blocks *blocks) {
    vxr_server_def server_def;
    vxr_client_def def;
    vxr_world_def world_def;
    vxr_world *world;
    uint64_t found;
    size_t count;
    char name[] = "w0", spelling[8];
    SWEEP(vxr_server_def_init(P(&server_def), EXACT(sizeof server_def)));
    SWEEP_THEN(vxr_server_new(DEF(server_def), P(&server)), vxr_server_free(server));
    OK(vxr_server_new(&server_def, &server));
    OK(vxr_world_def_init(&world_def, sizeof world_def));
    world_def.max_y = 15, world_def.meshing = 0;
    OK(vxr_server_add_world(server, "lobby", &world_def, blocks, POINT(0.5, 4, 0.5), &lobby));
    SWEEP_THEN(vxr_server_add_world(P(server), P(name), DEF(world_def), P(blocks), POINT(0, 0, 0),
                                    P(&found)),
               name[1]++);
    SWEEP(vxr_server_find_world(P(server), P("LOBBY"), P(&found)));
    SWEEP(vxr_server_world_name(P(server), ID(found), LIST(spelling, count)));
    CHECK(!strcmp(spelling, "lobby"));
    SWEEP(vxr_server_world(P(server), ID(found), P(&world)));
    OK(vxr_world_fill(world, CELL(-8, 0, -8), CELL(7, 3, 7), block_named(world, "stone")));
    vxr_world_free(world);

    SWEEP(vxr_client_def_init(P(&def), EXACT(sizeof def)));
    def.radius = 2, def.token = (const uint8_t *)"key", def.token_size = 3, def.blocks = blocks;
    SWEEP_THEN(vxr_client_new(DEF(def), P("Ada"), P(clients)), vxr_client_free(clients[0]));
    for (int at = 0; at < 2; at++) {
        OK(vxr_client_new(&def, at ? "Bob" : "Ada", &clients[at]));
        SWEEP(vxr_server_connect(P(server), P(&ids[at])));
        SWEEP(vxr_client_connect(P(clients[at])));
    }
    FAILS(vxr_client_respawn(clients[0]), VXR_ERROR_NOT_JOINED, "not joined");
    hooks = (vxr_server_hooks){sizeof hooks, 0, &hooks, admit, allow, after_step};
    run(10);
}

static void looking_around(vxr_client *client) {
    SIZED(vxr_client_stats, stats);
    SIZED(vxr_player_info, info);
    SIZED(vxr_body, body);
    vxr_other_body others[4];
    vxr_world *world;
    vxr_vec3 eye;
    uint64_t players[4], first;
    size_t count;
    char name[40];
    SWEEP(vxr_server_teleport(P(server), ID(ids[1]), POINT(-5, 4, -5)));
    SWEEP(vxr_server_players(P(server), LIST(players, count)));
    SWEEP(vxr_server_name(P(server), ID(players[1]), LIST(name, count)));
    SWEEP(vxr_server_player_info(P(server), ID(ids[1]), OUT(info)));
    CHECK(!strcmp(name, "Bob") && info.world == lobby && info.has_whole_view &&
          info.bytes_sent > 0);
    run(5);
    SWEEP(vxr_client_get_stats(P(client), OUT(stats)));
    CHECK(stats.prediction == VXR_PREDICTION_PREDICTED && stats.players == 2 && stats.worlds > 1);
    SWEEP(vxr_client_body(P(client), OUT(body)));
    SWEEP(vxr_client_eye(P(client), P(&eye)));
    CHECK(steps_seen > 0 && body.speed == 2 && body.position.y == 4 && eye.y > 5);
    OK(vxr_client_others(client, others, 4, sizeof *others, &count));
    CHECK(count == 1 && others[0].id == info.body && others[0].position.x < -1);
    SWEEP(vxr_client_other_name(P(client), ID(info.body), LIST(name, count)));
    CHECK(!strcmp(name, "Bob"));
    SWEEP(vxr_client_player_name(P(client), K(0), LIST(name, count)));
    SWEEP(vxr_client_world_name(P(client), K(0), LIST(name, count)));
    CHECK(!strcmp(name, "lobby"));
    OK(vxr_server_world(server, lobby, &world));
    body.position.x = 6;
    OK(vxr_world_add_body(world, &body, &first));
    run(3);
    SWEEP(vxr_client_others(P(client), RECORDS(others, count)));
    vxr_world_free(world);
}

static void building(vxr_client *client) {
    vxr_client_hooks watching = {sizeof watching, 0, NULL, attempt, mining};
    vxr_item lamp = {.struct_size = sizeof lamp, .block = "glowstone"};
    SIZED(vxr_item, item);
    SIZED(vxr_ray_hit, hit);
    SIZED(vxr_hands, hands);
    vxr_world *world;
    vxr_block block;
    SWEEP(vxr_client_world(P(client), P(&world)));
    SWEEP(vxr_client_set_hooks(P(client), DEF(watching)));
    SWEEP(vxr_client_set_active(P(client), 1));
    SWEEP(vxr_client_select(P(client), K(3)));
    SWEEP(vxr_client_set_item(P(client), K(3), IN(lamp)));
    SWEEP(vxr_server_set_item(P(server), ID(ids[0]), K(4), IN(lamp)));
    SWEEP(vxr_client_target(P(client), OUT(hit)));
    SWEEP(vxr_client_press(P(client), K(VXR_BUTTON_USE)));
    SWEEP(vxr_client_release(P(client), K(VXR_BUTTON_USE)));
    run(4);
    SWEEP(vxr_server_item(P(server), ID(ids[0]), K(3), OUT(item)));
    CHECK(!strcmp(item.block, "glowstone"));
    SWEEP(vxr_client_item(P(client), K(4), OUT(item)));
    CHECK(!strcmp(item.block, "glowstone"));
    OK(vxr_world_get_block(world, CELL(hit.position.x, 4, hit.position.z), &block));
    CHECK(attempts_seen == 1 && block == block_named(world, "glowstone"));

    SWEEP(vxr_server_set_mining(P(server), ID(ids[0]), 1));
    run(3);
    OK(vxr_client_press(client, VXR_BUTTON_ATTACK));
    run(3);
    SWEEP(vxr_client_hands(P(client), OUT(hands)));
    CHECK(digs_seen > 0 && hands.is_digging && hands.dig_block == block && hands.selected == 3);
    OK(vxr_client_release(client, VXR_BUTTON_ATTACK));
    CHECK(server_kinds >> VXR_SERVER_PLACE & 1 && client_kinds >> VXR_CLIENT_EDIT_ANSWERED & 1);
    vxr_world_free(world);
}

static void requests(vxr_client *client) {
    SIZED(vxr_step_events, events);
    SIZED(vxr_player_info, info);
    OK(vxr_client_chat(client, "rude"));
    SWEEP(vxr_client_chat(P(client), P("hello")));
    SWEEP(vxr_client_send_custom(P(client), P((const uint8_t *)"up"), 2));
    SWEEP(vxr_server_say(P(server), ID(ids[0]), P("hello")));
    SWEEP(vxr_server_send_custom(P(server), ID(ids[0]), P((const uint8_t *)"down"), 4));
    SWEEP(vxr_client_load_pack(P(client), P("{\"blocks\": {\"own\": {}}}")));
    SWEEP(vxr_client_set_view(P(client), K(3), K(0)));
    SWEEP(vxr_client_toggle_flight(P(client)));
    SWEEP(vxr_client_frame(P(client), 0.01, IN(idle), MAYBE_OUT(events)));
    SWEEP(vxr_client_tick(P(client), IN(idle), MAYBE_OUT(events)));
    SWEEP(vxr_client_reset_input(P(client)));
    run(3);
    SWEEP(vxr_client_respawn(P(client)));
    SWEEP(vxr_server_respawn(P(server), ID(ids[1])));
    run(3);
    SWEEP(vxr_client_change_world(P(client), P("w0")));
    run(3);
    OK(vxr_server_player_info(server, ids[0], &info));
    CHECK(info.world != lobby);
    SWEEP(vxr_server_move_to_world(P(server), ID(ids[0]), ID(lobby)));
    run(3);
    CHECK(server_kinds >> VXR_SERVER_CUSTOM & 1 && server_kinds >> VXR_SERVER_RESPAWN & 1);
    CHECK(client_kinds >> VXR_CLIENT_CUSTOM & 1 && client_kinds >> VXR_CLIENT_CHAT & 1);
}

static void streaming(vxr_blocks *blocks) {
    SIZED(vxr_source_def, source);
    SIZED(vxr_world_stats, stats);
    vxr_records *players;
    vxr_world *world;
    vxr_bool was_taken;
    uint64_t wild;
    size_t count;
    OK(vxr_storage_new_memory(&source.storage));
    source.seed = 1;
    SWEEP(vxr_server_open_world(P(server), P("wild"), NULL, blocks, &source, P(&wild)));
    FAILS(vxr_server_open_world(server, "WILD", NULL, blocks, &source, &wild),
          VXR_ERROR_INVALID_ARGUMENT, "already has");
    OK(vxr_server_move_to_world(server, ids[1], wild));
    run(1);
    OK(vxr_server_world(server, wild, &world));
    OK(vxr_world_get_stats(world, &stats));
    CHECK(stats.sections > 0);
    OK(vxr_world_close(world));
    SWEEP(vxr_server_flush(P(server)));
    OK(vxr_storage_list(source.storage, "player/", &players));
    OK(vxr_records_count(players, &count));
    CHECK(count == 1);
    SWEEP(vxr_server_free_name(P(server), P("nobody"), MAYBE(&was_taken)));
    CHECK(!was_taken);
    vxr_records_free(players);
    vxr_storage_free(source.storage);
}

static void leaving(void) {
    SIZED(vxr_server_event, happened);
    SIZED(vxr_client_event, told);
    const uint8_t *data;
    size_t size;
    OK(vxr_client_tick(clients[0], &idle, NULL));
    SWEEP(vxr_client_take_message(P(clients[0]), P(&data), P(&size)));
    SWEEP(vxr_server_receive(P(server), ID(ids[0]), P(data), size));
    SWEEP(vxr_server_disconnect(P(server), ID(ids[0]), P("bedtime")));
    SWEEP(vxr_server_take_message(P(server), ids[0], P(&data), P(&size)));
    OK(vxr_client_receive(clients[0], data, size));
    OK(vxr_client_take_event(clients[0], &told));
    CHECK(told.kind == VXR_CLIENT_LEFT && !strcmp(told.text, "bedtime"));
    OK(vxr_server_tick(server, NULL));
    OK(vxr_server_take_event(server, &happened));
    CHECK(happened.kind == VXR_SERVER_LEFT && !strcmp(happened.name, "Ada"));
    FAILS(vxr_server_receive(server, ids[1], (const uint8_t *)"\xff\xff", 2), VXR_ERROR_PROTOCOL,
          "");
    SWEEP(vxr_server_tick(P(server), DEF(hooks)));
    SWEEP(vxr_server_take_event(P(server), OUT(happened)));
    SWEEP(vxr_client_take_event(P(clients[0]), OUT(told)));
    SWEEP(vxr_client_disconnect(P(clients[1])));
}

void test_net(void) {
    vxr_blocks *blocks;
    OK(vxr_blocks_new_builtin(&blocks));
    start(blocks);
    looking_around(clients[0]);
    building(clients[0]);
    requests(clients[0]);
    streaming(blocks);
    leaving();
    vxr_client_free(clients[0]);
    vxr_client_free(clients[1]);
    vxr_server_free(server);
    vxr_blocks_free(blocks);
}
