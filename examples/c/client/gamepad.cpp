#include "gamepad.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace {

// A stick at rest is seldom quite at its middle.
constexpr float DEAD_ZONE = 0.2f;

glm::vec2 without_dead_zone(glm::vec2 stick) {
    const float tilt = glm::length(stick);
    if (tilt <= DEAD_ZONE) return {0, 0};
    return stick / tilt * std::min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1.0f);
}

GLFWgamepadstate first_gamepad() {
    GLFWgamepadstate state{};
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        if (glfwGetGamepadState(joystick, &state)) return state;
    }
    return {};
}

} // namespace

void Gamepad::poll(const std::function<void(int, bool)> &on_button) {
    const GLFWgamepadstate state = first_gamepad();
    const float *axes = state.axes;
    left_stick_ =
        without_dead_zone({axes[GLFW_GAMEPAD_AXIS_LEFT_X], axes[GLFW_GAMEPAD_AXIS_LEFT_Y]});
    right_stick_ =
        without_dead_zone({axes[GLFW_GAMEPAD_AXIS_RIGHT_X], axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]});

    const auto before = buttons_;
    for (size_t button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; button++) {
        buttons_[button] = state.buttons[button] == GLFW_PRESS;
    }
    // A trigger goes from -1, at rest, to 1.
    buttons_[LEFT_TRIGGER] = axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] > 0;
    buttons_[RIGHT_TRIGGER] = axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > 0;
    for (size_t button = 0; button < buttons_.size(); button++) {
        if (buttons_[button] != before[button]) on_button(int(button), buttons_[button]);
    }
}
