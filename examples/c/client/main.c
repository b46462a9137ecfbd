// A native client on GLFW and OpenGL 3.3, which plays through a server in its own process.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl.h"
#include "hud.h"

#define MOST_PACKS 64

static const char USAGE[] =
    "usage: client [--seed N] [--radius 3..24] [--save FILE] [--resources PACK]...\n"
    "              [--tour SCREENSHOT.bmp]\n"
    "A PACK is a resource pack or the game's jar, as a zip or a folder. Later ones lie on top.\n"
    "Click to play and Escape to stop. WASD walks, Space jumps (twice to fly), Shift sneaks and\n"
    "Control sprints. The buttons break, place or open, and pick. 1 to 9 choose what to place,\n"
    "where 7 is an empty bucket. N is day or night, and R returns to the spawn. With --tour it\n"
    "plays by itself, saves a picture and ends.\n";

static Game play;
static View camera = {.radius = 10, .daylight = 1};
static int is_captured;

static void capture(GLFWwindow *window, int is_on) {
    glfwSetInputMode(window, GLFW_CURSOR, is_on ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    check(vxr_client_set_active(play.client, (vxr_bool)is_on));
    is_captured = is_on;
}

static void on_focus(GLFWwindow *window, int has_focus) {
    if (!has_focus) capture(window, 0);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) capture(window, 0);
    if (key == GLFW_KEY_N) camera.daylight = camera.daylight < 1 ? 1 : 0.06f;
    // It is refused before the client has joined, which does no harm.
    if (key == GLFW_KEY_R) vxr_client_respawn(play.client);
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9)
        check(vxr_client_select(play.client, (uint32_t)(key - GLFW_KEY_1)));
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    static const uint32_t BUTTONS[] = {VXR_BUTTON_ATTACK, VXR_BUTTON_USE, VXR_BUTTON_PICK};
    (void)modifiers;
    if (!is_captured) {
        capture(window, 1);
    } else if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        check(vxr_client_set_button(play.client, BUTTONS[button], action == GLFW_PRESS));
    }
}

static vxr_input read_controls(GLFWwindow *window) {
    static double last_x, last_y;
    static int was_captured;
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    if (is_captured && was_captured) {
        camera.look.yaw += (float)(x - last_x) * 0.15f;
        camera.look.pitch = fmaxf(-90, fminf(90, camera.look.pitch + (float)(y - last_y) * 0.15f));
    }
    last_x = x, last_y = y, was_captured = is_captured;
#define HELD(key) (glfwGetKey(window, GLFW_KEY_##key) == GLFW_PRESS)
    return (vxr_input){.forward = (float)(HELD(W) - HELD(S)),
                       .strafe = (float)(HELD(D) - HELD(A)),
                       .jump = HELD(SPACE),
                       .sneak = HELD(LEFT_SHIFT),
                       .sprint = HELD(LEFT_CONTROL)};
}

// Moves the game on, and returns how much of the view is ready to draw, from 0 to 1.
static float advance(double seconds, vxr_input input) {
    vxr_progress progress = {.struct_size = sizeof progress};
    input.struct_size = sizeof input;
    input.yaw = camera.look.yaw, input.pitch = camera.look.pitch;
    input.has_yaw = input.has_pitch = 1;
    game_frame(&play, seconds, &input);
    camera.eye = game_state(&play).eye;
    size_t waiting = scenery_upload(&play, &camera);
    check(vxr_world_progress(play.world, &progress));
    return progress.wanted ? (float)progress.published / (float)(progress.wanted + waiting) : 0;
}

static void draw(GLFWwindow *window, float loaded) {
    glfwGetFramebufferSize(window, &camera.width, &camera.height);
    if (camera.width == 0 || camera.height == 0) return;
    scenery_draw(&play, &camera);
    hud_draw(&play, &camera, loaded);
}

