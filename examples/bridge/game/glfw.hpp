// GLFW, with OpenGL left to libepoxy.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
