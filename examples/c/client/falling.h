// The blocks that are falling.
#ifndef FALLING_H
#define FALLING_H

#include "scenery.h"

// Draws one layer of them with the scenery's program, whose uniform `origin` this is.
void falling_draw(Game *game, const View *view, int layer, GLint origin_uniform);

#endif
