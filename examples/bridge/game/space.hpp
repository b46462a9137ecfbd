// How this game measures, which is not how voxrt does: in centimetres, with x east, y north and z
// up. The library converts.
#pragma once

#include <glm/glm.hpp>
#include <voxrt_host.h>

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

// A block is a metre wide.
constexpr double METRE = 100;
constexpr Vec3 UP{0, 0, 1};

constexpr double operator""_m(long double metres) {
    return static_cast<double>(metres) * METRE;
}

constexpr double operator""_m(unsigned long long metres) {
    return static_cast<double>(metres) * METRE;
}

// Our z = 0 is the guest's y = 64.
constexpr vxh_space SPACE{
    .units_per_block = METRE,
    .origin = {-100_m, 200_m, -64_m},
    .east = VXH_AXIS_X,
    .up = VXH_AXIS_Z,
    .south = VXH_AXIS_NEGATIVE_Y,
    .clockwise = 0,
};

struct Box {
    Vec3 min;
    Vec3 max;

    bool overlaps(const Box &other) const {
        return all(lessThan(min, other.max)) && all(lessThan(other.min, max));
    }
};

inline vxh_vec3 to_c(Vec3 point) {
    return {point.x, point.y, point.z};
}

inline vxh_box to_c(const Box &box) {
    return {to_c(box.min), to_c(box.max)};
}

inline Vec3 from_c(vxh_vec3 point) {
    return {point.x, point.y, point.z};
}

inline Box from_c(const vxh_box &box) {
    return {from_c(box.min), from_c(box.max)};
}

// How far apart two points are on a map.
inline double level_distance(Vec2 one, Vec2 other) {
    return distance(one, other);
}
