#include "files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>

namespace {

constexpr uintmax_t MOST_BYTES = 64 << 20;

fs::path players_folder(const char *variable, const char *within_home) {
    const char *chosen = std::getenv(variable);
    if (chosen && *chosen) return fs::path(chosen) / "voxrt";
    const char *home = std::getenv("HOME");
    if (!home) throw std::runtime_error(std::string("neither HOME nor ") + variable + " is set");
    return fs::path(home) / within_home / "voxrt";
}

[[noreturn]] void fail(const char *verb, const fs::path &path, int code) {
    throw std::system_error(code, std::generic_category(), verb + (" " + path.string()));
}

} // namespace

fs::path assets_folder() {
    return fs::read_symlink("/proc/self/exe").parent_path() / "client-assets";
}

fs::path config_folder() {
    return players_folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
    return players_folder("XDG_DATA_HOME", ".local/share");
}

fs::path cache_folder() {
    return players_folder("XDG_CACHE_HOME", ".cache");
}

std::string read_file(const fs::path &path) {
    // A device or a pipe may never end.
    if (fs::exists(path) && !fs::is_regular_file(path)) {
        throw std::runtime_error("cannot read " + path.string() + ": it is not a file");
    }
    if (fs::exists(path) && fs::file_size(path) > MOST_BYTES) {
        throw std::runtime_error("cannot read " + path.string() + ": it is over 64 MiB");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("cannot read", path, errno);
    return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const fs::path &path, std::string_view contents) {
    // If the path is a link, it is the file behind it that is replaced.
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    fs::create_directories(target.parent_path());
    std::string draft = target.string() + ".XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) fail("cannot write", path, errno);
    const bool is_written = write(file, contents.data(), contents.size()) == std::ssize(contents);
    const int cause = errno;
    close(file);
    if (!is_written) {
        fs::remove(draft);
        fail("cannot write", path, cause);
    }
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
}
