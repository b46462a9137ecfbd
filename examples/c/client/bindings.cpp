#include "bindings.hpp"

#include "gamepad.hpp"

namespace {

Binding key(int code, Action action) {
    return {Device::Keyboard, code, action};
}

Binding mouse(int code, Action action) {
    return {Device::Mouse, code, action};
}

Binding pad(int code, Action action) {
    return {Device::Gamepad, code, action};
}

std::vector<Binding> slot_bindings() {
    std::vector bindings = {pad(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, Action::PreviousSlot),
                            pad(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, Action::NextSlot)};
    for (int slot = 0; slot < 9; slot++) {
        bindings.push_back(key(GLFW_KEY_1 + slot, Action(int(Action::FirstSlot) + slot)));
    }
    return bindings;
}

} // namespace

using enum Action;

// clang-format off
const std::vector<Control> ALL_CONTROLS = {
    {"Look around", "Move the mouse", "Right stick", {}},
    {"Walk", "W, A, S, D or the arrows", "Left stick",
     {key(GLFW_KEY_W, Forward), key(GLFW_KEY_UP, Forward),
      key(GLFW_KEY_S, Back), key(GLFW_KEY_DOWN, Back),
      key(GLFW_KEY_A, Left), key(GLFW_KEY_LEFT, Left),
      key(GLFW_KEY_D, Right), key(GLFW_KEY_RIGHT, Right)}},
    {"Jump; swim or fly up", "Space", "A",
     {key(GLFW_KEY_SPACE, Jump), pad(GLFW_GAMEPAD_BUTTON_A, Jump)}},
    {"Sneak; dive or fly down", "Shift", "B",
     {key(GLFW_KEY_LEFT_SHIFT, Sneak), key(GLFW_KEY_RIGHT_SHIFT, Sneak),
      pad(GLFW_GAMEPAD_BUTTON_B, Sneak)}},
    {"Sprint; swim fast under water", "Ctrl", "Press the left stick",
     {key(GLFW_KEY_LEFT_CONTROL, Sprint), key(GLFW_KEY_RIGHT_CONTROL, Sprint),
      pad(GLFW_GAMEPAD_BUTTON_LEFT_THUMB, Sprint)}},
    {"Start or stop flying", "Space twice, or G", "A twice", {key(GLFW_KEY_G, Fly)}},
    {"Break a block, or hit", "Left button", "Right trigger",
     {mouse(GLFW_MOUSE_BUTTON_LEFT, Attack), pad(Gamepad::RIGHT_TRIGGER, Attack)}},
    {"Place a block, or open a door", "Right button", "Left trigger",
     {mouse(GLFW_MOUSE_BUTTON_RIGHT, Use), pad(Gamepad::LEFT_TRIGGER, Use)}},
    {"Hold the block that you point at", "Middle button", "Press the right stick",
     {mouse(GLFW_MOUSE_BUTTON_MIDDLE, Pick), pad(GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, Pick)}},
    {"Choose what to hold", "1 to 9, or the wheel", "Bumpers", slot_bindings()},
    {"Inventory, and all blocks", "E", "Y",
     {key(GLFW_KEY_E, Inventory), pad(GLFW_GAMEPAD_BUTTON_Y, Inventory)}},
    {"Drop one of what you hold", "Q", "D-pad down",
     {key(GLFW_KEY_Q, Drop), pad(GLFW_GAMEPAD_BUTTON_DPAD_DOWN, Drop)}},
    {"Swap hands", "F", "X", {key(GLFW_KEY_F, SwapHands), pad(GLFW_GAMEPAD_BUTTON_X, SwapHands)}},
    {"See yourself", "F5", "D-pad up",
     {key(GLFW_KEY_F5, Camera), pad(GLFW_GAMEPAD_BUTTON_DPAD_UP, Camera)}},
    {"Chat", "T", "", {key(GLFW_KEY_T, Chat)}},
    {"Held torch", "L", "D-pad left",
     {key(GLFW_KEY_L, Torch), pad(GLFW_GAMEPAD_BUTTON_DPAD_LEFT, Torch)}},
    {"Day or night", "N", "D-pad right",
     {key(GLFW_KEY_N, Night), pad(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, Night)}},
    {"Return to the spawn", "R", "", {key(GLFW_KEY_R, Respawn)}},
    {"Position and frame rate", "F3", "Back",
     {key(GLFW_KEY_F3, Statistics), pad(GLFW_GAMEPAD_BUTTON_BACK, Statistics)}},
    {"This menu", "Escape", "Start",
     {key(GLFW_KEY_ESCAPE, Menu), pad(GLFW_GAMEPAD_BUTTON_START, Menu)}},
};
// clang-format on
