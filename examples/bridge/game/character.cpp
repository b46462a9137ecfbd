#include "character.hpp"

#include <algorithm>
#include <numbers>

#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr double BODY_WIDTH = 1_m;
constexpr double BODY_HEIGHT = 1.3_m;
constexpr double ARM_REACH = 1.4_m;
constexpr double HOME_RADIUS = 2_m;
// It looks at a player who is this near.
constexpr double NOTICE_DISTANCE = 9_m;

constexpr double STROLL_SPEED = 1.1_m;
constexpr double CHASE_SPEED = 2.8_m;
constexpr double GRAVITY = 25_m;
// A plain blow has a knockback of 0.4, and sends its target off at 8 blocks a second.
constexpr double SPEED_PER_KNOCKBACK = 20_m;
constexpr double HOP_SPEED = 5_m;
// How fast its velocity and its heading follow its wish, in shares a second.
constexpr double GRIP = 10;

constexpr double DAZE_SECONDS = 0.7;
constexpr double ANGER_SECONDS = 15;

const Colour HURT_COLOUR{1.0, 0.2, 0.15};

Box box_at(Vec3 feet) {
    const Vec3 half{BODY_WIDTH / 2, BODY_WIDTH / 2, 0};
    return {feet - half, feet + half + UP * BODY_HEIGHT};
}

} // namespace

Character::Character(uint64_t id, Vec2 home, Colour colour)
    : id_(id), home_(home), colour_(colour), random_(uint32_t(id * 7919)), feet_(on_ground(home)),
      goal_(home) {}

Shape Character::body() {
    const Colour fur{1, 1, 1};
    const Colour paws{0.7, 0.7, 0.7};
    Shape shape;
    shape.add_ellipsoid({0, 0, 0.62_m}, {0.46_m, 0.48_m, 0.55_m}, fur);
    for (const double side : {-1, 1}) {
        shape.add_ellipsoid({0, side * 0.25_m, 1.2_m}, {0.07_m, 0.11_m, 0.24_m}, fur);
        shape.add_ellipsoid({0.05_m, side * 0.48_m, 0.52_m}, {0.1_m, 0.09_m, 0.2_m}, paws);
        shape.add_ellipsoid({0.14_m, side * 0.22_m, 0.07_m}, {0.24_m, 0.14_m, 0.1_m}, paws);
    }
    return shape;
}

Shape Character::face() {
    const Colour white{1, 1, 1};
    const Colour black{0.05, 0.05, 0.08};
    Shape shape;
    shape.add_ellipsoid({0.45_m, 0, 0.68_m}, {0.05_m, 0.07_m, 0.045_m}, black);
    for (const double side : {-1, 1}) {
        shape.add_ellipsoid({0.34_m, side * 0.16_m, 0.86_m}, {0.09_m, 0.11_m, 0.13_m}, white);
        shape.add_ellipsoid({0.41_m, side * 0.16_m, 0.86_m}, {0.035_m, 0.055_m, 0.07_m}, black);
    }
    return shape;
}

bool Character::advance(double seconds, Vec3 player, const Level &level, const Blocks &blocks) {
    for (double *left : {&rest_, &daze_, &anger_}) *left = std::max(*left - seconds, 0.0);

    const Vec2 wish = choose_velocity(player);
    if (is_on_ground_) {
        velocity_ = {mix(Vec2(velocity_), wish, std::min(GRIP * seconds, 1.0)), velocity_.z};
    }
    if (wish != Vec2(0)) {
        turn_toward(wish, seconds);
    } else if (distance(feet_, player) < NOTICE_DISTANCE) {
        turn_toward(player - feet_, seconds);
    }
    move(seconds, level, blocks);

    const bool strikes = anger_ > 0 && daze_ == 0 && distance(feet_, player) < ARM_REACH;
    if (strikes) anger_ = 0;
    return strikes;
}

void Character::take_hit(const vxh_event &hit) {
    health_ -= hit.strength;
    if (health_ <= 0) {
        *this = Character(id_, home_, colour_);
        return;
    }
    velocity_ = {Vec2(from_c(hit.direction)) * (hit.knockback * SPEED_PER_KNOCKBACK), HOP_SPEED};
    is_on_ground_ = false;
    daze_ = DAZE_SECONDS;
    anger_ = ANGER_SECONDS;
}

vxh_actor Character::actor() const {
    return {id_, to_c(feet_), BODY_WIDTH, BODY_HEIGHT, float(health_ / FULL_HEALTH), 0};
}

glm::mat4 Character::placement() const {
    const double waddle = 0.12 * std::sin(distance_walked_ / 0.12_m);
    const glm::dmat4 turned = rotate(translate(glm::dmat4(1), feet_), heading_, UP);
    return rotate(turned, waddle, Vec3(1, 0, 0));
}

Colour Character::colour() const {
    return mix(colour_, HURT_COLOUR, float(daze_ / DAZE_SECONDS));
}

Vec2 Character::choose_velocity(Vec3 player) {
    constexpr double ARRIVED = 0.3_m;
    if (daze_ > 0 || (anger_ == 0 && rest_ > 0)) return {};
    const Vec2 way = (anger_ > 0 ? Vec2(player) : goal_) - Vec2(feet_);
    if (length(way) > ARRIVED) return normalize(way) * (anger_ > 0 ? CHASE_SPEED : STROLL_SPEED);

    const auto share = [&] { return double(random_()) / double(random_.max()); };
    const double bearing = 2 * std::numbers::pi * share();
    goal_ = home_ + Vec2(std::cos(bearing), std::sin(bearing)) * HOME_RADIUS * share();
    rest_ = 2 + 4 * share();
    return {};
}

// It moves along one axis at a time, and so slides along what stops it.
void Character::move(double seconds, const Level &level, const Blocks &blocks) {
    const auto is_blocked = [&](Vec3 feet) {
        const Box box = box_at(feet);
        const auto overlaps = [&](const Box &obstacle) { return obstacle.overlaps(box); };
        return blocks.overlap(box) || std::ranges::any_of(level.obstacles, overlaps);
    };
    // It may walk out of what has come down on it.
    const bool is_buried = is_blocked(feet_);
    const Vec3 before = feet_;
    velocity_.z -= GRAVITY * seconds;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 next = feet_;
        next[axis] += velocity_[axis] * seconds;
        const double floor = ground_height(next);
        const bool has_landed = axis == 2 && next.z <= floor && velocity_.z <= 0;
        next.z = std::max(next.z, floor);
        const bool is_stopped = !is_buried && is_blocked(next);
        if (axis == 2) is_on_ground_ = has_landed || (is_stopped && velocity_.z < 0);
        if (is_stopped || has_landed) velocity_[axis] = 0;
        if (!is_stopped) feet_ = next;
    }
    distance_walked_ += level_distance(before, feet_);
}

void Character::turn_toward(Vec2 direction, double seconds) {
    const double wanted = std::atan2(direction.y, direction.x);
    const double shortest_turn = std::remainder(wanted - heading_, 2 * std::numbers::pi);
    heading_ += shortest_turn * std::min(GRIP * seconds, 1.0);
}
