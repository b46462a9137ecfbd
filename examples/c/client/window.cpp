#include "window.hpp"

#include <stdexcept>
#include <string>

namespace {

constexpr int WIDTH = 1280;
constexpr int HEIGHT = 720;

[[noreturn]] void fail() {
    const char *cause = nullptr;
    glfwGetError(&cause);
    throw std::runtime_error(std::string("cannot open a window: ") + (cause ? cause : "?"));
}

GLFWwindow *open_window() {
    if (!glfwInit()) fail();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "voxrt", nullptr, nullptr);
    if (!window) fail();
    glfwMakeContextCurrent(window);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    return window;
}

Window &owner_of(GLFWwindow *window) {
    return *static_cast<Window *>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Window(Listener listener) : listener_(std::move(listener)), handle_(open_window()) {
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow *window, int key, int, int action, int) {
        if (action == GLFW_REPEAT || key == GLFW_KEY_UNKNOWN) return;
        owner_of(window).listener_.key(key, action == GLFW_PRESS);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow *window, unsigned character) {
        owner_of(window).listener_.typed(character);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow *window, int button, int action, int) {
        owner_of(window).listener_.button(button, action == GLFW_PRESS);
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow *window, double, double notches) {
        owner_of(window).listener_.scrolled(notches);
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow *window, double x, double y) {
        owner_of(window).move_pointer({x, y});
    });
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow *window, int has_focus) {
        if (!has_focus) owner_of(window).listener_.lost_focus();
    });
}

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    if (!glfwGetWindowAttrib(handle_, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(handle_, &size.x, &size.y);
    }
    return size;
}

void Window::capture_pointer(bool is_captured) {
    if (is_captured == is_captured_) return;
    is_captured_ = is_captured;
    glfwSetInputMode(handle_, GLFW_CURSOR, is_captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
}

void Window::move_pointer(glm::dvec2 position) {
    if (is_captured_) listener_.turned(position - pointer_);
    pointer_ = position;
}
