// The mesh of each block alone, for one that is held, dropped, falling or shown as an icon.
#pragma once

#include <map>

#include "render/quads.hpp"

class LoneBlocks {
  public:
    // It is in the cell at the origin, in full light of both kinds, which a placement scales down.
    const QuadMesh &mesh_of(const vxr_blocks *blocks, vxr_block block);

  private:
    api::Owned<vxr_mesher> mesher_ = api::make<vxr_mesher>(vxr_mesher_new);
    std::map<vxr_block, QuadMesh> meshes_;
};
