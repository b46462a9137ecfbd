// A real guest plays on a floor whose top is at z = 0.

#include "game.h"

#define PLANKS (VXH_CONTROL_FIRST_SLOT + 0)
#define TORCH (VXH_CONTROL_FIRST_SLOT + 4)
#define SWORD (VXH_CONTROL_FIRST_SLOT + 7)

static const vxh_vec3 STILL = {0, 0, 0};
static const vxh_vec3 START = {50, 50, 0};
static const vxh_box LEVEL = {{-2000, -2000, -800}, {2000, 2000, 2000}};
static const vxh_triangle FLOOR = {{{-9000, -9000, 0}, {9000, -9000, 0}, {0, 9000, 0}}, 0, 0};
// The lower half of a cell: in each layer along y, the bits of the four least z.
#define HALF 0xFFFFFFFFu
static const vxh_mask SLAB = {{50, -950, 50}, {HALF, HALF, HALF, HALF, HALF, HALF, HALF, HALF}};

static int has(const game *it, uint32_t flag) {
    return (it->player.flags & flag) != 0;
}

static void stand_at(game *it, vxh_vec3 feet) {
    OK(vxh_host_teleport(it->host, feet, STILL));
    play(it, 3);
    PLAY_UNTIL(it, has(it, VXH_PLAYER_ON_GROUND));
    play(it, 3);
}

static void test_arriving(game *it) {
    OK(vxh_host_teleport(it->host, START, STILL));
    play(it, 10);
    CHECK(it->player.flags == 0);
    OK(vxh_host_set_region(it->host, LEVEL, &FLOOR, 1, &SLAB, 1));
    PLAY_UNTIL(it, has(it, VXH_PLAYER_ON_GROUND));
    CHECK(is_near(it->player.feet, START) && is_near(it->player.eye, POINT(50, 50, 162)));
    CHECK(it->player.is_first_person && it->player.pose == VXH_POSE_STANDING);
}

static void test_moving(game *it) {
    it->frame.look = POINT(3, 0, 0);
    it->frame.forward = 1;
    PLAY_UNTIL(it, it->player.feet.x > 400);
    CHECK(is_near(it->player.forward, POINT(1, 0, 0)) && it->player.up.z > 0.99);
    CHECK(fabs(it->player.feet.y - START.y) < 1 && it->player.velocity.x > 0);
    // In a left-handed space with Z up, +Y is to the right of +X.
    it->frame.forward = 0;
    it->frame.strafe = 1;
    PLAY_UNTIL(it, it->player.feet.y > 150);
    it->frame.strafe = 0;

    OK(vxh_host_press(it->host, VXH_CONTROL_JUMP));
    PLAY_UNTIL(it, it->player.feet.z > BLOCK);
    OK(vxh_host_release(it->host, VXH_CONTROL_JUMP));
    OK(vxh_host_press(it->host, VXH_CONTROL_SNEAK));
    PLAY_UNTIL(it, it->player.pose == VXH_POSE_CROUCHING);
    CHECK(it->player.controls & 1u << VXH_CONTROL_SNEAK);
    OK(vxh_host_release_all(it->host));
    PLAY_UNTIL(it, it->player.pose == VXH_POSE_STANDING);

    stand_at(it, POINT(50, -950, 550));
    CHECK(is_near(it->player.feet, POINT(50, -950, 50)));
    CHECK(it->events[VXH_EVENT_LANDING].event.fall > 4 * BLOCK);
    OK(vxh_host_send_impulse(it->host, POINT(0, 0, 20 * BLOCK)));
    PLAY_UNTIL(it, it->player.feet.z > 4 * BLOCK);
}

