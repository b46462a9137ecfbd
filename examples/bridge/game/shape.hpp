// The game's own geometry, which it both draws and sends as ground.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "space.hpp"

// Red, green and blue in sRGB, from 0 to 1.
using Colour = glm::vec3;

// Coloured triangles, counter-clockwise from the front.
struct Shape {
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        Colour colour;
    };

    std::vector<Vertex> vertices;
    // Three for each triangle.
    std::vector<uint32_t> indices;

    // A smooth sheet of quads. `point` takes two numbers from 0 to 1, which run to the right and
    // upward for one who sees its front.
    void add_sheet(glm::ivec2 quads, const std::function<Vec3(Vec2)> &point,
                   const std::function<Colour(Vec3 point, Vec3 normal)> &colour);
    void add_box(const Box &box, Colour colour);
    // A box whose top falls to its base toward +x.
    void add_ramp(const Box &box, Colour colour);
    void add_ellipsoid(Vec3 middle, Vec3 radii, Colour colour);
    // An upright cone, or a part of one, with no ends.
    void add_cone(Vec3 base, double height, double base_radius, double top_radius, Colour colour);

  private:
    // A flat and convex polygon.
    void add_face(std::initializer_list<Vec3> corners, Colour colour);
};
