// The depth of the level and of the blocks, as the sun sees them around the player.
#pragma once

#include "render/gl.hpp"

class ShadowMap {
  public:
    ShadowMap();

    // Makes it the target of what is drawn next, and gives the matrix to draw with.
    glm::mat4 begin(glm::vec3 middle, glm::vec3 toward_sun) const;
    GLuint texture() const { return depth_; }

  private:
    GlObject depth_{GlObject::Kind::Texture};
    GlObject framebuffer_{GlObject::Kind::Framebuffer};
};
