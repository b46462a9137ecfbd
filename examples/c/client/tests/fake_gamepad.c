// Stands in for a gamepad, which Xvfb cannot have. Loaded before GLFW, it gives the state that is in
// the file which GAMEPAD_FILE names. With no such file, it is unplugged.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

int glfwGetGamepadState(int joystick, GLFWgamepadstate *state) {
    // It is not the first joystick, as on a machine that takes its keyboard for one.
    FILE *file = joystick == GLFW_JOYSTICK_2 ? fopen(getenv("GAMEPAD_FILE"), "rb") : NULL;
    if (!file) return GLFW_FALSE;
    const size_t states = fread(state, sizeof *state, 1, file);
    fclose(file);
    return states == 1;
}
