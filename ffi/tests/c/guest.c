// A guest with worlds and rules of its own, and its host, which take turns in one process.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "host.h"

#define BRIDGE "bridge"
// The world ids for which the game fails, and for which it forgets to add a world.
#define BROKEN_WORLD 13
#define EMPTY_WORLD 14
// The one whose save has a limit on its size.
#define SMALL_WORLD 15

typedef struct game {
    vxr_guest *guest;
    // A view of the world that was opened last.
    vxr_world *world;
    int may_build, refusals;
} game;

static game it;
static test_host host;
// Those of the world that is open.
static vxr_server *server;
static vxr_client *client;
// The kinds of event that have come, one bit each.
static uint32_t guest_kinds, server_kinds, client_kinds;
static uint64_t open_id;
static vxr_storage *small_save;

static vxr_bool allow(void *userdata, uint64_t player, uint64_t world, const vxr_deed *deed) {
    (void)player, (void)world;
    return deed->kind != VXR_DEED_PLACE || ((game *)userdata)->may_build;
}

static vxr_result open_world(void *userdata, uint64_t world_id, vxr_server *new_server) {
    game *mine = userdata;
    char path[32];
    snprintf(path, sizeof path, "level-%llu.voxrt", (unsigned long long)world_id);
    vxr_source_def source = {.struct_size = sizeof source};
    vxr_server_hooks hooks = {.struct_size = sizeof hooks, .userdata = mine, .allow = allow};
    vxr_world_free(mine->world);
    mine->world = NULL;
    vxr_result result = vxr_storage_open_file(path, 1, &source.storage);
    if (result == VXR_OK) result = vxr_world_open(NULL, &source, &mine->world);
    if (result == VXR_OK)
        result = vxr_server_add_world(new_server, "level", mine->world, NULL, NULL);
    if (result == VXR_OK) result = vxr_server_set_hooks(new_server, &hooks);
    vxr_storage_free(source.storage);
    return result;
}

// A hook also tries what it must not: an edit then would go to a server that is not the real one.
static vxr_bool allow_and_meddle(void *userdata, uint64_t player, uint64_t world,
                                 const vxr_deed *deed) {
    FAILS(vxr_world_set_block(it.world, CELL(0, 5, 0), 1, NULL), VXR_ERROR_BUSY, "a step");
    FAILS(vxr_client_select(client, 0), VXR_ERROR_BUSY, "a step");
    FAILS(vxr_guest_step(it.guest, NULL), VXR_ERROR_BUSY, "another call");
    const vxr_bool is_allowed = allow(userdata, player, world, deed);
    it.refusals += !is_allowed;
    return is_allowed;
}

static vxr_result open_or_fail(void *userdata, uint64_t world_id, vxr_server *new_server) {
    vxr_storage *none;
    FAILS(vxr_guest_flush(it.guest), VXR_ERROR_BUSY, "another call");
    if (world_id == EMPTY_WORLD) return VXR_OK;
    if (world_id == SMALL_WORLD) {
        vxr_source_def source = {.struct_size = sizeof source, .storage = small_save};
        vxr_world_free(it.world);
        OK(vxr_world_open(NULL, &source, &it.world));
        return vxr_server_add_world(new_server, "small", it.world, NULL, NULL);
    }
    OK(open_world(userdata, world_id, new_server));
    return world_id == BROKEN_WORLD ? vxr_storage_open_file("absent.voxrt", 0, &none) : VXR_OK;
}

static void take_handles(void) {
    vxr_server_free(server);
    vxr_client_free(client);
    OK(vxr_guest_server(it.guest, &server));
    OK(vxr_guest_client(it.guest, &client));
}

