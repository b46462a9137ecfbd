// The command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

struct Options {
    // The address of a server. With none, the player plays alone.
    std::optional<std::string> server;
    std::optional<uint64_t> seed;
    std::optional<std::string> save;
    // Whether the world of one's own has blocks dug before they are placed.
    bool gathers = false;
    // Lowest first.
    std::vector<fs::path> resource_packs;
    fs::path settings_file;
    // These stand in for settings, for one run.
    std::optional<int> distance;
    std::optional<std::string> name;
    std::optional<std::string> skin;
};

// Ends the program after --help or a mistake.
Options read_options(int count, char **arguments);
