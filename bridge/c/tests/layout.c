// A change to one of these sizes is a change of the ABI.

#include "check.h"

// The struct has so many bytes of numbers, and so many pointers and lengths.
#define SIZE(type, bytes, pointers) CHECK(sizeof(type) == (bytes) + (pointers) * sizeof(void *))

void test_layout(void) {
    SIZE(vxh_vec3, 24, 0);
    SIZE(vxh_box, 48, 0);
    SIZE(vxh_rectangle, 16, 0);
    SIZE(vxh_space, 48, 0);
    SIZE(vxh_host_def, 72, 2);
    SIZE(vxh_frame, 96, 0);
    SIZE(vxh_player, 176, 0);
    SIZE(vxh_progress, 16, 0);
    SIZE(vxh_triangle, 80, 0);
    SIZE(vxh_mask, 88, 0);
    SIZE(vxh_collider_move, 88, 0);
    SIZE(vxh_actor, 48, 0);
    SIZE(vxh_event, 104, 4);
    SIZE(vxh_vertex, 32, 0);
    SIZE(vxh_batch, 8, 2);
    SIZE(vxh_lamp, 40, 0);
    SIZE(vxh_render, 72, 8);
    SIZE(vxh_entity, 72, 2);
    SIZE(vxh_crack, 56, 0);
    SIZE(vxh_entities, 8, 6);
    SIZE(vxh_overlay, 16, 4);
}
