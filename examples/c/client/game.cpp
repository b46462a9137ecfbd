#include "game.hpp"

#include <cmath>
#include <utility>

#include "settings_file.hpp"
#include "text.hpp"
#include "ui/hud.hpp"

namespace {

// The seconds of each frame that go to light and meshes.
constexpr double WORK_WHILE_PLAYING = 0.004;
constexpr double WORK_WHILE_LOADING = 0.012;
// How fast day turns to night.
constexpr double DUSK_RATE = 5;
// A minimised window draws nothing, and waits this long between frames.
constexpr double IDLE_SECONDS = 0.05;

std::optional<uint32_t> button_of(Action action) {
    if (action == Action::Attack) return VXR_BUTTON_ATTACK;
    if (action == Action::Use) return VXR_BUTTON_USE;
    if (action == Action::Pick) return VXR_BUTTON_PICK;
    return std::nullopt;
}

} // namespace

Game::Game(const Options &options, const Settings &settings)
    : settings_file_(options.settings_file), settings_(settings),
      session_(options, settings.name, session_listener()) {
    glfwSwapInterval(settings_.vsync);
}

void Game::run(const std::function<bool()> &should_stop) {
    double last_time = glfwGetTime();
    while (!glfwWindowShouldClose(window_.handle()) && !should_stop()) {
        glfwPollEvents();
        gamepad_.poll([&](int button, bool is_down) {
            controls_.press(Device::Gamepad, button, is_down);
        });
        for (const ActionEvent &event : controls_.take_actions()) act(event);
        follow_focus();
        apply_settings();
        const double time = glfwGetTime();
        advance(time - last_time);
        last_time = time;
        draw();
    }
    keep_settings();
    session_.finish();
}

Window::Listener Game::window_listener() {
    return {
        .key = [this](int key, bool is_down) {
            gui_.key(key, is_down);
            controls_.press(Device::Keyboard, key, is_down);
        },
        .typed = [this](unsigned character) {
            if (!is_at_controls_) gui_.typed(character);
        },
        .button = [this](int button, bool is_down) {
            if (!is_at_controls_) gui_.button(button, is_down);
            controls_.press(Device::Mouse, button, is_down);
        },
        .scrolled = [this](double notches) {
            is_at_controls_ ? controls_.scroll(notches) : gui_.scrolled(notches);
        },
        .turned = [this](glm::vec2 motion) { controls_.turn(motion); },
        .lost_focus = [this] {
            if (is_at_controls_) show(Panel::Menu);
        },
    };
}

Session::Listener Game::session_listener() {
    return {
        .restarted = [this](const Packages &packages) {
            audio_.use_packages(packages.sounds);
            enter_world();
        },
        .happened = [this](const vxr_client_event &event) { handle(event); },
        .warn = [this](const std::string &text) { chat_.add(nullptr, text); },
    };
}

void Game::handle(const vxr_client_event &event) {
    switch (event.kind) {
    case VXR_CLIENT_ENTERED:
        enter_world();
        break;
    case VXR_CLIENT_BLOCKS_CHANGED:
        renderer_.forget_blocks();
        break;
    case VXR_CLIENT_CHAT:
        chat_.add(event.from, event.text);
        break;
    }
}

void Game::enter_world() {
    renderer_.forget_world();
    loading_ = Loading();
    has_look_ = false;
    api::check(vxr_client_set_view(session_.client(), Session::ENTRY_RADIUS, 0));
}

void Game::act(const ActionEvent &event) {
    if (panel_ != Panel::None || !is_in_world()) {
        if (event.is_down) act_in_panel(event);
    } else if (const auto button = button_of(event.action)) {
        api::check(vxr_client_set_button(session_.client(), *button, event.is_down));
    } else if (event.is_down) {
        act_in_world(event.action);
    }
}

void Game::act_in_panel(const ActionEvent &event) {
    const bool is_typing = event.device == Device::Keyboard && ImGui::GetIO().WantTextInput;
    const bool is_back_button = event.device == Device::Gamepad && event.action == Action::Sneak;
    if (event.action == Action::Menu) {
        // In the menu, Escape first leaves the field that is being typed in.
        if (panel_ == Panel::Menu && is_typing) return;
        show(panel_ == Panel::None ? Panel::Menu : Panel::None);
    } else if (is_back_button) {
        show(Panel::None);
    } else if (event.action == Action::Inventory && panel_ == Panel::Inventory && !is_typing) {
        show(Panel::None);
    }
}

