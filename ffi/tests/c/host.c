#include "host.h"

#include <stdio.h>

void open_host(test_host *it, const char *bridge) {
    vxh_host_def def;
    *it = (test_host){.player.struct_size = sizeof it->player};
    HOST_OK(vxh_host_def_init(&def, sizeof def));
    def.overlay_width = def.overlay_height = 16;
    def.world = 7;
    HOST_OK(vxh_host_open(bridge, &def, &it->host));
    HOST_OK(vxh_frame_init(&it->frame, sizeof it->frame));
    it->frame.seconds = 0.05;
    // From the place of the teleport, that is at the floor of the cell (2, 0, 0).
    it->frame.look = (vxh_vec3){2, -1.62, 0};
}

void send_level(test_host *it) {
    const vxh_box level = {{-20, -8, -20}, {20, 20, 20}};
    const vxh_triangle floor = {{{-90, 0, -90}, {90, 0, -90}, {0, 0, 90}}, 0, 0};
    HOST_OK(vxh_host_set_region(it->host, level, &floor, 1, NULL, 0));
    HOST_OK(vxh_host_teleport(it->host, (vxh_vec3){0.5, 1, 0.5}, (vxh_vec3){0, 0, 0}));
}

static void take_events(test_host *it) {
    SIZED(vxh_event, event);
    while (HOST_OK(vxh_host_take_event(it->host, &event)), event.kind != VXH_EVENT_NONE) {
        it->kinds |= 1u << event.kind;
        if (event.kind != VXH_EVENT_HIT && event.kind != VXH_EVENT_CUSTOM) continue;
        it->event = event;
        snprintf(it->name, sizeof it->name, "%s", event.name);
        CHECK(event.byte_count <= sizeof it->bytes);
        if (event.byte_count > 0) memcpy(it->bytes, event.bytes, event.byte_count);
    }
}

static void take_meshes(test_host *it) {
    SIZED(vxh_render, render);
    while (HOST_OK(vxh_host_take_render(it->host, &render)), render.kind != VXH_RENDER_NONE) {
        const int is_at_origin = !render.section[0] && !render.section[1] && !render.section[2];
        if (render.kind == VXH_RENDER_CLEAR) it->quads = 0;
        if (render.kind != VXH_RENDER_MESH || !is_at_origin) continue;
        it->quads = 0;
        for (size_t at = 0; at < render.batch_count; at++)
            it->quads += render.batches[at].quad_count;
    }
}

void run_frame(test_host *it) {
    HOST_OK(vxh_host_frame(it->host, &it->frame));
    take_events(it);
    take_meshes(it);
    HOST_OK(vxh_host_player(it->host, &it->player));
}

void tap(test_host *it, uint32_t control) {
    HOST_OK(vxh_host_press(it->host, control));
    HOST_OK(vxh_host_release(it->host, control));
}

int is_on_floor(const test_host *it) {
    const vxh_vec3 feet = it->player.feet;
    return (it->player.flags & VXH_PLAYER_ON_GROUND) && feet.x == 0.5 && feet.y * feet.y < 1e-4;
}
