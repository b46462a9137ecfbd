#include "options.hpp"

#include <CLI/CLI.hpp>

#include "settings.hpp"

namespace {

// A negative seed, as the game shows them, stands for the same 64 bits.
uint64_t read_seed(const std::string &text) try {
    size_t length;
    const uint64_t seed = std::stoull(text, &length);
    if (length != text.size()) throw std::invalid_argument(text);
    return seed;
} catch (const std::logic_error &) {
    throw CLI::ValidationError("--seed", text + " is not a whole number of 64 bits");
}

} // namespace

Options read_options(int count, char **arguments) {
    Options options;
    CLI::App line(
        "Plays a voxrt world, alone or on a server. The game shows its keys as it starts.");
    auto *connect = line.add_option("--connect", options.server,
                                    "Joins a server: HOST, HOST:PORT, or the address of its page");
    connect->type_name("ADDRESS");
    line.add_option("--name", options.name, "What you are called there")->type_name("NAME");
    line.add_option_function<std::string>(
            "--seed", [&](const std::string &text) { options.seed = read_seed(text); },
            "The seed of a new world of your own; by default 7")
        ->type_name("N")
        ->excludes(connect);
    line.add_option("--save", options.save, "Keeps that world in a file, or opens it from there")
        ->type_name("FILE")
        ->excludes(connect);
    line.add_flag("--gather", options.gathers, "Has you dig for what you place in that world")
        ->excludes(connect);
    line.add_option("--skin", options.skin, "A PNG file of 64 by 64 or 64 by 32 pixels to wear")
        ->type_name("FILE");
    line.add_option(
            "--resources", options.resource_packs,
            "A resource pack or the game's jar, as a zip or a folder. Later ones lie on top")
        ->type_name("PACK");
    line.add_option("--radius", options.distance, "How far you see, in sections")
        ->check(CLI::Range(LEAST_DISTANCE, GREATEST_DISTANCE));
    line.add_option("--settings", options.settings_file,
                    "The TOML file of settings; by default ~/.config/voxrt/client.toml")
        ->type_name("FILE");
    try {
        line.parse(count, arguments);
    } catch (const CLI::ParseError &error) {
        std::exit(line.exit(error) == 0 ? 0 : 2);
    }
    if (options.settings_file.empty()) options.settings_file = config_folder() / "client.toml";
    return options;
}
