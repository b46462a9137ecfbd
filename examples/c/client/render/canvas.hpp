// The framebuffer that the world is drawn into. Unlike a window's, its samples can change at any
// time.
#pragma once

#include "render/gl.hpp"

class Canvas {
  public:
    // Clears it, and has what follows drawn into it. It takes as many of the samples as the GPU
    // allows.
    void begin(glm::ivec2 size, int samples);
    // Resolves the samples into another framebuffer, and has what follows drawn there.
    void copy_to(GLuint framebuffer) const;

  private:
    void allocate();

    gl::Framebuffer framebuffer_;
    gl::Renderbuffer colour_;
    gl::Renderbuffer depth_;
    glm::ivec2 size_{0};
    int samples_ = 0;
};
