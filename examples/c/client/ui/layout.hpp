// What the panels share. All sizes are in ems, the height of the font, and so follow the density.
#pragma once

#include <imgui.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <string>

inline const ImVec4 WARNING_COLOUR{1.0f, 0.78f, 0.35f, 1};

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

inline glm::vec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}

inline float em(float count) {
    return count * ImGui::GetFontSize();
}

inline glm::vec2 screen_size() {
    return to_glm(ImGui::GetIO().DisplaySize);
}

// Begins a window in the middle of the screen, which shrinks to fit that. With a height of 0, it is
// as high as what is in it. `ImGui::End` must follow.
inline void begin_panel(const char *name, glm::vec2 ems) {
    const glm::vec2 room = glm::max(screen_size() - em(1), glm::vec2(1));
    ImGui::SetNextWindowPos(to_imgui(screen_size() / 2.0f), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(to_imgui(glm::min(ems * em(1), room)));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

// Whether the pointer is over the last item, also while a button is down or a field is typed in.
inline bool is_item_pointed_at() {
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

// Text that wraps. It may be anyone's, since it is never read as a format.
inline void paragraph(const std::string &text) {
    ImGui::TextWrapped("%s", text.c_str());
}

inline void paragraph(const std::string &text, ImVec4 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    paragraph(text);
    ImGui::PopStyleColor();
}

inline void hint(const std::string &text) {
    paragraph(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

// Text on a dark plate, behind all panels. `pivot` says which point of it lies at `position`.
inline void draw_label(const std::string &text, glm::vec2 position, glm::vec2 pivot) {
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(text.c_str()));
    const glm::vec2 corner = glm::floor(position - size * pivot);
    const glm::vec2 margin{em(0.3f), em(0.1f)};
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled(to_imgui(corner - margin), to_imgui(corner + size + margin),
                        IM_COL32(0, 0, 0, 140), em(0.2f));
    list->AddText(to_imgui(corner), IM_COL32_WHITE, text.c_str());
}
