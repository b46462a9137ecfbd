#include "render/scene.hpp"

namespace {

constexpr float NIGHT_LIGHT = 0.06f;
constexpr float TORCH_LEVEL = 14;

constexpr glm::vec3 DAY_HORIZON{0.70f, 0.83f, 1.0f};
constexpr glm::vec3 DAY_ZENITH{0.38f, 0.60f, 0.98f};
constexpr glm::vec3 NIGHT_HORIZON{0.05f, 0.08f, 0.18f};
constexpr glm::vec3 NIGHT_ZENITH{0.01f, 0.02f, 0.07f};
// Of a dimension with no sky, such as the Nether.
constexpr glm::vec3 HAZE{0.20f, 0.04f, 0.03f};
constexpr float HAZE_AMBIENT = 0.15f;
constexpr glm::vec3 WATER{0.08f, 0.24f, 0.52f};
constexpr glm::vec2 WATER_FOG{-8, 28};
constexpr glm::vec3 LAVA{0.80f, 0.25f, 0.02f};
constexpr glm::vec2 LAVA_FOG{-1, 2};

// The VXR_FLUID_ constant of the fluid that a point is in.
uint32_t fluid_at(const Session &session, glm::dvec3 point) {
    const auto scene = api::make<vxr_scene>(vxr_world_scene, session.world());
    const vxr_box speck{to_vxr(point), to_vxr(point + 0.001)};
    for (const auto &overlap : api::list<vxr_overlap>(vxr_scene_overlaps, scene.get(), speck)) {
        if (overlap.kind != VXR_HIT_FLUID) continue;
        return api::get<vxr_block_info>(vxr_blocks_info, session.blocks(), overlap.block)
            .fluid.kind;
    }
    return VXR_FLUID_NONE;
}

} // namespace

Scene::Scene(const Session &session, const Camera &camera, glm::ivec2 size,
             const Settings &settings, float day)
    : view_projection(camera.view_projection(size)), daylight(glm::mix(NIGHT_LIGHT, 1.0f, day)),
      horizon_colour(glm::mix(NIGHT_HORIZON, DAY_HORIZON, day)),
      zenith_colour(glm::mix(NIGHT_ZENITH, DAY_ZENITH, day)) {
    const auto fill_sky = [&](glm::vec3 colour) {
        horizon_colour = colour;
        zenith_colour = colour;
    };
    if (!api::get<vxr_dimension>(vxr_world_dimension, session.world()).sky) {
        fill_sky(HAZE);
        ambient = HAZE_AMBIENT;
    }
    if (settings.fog) {
        const float reach = 16 * float(session.radius_for(settings.distance) - 1);
        fog_range = {0.6f * reach, reach};
    }
    const uint32_t fluid = fluid_at(session, camera.position);
    if (fluid == VXR_FLUID_WATER) {
        fill_sky(WATER * glm::sqrt(daylight));
        fog_range = WATER_FOG;
    } else if (fluid == VXR_FLUID_LAVA) {
        fill_sky(LAVA);
        fog_range = LAVA_FOG;
    }
    if (settings.held_torch) torch = {camera.offset_of(to_glm(session.state().eye)), TORCH_LEVEL};
}

void Scene::apply(gl::Program &program) const {
    program.use();
    program.set("view_projection", view_projection);
    program.set("daylight", daylight);
    program.set("ambient", ambient);
    program.set("horizon_colour", horizon_colour);
    program.set("zenith_colour", zenith_colour);
    program.set("fog_range", fog_range);
    program.set("torch", torch);
}
