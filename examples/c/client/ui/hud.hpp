// What lies over the world while it is played.
#pragma once

#include "geometry.hpp"
#include "session.hpp"

void draw_crosshair();
// The name of each player who is near, above their head.
void draw_names(const Session &session, const Camera &camera);
// Where the player is, and what they point at and hold, as lines of text.
std::vector<std::string> statistics(const Session &session, const Camera &camera);
void draw_statistics(const Session &session, const Camera &camera);
