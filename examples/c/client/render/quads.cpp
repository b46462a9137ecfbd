#include "render/quads.hpp"

#include <algorithm>
#include <span>

namespace {

constexpr size_t QUAD_BYTES = 16;
constexpr size_t EXTRAS_BYTES = 8;
constexpr GLuint QUAD_ATTRIBUTE = 0;
constexpr GLuint EXTRAS_ATTRIBUTE = 1;
constexpr GLsizei VERTICES_PER_QUAD = 6;

// Unit 0 is left to the figures and the interface.
constexpr int TABLE_UNIT = 1;
constexpr int TEXTURES_UNIT = 2;
constexpr GLsizei TABLE_WIDTH = 1024;
constexpr size_t TABLE_ROW_BYTES = TABLE_WIDTH * 16;
constexpr double TICKS_PER_SECOND = 20;

// In the order of their numbers in quads.frag.
constexpr std::array FILTERS = {"nearest", "mipmap", "linear"};

void bind(int unit, GLenum target, GLuint texture) {
    glActiveTexture(GLenum(GL_TEXTURE0 + unit));
    glBindTexture(target, texture);
}

} // namespace

QuadMesh::QuadMesh(const vxr_quads &quads) : layers_(std::to_array(quads.layers)) {
    const auto quad_bytes = GLsizeiptr(quads.count * QUAD_BYTES);
    const auto extras_bytes = GLsizeiptr(quads.extras ? quads.count * EXTRAS_BYTES : 0);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, quad_bytes + extras_bytes, nullptr, GL_STATIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, quad_bytes, quads.words);
    if (quads.extras) {
        glBufferSubData(GL_ARRAY_BUFFER, quad_bytes, extras_bytes, quads.extras);
        extras_start_ = quad_bytes;
    }
}

void QuadMesh::draw(int layer) const {
    const vxr_range quads = layers_[size_t(layer)];
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glVertexAttribIPointer(QUAD_ATTRIBUTE, 4, GL_UNSIGNED_INT, 0,
                           gl::offset(quads.first * QUAD_BYTES));
    if (extras_start_) {
        glEnableVertexAttribArray(EXTRAS_ATTRIBUTE);
        glVertexAttribIPointer(EXTRAS_ATTRIBUTE, 2, GL_UNSIGNED_INT, 0,
                               gl::offset(*extras_start_ + quads.first * EXTRAS_BYTES));
    } else {
        glDisableVertexAttribArray(EXTRAS_ATTRIBUTE);
        glVertexAttribI4ui(EXTRAS_ATTRIBUTE, 0, 0, 0, 0);
    }
    glDrawArraysInstanced(GL_TRIANGLES, 0, VERTICES_PER_QUAD, GLsizei(quads.count));
}

QuadPainter::QuadPainter(const Session &session)
    : resources_(api::make<vxr_resources>(vxr_world_resources, session.world())) {
    program_.use();
    program_.set("vxr_table", TABLE_UNIT);
    program_.set("textures", TEXTURES_UNIT);
    glBindVertexArray(vertex_array_);
    glEnableVertexAttribArray(QUAD_ATTRIBUTE);
    glVertexAttribDivisor(QUAD_ATTRIBUTE, 1);
    glVertexAttribDivisor(EXTRAS_ATTRIBUTE, 1);
    upload_table(session.blocks());
    upload_textures();
}

void QuadPainter::upload_table(const vxr_blocks *blocks) {
    const auto table = api::make<vxr_bytes>(vxr_blocks_shader_table, blocks);
    const uint8_t *texels;
    const auto size = api::get<size_t>(vxr_bytes_view, table.get(), &texels);
    bind(TABLE_UNIT, GL_TEXTURE_2D, table_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, TABLE_WIDTH, GLsizei(size / TABLE_ROW_BYTES), 0,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
}

void QuadPainter::upload_textures() {
    vxr_image *made;
    const auto levels = api::get<uint32_t>(vxr_resources_image, resources_.get(),
                                           uint32_t{VXR_PACKING_ARRAY}, &made);
    const api::Owned<vxr_image> image(made);
    bind(TEXTURES_UNIT, GL_TEXTURE_2D_ARRAY, textures_);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, GLint(levels) - 1);
    for (uint32_t level = 0; level < levels; level++) {
        const auto view = api::get<vxr_image_level>(vxr_image_view, image.get(), level);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, GLint(level), GL_SRGB8_ALPHA8, GLsizei(view.width),
                     GLsizei(view.height), GLsizei(view.layers), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     view.pixels);
    }
}

void QuadPainter::animate(double seconds) {
    const auto tick = uint64_t(seconds * TICKS_PER_SECOND);
    const auto changes = api::get<vxr_texture_changes>(
        vxr_resources_animate, resources_.get(), uint32_t{VXR_PACKING_ARRAY}, shown_tick_, tick);
    shown_tick_ = tick;
    bind(TEXTURES_UNIT, GL_TEXTURE_2D_ARRAY, textures_);
    for (const auto &region : std::span(changes.regions, changes.region_count)) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, GLint(region.level), GLint(region.x), GLint(region.y),
                        GLint(region.layer), GLsizei(region.side), GLsizei(region.side), 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, region.pixels);
    }
}

void QuadPainter::begin(const Scene &scene, int layer, const std::string &texture_filter) {
    layer_ = layer;
    scene.apply(program_);
    program_.set("layer", layer);
    program_.set("texture_filter",
                 int(std::ranges::find(FILTERS, texture_filter) - FILTERS.begin()));
    glBindVertexArray(vertex_array_);
    bind(TABLE_UNIT, GL_TEXTURE_2D, table_);
    bind(TEXTURES_UNIT, GL_TEXTURE_2D_ARRAY, textures_);
    if (layer == VXR_LAYER_TRANSLUCENT) {
        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
        // Water's surface shows from below too.
        glDisable(GL_CULL_FACE);
    }
}

void QuadPainter::draw(const QuadMesh &mesh, const Placement &placement) {
    if (!mesh.has(layer_)) return;
    program_.set("placement", placement.matrix);
    program_.set("first_cell", placement.first_cell);
    program_.set("level_scale", placement.level_scale);
    mesh.draw(layer_);
}

void QuadPainter::end() {
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
}
