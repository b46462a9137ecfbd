#include "tour/pilot.hpp"

#include <chrono>
#include <sstream>
#include <thread>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr double TICK_SECONDS = 0.05;
constexpr int MOST_FRAMES = 600;
constexpr auto LONGEST_WAIT = 30s;
// In so many frames a walker comes to rest.
constexpr int STOPPING_FRAMES = 6;

std::string in_metres(Vec3 point) {
    std::ostringstream text;
    text << point.x / METRE << ", " << point.y / METRE << ", " << point.z / METRE;
    return text.str();
}

} // namespace

void expect(bool holds, const std::string &what) {
    if (!holds) throw std::runtime_error("the tour has failed: it expected " + what);
}

Pilot::Pilot(Game &game) : game_(game) {
    game.on_event = [this](const vxh_event &event) { note(event); };
}

void Pilot::play(int frames) {
    for (int played = 0; played < frames; played++) {
        game_.advance(TICK_SECONDS, viewport_);
        const uint32_t frame = progress().frame;
        const auto deadline = Clock::now() + LONGEST_WAIT;
        do {
            expect(Clock::now() < deadline, "an answer from the guest");
            std::this_thread::sleep_for(500us);
            game_.advance(0, viewport_);
        } while (progress().answered_frame < frame);
    }
}

void Pilot::play_until(const std::function<bool()> &holds, const std::string &what) {
    const auto deadline = Clock::now() + LONGEST_WAIT;
    for (int frames = 0; !holds(); frames++) {
        const bool has_time = frames < MOST_FRAMES || Clock::now() < deadline;
        expect(has_time, what + " (the player is at " + in_metres(game_.feet()) + ")");
        play();
    }
}

void Pilot::wait_until(const std::function<bool()> &holds, const std::string &what) {
    const auto deadline = Clock::now() + LONGEST_WAIT;
    auto pause = 4ms;
    while (!holds()) {
        expect(Clock::now() < deadline, what);
        std::this_thread::sleep_for(pause);
        pause = std::min(16 * pause, 1000ms);
        play();
    }
}

void Pilot::tap(int key) {
    hold(key);
    release(key);
    play();
}

void Pilot::click(int button) {
    game_.controls().on_button(button, GLFW_PRESS);
    game_.controls().on_button(button, GLFW_RELEASE);
    play();
}

void Pilot::look_at(Vec3 point) {
    const Vec3 way = point - from_c(game_.player().eye);
    const Vec2 angles{std::atan2(way.x, way.y), std::atan2(-way.z, length(Vec2(way)))};
    Controls &controls = game_.controls();
    controls.on_motion((degrees(angles) - controls.angles()) / Controls::DEGREES_PER_PIXEL);
}

void Pilot::walk_to(Vec2 goal) {
    approach(goal, 0.6_m);
}

void Pilot::step_onto(Vec2 goal) {
    walk_to(goal);
    hold(GLFW_KEY_LEFT_SHIFT);
    approach(goal, 0.15_m);
    release(GLFW_KEY_LEFT_SHIFT);
    play(STOPPING_FRAMES);
}

void Pilot::note(const vxh_event &event) {
    switch (event.kind) {
    case VXH_EVENT_LINKED:
        links++;
        break;
    case VXH_EVENT_UNLINKED:
    case VXH_EVENT_PROBLEM:
    case VXH_EVENT_REPORT:
        expect(allows_problems, std::string("no problem, and got this: ") + event.text);
        break;
    case VXH_EVENT_EDIT:
        edits++;
        edited_block = from_c(event.point);
        edited_state = event.name;
        break;
    case VXH_EVENT_ITEMS:
        items_number = event.number;
        items_count = event.count;
        break;
    case VXH_EVENT_HIT:
        hits++;
        break;
    case VXH_EVENT_LANDING:
        longest_fall = std::max(longest_fall, event.fall);
        break;
    }
}

void Pilot::approach(Vec2 goal, double near_enough) {
    const auto has_arrived = [&] {
        if (level_distance(game_.feet(), goal) < near_enough) return true;
        look_at({goal, game_.player().eye.z});
        return false;
    };
    hold(GLFW_KEY_W);
    play_until(has_arrived, "to reach " + in_metres(on_ground(goal)));
    release(GLFW_KEY_W);
    play(STOPPING_FRAMES);
}

vxh_progress Pilot::progress() const {
    auto progress = sized<vxh_progress>();
    check(vxh_host_progress(game_.host(), &progress));
    return progress;
}
