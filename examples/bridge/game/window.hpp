// The window, which hands what the player does to the controls.
#pragma once

#include <optional>
#include <string>

#include "controls.hpp"

struct GLFWwindow;

class Window {
  public:
    Window(int width, int height);
    ~Window();
    Window(const Window &) = delete;
    Window &operator=(const Window &) = delete;

    // Passes on all that has happened, and says whether the window is still open.
    bool poll(Controls &controls);
    void show_frame();
    // Saves the frame that has been drawn and not yet shown.
    void save_frame(const std::string &path) const;
    // In pixels.
    glm::ivec2 size() const;

  private:
    void listen();
    void on_cursor(Vec2 position);
    void follow(const Controls &controls);

    GLFWwindow *handle_;
    // The first poll sets it.
    Controls *controls_ = nullptr;
    std::optional<Vec2> last_cursor_;
    bool is_captured_ = false;
    bool shows_pause_ = false;
};
