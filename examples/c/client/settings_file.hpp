// The TOML file that keeps the settings.
#pragma once

#include "files.hpp"
#include "settings.hpp"

// Throws at the first mistake, with its line. With no such file, it gives the defaults.
Settings load_settings(const fs::path &path);

// Writes the settings that differ between `before` and `after`. All else in the file stays as it
// is, the player's comments too. A new file lists every setting.
void save_settings(const fs::path &path, const Settings &before, const Settings &after);
