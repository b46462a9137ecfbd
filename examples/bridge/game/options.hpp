// The command line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

struct Options {
    // The guest's program, its resource packs, and the folder of its saves, if one is chosen.
    std::string guest;
    std::vector<std::string> packs;
    std::string saves;
    // The folder with the shaders.
    std::filesystem::path assets;
    // Where to save the last frame, if anywhere.
    std::string picture;
    int width = 1280;
    int height = 720;
    double hour = 15;
    bool is_tour = false;
    bool wants_help = false;
};

extern const char *const USAGE;

// Throws if an argument cannot be used.
Options read_options(const std::vector<std::string> &arguments);
