#include "render/gl.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "api.hpp"
#include "files.hpp"

namespace gl {

namespace {

constexpr GLsizei LOG_BYTES = 4096;

void attach(GLuint program, GLenum stage, const std::string &file) {
    const fs::path folder = assets_folder() / "shaders";
    const std::string shared = read_file(folder / "scene.glsl");
    const std::string own = read_file(folder / file);
    const char *parts[] = {"#version 330 core\n", vxr_glsl(), shared.c_str(), "#line 1\n",
                           own.c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, GLsizei(std::size(parts)), parts, nullptr);
    glCompileShader(shader);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[LOG_BYTES] = "";
        glGetShaderInfoLog(shader, LOG_BYTES, nullptr, log);
        throw std::runtime_error(file + ": " + log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Program::Program(const std::string &name) {
    attach(name_, GL_VERTEX_SHADER, name + ".vert");
    attach(name_, GL_FRAGMENT_SHADER, name + ".frag");
    glLinkProgram(name_);
    GLint is_linked;
    glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[LOG_BYTES] = "";
        glGetProgramInfoLog(name_, LOG_BYTES, nullptr, log);
        throw std::runtime_error("the shaders of " + name + ": " + log);
    }
}

GLint Program::location(const char *uniform) {
    const auto known = locations_.find(uniform);
    if (known != locations_.end()) return known->second;
    return locations_[uniform] = glGetUniformLocation(name_, uniform);
}

void Program::set(const char *uniform, int value) {
    glUniform1i(location(uniform), value);
}

void Program::set(const char *uniform, float value) {
    glUniform1f(location(uniform), value);
}

void Program::set(const char *uniform, glm::vec2 value) {
    glUniform2fv(location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char *uniform, glm::vec3 value) {
    glUniform3fv(location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char *uniform, glm::vec4 value) {
    glUniform4fv(location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char *uniform, glm::ivec3 value) {
    glUniform3iv(location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char *uniform, const glm::mat4 &value) {
    glUniformMatrix4fv(location(uniform), 1, GL_FALSE, glm::value_ptr(value));
}

} // namespace gl
