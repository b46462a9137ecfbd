// The meshes of the world's sections, on their way to the GPU and there.
#pragma once

#include <map>
#include <tuple>

#include "render/quads.hpp"

class Terrain {
  public:
    // Uploads up to so many meshes, in the world's order: edits first, and then what is nearest.
    // Says whether that was all. A section with nothing to draw does not count, so nothing waits
    // for it.
    bool upload(vxr_world *world, int most_meshes);
    // Finds the sections that a camera sees, within a radius.
    void cull(vxr_world *world, const Camera &camera, const Scene &scene, int radius);
    // Draws those, in the layer that the painter has begun.
    void draw(QuadPainter &painter, int layer) const;

  private:
    struct Seen {
        const QuadMesh *mesh;
        Placement placement;
    };

    std::map<std::tuple<int, int, int>, QuadMesh> meshes_;
    // Nearest first.
    std::vector<Seen> seen_;
    std::vector<vxr_section_pos> visible_sections_;
};
