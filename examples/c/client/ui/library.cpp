#include "ui/library.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "text.hpp"

namespace {

constexpr size_t COLUMNS = 10;
constexpr std::string_view BUCKET = "bucket";

bool has_all_words(std::string_view name, const std::vector<std::string> &words) {
    return std::ranges::all_of(words,
                               [&](const auto &word) { return name.find(word) != name.npos; });
}

// The items whose names have every word of a query. The shortest names fit best, and come first.
std::vector<vxr_item> search(const Session &session, const std::string &query) {
    std::istringstream text(lower_case(query));
    const std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
    auto names =
        api::list<const char *>(vxr_blocks_names, session.blocks(), uint32_t{VXR_NAMES_BLOCKS});
    std::erase_if(names, [&](std::string_view name) {
        return name == "air" || name.ends_with("_air") || !has_all_words(name, words);
    });
    if (!words.empty()) std::ranges::stable_sort(names, {}, std::char_traits<char>::length);

    std::vector<vxr_item> items;
    if (has_all_words(BUCKET, words)) items.push_back(bucket_item());
    for (const char *name : names) items.push_back(block_item(name, VXR_ITEM_MAX_COUNT));
    return items;
}

void draw_item(const Session &session, Renderer &renderer, const vxr_item &item) {
    const Square square{to_glm(ImGui::GetCursorScreenPos()), slot_side()};
    ImGui::Dummy({square.side, square.side});
    Stack stack = stack_of(session, item);
    stack.count = 1;
    draw_slot(*ImGui::GetWindowDrawList(), square, is_item_pointed_at());
    draw_stack(*ImGui::GetWindowDrawList(), square, stack, renderer);
    if (!is_item_pointed_at()) return;
    ImGui::SetTooltip("%s", title_of(stack).c_str());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) take_new(session, item);
}

} // namespace

void Library::draw(const Session &session, Renderer &renderer, float rows) {
    ImGui::SetNextItemWidth(-1);
    const bool is_new_query =
        ImGui::InputTextWithHint("##query", "Search all blocks, and click one to hold it", &query_);
    const std::vector<vxr_item> items = search(session, query_);
    ImGui::BeginChild("blocks", {0, rows * slot_side()});
    if (is_new_query) ImGui::SetScrollY(0);
    if (items.empty()) hint("No block has that name.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    // Only the rows that show are drawn.
    ImGuiListClipper clipper;
    clipper.Begin(int((items.size() + COLUMNS - 1) / COLUMNS), slot_side());
    while (clipper.Step()) {
        const size_t end = std::min(size_t(clipper.DisplayEnd) * COLUMNS, items.size());
        for (size_t index = size_t(clipper.DisplayStart) * COLUMNS; index < end; index++) {
            if (index % COLUMNS != 0) ImGui::SameLine();
            draw_item(session, renderer, items[index]);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}
