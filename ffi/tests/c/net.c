// A server and two clients in one process.
#include "check.h"

static vxr_server *server;
static vxr_client *clients[2];
static uint64_t ids[2], lobby;
static vxr_world *lobby_world;
static vxr_server_hooks hooks;
static vxr_input idle = {.struct_size = sizeof idle, .has_pitch = 1, .pitch = 45};

// The kinds of event that have come, one bit each, and what the hooks have seen.
static uint32_t server_kinds, deed_kinds, client_kinds;
static int steps_seen, attempts_seen, digs_seen;

// There is room for only one item at a time, so that the rest must wait in their queues.
static void run(int ticks) {
    vxr_server_event happened;
    vxr_client_event told;
    vxr_message message;
    size_t count;
    while (ticks-- > 0) {
        for (int at = 0; at < 2; at++) {
            OK(vxr_client_frame(clients[at], 0.05, &idle, NULL));
            while (OK(vxr_client_take_messages(clients[at], &message, 1, &count)), count) {
                OK(vxr_server_receive(server, ids[at], message.data, message.size));
            }
        }
        OK(vxr_server_tick(server, NULL));
        while (OK(vxr_server_take_events(server, &happened, 1, sizeof happened, &count)), count) {
            server_kinds |= 1u << happened.kind;
            if (happened.kind == VXR_SERVER_DID) deed_kinds |= 1u << happened.deed->kind;
            CHECK(happened.kind != VXR_SERVER_CUSTOM ||
                  (happened.size == 2 && happened.bytes[1] == 'p'));
        }
        for (int at = 0; at < 2; at++) {
            while (OK(vxr_server_take_messages(server, ids[at], &message, 1, &count)), count) {
                SWEEP(vxr_client_receive(P(clients[at]), P(message.data), message.size));
            }
            while (OK(vxr_client_take_events(clients[at], &told, 1, sizeof told, &count)), count) {
                client_kinds |= 1u << told.kind;
                CHECK(told.kind != VXR_CLIENT_CHAT || !strcmp(told.text, "hello"));
            }
        }
    }
}

static const char *admit(void *userdata, const vxr_joiner *joiner) {
    CHECK(userdata == &hooks && joiner->client != 0 && strlen(joiner->name) == 3);
    CHECK(joiner->struct_size == sizeof *joiner && joiner->world == lobby);
    return joiner->token_size == 3 && !memcmp(joiner->token, "key", 3) ? NULL : "wrong token";
}

