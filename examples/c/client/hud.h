// What is drawn over the world: the outline, the crosshair, the hotbar and the loading bar.
#ifndef HUD_H
#define HUD_H

#include "scenery.h"

// `loaded` is from 0 to 1, at which there is no bar.
void hud_draw(Game *game, const View *view, float loaded);

#endif
