// Pictures of blocks for the interface, drawn as the world's own are.
#pragma once

#include <map>

#include "render/canvas.hpp"
#include "render/quads.hpp"

class Icons {
  public:
    // A square texture of so many pixels, whose first row is its lowest. It lasts until `trim`.
    GLuint icon_of(vxr_block block, int side, const QuadMesh &mesh, QuadPainter &painter);
    // Call it between frames.
    void trim();

  private:
    Canvas canvas_;
    gl::Framebuffer target_;
    // By block and side.
    std::map<std::pair<vxr_block, int>, gl::Texture> icons_;
};
