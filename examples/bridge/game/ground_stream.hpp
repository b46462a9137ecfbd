// Tells the guest of the level around the player: regions, the lift and the water.
#pragma once

#include <array>
#include <set>

#include "level.hpp"

class GroundStream {
  public:
    GroundStream(vxh_host *host, const Level &level) : host_(host), level_(level) {}

    // A new guest knows nothing.
    void restart();
    // Call it after each vxh_host_frame. `time` is the level's own.
    void send(Vec3 player, double time, bool is_paused);

  private:
    // Which cube of a grid over the level.
    using Region = std::array<int, 3>;

    void send_regions(Vec3 player);
    bool send_region(Region region);
    void forget_far_regions(Vec3 player);
    void send_lift(double time, bool is_paused);

    vxh_host *host_;
    const Level &level_;
    std::set<Region> sent_;
    bool has_sent_lift_ = false;
};
