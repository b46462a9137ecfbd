// The guest's hand, HUD and screens, as a texture.
#pragma once

#include <voxrt_host.h>

#include "render/gl.hpp"

class Overlay {
  public:
    // Uploads what has changed of it, and leaves its texture bound.
    void update(vxh_host *host);
    bool has_image() const { return size_ != glm::uvec2(0); }

  private:
    GlObject texture_{GlObject::Kind::Texture};
    glm::uvec2 size_{0};
};