static void note(const vxr_guest_event *event) {
    guest_kinds |= 1u << event->kind;
    if (event->kind == VXR_GUEST_OPENED) {
        CHECK(HAS(guest_kinds, VXR_GUEST_LINKED));
        open_id = event->world_id;
        take_handles();
    }
    if (event->kind == VXR_GUEST_CUSTOM) {
        CHECK(!strcmp(event->name, "test:ping") && event->size == 3 && event->bytes[2] == 'c');
    }
    if (event->kind == VXR_GUEST_BLOW) {
        CHECK(event->actor == 5 && event->direction.z == 1 && !strcmp(event->name, "club"));
        CHECK(event->knockback == 0.25f && event->strength == 2);
    }
    if (event->kind == VXR_GUEST_UNLINKED) CHECK(event->ending == VXR_ENDING_EXIT);
    if (event->kind == VXR_GUEST_PROBLEM) check(0, event->text, __FILE__, __LINE__);
}

static void take_events(void) {
    vxr_guest_event event;
    vxr_server_event happened;
    vxr_client_event told;
    size_t count;
    while (OK(vxr_guest_take_events(it.guest, &event, 1, sizeof event, &count)), count)
        note(&event);
    if (!server) return;
    while (OK(vxr_server_take_events(server, &happened, 1, sizeof happened, &count)), count) {
        server_kinds |= 1u << happened.kind;
    }
    while (OK(vxr_client_take_events(client, &told, 1, sizeof told, &count)), count) {
        client_kinds |= 1u << told.kind;
    }
}

static void play(void) {
    run_frame(&host);
    OK(vxr_guest_step(it.guest, NULL));
    take_events();
    OK(vxr_guest_wait(it.guest));
}

static vxr_block block_at(vxr_block_pos cell) {
    vxr_block block;
    OK(vxr_world_get_block(it.world, cell, &block));
    return block;
}

static vxr_item item_in(uint32_t slot) {
    SIZED(vxr_item, item);
    OK(vxr_client_item(client, slot, &item));
    return item;
}

static void enter_level(uint64_t id) {
    HOST_OK(vxh_host_enter_level(host.host, id));
    send_level(&host);
    UNTIL(open_id == id && is_on_floor(&host), play());
}

static void a_bad_def_is_refused(vxr_guest_def def) {
    const char *const ten[10] = {"", "", "", "", "", "", "", "", "", ""};
    vxr_tool tools[2] = {def.tools[0], def.tools[0]};
    vxr_server_def server_def;
    vxr_guest *guest;
    def.tools = tools, def.tool_count = 2;
    FAILS(vxr_guest_open(&def, BRIDGE, &guest), VXR_ERROR_INVALID_ARGUMENT, "`id` of its own");
    def.tool_count = 1, tools[0].strength = NAN;
    FAILS(vxr_guest_open(&def, BRIDGE, &guest), VXR_ERROR_INVALID_ARGUMENT, "`strength`");
    def.tool_count = 0, def.hotbar = ten, def.hotbar_count = 10;
    FAILS(vxr_guest_open(&def, BRIDGE, &guest), VXR_ERROR_INVALID_ARGUMENT, "9 slots");
    def.hotbar_count = 9, def.name = "";
    FAILS(vxr_guest_open(&def, BRIDGE, &guest), VXR_ERROR_INVALID_ARGUMENT, "name");
    OK(vxr_server_def_init(&server_def, sizeof server_def));
    def.name = NULL, def.server_def = &server_def, server_def.reach = NAN;
    FAILS(vxr_guest_open(&def, BRIDGE, &guest), VXR_ERROR_INVALID_ARGUMENT, "reach");
}

