// Meshes in each form, and the kernels on a host's own arrays.
#include <stddef.h>

#include "check.h"

// A stone at the origin, and red glass two cells east of it.
static vxr_mesh *two_cubes(void) {
    vxr_world *world;
    vxr_mesh_def def;
    vxr_mesh *mesh;
    size_t count;
    OK(vxr_world_new(NULL, &world));
    SWEEP(vxr_mesh_def_init(P(&def), EXACT(sizeof def)));
    def.lighting = 3;
    FAILS(vxr_world_set_mesh_options(world, &def), VXR_ERROR_INVALID_ARGUMENT, "`lighting`");
    def.lighting = VXR_LIGHTING_FLAT;
    SWEEP(vxr_world_set_mesh_options(P(world), DEF(def)));
    OK(vxr_world_set_block(world, CELL(16, 0, 0), block_named(world, "stone"), NULL));
    OK(vxr_world_set_block(world, CELL(18, 0, 0), block_named(world, "red_stained_glass"), NULL));
    OK(vxr_world_update(world, NULL));
    SWEEP(vxr_world_take_meshes(P(world), P(&mesh), 1, P(&count)));
    CHECK(count == 1);
    vxr_world_free(world);
    return mesh;
}

static void packed(vxr_mesh *mesh) {
    SIZED(vxr_quads, quads);
    uint32_t words[96];
    uint64_t digest;
    size_t count;
    SWEEP(vxr_mesh_quads(P(mesh), OUT(quads)));
    CHECK(quads.section.x == 1 && quads.count == 12 &&
          quads.layers[VXR_LAYER_TRANSLUCENT].first == 6);
    CHECK(quads.facings[VXR_LAYER_OPAQUE][VXR_FACE_EAST].first == 5);
    SWEEP(vxr_mesh_words(P(mesh), K(VXR_PACKED_COLOURED), LIST(words, count)));
    CHECK(count == 96 && words[8] == quads.words[4]);
    SWEEP(vxr_mesh_translucent_order(P(mesh), POINT(9, 0.5, 0.5), LIST(words, count)));
    CHECK(count == 6 && words[0] == 6 + VXR_FACE_WEST && words[5] == 6 + VXR_FACE_EAST);
    SWEEP(vxr_mesh_digest(P(mesh), P(&digest)));
    CHECK(strstr(vxr_glsl(), "uniform") && strstr(vxr_wgsl(), "fn "));
    CHECK(vxr_brightness(15, 0, 1) == 1 && vxr_brightness(3, 0, 1) < 0.5f);
}

static void triangles(vxr_mesh *mesh) {
    SIZED(vxr_triangles, view);
    vxr_triangle_def def;
    vxr_block_pos cell;
    vxr_vec3 vector;
    SWEEP(vxr_mesh_triangles(P(mesh), K(VXR_LAYER_OPAQUE), OUT(view)));
    CHECK(view.vertex_count == 24 && view.index_count == 36 && !view.light_colours);
    CHECK(view.normals[3 * view.indices[view.facings[VXR_FACE_SOUTH].first] + 2] == 1);
    SWEEP(vxr_triangle_def_init(P(&def), EXACT(sizeof def)));
    CHECK(def.overlap > 0);
    def.convention = VXR_CONVENTION_UNITY;
    SWEEP(vxr_mesh_triangulate(P(mesh), DEF(def)));
    OK(vxr_mesh_triangles(mesh, VXR_LAYER_OPAQUE, &view));
    CHECK(view.normals[3 * view.indices[view.facings[VXR_FACE_SOUTH].first] + 2] == -1);
    SWEEP(vxr_mesh_sort_triangles(P(mesh), POINT(9, 0.5, -0.5)));
    OK(vxr_mesh_triangles(mesh, VXR_LAYER_TRANSLUCENT, &view));
    CHECK(view.normals[3 * view.indices[0]] == -1 && view.colours[3] < 1);
    def.atlas_count = 8;
    FAILS(vxr_mesh_triangulate(mesh, &def), VXR_ERROR_NULL_POINTER, "`atlas`");

    SWEEP(vxr_convention_vector(K(VXR_CONVENTION_UNREAL), POINT(1, 2, 3), P(&vector)));
    SWEEP(vxr_convention_cell(K(VXR_CONVENTION_UNITY), CELL(1, 2, 3), P(&cell)));
    CHECK(vector.y == 3 && cell.z == -4);
    SWEEP(vxr_convention_section_origin(K(VXR_CONVENTION_GODOT), SECTION(1, 2, 3), P(&vector)));
    CHECK(vector.z == 48);
}

