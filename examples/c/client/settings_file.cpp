#include "settings_file.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "text.hpp"

using namespace setting;

namespace {

constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

// A value as TOML spells it.
std::string spelled(bool value) {
    return value ? "true" : "false";
}

std::string spelled(const std::string &value) {
    const toml::value<std::string> node(value);
    const auto in_double_quotes = toml::format_flags::allow_unicode_strings;
    std::ostringstream text;
    text << toml::toml_formatter(node, in_double_quotes);
    return text.str();
}

std::string spelled(auto number) {
    return (std::ostringstream() << number).str();
}

std::string spelled_value(const Setting &setting, const Settings &settings) {
    return std::visit([&](const auto &kind) { return spelled(settings.*kind.value); },
                      setting.kind);
}

// The values that a kind of setting takes, in words.
std::string allowed(const Switch &) {
    return "true or false";
}

template <class T> std::string allowed(const Range<T> &range) {
    const std::string number = std::is_integral_v<T> ? "a whole number" : "a number";
    return number + " from " + spelled(range.least) + " to " + spelled(range.greatest);
}

template <class T> std::string allowed(const Choice<T> &choice) {
    std::string words;
    for (const T &value : choice.choices) {
        if (!words.empty()) words += value == choice.choices.back() ? " or " : ", ";
        words += spelled(value);
    }
    return words;
}

std::string allowed(const Text &) {
    return "text in quotes";
}

// A node's value, if that kind of setting takes it.
std::optional<bool> accepted(const Switch &, const toml::node &node) {
    return node.value_exact<bool>();
}

template <class T> std::optional<T> accepted(const Range<T> &range, const toml::node &node) {
    const std::optional<T> value = node.is_number() ? node.value<T>() : std::nullopt;
    return value && *value >= range.least && *value <= range.greatest ? value : std::nullopt;
}

template <class T> std::optional<T> accepted(const Choice<T> &choice, const toml::node &node) {
    std::optional<T> value = node.is_boolean() ? std::nullopt : node.value<T>();
    if (!value) return std::nullopt;
    if constexpr (std::is_same_v<T, std::string>) value = lower_case(*value);
    return std::ranges::count(choice.choices, *value) ? value : std::nullopt;
}

std::optional<std::string> accepted(const Text &text, const toml::node &node) {
    const std::optional<std::string> value = node.value_exact<std::string>();
    if (value) text.check(*value);
    return value;
}

const Setting &setting_of(const toml::key &key) {
    std::string all_keys;
    for (const Setting &setting : ALL_SETTINGS) {
        if (lower_case(std::string(key.str())) == setting.key) return setting;
        all_keys += (all_keys.empty() ? "" : ", ") + std::string(setting.key);
    }
    throw std::runtime_error("there is no such setting; there are " + all_keys);
}

void assign(const Setting &setting, const toml::node &node, Settings &settings) {
    const auto assign_kind = [&](const auto &kind) {
        const auto value = accepted(kind, node);
        if (!value) throw std::runtime_error("it must be " + allowed(kind));
        settings.*kind.value = *value;
    };
    std::visit(assign_kind, setting.kind);
}

std::runtime_error mistake(const fs::path &path, const toml::source_region &place,
                           const std::string &cause) {
    return std::runtime_error(path.string() + ", line " + spelled(place.begin.line) + ": " + cause);
}

toml::table parse(const fs::path &path, const std::string &text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error &error) {
        throw mistake(path, error.source(), std::string(error.description()));
    }
}

// toml++ counts lines and columns from 1, and its columns are characters of UTF-8.
size_t byte_offset(const std::string &text, toml::source_position position) {
    size_t offset = text.starts_with(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size() : 0;
    for (unsigned line = 1; line < position.line; line++) offset = text.find('\n', offset) + 1;
    const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
    for (unsigned column = 1; column < position.column && offset < text.size(); column++) {
        offset++;
        while (continues_character(text[offset])) offset++;
    }
    return offset;
}

// Sets one value in the text of a file. toml++ would drop the comments if it wrote the file itself.
void put(const fs::path &path, std::string &text, const Setting &setting,
         const Settings &settings) {
    const std::string value = spelled_value(setting, settings);
    const toml::table table = parse(path, text);
    for (const auto &[key, node] : table) {
        if (lower_case(std::string(key.str())) != setting.key) continue;
        const size_t start = byte_offset(text, node.source().begin);
        text.replace(start, byte_offset(text, node.source().end) - start, value);
        return;
    }
    const std::string line_end = text.find("\r\n") == text.npos ? "\n" : "\r\n";
    const auto values = std::visit([](const auto &kind) { return allowed(kind); }, setting.kind);
    if (!text.empty()) text += text.ends_with('\n') ? line_end : line_end + line_end;
    text += "# " + std::string(setting.meaning) + line_end;
    text += setting.key + (" = " + value) + "  # " + values + line_end;
}

} // namespace

Settings load_settings(const fs::path &path) {
    Settings settings;
    if (!fs::exists(path)) return settings;
    std::set<const Setting *> seen;
    const toml::table table = parse(path, read_file(path));
    for (const auto &[key, node] : table) {
        try {
            const Setting &setting = setting_of(key);
            if (!seen.insert(&setting).second) throw std::runtime_error("it is set twice");
            assign(setting, node, settings);
        } catch (const std::runtime_error &error) {
            throw mistake(path, key.source(), std::string(key.str()) + ": " + error.what());
        }
    }
    return settings;
}

void save_settings(const fs::path &path, const Settings &before, const Settings &after) {
    const bool is_new = !fs::exists(path);
    std::string text = is_new ? "" : read_file(path);
    for (const Setting &setting : ALL_SETTINGS) {
        if (spelled_value(setting, before) != spelled_value(setting, after)) {
            put(path, text, setting, after);
        } else if (is_new) {
            // What the command line has set for one run is not kept.
            put(path, text, setting, Settings());
        }
    }
    write_file(path, text);
}
