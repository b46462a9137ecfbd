// Resource packs. The pack is a folder that this writes.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "check.h"

// One texel wide and two high: red above, and blue below.
static const uint8_t PNG[] =
    "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00"
    "\x02\x08\x02\x00\x00\x00\x16\xe3\x21\x70\x00\x00\x00\x0d\x49\x44\x41\x54\x78\x9c\x63\x38\xc1"
    "\x00\x02\x27\x00\x06\x48\x01\x91\x9e\xbc\x3e\xe0\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60"
    "\x82";

static void write_file(const char *path, const void *bytes, size_t size) {
    char folder[128];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && !fclose(file));
}

static void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

static void write_pack(void) {
    write_file("pack/assets/minecraft/textures/block/stone.png", PNG, sizeof PNG - 1);
    write_text("pack/assets/minecraft/textures/block/stone.png.mcmeta", "{\"animation\": {}}");
    write_text("pack/assets/minecraft/blockstates/torch.json",
               "{\"variants\": {\"\": {\"model\": \"block/sheet\"}}}");
    write_text("pack/assets/minecraft/models/block/sheet.json",
               "{\"textures\": {\"a\": \"block/stone\"}, \"elements\": [{\"from\": [0, 1, 0],"
               "\"to\": [16, 1, 16], \"light_emission\": 3, \"faces\": {\"up\": {\"texture\": \"#a\"}}}]}");
    write_text("pack/assets/minecraft/blockstates/dirt.json", "{");
}

static void loading(vxr_world *world) {
    SIZED(vxr_resource_report, report);
    vxr_resource_pack packs[] = {{.path = "pack"}, {.path = "pack", .name = "again"}};
    SWEEP(vxr_world_load_resources(P(world), P(packs), 2, MAYBE_OUT(report)));
    CHECK(report.pack_count == 2 && !strcmp(report.packs[0], "pack") && report.textures == 1);
    CHECK(report.problem_count == 1 && !strcmp(report.problems[0].pack, "again"));
    CHECK(strstr(report.problems[0].file, "dirt.json") && strstr(report.problems[0].cause, "JSON"));

    vxr_resource_pack bad = {.path = "nowhere"};
    FAILS(vxr_world_load_resources(world, &bad, 1, NULL), VXR_ERROR_IO, "nowhere");
    bad.bytes = PNG, bad.size = sizeof PNG;
    FAILS(vxr_world_load_resources(world, &bad, 1, NULL), VXR_ERROR_INVALID_ARGUMENT, "not both");
    bad.path = NULL;
    FAILS(vxr_world_load_resources(world, &bad, 1, NULL), VXR_ERROR_UNSUPPORTED, "no zip");
    bad.bytes = NULL;
    FAILS(vxr_world_load_resources(world, &bad, 1, NULL), VXR_ERROR_NULL_POINTER, "`bytes`");
}

// Returns the texture index of the one quad of a torch, which is the pack's.
static uint32_t models(vxr_world *world, vxr_blocks *blocks) {
    vxr_block torch = block_named(world, "torch");
    vxr_model_quad quad;
    vxr_surface surfaces[8];
    vxr_vec3 offset;
    size_t count;
    OK(vxr_blocks_model(blocks, torch, &quad, 1, sizeof quad, &count));
    CHECK(count == 1 && quad.emission == 3 && quad.layer == VXR_LAYER_OPAQUE);
    OK(vxr_blocks_surfaces(blocks, torch, surfaces, 8, sizeof *surfaces, &count));
    CHECK(surfaces[quad.surface].colour[0] == 200 && surfaces[quad.surface].tint_colour[0] == 255);
    vxr_block bamboo = block_named(world, "bamboo");
    SWEEP(vxr_blocks_offset(P(blocks), BLOCK(bamboo), CELL(0, 9, 0), P(&offset)));
    CHECK(offset.x == -0.25 && offset.y == 0 && offset.z == -0.25);
    return surfaces[quad.surface].texture;
}

