#include "level.hpp"

#include <algorithm>
#include <random>

namespace {

// From the middle of the level to its edge, and to the fence.
constexpr double HALF_WIDTH = 72_m;
constexpr double FENCE = 60_m;
constexpr double GRID_STEP = 1_m;

constexpr double POND_BOTTOM = -1.5_m;
constexpr double CLEARING_HEIGHT = 3.17_m;
constexpr double CLEARING_SLOPE = 0.125;
constexpr int TREE_TRIES = 130;

// The seconds that the lift takes to go up and come down, with a rest at each end.
constexpr double LIFT_PERIOD = 14;

const Colour GRASS{0.42, 0.56, 0.26};
const Colour DRY_GRASS{0.58, 0.62, 0.30};
const Colour SAND{0.78, 0.70, 0.50};
const Colour ROCK{0.52, 0.50, 0.48};
const Colour MASONRY{0.76, 0.70, 0.62};
const Colour PAINT{0.80, 0.26, 0.18};
const Colour BARK{0.36, 0.25, 0.17};
const Colour NEEDLES{0.17, 0.38, 0.22};
const Colour WATER{0.10, 0.30, 0.38};

struct Hill {
    Vec2 top;
    double height;
    double radius;
};

constexpr Hill HILLS[] = {
    {HILLTOP, 6.5_m, 9_m},        {{6_m, 38_m}, 11_m, 13_m},  {{-22_m, 46_m}, 13_m, 14_m},
    {{-50_m, 30_m}, 8_m, 14_m},   {{38_m, -14_m}, 9_m, 14_m}, {{-8_m, -36_m}, 7_m, 13_m},
    {{-44_m, -30_m}, 10_m, 14_m}, {{44_m, 36_m}, 14_m, 16_m},
};

double rolling_height(Vec2 at) {
    const Vec2 metres = at / METRE;
    double height = 2.4_m;
    height += 0.45_m * std::sin(0.21 * metres.x + 1) * std::cos(0.17 * metres.y);
    height += 0.15_m * std::sin(0.45 * metres.x + 0.37 * metres.y);
    for (const Hill &hill : HILLS) {
        const double radii = distance(at, hill.top) / hill.radius;
        height += hill.height * std::exp(-radii * radii);
    }
    // A rim hides the edge of the level.
    const double bearing = std::atan2(at.y, at.x);
    const double rim = 6_m + 2.5_m * std::sin(7 * bearing) + 1.2_m * std::sin(17 * bearing);
    return height + rim * glm::smoothstep(48_m, HALF_WIDTH, length(at));
}

float share_between(double from, double to, double value) {
    return float(glm::smoothstep(from, to, value));
}

Colour ground_colour(Vec3 point, Vec3 normal) {
    const Vec3 metres = point / METRE;
    const double patches = std::sin(0.31 * metres.x + 2 * std::sin(0.23 * metres.y));
    Colour colour = mix(GRASS, DRY_GRASS, share_between(-2, 20, metres.z + 3 * patches));
    colour = mix(ROCK, colour, share_between(0.68, 0.8, normal.z));
    return mix(SAND, colour, share_between(POND_SURFACE, POND_SURFACE + 0.5_m, point.z));
}

} // namespace

double ground_height(Vec2 at) {
    const double even = CLEARING_HEIGHT + CLEARING_SLOPE * (at.y - CLEARING.y);
    const double beyond_clearing = glm::smoothstep(4_m, 11_m, distance(at, CLEARING));
    const double beyond_pond = glm::smoothstep(2_m, POND_RADIUS, distance(at, POND));
    return glm::mix(POND_BOTTOM, glm::mix(even, rolling_height(at), beyond_clearing), beyond_pond);
}

Vec3 on_ground(Vec2 at) {
    return {at, ground_height(at)};
}

std::optional<double> water_surface(Vec2 at) {
    if (distance(at, POND) > POND_RADIUS) return std::nullopt;
    return POND_SURFACE;
}

