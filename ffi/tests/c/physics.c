// Bodies, rays, box queries and host geometry.
#include <math.h>

#include "check.h"

static const vxr_input RUN = {.struct_size = sizeof RUN, .forward = 1, .sprint = 1};

static vxr_body body_at(double x, double y, double z) {
    vxr_body body;
    SWEEP(vxr_body_init(P(&body), EXACT(sizeof body)));
    SWEEP(vxr_body_set_position(IN(body), POINT(x, y, z)));
    return body;
}

static void bodies_in_a_world(void) {
    SIZED(vxr_step_events, events);
    SIZED(vxr_body, restored);
    vxr_world *world = small_world();
    vxr_body body = body_at(-4.5, 3, -12.5), ends[2];
    vxr_input input = RUN, inputs[3] = {RUN, RUN, RUN};
    vxr_step_events each[2];
    uint32_t lengths[] = {1, 2};
    uint64_t ids[2], listed[4];
    uint8_t saved[512];
    vxr_vec3 eye;
    size_t count, ticks[2];
    SWEEP_THEN(vxr_world_add_body(P(world), IN(body), P(ids)),
               OK(vxr_world_remove_body(world, ids[0])));
    OK(vxr_world_add_body(world, &body, &ids[0]));
    while (!events.landed) OK(vxr_world_step(world, ids[0], &input, &events));
    CHECK(events.fall > 2);
    SWEEP(vxr_world_step(P(world), ID(ids[0]), IN(input), MAYBE_OUT(events)));
    SWEEP(vxr_world_get_body(P(world), ID(ids[0]), OUT(body)));
    CHECK(body.on_ground && body.sprinting && body.position.y == 0 && body.position.z > -12);
    SWEEP(vxr_body_eye(IN(body), K(1), P(&eye)));
    CHECK(eye.y == 1.62f && eye.z == body.position.z);
    OK(vxr_body_eye(&body, 0.5, &eye));
    CHECK(eye.z < body.position.z);

    SWEEP(vxr_body_to_bytes(IN(body), LIST(saved, count)));
    SWEEP(vxr_body_from_bytes(P(saved), EXACT(count), OUT(restored)));
    CHECK(!memcmp(&body, &restored, sizeof body));
    OK(vxr_world_add_body(world, &restored, &ids[1]));
    SWEEP(vxr_world_play(P(world), IN(body), P(lengths), 2, P(inputs), EXACT(3),
                         EXACT(sizeof *inputs), P(ends), ROOM(2), EXACT(sizeof *ends), P(ticks),
                         ROOM(2), NULL, 0, 0));
    CHECK(ticks[1] == 2);
    SWEEP(vxr_world_step_all(P(world), P(ids), 2, P(inputs), EXACT(2), EXACT(sizeof *inputs),
                             P(each), ROOM(2), EXACT(sizeof *each)));
    OK(vxr_world_step_all(world, ids, 2, inputs, 2, sizeof *inputs, NULL, 0, 0));
    OK(vxr_world_get_body(world, ids[1], &restored));
    CHECK(!memcmp(&ends[1], &restored, sizeof body) && ends[0].position.z < ends[1].position.z);

    SWEEP(vxr_world_set_body(P(world), ID(ids[0]), IN(body)));
    body.velocity.x = NAN;
    FAILS(vxr_world_set_body(world, ids[0], &body), VXR_ERROR_INVALID_ARGUMENT, "velocity");
    body.rules = 2;
    FAILS(vxr_world_set_body(world, ids[0], &body), VXR_ERROR_INVALID_ARGUMENT, "`rules`");
    memset(restored.memory, 0xFF, sizeof restored.memory);
    FAILS(vxr_world_set_body(world, ids[0], &restored), VXR_ERROR_INVALID_ARGUMENT, "`memory`");
    SWEEP(vxr_world_bodies(P(world), LIST(listed, count)));
    CHECK(count == 2 && listed[1] == ids[1]);
    SWEEP(vxr_world_remove_body(P(world), ID(ids[1])));
    vxr_world_free(world);
}

