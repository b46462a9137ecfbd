// What the guest has sent to draw, on the GPU: textures, sections, figures and the avatar.
#pragma once

#include <list>
#include <map>

#include "blocks.hpp"
#include "render/gl.hpp"

class GuestScene {
  public:
    void apply(const vxh_render &change);

    // Draws the sections and the figures of a VXH_LAYER_, the furthest from the eye first.
    void draw(const Program &program, uint32_t layer, Vec3 eye) const;
    void draw_avatar(const Program &program, uint32_t layer, Vec3 feet) const;
    bool has_avatar() const { return !avatar_.batches.empty(); }

  private:
    struct Batch {
        uint32_t texture = 0;
        uint32_t layer = 0;
        GLsizei index_count = 0;
        GlObject array{GlObject::Kind::VertexArray};
        GlObject vertices{GlObject::Kind::Buffer};
    };

    struct Mesh {
        Vec3 origin{};
        // The mean of its vertices.
        Vec3 middle{};
        std::list<Batch> batches;
    };

    void add_texture(const vxh_render &change);
    void set_pixels(const vxh_render &change);
    Mesh upload(const vxh_render &change);
    void upload(const vxh_batch &from, Batch &to);
    void draw_mesh(const Program &program, const Mesh &mesh, uint32_t layer, Vec3 origin) const;

    std::map<uint32_t, GlObject> textures_;
    std::map<Section, Mesh> sections_;
    Mesh figures_;
    Mesh avatar_;
    // Every batch uses these.
    GlObject indices_{GlObject::Kind::Buffer};
    size_t indexed_quads_ = 0;
};
