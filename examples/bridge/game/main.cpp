// A game of hills that gets its player and its blocks from a voxrt guest. It has no voxel code.
// Start at game.cpp.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>

#include "game.hpp"
#include "render/renderer.hpp"
#include "tour/tour.hpp"
#include "window.hpp"

namespace {

// After a longer frame the game slows down, so that no character jumps through a wall.
constexpr double LONGEST_FRAME = 0.1;

volatile std::sig_atomic_t is_interrupted = 0;

void play_by_hand(Game &game, Window &window, Renderer &renderer) {
    // The game then ends as it does by its window, and removes the bridge's folder.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });
    using Clock = std::chrono::steady_clock;
    auto last_frame = Clock::now();
    while (window.poll(game.controls()) && !is_interrupted) {
        const auto now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - last_frame).count();
        last_frame = now;
        game.advance(std::min(seconds, LONGEST_FRAME), window.size());
        renderer.draw(game, window.size());
        window.show_frame();
    }
}

void run(const Options &options) {
    Window window(options.width, options.height);
    Game game(options);
    Renderer renderer(options.assets / "shaders", game.level());
    game.on_render = [&](const vxh_render &change) { renderer.apply(change); };
    if (options.is_tour) {
        play_tour(game, window, renderer);
    } else {
        play_by_hand(game, window, renderer);
    }
    if (!options.picture.empty()) {
        renderer.draw(game, window.size());
        window.save_frame(options.picture);
    }
}

} // namespace

int main(int argument_count, char **arguments) {
    try {
        const Options options = read_options({arguments, arguments + argument_count});
        if (options.wants_help) {
            std::cout << USAGE;
        } else {
            run(options);
        }
        return 0;
    } catch (const std::exception &error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
