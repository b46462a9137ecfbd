// Block updates, properties, cell data and volumes.
#include "check.h"

static const char *name_at(vxr_world *world, vxr_block_pos cell) {
    static char name[256];
    vxr_blocks *blocks;
    vxr_block block;
    size_t size;
    OK(vxr_world_get_block(world, cell, &block));
    OK(vxr_world_blocks(world, &blocks));
    OK(vxr_blocks_name(blocks, block, name, sizeof name, &size));
    vxr_blocks_free(blocks);
    return name;
}

static void properties(void) {
    vxr_pack pack = {"game", "{\"blocks\": {\"ore\": {\"custom\": {\"drops\": 3}}}}"};
    vxr_property listed[8], change = {"facing", "east"};
    vxr_block stairs, east, other, states[80];
    vxr_blocks *blocks;
    char json[64];
    size_t count;
    OK(vxr_blocks_new(1, &blocks));
    OK(vxr_blocks_id(blocks, "oak_stairs", &stairs));
    SWEEP(vxr_blocks_properties(P(blocks), BLOCK(stairs), LIST(listed, count)));
    CHECK(count == 4 && !strcmp(listed[0].name, "facing") && !strcmp(listed[0].value, "north"));
    SWEEP(vxr_blocks_with_properties(P(blocks), BLOCK(stairs), P(&change), 1, P(&east)));
    SWEEP(vxr_blocks_turned(P(blocks), BLOCK(stairs), -3, P(&other)));
    CHECK(other == east && east != stairs);
    SWEEP(vxr_blocks_mirrored(P(blocks), BLOCK(east), K(VXR_AXIS_Z), P(&other)));
    CHECK(other == east);
    change.value = "upward";
    FAILS(vxr_blocks_with_properties(blocks, stairs, &change, 1, &other), VXR_ERROR_UNKNOWN_BLOCK,
          "`upward`");
    SWEEP(vxr_blocks_states(P(blocks), P("oak_stairs[half=top]"), LIST(states, count)));
    CHECK(count == 40);
    OK(vxr_blocks_load_pack(blocks, &pack, 1, NULL));
    OK(vxr_blocks_id(blocks, "ore", &other));
    SWEEP(vxr_blocks_custom(P(blocks), BLOCK(other), LIST(json, count)));
    CHECK(!strcmp(json, "{\"drops\": 3}"));
    vxr_blocks_free(blocks);
}

static void ticking(void) {
    SIZED(vxr_tick_report, report);
    vxr_world *world = small_world();
    vxr_block sand = block_named(world, "sand"), old;
    vxr_falling_block falling[4];
    vxr_bool is_new;
    size_t count;
    SWEEP(vxr_world_wake(P(world), CELL(8, 0, 8), CELL(8, 0, 8)));
    SWEEP(vxr_world_set_block_and_update(P(world), CELL(-5, 9, -5), BLOCK(sand), MAYBE(&old)));
    OK(vxr_world_set_block_and_update(world, CELL(-6, 9, -5), sand, NULL));
    SWEEP(vxr_world_tick(P(world), MAYBE_OUT(report)));
    CHECK(report.falling == 2 && report.booked > 0);
    SWEEP(vxr_world_falling_blocks(P(world), RECORDS(falling, count)));
    CHECK(falling[0].block == sand && falling[0].position.x == -4.5 && falling[0].position.y < 9);

    SWEEP(vxr_world_book_tick(P(world), CELL(0, 0, 0), 40, MAYBE(&is_new)));
    CHECK(!is_new);
    for (int tick = 0; tick < 40; tick++) OK(vxr_world_tick(world, &report));
    CHECK(report.due_count == 1 && report.due[0].block == block_named(world, "torch"));
    CHECK(!strcmp(name_at(world, CELL(-5, 0, -5)), "sand"));
    CHECK(!strcmp(name_at(world, CELL(8, 0, 9)), "water[level=1]"));
    vxr_world_free(world);
}

