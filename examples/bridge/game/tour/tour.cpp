#include "tour/tour.hpp"

#include <csignal>
#include <fstream>
#include <iostream>

#include <unistd.h>

#include "tour/hut.hpp"

namespace {

constexpr double DUSK_HOUR = 18;
constexpr int SWORD_KEY = GLFW_KEY_8;
// Where the last frame is seen from, and what it looks at.
constexpr Vec2 VIEWPOINT{0.3_m, -6.8_m};
constexpr Vec3 VIEW{-5.6_m, 3_m, 3.0_m};

Vec2 middle_of_box(const Box &box) {
    return (box.min + box.max) / 2.0;
}

bool stands_at(const Game &game, double height) {
    return game.player_is(VXH_PLAYER_ON_GROUND) && std::abs(game.feet().z - height) < 0.3_m;
}

void arrive(Pilot &pilot) {
    const Game &game = pilot.game();
    const auto has_arrived = [&] { return stands_at(game, ground_height(START)); };
    pilot.play_until(has_arrived, "the guest to take the player");
}

void climb_the_hill(Pilot &pilot) {
    pilot.walk_to(HILLTOP);
    expect(stands_at(pilot.game(), ground_height(HILLTOP)), "to stand on the hilltop");
}

// The guest is the game's only child. Only Linux lists those.
void kill_the_guest(Pilot &pilot) {
    const Game &game = pilot.game();
    pid_t guest = 0;
    std::ifstream("/proc/self/task/" + std::to_string(getpid()) + "/children") >> guest;
    if (guest <= 0) {
        std::cerr << "This system does not say which process the guest is, so it lives.\n";
        return;
    }
    const Vec3 before = game.feet();
    pilot.allows_problems = true;
    kill(guest, SIGKILL);
    const auto is_back = [&] { return pilot.links == 2 && game.player_is(VXH_PLAYER_ON_GROUND); };
    pilot.play_until(is_back, "a new guest to take the player");
    pilot.allows_problems = false;
    expect(distance(game.feet(), before) < 0.3_m, "the player to be where it was");
}

void walk_up_the_ramp(Pilot &pilot) {
    pilot.walk_to({RAMP.max.x + 1_m, middle_of_box(RAMP).y});
    pilot.walk_to({TERRACE.min.x + 1_m, middle_of_box(TERRACE).y});
    expect(stands_at(pilot.game(), TERRACE.max.z), "to stand on the terrace");
}

void ride_the_lift(Pilot &pilot) {
    const Game &game = pilot.game();
    const auto lift = [&] { return lift_position(game.shown_time()); };
    pilot.play_until([&] { return lift().z > TERRACE.max.z; }, "the lift to leave");
    pilot.play_until([&] { return lift().z == TERRACE.max.z; }, "the lift to come");
    pilot.walk_to(lift());
    const auto is_up = [&] {
        expect(std::abs(game.feet().z - lift().z) < 0.1_m, "the player to stay on the lift");
        return lift().z == TOWER.max.z;
    };
    pilot.play_until(is_up, "the lift to rise");
    pilot.walk_to(middle_of_box(TOWER));
    expect(stands_at(game, TOWER.max.z), "to stand on the tower");
}

void jump_off_the_tower(Pilot &pilot) {
    pilot.walk_to(middle_of_box(TOWER) - Vec2(0, 7_m));
    pilot.play_until([&] { return pilot.longest_fall > 7_m; }, "a long fall");
    expect(pilot.game().health() < FULL_HEALTH - 3, "the fall to hurt");
}

void swim(Pilot &pilot) {
    const Game &game = pilot.game();
    pilot.walk_to(POND);
    const auto has_sunk = [&] { return game.player().eye.z < POND_SURFACE; };
    pilot.play_until(has_sunk, "to sink in the pond");
    expect(game.player_is(VXH_PLAYER_IN_WATER), "to be in water");
    pilot.hold(GLFW_KEY_SPACE);
    pilot.play_until([&] { return game.feet().z > POND_SURFACE - 0.8_m; }, "to swim up");
    pilot.walk_to(POND + Vec2(POND_RADIUS, 0));
    pilot.release(GLFW_KEY_SPACE);
    expect(!game.player_is(VXH_PLAYER_IN_WATER), "to come out of the water");
}

// A game may take items and give them, as a shop does.
void trade(Pilot &pilot) {
    vxh_host *host = pilot.game().host();
    const auto ask = [&](uint32_t action, const char *item, uint32_t count) {
        const uint32_t number = pilot.items_number + 1;
        check(vxh_host_request_items(host, number, action, item, count));
        pilot.play_until([&] { return pilot.items_number == number; }, "an answer about items");
        return pilot.items_count;
    };
    const uint32_t count = ask(VXH_ITEMS_COUNT, "cobblestone", 0);
    expect(count > 0, "to have cobblestone");
    expect(ask(VXH_ITEMS_TAKE, "cobblestone", count) == count, "to lose its cobblestone");
    expect(ask(VXH_ITEMS_GIVE, "bricks", count) == count, "to get bricks");
}

void build(Pilot &pilot) {
    build_hut(pilot);
    const auto lamps = [&] { return pilot.game().blocks().nearest_lamps({}, SIZE_MAX).size(); };
    pilot.play_until([&] { return lamps() == 4; }, "four lamps");
}

void knock_a_character_back(Pilot &pilot) {
    const Game &game = pilot.game();
    const Character &character = game.characters().front();
    const auto gap = [&] { return level_distance(game.feet(), character.feet()); };
    const auto is_in_reach = [&] {
        pilot.look_at(character.feet() + UP * 0.7_m);
        return gap() < 2.5_m;
    };
    pilot.tap(SWORD_KEY);
    pilot.hold(GLFW_KEY_W);
    pilot.play_until(is_in_reach, "to reach a character");
    pilot.release(GLFW_KEY_W);
    const Vec3 before = character.feet();
    pilot.click(GLFW_MOUSE_BUTTON_LEFT);
    pilot.play_until([&] { return pilot.hits == 1; }, "to hit the character");
    pilot.play(10);
    expect(character.health() < FULL_HEALTH, "the character to be hurt");
    expect(level_distance(character.feet(), before) > 2_m, "the character to be knocked back");
}

// The character gives chase, and is too wide for the door.
void hide_in_the_hut(Pilot &pilot) {
    const Game &game = pilot.game();
    const auto gap = [&] { return level_distance(game.characters().front().feet(), CLEARING); };
    pilot.step_onto(DOORSTEP);
    pilot.walk_to(CLEARING);
    pilot.play_until([&] { return gap() < 3.6_m; }, "the character to come to the hut");
    pilot.play(40);
    expect(gap() > 2.9_m, "the walls to stop the character");
}

void take_a_blow(Pilot &pilot) {
    const Game &game = pilot.game();
    const Character &character = game.characters().front();
    const double health = game.health();
    pilot.look_at({DOORSTEP, game.player().eye.z});
    pilot.hold(GLFW_KEY_W);
    pilot.play_until([&] { return game.health() < health; }, "the character to hit back");
    pilot.release(GLFW_KEY_W);
    const Vec3 away = normalize(game.feet() - character.feet());
    const auto flies_off = [&] { return dot(from_c(game.player().velocity), away) > 2_m; };
    pilot.play_until(flies_off, "to be knocked back");
    pilot.play(20);
}

void look_from_behind(Pilot &pilot) {
    const Game &game = pilot.game();
    pilot.walk_to(DOORSTEP);
    pilot.step_onto(VIEWPOINT);
    pilot.look_at(VIEW);
    pilot.tap(GLFW_KEY_F5);
    pilot.tap(GLFW_KEY_5);
    for (int skips = 0; skips < 8 && game.hour() != DUSK_HOUR; skips++) pilot.tap(GLFW_KEY_N);
    // A character that rests looks at the player.
    const Character &character = game.characters().front();
    pilot.play(100);
    pilot.play_until([&] { return !character.is_resting(); }, "the character to wander");
    pilot.play_until([&] { return character.is_resting(); }, "the character to rest");
    pilot.play(10);
    expect(!game.player().is_first_person, "the third person");
    expect(distance(game.camera().position, game.feet()) > 3_m, "the camera to be behind");
}

} // namespace

void play_tour(Game &game, Window &window, Renderer &renderer) {
    const std::pair<const char *, void (*)(Pilot &)> stages[] = {
        {"arrives", arrive},
        {"climbs the hill", climb_the_hill},
        {"outlives its guest", kill_the_guest},
        {"walks up the ramp", walk_up_the_ramp},
        {"rides the lift", ride_the_lift},
        {"jumps off the tower", jump_off_the_tower},
        {"swims", swim},
        {"trades for bricks", trade},
        {"builds a hut", build},
        {"knocks a character back", knock_a_character_back},
        {"hides in the hut", hide_in_the_hut},
        {"takes a blow", take_a_blow},
        {"looks from behind", look_from_behind},
    };
    Pilot pilot(game);
    for (const auto &[name, stage] : stages) {
        std::cerr << "The player " << name << ".\n";
        stage(pilot);
    }
    // Drawing takes long with no GPU, so only the end is drawn.
    pilot.set_viewport(window.size());
    pilot.play(10);
    renderer.draw(game, window.size());
    window.show_frame();
    expect(renderer.has_avatar() && renderer.has_overlay(), "an avatar and an overlay to draw");
    expect(glGetError() == GL_NO_ERROR, "no error of OpenGL's");
}
