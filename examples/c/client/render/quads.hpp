// Drawing voxrt's packed quads, which the vertex shader decodes.
#pragma once

#include <array>

#include "render/scene.hpp"

constexpr std::array<int, 3> ALL_LAYERS = {VXR_LAYER_OPAQUE, VXR_LAYER_CUTOUT,
                                           VXR_LAYER_TRANSLUCENT};

// A mesh on the GPU.
class QuadMesh {
  public:
    explicit QuadMesh(const vxr_quads &quads);

    bool has(int layer) const { return layers_[size_t(layer)].count > 0; }
    void draw(int layer) const;

  private:
    gl::Buffer buffer_;
    std::array<vxr_range, 3> layers_;
    // Where the quads' extras start in the buffer, if they have any.
    std::optional<size_t> extras_start_;
};

// Where a mesh is drawn, and in what light.
struct Placement {
    // From the mesh to points that count from the camera.
    glm::mat4 matrix;
    // The mesh's least cell in the world, by which textures are turned.
    glm::ivec3 first_cell{0};
    // What its block light and its sky light are multiplied by.
    glm::vec2 level_scale{1};
};

// The program that draws such meshes, with the block table and the textures that it reads.
class QuadPainter {
  public:
    explicit QuadPainter(const Session &session);

    // Shows the frames that animated textures have at a time.
    void animate(double seconds);
    // Sets OpenGL up for a layer. `end` undoes that.
    void begin(const Scene &scene, int layer, const std::string &texture_filter);
    void draw(const QuadMesh &mesh, const Placement &placement);
    void end();

  private:
    void upload_table(const vxr_blocks *blocks);
    void upload_textures();

    gl::Program program_{"quads"};
    gl::VertexArray vertex_array_;
    gl::Texture table_;
    gl::Texture textures_;
    api::Owned<vxr_resources> resources_;
    uint64_t shown_tick_ = 0;
    int layer_ = VXR_LAYER_OPAQUE;
};
