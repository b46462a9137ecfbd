// The level: hills, trees, a pond, and a ramp that leads to a lift and a tower.
#pragma once

#include <optional>
#include <vector>

#include "shape.hpp"

constexpr Vec2 START{7_m, -9_m};
constexpr Vec2 HILLTOP{17_m, 11_m};
// An even slope, with room for a hut.
constexpr Vec2 CLEARING{0.5_m, 0.5_m};

constexpr Vec2 POND{-15_m, -1_m};
constexpr double POND_RADIUS = 9_m;
constexpr double POND_SURFACE = 1.4_m;

constexpr Box RAMP{{-12_m, 17_m, 1_m}, {0_m, 20_m, 6.5_m}};
constexpr Box TERRACE{{-16_m, 17_m, 0_m}, {-12_m, 20_m, 6.5_m}};
constexpr Box TOWER{{-22_m, 17_m, 0_m}, {-19_m, 20_m, 11.5_m}};

// The deck of the lift, from the middle of its top.
constexpr Box LIFT_DECK{{-1.5_m, -1.5_m, -0.3_m}, {1.5_m, 1.5_m, 0_m}};

double ground_height(Vec2 at);
Vec3 on_ground(Vec2 at);
// The height of the water over or under a point, if there is any.
std::optional<double> water_surface(Vec2 at);
// Where the lift is after so many seconds.
Vec3 lift_position(double time);

struct Level {
    Level();

    // What is drawn.
    Shape land;
    Shape water;
    Shape lift;
    // What the guest's player bumps into: the land, and an unseen fence around it.
    std::vector<vxh_triangle> triangles;
    // What the game's own characters walk around.
    std::vector<Box> obstacles;

  private:
    void add_hills();
    void add_buildings();
    void add_trees();
    void add_tree(Vec2 at, double height);
    void add_triangles(const Shape &shape, uint32_t flags);
};