static void a_vertex_of_the_hosts_own(vxr_mesh *mesh) {
    typedef struct {
        float position[3];
        int8_t normal[3], own;
        uint32_t block;
    } vertex;
    vxr_attribute attributes[] = {
        {VXR_ATTRIBUTE_POSITION, VXR_FORMAT_FLOAT32, 3, offsetof(vertex, position)},
        {VXR_ATTRIBUTE_NORMAL, VXR_FORMAT_SNORM8, 3, offsetof(vertex, normal)},
        {VXR_ATTRIBUTE_BLOCK, VXR_FORMAT_UINT32, 1, offsetof(vertex, block)},
    };
    SIZED(vxr_triangle_def, def);
    vertex vertices[24] = {{.own = 42}};
    uint32_t indices[36];
    vxr_layout *layout;
    size_t quads;
    SWEEP_THEN(vxr_layout_new(DEF(def), K(sizeof(vertex)), P(attributes), 3, P(&layout)),
               vxr_layout_free(layout));
    OK(vxr_layout_new(NULL, sizeof(vertex), attributes, 3, &layout));
    OK(vxr_layout_fill(layout, mesh, VXR_LAYER_OPAQUE, NULL, 0, NULL, 0, &quads));
    CHECK(quads == 6);
    SWEEP(vxr_layout_fill(P(layout), P(mesh), K(VXR_LAYER_OPAQUE), P(vertices),
                          ROOM(sizeof vertices), P(indices), ROOM(36), P(&quads)));
    CHECK(vertices[0].own == 42 && vertices[0].normal[1] == -127 && vertices[23].block == 1);
    vxr_layout_free(layout);
    attributes[0].format = 8;
    FAILS(vxr_layout_new(NULL, 20, attributes, 3, &layout), VXR_ERROR_INVALID_ARGUMENT, "`format`");
}

static void with_no_world(void) {
    static vxr_block cells[VXR_PADDED_VOLUME];
    static vxr_light light[VXR_PADDED_VOLUME];
    enum { FIRST = 1 + 18 + 324 };
    SIZED(vxr_triangles, view);
    vxr_mesh_def def;
    vxr_blocks *blocks;
    vxr_mesher *mesher;
    vxr_mesh *mesh;
    OK(vxr_blocks_new(1, &blocks));
    OK(vxr_blocks_id(blocks, "glowstone", &cells[FIRST]));
    cells[FIRST - 1] = 1;
    SWEEP(vxr_light_array(P(blocks), 18, 18, 18, 0, P(cells), P(light), EXACT(VXR_PADDED_VOLUME)));
    CHECK(light[FIRST + 2].block == 13 && light[FIRST + 2].sky == 0);
    OK(vxr_mesh_def_init(&def, sizeof def));
    SWEEP(vxr_mesher_new(P(&mesher)));
    SWEEP_THEN(vxr_mesher_mesh_padded(P(mesher), DEF(def), P(blocks), P(cells), MAYBE(light),
                                      EXACT(VXR_PADDED_VOLUME), P(&mesh)),
               vxr_mesh_free(mesh));
    OK(vxr_mesher_mesh_padded(mesher, NULL, blocks, cells, light, VXR_PADDED_VOLUME, &mesh));
    OK(vxr_mesh_triangles(mesh, VXR_LAYER_OPAQUE, &view));
    CHECK(view.vertex_count == 5 * 4 && view.light[0] == 0 && view.light[1] > 128);
    vxr_mesh_free(mesh);
    vxr_mesher_free(mesher);
    vxr_blocks_free(blocks);
}

void test_meshes(void) {
    vxr_mesh *mesh = two_cubes();
    packed(mesh);
    triangles(mesh);
    a_vertex_of_the_hosts_own(mesh);
    vxr_mesh_free(mesh);
    with_no_world();
}
