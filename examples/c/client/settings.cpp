#include "settings.hpp"

#include "api.hpp"
#include "skin.hpp"

using namespace setting;

void check_name(const std::string &name) {
    // The library has the rule, and applies it when a client is made.
    if (!name.empty()) api::make<vxr_client>(vxr_client_new, nullptr, name.c_str());
}

void check_skin(const std::string &path) {
    read_skin(path);
}

const std::vector<Setting> ALL_SETTINGS = {
    {"field_of_view", "Field of view", "In degrees, from the top of the window to its bottom.",
     Range<int>{&Settings::field_of_view, 30, 110}},
    {"distance", "Distance", "How far you see, in sections of 16 blocks. A server may allow less.",
     Range<int>{&Settings::distance, LEAST_DISTANCE, GREATEST_DISTANCE}},
    {"sensitivity", "Sensitivity", "How fast the mouse and the right stick turn the view.",
     Range<double>{&Settings::sensitivity, 0.1, 5}},
    {"volume", "Volume", "How loud all sounds are.", Range<double>{&Settings::volume, 0, 1}},
    {"invert_y", "Invert Y", "Whether pushing forward looks down.", Switch{&Settings::invert_y}},
    {"bobbing", "View bobbing", "Whether the view sways as you walk.", Switch{&Settings::bobbing}},
    {"held_torch", "Held torch", "Whether you carry a light, which only you see.",
     Switch{&Settings::held_torch}},
    {"fog", "Fog", "Whether far terrain fades into the sky.", Switch{&Settings::fog}},
    {"vsync", "Vsync", "Whether frames wait for the screen.", Switch{&Settings::vsync}},
    {"texture_filter", "Texture filter",
     "nearest is sharp everywhere, mipmap calms what is far, and linear also blurs what is near.",
     Choice<std::string>{&Settings::texture_filter, {"nearest", "mipmap", "linear"}}},
    {"msaa", "MSAA", "The samples in a pixel, which smooth edges. A GPU may allow fewer.",
     Choice<int>{&Settings::msaa, {0, 2, 4, 8, 16}}},
    {"uploads_per_frame", "Uploads per frame", "The most meshes that go to the GPU in one frame.",
     Range<int>{&Settings::uploads_per_frame, 1, 512}},
    {"name", "Name", "What you are called on a server. If it is empty, one is made up.",
     Text{&Settings::name, check_name}},
    {"skin", "Skin", "The whole path of a PNG file to wear. If it is empty, you wear voxrt's own.",
     Text{&Settings::skin, check_skin}},
};