static void test_building(game *it) {
    const kept_event *edit = &it->events[VXH_EVENT_EDIT];
    const vxh_box cell = {{200, 0, 0}, {300, 100, 100}};
    stand_at(it, START);
    look_at(it, POINT(250, 50, 0));
    tap(it, PLANKS);
    tap(it, VXH_CONTROL_USE);
    PLAY_UNTIL(it, edit->count == 1 && is_near(it->solid.max, cell.max));
    PLAY_UNTIL(it,
               is_near(it->mesh_bounds.min, cell.min) && is_near(it->mesh_bounds.max, cell.max));
    CHECK(!strcmp(edit->name, "oak_planks") && !strcmp(edit->text, "air"));
    CHECK(is_near(edit->event.point, POINT(250, 50, 50)) && is_near(it->solid.min, cell.min));
    PLAY_UNTIL(it, it->events[VXH_EVENT_SOUND].event.volume > 0);
    CHECK(it->render_counts[VXH_RENDER_PIXELS] > 0);

    PLAY_UNTIL(it, it->around.outline_count == 1 && is_near(it->around.outline[0].min, cell.min));

    look_at(it, POINT(250, 50, 100));
    tap(it, TORCH);
    tap(it, VXH_CONTROL_USE);
    PLAY_UNTIL(it, is_near(it->lamp.position, POINT(250, 50, 150)));
    CHECK(it->lamp.range == 14 * BLOCK && it->lamp.colour[0] == 1);

    const int clears = it->render_counts[VXH_RENDER_CLEAR];
    it->lamp.range = 0;
    OK(vxh_host_request_resend(it->host));
    PLAY_UNTIL(it, it->render_counts[VXH_RENDER_CLEAR] > clears && it->lamp.range > 0);
}

static void test_fighting(game *it) {
    const uint64_t id = 0x1122334455667788u;
    const vxh_actor actor = {id, {50, 250, 0}, 60, 180, 1, 0};
    const kept_event *hit = &it->events[VXH_EVENT_HIT];
    OK(vxh_host_set_actors(it->host, &actor, 1));
    look_at(it, POINT(50, 250, 100));
    tap(it, SWORD);
    tap(it, VXH_CONTROL_ATTACK);
    CHECK(hit->count == 1 && hit->event.actor == id && !strcmp(hit->name, "sword"));
    CHECK(is_near(hit->event.direction, POINT(0, 1, 0)) && fabs(hit->event.point.y - 220) < 20);
    CHECK(hit->event.strength > 1 && hit->event.knockback > 0);
    tap(it, VXH_CONTROL_USE);
    CHECK(it->events[VXH_EVENT_USE].event.actor == id);

    OK(vxh_host_send_blow(it->host, id, POINT(0, -1, 0), 0.4f, 2, "club"));
    PLAY_UNTIL(it, it->player.feet.y < -50);
    OK(vxh_host_set_actors(it->host, NULL, 0));
}

static void test_items(game *it) {
    const kept_event *answer = &it->events[VXH_EVENT_ITEMS];
    OK(vxh_host_request_items(it->host, 7, VXH_ITEMS_GIVE, "gravel", 5));
    PLAY_UNTIL(it, answer->event.number == 7);
    CHECK(answer->event.count == 5 && !*answer->text);
    OK(vxh_host_request_items(it->host, 8, VXH_ITEMS_TAKE, "gravel", 6));
    PLAY_UNTIL(it, answer->event.number == 8);
    CHECK(answer->event.count == 0 && *answer->text);

    tap(it, VXH_CONTROL_DROP);
    PLAY_UNTIL(it, it->around.entity_count == 1 && it->render_counts[VXH_RENDER_FIGURES] > 0);
    const vxh_entity *item = &it->around.entities[0];
    CHECK(item->kind == VXH_ENTITY_ITEM && strlen(item->name) == item->name_length);
}

static void test_screens(game *it) {
    tap(it, PLANKS);
    OK(vxh_host_send_wheel(it->host, -2));
    PLAY_UNTIL(it, it->player.slot == 2);
    it->frame.viewport_width = 320;
    it->frame.viewport_height = 240;
    PLAY_UNTIL(it, it->overlay_width == 320 && it->overlay_opaque_pixels > 0);

    tap(it, VXH_CONTROL_INVENTORY);
    CHECK(it->player.screen == VXH_SCREEN_INVENTORY);
    OK(vxh_host_send_cursor(it->host, 160, 120));
    tap(it, VXH_CONTROL_CANCEL);
    tap(it, VXH_CONTROL_CHAT);
    CHECK(it->player.screen == VXH_SCREEN_CHAT);
    OK(vxh_host_send_text(it->host, "Gr\xc3\xbc\xc3\x9f dich"));
    tap(it, VXH_CONTROL_CONFIRM);
    CHECK(it->player.screen == VXH_SCREEN_NONE);
    it->frame.viewport_width = 0;
    it->frame.viewport_height = 0;

    it->frame.look = POINT(1, 0, 0);
    tap(it, VXH_CONTROL_CAMERA);
    PLAY_UNTIL(it, it->player.camera.x < it->player.eye.x - 3 * BLOCK);
    PLAY_UNTIL(it, !it->player.is_first_person && it->render_counts[VXH_RENDER_AVATAR] > 0);
}

