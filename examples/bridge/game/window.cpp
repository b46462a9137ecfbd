#include "window.hpp"

#include <stdexcept>
#include <vector>

#include <epoxy/gl.h>
#include <stb_image_write.h>

#include "glfw.hpp"

namespace {

constexpr const char *TITLE = "Hills";
constexpr const char *PAUSED_TITLE = "Hills: paused. Click to play.";
constexpr int SAMPLES = 4;

GLFWwindow *open_window(int width, int height) {
    GLFWwindow *window = nullptr;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SAMPLES, SAMPLES);
        window = glfwCreateWindow(width, height, TITLE, nullptr, nullptr);
    }
    if (!window) {
        const char *cause = nullptr;
        glfwGetError(&cause);
        throw std::runtime_error(std::string("cannot open a window: ") + (cause ? cause : "?"));
    }
    return window;
}

Window &owner_of(GLFWwindow *window) {
    return *static_cast<Window *>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Window(int width, int height) : handle_(open_window(width, height)) {
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    glfwSetWindowUserPointer(handle_, this);
}

Window::~Window() {
    glfwTerminate();
}

bool Window::poll(Controls &controls) {
    if (!controls_) listen();
    controls_ = &controls;
    follow(controls);
    glfwPollEvents();
    return !glfwWindowShouldClose(handle_);
}

void Window::show_frame() {
    glfwSwapBuffers(handle_);
}

void Window::save_frame(const std::string &path) const {
    constexpr int CHANNELS = 3;
    const glm::ivec2 pixels = size();
    std::vector<uint8_t> bytes(size_t(CHANNELS * pixels.x * pixels.y));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, pixels.x, pixels.y, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
    stbi_flip_vertically_on_write(true);
    if (!stbi_write_png(path.c_str(), pixels.x, pixels.y, CHANNELS, bytes.data(), 0)) {
        throw std::runtime_error("cannot write " + path);
    }
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels;
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    return max(pixels, 1);
}

void Window::listen() {
    glfwSetKeyCallback(handle_, [](GLFWwindow *window, int key, int, int action, int) {
        owner_of(window).controls_->on_key(key, action);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow *window, int button, int action, int) {
        owner_of(window).controls_->on_button(button, action);
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow *window, double, double notches) {
        owner_of(window).controls_->on_wheel(notches);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow *window, unsigned character) {
        owner_of(window).controls_->on_text(character);
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow *window, double x, double y) {
        owner_of(window).on_cursor({x, y});
    });
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow *window, int has_focus) {
        if (!has_focus) owner_of(window).controls_->pause();
    });
}

void Window::on_cursor(Vec2 position) {
    if (is_captured_) {
        controls_->on_motion(position - last_cursor_.value_or(position));
        last_cursor_ = position;
        return;
    }
    // On a dense screen, the cursor is not measured in pixels.
    glm::ivec2 points;
    glfwGetWindowSize(handle_, &points.x, &points.y);
    controls_->on_cursor(position * Vec2(size()) / Vec2(max(points, 1)));
}

void Window::follow(const Controls &controls) {
    if (is_captured_ == controls.needs_cursor()) {
        is_captured_ = !is_captured_;
        // The cursor jumps as it is captured, which must not turn the look.
        last_cursor_.reset();
        const int mode = is_captured_ ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
        glfwSetInputMode(handle_, GLFW_CURSOR, mode);
        Vec2 position;
        glfwGetCursorPos(handle_, &position.x, &position.y);
        if (!is_captured_) on_cursor(position);
    }
    if (shows_pause_ != controls.is_paused()) {
        shows_pause_ = !shows_pause_;
        glfwSetWindowTitle(handle_, shows_pause_ ? PAUSED_TITLE : TITLE);
    }
}
