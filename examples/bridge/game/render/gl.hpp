// Owners of OpenGL's objects.
#pragma once

#include <filesystem>
#include <string>

#include <epoxy/gl.h>
#include <glm/glm.hpp>

// One object, which is deleted with its owner.
class GlObject {
  public:
    enum class Kind { Buffer, Framebuffer, Program, Texture, VertexArray };

    explicit GlObject(Kind kind);
    ~GlObject();
    GlObject(const GlObject &) = delete;
    GlObject &operator=(const GlObject &) = delete;

    operator GLuint() const { return name_; }

  private:
    Kind kind_;
    GLuint name_ = 0;
};

// A vertex shader and a fragment shader. Each is compiled after scene.glsl.
class Program {
  public:
    Program(const std::filesystem::path &folder, const char *vertex, const char *fragment);

    void use() const { glUseProgram(program_); }

    // These set a uniform of the program, which must be in use.
    void set(const std::string &name, int value) const;
    void set(const std::string &name, float value) const;
    void set(const std::string &name, glm::vec3 value) const;
    void set(const std::string &name, const glm::mat4 &value) const;

  private:
    void attach(GLenum stage, const std::filesystem::path &file);
    GLint location(const std::string &name) const;

    GlObject program_{GlObject::Kind::Program};
};

// Where surface.vert takes each part of a vertex.
enum Attribute : GLuint { POSITION, NORMAL, COLOUR, UV, OPENNESS, LIGHT };

// Describes a part of the vertices in the bound buffer. Integers are scaled to 1.
void set_attribute(Attribute attribute, GLint count, GLenum type, size_t stride, size_t offset);
