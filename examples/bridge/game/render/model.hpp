// One of the game's own shapes, on the GPU.
#pragma once

#include "render/gl.hpp"
#include "shape.hpp"

class Model {
  public:
    explicit Model(const Shape &shape);

    void draw(const Program &program, const glm::mat4 &placement = glm::mat4(1),
              Colour tint = Colour(1)) const;

  private:
    GlObject array_{GlObject::Kind::VertexArray};
    GlObject vertices_{GlObject::Kind::Buffer};
    GlObject indices_{GlObject::Kind::Buffer};
    GLsizei index_count_;
};
