// The few OpenGL 3.3 functions that the client calls, as gl.Clear and so on.
#ifndef CLIENT_GL_H
#define CLIENT_GL_H

#define GLFW_INCLUDE_NONE
#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>

// clang-format off
#define GL_FUNCTIONS(X) \
    X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) \
    X(BINDVERTEXARRAY, BindVertexArray) X(BLENDFUNC, BlendFunc) X(BUFFERDATA, BufferData) \
    X(CLEAR, Clear) X(CLEARCOLOR, ClearColor) X(COMPILESHADER, CompileShader) \
    X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) X(DELETEBUFFERS, DeleteBuffers) \
    X(DEPTHMASK, DepthMask) X(DISABLE, Disable) X(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
    X(ENABLE, Enable) X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) X(GENBUFFERS, GenBuffers) \
    X(GENVERTEXARRAYS, GenVertexArrays) X(GETERROR, GetError) \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog) X(GETPROGRAMIV, GetProgramiv) \
    X(GETSHADERINFOLOG, GetShaderInfoLog) X(GETUNIFORMLOCATION, GetUniformLocation) \
    X(LINKPROGRAM, LinkProgram) X(READPIXELS, ReadPixels) X(SCISSOR, Scissor) \
    X(SHADERSOURCE, ShaderSource) X(TEXIMAGE2D, TexImage2D) X(TEXPARAMETERI, TexParameteri) \
    X(UNIFORM1F, Uniform1f) X(UNIFORM1I, Uniform1i) X(UNIFORM3F, Uniform3f) \
    X(UNIFORMMATRIX3FV, UniformMatrix3fv) X(USEPROGRAM, UseProgram) \
    X(VERTEXATTRIBDIVISOR, VertexAttribDivisor) X(VERTEXATTRIBIPOINTER, VertexAttribIPointer) \
    X(VIEWPORT, Viewport) X(ACTIVETEXTURE, ActiveTexture) X(BUFFERSUBDATA, BufferSubData) \
    X(DISABLEVERTEXATTRIBARRAY, DisableVertexAttribArray) X(DRAWARRAYS, DrawArrays) \
    X(DEPTHFUNC, DepthFunc) X(TEXIMAGE3D, TexImage3D) X(TEXSUBIMAGE3D, TexSubImage3D) \
    X(UNIFORM3I, Uniform3i) X(VERTEXATTRIBI4UI, VertexAttribI4ui)
// clang-format on

#define GL_FIELD(UPPER, Name) PFNGL##UPPER##PROC Name;
extern struct gl_functions {
    GL_FUNCTIONS(GL_FIELD)
} gl;

// Opens a window with a context, or ends the program.
GLFWwindow *open_window(int width, int height);
// Writes what has been drawn as a .bmp file, and says whether it could.
int save_screenshot(const char *path, int width, int height);

#endif
