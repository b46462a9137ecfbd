// The light and the sky at a time of day.
#pragma once

#include <glm/glm.hpp>

// All its colours are linear.
struct Daylight {
    explicit Daylight(double hour);

    // Toward the sun, or at night the moon.
    glm::vec3 toward_sun;
    glm::vec3 sun;
    // What the sky as a whole sheds.
    glm::vec3 ambient;
    glm::vec3 horizon;
    glm::vec3 zenith;
};
