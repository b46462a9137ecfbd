// A game for one player: a server and its client in one process.
#ifndef GAME_H
#define GAME_H

#include <voxrt.h>

#define HOTBAR_SLOTS 9
#define LAMP_SLOT 8

typedef struct {
    vxr_server *server;
    uint64_t client_id;
    vxr_clock *clock;
    vxr_client *client;
    // The client's copy of the world, which is the one to draw.
    vxr_world *world;
    // The textures of its resource packs, or NULL.
    vxr_resources *resources;
    // Set when the block table has changed, and when every mesh must be dropped.
    int has_new_blocks, has_new_world;
} Game;

// Ends the program with the cause if a call has failed.
void check(vxr_result result);

// With no path for a save, edits last until the program ends. With no seed, the save must have one.
void game_start(Game *game, const uint64_t *seed, const char *save_path, uint32_t radius);
// Loads resource packs, lowest first, and prints their problems.
void game_load_resources(Game *game, const vxr_resource_pack *packs, size_t count);
void game_frame(Game *game, double seconds, const vxr_input *input);
// What the client has to show. Its pointers hold until this is called again.
vxr_client_state game_state(Game *game);
void game_end(Game *game);

#endif
