#include "ui/gui.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <cmath>

#include "files.hpp"
#include "ui/layout.hpp"

namespace {

// At 96 dpi.
constexpr float FONT_PIXELS = 17;
// Pairs of a first and a last character: Latin, Greek and Cyrillic, and then punctuation and signs.
constexpr ImWchar CHARACTERS[] = {0x20, 0x52F, 0x1E00, 0x20BF, 0xFFFD, 0xFFFD, 0};
// With a stick at its edge, in a second.
constexpr float POINTER_EMS = 35;
constexpr float SCROLLED_NOTCHES = 10;

ImGuiStyle style_at(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {9, 4};
    style.CellPadding = {6, 1};
    style.ItemSpacing = {8, 6};
    style.WindowRounding = 8;
    style.FrameRounding = 4;
    style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.08f, 0.09f, 0.12f, 0.96f};
    style.Colors[ImGuiCol_TextDisabled] = {0.64f, 0.67f, 0.73f, 1};
    style.ScaleAllSizes(scale);
    return style;
}

} // namespace

Gui::Gui(const Window &window) : window_(window.handle()) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // Else it would show the pointer that the game has captured.
    io.ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    const bool installs_callbacks = false;
    ImGui_ImplGlfw_InitForOpenGL(window_, installs_callbacks);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::key(int key, bool is_down) {
    std::erase(released_keys_, key);
    if (is_down) {
        ImGui_ImplGlfw_KeyCallback(window_, key, 0, GLFW_PRESS, 0);
    } else {
        released_keys_.push_back(key);
    }
}

void Gui::typed(unsigned character) {
    ImGui_ImplGlfw_CharCallback(window_, character);
}

void Gui::button(int button, bool is_down) {
    ImGui_ImplGlfw_MouseButtonCallback(window_, button, is_down ? GLFW_PRESS : GLFW_RELEASE, 0);
}

void Gui::scrolled(double notches) {
    ImGui_ImplGlfw_ScrollCallback(window_, 0, notches);
}

// The font is drawn anew for the screen's own pixels, so it is sharp at any density. ImGui lays out
// in the window's units, which on X11 are pixels, and on Wayland are larger.
void Gui::follow_density() {
    float density;
    glfwGetWindowContentScale(window_, &density, nullptr);
    ImGuiIO &io = ImGui::GetIO();
    if (density != density_) {
        density_ = density;
        const fs::path font = assets_folder() / "font.ttf";
        io.Fonts->Clear();
        io.Fonts->AddFontFromFileTTF(font.c_str(), std::round(FONT_PIXELS * density), nullptr,
                                     CHARACTERS);
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    const float pixels_per_unit = io.DisplayFramebufferScale.x;
    io.FontGlobalScale = 1 / pixels_per_unit;
    ImGui::GetStyle() = style_at(density / pixels_per_unit);
}

void Gui::point_with(const Gamepad &gamepad) {
    ImGuiIO &io = ImGui::GetIO();
    const glm::vec2 stick = gamepad.left_stick();
    if (!gamepad_pointer_ && stick != glm::vec2(0)) gamepad_pointer_ = screen_size() / 2.0f;
    if (!gamepad_pointer_) return;
    const glm::vec2 step = stick * glm::length(stick) * em(POINTER_EMS) * io.DeltaTime;
    gamepad_pointer_ = glm::clamp(*gamepad_pointer_ + step, glm::vec2(0), screen_size());
    io.MousePos = to_imgui(*gamepad_pointer_);
    io.MouseDown[ImGuiMouseButton_Left] |= gamepad.is_down(GLFW_GAMEPAD_BUTTON_A);
    io.MouseDown[ImGuiMouseButton_Right] |= gamepad.is_down(GLFW_GAMEPAD_BUTTON_X);
    io.MouseWheel -= gamepad.right_stick().y * SCROLLED_NOTCHES * io.DeltaTime;
}

void Gui::begin_frame(const Gamepad &gamepad, bool is_panel_open) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    follow_density();

    glm::dvec2 mouse;
    glfwGetCursorPos(window_, &mouse.x, &mouse.y);
    if (mouse != last_mouse_ || !is_panel_open) gamepad_pointer_.reset();
    last_mouse_ = mouse;
    if (is_panel_open) point_with(gamepad);
    ImGui::GetIO().MouseDrawCursor = gamepad_pointer_.has_value();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    for (const int key : released_keys_)
        ImGui_ImplGlfw_KeyCallback(window_, key, 0, GLFW_RELEASE, 0);
    released_keys_.clear();
}