static void start(void) {
    const vxr_tool wand = {"wand", 42, VXR_TOOL_BLADE, 3, 0.5f};
    const char *const hotbar[] = {"stone", "", "wand"};
    vxr_client_def client_def;
    vxr_guest *second;
    vxr_guest_event events[2];
    vxr_bool has_finished = 1;
    size_t count;
    OK(vxr_client_def_init(&client_def, sizeof client_def));
    client_def.radius = client_def.vertical_radius = 2;
    vxr_guest_def def = {.struct_size = sizeof def, .open_world = open_or_fail, .userdata = &it};
    def.name = "Ada", def.client_def = &client_def;
    def.tools = &wand, def.tool_count = 1;
    def.hotbar = hotbar, def.hotbar_count = 3;
    a_bad_def_is_refused(def);
    SWEEP_THEN(vxr_guest_open(DEF(def), P(BRIDGE), P(&second)), vxr_guest_free(second));
    OK(vxr_guest_open(&def, BRIDGE, &it.guest));
    FAILS(vxr_guest_open(&def, BRIDGE, &second), VXR_ERROR_TAKEN, "another guest");
    CHECK(!strcmp(vxr_result_name(VXR_ERROR_TAKEN), "VXR_ERROR_TAKEN"));

    SWEEP(vxr_guest_step(P(it.guest), MAYBE(&has_finished)));
    SWEEP(vxr_guest_wait(P(it.guest)));
    SWEEP(vxr_guest_take_events(P(it.guest), P(events), 2, EXACT(sizeof *events), P(&count)));
    SWEEP(vxr_guest_server(P(it.guest), P(&server)));
    SWEEP(vxr_guest_client(P(it.guest), P(&client)));
    SWEEP(vxr_guest_flush(P(it.guest)));
    CHECK(!has_finished && count == 0 && !server && !client);
    FAILS(vxr_guest_send_custom(it.guest, "test:early", NULL, 0), VXR_ERROR_UNLINKED, "no host");
    FAILS(vxr_guest_connect(it.guest), VXR_ERROR_INVALID_ARGUMENT, "no server elsewhere");
}

static void the_player_arrives(void) {
    SIZED(vxr_player_info, info);
    uint64_t player;
    size_t count;
    open_host(&host, BRIDGE);
    UNTIL(HAS(host.kinds, VXH_EVENT_LINKED), play());
    send_level(&host);
    UNTIL(is_on_floor(&host) && item_in(2).id == 42, play());
    CHECK(open_id == 7 && !strcmp(item_in(0).block, "stone") && item_in(1).count == 0);
    CHECK(HAS(server_kinds, VXR_SERVER_ENTERED) && HAS(client_kinds, VXR_CLIENT_JOINED));
    OK(vxr_server_players(server, &player, 1, &count));
    OK(vxr_server_player(server, player, &info));
    CHECK(!strcmp(info.name, "Ada"));
}

static void only_the_guest_keeps_time(void) {
    SIZED(vxr_input, input);
    vxr_message message;
    size_t count;
    FAILS(vxr_server_tick(server, NULL), VXR_ERROR_INVALID_ARGUMENT, "a guest");
    FAILS(vxr_client_frame(client, 1, &input, NULL), VXR_ERROR_INVALID_ARGUMENT, "a guest");
    FAILS(vxr_client_connect(client), VXR_ERROR_INVALID_ARGUMENT, "a guest");
    FAILS(vxr_client_disconnect(client), VXR_ERROR_INVALID_ARGUMENT, "a guest");
    FAILS(vxr_client_receive(client, NULL, 0), VXR_ERROR_INVALID_ARGUMENT, "a guest");
    FAILS(vxr_client_take_messages(client, &message, 1, &count), VXR_ERROR_INVALID_ARGUMENT,
          "a guest");
}

static void a_hook_refuses_placing(void) {
    tap(&host, VXH_CONTROL_USE);
    UNTIL(HAS(client_kinds, VXR_CLIENT_EDIT_ANSWERED), play());
    CHECK(block_at(CELL(2, 0, 0)) == VXR_BLOCK_AIR);

    vxr_server_hooks hooks = {.struct_size = sizeof hooks, .userdata = &it};
    hooks.allow = allow_and_meddle;
    OK(vxr_server_set_hooks(server, &hooks));
    tap(&host, VXH_CONTROL_USE);
    UNTIL(it.refusals > 0, play());
    CHECK(!HAS(host.kinds, VXH_EVENT_EDIT) && host.quads == 0);

    it.may_build = 1;
    tap(&host, VXH_CONTROL_USE);
    UNTIL(HAS(host.kinds, VXH_EVENT_EDIT) && host.quads == 6, play());
    CHECK(block_at(CELL(2, 0, 0)) == block_named(it.world, "stone"));
}

