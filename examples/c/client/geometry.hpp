// voxrt's points as GLM's, and the camera from which the world is seen and heard.
#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "api.hpp"

inline glm::dvec3 to_glm(vxr_vec3 point) {
    return {point.x, point.y, point.z};
}

inline vxr_vec3 to_vxr(glm::dvec3 point) {
    return {point.x, point.y, point.z};
}

// All that is drawn or heard is placed from the camera's position. Subtracting that in doubles
// keeps the picture steady millions of blocks out.
struct Camera {
    glm::dvec3 position{0};
    // These are in degrees.
    vxr_look look{};
    float roll = 0;
    float field_of_view = 70;

    static Camera of(const vxr_client *client) {
        const auto view = api::get<vxr_camera_view>(vxr_client_camera, client);
        return {to_glm(view.position), {view.yaw, view.pitch}, view.roll, view.fov};
    }

    glm::vec3 offset_of(glm::dvec3 point) const { return point - position; }

    // Turns the world's axes into the camera's, where x is right, y is up and z is behind.
    glm::mat4 rotation() const {
        glm::mat4 matrix = glm::rotate(glm::mat4(1), glm::radians(roll), {0, 0, 1});
        matrix = glm::rotate(matrix, glm::radians(look.pitch), {1, 0, 0});
        return glm::rotate(matrix, glm::radians(look.yaw + 180), {0, 1, 0});
    }

    glm::mat4 view_projection(glm::vec2 size) const {
        const float nearest = 0.04f;
        return glm::infinitePerspective(glm::radians(field_of_view), size.x / size.y, nearest) *
               rotation();
    }
};
