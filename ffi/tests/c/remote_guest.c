// A guest whose server is elsewhere. This program carries their messages.
#include "host.h"

#define BRIDGE "remote-bridge"

static test_host host;
static vxr_guest *guest;
static vxr_client *client;
static vxr_server *server;
static uint64_t connection;
// The kinds of event that have come, one bit each.
static uint32_t guest_kinds, client_kinds;

static void carry_messages(void) {
    vxr_message message;
    size_t count;
    while (OK(vxr_guest_take_messages(guest, &message, 1, &count)), count) {
        // A connection that the server has ended takes no more.
        const vxr_result result =
            vxr_server_receive(server, connection, message.data, message.size);
        CHECK(result == VXR_OK || result == VXR_ERROR_STALE_ID);
    }
    OK(vxr_server_tick(server, NULL));
    while (OK(vxr_server_take_messages(server, connection, &message, 1, &count)), count) {
        SWEEP(vxr_guest_receive(P(guest), P(message.data), message.size));
    }
}

static void play(void) {
    vxr_guest_event event;
    vxr_client_event told;
    size_t count;
    run_frame(&host);
    OK(vxr_guest_step(guest, NULL));
    while (OK(vxr_guest_take_events(guest, &event, 1, sizeof event, &count)), count) {
        guest_kinds |= 1u << event.kind;
    }
    while (OK(vxr_client_take_events(client, &told, 1, sizeof told, &count)), count) {
        client_kinds |= 1u << told.kind;
    }
    carry_messages();
    OK(vxr_guest_wait(guest));
}

static void start_server(void) {
    vxr_world_rules_def rules;
    vxr_world *world;
    uint64_t id;
    OK(vxr_server_new(NULL, &server));
    OK(vxr_world_new(NULL, &world));
    OK(vxr_world_set_block(world, CELL(5, 3, 5), block_named(world, "stone"), NULL));
    OK(vxr_server_add_world(server, "shared", world, NULL, &id));
    OK(vxr_world_rules_def_init(&rules, sizeof rules));
    rules.host_ground = 1;
    OK(vxr_server_set_world_rules(server, id, &rules));
    vxr_world_free(world);
}

static void join(void) {
    client_kinds = 0;
    OK(vxr_server_connect(server, &connection));
    SWEEP(vxr_guest_connect(P(guest)));
    UNTIL(HAS(client_kinds, VXR_CLIENT_JOINED), play());
}

void test_remote_guest(void) {
    vxr_guest_def def = {.struct_size = sizeof def, .stay = 1};
    SIZED(vxr_item, item);
    vxr_server *none;
    vxr_message message;
    vxr_bool has_finished;
    size_t count;
    start_server();
    OK(vxr_guest_open(&def, BRIDGE, &guest));
    OK(vxr_guest_client(guest, &client));
    OK(vxr_client_set_view(client, 2, 2));
    SWEEP(vxr_guest_take_messages(P(guest), P(&message), 1, P(&count)));
    open_host(&host, BRIDGE);
    UNTIL(HAS(host.kinds, VXH_EVENT_LINKED), play());
    join();
    send_level(&host);
    UNTIL(is_on_floor(&host) && host.quads == 6, play());
    OK(vxr_guest_server(guest, &none));
    OK(vxr_client_item(client, 0, &item));
    CHECK(!none && !HAS(guest_kinds, VXR_GUEST_OPENED) && !strcmp(item.block, "oak_planks"));

    OK(vxr_server_disconnect(server, connection, "lost"));
    SWEEP(vxr_guest_disconnect(P(guest), P("the cable is cut")));
    UNTIL(HAS(guest_kinds, VXR_GUEST_PROBLEM), play());
    join();
    CHECK(!HAS(guest_kinds, VXR_GUEST_TURNED_AWAY));
    OK(vxr_server_disconnect(server, connection, "closing time"));
    UNTIL(HAS(guest_kinds, VXR_GUEST_TURNED_AWAY), play());

    vxh_host_free(host.host);
    OK(vxr_guest_step(guest, &has_finished));
    CHECK(!has_finished);
    vxr_client_free(client);
    vxr_guest_free(guest);
    vxr_server_free(server);
}
