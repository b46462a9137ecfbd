// A game in Unreal's space, which waits for the guest's answer to each of its frames.
#ifndef GAME_H
#define GAME_H

#include "check.h"

// The units in a block.
#define BLOCK 100.0
// One more than the greatest VXH_EVENT_, and than the greatest VXH_RENDER_.
#define KINDS 12

// The last event of a kind, with copies of its texts.
typedef struct kept_event {
    int count;
    vxh_event event;
    char name[256];
    char text[256];
} kept_event;

typedef struct game {
    vxh_host *host;
    vxh_frame frame;
    vxh_player player;
    vxh_entities around;
    kept_event events[KINDS];
    int render_counts[KINDS];
    // The last of each that has come. `mesh_bounds` is around all the vertices of a section.
    vxh_box mesh_bounds;
    vxh_box solid;
    vxh_lamp lamp;
    // Of the last overlay.
    uint32_t overlay_width;
    size_t overlay_opaque_pixels;
} game;

// Opens the bridge, and waits for a guest.
void start_game(game *it, const setup *given);
// Plays so many frames of one tick each.
void play(game *it, int ticks);
// Presses a control and releases it, and lets that take effect.
void tap(game *it, uint32_t control);
void look_at(game *it, vxh_vec3 point);
int is_near(vxh_vec3 one, vxh_vec3 other);

// A tick takes only milliseconds here, and an edit waits for the disk.
#define MOST_TICKS 10000

// Plays until a condition holds.
#define PLAY_UNTIL(it, condition)                                                        \
    do {                                                                                 \
        for (int waited = 0; waited < MOST_TICKS && !(condition); waited++) play(it, 1); \
        CHECK(condition);                                                                \
    } while (0)

#endif
