// A world that streams and saves itself. Each run puts one more lamp on top of a tower, and the
// feed of changes says which colliders a host would have to make again.
#include <stdio.h>
#include <stdlib.h>
#include <voxrt.h>

static void check(vxr_result result) {
    if (result != VXR_OK) {
        fprintf(stderr, "%s: %s\n", vxr_result_name(result), vxr_last_error());
        exit(1);
    }
}

static vxr_world *open_world(void) {
    vxr_source_def source = {.struct_size = sizeof source, .seed = 7};
    vxr_world *world;
    uint64_t viewer;
    check(vxr_storage_open_file("my-world.voxrt", 1, &source.storage));
    check(vxr_world_open(NULL, &source, &world));
    vxr_storage_free(source.storage); // the world keeps it open
    check(vxr_world_add_viewer(world, (vxr_vec3){0, 80, 0}, 2, 0, &viewer));
    check(vxr_world_update(world, NULL));
    return world;
}

static void add_a_lamp(vxr_world *world) {
    vxr_block_pos top = {0, 100, 0};
    vxr_block lamp, found;
    check(vxr_world_resolve_block(world, "glowstone", &lamp));
    while (check(vxr_world_get_block(world, top, &found)), found == lamp) top.y++;
    check(vxr_world_set_block(world, top, lamp, NULL));
    printf("a lamp at y = %d\n", top.y);
}

static void rebuild_collider(vxr_section_pos section) {
    printf("a new collider for section %d %d %d\n", section.x, section.y, section.z);
}

static void follow(vxr_feed *feed) {
    vxr_change changes[64];
    size_t count;
    do {
        check(vxr_feed_take(feed, changes, 64, sizeof *changes, &count));
        for (size_t at = 0; at < count; at++) {
            if (changes[at].kind != VXR_CHANGE_TABLE) rebuild_collider(changes[at].section);
        }
    } while (count == 64);
}

int main(void) {
    vxr_world *world = open_world();
    vxr_feed *feed;
    check(vxr_world_watch(world, &feed));
    add_a_lamp(world);
    follow(feed);
    vxr_feed_free(feed);
    check(vxr_world_flush(world));
    vxr_world_free(world);
    return 0;
}
