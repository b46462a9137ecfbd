#include "ui/inventory.hpp"

#include <algorithm>

namespace {

// The ems that all but the rows of slots take up, from the top of the screen to its bottom.
constexpr float TEXT_EMS = 12;
constexpr float INVENTORY_ROWS = 4;
constexpr float MOST_LIBRARY_ROWS = 4;

} // namespace

bool Inventory::draw(const Session &session, Renderer &renderer) {
    // The server may have taken some meanwhile.
    carried_.count = std::min(carried_.count, stack_in(session, carried_.slot).count);
    const ImGuiStyle &style = ImGui::GetStyle();
    const float width = 10 * slot_side() + style.ScrollbarSize + 2 * style.WindowPadding.x;
    begin_panel("inventory", {width / em(1), 0});
    if (session.facts().is_creative) {
        const float room = (screen_size().y - em(TEXT_EMS)) / slot_side() - INVENTORY_ROWS;
        library_.draw(session, renderer, std::clamp(room, 1.0f, MOST_LIBRARY_ROWS));
        ImGui::Separator();
    }
    draw_slots(session, renderer);
    hint("Click to take a stack or put it down, and right-click for half or one. Shift-click moves "
         "it across. Q, or a click outside, drops.");
    const bool is_closed = ImGui::Button("Close", {-1, 0});
    ImGui::End();

    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) click(session, false);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) click(session, true);
    // To drag a stack to another slot does as much as two clicks.
    const bool was_dragged = ImGui::IsMouseReleased(ImGuiMouseButton_Left) && carried_.count > 0 &&
                             pointed_slot_ && *pointed_slot_ != carried_.slot;
    if (was_dragged) put_down(session, *pointed_slot_, carried_.count);
    draw_carried(session, renderer);
    return !is_closed;
}

void Inventory::draw_slots(const Session &session, Renderer &renderer) {
    pointed_slot_.reset();
    const float gap = ImGui::GetStyle().ScrollbarSize;
    const auto draw_row = [&](uint32_t first) {
        for (uint32_t slot = first; slot < first + HOTBAR_SLOTS; slot++) {
            if (slot != first) ImGui::SameLine();
            draw_one(session, renderer, slot);
        }
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (uint32_t first = FIRST_STORAGE_SLOT; first < VXR_SLOT_COUNT; first += HOTBAR_SLOTS) {
        draw_row(first);
    }
    ImGui::Dummy({0, gap / 2});
    draw_row(0);
    ImGui::SameLine(0, gap);
    draw_one(session, renderer, VXR_SLOT_OFF_HAND);
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

void Inventory::draw_one(const Session &session, Renderer &renderer, uint32_t slot) {
    const Square square{to_glm(ImGui::GetCursorScreenPos()), slot_side()};
    ImGui::Dummy({square.side, square.side});
    Stack stack = stack_in(session, slot);
    if (slot == carried_.slot) stack.count -= carried_.count;
    const bool is_marked = is_item_pointed_at() || slot == session.state().selected;
    draw_slot(*ImGui::GetWindowDrawList(), square, is_marked);
    draw_stack(*ImGui::GetWindowDrawList(), square, stack, renderer);
    if (!is_item_pointed_at()) return;
    pointed_slot_ = slot;
    if (carried_.count > 0) return;
    if (stack.count > 0) {
        ImGui::SetTooltip("%s", title_of(stack).c_str());
    } else if (slot == VXR_SLOT_OFF_HAND) {
        ImGui::SetTooltip("Your other hand");
    }
}

void Inventory::draw_carried(const Session &session, Renderer &renderer) const {
    Stack stack = stack_in(session, carried_.slot);
    stack.count = carried_.count;
    const Square square{to_glm(ImGui::GetMousePos()) - slot_side() / 2, slot_side()};
    draw_stack(*ImGui::GetForegroundDrawList(), square, stack, renderer);
}

void Inventory::click(const Session &session, bool is_right_button) {
    if (carried_.count > 0) {
        const uint32_t count = is_right_button ? 1 : carried_.count;
        if (pointed_slot_) {
            put_down(session, *pointed_slot_, count);
        } else if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                                           ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
            api::check(vxr_client_drop_items(session.client(), carried_.slot, count));
            carried_.count -= count;
        }
    } else if (pointed_slot_ && ImGui::GetIO().KeyShift) {
        move_across(session, *pointed_slot_);
    } else if (pointed_slot_) {
        const uint32_t count = stack_in(session, *pointed_slot_).count;
        carried_ = {*pointed_slot_, is_right_button ? (count + 1) / 2 : count};
    }
}

void Inventory::put_down(const Session &session, uint32_t slot, uint32_t count) {
    if (slot != carried_.slot) {
        api::check(vxr_client_move_items(session.client(), carried_.slot, slot, count));
    }
    // What has not fitted is still in its old slot.
    carried_.count -= count;
}
