// All that goes on in the game. It draws nothing.
#pragma once

#include <functional>

#include "bridge.hpp"
#include "character.hpp"
#include "controls.hpp"
#include "ground_stream.hpp"
#include "options.hpp"

struct Camera {
    Vec3 position;
    Vec3 forward;
    Vec3 up;
    // From top to bottom, in degrees.
    double fov;
};

class Game {
  public:
    explicit Game(const Options &options);

    // Plays one frame.
    void advance(double seconds, glm::ivec2 viewport);

    // Each change to what the guest has us draw, and each event. Either may be empty.
    std::function<void(const vxh_render &)> on_render;
    std::function<void(const vxh_event &)> on_event;

    vxh_host *host() const { return bridge_.host(); }
    Controls &controls() { return controls_; }
    const Controls &controls() const { return controls_; }
    const Level &level() const { return level_; }
    const Blocks &blocks() const { return blocks_; }
    const std::vector<Character> &characters() const { return characters_; }

    // What the guest has said of the player. It is all zero while the game has the player.
    const vxh_player &player() const { return player_; }
    bool player_is(uint32_t flag) const { return (player_.flags & flag) != 0; }
    // Where the player is, whoever has it.
    Vec3 feet() const { return feet_; }
    Camera camera() const;
    double health() const { return health_; }
    double hour() const { return hour_; }
    // The guest's player is one frame behind, so what it stands on is drawn at this time too.
    double shown_time() const { return shown_time_; }

  private:
    void send_frame(double seconds, glm::ivec2 viewport);
    void take_events();
    void handle(const vxh_event &event);
    void take_render();
    void follow_player(double seconds);
    void move_characters(double seconds);
    void hurt_player(double half_hearts);
    void teleport(Vec3 feet);

    Bridge bridge_;
    Controls controls_;
    Level level_;
    GroundStream ground_;
    Blocks blocks_;
    std::vector<Character> characters_;

    vxh_player player_ = sized<vxh_player>();
    Vec3 feet_;
    double health_ = FULL_HEALTH;
    double hour_;
    // The seconds that have been played.
    double time_ = 0;
    double shown_time_ = 0;
    bool is_linked_ = false;
};