Vec3 lift_position(double time) {
    // From 0 to 1 and back again.
    const double swing = 1 - std::abs(1 - 2 * glm::fract(time / LIFT_PERIOD));
    const double height = glm::mix(TERRACE.max.z, TOWER.max.z, glm::smoothstep(0.15, 0.85, swing));
    return {(TOWER.max.x + TERRACE.min.x) / 2, (TOWER.min.y + TOWER.max.y) / 2, height};
}

Level::Level() {
    add_hills();
    add_buildings();
    add_trees();
    add_triangles(land, 0);

    Shape fence;
    fence.add_box({{-FENCE, -FENCE, -10_m}, {FENCE, FENCE, 200_m}}, {});
    add_triangles(fence, VXH_TRIANGLE_NO_BUILDING);

    // A cone with no height is a disc.
    water.add_cone({POND, POND_SURFACE}, 0, POND_RADIUS, 0, WATER);
    lift.add_box(LIFT_DECK, PAINT);
}

void Level::add_hills() {
    const auto point = [](Vec2 at) { return on_ground((2.0 * at - 1.0) * HALF_WIDTH); };
    land.add_sheet(glm::ivec2(int(2 * HALF_WIDTH / GRID_STEP)), point, ground_colour);
}

void Level::add_buildings() {
    land.add_ramp(RAMP, MASONRY);
    land.add_box(TERRACE, MASONRY);
    land.add_box(TOWER, MASONRY);
    obstacles = {RAMP, TERRACE, TOWER};

    // Four posts carry a roof over the tower.
    const Vec3 top{Vec2(TOWER.min + TOWER.max) / 2.0, TOWER.max.z};
    for (const double x : {-1.3_m, 1.3_m}) {
        for (const double y : {-1.3_m, 1.3_m}) {
            land.add_cone(top + Vec3(x, y, 0), 3.3_m, 0.12_m, 0.12_m, BARK);
        }
    }
    land.add_cone(top + UP * 3.3_m, 0, 0, 2.6_m, BARK);
    land.add_cone(top + UP * 3.3_m, 2.4_m, 2.6_m, 0, PAINT);
}

void Level::add_trees() {
    // Unlike a distribution, the engine gives the same numbers with every library.
    std::minstd_rand random(7);
    const auto share = [&] { return double(random()) / double(random.max()); };
    for (int tries = 0; tries < TREE_TRIES; tries++) {
        const double x = glm::mix(-FENCE, FENCE, share());
        const double y = glm::mix(-FENCE, FENCE, share());
        const double height = glm::mix(4.5_m, 8_m, share());
        // The middle of the level stays open.
        if (std::max(std::abs(x), std::abs(y)) > 26_m) add_tree({x, y}, height);
    }
}

void Level::add_tree(Vec2 at, double height) {
    constexpr int TIERS = 3;
    const Vec3 root = on_ground(at) - UP * 0.4_m;
    const double trunk = 0.04 * height;
    land.add_cone(root, 0.4 * height, trunk, 0.7 * trunk, BARK);
    for (int tier = 0; tier < TIERS; tier++) {
        const Vec3 base = root + UP * height * (0.25 + 0.19 * tier);
        const double radius = height * (0.27 - 0.055 * tier);
        land.add_cone(base, 0, 0, radius, NEEDLES);
        land.add_cone(base, 0.38 * height, radius, 0, NEEDLES);
    }
    obstacles.push_back({root - trunk, root + Vec3(trunk, trunk, height)});
}

void Level::add_triangles(const Shape &shape, uint32_t flags) {
    for (size_t first = 0; first < shape.indices.size(); first += 3) {
        const auto corner = [&](size_t which) {
            return to_c(shape.vertices[shape.indices[first + which]].position);
        };
        triangles.push_back({{corner(0), corner(1), corner(2)}, flags, 0});
    }
}
