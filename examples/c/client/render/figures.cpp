#include "render/figures.hpp"

#include <span>

namespace {

// Each change of a player's skin makes a new sheet, so those that are kept need a limit.
constexpr size_t MOST_SHEETS = 2048;

} // namespace

void FigurePainter::draw(const vxr_client *client, const vxr_figure_mesh &mesh,
                         const Scene &scene) {
    if (sheets_.size() > MOST_SHEETS) forget_sheets();
    scene.apply(program_);
    upload(mesh);
    glActiveTexture(GL_TEXTURE0);
    for (const vxr_figure_batch &batch : std::span(mesh.batches, mesh.batch_count)) {
        bind_sheet(client, batch.sheet);
        glDrawElements(GL_TRIANGLES, GLsizei(batch.count), GL_UNSIGNED_INT,
                       gl::offset(batch.first * sizeof *mesh.indices));
    }
}

void FigurePainter::upload(const vxr_figure_mesh &mesh) {
    glBindVertexArray(vertex_array_);
    const auto attribute = [&](GLuint location, const auto *values, size_t count, GLenum type) {
        glBindBuffer(GL_ARRAY_BUFFER, attributes_[location]);
        glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(mesh.vertex_count * count * sizeof *values),
                     values, GL_STREAM_DRAW);
        glEnableVertexAttribArray(location);
        const bool is_normalised = type != GL_FLOAT;
        glVertexAttribPointer(location, GLint(count), type, is_normalised, 0, nullptr);
    };
    attribute(0, mesh.positions, 3, GL_FLOAT);
    attribute(1, mesh.normals, 3, GL_FLOAT);
    attribute(2, mesh.uvs, 2, GL_FLOAT);
    attribute(3, mesh.colours, 3, GL_FLOAT);
    attribute(4, mesh.levels, 4, GL_UNSIGNED_BYTE);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(mesh.index_count * sizeof *mesh.indices),
                 mesh.indices, GL_STREAM_DRAW);
}

void FigurePainter::bind_sheet(const vxr_client *client, uint64_t sheet) {
    const auto [texture, is_new] = sheets_.try_emplace(sheet);
    glBindTexture(GL_TEXTURE_2D, texture->second);
    if (!is_new) return;
    uint8_t pixels[VXR_SHEET_BYTES];
    api::check(vxr_client_sheet(client, sheet, pixels, sizeof pixels));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, VXR_SHEET_SIDE, VXR_SHEET_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
}
