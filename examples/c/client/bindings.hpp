// What each key and button does. The help is made from the same table.
#pragma once

#include <vector>

enum class Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sneak,
    Sprint,
    Fly,
    Attack,
    Use,
    Pick,
    // The slots of the hotbar follow each other.
    FirstSlot,
    LastSlot = FirstSlot + 8,
    NextSlot,
    PreviousSlot,
    Inventory,
    Drop,
    SwapHands,
    Camera,
    Chat,
    Torch,
    Night,
    Respawn,
    Statistics,
    Menu,
};

enum class Device { Keyboard, Mouse, Gamepad };

struct Binding {
    Device device;
    // GLFW's number of the key or the button.
    int code;
    Action action;
};

// One line of the help, and the bindings that it tells of.
struct Control {
    const char *purpose;
    const char *on_keyboard;
    const char *on_gamepad;
    std::vector<Binding> bindings;
};

extern const std::vector<Control> ALL_CONTROLS;
