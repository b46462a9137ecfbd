// Plays the game through its controls, one tick in each frame.
#pragma once

#include <functional>
#include <string>

#include "game.hpp"
#include "glfw.hpp"

// Throws unless something holds. `what` says what should have happened.
void expect(bool holds, const std::string &what);

class Pilot {
  public:
    explicit Pilot(Game &game);
    ~Pilot() { game_.on_event = nullptr; }

    const Game &game() const { return game_; }

    // Each frame waits for the guest's answer, so a busy machine changes nothing.
    void play(int frames = 1);
    // Throws if that takes long, both in the game and by the clock.
    void play_until(const std::function<bool()> &holds, const std::string &what);
    // For what waits on the guest's disk. Few ticks pass meanwhile, however slow that is.
    void wait_until(const std::function<bool()> &holds, const std::string &what);
    // With no size, as at first, the guest draws no overlay.
    void set_viewport(glm::ivec2 size) { viewport_ = size; }

    void hold(int key) { game_.controls().on_key(key, GLFW_PRESS); }
    void release(int key) { game_.controls().on_key(key, GLFW_RELEASE); }
    void tap(int key);
    void click(int button);
    void look_at(Vec3 point);
    // Walks in a straight line, and comes to a stop within a step of the goal.
    void walk_to(Vec2 goal);
    // The same, and then sneaks to within a hand's breadth.
    void step_onto(Vec2 goal);

    // Whether the guest may end without that being a failure.
    bool allows_problems = false;

    // What the library has reported.
    int links = 0;
    int edits = 0;
    int hits = 0;
    // The middle and the new state of the block that was last changed.
    Vec3 edited_block{};
    std::string edited_state;
    double longest_fall = 0;
    // Of the last answer about items.
    uint32_t items_number = 0;
    uint32_t items_count = 0;

  private:
    void note(const vxh_event &event);
    void approach(Vec2 goal, double near_enough);
    vxh_progress progress() const;

    Game &game_;
    glm::ivec2 viewport_{0};
};
