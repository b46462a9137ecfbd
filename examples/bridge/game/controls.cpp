#include "controls.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "bridge.hpp"
#include "glfw.hpp"

namespace {

constexpr double HOURS_IN_A_SKIP = 3;
// Straight up or down, a direction would have no heading.
constexpr double STEEPEST_LOOK = 89.9;

const std::map<int, uint32_t> PLAYING_KEYS = {
    {GLFW_KEY_SPACE, VXH_CONTROL_JUMP},
    {GLFW_KEY_LEFT_SHIFT, VXH_CONTROL_SNEAK},
    {GLFW_KEY_LEFT_CONTROL, VXH_CONTROL_SPRINT},
    {GLFW_KEY_E, VXH_CONTROL_INVENTORY},
    {GLFW_KEY_Q, VXH_CONTROL_DROP},
    {GLFW_KEY_F, VXH_CONTROL_SWAP_HANDS},
    {GLFW_KEY_G, VXH_CONTROL_FLY},
    {GLFW_KEY_T, VXH_CONTROL_CHAT},
    {GLFW_KEY_F5, VXH_CONTROL_CAMERA},
};

const std::map<int, uint32_t> TYPING_KEYS = {
    {GLFW_KEY_ENTER, VXH_CONTROL_CONFIRM},
    {GLFW_KEY_KP_ENTER, VXH_CONTROL_CONFIRM},
    {GLFW_KEY_BACKSPACE, VXH_CONTROL_ERASE},
};

const std::map<int, uint32_t> BUTTONS = {
    {GLFW_MOUSE_BUTTON_LEFT, VXH_CONTROL_ATTACK},
    {GLFW_MOUSE_BUTTON_RIGHT, VXH_CONTROL_USE},
    {GLFW_MOUSE_BUTTON_MIDDLE, VXH_CONTROL_PICK},
};

uint32_t control_in(const std::map<int, uint32_t> &bindings, int key) {
    const auto found = bindings.find(key);
    return found == bindings.end() ? 0 : found->second;
}

// The VXH_CONTROL_ of a key, or 0.
uint32_t control_of_key(int key) {
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) {
        return VXH_CONTROL_FIRST_SLOT + uint32_t(key - GLFW_KEY_1);
    }
    return control_in(TYPING_KEYS.contains(key) ? TYPING_KEYS : PLAYING_KEYS, key);
}

std::string utf8_of(char32_t character) {
    if (character < 0x80) return {char(character)};
    // Each byte after the first has six bits. The first begins with a 1 for every byte.
    const int later_bytes = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    const char32_t first_marks[] = {0, 0xC0, 0xE0, 0xF0};
    std::string bytes{char(first_marks[later_bytes] | character >> (6 * later_bytes))};
    for (int left = later_bytes - 1; left >= 0; left--) {
        bytes += char(0x80 | (character >> (6 * left) & 0x3F));
    }
    return bytes;
}

} // namespace

void Controls::on_key(int key, int action) {
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) return on_escape();
    if (is_paused_) return;
    const uint32_t control = control_of_key(key);
    if (action == GLFW_RELEASE) {
        held_keys_.erase(key);
        if (control) check(vxh_host_release(host_, control));
        return;
    }
    if (action == GLFW_REPEAT && control != VXH_CONTROL_ERASE) return;
    // In the chat a letter is only a letter.
    if (screen_ == VXH_SCREEN_CHAT && !TYPING_KEYS.contains(key)) return;
    held_keys_.insert(key);
    if (control) check(vxh_host_press(host_, control));
    if (key == GLFW_KEY_N && !has_screen()) skipped_hours_ += HOURS_IN_A_SKIP;
}

void Controls::on_button(int button, int action) {
    if (is_paused_) {
        if (action == GLFW_PRESS) is_paused_ = false;
        return;
    }
    if (const uint32_t control = control_in(BUTTONS, button)) {
        check((action == GLFW_PRESS ? vxh_host_press : vxh_host_release)(host_, control));
    }
}

void Controls::on_wheel(double notches) {
    // A touchpad turns it by less than a notch.
    wheel_ += notches;
    const auto whole = int32_t(wheel_);
    wheel_ -= whole;
    if (whole != 0) is_sent(vxh_host_send_wheel(host_, whole));
}

void Controls::on_text(char32_t character) {
    if (has_screen()) is_sent(vxh_host_send_text(host_, utf8_of(character).c_str()));
}

void Controls::on_motion(Vec2 pixels) {
    angles_ += pixels * DEGREES_PER_PIXEL;
    angles_.y = std::clamp(angles_.y, -STEEPEST_LOOK, STEEPEST_LOOK);
}

void Controls::on_cursor(Vec2 pixel) {
    if (has_screen()) is_sent(vxh_host_send_cursor(host_, float(pixel.x), float(pixel.y)));
}

void Controls::pause() {
    is_paused_ = true;
    held_keys_.clear();
    check(vxh_host_release_all(host_));
}

Vec3 Controls::look() const {
    const double heading = glm::radians(angles_.x);
    const double down = glm::radians(angles_.y);
    return {Vec2(std::sin(heading), std::cos(heading)) * std::cos(down), -std::sin(down)};
}

Vec2 Controls::walk() const {
    if (has_screen()) return {};
    const auto held = [&](int key) { return double(held_keys_.contains(key)); };
    return {held(GLFW_KEY_D) - held(GLFW_KEY_A), held(GLFW_KEY_W) - held(GLFW_KEY_S)};
}

double Controls::take_skipped_hours() {
    return std::exchange(skipped_hours_, 0);
}

void Controls::on_escape() {
    if (is_paused_) {
        is_paused_ = false;
    } else if (has_screen()) {
        check(vxh_host_press(host_, VXH_CONTROL_CANCEL));
        check(vxh_host_release(host_, VXH_CONTROL_CANCEL));
    } else {
        pause();
    }
}