static void test_a_lift(game *it) {
    const vxh_box deck = {{-100, -100, -20}, {100, 100, 0}};
    SIZED(vxh_collider_move, move);
    move.position = POINT(-1000, 0, 50);
    OK(vxh_host_set_collider(it->host, 3, move.position, &deck, 1, NULL, 0));
    stand_at(it, POINT(-1000, 0, 60));
    for (int tick = 0; tick < 20; tick++) {
        move.position.z += 10;
        OK(vxh_host_move_collider(it->host, 3, &move));
        play(it, 1);
    }
    PLAY_UNTIL(it, is_near(it->player.feet, POINT(-1000, 0, 250)));
    OK(vxh_host_remove_collider(it->host, 3));
    PLAY_UNTIL(it, is_near(it->player.feet, POINT(-1000, 0, 0)));

    CHECK(it->events[VXH_EVENT_REPORT].count == 0);
    OK(vxh_host_remove_collider(it->host, 3));
    PLAY_UNTIL(it, strstr(it->events[VXH_EVENT_REPORT].text, "collider"));
}

// It also does what a callback must not, which is refused.
static int32_t flood(void *user_data, const vxh_vec3 *point, double *surface) {
    game *it = user_data;
    GIVES(vxh_host_release_all(it->host), VXH_ERROR_BUSY);
    vxh_host_free(it->host);
    CHECK(fabs(point->x - it->player.feet.x) < 9 * BLOCK);
    *surface = 3 * BLOCK;
    return 1;
}

static void test_water(game *it) {
    OK(vxh_host_set_water(it->host, flood, it));
    PLAY_UNTIL(it, has(it, VXH_PLAYER_IN_WATER));
    OK(vxh_host_set_water(it->host, NULL, NULL));
    PLAY_UNTIL(it, !has(it, VXH_PLAYER_IN_WATER));
}

// The guest takes no input until a frame tells of it.
static void test_a_full_ring(game *it) {
    static const char bytes[VXH_MAX_CUSTOM_BYTES];
    OK(vxh_host_send_custom(it->host, "test:large", bytes, sizeof bytes));
    FAILS(vxh_host_send_wheel(it->host, 1), VXH_ERROR_FULL, "later frame");
    OK(vxh_host_release_all(it->host));
    PLAY_UNTIL(it, vxh_host_send_custom(it->host, "test:empty", NULL, 0) == VXH_OK);
}

static void test_levels(game *it) {
    stand_at(it, START);
    OK(vxh_host_set_origin(it->host, POINT(-7 * BLOCK, -8 * BLOCK, -70 * BLOCK)));
    play(it, 1);
    CHECK(is_near(it->player.feet, POINT(150, 50, 0)));

    it->frame.mode = VXH_MODE_CUTSCENE;
    it->frame.position = POINT(-500, -500, 300);
    PLAY_UNTIL(it, is_near(it->player.feet, it->frame.position));
    it->frame.mode = VXH_MODE_PLAYING;
    OK(vxh_host_forget(it->host, LEVEL));
    PLAY_UNTIL(it, has(it, VXH_PLAYER_WAITING));

    OK(vxh_host_enter_level(it->host, 2));
    OK(vxh_host_set_region(it->host, LEVEL, &FLOOR, 1, NULL, 0));
    // The first level has planks there.
    stand_at(it, POINT(350, 50, 200));
    CHECK(is_near(it->player.feet, POINT(350, 50, 0)));
}

void test_with_a_guest(const setup *given) {
    game it;
    start_game(&it, given);
    test_bad_values(it.host);
    test_arriving(&it);
    test_moving(&it);
    test_building(&it);
    test_fighting(&it);
    test_items(&it);
    test_screens(&it);
    test_a_lift(&it);
    test_water(&it);
    test_a_full_ring(&it);
    test_levels(&it);
    CHECK(it.events[VXH_EVENT_PROBLEM].count == 0);
    vxh_host_free(it.host);
}
