// The world's meshes on the GPU.
#ifndef SCENERY_H
#define SCENERY_H

#include "game.h"
#include "gl.h"

#define MAX_RADIUS 24
#define QUAD_BYTES 16

typedef struct {
    vxr_vec3 eye;
    vxr_look look;
    int width, height;
    uint32_t radius;
    // From 0, at night, to 1.
    float daylight;
} View;

void scenery_start(void);
// Takes the meshes that have changed, uploads a frame's share, and returns how many still wait.
size_t scenery_upload(Game *game, const View *view);
void scenery_draw(Game *game, const View *view);
void scenery_clear(void);

// Subtracting in doubles keeps the picture steady millions of blocks out.
vxr_vec3 from_eye(const View *view, double x, double y, double z);
// Draws some of the quads in the buffer that is bound, with their origin counted from the eye.
void draw_quads(vxr_range quads, vxr_vec3 origin, GLint origin_uniform);

#endif
