// The player's skin, from a PNG file.
#pragma once

#include "api.hpp"
#include "files.hpp"

// The pixels of the skin in a file. With no path there are none, which stands for voxrt's own skin.
inline std::vector<uint8_t> read_skin(const std::string &path) {
    if (path.empty()) return {};
    const std::string png = read_file(path);
    std::vector<uint8_t> pixels(VXR_SHEET_BYTES);
    if (vxr_skin_read(reinterpret_cast<const uint8_t *>(png.data()), png.size(), pixels.data(),
                      pixels.size(), nullptr) != VXR_OK) {
        throw std::runtime_error(path + ": " + vxr_last_error());
    }
    return pixels;
}
