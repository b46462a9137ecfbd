// The window and its OpenGL 3.3 context, with GLFW.
#pragma once

#include <epoxy/gl.h>
// It must come second.
#include <GLFW/glfw3.h>

#include <functional>
#include <glm/vec2.hpp>

class Window {
  public:
    // What the keyboard and the mouse do, in GLFW's numbers. They are called in `glfwPollEvents`.
    struct Listener {
        std::function<void(int key, bool is_down)> key;
        std::function<void(unsigned character)> typed;
        std::function<void(int button, bool is_down)> button;
        std::function<void(double notches)> scrolled;
        // Only while the pointer is captured.
        std::function<void(glm::vec2 motion)> turned;
        std::function<void()> lost_focus;
    };

    explicit Window(Listener listener);
    Window(const Window &) = delete;
    ~Window();

    GLFWwindow *handle() const { return handle_; }
    // In pixels. It is 0 by 0 while the window is minimised.
    glm::ivec2 size() const;
    // Hides the pointer and has the mouse turn the view, or ends that.
    void capture_pointer(bool is_captured);

  private:
    void listen();
    void move_pointer(glm::dvec2 position);

    Listener listener_;
    GLFWwindow *handle_;
    bool is_captured_ = false;
    glm::dvec2 pointer_{0};
};
