#include "options.hpp"

#include <charconv>
#include <stdexcept>

const char *const USAGE = R"(A game of hills that gets its player and its blocks from a voxrt guest.

Usage: game [OPTION]...

  --guest PROGRAM    The voxrt command. By default it is beside the game, or on the path.
  --resources PACK   A resource pack, in place of the example's. Repeat it for more.
  --saves FOLDER     Where the guest keeps what is built. By default it is in your data folder.
  --hour HOUR        The time of day, from 0 to 24. The default is 15.
  --width PIXELS     Of the window. The default is 1280.
  --height PIXELS    The default is 720.
  --tour             Plays by itself, and fails if something does not work.
  --picture FILE     Saves the last frame as a PNG file.

WASD walks, space jumps, shift sneaks and ctrl sprints. The left button breaks and hits, the right
one places and uses, and the middle one picks. 1 to 9 and the wheel select. E opens the inventory,
Q drops, F swaps hands, T chats, G flies, F5 moves the camera, N skips three hours and Esc pauses.
)";

namespace {

constexpr double LEAST_SIDE = 64;
constexpr double GREATEST_SIDE = 8192;

double number_within(const std::string &option, const std::string &text, double least,
                     double greatest) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc() && end == text.data() + text.size();
    if (!is_number || !(number >= least && number <= greatest)) {
        throw std::runtime_error(option + " must be from " + std::to_string(int(least)) + " to " +
                                 std::to_string(int(greatest)) + ", not " + text);
    }
    return number;
}

std::filesystem::path folder_of_program(const std::string &first_argument) {
    std::error_code error;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
    return (error ? std::filesystem::path(first_argument) : program).parent_path();
}

} // namespace

Options read_options(const std::vector<std::string> &arguments) {
    const auto folder = folder_of_program(arguments.at(0));
    Options options;
    options.assets = folder / "game-assets";
    options.guest = exists(folder / "voxrt") ? (folder / "voxrt").string() : "voxrt";

    for (size_t index = 1; index < arguments.size(); index++) {
        const std::string &option = arguments[index];
        const auto value = [&] {
            if (++index == arguments.size()) throw std::runtime_error(option + " needs a value");
            return arguments[index];
        };
        if (option == "--guest") {
            options.guest = value();
        } else if (option == "--resources") {
            options.packs.push_back(value());
        } else if (option == "--saves") {
            options.saves = value();
        } else if (option == "--hour") {
            options.hour = number_within(option, value(), 0, 24);
        } else if (option == "--width") {
            options.width = int(number_within(option, value(), LEAST_SIDE, GREATEST_SIDE));
        } else if (option == "--height") {
            options.height = int(number_within(option, value(), LEAST_SIDE, GREATEST_SIDE));
        } else if (option == "--picture") {
            options.picture = value();
        } else if (option == "--tour") {
            options.is_tour = true;
        } else if (option == "--help" || option == "-h") {
            options.wants_help = true;
        } else {
            throw std::runtime_error("there is no option " + option + "; --help lists them");
        }
    }

    if (options.packs.empty()) options.packs = {(options.assets / "pack").string()};
    return options;
}
