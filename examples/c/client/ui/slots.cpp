#include "ui/slots.hpp"

#include <algorithm>

namespace {

// Of a slot's side.
constexpr float ICON_MARGIN = 0.1f;

void draw_icon(ImDrawList &list, Square square, vxr_block block, Renderer &renderer) {
    const ImVec2 least = square.at(ICON_MARGIN, ICON_MARGIN);
    const float side = std::round(square.side * (1 - 2 * ICON_MARGIN));
    const int pixels = std::max(int(side * ImGui::GetIO().DisplayFramebufferScale.x), 1);
    const auto texture = ImTextureID(uintptr_t{renderer.icon_of(block, pixels)});
    list.AddImage(texture, least, {least.x + side, least.y + side}, {0, 1}, {1, 0});
}

void draw_bucket(ImDrawList &list, Square square) {
    list.AddQuadFilled(square.at(0.22f, 0.3f), square.at(0.78f, 0.3f), square.at(0.68f, 0.8f),
                       square.at(0.32f, 0.8f), IM_COL32(190, 194, 204, 255));
    list.AddRectFilled(square.at(0.22f, 0.24f), square.at(0.78f, 0.36f),
                       IM_COL32(96, 100, 112, 255), square.side);
}

void draw_count(ImDrawList &list, Square square, uint32_t count) {
    const std::string text = std::to_string(count);
    const ImVec2 end = square.at(0.95f, 0.95f);
    const glm::vec2 corner = to_glm(end) - to_glm(ImGui::CalcTextSize(text.c_str()));
    list.AddRectFilled(to_imgui(corner), end, IM_COL32(0, 0, 0, 170), em(0.2f));
    list.AddText(to_imgui(corner), IM_COL32_WHITE, text.c_str());
}

} // namespace

float slot_side() {
    return std::max(std::floor(std::min(em(2.8f), screen_size().x / 13)), 1.0f);
}

std::string title_of(const Stack &stack) {
    std::string title = stack.name;
    std::ranges::replace(title, '_', ' ');
    return title;
}

void draw_slot(ImDrawList &list, Square square, bool is_marked) {
    const ImVec2 least = square.at(0.03f, 0.03f);
    const ImVec2 greatest = square.at(0.97f, 0.97f);
    list.AddRectFilled(least, greatest, IM_COL32(52, 57, 70, 210), em(0.2f));
    if (is_marked) list.AddRect(least, greatest, IM_COL32_WHITE, em(0.2f), 0, em(0.13f));
}

void draw_stack(ImDrawList &list, Square square, const Stack &stack, Renderer &renderer) {
    if (stack.count == 0) return;
    if (stack.block) {
        draw_icon(list, square, *stack.block, renderer);
    } else if (stack.is_bucket) {
        draw_bucket(list, square);
    } else {
        // An item of a game's own has no picture.
        list.AddCircleFilled(square.at(0.5f, 0.5f), square.side / 4, IM_COL32(230, 200, 110, 255));
    }
    if (stack.count > 1) draw_count(list, square, stack.count);
}

void draw_hotbar(const Session &session, Renderer &renderer) {
    ImDrawList &list = *ImGui::GetBackgroundDrawList();
    const float side = slot_side();
    const glm::vec2 first{(screen_size().x - HOTBAR_SLOTS * side) / 2,
                          screen_size().y - side - em(0.4f)};
    const uint32_t selected = session.state().selected;
    const auto draw = [&](uint32_t slot, float column) {
        const Square square{first + glm::vec2(column * side, 0), side};
        draw_slot(list, square, slot == selected);
        draw_stack(list, square, stack_in(session, slot), renderer);
    };
    for (uint32_t slot = 0; slot < HOTBAR_SLOTS; slot++) draw(slot, float(slot));
    if (stack_in(session, VXR_SLOT_OFF_HAND).count > 0) draw(VXR_SLOT_OFF_HAND, -1.3f);
    if (const Stack held = stack_in(session, selected); held.count > 0) {
        draw_label(title_of(held), {screen_size().x / 2, first.y - em(0.4f)}, {0.5f, 1});
    }
}
