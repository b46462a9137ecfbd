#include "ground_stream.hpp"

#include <algorithm>

#include "bridge.hpp"

namespace {

constexpr double REGION_SIDE = 16_m;
// In regions from the player's. The gap keeps one from being sent and forgotten by turns.
constexpr int SEND_WITHIN = 2;
constexpr int FORGET_BEYOND = 3;
constexpr size_t REGIONS_IN_A_FRAME = 4;

constexpr uint64_t LIFT_ID = 1;

glm::ivec3 region_at(Vec3 point) {
    return floor(point / REGION_SIDE);
}

Box bounds_of_region(const std::array<int, 3> &region) {
    const Vec3 corner = Vec3(region[0], region[1], region[2]) * REGION_SIDE;
    return {corner, corner + REGION_SIDE};
}

int steps_between(glm::ivec3 from, const std::array<int, 3> &to) {
    return std::max({std::abs(to[0] - from.x), std::abs(to[1] - from.y), std::abs(to[2] - from.z)});
}

Box bounds_of_triangle(const vxh_triangle &triangle) {
    const Vec3 a = from_c(triangle.corners[0]);
    const Vec3 b = from_c(triangle.corners[1]);
    const Vec3 c = from_c(triangle.corners[2]);
    return {min(a, min(b, c)), max(a, max(b, c))};
}

int32_t find_water(void *, const vxh_vec3 *point, double *surface) {
    const auto found = water_surface({point->x, point->y});
    if (found) *surface = *found;
    return found.has_value();
}

} // namespace

void GroundStream::restart() {
    sent_.clear();
    has_sent_lift_ = false;
}

void GroundStream::send(Vec3 player, double time, bool is_paused) {
    send_lift(time, is_paused);
    send_regions(player);
    forget_far_regions(player);
    is_sent(vxh_host_set_water(host_, find_water, nullptr));
}

void GroundStream::send_regions(Vec3 player) {
    const glm::ivec3 middle = region_at(player);
    std::vector<Region> missing;
    for (int x = -SEND_WITHIN; x <= SEND_WITHIN; x++) {
        for (int y = -SEND_WITHIN; y <= SEND_WITHIN; y++) {
            for (int z = -SEND_WITHIN; z <= SEND_WITHIN; z++) {
                const Region region{middle.x + x, middle.y + y, middle.z + z};
                if (!sent_.contains(region)) missing.push_back(region);
            }
        }
    }
    std::ranges::sort(missing, {}, [&](const Region &it) { return steps_between(middle, it); });
    missing.resize(std::min(missing.size(), REGIONS_IN_A_FRAME));
    for (const Region &region : missing) {
        if (!send_region(region)) return;
        sent_.insert(region);
    }
}

// One with no triangles is sent too, since the player waits for air that is not known.
bool GroundStream::send_region(Region region) {
    const Box bounds = bounds_of_region(region);
    const Box with_margin{bounds.min - 0.5_m, bounds.max + 0.5_m};
    // A larger game would ask its physics engine.
    std::vector<vxh_triangle> near;
    for (const vxh_triangle &triangle : level_.triangles) {
        if (bounds_of_triangle(triangle).overlaps(with_margin)) near.push_back(triangle);
    }
    return is_sent(vxh_host_set_region(host_, to_c(bounds), near.data(), near.size(), nullptr, 0));
}

void GroundStream::forget_far_regions(Vec3 player) {
    std::erase_if(sent_, [&](const Region &region) {
        return steps_between(region_at(player), region) > FORGET_BEYOND &&
               is_sent(vxh_host_forget(host_, to_c(bounds_of_region(region))));
    });
}

void GroundStream::send_lift(double time, bool is_paused) {
    constexpr double MOMENT = 0.01;
    const Vec3 position = lift_position(time);
    if (!has_sent_lift_) {
        const vxh_box deck = to_c(LIFT_DECK);
        has_sent_lift_ =
            is_sent(vxh_host_set_collider(host_, LIFT_ID, to_c(position), &deck, 1, nullptr, 0));
        return;
    }
    auto move = sized<vxh_collider_move>();
    move.position = to_c(position);
    if (!is_paused) move.velocity = to_c((lift_position(time + MOMENT) - position) / MOMENT);
    is_sent(vxh_host_move_collider(host_, LIFT_ID, &move));
}