static void many_rays(vxr_world *world) {
    double origin[] = {3.5, 9, 3.5}, directions[] = {0, -2, 0, 0, 1, 0};
    vxr_rays rays = {.struct_size = sizeof rays,
                     .origins = origin,
                     .origin_count = 1,
                     .directions = directions,
                     .direction_count = 2,
                     .reach = 20};
    double distances[2], normals[6];
    vxr_block blocks[2];
    int32_t positions[6];
    uint64_t bodies[2], colliders[2];
    SWEEP(vxr_world_raycast_all(P(world), IN(rays), P(distances), ROOM(2), P(blocks), ROOM(2),
                                P(positions), ROOM(6), P(normals), ROOM(6), P(bodies), ROOM(2),
                                P(colliders), ROOM(2)));
    CHECK(!bodies[0] && !colliders[0]);
    CHECK(distances[0] == 9 && blocks[0] == block_named(world, "stone"));
    CHECK(positions[0] == 3 && positions[1] == -1 && normals[1] == 1);
    CHECK(isinf(distances[1]) && blocks[1] == VXR_BLOCK_AIR && normals[4] == 0);
    directions[4] = 0;
    FAILS(vxr_world_raycast_all(world, &rays, distances, 2, NULL, 0, NULL, 0, NULL, 0, NULL, 0,
                                NULL, 0),
          VXR_ERROR_INVALID_ARGUMENT, "item 1");
}

static void rays(void) {
    vxr_ray ray = {
        .struct_size = sizeof ray, .origin = {0.5, 9, 0.5}, .direction = {0, -2, 0}, .reach = 20};
    SIZED(vxr_ray_hit, hit);
    vxr_world *world = small_world();
    vxr_body body = body_at(0.5, 2, 0.5), far = body_at(9, 0, 9);
    uint64_t id, caster;
    OK(vxr_world_add_body(world, &body, &id));
    OK(vxr_world_add_body(world, &far, &caster));
    SWEEP(vxr_world_raycast(P(world), IN(ray), OUT(hit)));
    CHECK(hit.kind == VXR_HIT_BLOCK && hit.block == block_named(world, "torch"));
    ray.shape = VXR_SHAPE_COLLISION;
    ray.caster = id;
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.position.y == -1 && hit.face == VXR_FACE_UP && hit.distance == 9 &&
          hit.normal.y == 1);
    ray.caster = 77;
    FAILS(vxr_world_raycast(world, &ray, &hit), VXR_ERROR_STALE_ID, "77");
    ray.caster = caster;
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.kind == VXR_HIT_BODY && hit.body == id);
    many_rays(world);
    ray.reach = 1;
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.kind == VXR_HIT_NONE);
    ray.shape = 2;
    FAILS(vxr_world_raycast(world, &ray, &hit), VXR_ERROR_INVALID_ARGUMENT, "`shape`");
    vxr_world_free(world);
}

static vxr_block flat_ground(void *top, int32_t x, int32_t y, int32_t z) {
    (void)x, (void)z;
    return y < *(int *)top ? 1 : VXR_BLOCK_AIR;
}

static void a_hosts_own_storage(void) {
    vxr_ray ray = {
        .struct_size = sizeof ray, .origin = {0, 9, 0}, .direction = {0, -1, 0}, .reach = 20};
    SIZED(vxr_step_events, events);
    SIZED(vxr_ray_hit, hit);
    SIZED(vxr_sweep, sweep);
    vxr_box box = {{0, 6, 0}, {2, 7, 1}};
    vxr_body body = body_at(0, 5, 0);
    vxr_input input = RUN;
    vxr_overlap overlaps[4];
    vxr_blocks *blocks;
    vxr_scene *scene;
    vxr_bool is_free;
    size_t count;
    int top = 5;
    OK(vxr_blocks_new(1, &blocks));
    SWEEP(vxr_scene_new(P(blocks), flat_ground, &top, NULL, P(&scene)));
    SWEEP(vxr_scene_step(P(scene), IN(body), IN(input), MAYBE_OUT(events)));
    OK(vxr_scene_step(scene, &body, &input, NULL));
    CHECK(body.on_ground && body.position.y == 5 && body.position.z > 0);
    SWEEP(vxr_scene_raycast(P(scene), IN(ray), OUT(hit)));
    SWEEP(vxr_scene_is_free(P(scene), box, P(&is_free)));
    SWEEP(vxr_scene_sweep(P(scene), box, POINT(1, -3, 0), OUT(sweep)));
    CHECK(hit.distance == 4 && is_free && sweep.motion.y == -1 && sweep.blocked.y &&
          !sweep.blocked.x);
    top = 7;
    SWEEP(vxr_scene_overlaps(P(scene), box, RECORDS(overlaps, count)));
    CHECK(count == 2 && overlaps[1].kind == VXR_HIT_BLOCK && overlaps[1].position.y == 6);
    vxr_scene_free(scene);
    vxr_blocks_free(blocks);
}

