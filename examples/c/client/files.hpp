// Where the client keeps its files, and reading and writing them whole.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fs = std::filesystem;

// The sounds, the shaders, the textures and the font, which the build puts beside the program.
fs::path assets_folder();
// The player's own folders, as the XDG Base Directory Specification names them.
fs::path config_folder();
fs::path data_folder();
fs::path cache_folder();

std::string read_file(const fs::path &path);
// Replaces a file whole or not at all. Only its owner may read a new one.
void write_file(const fs::path &path, std::string_view contents);