static vxr_bool allow(void *userdata, uint64_t client, uint64_t world, const vxr_deed *deed) {
    CHECK(userdata == &hooks && client != 0 && world != 0);
    return deed->kind != VXR_DEED_CHAT || strcmp(deed->text, "rude");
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

static uint32_t attempt(void *userdata, const vxr_attempt *attempt) {
    (void)userdata;
    attempts_seen += attempt->target && attempt->target->kind == VXR_HIT_BLOCK;
    return attempt->button == VXR_BUTTON_PICK ? VXR_VERDICT_CANCEL : VXR_VERDICT_ALLOW;
}

static vxr_bool mining(void *userdata, const vxr_mining_step *step) {
    (void)userdata;
    digs_seen++;
    return step->progress < 1;
}

static void start(vxr_blocks *blocks) {
    vxr_server_def server_def;
    vxr_client_def def;
    vxr_world_def world_def;
    vxr_world *world;
    vxr_vec3 spawn = {0.5, 4, 0.5};
    SWEEP(vxr_server_def_init(P(&server_def), EXACT(sizeof server_def)));
    SWEEP_THEN(vxr_server_new(DEF(server_def), P(&server)), vxr_server_free(server));
    OK(vxr_server_new(&server_def, &server));
    OK(vxr_world_def_init(&world_def, sizeof world_def));
    world_def.max_y = 15, world_def.meshing = 0, world_def.blocks = blocks;
    OK(vxr_world_new(&world_def, &lobby_world));
    SWEEP(vxr_server_add_world(P(server), P("lobby"), P(lobby_world), &spawn, &lobby));
    FAILS(vxr_server_add_world(server, "again", lobby_world, NULL, NULL),
          VXR_ERROR_INVALID_ARGUMENT, "already belongs");
    OK(vxr_world_fill(lobby_world, CELL(-8, 0, -8), CELL(7, 3, 7),
                      block_named(lobby_world, "stone")));
    OK(vxr_world_new(&world_def, &world));
    FAILS(vxr_server_add_world(server, "LOBBY", world, NULL, NULL), VXR_ERROR_INVALID_ARGUMENT,
          "already has");
    OK(vxr_server_add_world(server, "w0", world, NULL, NULL));
    vxr_world_free(world);

    SWEEP(vxr_client_def_init(P(&def), EXACT(sizeof def)));
    def.radius = 2, def.token = (const uint8_t *)"key", def.token_size = 3;
    SWEEP_THEN(vxr_client_new(DEF(def), P("Ada"), P(clients)), vxr_client_free(clients[0]));
    for (int at = 0; at < 2; at++) {
        OK(vxr_client_new(&def, at ? "Bob" : "Ada", &clients[at]));
        SWEEP(vxr_server_connect(P(server), P(&ids[at])));
        SWEEP(vxr_client_connect(P(clients[at])));
    }
    FAILS(vxr_client_respawn(clients[0]), VXR_ERROR_NOT_JOINED, "not joined");
    hooks = (vxr_server_hooks){sizeof hooks, {0}, &hooks, admit, allow, after_step};
    SWEEP(vxr_server_set_hooks(P(server), DEF(hooks)));
    run(10);
}

static void looking_around(vxr_client *client) {
    SIZED(vxr_client_state, state);
    SIZED(vxr_client_session, session);
    SIZED(vxr_player_info, info);
    SIZED(vxr_body, body);
    vxr_other_body others[4];
    uint64_t players[4], first;
    size_t count;
    SWEEP(vxr_server_teleport(P(server), ID(ids[1]), &POINT(-5, 4, -5)));
    SWEEP(vxr_server_players(P(server), LIST(players, count)));
    SWEEP(vxr_server_player(P(server), ID(players[1]), OUT(info)));
    CHECK(!strcmp(info.name, "Bob") && info.world == lobby && info.has_whole_view);
    CHECK(info.bytes_sent > 0);
    run(5);
    SWEEP(vxr_client_get_session(P(client), OUT(session)));
    SWEEP(vxr_client_get_state(P(client), OUT(state)));
    SWEEP(vxr_client_body(P(client), OUT(body)));
    CHECK(state.prediction == VXR_PREDICTION_PREDICTED && state.stats->tick > 0 && state.eye.y > 5);
    CHECK(steps_seen > 0 && body.speed == 2 && body.position.y == 4);
    OK(vxr_client_others(client, others, 4, sizeof *others, &count));
    CHECK(count == 1 && others[0].id == info.body && others[0].position.x < -1);
    // Each call's pointers outlast the other calls.
    CHECK(!strcmp(others[0].name, "Bob") && session.player_count == 2 && session.world_count == 2);
    CHECK(session.max_radius > 0 && !strcmp(session.worlds[0], "lobby") && !strcmp(session.world, "lobby"));
    body.position.x = 6;
    OK(vxr_world_add_body(lobby_world, &body, &first));
    vxr_body_info sheep = {.struct_size = sizeof sheep, .kind = "sheep"};
    OK(vxr_world_set_body_info(lobby_world, first, &sheep));
    run(3);
    OK(vxr_client_others(client, others, 4, sizeof *others, &count));
    CHECK(count == 2 && !strcmp(others[0].kind, "") && !strcmp(others[1].kind, "sheep"));
    SWEEP(vxr_client_others(P(client), RECORDS(others, count)));

    vxr_collider_options crate = {.struct_size = sizeof crate, .size = {1, 1, 1}, .has_size = 1};
    vxr_drawn_collider drawn[2];
    vxr_scene *scene;
    OK(vxr_world_scene(lobby_world, &scene));
    for (crate.id = 7; crate.id <= 8; crate.id++) {
        crate.position = POINT((double)crate.id, 20, 0);
        OK(vxr_scene_add_collider(scene, &crate, &first));
    }
    vxr_scene_free(scene);
    run(3);
    SWEEP(vxr_client_colliders(P(client), RECORDS(drawn, count)));
    CHECK(count == 2 && drawn[1].id == 8 && drawn[1].position.x == 8 && drawn[1].rotation.w == 1);
}

static void building(vxr_client *client) {
    vxr_client_hooks watching = {sizeof watching, {0}, NULL, attempt, mining};
    vxr_item lamp = {.struct_size = sizeof lamp, .block = "glowstone"};
    SIZED(vxr_item, item);
    SIZED(vxr_client_state, state);
    vxr_world *world;
    vxr_block block;
    SWEEP(vxr_client_world(P(client), P(&world)));
    SWEEP(vxr_client_set_hooks(P(client), DEF(watching)));
    SWEEP(vxr_client_set_active(P(client), 1));
    SWEEP(vxr_client_select(P(client), K(3)));
    SWEEP(vxr_client_set_item(P(client), K(3), IN(lamp)));
    SWEEP(vxr_server_set_item(P(server), ID(ids[0]), K(4), IN(lamp)));
    OK(vxr_client_get_state(client, &state));
    vxr_ray_hit hit = *state.target;
    SWEEP(vxr_client_set_button(P(client), K(VXR_BUTTON_USE), 1));
    OK(vxr_client_set_button(client, VXR_BUTTON_USE, 0));
    run(4);
    SWEEP(vxr_server_item(P(server), ID(ids[0]), K(3), OUT(item)));
    CHECK(!strcmp(item.block, "glowstone"));
    SWEEP(vxr_client_item(P(client), K(4), OUT(item)));
    CHECK(!strcmp(item.block, "glowstone"));
    OK(vxr_world_get_block(world, CELL(hit.position.x, 4, hit.position.z), &block));
    CHECK(attempts_seen == 1 && block == block_named(world, "glowstone"));

    SWEEP(vxr_server_set_mining(P(server), ID(ids[0]), 1));
    run(3);
    OK(vxr_client_set_button(client, VXR_BUTTON_ATTACK, 1));
    run(3);
    OK(vxr_client_get_state(client, &state));
    CHECK(digs_seen > 0 && state.has_dig && state.dig.block == block && state.selected == 3);
    OK(vxr_client_set_button(client, VXR_BUTTON_ATTACK, 0));
    CHECK(deed_kinds >> VXR_DEED_PLACE & 1 && client_kinds >> VXR_CLIENT_EDIT_ANSWERED & 1);
    vxr_world_free(world);
}

static void belongings(vxr_client *client) {
    vxr_item sand = {.struct_size = sizeof sand, .block = "sand", .count = 40};
    SIZED(vxr_item, item);
    SIZED(vxr_client_session, session);
    vxr_world_rules_def rules;
    SWEEP(vxr_world_rules_def_init(P(&rules), sizeof rules));
    SWEEP(vxr_server_set_world_rules(P(server), ID(1), DEF(rules)));
    rules.creative = 0;
    OK(vxr_server_set_world_rules(server, 1, &rules));
    OK(vxr_server_set_item(server, ids[0], 20, &sand));
    run(2);
    SWEEP(vxr_client_move_items(P(client), K(20), K(VXR_SLOT_COUNT - 1), 15));
    SWEEP(vxr_client_drop_items(P(client), K(20), 5));
    run(2);
    OK(vxr_server_item(server, ids[0], 20, &item));
    CHECK(item.count == 20);
    OK(vxr_client_item(client, VXR_SLOT_COUNT - 1, &item));
    CHECK(item.count == 15);
    OK(vxr_client_get_session(client, &session));
    CHECK(!session.is_creative);
    rules.creative = 1;
    OK(vxr_server_set_world_rules(server, 1, &rules));
    run(2);
}

static void showing(vxr_client *client) {
    static uint8_t skin[VXR_SHEET_BYTES], sheet[VXR_SHEET_BYTES];
    SIZED(vxr_camera_view, view);
    SIZED(vxr_figure_mesh, mesh);
    vxr_camera_def def;
    memset(skin, 255, sizeof skin);
    OK(vxr_camera_def_init(&def, sizeof def));
    SWEEP(vxr_client_set_camera(P(client), DEF(def)));
    def.mode = VXR_CAMERA_BEHIND;
    OK(vxr_client_set_camera(client, &def));
    SWEEP(vxr_client_set_skin(P(client), P(skin), sizeof skin));
    run(2);
    SWEEP(vxr_client_camera(P(client), OUT(view)));
    CHECK(!view.is_first_person && view.fov == 70);
    SWEEP(vxr_client_figures(P(client), OUT(mesh)));
    int is_worn = 0;
    for (size_t at = 0; at < mesh.batch_count; at++) {
        SWEEP(vxr_client_sheet(P(client), ID(mesh.batches[at].sheet), P(sheet), ROOM(sizeof sheet)));
        // The first pixel of a skin is clear, and the first of its face is not.
        is_worn |= sheet[3] == 0 && sheet[4 * (8 * VXR_SHEET_SIDE + 8)] == 255;
    }
    CHECK(is_worn && client_kinds >> VXR_CLIENT_SOUND & 1);
}

static void requests(vxr_client *client) {
    SIZED(vxr_step_events, events);
    SIZED(vxr_player_info, info);
    OK(vxr_client_chat(client, "rude"));
    SWEEP(vxr_client_chat(P(client), P("hello")));
    SWEEP(vxr_client_send_custom(P(client), P((const uint8_t *)"up"), 2));
    SWEEP(vxr_server_say(P(server), ID(ids[0]), P("hello")));
    SWEEP(vxr_server_send_custom(P(server), ID(ids[0]), P((const uint8_t *)"down"), 4));
    SWEEP(vxr_client_set_view(P(client), K(3), K(0)));
    SWEEP(vxr_client_toggle_flight(P(client)));
    SWEEP(vxr_client_frame(P(client), 0.01, IN(idle), MAYBE_OUT(events)));
    SWEEP(vxr_client_reset_input(P(client)));
    run(3);
    SWEEP(vxr_client_respawn(P(client)));
    OK(vxr_server_teleport(server, ids[1], NULL));
    run(3);
    SWEEP(vxr_client_rename(P(client), P("ADA")));
    run(3);
    OK(vxr_server_player(server, ids[0], &info));
    CHECK(!strcmp(info.name, "ADA") && client_kinds >> VXR_CLIENT_RENAMED & 1);
    OK(vxr_client_rename(client, "Ada"));
    SWEEP(vxr_client_change_world(P(client), P("w0")));
    run(3);
    OK(vxr_server_player(server, ids[0], &info));
    CHECK(info.world != lobby);
    SWEEP(vxr_server_move_to_world(P(server), ID(ids[0]), ID(lobby)));
    run(3);
    CHECK(server_kinds >> VXR_SERVER_CUSTOM & 1 && deed_kinds >> VXR_DEED_RESPAWN & 1);
    CHECK(client_kinds >> VXR_CLIENT_CUSTOM & 1 && client_kinds >> VXR_CLIENT_CHAT & 1);
}

static void streaming(void) {
    SIZED(vxr_source_def, source);
    SIZED(vxr_world_stats, stats);
    vxr_world *world;
    vxr_bool was_taken;
    uint64_t wild;
    size_t count;
    OK(vxr_storage_new(NULL, &source.storage));
    source.seed = 1;
    OK(vxr_world_open(NULL, &source, &world));
    OK(vxr_server_add_world(server, "wild", world, NULL, &wild));
    OK(vxr_server_move_to_world(server, ids[1], wild));
    run(1);
    OK(vxr_world_get_stats(world, &stats));
    CHECK(stats.sections > 0);
    vxr_world_free(world);
    SWEEP(vxr_server_flush(P(server)));
    OK(vxr_storage_read(source.storage, "player/", NULL, 0, &count));
    CHECK(count == 1);
    SWEEP(vxr_server_free_name(P(server), P("nobody"), MAYBE(&was_taken)));
    CHECK(!was_taken);
    vxr_storage_free(source.storage);
}

static void leaving(void) {
    vxr_server_event happened;
    vxr_client_event told;
    vxr_message message;
    uint64_t ticks;
    size_t count;
    OK(vxr_client_frame(clients[0], 0.05, &idle, NULL));
    SWEEP(vxr_client_take_messages(P(clients[0]), P(&message), 1, P(&count)));
    SWEEP(vxr_server_receive(P(server), ID(ids[0]), P(message.data), message.size));
    SWEEP(vxr_server_disconnect(P(server), ID(ids[0]), P("bedtime")));
    SWEEP(vxr_server_take_messages(P(server), ids[0], P(&message), 1, P(&count)));
    OK(vxr_client_receive(clients[0], message.data, message.size));
    SWEEP(vxr_client_take_events(P(clients[0]), P(&told), 1, EXACT(sizeof told), P(&count)));
    CHECK(count == 1 && told.kind == VXR_CLIENT_LEFT && !strcmp(told.reason, "bedtime"));
    OK(vxr_server_tick(server, NULL));
    SWEEP(vxr_server_take_events(P(server), P(&happened), 1, EXACT(sizeof happened), P(&count)));
    CHECK(count == 1 && happened.kind == VXR_SERVER_LEFT && !strcmp(happened.name, "Ada"));
    FAILS(vxr_server_receive(server, ids[1], (const uint8_t *)"\xff\xff", 2), VXR_ERROR_PROTOCOL,
          "");
    SWEEP(vxr_server_tick(P(server), MAYBE(&ticks)));
    CHECK(ticks > 30);
    SWEEP(vxr_client_disconnect(P(clients[1])));
}

void test_net(void) {
    vxr_blocks *blocks;
    OK(vxr_blocks_new(1, &blocks));
    start(blocks);
    looking_around(clients[0]);
    building(clients[0]);
    belongings(clients[0]);
    showing(clients[0]);
    requests(clients[0]);
    streaming();
    leaving();
    vxr_client_free(clients[0]);
    vxr_client_free(clients[1]);
    vxr_server_free(server);
    vxr_world_free(lobby_world);
    vxr_blocks_free(blocks);
}
