// Draws the triangles of all that moves: players, creatures, colliders and cracks.
#pragma once

#include "render/scene.hpp"

class FigurePainter {
  public:
    void draw(const vxr_client *client, const vxr_figure_mesh &mesh, const Scene &scene);
    // Another client has other ids for its sheets.
    void forget_sheets() { sheets_.clear(); }

  private:
    void upload(const vxr_figure_mesh &mesh);
    void bind_sheet(const vxr_client *client, uint64_t sheet);

    gl::Program program_{"figures"};
    gl::VertexArray vertex_array_;
    // One for each attribute of figures.vert.
    gl::Buffer attributes_[5];
    gl::Buffer indices_;
    std::map<uint64_t, gl::Texture> sheets_;
};
