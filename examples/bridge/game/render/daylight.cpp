#include "render/daylight.hpp"

#include <numbers>

namespace {

constexpr double SUNRISE = 5.5;
constexpr double SUNSET = 18.5;

struct Palette {
    glm::vec3 sun, ambient, horizon, zenith;
};

const Palette DAY{{1.7, 1.6, 1.4}, {0.42, 0.50, 0.66}, {0.85, 1.10, 1.50}, {0.16, 0.42, 1.30}};
const Palette DUSK{{1.5, 0.62, 0.26}, {0.10, 0.11, 0.21}, {0.85, 0.36, 0.24}, {0.03, 0.06, 0.22}};
const Palette NIGHT{
    {0.06, 0.08, 0.15}, {0.03, 0.04, 0.08}, {0.02, 0.03, 0.07}, {0.0, 0.005, 0.025}};

} // namespace

Daylight::Daylight(double hour) {
    // The sun rises in the east, and passes to the south.
    const auto angle = float(std::numbers::pi * (hour - SUNRISE) / (SUNSET - SUNRISE));
    const float height = std::sin(angle);
    toward_sun = normalize(glm::vec3(std::cos(angle), 0.3f - 0.8f * height, height));
    if (height < 0) toward_sun = -toward_sun;

    const float day = glm::smoothstep(0.1f, 0.55f, height);
    const float night = glm::smoothstep(0.0f, 0.2f, -height);
    const auto blend = [&](glm::vec3 Palette::*colour) {
        return mix(mix(DUSK.*colour, DAY.*colour, day), NIGHT.*colour, night);
    };
    // It fades out at the horizon, where the sun and the moon change places.
    sun = blend(&Palette::sun) * glm::smoothstep(0.0f, 0.08f, std::abs(height));
    ambient = blend(&Palette::ambient);
    horizon = blend(&Palette::horizon);
    zenith = blend(&Palette::zenith);
}
