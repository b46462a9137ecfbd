// The world's meshes on the GPU.
#ifndef SCENERY_H
#define SCENERY_H

#include "game.h"
#include "gl.h"

#define MAX_RADIUS 24

typedef struct {
    vxr_vec3 eye;
    vxr_look look;
    int width, height;
    uint32_t radius;
    // From 0, at night, to 1.
    float daylight;
} View;

// A mesh on the GPU.
typedef struct {
    GLuint buffer;
    vxr_range layers[3];
    // Where the quads' extras start in the buffer, or 0 if they have none.
    size_t extras_start;
} Uploaded;

void scenery_start(const Game *game);
// Takes the meshes that have changed, uploads a frame's share, and returns how many still wait.
size_t scenery_upload(Game *game, const View *view);
void scenery_draw(Game *game, const View *view);
void scenery_clear(void);

// Subtracting in doubles keeps the picture steady millions of blocks out.
vxr_vec3 from_eye(const View *view, double x, double y, double z);
// Sets the camera of the program that is in use, and gives the four sides of what it sees.
void aim(GLuint current, const View *view, vxr_plane planes[4]);
// Replaces what has been uploaded, and returns the number of bytes.
size_t upload_mesh(Uploaded *uploaded, const vxr_mesh *mesh);
// Draws one layer of a mesh, with its origin counted from the eye.
void draw_mesh(const Uploaded *uploaded, int layer, vxr_vec3 origin);

#endif
