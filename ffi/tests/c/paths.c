// Finding and following paths.
#include <math.h>

#include "check.h"

static uint32_t status_of(const vxr_path *path) {
    SIZED(vxr_path_state, state);
    OK(vxr_path_get_state(path, &state));
    return state.status;
}

static void follow(vxr_path *path, vxr_world *world, uint64_t walker) {
    SIZED(vxr_path_state, state);
    SIZED(vxr_input, input);
    while (OK(vxr_path_get_state(path, &state)), !state.done) {
        OK(vxr_path_next_input(path, world, &input));
        OK(vxr_world_step(world, walker, &input, NULL));
    }
    CHECK(state.status == VXR_PATH_ARRIVED);
}

void test_paths(void) {
    vxr_world *world = small_world();
    vxr_goal goal = {.cell = {9, 0, -9}};
    vxr_block_weight weight = {.block = block_named(world, "stone"), .weight = INFINITY};
    SIZED(vxr_path_state, state);
    SIZED(vxr_input, input);
    vxr_vec3 points[64];
    vxr_path_def def;
    vxr_body body;
    vxr_path *path;
    uint64_t walker;
    size_t count;
    OK(vxr_body_init(&body, sizeof body));
    OK(vxr_world_add_body(world, &body, &walker));
    SWEEP(vxr_path_def_init(P(&def), sizeof def));
    CHECK(def.max_drop == 3 && def.doors);
    SWEEP_THEN(vxr_world_find_path(P(world), ID(walker), goal, DEF(def), P(&path)),
               vxr_path_free(path));

    def.budget = 5;
    OK(vxr_world_find_path(world, walker, goal, &def, &path));
    CHECK(status_of(path) == VXR_PATH_SEARCHING);
    SWEEP(vxr_path_search(P(path), P(world)));
    while (status_of(path) == VXR_PATH_SEARCHING) OK(vxr_path_search(path, world));
    SWEEP(vxr_path_points(P(path), LIST(points, count)));
    CHECK(points[count - 1].x == 9.5 && points[count - 1].z == -8.5);
    SWEEP(vxr_path_get_state(P(path), OUT(state)));
    SWEEP(vxr_path_next_input(P(path), P(world), OUT(input)));
    follow(path, world, walker);

    OK(vxr_world_add_body(world, &body, &goal.body));
    SWEEP(vxr_path_set_goal(P(path), P(world), goal));
    follow(path, world, walker);
    OK(vxr_world_get_body(world, walker, &body));
    CHECK(body.position.x <= 1.5 && body.position.z >= -1.5);
    vxr_path_free(path);

    goal = (vxr_goal){.cell = {9, 0, -9}};
    def.budget = 100000;
    def.weights = &weight;
    def.weight_count = 1;
    OK(vxr_world_find_path(world, walker, goal, &def, &path));
    CHECK(path == NULL);
    def.within = -1;
    FAILS(vxr_world_find_path(world, walker, goal, &def, &path), VXR_ERROR_INVALID_ARGUMENT,
          "within");
    vxr_world_free(world);
}
