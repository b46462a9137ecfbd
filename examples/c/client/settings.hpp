// What a player can set, and the table from which both the file and the menu are made.
#pragma once

#include <string>
#include <variant>
#include <vector>

struct Settings {
    int field_of_view = 70;
    int distance = 10;
    bool fog = true;
    std::string texture_filter = "mipmap";
    bool held_torch = false;
    bool bobbing = true;
    bool vsync = true;
    int msaa = 4;
    int uploads_per_frame = 64;
    double sensitivity = 1;
    bool invert_y = false;
    double volume = 1;
    std::string name;
    std::string skin;

    bool operator==(const Settings &) const = default;
};

// The kinds of setting. Each says where its value is, and which values are allowed.
namespace setting {

struct Switch {
    bool Settings::*value;
};

template <class T> struct Range {
    T Settings::*value;
    T least;
    T greatest;
};

template <class T> struct Choice {
    T Settings::*value;
    std::vector<T> choices;
};

struct Text {
    std::string Settings::*value;
    // Throws the reason if the text cannot be used.
    void (*check)(const std::string &);
};

} // namespace setting

struct Setting {
    // In the file.
    const char *key;
    // In the menu.
    const char *label;
    const char *meaning;
    std::variant<setting::Switch, setting::Range<int>, setting::Range<double>, setting::Choice<int>,
                 setting::Choice<std::string>, setting::Text>
        kind;
};

extern const std::vector<Setting> ALL_SETTINGS;

constexpr int LEAST_DISTANCE = 3;
constexpr int GREATEST_DISTANCE = 24;

// Throws the reason if no player can have this name. An empty one stands for a made-up name.
void check_name(const std::string &name);
// Likewise if this is not the path of a skin. An empty one stands for voxrt's own.
void check_skin(const std::string &path);
