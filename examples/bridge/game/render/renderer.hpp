// Draws the game's own level and the guest's blocks, under one sun and with one depth buffer.
#pragma once

#include "game.hpp"
#include "render/daylight.hpp"
#include "render/guest_scene.hpp"
#include "render/model.hpp"
#include "render/overlay.hpp"
#include "render/shadow_map.hpp"

class Renderer {
  public:
    Renderer(const std::filesystem::path &shaders, const Level &level);

    void apply(const vxh_render &change) { guest_.apply(change); }
    void draw(const Game &game, glm::ivec2 size);

    bool has_avatar() const { return guest_.has_avatar(); }
    bool has_overlay() const { return overlay_.has_image(); }

  private:
    // What the shaders of one frame share.
    struct View {
        Daylight daylight;
        Vec3 eye;
        glm::mat4 view_projection;
        glm::mat4 shadow_projection;
        bool is_under_water;
    };

    static void use(const Program &program, const View &view);
    glm::mat4 draw_shadows(const Game &game, const Daylight &light) const;
    void draw_own_models(const Program &program, const Game &game) const;
    void draw_guest_layer(const Game &game, const View &view, uint32_t layer) const;
    void set_lamps(const Game &game) const;
    void draw_sky(const View &view) const;
    void draw_translucent(const Game &game, const View &view) const;
    void draw_outline(const Game &game, const View &view) const;
    void draw_overlay(const Game &game);

    Program land_program_;
    Program blocks_program_;
    Program water_program_;
    Program shadow_program_;
    Program sky_program_;
    Program outline_program_;
    Program overlay_program_;

    Model land_;
    Model water_;
    Model lift_;
    Model character_body_;
    Model character_face_;
    GuestScene guest_;
    ShadowMap shadow_map_;
    Overlay overlay_;
    // For the shaders that make their own vertices.
    GlObject no_vertices_{GlObject::Kind::VertexArray};
};
