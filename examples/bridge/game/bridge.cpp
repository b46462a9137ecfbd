#include "bridge.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "space.hpp"

namespace {

// By default the guest names the folder of its saves for that of the bridge.
constexpr const char *BRIDGE_NAME = "hills";

std::filesystem::path make_private_folder() {
    // That one is in memory.
    const char *runtime = std::getenv("XDG_RUNTIME_DIR");
    const bool has_runtime = runtime && std::filesystem::is_directory(runtime);
    const auto parent = has_runtime ? runtime : std::filesystem::temp_directory_path();
    std::string name = (parent / "voxrt-game-XXXXXX").string();
    if (!mkdtemp(name.data())) {
        throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    }
    return name;
}

void remove_folder(const std::filesystem::path &folder) {
    std::error_code ignored;
    remove_all(folder, ignored);
}

} // namespace

Bridge::Bridge(const Options &options) : folder_(make_private_folder()) {
    std::vector<const char *> words{options.guest.c_str(), "guest"};
    for (const auto &pack : options.packs) words.insert(words.end(), {"--resources", pack.c_str()});
    // A tour needs a world with no hut yet.
    const bool is_fresh = options.is_tour && options.saves.empty();
    const std::string saves = is_fresh ? (folder_ / "saves").string() : options.saves;
    if (!saves.empty()) words.insert(words.end(), {"--saves", saves.c_str()});

    vxh_host_def def;
    check(vxh_host_def_init(&def, sizeof def));
    def.space = SPACE;
    def.guest_command = words.data();
    def.guest_command_count = words.size();
    const vxh_result opened = vxh_host_open((folder_ / BRIDGE_NAME).c_str(), &def, &host_);
    if (opened != VXH_OK) remove_folder(folder_);
    check(opened);
}

Bridge::~Bridge() {
    vxh_host_free(host_);
    // The log goes with the folder, so show it first.
    std::ifstream log(folder_ / BRIDGE_NAME / "guest.log");
    for (std::string line; std::getline(log, line);) std::cerr << "guest: " << line << '\n';
    remove_folder(folder_);
}

void check(vxh_result result) {
    if (result != VXH_OK) throw std::runtime_error(vxh_last_error());
}

bool is_sent(vxh_result result) {
    if (result == VXH_ERROR_UNLINKED || result == VXH_ERROR_FULL) return false;
    check(result);
    return true;
}
