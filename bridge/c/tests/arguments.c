// The header's rules, and what each call does with what it cannot use.

#include <stdint.h>
#include <stdio.h>

#include "check.h"

static const vxh_vec3 ZERO = {0, 0, 0};
static const vxh_box BOX = {{0, 0, 0}, {400, 400, 400}};

static void test_calls_without_a_host(void) {
    CHECK(vxh_version() ==
          VXH_VERSION_MAJOR * 1000000 + VXH_VERSION_MINOR * 1000 + VXH_VERSION_PATCH);
    CHECK(!strcmp(vxh_result_name(VXH_ERROR_FULL), "VXH_ERROR_FULL"));
    CHECK(!strcmp(vxh_result_name(-7), "an unknown result"));

    vxh_space space;
    OK(vxh_space_preset(VXH_SPACE_VOXRT, &space));
    CHECK(space.units_per_block == 1 && space.up == VXH_AXIS_Y && !space.clockwise);
    OK(vxh_space_preset(VXH_SPACE_GODOT, &space));
    CHECK(space.south == VXH_AXIS_Z && space.clockwise);
    OK(vxh_space_preset(VXH_SPACE_UNITY, &space));
    CHECK(space.south == VXH_AXIS_NEGATIVE_Z && space.clockwise);
    IS_INVALID(vxh_space_preset(4, &space), "preset");
    IS_NULL(vxh_space_preset(VXH_SPACE_UNITY, NULL), "out");

    uint32_t indices[13] = {[12] = 99};
    const uint32_t expected[13] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 99};
    OK(vxh_quad_indices(2, indices));
    CHECK(!memcmp(indices, expected, sizeof expected));
    OK(vxh_quad_indices(0, NULL));
    IS_NULL(vxh_quad_indices(1, NULL), "out");
    IS_INVALID(vxh_quad_indices(SIZE_MAX, indices), "too many");
    vxh_host_free(NULL);
}

static void test_opening(const char *folder) {
    vxh_host *host = NULL;
    vxh_host_def good, def;
    IS_NULL(vxh_host_def_init(NULL, sizeof good), "out");
    IS_INVALID(vxh_host_def_init(&good, 0), "struct_size");
    OK(vxh_host_def_init(&good, sizeof good));
    CHECK(good.struct_size == sizeof good && good.overlay_width == 1920);

    IS_NULL(vxh_host_open(NULL, &good, &host), "folder");
    IS_NULL(vxh_host_open(folder, &good, NULL), "out");
    IS_INVALID(vxh_host_open("\xff", &good, &host), "UTF-8");
    GIVES(vxh_host_open("", &good, &host), VXH_ERROR_IO);

#define REFUSES(field, value, code, words) \
    (def = good, def.field = (value), FAILS(vxh_host_open(folder, &def, &host), code, words))
    REFUSES(struct_size, 0, VXH_ERROR_INVALID_ARGUMENT, "struct_size");
    REFUSES(overlay_width, UINT32_MAX, VXH_ERROR_INVALID_ARGUMENT, "overlay");
    REFUSES(space.up, 6, VXH_ERROR_INVALID_ARGUMENT, "up");
    REFUSES(space.up, VXH_AXIS_NEGATIVE_X, VXH_ERROR_INVALID_ARGUMENT, "different axes");
    REFUSES(space.units_per_block, NAN, VXH_ERROR_INVALID_ARGUMENT, "units_per_block");
    REFUSES(space.origin.y, INFINITY, VXH_ERROR_INVALID_ARGUMENT, "origin");
    REFUSES(guest_command_count, 1, VXH_ERROR_NULL_POINTER, "guest_command");
    good.guest_command = (const char *const[]){"voxrt", NULL};
    REFUSES(guest_command_count, 2, VXH_ERROR_NULL_POINTER, "guest_command");
    REFUSES(guest_command_count, SIZE_MAX, VXH_ERROR_INVALID_ARGUMENT, "guest_command");
    CHECK(host == NULL);
}

