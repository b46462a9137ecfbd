// OpenGL's objects, which delete themselves, and programs made of the files in `shaders`.
#pragma once

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>
#include <map>
#include <string>

namespace gl {

// libepoxy keeps each of OpenGL's functions in a variable, and these refer to two of those.
template <auto &generate, auto &destroy> class Object {
  public:
    Object() { generate(1, &name_); }
    Object(const Object &) = delete;
    Object &operator=(const Object &) = delete;
    ~Object() { destroy(1, &name_); }

    operator GLuint() const { return name_; }

  private:
    GLuint name_;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

// OpenGL takes an offset into a buffer as a pointer.
inline const void *offset(size_t bytes) {
    return reinterpret_cast<const void *>(bytes);
}

class Program {
  public:
    // From NAME.vert and NAME.frag. Each follows voxrt's snippet and scene.glsl.
    explicit Program(const std::string &name);
    Program(const Program &) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }
    // These need it to be in use.
    void set(const char *uniform, int value);
    void set(const char *uniform, float value);
    void set(const char *uniform, glm::vec2 value);
    void set(const char *uniform, glm::vec3 value);
    void set(const char *uniform, glm::vec4 value);
    void set(const char *uniform, glm::ivec3 value);
    void set(const char *uniform, const glm::mat4 &value);

  private:
    GLint location(const char *uniform);

    GLuint name_ = glCreateProgram();
    std::map<std::string, GLint, std::less<>> locations_;
};

} // namespace gl
