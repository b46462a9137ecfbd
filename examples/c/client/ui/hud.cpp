#include "ui/hud.hpp"

#include <iomanip>
#include <sstream>

#include "items.hpp"
#include "ui/layout.hpp"

namespace {

constexpr float NAME_DISTANCE = 48;
constexpr double NAME_ABOVE_HEAD = 0.3;

std::string words(auto... parts) {
    std::ostringstream line;
    line << std::fixed << std::setprecision(2);
    ((line << parts << ' '), ...);
    return line.str().substr(0, line.str().size() - 1);
}

} // namespace

void draw_crosshair() {
    const glm::vec2 middle = glm::floor(screen_size() / 2.0f);
    const glm::vec2 arm = glm::round(glm::vec2(em(0.45f), em(0.06f)));
    for (const glm::vec2 half : {arm, glm::vec2(arm.y, arm.x)}) {
        ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(middle - half),
                                                      to_imgui(middle + half), IM_COL32_WHITE);
    }
}

void draw_names(const Session &session, const Camera &camera) {
    const glm::mat4 view_projection = camera.view_projection(screen_size());
    for (const auto &other : api::list<vxr_other_body>(vxr_client_others, session.client())) {
        if (!other.name) continue;
        const glm::dvec3 above{0, other.size.height + NAME_ABOVE_HEAD, 0};
        const glm::vec3 offset = camera.offset_of(to_glm(other.position) + above);
        const glm::vec4 clip = view_projection * glm::vec4(offset, 1);
        if (clip.w <= 0 || glm::length(offset) > NAME_DISTANCE) continue;
        const glm::vec2 across = glm::vec2(clip.x, -clip.y) / clip.w / 2.0f + 0.5f;
        draw_label(other.name, across * screen_size(), {0.5f, 1});
    }
}

std::vector<std::string> statistics(const Session &session, const Camera &camera) {
    const vxr_body body = session.body();
    const auto progress = api::get<vxr_progress>(vxr_world_progress, session.world());
    const vxr_ray_hit *hit = session.state().target;
    std::string target = "nothing";
    if (hit && hit->kind == VXR_HIT_BLOCK) {
        target = words(api::text(vxr_blocks_name, session.blocks(), hit->block), "at",
                       hit->position.x, hit->position.y, hit->position.z);
    }
    const Stack held = stack_in(session, session.state().selected);
    return {
        words("position:", body.position.x, body.position.y, body.position.z),
        words("look:", body.yaw, body.pitch),
        words("camera:", camera.position.x, camera.position.y, camera.position.z),
        words("target:", target),
        words("holding:", held.count, held.count > 0 ? held.name : "items"),
        words("sections:", progress.published, "of", progress.wanted),
        words("frames a second:", int(ImGui::GetIO().Framerate)),
    };
}

void draw_statistics(const Session &session, const Camera &camera) {
    glm::vec2 position(em(0.8f));
    for (const std::string &line : statistics(session, camera)) {
        draw_label(line, position, {0, 0});
        position.y += em(1.25f);
    }
}
