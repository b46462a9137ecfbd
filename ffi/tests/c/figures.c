// Skins, figures, sounds and the camera that follows a player.
#include <math.h>

#include "check.h"

// 64 by 32 white pixels, of one bit each.
static const uint8_t WHITE_PNG[] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
    0x52, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x20, 0x01, 0x00, 0x00, 0x00, 0x00, 0x8a,
    0xe6, 0x43, 0x29, 0x00, 0x00, 0x00, 0x10, 0x49, 0x44, 0x41, 0x54, 0x78, 0xda, 0x63, 0xf8,
    0x0f, 0x05, 0x0c, 0xa3, 0x0c, 0x6c, 0x0c, 0x00, 0x79, 0x81, 0xff, 0x01, 0x0b, 0x3a, 0x82,
    0xd3, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};

static uint8_t pixels[VXR_SHEET_BYTES];
static uint8_t sheet[VXR_SHEET_BYTES];

static void skins(void) {
    static uint8_t old[VXR_SHEET_BYTES / 2];
    vxr_bool is_slim = 1;
    memset(old, 200, sizeof old);
    SWEEP(vxr_skin_from_pixels(P(old), sizeof old, P(pixels), ROOM(sizeof pixels), MAYBE(&is_slim)));
    // The front of the left leg is a copy of the right one's.
    CHECK(!is_slim && pixels[4 * (52 * VXR_SHEET_SIDE + 20)] == 200);
    FAILS(vxr_skin_from_pixels(old, 12, sheet, sizeof sheet, NULL), VXR_ERROR_UNSUPPORTED, "12 bytes");
    SWEEP(vxr_skin_read(P(WHITE_PNG), sizeof WHITE_PNG, P(sheet), ROOM(sizeof sheet), MAYBE(&is_slim)));
    CHECK(sheet[4 * (52 * VXR_SHEET_SIDE + 20)] == 255);
    FAILS(vxr_skin_read(old, sizeof old, sheet, sizeof sheet, NULL), VXR_ERROR_UNSUPPORTED, "PNG");
}

static void camera(vxr_world *world, vxr_camera_view *view) {
    vxr_player_camera *camera;
    vxr_camera_def def;
    vxr_body body;
    vxr_camera_view followed;
    vxr_look look = {0, 0};
    OK(vxr_body_init(&body, sizeof body));
    SWEEP(vxr_camera_view_init(P(&followed), sizeof followed));
    SWEEP(vxr_camera_def_init(P(&def), sizeof def));
    CHECK(def.fov == 70 && def.bobbing);
    def.mode = VXR_CAMERA_BEHIND;
    SWEEP_THEN(vxr_player_camera_new(P(&camera)), vxr_player_camera_free(camera));
    OK(vxr_player_camera_new(&camera));
    SWEEP(vxr_player_camera_set(P(camera), DEF(def)));
    OK(vxr_player_camera_set(camera, &def));
    SWEEP(vxr_player_camera_follow(P(camera), P(world), 0.05, IN(body), POINT(4, 1.5, 0), look,
                                   OUT(followed)));
    CHECK(followed.position.z == -4 && !followed.is_first_person);
    *view = followed;
    vxr_player_camera_free(camera);
}

void test_figures(void) {
    vxr_world *world = small_world();
    vxr_camera_view view;
    vxr_figures *figures;
    vxr_body body;
    vxr_sound sound;
    uint64_t player;
    SIZED(vxr_actor, actor);
    SIZED(vxr_figure_events, events);
    SIZED(vxr_figure_mesh, mesh);
    skins();
    camera(world, &view);

    OK(vxr_body_init(&body, sizeof body));
    body.position = POINT(4, 0, 0);
    OK(vxr_world_add_body(world, &body, &player));
    SWEEP(vxr_world_actor(P(world), ID(player), OUT(actor)));
    CHECK(!strcmp(actor.kind, "player") && actor.scale == 1);
    actor.kind = "player";
    actor.held = block_named(world, "bricks");

    SWEEP_THEN(vxr_figures_new(P(&figures)), vxr_figures_free(figures));
    OK(vxr_figures_new(&figures));
    SWEEP(vxr_figures_set_skin(P(figures), player, P(pixels), sizeof pixels));
    SWEEP(vxr_figures_advance(P(figures), P(world), 0.05, P(&actor), 1, EXACT(sizeof actor),
                              MAYBE_OUT(events)));
    actor.position.z += 2;
    OK(vxr_figures_advance(figures, world, 0.5, &actor, 1, sizeof actor, &events));
    CHECK(events.sound_count == 1 && !strcmp(events.sounds[0].name, "stone_step"));

    SWEEP(vxr_figures_draw(P(figures), P(world), IN(view), player, OUT(mesh)));
    CHECK(mesh.vertex_count == 6 * 24 && mesh.batch_count == 1 && mesh.batches[0].count == 6 * 36);
    CHECK(mesh.block_count == 1 && mesh.blocks[0].block == actor.held);
    CHECK(fabs(mesh.positions[2] - 6) < 0.5);
    uint64_t worn = mesh.batches[0].sheet;
    SWEEP(vxr_figures_sheet(P(figures), ID(worn), P(sheet), ROOM(sizeof sheet)));
    CHECK(!memcmp(sheet, pixels, sizeof sheet));
    vxr_figures_free(figures);

    vxr_blocks *blocks;
    OK(vxr_blocks_new(1, &blocks));
    SWEEP(vxr_blocks_sound(P(blocks), block_named(world, "oak_door"), K(VXR_SOUND_OPEN),
                           POINT(1, 2, 3), P(&sound)));
    CHECK(!strcmp(sound.name, "wood_open") && sound.position.y == 2);
    vxr_blocks_free(blocks);
    vxr_world_free(world);
}
