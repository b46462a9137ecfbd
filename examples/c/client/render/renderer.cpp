#include "render/renderer.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace {

constexpr GLsizei VERTICES_OF_EDGES = 24;

} // namespace

Renderer::Renderer(const Session &session, const Settings &settings)
    : session_(session), settings_(settings) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    // An overlay, such as that on a grass block's side, has the depth of the face under it.
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::forget_world() {
    terrain_ = Terrain();
    figures_.forget_sheets();
    forget_blocks();
}

Renderer::Looks &Renderer::looks() {
    if (!looks_) looks_.emplace(session_);
    return *looks_;
}

bool Renderer::upload() {
    return terrain_.upload(session_.world(), settings_.uploads_per_frame);
}

void Renderer::draw(const Camera &camera, glm::ivec2 size, float day, double seconds) {
    const Scene scene(session_, camera, size, settings_, day);
    QuadPainter &painter = looks().painter;
    painter.animate(seconds);
    looks().icons.trim();
    terrain_.cull(session_.world(), camera, scene, settings_.distance);

    canvas_.begin(size, settings_.msaa);
    draw_sky(scene);
    draw_outline(scene, camera);
    const auto mesh = api::get<vxr_figure_mesh>(vxr_client_figures, session_.client());
    figures_.draw(session_.client(), mesh, scene);
    for (const int layer : ALL_LAYERS) {
        painter.begin(scene, layer, settings_.texture_filter);
        terrain_.draw(painter, layer);
        for (const auto &placed : std::span(mesh.blocks, mesh.block_count)) draw_placed(placed);
        painter.end();
    }
    canvas_.copy_to(0);
}

// A block that is held, dropped or falling.
void Renderer::draw_placed(const vxr_placed_block &placed) {
    // Of its levels, the first three are block light and the last is sky light.
    const glm::vec2 levels = glm::vec2(placed.levels[0], placed.levels[3]) / float(UINT8_MAX);
    looks().painter.draw(looks().lone_blocks.mesh_of(session_.blocks(), placed.block),
                         {.matrix = glm::make_mat4(placed.matrix), .level_scale = levels});
}

GLuint Renderer::icon_of(vxr_block block, int side) {
    const QuadMesh &mesh = looks().lone_blocks.mesh_of(session_.blocks(), block);
    return looks().icons.icon_of(block, side, mesh, looks().painter);
}

void Renderer::draw_sky(const Scene &scene) {
    scene.apply(sky_);
    glBindVertexArray(no_attributes_);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

// The edges of the block that the player points at.
void Renderer::draw_outline(const Scene &scene, const Camera &camera) {
    const vxr_ray_hit *hit = session_.state().target;
    if (!hit || hit->kind != VXR_HIT_BLOCK) return;
    const vxr_blocks *blocks = session_.blocks();
    const auto offset = api::get<vxr_vec3>(vxr_blocks_offset, blocks, hit->block, hit->position);
    const auto corner =
        glm::dvec3(hit->position.x, hit->position.y, hit->position.z) + to_glm(offset);
    scene.apply(outline_);
    glBindVertexArray(no_attributes_);
    const uint32_t shape = VXR_SHAPE_OUTLINE;
    for (const vxr_box &box : api::list<vxr_box>(vxr_blocks_shape, blocks, hit->block, shape)) {
        outline_.set("least", camera.offset_of(corner + to_glm(box.min)));
        outline_.set("greatest", camera.offset_of(corner + to_glm(box.max)));
        glDrawArrays(GL_LINES, 0, VERTICES_OF_EDGES);
    }
}
