// Loads a world, lights and meshes it on the host's own threads, and walks in it. The world is
// generated, unless the path of a Java world is given.
#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "job_pool.hpp"

using vxr::check;

static void generate(vxr_world *world) {
    auto blocks = vxr::make<vxr_blocks>(vxr_world_blocks, world);
    auto terrain = vxr::make<vxr_terrain>(vxr_terrain_new, blocks.get(), 7u, 1u);
    std::vector<vxr_section_pos> sections;
    for (int x = -4; x < 4; x++) {
        for (int z = -4; z < 4; z++) {
            for (int y = -4; y < 20; y++) sections.push_back({x, y, z});
        }
    }
    check(vxr_world_load_terrain(world, terrain.get(), sections.data(), sections.size()));
}

static void light_and_mesh(vxr_world *world) {
    JobPool pool(std::max(1u, std::thread::hardware_concurrency()));
    std::deque<std::future<vxr::Owner<vxr_job>>> running;
    uint64_t hash = 0, triangles = 0;
    for (;;) {
        while (auto job = vxr::take(vxr_world_take_jobs, world))
            running.push_back(pool.run(std::move(job)));
        if (running.empty()) break;
        // An engine would not wait here, but look again in its next frame.
        check(vxr_world_finish_job(world, running.front().get().get()));
        running.pop_front();
        while (auto mesh = vxr::take(vxr_world_take_meshes, world)) {
            auto opaque = vxr::sized<vxr_triangles>();
            uint64_t digest;
            check(vxr_mesh_triangles(mesh.get(), VXR_LAYER_OPAQUE, &opaque));
            check(vxr_mesh_digest(mesh.get(), &digest));
            hash += digest;
            triangles += opaque.index_count / 3;
        }
    }
    std::printf("mesh_hash %016" PRIx64 "\nopaque_triangles %" PRIu64 "\n", hash, triangles);
}

static void walk(vxr_world *world) {
    vxr_body body;
    uint64_t player;
    check(vxr_body_init(&body, sizeof body));
    body.position = {8.5, 120, 8.5};
    check(vxr_world_add_body(world, &body, &player));
    auto input = vxr::sized<vxr_input>();
    input.forward = 1;
    input.yaw = 20;
    input.sprint = input.jump = input.has_yaw = true;
    for (int tick = 0; tick < 200; tick++) check(vxr_world_step(world, player, &input, nullptr));
    check(vxr_world_get_body(world, player, &body));
    std::printf("position %.9f %.9f %.9f\n", body.position.x, body.position.y, body.position.z);
}

int main(int count, char **arguments) try {
    auto world = vxr::make<vxr_world>(vxr_world_new, nullptr);
    if (count > 1) {
        check(vxr_world_import(world.get(), nullptr, arguments[1], nullptr, 0, nullptr));
    } else {
        generate(world.get());
    }
    light_and_mesh(world.get());
    walk(world.get());
} catch (const vxr::Error &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
