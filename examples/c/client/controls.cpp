#include "controls.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace {

constexpr float DEGREES_PER_PIXEL = 0.15f;
// With the stick at its edge.
constexpr float DEGREES_PER_SECOND = 200;
constexpr double TICK_SECONDS = 0.05;

const Binding *binding_of(Device device, int code) {
    for (const Control &control : ALL_CONTROLS) {
        for (const Binding &binding : control.bindings) {
            if (binding.device == device && binding.code == code) return &binding;
        }
    }
    return nullptr;
}

} // namespace

void Controls::press(Device device, int code, bool is_down) {
    const Binding *binding = binding_of(device, code);
    if (!binding) return;
    if (is_down) {
        held_.insert(binding);
        taps_[binding->action] = TICK_SECONDS;
    } else {
        held_.erase(binding);
    }
    queue_.push_back({binding->action, is_down, device});
}

void Controls::scroll(double notches) {
    for (notches_ += notches; std::abs(notches_) >= 1; notches_ -= std::copysign(1, notches_)) {
        const Action action = notches_ > 0 ? Action::PreviousSlot : Action::NextSlot;
        queue_.push_back({action, true, Device::Mouse});
    }
}

void Controls::turn(glm::vec2 motion) {
    turn_by_degrees(motion * DEGREES_PER_PIXEL);
}

void Controls::turn_by_degrees(glm::vec2 degrees) {
    degrees *= settings_.sensitivity;
    if (settings_.invert_y) degrees.y = -degrees.y;
    look.yaw = std::remainder(look.yaw + degrees.x, 360.0f);
    look.pitch = std::clamp(look.pitch + degrees.y, -90.0f, 90.0f);
}

void Controls::release_all() {
    held_.clear();
    taps_.clear();
}

std::vector<ActionEvent> Controls::take_actions() {
    return std::exchange(queue_, {});
}

bool Controls::is_held(Action action) const {
    const auto does_it = [&](const Binding *binding) { return binding->action == action; };
    return taps_.contains(action) || std::ranges::any_of(held_, does_it);
}

vxr_input Controls::input(double seconds, const Gamepad &gamepad) {
    // Its speed grows with the square of its tilt, so that a small tilt aims finely.
    const glm::vec2 aim = gamepad.right_stick();
    turn_by_degrees(aim * glm::length(aim) * DEGREES_PER_SECOND * float(seconds));

    const auto axis = [&](Action more, Action less, float stick) {
        return std::clamp(float(is_held(more) - is_held(less)) + stick, -1.0f, 1.0f);
    };
    auto input = api::blank<vxr_input>();
    input.forward = axis(Action::Forward, Action::Back, -gamepad.left_stick().y);
    input.strafe = axis(Action::Right, Action::Left, gamepad.left_stick().x);
    input.jump = is_held(Action::Jump);
    input.sneak = is_held(Action::Sneak);
    input.sprint = is_held(Action::Sprint);
    input.yaw = look.yaw;
    input.has_yaw = true;
    input.pitch = look.pitch;
    input.has_pitch = true;

    for (auto &[action, seconds_left] : taps_) seconds_left -= seconds;
    std::erase_if(taps_, [](const auto &tap) { return tap.second <= 0; });
    return input;
}
