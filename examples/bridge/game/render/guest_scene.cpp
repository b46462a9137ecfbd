#include "render/guest_scene.hpp"

#include <algorithm>
#include <span>

#include <glm/gtc/matrix_transform.hpp>

#include "bridge.hpp"

namespace {

constexpr size_t VERTICES_IN_A_QUAD = 4;
constexpr size_t INDICES_IN_A_QUAD = 6;

Vec3 middle_of(const vxh_render &change) {
    Vec3 sum{};
    double count = 0;
    for (const vxh_batch &batch : std::span(change.batches, change.batch_count)) {
        for (const auto &vertex :
             std::span(batch.vertices, VERTICES_IN_A_QUAD * batch.quad_count)) {
            sum += Vec3(vertex.position[0], vertex.position[1], vertex.position[2]);
            count++;
        }
    }
    return from_c(change.origin) + sum / std::max(count, 1.0);
}

} // namespace

void GuestScene::apply(const vxh_render &change) {
    switch (change.kind) {
    case VXH_RENDER_CLEAR:
        textures_.clear();
        sections_.clear();
        figures_ = {};
        avatar_ = {};
        break;
    case VXH_RENDER_MESH:
        sections_.erase(section_of(change));
        if (change.batch_count > 0) sections_[section_of(change)] = upload(change);
        break;
    case VXH_RENDER_TEXTURE:
        add_texture(change);
        break;
    case VXH_RENDER_PIXELS:
        set_pixels(change);
        break;
    case VXH_RENDER_FREE_TEXTURE:
        textures_.erase(change.texture);
        break;
    case VXH_RENDER_AVATAR:
        avatar_ = upload(change);
        break;
    case VXH_RENDER_FIGURES:
        figures_ = upload(change);
        break;
    }
}

void GuestScene::draw(const Program &program, uint32_t layer, Vec3 eye) const {
    std::vector<const Mesh *> meshes{&figures_};
    for (const auto &[section, mesh] : sections_) meshes.push_back(&mesh);
    if (layer == VXH_LAYER_TRANSLUCENT) {
        std::ranges::sort(meshes, {}, [&](const Mesh *it) { return -distance(it->middle, eye); });
    }
    for (const Mesh *mesh : meshes) draw_mesh(program, *mesh, layer, mesh->origin);
}

void GuestScene::draw_avatar(const Program &program, uint32_t layer, Vec3 feet) const {
    draw_mesh(program, avatar_, layer, feet);
}

void GuestScene::add_texture(const vxh_render &change) {
    textures_.erase(change.texture);
    const auto added = textures_.emplace(change.texture, GlObject::Kind::Texture).first;
    glBindTexture(GL_TEXTURE_2D, added->second);
    for (GLint level = 0; level < GLint(change.level_count); level++) {
        const auto width = GLsizei(std::max(change.rectangle.width >> level, 1u));
        const auto height = GLsizei(std::max(change.rectangle.height >> level, 1u));
        glTexImage2D(GL_TEXTURE_2D, level, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, GLint(change.level_count) - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void GuestScene::set_pixels(const vxh_render &change) {
    const vxh_rectangle &part = change.rectangle;
    glBindTexture(GL_TEXTURE_2D, textures_.at(change.texture));
    glTexSubImage2D(GL_TEXTURE_2D, GLint(change.level), GLint(part.left), GLint(part.top),
                    GLsizei(part.width), GLsizei(part.height), GL_RGBA, GL_UNSIGNED_BYTE,
                    change.pixels);
}

GuestScene::Mesh GuestScene::upload(const vxh_render &change) {
    Mesh mesh{from_c(change.origin), middle_of(change), {}};
    for (const vxh_batch &batch : std::span(change.batches, change.batch_count)) {
        upload(batch, mesh.batches.emplace_back());
    }
    return mesh;
}

void GuestScene::upload(const vxh_batch &from, Batch &to) {
    to.texture = from.texture;
    to.layer = from.layer;
    to.index_count = GLsizei(INDICES_IN_A_QUAD * from.quad_count);
    glBindVertexArray(to.array);

    constexpr size_t STRIDE = sizeof(vxh_vertex);
    const auto bytes = GLsizeiptr(VERTICES_IN_A_QUAD * from.quad_count * STRIDE);
    glBindBuffer(GL_ARRAY_BUFFER, to.vertices);
    glBufferData(GL_ARRAY_BUFFER, bytes, from.vertices, GL_STATIC_DRAW);
    set_attribute(POSITION, 3, GL_FLOAT, STRIDE, offsetof(vxh_vertex, position));
    set_attribute(UV, 2, GL_FLOAT, STRIDE, offsetof(vxh_vertex, uv));
    set_attribute(NORMAL, 3, GL_BYTE, STRIDE, offsetof(vxh_vertex, normal));
    set_attribute(OPENNESS, 1, GL_UNSIGNED_BYTE, STRIDE, offsetof(vxh_vertex, openness));
    set_attribute(COLOUR, 4, GL_UNSIGNED_BYTE, STRIDE, offsetof(vxh_vertex, colour));
    set_attribute(LIGHT, 4, GL_UNSIGNED_BYTE, STRIDE, offsetof(vxh_vertex, light));

    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    if (from.quad_count > indexed_quads_) {
        indexed_quads_ = 2 * from.quad_count;
        std::vector<uint32_t> indices(INDICES_IN_A_QUAD * indexed_quads_);
        check(vxh_quad_indices(indexed_quads_, indices.data()));
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(std::span(indices).size_bytes()),
                     indices.data(), GL_STATIC_DRAW);
    }
}

void GuestScene::draw_mesh(const Program &program, const Mesh &mesh, uint32_t layer,
                           Vec3 origin) const {
    for (const Batch &batch : mesh.batches) {
        const auto texture = textures_.find(batch.texture);
        if (batch.layer != layer || texture == textures_.end()) continue;
        program.set("placement", translate(glm::mat4(1), glm::vec3(origin)));
        program.set("layer", int(layer));
        glBindTexture(GL_TEXTURE_2D, texture->second);
        glBindVertexArray(batch.array);
        glDrawElements(GL_TRIANGLES, batch.index_count, GL_UNSIGNED_INT, nullptr);
    }
}