static void textures(vxr_resources *resources, const uint32_t *tile) {
    SIZED(vxr_image_level, level);
    SIZED(vxr_texture_changes, changes);
    vxr_image *image;
    uint32_t levels;
    SWEEP_THEN(vxr_resources_image(P(resources), K(VXR_PACKING_ARRAY), P(&image), P(&levels)), {
        CHECK(levels == 5);
        vxr_image_free(image);
    });
    OK(vxr_resources_image(resources, VXR_PACKING_ARRAY, &image, &levels));
    SWEEP(vxr_image_view(P(image), K(4), OUT(level)));
    uint32_t layer = tile[1] >> 16 & 255;
    CHECK(level.width == 1 && level.layers == 2 && level.pixels[4 * layer] == 200);
    vxr_image_free(image);

    SWEEP(vxr_resources_animate(P(resources), K(VXR_PACKING_ARRAY), 0, 1, OUT(changes)));
    const vxr_texture_region *first = changes.regions;
    CHECK(changes.region_count == 5 && first->layer == layer && first->side == 16);
    CHECK(first->size == 16 * 16 * 4 && first->pixels[2] == 200);
}

static void meshes(vxr_world *world, const float *rectangles, size_t count) {
    SIZED(vxr_triangle_def, def);
    SIZED(vxr_triangles, triangles);
    SIZED(vxr_quads, quads);
    vxr_mesh *mesh;
    size_t taken;
    take_hash(world);
    OK(vxr_world_set_block(world, CELL(100, 100, 100), block_named(world, "bamboo"), NULL));
    OK(vxr_world_update(world, NULL));
    for (int found = 0; !found;) {
        OK(vxr_world_take_meshes(world, &mesh, 1, &taken));
        CHECK(taken == 1);
        OK(vxr_mesh_quads(mesh, &quads));
        found = quads.section.y == 6;
        if (!found) vxr_mesh_free(mesh);
    }
    CHECK(quads.extras && quads.extras[0] == 0 && quads.extras[1] != 0);

    OK(vxr_triangle_def_init(&def, sizeof def));
    def.atlas = rectangles, def.atlas_count = count - 1;
    FAILS(vxr_mesh_triangulate(mesh, &def), VXR_ERROR_INVALID_ARGUMENT, "rectangles");
    def.atlas_count = count;
    OK(vxr_mesh_triangulate(mesh, &def));
    OK(vxr_mesh_triangles(mesh, VXR_LAYER_CUTOUT, &triangles));
    // The pack has no texture for bamboo, which so gets its colour from its tint.
    CHECK(triangles.vertex_count > 0 && triangles.tint_colours[1] > triangles.tint_colours[2]);
    vxr_mesh_free(mesh);
}

// The manual has a function of this name.
#define check(result) OK(result)

static void as_in_the_manual(vxr_world *world) {
    vxr_resource_pack stack[] = {{.path = "pack"}};
    vxr_resources *resources;
    vxr_image *array;
    uint32_t levels;
    check(vxr_world_load_resources(world, stack, 1, NULL));
    check(vxr_world_resources(world, &resources));
    check(vxr_resources_image(resources, VXR_PACKING_ARRAY, &array, &levels));
    for (uint32_t number = 0; number < levels; number++) {
        vxr_image_level level = {.struct_size = sizeof level};
        check(vxr_image_view(array, number, &level));
        // Here a renderer would upload level.pixels.
    }
    vxr_image_free(array);
    vxr_resources_free(resources);
}

#undef check

void test_resources(void) {
    static uint32_t tiles[8192];
    static vxr_atlas_rectangle rectangles[2048];
    vxr_world *world = small_world();
    vxr_resources *resources, *none;
    vxr_blocks *blocks;
    size_t words, rectangle_count;
    write_pack();
    as_in_the_manual(world);
    loading(world);
    OK(vxr_world_blocks(world, &blocks));
    uint32_t texture = models(world, blocks);
    SWEEP_THEN(vxr_world_resources(P(world), P(&resources)), vxr_resources_free(resources));
    OK(vxr_world_resources(world, &resources));
    SWEEP(vxr_blocks_tiles(P(blocks), LIST(tiles, words)));
    SWEEP(vxr_resources_atlas_rectangles(P(resources), LIST(rectangles, rectangle_count)));
    CHECK(words == 4 * rectangle_count && words > 4 * texture);
    meshes(world, &rectangles[0].left, rectangle_count);

    OK(vxr_world_load_resources(world, NULL, 0, NULL));
    OK(vxr_world_resources(world, &none));
    CHECK(!none);
    vxr_blocks_free(blocks);
    vxr_world_free(world);
    textures(resources, tiles + 4 * texture);
    vxr_resources_free(resources);
}
