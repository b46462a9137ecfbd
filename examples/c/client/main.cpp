// The native client: it plays alone, or on a reference server. Start reading at game.hpp.

#include <csignal>
#include <iostream>

#include "game.hpp"
#include "settings_file.hpp"

namespace {

volatile std::sig_atomic_t is_interrupted = 0;

// Ctrl+C ends the game as closing its window does, so that all is saved.
void catch_signals() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });
    // A socket that the server has closed must not end the program.
    std::signal(SIGPIPE, SIG_IGN);
}

Settings settings_for(const Options &options) {
    Settings settings = load_settings(options.settings_file);
    settings.distance = options.distance.value_or(settings.distance);
    settings.name = options.name.value_or(settings.name);
    settings.skin = options.skin.value_or(settings.skin);
    check_skin(settings.skin);
    check_name(settings.name);
    return settings;
}

} // namespace

int main(int count, char **arguments) try {
    const Options options = read_options(count, arguments);
    Game game(options, settings_for(options));
    catch_signals();
    game.run([] { return is_interrupted != 0; });
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
