// The world's meshes on the GPU.
#ifndef SCENERY_H
#define SCENERY_H

#include "game.h"

#define MAX_RADIUS 24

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

#endif
