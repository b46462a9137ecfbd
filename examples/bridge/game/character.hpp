// One of the game's own characters. It wanders near its home, and hits back.
#pragma once

#include <random>

#include "blocks.hpp"
#include "level.hpp"

// In half hearts, for a character and for the player.
constexpr double FULL_HEALTH = 20;

class Character {
  public:
    Character(uint64_t id, Vec2 home, Colour colour);

    // What all of them look like, from the feet, facing +x. Each one's colour multiplies it.
    static Shape body();
    static Shape face();

    // Says whether it has struck the player.
    bool advance(double seconds, Vec3 player, const Level &level, const Blocks &blocks);
    void take_hit(const vxh_event &hit);

    vxh_actor actor() const;
    Vec3 feet() const { return feet_; }
    double health() const { return health_; }
    bool is_resting() const { return rest_ > 0 && anger_ == 0; }
    glm::mat4 placement() const;
    Colour colour() const;

  private:
    // The level velocity at which it wants to go.
    Vec2 choose_velocity(Vec3 player);
    void move(double seconds, const Level &level, const Blocks &blocks);
    void turn_toward(Vec2 direction, double seconds);

    uint64_t id_;
    Vec2 home_;
    Colour colour_;
    std::minstd_rand random_;

    Vec3 feet_;
    Vec3 velocity_{};
    Vec2 goal_;
    // In radians from +x.
    double heading_ = 0;
    double distance_walked_ = 0;
    double health_ = FULL_HEALTH;
    bool is_on_ground_ = true;

    // The seconds that are left of each.
    double rest_ = 0;
    double daze_ = 0;
    double anger_ = 0;
};
