// What all shaders know of a frame. These are the uniforms of scene.glsl.
#pragma once

#include "geometry.hpp"
#include "render/gl.hpp"
#include "session.hpp"
#include "settings.hpp"

struct Scene {
    // Broad daylight, with no fog.
    Scene() = default;
    // What the player sees, in a window of this size. `day` goes from 0, at night, to 1.
    Scene(const Session &session, const Camera &camera, glm::ivec2 size, const Settings &settings,
          float day);

    // Puts a program in use, and gives it all this.
    void apply(gl::Program &program) const;

    static constexpr glm::vec2 NO_FOG{1e6f, 2e6f};

    glm::mat4 view_projection{1};
    float daylight = 1;
    float ambient = 0.02f;
    glm::vec3 horizon_colour{0};
    glm::vec3 zenith_colour{0};
    glm::vec2 fog_range = NO_FOG;
    glm::vec4 torch{0};
};