static void an_edit_of_the_game_reaches_the_host(void) {
    const vxr_block stone = block_named(it.world, "stone");
    vxr_world *copy;
    vxr_block seen;
    OK(vxr_world_set_block(it.world, CELL(5, 3, 5), stone, NULL));
    UNTIL(host.quads == 12, play());
    OK(vxr_client_world(client, &copy));
    OK(vxr_world_get_block(copy, CELL(5, 3, 5), &seen));
    CHECK(seen == stone);
    vxr_world_free(copy);
}

static void messages_go_both_ways(void) {
    static const uint8_t too_many[VXH_MAX_CUSTOM_BYTES + 1];
    HOST_OK(vxh_host_send_custom(host.host, "test:ping", "abc", 3));
    HOST_OK(vxh_host_send_blow(host.host, 5, (vxh_vec3){0, 0, 1}, 0.25f, 2, "club"));
    UNTIL(HAS(guest_kinds, VXR_GUEST_CUSTOM) && HAS(guest_kinds, VXR_GUEST_BLOW), play());

    SWEEP(vxr_guest_send_custom(P(it.guest), P("test:pong"), P((const uint8_t *)"xy"), 2));
    UNTIL(HAS(host.kinds, VXH_EVENT_CUSTOM), play());
    CHECK(!strcmp(host.name, "test:pong") && host.event.byte_count == 2 && host.bytes[1] == 'y');
    FAILS(vxr_guest_send_custom(it.guest, "", too_many, sizeof too_many), VXR_ERROR_TOO_LARGE,
          "`bytes`");

    vxr_guest_hit hit = {.struct_size = sizeof hit, .actor = 9, .strength = 4, .weapon = "spell"};
    hit.point = POINT(1, 2, 3), hit.direction = POINT(1, 0, 0);
    SWEEP(vxr_guest_send_hit(P(it.guest), IN(hit)));
    UNTIL(!strcmp(host.name, "spell"), play());
    CHECK(host.event.actor == 9 && host.event.strength == 4 && host.event.point.z == 3);
    hit.point.y = INFINITY;
    FAILS(vxr_guest_send_hit(it.guest, &hit), VXR_ERROR_INVALID_ARGUMENT, "`point`");

    UNTIL(vxr_guest_send_custom(it.guest, "test:more", NULL, 0) == VXR_ERROR_FULL, (void)0);
    UNTIL(vxr_guest_send_custom(it.guest, "test:more", NULL, 0) == VXR_OK, play());
}

static void another_world_makes_old_handles_stale(void) {
    const vxr_block glass = block_named(it.world, "glass");
    vxr_server *old_server;
    vxr_client *old_client;
    vxr_world *old_world = it.world, *old_copy;
    OK(vxr_guest_server(it.guest, &old_server));
    OK(vxr_guest_client(it.guest, &old_client));
    OK(vxr_client_world(old_client, &old_copy));
    // No tick lies between this edit and the change of worlds.
    OK(vxr_world_set_block(old_world, CELL(8, 3, 8), glass, NULL));
    it.world = NULL;
    enter_level(8);
    CHECK(block_at(CELL(5, 3, 5)) == VXR_BLOCK_AIR && host.quads == 0);

    // The old views are still there, and do not keep the file open.
    enter_level(7);
    UNTIL(host.quads == 18, play());
    CHECK(block_at(CELL(8, 3, 8)) == glass);
    FAILS(vxr_world_set_block(old_world, CELL(0, 5, 0), 1, NULL), VXR_ERROR_STALE_ID, "has left");
    FAILS(vxr_world_update(old_copy, NULL), VXR_ERROR_STALE_ID, "has left");
    FAILS(vxr_server_say(old_server, 0, "hello"), VXR_ERROR_STALE_ID, "has left");
    FAILS(vxr_client_select(old_client, 1), VXR_ERROR_STALE_ID, "has left");
    vxr_world_free(old_world);
    vxr_world_free(old_copy);
    vxr_server_free(old_server);
    vxr_client_free(old_client);
}

