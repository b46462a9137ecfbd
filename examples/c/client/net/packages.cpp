#include "net/packages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "net/hashing.hpp"
#include "net/http.hpp"
#include "text.hpp"

namespace {

constexpr size_t MIB = 1 << 20;
constexpr size_t MOST_MANIFEST_BYTES = 4 * MIB;
constexpr size_t MOST_FILE_BYTES = 64 * MIB;
constexpr size_t MOST_TOTAL_BYTES = 128 * MIB;

// One file of the manifest.
struct Entry {
    std::string package;
    std::string name;
    std::string kind;
    size_t size;
    std::string sha256;

    std::string stem() const { return fs::path(name).stem(); }
};

// These names come from a stranger, and become parts of paths.
std::string plain_name(const std::string &name) {
    const bool has_separator = name.find_first_of(std::string("/\\\0", 3)) != name.npos;
    if (name.empty() || name == "." || name == ".." || has_separator) {
        throw std::runtime_error("the server's manifest has the name \"" + name + "\"");
    }
    return name;
}

// The files that this client has a use for. Block packs come with the worlds, and shaders are left
// alone, since a native driver has no sandbox for a stranger's code.
std::vector<Entry> read_manifest(const std::string &text) try {
    std::vector<Entry> entries;
    const auto manifest = nlohmann::json::parse(text);
    for (const auto &package : manifest.at("packages")) {
        for (const auto &file : package.at("files")) {
            const std::string kind = file.at("kind");
            if (kind != "resources" && kind != "texture" && kind != "sound") continue;
            entries.push_back({plain_name(package.at("name")), plain_name(file.at("path")), kind,
                               file.at("size"), file.at("sha256")});
        }
    }
    return entries;
} catch (const nlohmann::json::exception &) {
    throw std::runtime_error("what answers there is not a voxrt server: it has no manifest");
}

size_t checked_total(const std::vector<Entry> &entries) {
    size_t total = 0;
    for (const Entry &entry : entries) {
        if (entry.size > MOST_FILE_BYTES) {
            throw std::runtime_error(entry.name + " is over the limit of 64 MiB for a file");
        }
        total += entry.size;
    }
    if (total > MOST_TOTAL_BYTES) {
        throw std::runtime_error("the server's packages are over the limit of 128 MiB");
    }
    return total;
}

// A file's place in its package's folder. The images lie so that the folder is a resource pack.
fs::path place_of(const Entry &entry) {
    if (entry.kind != "texture") return entry.name;
    return fs::path("assets/minecraft/textures/block") / lower_case(entry.name);
}

void obtain(const Address &server, const Entry &entry, const fs::path &file, std::stop_token stop) {
    if (fs::exists(file) && sha256(read_file(file)) == entry.sha256) return;
    const auto route = "packages/" + url_escaped(entry.package) + "/" + url_escaped(entry.name);
    const std::string bytes = fetch(server.url(route), entry.size, stop);
    if (sha256(bytes) != entry.sha256) {
        throw std::runtime_error(entry.name + " does not have the SHA-256 that the manifest gives");
    }
    write_file(file, bytes);
}

// A resource pack takes an image whose name ends so for a map of normals or of shine, unless a
// model wears it.
bool needs_model(const Entry &entry) {
    const std::string stem = lower_case(entry.stem());
    return entry.kind == "texture" && (stem.ends_with("_n") || stem.ends_with("_s"));
}

fs::path write_model(const Entry &entry, const fs::path &folder) {
    const std::string stem = lower_case(entry.stem());
    auto model = nlohmann::json::parse(
        R"({"elements": [{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"up": {"texture": "#all"}}}]})");
    model["textures"]["all"] = "block/" + stem;
    const fs::path file = folder / "assets/voxrt/models/block" / (stem + ".json");
    write_file(file, model.dump());
    return file;
}

// What a server no longer has must not be drawn.
void remove_all_but(const std::set<fs::path> &kept, const fs::path &folder) {
    if (!fs::exists(folder)) return;
    std::vector<fs::path> stale;
    for (const auto &file : fs::recursive_directory_iterator(folder)) {
        if (file.is_regular_file() && !kept.contains(file.path())) stale.push_back(file.path());
    }
    for (const fs::path &file : stale) fs::remove(file);
}

} // namespace

Packages fetch_packages(const Address &server, std::stop_token stop,
                        const std::function<void(Fetching)> &on_progress) {
    const auto entries =
        read_manifest(fetch(server.url("api/manifest"), MOST_MANIFEST_BYTES, stop));
    const size_t total = checked_total(entries);
    const fs::path cache = cache_folder() / "packages" / server.file_name();

    Packages packages;
    std::set<fs::path> folders_of_images;
    std::set<fs::path> files;
    size_t done = 0;
    for (const Entry &entry : entries) {
        on_progress({entry.name, float(done) / float(std::max<size_t>(total, 1))});
        const fs::path folder = cache / entry.package;
        const fs::path file = folder / place_of(entry);
        obtain(server, entry, file, stop);
        files.insert(file);
        if (needs_model(entry)) files.insert(write_model(entry, folder));
        if (entry.kind == "resources") packages.resource_packs.push_back(file);
        if (entry.kind == "texture") folders_of_images.insert(folder);
        if (entry.kind == "sound") packages.sounds[entry.stem()] = file;
        done += entry.size;
    }
    remove_all_but(files, cache);
    std::ranges::copy(folders_of_images, std::back_inserter(packages.resource_packs));
    return packages;
}
