#include "render/overlay.hpp"

#include <span>

#include "bridge.hpp"

void Overlay::update(vxh_host *host) {
    constexpr size_t PIXEL_BYTES = 4;
    glBindTexture(GL_TEXTURE_2D, texture_);
    auto image = sized<vxh_overlay>();
    check(vxh_host_take_overlay(host, &image));
    if (!image.is_new) return;

    if (size_ != glm::uvec2(image.width, image.height)) {
        size_ = {image.width, image.height};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, GLsizei(size_.x), GLsizei(size_.y), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, GLint(image.width));
    for (const vxh_rectangle &part : std::span(image.changed, image.changed_count)) {
        const size_t first_pixel = size_t(part.top) * image.width + part.left;
        glTexSubImage2D(GL_TEXTURE_2D, 0, GLint(part.left), GLint(part.top), GLsizei(part.width),
                        GLsizei(part.height), GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels + PIXEL_BYTES * first_pixel);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}
