// Turns the keyboard, the mouse and the gamepad into one queue of actions, and into a body's input.
#pragma once

#include <map>
#include <set>

#include "api.hpp"
#include "bindings.hpp"
#include "gamepad.hpp"
#include "settings.hpp"

struct ActionEvent {
    Action action;
    bool is_down;
    Device device;
};

class Controls {
  public:
    explicit Controls(const Settings &settings) : settings_(settings) {}

    // Every key and button of every device comes through here.
    void press(Device device, int code, bool is_down);
    void scroll(double notches);
    // By so many pixels of the mouse.
    void turn(glm::vec2 motion);
    // Forgets what is held, as when a panel opens or closes.
    void release_all();

    std::vector<ActionEvent> take_actions();
    // What the player holds in a frame of this length, and where they look.
    vxr_input input(double seconds, const Gamepad &gamepad);

    vxr_look look{};

  private:
    void turn_by_degrees(glm::vec2 degrees);
    bool is_held(Action action) const;

    const Settings &settings_;
    std::vector<ActionEvent> queue_;
    std::set<const Binding *> held_;
    // The seconds for which each action still counts as held, so that a tap between ticks is not
    // lost.
    std::map<Action, double> taps_;
    // A trackpad scrolls by parts of a notch, which add up here.
    double notches_ = 0;
};
