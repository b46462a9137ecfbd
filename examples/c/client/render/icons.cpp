#include "render/icons.hpp"

namespace {

constexpr size_t MOST_KEPT = 2048;
constexpr int SAMPLES = 4;
// Half of what an icon spans, in blocks. A cube just fits.
constexpr float HALF_SPAN = 0.82f;

// It looks down on the north and the east side, with no perspective.
Scene icon_scene() {
    const Camera camera{.look = {45, 30}};
    Scene scene;
    scene.view_projection =
        glm::ortho(-HALF_SPAN, HALF_SPAN, -HALF_SPAN, HALF_SPAN, -2.0f, 2.0f) * camera.rotation();
    return scene;
}

} // namespace

GLuint Icons::icon_of(vxr_block block, int side, const QuadMesh &mesh, QuadPainter &painter) {
    const auto [icon, is_new] = icons_.try_emplace({block, side});
    const GLuint texture = icon->second;
    if (!is_new) return texture;

    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    canvas_.begin({side, side}, SAMPLES);
    const Placement centred_in_daylight{.matrix = glm::translate(glm::mat4(1), glm::vec3(-0.5f)),
                                        .level_scale = {0, 1}};
    for (const int layer : ALL_LAYERS) {
        painter.begin(icon_scene(), layer, "nearest");
        painter.draw(mesh, centred_in_daylight);
        painter.end();
    }
    canvas_.copy_to(target_);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return texture;
}

void Icons::trim() {
    if (icons_.size() > MOST_KEPT) icons_.clear();
}