static void a_world_that_cannot_be_saved_stays_open(void) {
    // No compression makes these bytes fit in the room that a new file has.
    static uint8_t noise[30000];
    for (size_t at = 0; at < sizeof noise; at++) noise[at] = (uint8_t)rand();
    remove("small.voxrt");
    OK(vxr_storage_open_file("small.voxrt", 1, &small_save));
    enter_level(SMALL_WORLD);
    OK(vxr_storage_limit_size(small_save, 1));
    OK(vxr_world_set_block(it.world, CELL(4, 4, 4), 1, NULL));
    OK(vxr_world_set_data(it.world, CELL(4, 4, 4), noise, sizeof noise, 0));
    FAILS(vxr_guest_flush(it.guest), VXR_ERROR_IO, "the disk is full");
    HOST_OK(vxh_host_enter_level(host.host, 8));
    run_frame(&host);
    FAILS(vxr_guest_step(it.guest, NULL), VXR_ERROR_IO, "the disk is full");
    CHECK(block_at(CELL(4, 4, 4)) == 1);
    OK(vxr_storage_limit_size(small_save, 1 << 24));
    enter_level(8);
    vxr_storage_free(small_save);
}

static void a_world_that_cannot_be_opened_fails_the_step(void) {
    HOST_OK(vxh_host_enter_level(host.host, BROKEN_WORLD));
    for (int frame = 0; frame < 2; frame++) {
        run_frame(&host);
        FAILS(vxr_guest_step(it.guest, NULL), VXR_ERROR_IO, "cannot open the world 13");
        CHECK(strstr(vxr_last_error(), "absent.voxrt"));
        FAILS(vxr_world_flush(it.world), VXR_ERROR_STALE_ID, "has left");
    }
    take_handles();
    CHECK(!server && !client);
    HOST_OK(vxh_host_enter_level(host.host, EMPTY_WORLD));
    run_frame(&host);
    FAILS(vxr_guest_step(it.guest, NULL), VXR_ERROR_INVALID_ARGUMENT, "added no world");
    open_id = 0;
    enter_level(7);
    UNTIL(host.quads == 18, play());
}

static void it_finishes_with_its_host(void) {
    vxr_guest *guest = it.guest;
    vxh_host_free(host.host);
    vxr_bool has_finished = 0;
    while (!has_finished) {
        OK(vxr_guest_step(guest, &has_finished));
        take_events();
        OK(vxr_guest_wait(guest));
    }
    OK(vxr_guest_flush(guest));
    CHECK(HAS(guest_kinds, VXR_GUEST_UNLINKED));
}

static void freeing_saves_and_closes(void) {
    const vxr_block glass = block_named(it.world, "glass");
    vxr_storage *save;
    OK(vxr_world_set_block(it.world, CELL(9, 9, 9), glass, NULL));
    vxr_guest_free(it.guest);
    vxr_guest_free(NULL);
    FAILS(vxr_world_flush(it.world), VXR_ERROR_STALE_ID, "has been freed");
    FAILS(vxr_client_select(client, 1), VXR_ERROR_STALE_ID, "has been freed");
    OK(vxr_storage_open_file("level-7.voxrt", 0, &save));
    vxr_world_free(it.world);
    vxr_server_free(server);
    vxr_client_free(client);

    OK(vxr_world_new(NULL, &it.world));
    OK(vxr_world_load(it.world, save));
    CHECK(block_at(CELL(9, 9, 9)) == glass);
    vxr_world_free(it.world);
    vxr_storage_free(save);
}

void test_guest(void) {
    remove("level-7.voxrt");
    remove("level-8.voxrt");
    start();
    the_player_arrives();
    only_the_guest_keeps_time();
    a_hook_refuses_placing();
    an_edit_of_the_game_reaches_the_host();
    messages_go_both_ways();
    another_world_makes_old_handles_stale();
    a_world_that_cannot_be_saved_stays_open();
    a_world_that_cannot_be_opened_fails_the_step();
    it_finishes_with_its_host();
    freeing_saves_and_closes();
}