static void test_a_missing_host(void) {
    vxh_frame frame;
    OK(vxh_frame_init(&frame, sizeof frame));
    SIZED(vxh_player, player);
    SIZED(vxh_progress, progress);
    SIZED(vxh_collider_move, move);
    SIZED(vxh_event, event);
    SIZED(vxh_render, render);
    SIZED(vxh_entities, entities);
    SIZED(vxh_overlay, overlay);
    IS_NULL(vxh_host_frame(NULL, &frame), "host");
    IS_NULL(vxh_host_player(NULL, &player), "host");
    IS_NULL(vxh_host_progress(NULL, &progress), "host");
    IS_NULL(vxh_host_teleport(NULL, ZERO, ZERO), "host");
    IS_NULL(vxh_host_enter_level(NULL, 1), "host");
    IS_NULL(vxh_host_set_origin(NULL, ZERO), "host");
    IS_NULL(vxh_host_press(NULL, VXH_CONTROL_JUMP), "host");
    IS_NULL(vxh_host_release(NULL, VXH_CONTROL_JUMP), "host");
    IS_NULL(vxh_host_release_all(NULL), "host");
    IS_NULL(vxh_host_send_wheel(NULL, 1), "host");
    IS_NULL(vxh_host_send_cursor(NULL, 1, 1), "host");
    IS_NULL(vxh_host_send_text(NULL, "a"), "host");
    IS_NULL(vxh_host_send_blow(NULL, 1, ZERO, 1, 1, "club"), "host");
    IS_NULL(vxh_host_send_impulse(NULL, ZERO), "host");
    IS_NULL(vxh_host_request_items(NULL, 1, VXH_ITEMS_COUNT, "sand", 0), "host");
    IS_NULL(vxh_host_request_resend(NULL), "host");
    IS_NULL(vxh_host_send_custom(NULL, "a", NULL, 0), "host");
    IS_NULL(vxh_host_set_region(NULL, BOX, NULL, 0, NULL, 0), "host");
    IS_NULL(vxh_host_forget(NULL, BOX), "host");
    IS_NULL(vxh_host_set_collider(NULL, 1, ZERO, &BOX, 1, NULL, 0), "host");
    IS_NULL(vxh_host_move_collider(NULL, 1, &move), "host");
    IS_NULL(vxh_host_remove_collider(NULL, 1), "host");
    IS_NULL(vxh_host_set_water(NULL, NULL, NULL), "host");
    IS_NULL(vxh_host_set_actors(NULL, NULL, 0), "host");
    IS_NULL(vxh_host_take_event(NULL, &event), "host");
    IS_NULL(vxh_host_take_render(NULL, &render), "host");
    IS_NULL(vxh_host_entities(NULL, &entities), "host");
    IS_NULL(vxh_host_take_overlay(NULL, &overlay), "host");
}

static void test_missing_pointers(vxh_host *host) {
    IS_NULL(vxh_frame_init(NULL, sizeof(vxh_frame)), "out");
    IS_NULL(vxh_host_frame(host, NULL), "frame");
    IS_NULL(vxh_host_player(host, NULL), "out");
    IS_NULL(vxh_host_progress(host, NULL), "out");
    IS_NULL(vxh_host_send_text(host, NULL), "text");
    IS_NULL(vxh_host_send_blow(host, 1, ZERO, 1, 1, NULL), "weapon");
    IS_NULL(vxh_host_request_items(host, 1, VXH_ITEMS_COUNT, NULL, 0), "item");
    IS_NULL(vxh_host_send_custom(host, NULL, "a", 1), "name");
    IS_NULL(vxh_host_send_custom(host, "a", NULL, 1), "bytes");
    IS_NULL(vxh_host_set_region(host, BOX, NULL, 1, NULL, 0), "triangles");
    IS_NULL(vxh_host_set_region(host, BOX, NULL, 0, NULL, 1), "masks");
    IS_NULL(vxh_host_set_collider(host, 1, ZERO, NULL, 1, NULL, 0), "boxes");
    IS_NULL(vxh_host_set_collider(host, 1, ZERO, NULL, 0, NULL, 1), "triangles");
    IS_NULL(vxh_host_move_collider(host, 1, NULL), "to");
    IS_NULL(vxh_host_set_actors(host, NULL, 1), "actors");
    IS_NULL(vxh_host_take_event(host, NULL), "out");
    IS_NULL(vxh_host_take_render(host, NULL), "out");
    IS_NULL(vxh_host_entities(host, NULL), "out");
    IS_NULL(vxh_host_take_overlay(host, NULL), "out");
}

