// Dear ImGui: its input, its font and its style, at the density of the screen.
#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "gamepad.hpp"

class Gui {
  public:
    explicit Gui(const Window &window);
    Gui(const Gui &) = delete;
    ~Gui();

    void key(int key, bool is_down);
    void typed(unsigned character);
    void button(int button, bool is_down);
    void scrolled(double notches);

    // While a panel is open, the gamepad's left stick moves a pointer, and A and X are its buttons.
    void begin_frame(const Gamepad &gamepad, bool is_panel_open);
    void end_frame();

  private:
    void follow_density();
    void point_with(const Gamepad &gamepad);

    GLFWwindow *window_;
    // The screen's pixels for each pixel of a screen of 96 dpi.
    float density_ = 0;
    // ImGui looks at the keys once a frame, so each stays down until that has happened.
    std::vector<int> released_keys_;
    // It has a value until the mouse is moved again.
    std::optional<glm::vec2> gamepad_pointer_;
    glm::dvec2 last_mouse_{0};
};
