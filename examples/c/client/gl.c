#include "gl.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct gl_functions gl;

static void on_error(int code, const char *message) {
    fprintf(stderr, "GLFW error %d: %s\n", code, message);
}

GLFWwindow *open_window(int width, int height) {
    glfwSetErrorCallback(on_error);
    if (!glfwInit()) exit(1);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(width, height, "voxrt", NULL, NULL);
    if (!window) exit(1);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
#define GL_LOAD(UPPER, Name) gl.Name = (PFNGL##UPPER##PROC)glfwGetProcAddress("gl" #Name);
    GL_FUNCTIONS(GL_LOAD)
    return window;
}

int save_screenshot(const char *path, int width, int height) {
    // OpenGL's rows are those of the format: from the bottom up, each padded to four bytes.
    uint32_t size = (uint32_t)((width * 3 + 3) / 4 * 4 * height);
    uint32_t header[13] = {54 + size, 0, 54, 40, (uint32_t)width, (uint32_t)height, 1 | 24 << 16};
    void *pixels = calloc(size, 1);
    FILE *file = pixels ? fopen(path, "wb") : NULL;
    if (file) {
        gl.ReadPixels(0, 0, width, height, GL_BGR, GL_UNSIGNED_BYTE, pixels);
        fputs("BM", file);
        for (int at = 0; at < 52; at++) fputc(header[at / 4] >> at % 4 * 8 & 255, file);
        fwrite(pixels, 1, size, file);
    }
    free(pixels);
    return file && !(ferror(file) | fclose(file));
}