// As a program passes them that was built for an earlier or a later release.
static void test_other_sizes(vxh_host *host) {
    struct {
        vxh_frame known;
        uint64_t unknown;
    } frame = {.unknown = 1};
    OK(vxh_frame_init(&frame.known, sizeof frame));
    CHECK(frame.known.struct_size == sizeof frame && frame.unknown == 0);
    OK(vxh_host_frame(host, &frame.known));
    frame.unknown = 1;
    FAILS(vxh_host_frame(host, &frame.known), VXH_ERROR_UNSUPPORTED, "frame");
    frame.known.health = NAN;
    frame.known.struct_size = offsetof(vxh_frame, health);
    OK(vxh_host_frame(host, &frame.known));

    vxh_progress progress = {.struct_size = offsetof(vxh_progress, tick), .tick = 77};
    OK(vxh_host_progress(host, &progress));
    CHECK(progress.frame == 2 && progress.answered_frame == 0 && progress.tick == 77);
    const uint32_t bad_sizes[] = {0, 3, 7, UINT32_MAX};
    for (size_t index = 0; index < COUNT(bad_sizes); index++) {
        progress.struct_size = bad_sizes[index];
        IS_INVALID(vxh_host_progress(host, &progress), "struct_size");
    }
}

static void test_a_lone_host(vxh_host *host) {
    SIZED(vxh_player, player);
    SIZED(vxh_event, event);
    SIZED(vxh_render, render);
    SIZED(vxh_entities, entities);
    SIZED(vxh_overlay, overlay);
    player.flags = event.kind = render.kind = overlay.is_new = 1;
    OK(vxh_host_player(host, &player));
    OK(vxh_host_take_event(host, &event));
    OK(vxh_host_take_render(host, &render));
    OK(vxh_host_entities(host, &entities));
    OK(vxh_host_take_overlay(host, &overlay));
    CHECK(player.flags == 0 && !overlay.is_new && entities.entity_count == 0);
    CHECK(event.kind == VXH_EVENT_NONE && !*event.text && render.kind == VXH_RENDER_NONE);

    OK(vxh_host_press(host, VXH_CONTROL_FIRST_SLOT + 8));
    OK(vxh_host_release(host, VXH_CONTROL_JUMP));
    OK(vxh_host_release_all(host));
    OK(vxh_host_enter_level(host, UINT64_MAX));
    FAILS(vxh_host_teleport(host, ZERO, ZERO), VXH_ERROR_UNLINKED, "no guest");
    GIVES(vxh_host_send_wheel(host, 1), VXH_ERROR_UNLINKED);
    GIVES(vxh_host_set_region(host, BOX, NULL, 0, NULL, 0), VXH_ERROR_UNLINKED);
}

// It fails to start, or it starts and ends at once.
static void test_a_guest_that_fails(const char *folder, const char *const *command, size_t count,
                                    const char *words) {
    vxh_host *host;
    vxh_host_def def;
    vxh_frame frame;
    SIZED(vxh_event, event);
    OK(vxh_host_def_init(&def, sizeof def));
    OK(vxh_frame_init(&frame, sizeof frame));
    def.guest_command = command;
    def.guest_command_count = count;
    OK(vxh_host_open(folder, &def, &host));
    for (int tries = 0; tries < 60000 && event.kind == VXH_EVENT_NONE; tries++) {
        OK(vxh_host_frame(host, &frame));
        OK(vxh_host_take_event(host, &event));
        sleep_briefly();
    }
    CHECK(event.kind == VXH_EVENT_PROBLEM && strstr(event.text, words));
    vxh_host_free(host);
}

void test_without_a_guest(const setup *given) {
    char folder[1024], file[1100];
    snprintf(folder, sizeof folder, "%s-alone", given->folder);
    snprintf(file, sizeof file, "%s/host.lock", folder);
    test_calls_without_a_host();
    test_opening(folder);
    test_a_missing_host();

    vxh_host *host, *second = NULL;
    OK(vxh_host_open(folder, NULL, &host));
    FAILS(vxh_host_open(folder, NULL, &second), VXH_ERROR_TAKEN, "another host");
    FAILS(vxh_host_open(file, NULL, &second), VXH_ERROR_REFUSED, "file");
    test_missing_pointers(host);
    test_other_sizes(host);
    test_a_lone_host(host);
    vxh_host_free(host);

    test_a_guest_that_fails(folder, (const char *const[]){"no-such-guest"}, 1, "cannot start");
    if (given->guest_command_count > 0) {
        const char *const command[] = {given->guest_command[0], "--no-such-option"};
        test_a_guest_that_fails(folder, command, COUNT(command), "has ended");
    }
}