static void play_on(GLFWwindow *window) {
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetWindowFocusCallback(window, on_focus);
    for (double last = glfwGetTime(); !glfwWindowShouldClose(window);) {
        glfwPollEvents();
        double now = glfwGetTime();
        draw(window, advance(now - last, read_controls(window)));
        glfwSwapBuffers(window);
        last = now;
    }
}

// Runs at least `ticks`, and then on until the view is whole.
static float settle(int ticks) {
    float loaded = 0;
    for (int tick = 0; tick < 5000 && (tick < ticks || loaded < 1); tick++)
        loaded = advance(0.05, (vxr_input){0});
    return loaded;
}

// Walks, places a lamp, steps back and takes a picture at dusk.
static int tour(GLFWwindow *window, const char *path) {
    vxr_ray_hit hit = {.struct_size = sizeof hit};
    vxr_light light;
    settle(1);
    vxr_vec3 start = camera.eye;
    for (int tick = 0; tick < 90; tick++) advance(0.05, (vxr_input){.forward = 1, .jump = 1});
    camera.look.pitch = 35;
    settle(20);
    printf("walked %.1f blocks\n", hypot(camera.eye.x - start.x, camera.eye.z - start.z));
    check(vxr_client_select(play.client, LAMP_SLOT));
    check(vxr_client_set_button(play.client, VXR_BUTTON_USE, 1));
    check(vxr_client_set_button(play.client, VXR_BUTTON_USE, 0));
    settle(5);
    const vxr_ray_hit *target = game_state(&play).target;
    if (target) hit = *target;
    check(vxr_world_get_light(play.world, hit.position, &light));
    printf("light %d at %d %d %d\n", light.block, hit.position.x, hit.position.y, hit.position.z);
    for (int tick = 0; tick < 15; tick++) advance(0.05, (vxr_input){.forward = -1, .jump = 1});
    camera.look.pitch = 14, camera.daylight = 0.3f;
    draw(window, settle(20));
    if (gl.GetError() == GL_NO_ERROR && save_screenshot(path, camera.width, camera.height))
        return 0;
    fprintf(stderr, "cannot draw or write %s\n", path);
    return 1;
}

static int read_number(const char *text, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno == 0 && end != text && *end == '\0';
}

static int file_exists(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file) fclose(file);
    return file != NULL;
}

int main(int count, char **arguments) {
    const char *save_path = NULL, *screenshot = NULL;
    uint64_t seed = 7, radius = camera.radius;
    vxr_resource_pack packs[MOST_PACKS];
    size_t pack_count = 0;
    int has_seed = 0;
    for (int at = 1; at < count; at += 2) {
        const char *name = arguments[at], *value = arguments[at + 1];
        if (value && !strcmp(name, "--save")) {
            save_path = value;
        } else if (value && !strcmp(name, "--resources") && pack_count < MOST_PACKS) {
            packs[pack_count++] = (vxr_resource_pack){.path = value};
        } else if (value && !strcmp(name, "--tour")) {
            screenshot = value;
        } else if (value && !strcmp(name, "--seed") && read_number(value, &seed)) {
            has_seed = 1;
        } else if (!(value && !strcmp(name, "--radius") && read_number(value, &radius) &&
                     radius >= 3 && radius <= MAX_RADIUS)) {
            fputs(USAGE, stderr);
            return strcmp(name, "--help") ? 2 : 0;
        }
    }
    camera.radius = (uint32_t)radius;
    GLFWwindow *window = open_window(1280, 720);
    // A save that exists knows its own seed.
    int is_new = !save_path || !file_exists(save_path);
    game_start(&play, has_seed || is_new ? &seed : NULL, save_path, camera.radius);
    if (pack_count > 0) game_load_resources(&play, packs, pack_count);
    scenery_start(&play);
    int status = 0;
    if (screenshot) {
        status = tour(window, screenshot);
    } else {
        fputs(USAGE, stderr);
        play_on(window);
    }
    scenery_clear();
    game_end(&play);
    glfwTerminate();
    return status;
}
