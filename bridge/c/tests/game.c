#include "game.h"

#include <stdio.h>

// Each wait is a millisecond or more.
static const int MOST_WAITS = 60000;
static const double TICK = 0.05;

static void take_events(game *it) {
    SIZED(vxh_event, event);
    for (;;) {
        OK(vxh_host_take_event(it->host, &event));
        if (event.kind == VXH_EVENT_NONE) return;
        if (event.kind == VXH_EVENT_PROBLEM || event.kind == VXH_EVENT_UNLINKED) {
            fprintf(stderr, "%s\n", event.text);
        }
        CHECK(event.kind < KINDS && event.kind != VXH_EVENT_UNLINKED);
        kept_event *kept = &it->events[event.kind];
        kept->count++;
        kept->event = event;
        snprintf(kept->name, sizeof kept->name, "%s", event.name);
        snprintf(kept->text, sizeof kept->text, "%s", event.text);
    }
}

static void widen(vxh_box *box, vxh_vec3 point) {
    box->min =
        POINT(fmin(box->min.x, point.x), fmin(box->min.y, point.y), fmin(box->min.z, point.z));
    box->max =
        POINT(fmax(box->max.x, point.x), fmax(box->max.y, point.y), fmax(box->max.z, point.z));
}

static vxh_box bounds_of(const vxh_render *mesh) {
    vxh_box bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t index = 0; index < mesh->batch_count; index++) {
        const vxh_batch *batch = &mesh->batches[index];
        CHECK(batch->texture == VXH_TEXTURE_ATLAS && batch->layer <= VXH_LAYER_TRANSLUCENT);
        for (size_t corner = 0; corner < 4 * batch->quad_count; corner++) {
            const float *at = batch->vertices[corner].position;
            const vxh_vec3 origin = mesh->origin;
            widen(&bounds, POINT(origin.x + at[0], origin.y + at[1], origin.z + at[2]));
        }
    }
    return bounds;
}

static void take_render(game *it) {
    SIZED(vxh_render, render);
    for (;;) {
        OK(vxh_host_take_render(it->host, &render));
        if (render.kind == VXH_RENDER_NONE) return;
        CHECK(render.kind < KINDS);
        it->render_counts[render.kind]++;
        const size_t texels = (size_t)render.rectangle.width * render.rectangle.height;
        if (render.kind == VXH_RENDER_TEXTURE) CHECK(texels > 0 && render.level_count > 0);
        if (render.kind == VXH_RENDER_PIXELS) CHECK(render.pixel_bytes == 4 * texels);
        if (render.kind == VXH_RENDER_MESH && render.batches) it->mesh_bounds = bounds_of(&render);
        if (render.box_count > 0) it->solid = render.boxes[render.box_count - 1];
        if (render.lamp_count > 0) it->lamp = render.lamps[render.lamp_count - 1];
    }
}

static void take_overlay(game *it) {
    SIZED(vxh_overlay, overlay);
    OK(vxh_host_take_overlay(it->host, &overlay));
    if (!overlay.is_new) return;
    CHECK(overlay.pixel_bytes == (size_t)4 * overlay.width * overlay.height);
    for (size_t index = 0; index < overlay.changed_count; index++) {
        const vxh_rectangle part = overlay.changed[index];
        CHECK(part.left + part.width <= overlay.width && part.top + part.height <= overlay.height);
    }
    it->overlay_width = overlay.width;
    it->overlay_opaque_pixels = 0;
    for (size_t alpha = 3; alpha < overlay.pixel_bytes; alpha += 4) {
        it->overlay_opaque_pixels += overlay.pixels[alpha] == 255;
    }
}

// Tells of a frame, and takes all that has come.
static vxh_progress exchange(game *it, double seconds) {
    SIZED(vxh_progress, progress);
    it->frame.seconds = seconds;
    OK(vxh_host_frame(it->host, &it->frame));
    take_events(it);
    take_render(it);
    take_overlay(it);
    OK(vxh_host_player(it->host, &it->player));
    OK(vxh_host_entities(it->host, &it->around));
    OK(vxh_host_progress(it->host, &progress));
    return progress;
}

void start_game(game *it, const setup *given) {
    *it = (game){.player.struct_size = sizeof(vxh_player),
                 .around.struct_size = sizeof(vxh_entities)};
    vxh_host_def def;
    OK(vxh_host_def_init(&def, sizeof def));
    OK(vxh_space_preset(VXH_SPACE_UNREAL, &def.space));
    def.space.origin = POINT(-8 * BLOCK, -8 * BLOCK, -70 * BLOCK);
    def.overlay_width = 640;
    def.overlay_height = 360;
    def.guest_command = given->guest_command;
    def.guest_command_count = given->guest_command_count;
    OK(vxh_host_open(given->folder, &def, &it->host));
    OK(vxh_frame_init(&it->frame, sizeof it->frame));
    for (int waits = 0; it->events[VXH_EVENT_LINKED].count == 0; waits++) {
        CHECK(waits < MOST_WAITS && it->events[VXH_EVENT_PROBLEM].count == 0);
        exchange(it, 0);
        sleep_briefly();
    }
}

void play(game *it, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        const uint32_t frame = exchange(it, TICK).frame;
        int waits = 0;
        do {
            CHECK(waits++ < MOST_WAITS);
            sleep_briefly();
        } while (exchange(it, 0).answered_frame < frame);
    }
}

void tap(game *it, uint32_t control) {
    OK(vxh_host_press(it->host, control));
    OK(vxh_host_release(it->host, control));
    play(it, 6);
}

void look_at(game *it, vxh_vec3 point) {
    const vxh_vec3 eye = it->player.eye;
    it->frame.look = POINT(point.x - eye.x, point.y - eye.y, point.z - eye.z);
    play(it, 2);
}

int is_near(vxh_vec3 one, vxh_vec3 other) {
    return fabs(one.x - other.x) + fabs(one.y - other.y) + fabs(one.z - other.z) < 0.01 * BLOCK;
}