static int32_t water_at_no_height(void *user_data, const vxh_vec3 *point, double *surface) {
    (void)point;
    *surface = *(const double *)user_data;
    return 1;
}

static void test_a_bad_number(vxh_host *host, double bad) {
    const vxh_vec3 point = {0, bad, 0};
    const vxh_box box = {{0, 0, 0}, {400, 400, bad}};
    const vxh_triangle triangle = {{{0, 0, 0}, {1, 0, 0}, {0, bad, 0}}, 0, 0};
    const vxh_mask mask = {point, {1}};
    const vxh_actor actor = {1, point, 60, 180, 1, 0};
    const vxh_collider_move move = {.struct_size = sizeof move, .rotation = {0, 0, bad, 1}};
    vxh_frame frame;
    OK(vxh_frame_init(&frame, sizeof frame));
    frame.seconds = bad;
    IS_INVALID(vxh_host_frame(host, &frame), "seconds");
    frame.seconds = 0;
    frame.strafe = (float)bad;
    IS_INVALID(vxh_host_frame(host, &frame), "frame");
    IS_INVALID(vxh_host_teleport(host, point, ZERO), "teleport");
    IS_INVALID(vxh_host_teleport(host, ZERO, point), "teleport");
    IS_INVALID(vxh_host_send_cursor(host, (float)bad, 0), "input");
    IS_INVALID(vxh_host_send_blow(host, 1, point, 1, 1, "club"), "input");
    IS_INVALID(vxh_host_send_impulse(host, point), "input");
    IS_INVALID(vxh_host_set_region(host, box, NULL, 0, NULL, 0), "box");
    IS_INVALID(vxh_host_set_region(host, BOX, &triangle, 1, NULL, 0), "ground");
    IS_INVALID(vxh_host_set_region(host, BOX, NULL, 0, &mask, 1), "ground");
    IS_INVALID(vxh_host_forget(host, box), "box");
    IS_INVALID(vxh_host_set_collider(host, 1, point, &BOX, 1, NULL, 0), "ground");
    IS_INVALID(vxh_host_set_collider(host, 1, ZERO, &box, 1, NULL, 0), "ground");
    IS_INVALID(vxh_host_move_collider(host, 1, &move), "ground");
    IS_INVALID(vxh_host_set_water(host, water_at_no_height, &bad), "water");
    IS_INVALID(vxh_host_set_actors(host, &actor, 1), "actors");
}

void test_bad_values(vxh_host *host) {
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY, 1e30};
    for (size_t index = 0; index < COUNT(bad_numbers); index++) {
        test_a_bad_number(host, bad_numbers[index]);
    }
    vxh_frame frame;
    OK(vxh_frame_init(&frame, sizeof frame));
    frame.look.x = NAN;
    IS_INVALID(vxh_host_frame(host, &frame), "frame");
    frame.look.x = 1;
    frame.mode = 5;
    IS_INVALID(vxh_host_frame(host, &frame), "mode");
    IS_INVALID(vxh_host_set_origin(host, POINT(NAN, 0, 0)), "origin");
    IS_INVALID(vxh_host_press(host, 0), "control");
    IS_INVALID(vxh_host_release(host, VXH_CONTROL_FIRST_SLOT + 9), "control");
    IS_INVALID(vxh_host_request_items(host, 1, 3, "sand", 1), "action");

    static char long_text[VXH_MAX_TEXT_BYTES + 2];
    memset(long_text, 'a', VXH_MAX_TEXT_BYTES + 1);
    IS_INVALID(vxh_host_send_text(host, long_text), "input");
    IS_INVALID(vxh_host_send_text(host, "\xc3"), "UTF-8");
    IS_INVALID(vxh_host_send_custom(host, "a", "b", VXH_MAX_CUSTOM_BYTES + 1), "bytes");

    const vxh_actor nameless = {0, ZERO, 60, 180, 1, 0};
    IS_INVALID(vxh_host_set_actors(host, &nameless, 1), "id 0");
    IS_INVALID(vxh_host_set_actors(host, &nameless, SIZE_MAX), "actors");
    IS_INVALID(vxh_host_forget(host, (vxh_box){0}), "a block long");
}
