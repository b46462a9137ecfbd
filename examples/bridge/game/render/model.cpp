#include "render/model.hpp"

#include <span>

Model::Model(const Shape &shape) : index_count_(GLsizei(shape.indices.size())) {
    const auto upload = [](GLenum target, GLuint buffer, auto items) {
        glBindBuffer(target, buffer);
        glBufferData(target, GLsizeiptr(items.size_bytes()), items.data(), GL_STATIC_DRAW);
    };
    using Vertex = Shape::Vertex;
    glBindVertexArray(array_);
    upload(GL_ARRAY_BUFFER, vertices_, std::span(shape.vertices));
    upload(GL_ELEMENT_ARRAY_BUFFER, indices_, std::span(shape.indices));
    set_attribute(POSITION, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    set_attribute(NORMAL, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    set_attribute(COLOUR, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, colour));
}

void Model::draw(const Program &program, const glm::mat4 &placement, Colour tint) const {
    program.set("placement", placement);
    program.set("tint", tint);
    glBindVertexArray(array_);
    glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}
