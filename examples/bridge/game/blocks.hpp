// What the guest's blocks are to the game's own level: obstacles and lamps.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "space.hpp"

using Section = std::array<int32_t, 3>;

inline Section section_of(const vxh_render &change) {
    return std::to_array(change.section);
}

class Blocks {
  public:
    // Passes over the kinds that are only drawn.
    void apply(const vxh_render &change);

    bool overlap(const Box &box) const;
    std::vector<vxh_lamp> nearest_lamps(Vec3 point, size_t most) const;

  private:
    std::map<Section, std::vector<vxh_box>> solids_;
    std::map<Section, std::vector<vxh_lamp>> lamps_;
};
