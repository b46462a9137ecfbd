// The tests load this before GLFW. It counts the client's frames, and it stands in for a gamepad,
// which Xvfb cannot have. Both go through files in the folder that PROBE_FOLDER names.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

static FILE *open_file(const char *name, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("PROBE_FOLDER"), name);
    return fopen(path, mode);
}

// The client asks once in each frame.
static void count_frame(void) {
    FILE *file = open_file("frames", "ab");
    fputc('.', file);
    fclose(file);
}

int glfwGetGamepadState(int joystick, GLFWgamepadstate *state) {
    // The gamepad is not the first joystick, as on a machine that takes its keyboard for one.
    if (joystick == GLFW_JOYSTICK_1) count_frame();
    FILE *file = joystick == GLFW_JOYSTICK_2 ? open_file("gamepad", "rb") : NULL;
    if (!file) return GLFW_FALSE;
    const size_t states = fread(state, sizeof *state, 1, file);
    fclose(file);
    return states == 1;
}
