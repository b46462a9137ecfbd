#include "render/lone_blocks.hpp"

namespace {

// The first cell of a padded array that is meshed, at x = y = z = 1.
constexpr size_t FIRST_CELL = 1 + 18 + 18 * 18;

} // namespace

const QuadMesh &LoneBlocks::mesh_of(const vxr_blocks *blocks, vxr_block block) {
    if (const auto known = meshes_.find(block); known != meshes_.end()) return known->second;
    std::vector<vxr_block> cells(VXR_PADDED_VOLUME, VXR_BLOCK_AIR);
    cells[FIRST_CELL] = block;
    const std::vector<vxr_light> light(cells.size(), {15, 15});
    const auto mesh = api::make<vxr_mesh>(vxr_mesher_mesh_padded, mesher_.get(), nullptr, blocks,
                                          cells.data(), light.data(), cells.size());
    return meshes_.try_emplace(block, api::get<vxr_quads>(vxr_mesh_quads, mesh.get()))
        .first->second;
}
