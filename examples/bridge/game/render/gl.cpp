#include "render/gl.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace {

constexpr GLsizei LOG_BYTES = 4096;

std::string read_text(const std::filesystem::path &path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

} // namespace

GlObject::GlObject(Kind kind) : kind_(kind) {
    switch (kind) {
    case Kind::Buffer:
        glGenBuffers(1, &name_);
        break;
    case Kind::Framebuffer:
        glGenFramebuffers(1, &name_);
        break;
    case Kind::Program:
        name_ = glCreateProgram();
        break;
    case Kind::Texture:
        glGenTextures(1, &name_);
        break;
    case Kind::VertexArray:
        glGenVertexArrays(1, &name_);
        break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
    case Kind::Buffer:
        glDeleteBuffers(1, &name_);
        break;
    case Kind::Framebuffer:
        glDeleteFramebuffers(1, &name_);
        break;
    case Kind::Program:
        glDeleteProgram(name_);
        break;
    case Kind::Texture:
        glDeleteTextures(1, &name_);
        break;
    case Kind::VertexArray:
        glDeleteVertexArrays(1, &name_);
        break;
    }
}

Program::Program(const std::filesystem::path &folder, const char *vertex, const char *fragment) {
    attach(GL_VERTEX_SHADER, folder / vertex);
    attach(GL_FRAGMENT_SHADER, folder / fragment);
    glLinkProgram(program_);
    GLint is_linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[LOG_BYTES] = "";
        glGetProgramInfoLog(program_, LOG_BYTES, nullptr, log);
        throw std::runtime_error(std::string("cannot link ") + fragment + ": " + log);
    }
}

void Program::set(const std::string &name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(const std::string &name, float value) const {
    glUniform1f(location(name), value);
}

void Program::set(const std::string &name, glm::vec3 value) const {
    glUniform3f(location(name), value.x, value.y, value.z);
}

void Program::set(const std::string &name, const glm::mat4 &value) const {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0][0]);
}

void Program::attach(GLenum stage, const std::filesystem::path &file) {
    const std::string shared = read_text(file.parent_path() / "scene.glsl");
    const std::string source = "#version 330 core\n" + shared + "#line 1\n" + read_text(file);
    const char *text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
    // It lasts for as long as the program does.
    glDeleteShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[LOG_BYTES] = "";
        glGetShaderInfoLog(shader, LOG_BYTES, nullptr, log);
        throw std::runtime_error("cannot compile " + file.string() + ": " + log);
    }
}

GLint Program::location(const std::string &name) const {
    return glGetUniformLocation(program_, name.c_str());
}

void set_attribute(Attribute attribute, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, type, type != GL_FLOAT, GLsizei(stride),
                          reinterpret_cast<const void *>(offset));
}
