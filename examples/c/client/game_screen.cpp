// The part of the game that decides what is on the screen.

#include "game.hpp"
#include "ui/hud.hpp"

namespace {

// A minimised window draws nothing, and waits this long between frames.
constexpr double IDLE_SECONDS = 0.05;

} // namespace

void Game::draw() {
    const glm::ivec2 size = window_.size();
    if (size.x == 0 || size.y == 0) return glfwWaitEventsTimeout(IDLE_SECONDS);
    if (loading_.is_over()) {
        renderer_.draw(camera_, size, day_, glfwGetTime());
    } else {
        glClearColor(0.16f, 0.22f, 0.32f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    gui_.begin_frame(gamepad_, !is_at_controls_);
    draw_interface();
    gui_.end_frame();
    glfwSwapBuffers(window_.handle());
}

void Game::draw_interface() {
    if (is_in_world()) {
        card_.hide();
        draw_names(session_, camera_);
        if (camera_mode_ == VXR_CAMERA_FIRST) draw_crosshair();
        if (panel_ != Panel::Inventory) draw_hotbar(session_, renderer_);
        if (shows_statistics_) draw_statistics(session_, camera_);
    } else if (panel_ != Panel::Menu) {
        // The chat and the inventory need a server.
        panel_ = Panel::None;
        draw_card();
    }
    if (panel_ != Panel::Chat) chat_.draw_recent();
    draw_panel();
}

void Game::draw_card() {
    const Card::Choice choice = card_.draw(session_, loading_);
    if (choice == Card::Choice::Retry) session_.reconnect();
    if (choice == Card::Choice::Menu) show(Panel::Menu);
}

void Game::draw_panel() {
    if (panel_ == Panel::Chat) {
        if (!chat_.draw_panel(session_)) show(Panel::None);
    } else if (panel_ == Panel::Inventory) {
        if (!inventory_.draw(session_, renderer_)) show(Panel::None);
    } else if (panel_ == Panel::Menu) {
        const Menu::Choice choice = menu_.draw(settings_, session_);
        if (choice == Menu::Choice::Play) show(Panel::None);
        if (choice == Menu::Choice::Quit) glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE);
    }
}