static double distance_down(vxr_world *world, double x, double z, uint32_t kind) {
    vxr_ray ray = {.struct_size = sizeof ray,
                   .origin = {x, 9, z},
                   .direction = {0, -1, 0},
                   .reach = 20,
                   .fluids = 1};
    SIZED(vxr_ray_hit, hit);
    OK(vxr_world_raycast(world, &ray, &hit));
    CHECK(hit.kind == kind);
    return hit.distance;
}

static void a_hosts_geometry(void) {
    vxr_vec3 corners[] = {{4, 3, 4}, {5, 3, 4}, {4, 3, 5}};
    vxr_cell_mask mask = {.layers = {UINT64_MAX}, .cell = {5, 2, 4}};
    double water[] = {-9, -9, 1.5};
    vxr_region region = {sizeof region, {{4, 0, 4}, {6, 5, 4}}, 0, corners, 1, &mask, 1, water, 3};
    vxr_world *world = small_world();
    vxr_scene *scene;
    SWEEP(vxr_world_scene(P(world), P(&scene)));
    SWEEP(vxr_scene_set_region(P(scene), IN(region)));
    CHECK(distance_down(world, 4.25, 4.25, VXR_HIT_GEOMETRY) == 6);
    CHECK(distance_down(world, 5.5, 4.5, VXR_HIT_GEOMETRY) == 6.875);
    CHECK(distance_down(world, 6.5, 4.5, VXR_HIT_FLUID) == 7.5);
    SWEEP(vxr_scene_remove_region(P(scene), ((vxr_block_box){{4, 0, 4}, {4, 5, 4}})));
    CHECK(distance_down(world, 4.25, 4.25, VXR_HIT_BLOCK) == 9);
    SWEEP(vxr_scene_await_regions(P(scene), 1));
    SWEEP(vxr_scene_set_epoch(P(scene), 1));
    CHECK(distance_down(world, 5.5, 4.5, VXR_HIT_BLOCK) == 9);
    FAILS(vxr_scene_set_region(scene, &region), VXR_ERROR_INVALID_ARGUMENT, "epoch");
    region.masks = NULL;
    FAILS(vxr_scene_set_region(scene, &region), VXR_ERROR_NULL_POINTER, "`masks`");
    vxr_scene_free(scene);
    vxr_world_free(world);
}

static void frames(void) {
    vxr_clock *clock;
    vxr_look look;
    vxr_vec3 ahead;
    uint32_t ticks;
    double fraction;
    SWEEP(vxr_clock_new(P(&clock)));
    SWEEP(vxr_clock_advance(P(clock), 0.0625, P(&ticks), MAYBE(&fraction)));
    CHECK(ticks == 1 && fraction == 0.5);
    vxr_clock_free(clock);
    SWEEP(vxr_look_from_direction(POINT(-3, 0, 0), P(&look)));
    SWEEP(vxr_look_direction(look, P(&ahead)));
    CHECK(look.yaw == 90 && ahead.x == -1);
}

void test_physics(void) {
    bodies_in_a_world();
    rays();
    a_hosts_own_storage();
    a_hosts_geometry();
    frames();
}
