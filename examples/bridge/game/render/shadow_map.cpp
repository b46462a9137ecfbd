#include "render/shadow_map.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "space.hpp"

namespace {

constexpr GLsizei SHADOW_TEXELS = 2048;
// From its middle to its edge, and toward the sun.
constexpr float SHADOW_RADIUS = 48_m;
constexpr float SHADOW_DEPTH = 160_m;

} // namespace

ShadowMap::ShadowMap() {
    glBindTexture(GL_TEXTURE_2D, depth_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

glm::mat4 ShadowMap::begin(glm::vec3 middle, glm::vec3 toward_sun) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
    glClear(GL_DEPTH_BUFFER_BIT);

    // It moves by whole texels, so that the edges of shadows do not crawl.
    constexpr float TEXEL = 2 * SHADOW_RADIUS / SHADOW_TEXELS;
    const glm::mat4 view = lookAt(glm::vec3(0), -toward_sun, glm::vec3(UP));
    const glm::vec3 seen = round(glm::vec3(view * glm::vec4(middle, 1)) / TEXEL) * TEXEL;
    const glm::mat4 projection = glm::ortho(-SHADOW_RADIUS, SHADOW_RADIUS, -SHADOW_RADIUS,
                                            SHADOW_RADIUS, -SHADOW_DEPTH, SHADOW_DEPTH);
    return translate(projection, -seen) * view;
}
