// Draws a frame of the world.
#pragma once

#include "render/canvas.hpp"
#include "render/figures.hpp"
#include "render/icons.hpp"
#include "render/lone_blocks.hpp"
#include "render/terrain.hpp"

class Renderer {
  public:
    Renderer(const Session &session, const Settings &settings);

    // The session is in another world, or has another client.
    void forget_world();
    // Its block table has changed.
    void forget_blocks() { looks_.reset(); }

    // Uploads a frame's share of the meshes, and says whether none is left.
    bool upload();
    // Draws into the window. `day` goes from 0, at night, to 1.
    void draw(const Camera &camera, glm::ivec2 size, float day, double seconds);
    // A texture that lasts for this frame. Its first row is its lowest.
    GLuint icon_of(vxr_block block, int side);

  private:
    // All that is made from the block table.
    struct Looks {
        explicit Looks(const Session &session) : painter(session) {}

        QuadPainter painter;
        LoneBlocks lone_blocks;
        Icons icons;
    };

    Looks &looks();
    void draw_placed(const vxr_placed_block &placed);
    void draw_sky(const Scene &scene);
    void draw_outline(const Scene &scene, const Camera &camera);

    const Session &session_;
    const Settings &settings_;
    Canvas canvas_;
    Terrain terrain_;
    FigurePainter figures_;
    std::optional<Looks> looks_;
    gl::Program sky_{"sky"};
    gl::Program outline_{"outline"};
    // Those two make their vertices from gl_VertexID alone.
    gl::VertexArray no_attributes_;
};
