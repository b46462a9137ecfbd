#include "shape.hpp"

#include <numbers>

namespace {

constexpr double TURN = 2 * std::numbers::pi;
constexpr int ROUND_SIDES = 14;
constexpr int ROUND_RINGS = 9;

Vec3 around(double share_of_turn) {
    return {std::cos(TURN * share_of_turn), std::sin(TURN * share_of_turn), 0};
}

// It is measured a little inside the sheet, since a pole or a tip has no normal.
Vec3 normal_of_sheet(const std::function<Vec3(Vec2)> &point, Vec2 at) {
    constexpr double STEP = 1e-3;
    const Vec2 inside = clamp(at, 2 * STEP, 1 - 2 * STEP);
    const Vec3 rightward = point(inside + Vec2(STEP, 0)) - point(inside - Vec2(STEP, 0));
    const Vec3 upward = point(inside + Vec2(0, STEP)) - point(inside - Vec2(0, STEP));
    return normalize(cross(rightward, upward));
}

} // namespace

void Shape::add_sheet(glm::ivec2 quads, const std::function<Vec3(Vec2)> &point,
                      const std::function<Colour(Vec3, Vec3)> &colour) {
    for (int row = 0; row <= quads.y; row++) {
        for (int column = 0; column <= quads.x; column++) {
            const Vec2 at = Vec2(column, row) / Vec2(quads);
            const Vec3 position = point(at);
            const Vec3 normal = normal_of_sheet(point, at);
            const auto here = uint32_t(vertices.size());
            vertices.push_back({position, normal, colour(position, normal)});
            if (row == 0 || column == 0) continue;
            const uint32_t below = here - uint32_t(quads.x + 1);
            indices.insert(indices.end(), {below - 1, below, here, below - 1, here, here - 1});
        }
    }
}

void Shape::add_box(const Box &box, Colour colour) {
    const auto corner = [&](int x, int y, int z) { return mix(box.min, box.max, Vec3(x, y, z)); };
    add_face({corner(0, 0, 0), corner(1, 0, 0), corner(1, 0, 1), corner(0, 0, 1)}, colour);
    add_face({corner(1, 0, 0), corner(1, 1, 0), corner(1, 1, 1), corner(1, 0, 1)}, colour);
    add_face({corner(1, 1, 0), corner(0, 1, 0), corner(0, 1, 1), corner(1, 1, 1)}, colour);
    add_face({corner(0, 1, 0), corner(0, 0, 0), corner(0, 0, 1), corner(0, 1, 1)}, colour);
    add_face({corner(0, 0, 1), corner(1, 0, 1), corner(1, 1, 1), corner(0, 1, 1)}, colour);
    add_face({corner(0, 0, 0), corner(0, 1, 0), corner(1, 1, 0), corner(1, 0, 0)}, colour);
}

void Shape::add_ramp(const Box &box, Colour colour) {
    const auto corner = [&](int x, int y, int z) { return mix(box.min, box.max, Vec3(x, y, z)); };
    add_face({corner(0, 0, 1), corner(1, 0, 0), corner(1, 1, 0), corner(0, 1, 1)}, colour);
    add_face({corner(0, 0, 0), corner(1, 0, 0), corner(0, 0, 1)}, colour);
    add_face({corner(1, 1, 0), corner(0, 1, 0), corner(0, 1, 1)}, colour);
}

void Shape::add_ellipsoid(Vec3 middle, Vec3 radii, Colour colour) {
    const auto point = [&](Vec2 at) {
        const double latitude = (at.y - 0.5) * TURN / 2;
        return middle + radii * (around(at.x) * std::cos(latitude) + UP * std::sin(latitude));
    };
    add_sheet({ROUND_SIDES, ROUND_RINGS}, point, [&](Vec3, Vec3) { return colour; });
}

void Shape::add_cone(Vec3 base, double height, double base_radius, double top_radius,
                     Colour colour) {
    const auto point = [&](Vec2 at) {
        return base + around(at.x) * glm::mix(base_radius, top_radius, at.y) + UP * height * at.y;
    };
    add_sheet({ROUND_SIDES, 1}, point, [&](Vec3, Vec3) { return colour; });
}

void Shape::add_face(std::initializer_list<Vec3> corners, Colour colour) {
    const Vec3 *corner = corners.begin();
    const Vec3 normal = normalize(cross(corner[1] - corner[0], corner[2] - corner[0]));
    const auto first = uint32_t(vertices.size());
    for (const Vec3 &position : corners) vertices.push_back({position, normal, colour});
    for (uint32_t last = first + 2; last < vertices.size(); last++) {
        indices.insert(indices.end(), {first, last - 1, last});
    }
}
