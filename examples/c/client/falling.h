// The blocks that are falling.
#ifndef FALLING_H
#define FALLING_H

#include "scenery.h"

// Draws one layer of them with the scenery's program.
void falling_draw(Game *game, const View *view, int layer);

#endif
