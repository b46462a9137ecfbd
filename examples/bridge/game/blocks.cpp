#include "blocks.hpp"

#include <algorithm>

void Blocks::apply(const vxh_render &change) {
    const Section section = section_of(change);
    switch (change.kind) {
    case VXH_RENDER_CLEAR:
        solids_.clear();
        lamps_.clear();
        break;
    case VXH_RENDER_SOLIDS:
        solids_.erase(section);
        if (change.boxes) solids_[section].assign(change.boxes, change.boxes + change.box_count);
        break;
    case VXH_RENDER_LAMPS:
        lamps_.erase(section);
        if (change.lamps) lamps_[section].assign(change.lamps, change.lamps + change.lamp_count);
        break;
    }
}

bool Blocks::overlap(const Box &box) const {
    for (const auto &[section, solids] : solids_) {
        for (const vxh_box &solid : solids) {
            if (from_c(solid).overlaps(box)) return true;
        }
    }
    return false;
}

std::vector<vxh_lamp> Blocks::nearest_lamps(Vec3 point, size_t most) const {
    std::vector<vxh_lamp> all;
    for (const auto &[section, lamps] : lamps_) all.insert(all.end(), lamps.begin(), lamps.end());
    const auto how_far = [&](const vxh_lamp &lamp) {
        return distance(from_c(lamp.position), point);
    };
    std::ranges::sort(all, {}, how_far);
    all.resize(std::min(all.size(), most));
    return all;
}
