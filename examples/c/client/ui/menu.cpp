#include "ui/menu.hpp"

#include <imgui_stdlib.h>

#include "bindings.hpp"
#include "ui/layout.hpp"

using namespace setting;

namespace {

constexpr ImGuiSliderFlags CLAMPED = ImGuiSliderFlags_AlwaysClamp;

void edit(const Switch &, bool &value) {
    ImGui::Checkbox("", &value);
}

void edit(const Range<int> &range, int &value) {
    ImGui::SliderInt("", &value, range.least, range.greatest, "%d", CLAMPED);
}

void edit(const Range<double> &range, double &value) {
    ImGui::SliderScalar("", ImGuiDataType_Double, &value, &range.least, &range.greatest, "%.2f",
                        CLAMPED);
}

std::string label_of(int choice) {
    return choice == 0 ? "off" : std::to_string(choice);
}

std::string label_of(const std::string &choice) {
    return choice;
}

template <class T> void edit(const Choice<T> &choice, T &value) {
    for (const T &option : choice.choices) {
        if (option != choice.choices.front()) ImGui::SameLine();
        if (ImGui::RadioButton(label_of(option).c_str(), value == option)) value = option;
    }
}

void draw_controls() {
    if (!ImGui::BeginTable("controls", 3,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) {
        return;
    }
    ImGui::TableSetupColumn("To", 0, 4);
    ImGui::TableSetupColumn("Keyboard and mouse", 0, 3);
    ImGui::TableSetupColumn("Gamepad", 0, 3);
    ImGui::TableHeadersRow();
    for (const Control &control : ALL_CONTROLS) {
        for (const char *text : {control.purpose, control.on_keyboard, control.on_gamepad}) {
            ImGui::TableNextColumn();
            paragraph(text);
        }
    }
    ImGui::EndTable();
    hint("In a panel, a gamepad's left stick points, A and X click, and B closes.");
}

// Says whether the player has chosen another world.
bool draw_server(const Session &session) {
    bool is_leaving = false;
    const vxr_client_session facts = session.facts();
    hint("Worlds on " + *session.server());
    for (const char *world : std::span(facts.worlds, facts.world_count)) {
        const bool is_here = facts.world && std::string_view(world) == facts.world;
        ImGui::PushID(world);
        ImGui::BeginDisabled(is_here || session.absence());
        if (ImGui::Button("Go")) {
            api::check(vxr_client_change_world(session.client(), world));
            is_leaving = true;
        }
        ImGui::EndDisabled();
        ImGui::PopID();
        ImGui::SameLine();
        paragraph(world + std::string(is_here ? " (you are here)" : ""));
    }
    ImGui::Separator();
    hint("Players in this world");
    for (const char *player : std::span(facts.players, facts.player_count)) paragraph(player);
    return is_leaving;
}

// A page that scrolls, above the buttons.
void page(const char *title, const std::function<void()> &draw) {
    if (!ImGui::BeginTabItem(title)) return;
    ImGui::BeginChild("page", {0, -ImGui::GetFrameHeightWithSpacing()});
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

} // namespace

Menu::Choice Menu::draw(Settings &settings, const Session &session) {
    Choice choice = Choice::None;
    begin_panel("menu", {38, 33});
    if (ImGui::BeginTabBar("pages")) {
        page("How to play", draw_controls);
        page("Settings", [&] { draw_settings(settings, session); });
        if (session.server())
            page("Server", [&] {
                if (draw_server(session)) choice = Choice::Play;
            });
        ImGui::EndTabBar();
    }
    const float quit_width = em(6);
    if (ImGui::Button("Play", {-quit_width - ImGui::GetStyle().ItemSpacing.x, 0})) {
        choice = Choice::Play;
    }
    ImGui::SameLine();
    if (ImGui::Button("Quit", {quit_width, 0})) choice = Choice::Quit;
    ImGui::End();
    return choice;
}

void Menu::refuse_name(const std::string &reason) {
    if (const auto field = fields_.find("name"); field != fields_.end())
        field->second.refusal = reason;
}

void Menu::draw_settings(Settings &settings, const Session &session) {
    const char *meaning = "Point at a setting to learn what it does.";
    for (const Setting &setting : ALL_SETTINGS) {
        ImGui::PushID(setting.key);
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(setting.label);
        ImGui::SameLine(em(10));
        ImGui::SetNextItemWidth(-1);
        const auto draw_kind = [&]<class Kind>(const Kind &kind) {
            if constexpr (std::is_same_v<Kind, Text>) {
                draw_field(setting, kind, settings.*kind.value);
            } else {
                edit(kind, settings.*kind.value);
            }
        };
        std::visit(draw_kind, setting.kind);
        ImGui::EndGroup();
        if (ImGui::IsItemHovered()) meaning = setting.meaning;
        ImGui::PopID();
    }
    if (const int allowed = session.radius_for(settings.distance); allowed < settings.distance) {
        paragraph("This server allows a distance of " + std::to_string(allowed) + ".",
                  WARNING_COLOUR);
    }
    hint(meaning);
}

// The draft takes effect on Enter or on leaving the field. Escape drops it.
void Menu::draw_field(const Setting &setting, const Text &kind, std::string &value) {
    Field &field = fields_.try_emplace(setting.key, Field{value, ""}).first->second;
    ImGui::InputText("", &field.draft);
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        try {
            kind.check(field.draft);
            value = field.draft;
            field.refusal.clear();
        } catch (const std::runtime_error &error) {
            field.refusal = error.what();
        }
    }
    if (!field.refusal.empty()) paragraph(field.refusal, WARNING_COLOUR);
}
