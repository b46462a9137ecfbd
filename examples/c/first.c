// A first program: a floor, a torch, their light and meshes, a step and a ray.
#include <stdio.h>
#include <stdlib.h>
#include <voxrt.h>

static void check(vxr_result result) {
    if (result != VXR_OK) {
        fprintf(stderr, "%s: %s\n", vxr_result_name(result), vxr_last_error());
        exit(1);
    }
}

int main(void) {
    vxr_world *world;
    vxr_block stone, torch;
    check(vxr_world_new(NULL, &world));
    check(vxr_world_resolve_block(world, "stone", &stone));
    check(vxr_world_resolve_block(world, "torch", &torch));
    check(vxr_world_fill(world, (vxr_block_pos){-32, -4, -32}, (vxr_block_pos){31, -1, 31}, stone));
    check(vxr_world_set_block(world, (vxr_block_pos){0, 0, 0}, torch, NULL));
    check(vxr_world_update(world, NULL));

    vxr_block block;
    vxr_light light;
    check(vxr_world_get_block(world, (vxr_block_pos){0, 0, 0}, &block));
    check(vxr_world_get_light(world, (vxr_block_pos){2, 0, 0}, &light));
    printf("torch: %d, block light: %d, sky light: %d\n", block == torch, light.block, light.sky);

    vxr_mesh *meshes[64];
    size_t count;
    check(vxr_world_take_meshes(world, meshes, 64, &count));
    for (size_t at = 0; at < count; at++) {
        vxr_quads quads = {.struct_size = sizeof quads};
        vxr_triangles opaque = {.struct_size = sizeof opaque};
        check(vxr_mesh_quads(meshes[at], &quads));
        check(vxr_mesh_triangles(meshes[at], VXR_LAYER_OPAQUE, &opaque));
        // Here a renderer would upload opaque.positions and opaque.indices.
        printf("section %d %d %d: %u vertices, %u indices\n", quads.section.x, quads.section.y,
               quads.section.z, opaque.vertex_count, opaque.index_count);
        vxr_mesh_free(meshes[at]);
    }

    vxr_body body;
    uint64_t player;
    check(vxr_body_init(&body, sizeof body));
    body.position = (vxr_vec3){0.5, 0, 4.5};
    check(vxr_world_add_body(world, &body, &player));
    vxr_input input = {.struct_size = sizeof input, .forward = 1, .sprint = 1, .has_yaw = 1};
    check(vxr_world_step(world, player, &input, NULL));
    check(vxr_world_get_body(world, player, &body));
    printf("player at %.3f %.3f %.3f\n", body.position.x, body.position.y, body.position.z);

    vxr_ray ray = {.struct_size = sizeof ray, .direction = {0, -1, 0}, .reach = 5};
    vxr_ray_hit hit = {.struct_size = sizeof hit};
    check(vxr_body_eye(&body, 1, &ray.origin));
    check(vxr_world_raycast(world, &ray, &hit));
    if (hit.kind == VXR_HIT_BLOCK) {
        printf("ground at y = %d, %.2f below the eye\n", hit.position.y, hit.distance);
    }

    vxr_world_free(world);
    return 0;
}
