// A host in this process, for a guest to play in. It measures as voxrt does.
#ifndef HOST_H
#define HOST_H

#include <voxrt_host.h>

#include "check.h"

#define HOST_OK(call) check((call) == VXH_OK, #call, __FILE__, __LINE__)

typedef struct test_host {
    vxh_host *host;
    vxh_frame frame;
    vxh_player player;
    // The kinds of event that have come, one bit each.
    uint32_t kinds;
    // The last hit or message of the game's own, with copies of what it was lent.
    vxh_event event;
    char name[32], bytes[32];
    // The quads of the section at the origin.
    size_t quads;
} test_host;

void open_host(test_host *it, const char *bridge);
// Sends a floor whose top is at y = 0, and puts the player over it.
void send_level(test_host *it);
// Tells of a frame of one tick, and takes all that has come.
void run_frame(test_host *it);
// Presses a control and releases it.
void tap(test_host *it, uint32_t control);
int is_on_floor(const test_host *it);

#define HAS(kinds, kind) ((kinds) >> (kind)&1)
// Repeats a statement until a condition holds.
#define UNTIL(condition, statement)                                           \
    do {                                                                      \
        for (int tries = 0; tries < 2000 && !(condition); tries++) statement; \
        CHECK(condition);                                                     \
    } while (0)

#endif
