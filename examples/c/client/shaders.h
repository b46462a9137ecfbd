// The programs that draw, and the textures that they read.
#ifndef SHADERS_H
#define SHADERS_H

#include <voxrt.h>

#include "gl.h"

// The texture units of the shader table and of the resources' texture array.
enum { TABLE_UNIT, TEXTURES_UNIT };

// Each compiles a program, or ends the client with the driver's message.
GLuint make_quad_program(void);
GLuint make_outline_program(void);

void upload_table(vxr_world *world);
void upload_textures(const vxr_resources *resources);
// Shows the animated textures as they are at a time.
void animate_textures(const vxr_resources *resources, double seconds);

#endif
