// The loop: actions go to the session, and its world goes to the screen and the speakers.
#pragma once

#include "audio.hpp"
#include "controls.hpp"
#include "render/renderer.hpp"
#include "ui/card.hpp"
#include "ui/chat.hpp"
#include "ui/gui.hpp"
#include "ui/inventory.hpp"
#include "ui/menu.hpp"

class Game {
  public:
    Game(const Options &options, const Settings &settings);

    // Plays until the window is closed, or `should_stop` says so.
    void run(const std::function<bool()> &should_stop);

  private:
    enum class Panel { None, Menu, Inventory, Chat };

    Session::Listener session_listener();
    void handle(const vxr_client_event &event);
    void enter_world();

    // In game_actions.cpp.
    Window::Listener window_listener();
    void act(const ActionEvent &event);
    void act_in_panel(const ActionEvent &event);
    void act_in_world(Action action);
    void act_on_items(Action action);
    void show(Panel panel);
    void follow_focus();

    void advance(double seconds);
    void advance_loading(double seconds, bool is_uploaded);
    void apply_settings();
    void wear_skin();
    void set_camera();
    void keep_settings();

    // In game_screen.cpp.
    void draw();
    void draw_interface();
    void draw_card();
    void draw_panel();

    // Whether the world can be played. Until then the card is up.
    bool is_in_world() const { return !session_.absence() && loading_.is_over(); }

    fs::path settings_file_;
    Settings settings_;
    // The settings as they last took effect, and as they were last written.
    Settings applied_settings_ = settings_;
    Settings kept_settings_ = settings_;

    Session session_;
    Window window_{window_listener()};
    Gui gui_{window_};
    Renderer renderer_{session_, settings_};
    Audio audio_;
    Gamepad gamepad_;
    Controls controls_{settings_};

    Loading loading_;
    Card card_;
    Menu menu_;
    Chat chat_;
    Inventory inventory_;
    Panel panel_ = Panel::None;
    // Whether keys and buttons reach the body.
    bool is_at_controls_ = false;
    // The first world that is ready opens the menu, which has the keys.
    bool has_seen_menu_ = false;
    // Whether the controls have taken over the look that the server gave the player.
    bool has_look_ = false;
    bool shows_statistics_ = false;

    // A VXR_CAMERA_ constant.
    uint32_t camera_mode_ = VXR_CAMERA_FIRST;
    Camera camera_;
    bool is_night_ = false;
    // It eases to 0 at night, and to 1 by day.
    float day_ = 1;
};
