#include "ui/card.hpp"

#include <cmath>

#include "text.hpp"
#include "ui/layout.hpp"

namespace {

void bar(float share) {
    ImGui::ProgressBar(share, {-1, 0});
}

} // namespace

void Card::headline(const std::string &text) {
    paragraph(text);
    if (text != printed_) print_line(text);
    printed_ = text;
}

Card::Choice Card::draw(const Session &session, const Loading &loading) {
    Choice choice = Choice::None;
    begin_panel("card", {26, 0});
    const auto &absence = session.absence();
    if (!absence) {
        const char *world = session.facts().world;
        headline(std::string("Entering ") + (world && session.server() ? world : "the world"));
        bar(loading.bar());
    } else if (absence->failure) {
        headline("Not connected: " + *absence->failure);
        hint("Trying again in " + std::to_string(int(std::ceil(absence->seconds_to_retry))) +
             " s.");
        if (ImGui::Button("Try now")) choice = Choice::Retry;
        ImGui::SameLine();
    } else {
        headline(session.server() ? "Connecting to " + *session.server() : "Opening the world");
        if (const auto &fetching = absence->fetching) {
            hint("Fetching " + fetching->file);
            bar(fetching->share * Loading::MOST_WHILE_WAITING);
        }
    }
    if (absence && ImGui::Button("Menu")) choice = Choice::Menu;
    ImGui::End();
    return choice;
}
