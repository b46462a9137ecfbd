// Builds a hut in the clearing, block by block, as a player would.
#pragma once

#include "tour/pilot.hpp"

// In front of the door, which faces down the slope.
constexpr Vec2 DOORSTEP{CLEARING.x, CLEARING.y - 4.5_m};

// It ends with the player on the doorstep, and the door open.
void build_hut(Pilot &pilot);
