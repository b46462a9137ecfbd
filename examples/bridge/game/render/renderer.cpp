#include "render/renderer.hpp"

#include <span>

#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr double NEAR_PLANE = 0.05_m;
constexpr double FAR_PLANE = 300_m;
// As many as land.frag has room for.
constexpr size_t MOST_LAMPS = 16;
// Every other texture is bound to the unit 0.
constexpr int SHADOW_UNIT = 1;
// The two ends of each of a box's twelve edges.
constexpr GLsizei OUTLINE_VERTICES = 24;

glm::mat4 view_projection_of(const Camera &camera, glm::ivec2 size) {
    const double aspect = double(size.x) / size.y;
    return glm::perspective(glm::radians(camera.fov), aspect, NEAR_PLANE, FAR_PLANE) *
           lookAt(camera.position, camera.position + camera.forward, camera.up);
}

} // namespace

Renderer::Renderer(const std::filesystem::path &shaders, const Level &level)
    : land_program_(shaders, "surface.vert", "land.frag"),
      blocks_program_(shaders, "surface.vert", "blocks.frag"),
      water_program_(shaders, "surface.vert", "water.frag"),
      shadow_program_(shaders, "surface.vert", "shadow.frag"),
      sky_program_(shaders, "screen.vert", "sky.frag"),
      outline_program_(shaders, "outline.vert", "outline.frag"),
      overlay_program_(shaders, "screen.vert", "overlay.frag"), land_(level.land),
      water_(level.water), lift_(level.lift), character_body_(Character::body()),
      character_face_(Character::face()) {
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.texture());
    glActiveTexture(GL_TEXTURE0);
    glDepthFunc(GL_LEQUAL);
    // Every shader that blends gives premultiplied colours.
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::draw(const Game &game, glm::ivec2 size) {
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    const Camera camera = game.camera();
    const Daylight light(game.hour());
    const View view{
        .daylight = light,
        .eye = camera.position,
        .view_projection = view_projection_of(camera, size),
        .shadow_projection = draw_shadows(game, light),
        .is_under_water = camera.position.z < water_surface(camera.position),
    };

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.x, size.y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);
    draw_guest_layer(game, view, VXH_LAYER_OPAQUE);
    draw_guest_layer(game, view, VXH_LAYER_CUTOUT);
    use(land_program_, view);
    set_lamps(game);
    draw_own_models(land_program_, game);
    draw_sky(view);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    draw_translucent(game, view);
    draw_outline(game, view);
    glDisable(GL_DEPTH_TEST);
    draw_overlay(game);
}

void Renderer::use(const Program &program, const View &view) {
    program.use();
    program.set("view_projection", view.view_projection);
    program.set("shadow_projection", view.shadow_projection);
    program.set("shadow_map", SHADOW_UNIT);
    program.set("eye", view.eye);
    program.set("is_under_water", int(view.is_under_water));
    program.set("toward_sun", view.daylight.toward_sun);
    program.set("sun_colour", view.daylight.sun);
    program.set("ambient_colour", view.daylight.ambient);
    program.set("horizon_colour", view.daylight.horizon);
    program.set("zenith_colour", view.daylight.zenith);
}

glm::mat4 Renderer::draw_shadows(const Game &game, const Daylight &light) const {
    const glm::mat4 projection = shadow_map_.begin(game.feet(), light.toward_sun);
    glDisable(GL_CULL_FACE);
    shadow_program_.use();
    shadow_program_.set("view_projection", projection);
    shadow_program_.set("layer", VXH_LAYER_OPAQUE);
    draw_own_models(shadow_program_, game);
    for (const uint32_t layer : {VXH_LAYER_OPAQUE, VXH_LAYER_CUTOUT}) {
        guest_.draw(shadow_program_, layer, game.feet());
        if (game.player_is(VXH_PLAYER_WITH_GUEST) && !game.player().is_first_person) {
            guest_.draw_avatar(shadow_program_, layer, game.feet());
        }
    }
    return projection;
}

void Renderer::draw_own_models(const Program &program, const Game &game) const {
    for (const Character &character : game.characters()) {
        character_body_.draw(program, character.placement(), character.colour());
        character_face_.draw(program, character.placement());
    }
    lift_.draw(program, translate(glm::dmat4(1), lift_position(game.shown_time())));
    land_.draw(program);
}

void Renderer::draw_guest_layer(const Game &game, const View &view, uint32_t layer) const {
    use(blocks_program_, view);
    guest_.draw(blocks_program_, layer, view.eye);
    if (game.player_is(VXH_PLAYER_WITH_GUEST) && !game.player().is_first_person) {
        guest_.draw_avatar(blocks_program_, layer, game.feet());
    }
}

// The guest's own vertices bring their light with them. The game's get it from these.
void Renderer::set_lamps(const Game &game) const {
    const std::vector<vxh_lamp> lamps = game.blocks().nearest_lamps(game.feet(), MOST_LAMPS);
    land_program_.set("lamp_count", int(lamps.size()));
    for (size_t index = 0; index < lamps.size(); index++) {
        const vxh_lamp &lamp = lamps[index];
        const std::string name = "lamps[" + std::to_string(index) + "]";
        land_program_.set(name + ".position", from_c(lamp.position));
        land_program_.set(name + ".colour", Colour(lamp.colour[0], lamp.colour[1], lamp.colour[2]));
        land_program_.set(name + ".range", lamp.range);
    }
}

void Renderer::draw_sky(const View &view) const {
    use(sky_program_, view);
    sky_program_.set("screen_to_level", inverse(view.view_projection));
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw_translucent(const Game &game, const View &view) const {
    glDisable(GL_CULL_FACE);
    use(water_program_, view);
    water_program_.set("time", float(game.shown_time()));
    water_.draw(water_program_);
    glEnable(GL_CULL_FACE);

    // The quads within a mesh are not sorted, so only the nearest is blended. A pass of depth finds
    // it.
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_guest_layer(game, view, VXH_LAYER_TRANSLUCENT);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_guest_layer(game, view, VXH_LAYER_TRANSLUCENT);
}

void Renderer::draw_outline(const Game &game, const View &view) const {
    auto around = sized<vxh_entities>();
    check(vxh_host_entities(game.host(), &around));
    use(outline_program_, view);
    glBindVertexArray(no_vertices_);
    for (const vxh_box &box : std::span(around.outline, around.outline_count)) {
        outline_program_.set("least", from_c(box.min));
        outline_program_.set("greatest", from_c(box.max));
        glDrawArrays(GL_LINES, 0, OUTLINE_VERTICES);
    }
}

void Renderer::draw_overlay(const Game &game) {
    overlay_.update(game.host());
    const bool shows_image = overlay_.has_image() && game.player_is(VXH_PLAYER_WITH_GUEST);
    overlay_program_.use();
    overlay_program_.set("shows_image", int(shows_image));
    overlay_program_.set("is_paused", int(game.controls().is_paused()));
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
