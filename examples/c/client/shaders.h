// The program that draws packed quads.
#ifndef SHADERS_H
#define SHADERS_H

#include "gl.h"

// Compiles it, or ends the program with the driver's message.
GLuint make_program(void);

#endif
