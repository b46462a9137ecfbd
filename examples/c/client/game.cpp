#include "game.hpp"

#include <cmath>
#include <utility>

#include "settings_file.hpp"
#include "skin.hpp"
#include "text.hpp"

namespace {

// The seconds of each frame that go to light and meshes.
constexpr double WORK_WHILE_PLAYING = 0.004;
constexpr double WORK_WHILE_LOADING = 0.012;
// How fast day turns to night.
constexpr double DUSK_RATE = 5;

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
        gamepad_.poll(
            [&](int button, bool is_down) { controls_.press(Device::Gamepad, button, is_down); });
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

Session::Listener Game::session_listener() {
    return {
        .restarted =
            [this](const Packages &packages) {
                audio_.use_packages(packages.sounds);
                wear_skin();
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
    case VXR_CLIENT_SOUND:
        audio_.play(event.sound, plain_name_of(session_, event.sound.block));
        break;
    case VXR_CLIENT_INVENTORY_LOADED:
        stock_hotbar(session_);
        break;
    case VXR_CLIENT_PICKED:
        if (is_in_world()) pick(session_, event.block);
        break;
    case VXR_CLIENT_RENAME_REFUSED:
        settings_.name = session_.name();
        applied_settings_.name = session_.name();
        menu_.refuse_name(event.reason);
        chat_.add(nullptr, std::string("You keep your name: ") + event.reason);
        break;
    }
}

void Game::enter_world() {
    renderer_.forget_world();
    loading_ = Loading();
    has_look_ = false;
    api::check(vxr_client_set_view(session_.client(), Session::ENTRY_RADIUS, 0));
}

void Game::advance(double seconds) {
    // Until the server has said where the player looks, the controls must not turn it.
    auto input = api::blank<vxr_input>();
    if (has_look_) input = controls_.input(seconds, is_at_controls_ ? gamepad_ : Gamepad());
    set_camera();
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

    camera_ = Camera::of(session_.client());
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
    if (settings_.skin != before.skin) wear_skin();
}

void Game::wear_skin() try {
    const std::vector<uint8_t> pixels = read_skin(settings_.skin);
    api::check(vxr_client_set_skin(session_.client(), pixels.data(), pixels.size()));
} catch (const std::runtime_error &error) {
    // The file has changed since it was checked.
    chat_.add(nullptr, error.what());
}

void Game::set_camera() {
    auto def = api::defaults(vxr_camera_def_init);
    def.mode = camera_mode_;
    def.fov = float(settings_.field_of_view);
    def.bobbing = settings_.bobbing;
    api::check(vxr_client_set_camera(session_.client(), &def));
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
