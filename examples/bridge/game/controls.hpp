// What keys, buttons and the mouse do. The window calls these, and so does the tour.
#pragma once

#include <set>

#include "space.hpp"

class Controls {
  public:
    static constexpr double DEGREES_PER_PIXEL = 0.15;

    explicit Controls(vxh_host *host) : host_(host) {}

    // With GLFW's numbers for keys, buttons and actions.
    void on_key(int key, int action);
    void on_button(int button, int action);
    void on_wheel(double notches);
    void on_text(char32_t character);
    // The mouse has moved by so many pixels while it is captured.
    void on_motion(Vec2 pixels);
    // It is at this pixel while it is free.
    void on_cursor(Vec2 pixel);
    void pause();

    // Tells it which VXH_SCREEN_ is open.
    void set_screen(uint32_t screen) { screen_ = screen; }

    bool is_paused() const { return is_paused_; }
    bool needs_cursor() const { return is_paused_ || has_screen(); }
    // In degrees: the heading from north toward east, and how far down.
    Vec2 angles() const { return angles_; }
    Vec3 look() const;
    // To the right and forward, each from -1 to 1.
    Vec2 walk() const;
    // The hours that the player has skipped since the last call.
    double take_skipped_hours();

  private:
    bool has_screen() const { return screen_ != VXH_SCREEN_NONE; }
    void on_escape();

    vxh_host *host_;
    std::set<int> held_keys_;
    Vec2 angles_{-45, 0};
    double wheel_ = 0;
    double skipped_hours_ = 0;
    uint32_t screen_ = VXH_SCREEN_NONE;
    bool is_paused_ = false;
};
