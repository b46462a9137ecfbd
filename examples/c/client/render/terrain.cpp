#include "render/terrain.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <span>

namespace {

constexpr int SECTION_SIDE = 16;

std::tuple<int, int, int> key_of(vxr_section_pos section) {
    return {section.x, section.y, section.z};
}

// The four sides of a view are sums and differences of its matrix's rows.
std::array<vxr_plane, 4> sides_of(const glm::mat4 &view_projection) {
    const auto row = [&](int index) { return glm::row(view_projection, index); };
    const auto plane = [](glm::vec4 side) { return vxr_plane{side.x, side.y, side.z, side.w}; };
    return {plane(row(3) + row(0)), plane(row(3) - row(0)), plane(row(3) + row(1)),
            plane(row(3) - row(1))};
}

} // namespace

bool Terrain::upload(vxr_world *world, int most_meshes) {
    seen_.clear();
    for (int uploaded = 0; uploaded < most_meshes;) {
        const auto taken = api::take<vxr_mesh *>(vxr_world_take_meshes, world);
        if (!taken) return true;
        const api::Owned<vxr_mesh> mesh(*taken);
        const auto quads = api::get<vxr_quads>(vxr_mesh_quads, mesh.get());
        meshes_.erase(key_of(quads.section));
        if (quads.count == 0) continue;
        meshes_.try_emplace(key_of(quads.section), quads);
        uploaded++;
    }
    return false;
}

void Terrain::cull(vxr_world *world, const Camera &camera, const Scene &scene, int radius) {
    const auto sides = sides_of(scene.view_projection);
    // There is room for every section around the camera, so one call is enough.
    const auto across = size_t(2 * radius + 3);
    visible_sections_.resize(across * across * across);
    const size_t count =
        api::fill(visible_sections_.data(), visible_sections_.size(), vxr_world_visible_sections,
                  world, to_vxr(camera.position), uint32_t(radius), sides.data(), sides.size());
    seen_.clear();
    for (const vxr_section_pos section : std::span(visible_sections_).first(count)) {
        const auto mesh = meshes_.find(key_of(section));
        if (mesh == meshes_.end()) continue;
        const glm::ivec3 first_cell = glm::ivec3(section.x, section.y, section.z) * SECTION_SIDE;
        const glm::mat4 matrix = glm::translate(glm::mat4(1), camera.offset_of(first_cell));
        seen_.push_back({&mesh->second, {matrix, first_cell}});
    }
}

void Terrain::draw(QuadPainter &painter, int layer) const {
    // Blending needs the farthest first.
    const bool is_blended = layer == VXR_LAYER_TRANSLUCENT;
    for (size_t index = 0; index < seen_.size(); index++) {
        const Seen &seen = seen_[is_blended ? seen_.size() - 1 - index : index];
        painter.draw(*seen.mesh, seen.placement);
    }
}
