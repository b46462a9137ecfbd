#include "game.hpp"

#include <algorithm>
#include <iostream>

namespace {

constexpr double EYE_HEIGHT = 1.62_m;
constexpr double FIELD_OF_VIEW = 70;
// Of the game's own camera, while there is no guest.
constexpr double GLIDE_SPEED = 4_m;

// Each metre of a fall beyond this costs half a heart.
constexpr double SAFE_FALL = 3_m;
constexpr double HEALING_PER_SECOND = 0.25;
constexpr float BLOW_STRENGTH = 3;
constexpr float BLOW_KNOCKBACK = 0.4f;

std::vector<Character> first_characters() {
    return {
        {1, {-3.5_m, -4.5_m}, {0.95, 0.62, 0.25}},
        {2, {-7_m, 8_m}, {0.55, 0.65, 0.95}},
        {3, {12_m, 0_m}, {0.90, 0.50, 0.65}},
        {4, {-4_m, -16_m}, {0.92, 0.90, 0.82}},
    };
}

} // namespace

Game::Game(const Options &options)
    : bridge_(options), controls_(host()), ground_(host(), level_), characters_(first_characters()),
      feet_(on_ground(START) + UP * 0.1_m), hour_(options.hour) {}

void Game::advance(double seconds, glm::ivec2 viewport) {
    const double played = controls_.is_paused() ? 0 : seconds;
    shown_time_ = time_;
    time_ += played;
    hour_ = std::fmod(hour_ + controls_.take_skipped_hours(), 24);
    health_ = std::min(health_ + HEALING_PER_SECOND * played, FULL_HEALTH);

    send_frame(seconds, viewport);
    take_events();
    take_render();
    follow_player(played);
    if (is_linked_) ground_.send(feet_, time_, controls_.is_paused());
    move_characters(played);
}

Camera Game::camera() const {
    if (!player_is(VXH_PLAYER_WITH_GUEST)) {
        return {feet_ + UP * EYE_HEIGHT, controls_.look(), UP, FIELD_OF_VIEW};
    }
    return {from_c(player_.camera), from_c(player_.forward), from_c(player_.up), player_.fov};
}

void Game::send_frame(double seconds, glm::ivec2 viewport) {
    vxh_frame frame;
    check(vxh_frame_init(&frame, sizeof frame));
    frame.mode = controls_.is_paused() ? VXH_MODE_PAUSED : VXH_MODE_PLAYING;
    frame.seconds = seconds;
    frame.look = to_c(controls_.look());
    frame.strafe = float(controls_.walk().x);
    frame.forward = float(controls_.walk().y);
    frame.viewport_width = uint32_t(viewport.x);
    frame.viewport_height = uint32_t(viewport.y);
    frame.fov = FIELD_OF_VIEW;
    frame.hour = float(hour_);
    frame.health = float(health_ / FULL_HEALTH);
    check(vxh_host_frame(host(), &frame));
}

void Game::take_events() {
    auto event = sized<vxh_event>();
    while (true) {
        check(vxh_host_take_event(host(), &event));
        if (event.kind == VXH_EVENT_NONE) return;
        handle(event);
        if (on_event) on_event(event);
    }
}

void Game::handle(const vxh_event &event) {
    switch (event.kind) {
    case VXH_EVENT_LINKED:
        is_linked_ = true;
        ground_.restart();
        teleport(feet_);
        break;
    case VXH_EVENT_UNLINKED:
        is_linked_ = false;
        std::cerr << "The guest has gone: " << event.text << '\n';
        break;
    case VXH_EVENT_PROBLEM:
    case VXH_EVENT_REPORT:
        std::cerr << event.text << '\n';
        break;
    case VXH_EVENT_HIT:
        for (Character &character : characters_) {
            if (character.actor().id == event.actor) character.take_hit(event);
        }
        break;
    case VXH_EVENT_LANDING:
        if (event.fall > SAFE_FALL) hurt_player((event.fall - SAFE_FALL) / METRE);
        break;
    }
}

void Game::take_render() {
    auto change = sized<vxh_render>();
    while (true) {
        check(vxh_host_take_render(host(), &change));
        if (change.kind == VXH_RENDER_NONE) return;
        blocks_.apply(change);
        if (on_render) on_render(change);
    }
}

void Game::follow_player(double seconds) {
    check(vxh_host_player(host(), &player_));
    controls_.set_screen(player_.screen);
    if (player_is(VXH_PLAYER_WITH_GUEST)) {
        feet_ = from_c(player_.feet);
    } else if (!is_linked_) {
        // The game's own way to move is to glide, and never below the ground.
        const Vec3 right = normalize(cross(controls_.look(), UP));
        const Vec3 way = right * controls_.walk().x + cross(UP, right) * controls_.walk().y;
        feet_ += way * GLIDE_SPEED * seconds;
        feet_.z = std::max(feet_.z, ground_height(feet_) + 0.1_m);
    }
}

void Game::move_characters(double seconds) {
    std::vector<vxh_actor> actors;
    for (Character &character : characters_) {
        if (character.advance(seconds, feet_, level_, blocks_)) {
            const vxh_vec3 away = to_c(feet_ - character.feet());
            const uint64_t id = character.actor().id;
            is_sent(vxh_host_send_blow(host(), id, away, BLOW_KNOCKBACK, BLOW_STRENGTH, "paw"));
            hurt_player(BLOW_STRENGTH);
        }
        actors.push_back(character.actor());
    }
    is_sent(vxh_host_set_actors(host(), actors.data(), actors.size()));
}

void Game::hurt_player(double half_hearts) {
    health_ -= half_hearts;
    if (health_ > 0) return;
    health_ = FULL_HEALTH;
    teleport(on_ground(START) + UP * 0.1_m);
}

void Game::teleport(Vec3 feet) {
    feet_ = feet;
    is_sent(vxh_host_teleport(host(), to_c(feet), {}));
}
