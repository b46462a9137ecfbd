// The first gamepad that is plugged in, in the layout of an Xbox controller.
#pragma once

#include <bitset>
#include <functional>
#include <glm/vec2.hpp>

#include "window.hpp"

class Gamepad {
  public:
    // The triggers count as buttons, whose numbers follow GLFW's own.
    static constexpr int LEFT_TRIGGER = GLFW_GAMEPAD_BUTTON_LAST + 1;
    static constexpr int RIGHT_TRIGGER = GLFW_GAMEPAD_BUTTON_LAST + 2;

    // Reads it, and reports each button that has changed. To unplug it lets go of all.
    void poll(const std::function<void(int button, bool is_down)> &on_button);

    bool is_down(int button) const { return buttons_[size_t(button)]; }
    // Each is at most 1 long. X is to the right, and y toward the player.
    glm::vec2 left_stick() const { return left_stick_; }
    glm::vec2 right_stick() const { return right_stick_; }

  private:
    std::bitset<RIGHT_TRIGGER + 1> buttons_;
    glm::vec2 left_stick_{0};
    glm::vec2 right_stick_{0};
};