static void hands(void) {
    SIZED(vxr_placed, placed);
    SIZED(vxr_click, click);
    vxr_world *world = small_world();
    vxr_block door = block_named(world, "oak_door"), block;
    vxr_look look = {90, 0};
    vxr_bool was_used;
    click.cell = CELL(3, -1, 3), click.face = VXR_FACE_UP;
    click.yaw = 90, click.has_yaw = 1;
    SWEEP_THEN(vxr_world_place(P(world), BLOCK(door), IN(click), MAYBE_OUT(placed)),
               OK(vxr_world_break_block(world, CELL(3, 0, 3), NULL)));
    CHECK(placed.cell_count == 2 && !strcmp(name_at(world, CELL(3, 1, 3)), "air"));
    OK(vxr_world_place(world, door, &click, &placed));
    CHECK(placed.cells[1].y == 1);
    SWEEP_THEN(vxr_world_use_block(P(world), CELL(3, 0, 3), MAYBE(&look), MAYBE(&was_used)),
               OK(vxr_world_use_block(world, CELL(3, 1, 3), NULL, NULL)));
    OK(vxr_world_use_block(world, CELL(3, 0, 3), NULL, &was_used));
    CHECK(was_used && !strcmp(name_at(world, CELL(3, 1, 3)),
                              "oak_door[facing=west,half=upper,hinge=left,open=true,powered=false]"));
    SWEEP(vxr_world_break_block(P(world), CELL(0, -1, 0), MAYBE(&block)));
    CHECK(!strcmp(name_at(world, CELL(0, 0, 0)), "air"));
    OK(vxr_world_take_fluid(world, CELL(8, 0, 8), &block));
    CHECK(block == block_named(world, "water"));
    SWEEP(vxr_world_take_fluid(P(world), CELL(8, 0, 8), MAYBE(&block)));
    CHECK(block == VXR_BLOCK_AIR);
    vxr_world_free(world);
}

static void data_and_explosions(void) {
    SIZED(vxr_cell_data, data);
    SIZED(vxr_explosion, explosion);
    SIZED(vxr_blast, blast);
    SIZED(vxr_body, body);
    vxr_world *world = small_world();
    const uint8_t bytes[] = {1, 2, 3};
    vxr_block_pos cells[4];
    vxr_bool had_any;
    uint64_t id;
    size_t count;
    SWEEP(vxr_world_set_data(P(world), CELL(0, 0, 0), P(bytes), 3, 1));
    OK(vxr_world_set_data(world, CELL(9, 0, 1), bytes, 1, 0));
    SWEEP(vxr_world_cells_with_data(P(world), SECTION(0, 0, 0), LIST(cells, count)));
    CHECK(count == 2 && cells[1].x == 9);
    SWEEP(vxr_world_get_data(P(world), CELL(0, 0, 0), OUT(data)));
    CHECK(data.exists && data.is_shared && data.size == 3 && data.bytes[2] == 3);
    SWEEP(vxr_world_remove_data(P(world), CELL(9, 0, 1), MAYBE(&had_any)));
    OK(vxr_world_get_data(world, CELL(9, 0, 1), &data));
    CHECK(!data.exists);

    blast.centre = POINT(0.5, 0.5, 0.5);
    SWEEP(vxr_world_explode(P(world), IN(blast), MAYBE_OUT(explosion)));
    OK(vxr_body_init(&body, sizeof body));
    OK(vxr_world_add_body(world, &body, &id));
    blast.power = 4;
    OK(vxr_world_explode(world, &blast, &explosion));
    CHECK(explosion.removed[0].size == 3 && explosion.removed[0].data[0] == 1);
    CHECK(explosion.pushed_count == 1 && explosion.pushed[0].body == id);
    blast.power = 1000;
    FAILS(vxr_world_explode(world, &blast, NULL), VXR_ERROR_INVALID_ARGUMENT, "power");
    vxr_world_free(world);
}

static void volumes(void) {
    vxr_world *world = small_world();
    vxr_block glass = block_named(world, "glass"), stone = block_named(world, "stone");
    vxr_volume ball;
    uint64_t changed;
    SWEEP(vxr_volume_init(P(&ball), EXACT(sizeof ball)));
    FAILS(vxr_world_fill_volume(world, &ball, glass, NULL), VXR_ERROR_INVALID_ARGUMENT, "`radius`");
    ball.centre = CELL(-5, 0, -5), ball.has_centre = 1;
    ball.radius = 1, ball.has_radius = 1;
    OK(vxr_world_replace(world, &ball, &stone, 1, glass, &changed));
    CHECK(changed == 1);
    OK(vxr_world_fill_volume(world, &ball, glass, &changed));
    CHECK(changed == 6);
    SWEEP(vxr_world_fill_volume(P(world), IN(ball), BLOCK(stone), MAYBE(&changed)));
    SWEEP(vxr_world_replace(P(world), IN(ball), P(&stone), 1, BLOCK(glass), MAYBE(&changed)));
    CHECK(!strcmp(name_at(world, CELL(-5, 1, -5)), "glass"));
    vxr_world_free(world);
}

void test_updates(void) {
    properties();
    ticking();
    hands();
    data_and_explosions();
    volumes();
}
