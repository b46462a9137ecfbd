// A play of the whole game by itself, which checks each thing that the bridge does.
#pragma once

#include "game.hpp"
#include "render/renderer.hpp"
#include "window.hpp"

// Throws if a check fails. It ends at dusk, with a view of the hut that it has built.
void play_tour(Game &game, Window &window, Renderer &renderer);
