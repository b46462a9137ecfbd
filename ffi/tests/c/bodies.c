// Colliders, projectiles, and many bodies with their kinds.
#include <math.h>

#include "check.h"

static const vxr_input IDLE = {.struct_size = sizeof IDLE};

static vxr_body body_at(double x, double y, double z) {
    vxr_body body;
    OK(vxr_body_init(&body, sizeof body));
    body.position = POINT(x, y, z);
    return body;
}

static uint64_t add_body(vxr_world *world, vxr_body body) {
    uint64_t id;
    OK(vxr_world_add_body(world, &body, &id));
    return id;
}

static void a_lift(void) {
    vxr_collider_options def = {.struct_size = sizeof def,
                                .position = {-8, 0, -8},
                                .size = {3, 0.5, 3},
                                .has_size = 1};
    vxr_ray ray = {
        .struct_size = sizeof ray, .origin = {-4, 9, -8}, .direction = {0, -1, 0}, .reach = 20};
    SIZED(vxr_collider_move, move);
    SIZED(vxr_collider, collider);
    SIZED(vxr_step_events, events);
    SIZED(vxr_ray_hit, hit);
    vxr_world *world = small_world();
    vxr_body kept = body_at(-8, 0.5, -8), body = kept;
    uint64_t rider = add_body(world, body), lift, listed[4];
    vxr_scene *scene;
    vxr_bool is_shoved;
    vxr_box boxes[2];
    double corners[9];
    size_t count;
    OK(vxr_world_scene(world, &scene));
    SWEEP_THEN(vxr_scene_add_collider(P(scene), IN(def), P(&lift)),
               OK(vxr_scene_remove_collider(scene, lift)));
    OK(vxr_scene_add_collider(scene, &def, &lift));
    for (int tick = 1; tick <= 60; tick++) {
        move.position = POINT(-8 + tick / 20.0, tick / 20.0, -8);
        OK(vxr_scene_move_collider(scene, lift, &move));
        OK(vxr_scene_shove(scene, &kept, &is_shoved));
        OK(vxr_scene_step(scene, &kept, &IDLE, NULL));
        OK(vxr_world_step(world, rider, &IDLE, &events));
    }
    OK(vxr_world_get_body(world, rider, &body));
    CHECK(is_shoved && events.standing_on == lift && !events.crushed_by);
    CHECK(fabs(body.position.x + 5) < 1e-9 && fabs(body.position.y - 3.5) < 1e-9);
    CHECK(!memcmp(&body, &kept, sizeof body));
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.kind == VXR_HIT_COLLIDER && hit.collider == lift && hit.point.y == 3.5);
    ray.through_colliders = 1;
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.kind == VXR_HIT_BLOCK);

    move.rotation = (vxr_quaternion){0, 2, 0, 0};
    move.has_rotation = 1;
    SWEEP(vxr_scene_move_collider(P(scene), ID(lift), IN(move)));
    SWEEP(vxr_scene_shove(P(scene), IN(kept), MAYBE(&is_shoved)));
    SWEEP(vxr_scene_get_collider(P(scene), ID(lift), OUT(collider)));
    CHECK(collider.rotation.y == 1 && collider.position.y == 3 && collider.bounds.max.y == 3.5);
    SWEEP(vxr_scene_collider_boxes(P(scene), ID(lift), P(boxes), 2, P(&count)));
    CHECK(count == 1 && boxes[0].min.x == -1.5);
    SWEEP(vxr_scene_collider_triangles(P(scene), ID(lift), P(corners), 9, P(&count)));
    CHECK(count == 0);
    def.id = lift;
    FAILS(vxr_scene_add_collider(scene, &def, listed), VXR_ERROR_INVALID_ARGUMENT, "another");
    def.id = 900;
    OK(vxr_scene_add_collider(scene, &def, listed));
    SWEEP(vxr_scene_colliders(P(scene), LIST(listed, count)));
    CHECK(count == 2 && listed[1] == 900);
    SWEEP(vxr_scene_remove_collider(P(scene), ID(lift)));
    vxr_scene_free(scene);
    vxr_world_free(world);
}