void Game::act_in_world(Action action) {
    vxr_client *client = session_.client();
    switch (action) {
    case Action::Menu:
        return show(Panel::Menu);
    case Action::Inventory:
        return show(Panel::Inventory);
    case Action::Chat:
        return show(Panel::Chat);
    case Action::Fly:
        return api::check(vxr_client_toggle_flight(client));
    case Action::Respawn:
        return api::check(vxr_client_respawn(client));
    case Action::Torch:
        settings_.held_torch = !settings_.held_torch;
        return;
    case Action::Night:
        is_night_ = !is_night_;
        return;
    case Action::Statistics:
        shows_statistics_ = !shows_statistics_;
        if (shows_statistics_) std::ranges::for_each(statistics(session_, camera_), print_line);
        return;
    default:
        return;
    }
}

void Game::show(Panel panel) {
    if (panel_ == Panel::Menu) keep_settings();
    panel_ = panel;
    if (panel == Panel::Chat) chat_.open();
    if (panel == Panel::Menu) {
        menu_.open();
        has_seen_menu_ = true;
    }
    follow_focus();
}

// Gives the keys and the pointer to the body, or takes them from it.
void Game::follow_focus() {
    const bool is_at_controls = panel_ == Panel::None && is_in_world();
    if (is_at_controls != is_at_controls_) controls_.release_all();
    is_at_controls_ = is_at_controls;
    window_.capture_pointer(is_at_controls);
    api::check(vxr_client_set_active(session_.client(), is_at_controls));
}

void Game::advance(double seconds) {
    // Until the server has said where the player looks, the controls must not turn it.
    auto input = api::blank<vxr_input>();
    if (has_look_) input = controls_.input(seconds, is_at_controls_ ? gamepad_ : Gamepad());
    session_.advance(seconds, input);
    if (!has_look_ && session_.state().prediction == VXR_PREDICTION_PREDICTED) {
        const vxr_body body = session_.body();
        controls_.look = {body.yaw, body.pitch};
        has_look_ = true;
    }

    const double work = loading_.is_over() ? WORK_WHILE_PLAYING : WORK_WHILE_LOADING;
    api::check(vxr_world_update_for(session_.world(), work, nullptr));
    const bool is_uploaded = renderer_.upload();
    if (!session_.absence() && !loading_.is_over()) advance_loading(seconds, is_uploaded);

    camera_ = {to_glm(session_.state().eye), controls_.look, 0, float(settings_.field_of_view)};
    audio_.follow(camera_, settings_.volume);
    day_ = std::lerp(float(!is_night_), day_, float(std::exp(-DUSK_RATE * seconds)));
}

void Game::advance_loading(double seconds, bool is_uploaded) {
    const auto progress = api::get<vxr_progress>(vxr_world_progress, session_.world());
    const float share =
        float(progress.loaded + progress.published) / float(std::max(2 * progress.wanted, 1u));
    loading_.advance(seconds, share, has_look_ && is_uploaded && share == 1);
    if (!loading_.is_over()) return;
    api::check(vxr_client_set_view(session_.client(), uint32_t(settings_.distance), 0));
    print_line("The world is ready.");
    if (!has_seen_menu_) show(Panel::Menu);
}

// Most settings are read where they are used. These must be passed on when they change.
void Game::apply_settings() {
    const Settings before = std::exchange(applied_settings_, settings_);
    if (settings_.vsync != before.vsync) glfwSwapInterval(settings_.vsync);
    if (settings_.distance != before.distance && loading_.is_over()) {
        api::check(vxr_client_set_view(session_.client(), uint32_t(settings_.distance), 0));
    }
    if (settings_.name != before.name) session_.rename(settings_.name);
}

void Game::keep_settings() {
    if (settings_ == kept_settings_) return;
    try {
        save_settings(settings_file_, kept_settings_, settings_);
        kept_settings_ = settings_;
    } catch (const std::runtime_error &error) {
        chat_.add(nullptr, std::string("The settings are not kept: ") + error.what());
    }
}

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
        draw_crosshair();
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
    } else if (panel_ == Panel::Menu) {
        const Menu::Choice choice = menu_.draw(settings_, session_);
        if (choice == Menu::Choice::Play) show(Panel::None);
        if (choice == Menu::Choice::Quit) glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE);
    }
}
