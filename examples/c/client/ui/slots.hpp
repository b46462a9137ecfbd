// Stacks of items in their squares, and the hotbar.
#pragma once

#include "items.hpp"
#include "render/renderer.hpp"
#include "ui/layout.hpp"

struct Square {
    glm::vec2 corner;
    float side;

    ImVec2 at(float across, float down) const {
        return to_imgui(glm::round(corner + glm::vec2(across, down) * side));
    }
};

// The side of a slot, of which ten and a gap must fit across the window.
float slot_side();
// Its name as a player reads it.
std::string title_of(const Stack &stack);

void draw_slot(ImDrawList &list, Square square, bool is_marked);
// Its picture and its count.
void draw_stack(ImDrawList &list, Square square, const Stack &stack, Renderer &renderer);
void draw_hotbar(const Session &session, Renderer &renderer);
