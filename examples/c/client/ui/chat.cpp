#include "ui/chat.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "text.hpp"
#include "ui/layout.hpp"
#include "window.hpp"

namespace {

constexpr size_t MOST_LINES = 200;
constexpr size_t MOST_RECENT_LINES = 8;
constexpr double RECENT_SECONDS = 10;

// It stands at the left, above the hotbar.
void begin_window(const char *name, float height, float opacity, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({em(0.5f), screen_size().y - em(5.5f)}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::min(em(28), screen_size().x - em(1)), height});
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::Begin(name, nullptr, flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

} // namespace

void Chat::add(const char *speaker, const std::string &text) {
    lines_.push_back({speaker ? speaker + (": " + text) : text, !speaker, glfwGetTime()});
    print_line(lines_.back().text);
    if (lines_.size() > MOST_LINES) lines_.pop_front();
}

void Chat::draw_line(const Line &line) {
    paragraph(line.text, line.is_notice ? WARNING_COLOUR : ImVec4(1, 1, 1, 1));
}

void Chat::draw_recent() const {
    const auto is_recent = [](const Line &line) {
        return glfwGetTime() - line.time < RECENT_SECONDS;
    };
    const auto latest = lines_.end() - ptrdiff_t(std::min(lines_.size(), MOST_RECENT_LINES));
    const auto first = std::find_if(latest, lines_.end(), is_recent);
    if (first == lines_.end()) return;
    begin_window("recent chat", 0, 0.55f,
                 ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    std::for_each(first, lines_.end(), draw_line);
    ImGui::End();
}

void Chat::open() {
    needs_focus_ = true;
}

bool Chat::draw_panel(const Session &session) {
    begin_window("chat", std::min(em(18), screen_size().y - em(6)), 0.85f, 0);
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    std::ranges::for_each(lines_, draw_line);
    // It follows new lines, unless the player has scrolled up.
    if (needs_focus_ || ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();

    if (needs_focus_) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    const bool is_entered = ImGui::InputTextWithHint("##draft", "Enter sends, and Escape closes",
                                                     &draft_, ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsItemActive()) needs_focus_ = false;
    ImGui::End();
    return !(is_entered && say(session));
}

// A line that is refused stays in the field.
bool Chat::say(const Session &session) {
    const bool is_blank = draft_.find_first_not_of(' ') == draft_.npos;
    if (!is_blank && vxr_client_chat(session.client(), draft_.c_str()) != VXR_OK) {
        add(nullptr, std::string("That was not sent: ") + vxr_last_error());
        needs_focus_ = true;
        return false;
    }
    draft_.clear();
    return true;
}