static void an_arrow(void) {
    static const uint8_t DAMAGE[] = {7};
    SIZED(vxr_tick_report, report);
    SIZED(vxr_body_info, read);
    vxr_world *world = small_world();
    vxr_body body = body_at(-8, 1, -8);
    vxr_projectile flight;
    vxr_body_info info = {.struct_size = sizeof info,
                          .kind = "arrow",
                          .data = DAMAGE,
                          .size = 1,
                          .projectile = &flight};
    uint64_t target = add_body(world, body_at(-8, 0, -3)), arrow;
    body.velocity.z = 2;
    arrow = add_body(world, body);
    SWEEP(vxr_projectile_init(P(&flight), EXACT(sizeof flight)));
    SWEEP(vxr_world_set_body_info(P(world), ID(arrow), IN(info)));
    OK(vxr_world_set_body_info(world, arrow, &info));
    SWEEP(vxr_world_get_body_info(P(world), ID(arrow), OUT(read)));
    CHECK(!strcmp(read.kind, "arrow") && read.size == 1 && read.projectile->gravity == 0.05);
    info.passive = 1;
    FAILS(vxr_world_set_body_info(world, arrow, &info), VXR_ERROR_INVALID_ARGUMENT, "`passive`");
    while (!report.hit_count) OK(vxr_world_tick(world, &report));
    CHECK(report.hits->projectile == arrow && report.hits->hit->body == target);
    CHECK(report.hits->info->data[0] == 7 && !report.hits->is_stuck);

    SWEEP(vxr_world_knock_back(P(world), ID(target), report.hits->velocity, K(0.5)));
    OK(vxr_world_get_body(world, target, &body));
    CHECK(body.velocity.z == 0.5);
    SWEEP(vxr_body_knock_back(IN(body), POINT(0, 0, -1), K(0)));
    OK(vxr_body_knock_back(&body, POINT(0, 0, -1), 0.5));
    CHECK(body.velocity.z == -0.25);
    vxr_world_free(world);
}

static void many_bodies(void) {
    vxr_body_info item = {.struct_size = sizeof item, .passive = 1};
    SIZED(vxr_tick_report, report);
    vxr_world *world = small_world();
    vxr_box around = {{-10, 0, -10}, {-5.5, 3, -5}};
    uint64_t ids[4];
    double positions[6], velocities[6];
    float yaws[2], pitches[2];
    uint8_t on_ground[2];
    size_t count;
    for (int x = -9; x < 0; x += 3) {
        OK(vxr_world_set_body_info(world, add_body(world, body_at(x, 1, -8)), &item));
    }
    while (!report.event_count) OK(vxr_world_tick(world, &report));
    CHECK(report.awake == 3 && report.event_count == 3 && report.events[2].events->landed);
    SWEEP(vxr_world_bodies_near(P(world), POINT(-4.5, 0, -8), 2, LIST(ids, count)));
    CHECK(count == 2 && ids[0] == 2);
    SWEEP(vxr_world_bodies_in(P(world), around, LIST(ids, count)));
    CHECK(count == 2 && ids[0] == 1);
    SWEEP(vxr_world_read_bodies(P(world), P(ids), 2, P(positions), ROOM(6), P(velocities), ROOM(6),
                                P(yaws), ROOM(2), P(pitches), ROOM(2), P(on_ground), ROOM(2)));
    CHECK(positions[3] == -6 && positions[4] == 0 && on_ground[1]);
    vxr_world_free(world);
}

static void a_hosts_physics(void) {
    vxr_world *world = small_world();
    vxr_section_collider parts[8];
    size_t count, fluids = 0;
    SWEEP(vxr_world_colliders(P(world), SECTION(0, 0, 0), RECORDS(parts, count)));
    for (size_t at = 0; at < count; at++) {
        int is_fluid = parts[at].kind == VXR_COLLIDER_FLUID;
        CHECK(parts[at].block == block_named(world, is_fluid ? "water" : "red_stained_glass"));
        fluids += (size_t)is_fluid;
    }
    CHECK(count == 2 && fluids == 1);
    vxr_world_free(world);
}

void test_bodies(void) {
    a_lift();
    an_arrow();
    many_bodies();
    a_hosts_physics();
}
