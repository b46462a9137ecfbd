// voxrt: block storage, light, meshes and movement for any engine. MIT OR Apache-2.0.
//
// These rules hold for every call, unless its own comment says otherwise.
//
// Space.    Right-handed, +Y up, one unit a block, within 33,554,432 of the origin. Angles are
//           degrees: yaw 0 looks along +Z, yaw 90 along -X and pitch 90 down. A tick is 50 ms.
//           In an array of cells x changes fastest, then z, then y.
// Errors.   A call returns VXR_OK or a code; treat a code that you do not know as a failure.
//           vxr_last_error() names the cause. A failed call changes nothing and leaves its
//           outputs alone, except to report a needed size.
// Pointers. None may be NULL unless called optional. An array may be NULL if its length is 0.
//           Inputs are not kept after the call. Text is UTF-8 and ends with a NUL.
// Owners.   What a call hands you through a `T **` is yours: free it once, with its own _free
//           function, which also accepts NULL. Owners may be freed in any order.
// Ids.      Bodies, viewers and the like have 64-bit ids. None is 0 or is ever reused, and one
//           that no longer names anything gives VXR_ERROR_STALE_ID.
// Structs.  One that begins with struct_size may grow. Before passing it in either direction,
//           call its _init function, or if it has none, zero it and set struct_size to its
//           sizeof. Only that many bytes are touched, and the fields past them take their
//           defaults. Non-zero input past the fields that this release knows is refused with
//           VXR_ERROR_UNSUPPORTED. An array of such structs comes with a stride, its element's
//           sizeof, which stands for every struct_size in it. A _def may be NULL for the defaults.
// Lists.    A call with `out, capacity, count` sets *count to the length of the list. With NULL
//           and 0 it does only that; with too little room it gives VXR_ERROR_BUFFER_TOO_SHORT.
//           A _take_ call instead hands out as many as fit, and keeps the rest.
// Threads.  No thread starts unless a world's `threads` asks for it. Any object may be used from
//           any thread. Calls that take it as const may run together; any other must run alone,
//           and gives VXR_ERROR_BUSY if it does not. A callback runs on the calling thread, except
//           as vxr_source_def says, and must return: it may neither throw nor longjmp.

#ifndef VXR_VOXRT_H
#define VXR_VOXRT_H

// `cargo xtask header` makes this file from the sources in ffi/src. Edit those.

#include <stddef.h>
#include <stdint.h>

// The major version of this header. A program runs with any later release that has the same.
#define VXR_VERSION_MAJOR 0

// Its minor version.
#define VXR_VERSION_MINOR 1

// Its patch version.
#define VXR_VERSION_PATCH 0

// The side of a cell toward -Y. The six are numbered as in the game.
#define VXR_FACE_DOWN 0

// Toward +Y.
#define VXR_FACE_UP 1

// Toward -Z.
#define VXR_FACE_NORTH 2

// Toward +Z.
#define VXR_FACE_SOUTH 3

// Toward -X.
#define VXR_FACE_WEST 4

// Toward +X.
#define VXR_FACE_EAST 5

// No side, as for a quad at an angle.
#define VXR_FACE_NONE 6

// The cells in a section.
#define VXR_SECTION_VOLUME 4096

// Faces that are drawn first, with no blending.
#define VXR_LAYER_OPAQUE 0

// Faces that are drawn with texels of low alpha discarded.
#define VXR_LAYER_CUTOUT 1

// Faces that are drawn last, blended.
#define VXR_LAYER_TRANSLUCENT 2

// A block that holds no fluid.
#define VXR_FLUID_NONE 0

// One that holds water.
#define VXR_FLUID_WATER 1

// One that holds lava.
#define VXR_FLUID_LAVA 2

// An opaque cube of plain colour.
#define VXR_MATERIAL_MATTE 0

// One that is blended by its alpha, and lets light through.
#define VXR_MATERIAL_GLASS 1

// One that gives light of its own colour.
#define VXR_MATERIAL_EMISSIVE 2

// The shape that a player points at, which plants and torches have too.
#define VXR_SHAPE_OUTLINE 0

// The shape that stops bodies and arrows.
#define VXR_SHAPE_COLLISION 1

// A section that is not loaded is air, which suits a model or an editor.
#define VXR_ABSENT_AIR 0

// A section that is not loaded is unknown, which suits streaming: a read gives VXR_BLOCK_UNKNOWN,
// a body waits, light does not enter, and faces against it stay hidden.
#define VXR_ABSENT_UNKNOWN 1

// The sky height of a column in which nothing ends direct sky light.
#define VXR_OPEN_SKY -2147483648

// The cell at `position` has changed from `before` to `after`. Later releases may add kinds: pass
// over those that you do not know.
#define VXR_CHANGE_BLOCK 0

// Many cells of `section` may have changed: read it again.
#define VXR_CHANGE_SECTION 1

// `section` has come, also if an edit has made it: read it.
#define VXR_CHANGE_LOADED 2

// `section` has gone.
#define VXR_CHANGE_UNLOADED 3

// `block_count` states from `first_block` on were added to the table, or redefined.
#define VXR_CHANGE_TABLE 4

// Someone wrote, pasted or imported blocks. Only such changes are saved.
#define VXR_CAUSE_EDIT 0

// The world's source, or a host that streams by hand, loaded or unloaded a section.
#define VXR_CAUSE_SOURCE 1

// A pack was loaded. A section changes so if it holds a block that the pack has redefined.
#define VXR_CAUSE_PACK 2

// All light and all meshes are up to date.
#define VXR_UPDATE_DONE 0

// The budget is spent, and there is more to do.
#define VXR_UPDATE_OUT_OF_TIME 1

// The meshes that have not been taken are at their limit. Take them, and update again.
#define VXR_UPDATE_MESHES_FULL 2

// All that is left is in jobs that the host has taken, or waits for them.
#define VXR_UPDATE_WAITING_FOR_JOBS 3

// All that is left is for the source to read or to commit. Update again later.
#define VXR_UPDATE_WAITING_FOR_SOURCE 4

// Every corner has full sky light and no block light.
#define VXR_LIGHTING_NONE 0

// A face has the light of the cell in front of it.
#define VXR_LIGHTING_FLAT 1

// Each corner averages the four cells in front of it.
#define VXR_LIGHTING_SMOOTH 2

// The packed layout of four 32-bit words to a quad, which the shader snippets decode.
#define VXR_PACKED_PLAIN 1

// The same, and then a word for each corner with its block light in red, green and blue.
#define VXR_PACKED_COLOURED 2

// voxrt's own, and glTF's: right-handed, +Y up, counter-clockwise fronts, v running down.
#define VXR_CONVENTION_OPENGL 0

// The same with v running up.
#define VXR_CONVENTION_THREE_JS 1

// Right-handed, +Y up, clockwise fronts.
#define VXR_CONVENTION_GODOT 2

// Left-handed, +Y up, clockwise fronts, v running up. Z is negated.
#define VXR_CONVENTION_UNITY 3

// Left-handed, +Z up, counter-clockwise fronts. Y and Z are exchanged.
#define VXR_CONVENTION_UNREAL 4

// x, y and z in blocks. Components past an attribute's own are 0, or 1 in the fourth place.
#define VXR_ATTRIBUTE_POSITION 0

// x, y and z of unit length.
#define VXR_ATTRIBUTE_NORMAL 1

// u and v.
#define VXR_ATTRIBUTE_UV 2

// The block's linear colour and alpha.
#define VXR_ATTRIBUTE_COLOUR 3

// The same under daylight, with light and occlusion multiplied in, for an unlit material.
#define VXR_ATTRIBUTE_SHADED_COLOUR 4

// Sky light, block light and how open the corner is, each from 0 to 1.
#define VXR_ATTRIBUTE_LIGHT 5

// Block light in red, green and blue, each from 0 to 1.
#define VXR_ATTRIBUTE_LIGHT_COLOUR 6

// The texture index.
#define VXR_ATTRIBUTE_TEXTURE 7

// The tint index.
#define VXR_ATTRIBUTE_TINT 8

// Where a fluid's surface flows, along the two horizontal axes.
#define VXR_ATTRIBUTE_FLOW 9

// The block's id.
#define VXR_ATTRIBUTE_BLOCK 10

// A 32-bit float. Every format is little-endian, and values are rounded and clamped.
#define VXR_FORMAT_FLOAT32 0

// 0 to 1 in a byte.
#define VXR_FORMAT_UNORM8 1

// -1 to 1 in a byte.
#define VXR_FORMAT_SNORM8 2

// 0 to 1 in 16 bits.
#define VXR_FORMAT_UNORM16 3

// -1 to 1 in 16 bits.
#define VXR_FORMAT_SNORM16 4

// A whole number in a byte.
#define VXR_FORMAT_UINT8 5

// A whole number in 16 bits.
#define VXR_FORMAT_UINT16 6

// A whole number in 32 bits.
#define VXR_FORMAT_UINT32 7

// The cells in a section with one more on every side: 18 cubed.
#define VXR_PADDED_VOLUME 5832

// The movement of Java Edition 26.2, the default in every release.
#define VXR_RULES_JAVA_26_2 0

// That of 1.19.3.
#define VXR_RULES_JAVA_1_19_3 1

// A player who is 1.8 high.
#define VXR_POSE_STANDING 0

// 1.5 high.
#define VXR_POSE_CROUCHING 1

// 0.6 high. Out of water this is crawling.
#define VXR_POSE_SWIMMING 2

// 0.6 high.
#define VXR_POSE_GLIDING 3

// The ray met nothing.
#define VXR_HIT_NONE 0

// A block's shape.
#define VXR_HIT_BLOCK 1

// The fluid in a block, or the host's water.
#define VXR_HIT_FLUID 2

// One of the host's triangles or masks.
#define VXR_HIT_GEOMETRY 3

// A body.
#define VXR_HIT_BODY 4

// A cell that has not been loaded.
#define VXR_HIT_UNKNOWN 5

// The latest version of the generator. A seed and a version give the same blocks in every release.
#define VXR_TERRAIN_VERSION 1

// A Java Edition world, a folder of its regions or one .mca file.
#define VXR_FILE_JAVA_WORLD 0

// A MagicaVoxel scene.
#define VXR_FILE_VOX 1

// A Sponge schematic.
#define VXR_FILE_SCHEM 2

// An SQLite database, which may be a save.
#define VXR_FILE_SAVE 3

// The version of the messages between a server and a client.
#define VXR_PROTOCOL_VERSION 1

// A bit of `features`: the server sends its block packs.
#define VXR_FEATURE_DEFINITIONS 1

// A bit of `features`: the server sends the other bodies in view.
#define VXR_FEATURE_BODIES 2

// The hand that holds the selected slot of the hotbar, whose slots are 0 to 8.
#define VXR_HAND_MAIN 0

// The hand that holds VXR_SLOT_OFF_HAND.
#define VXR_HAND_OFF 1

// The slot of the off hand.
#define VXR_SLOT_OFF_HAND 9

// There is no event to take. Later releases may add kinds: pass over those that you do not know.
#define VXR_SERVER_NONE 0

// A player has joined `world`, or has come to it from another.
#define VXR_SERVER_ENTERED 1

// A connection has ended, for the reason `text`. Send its last messages before the next tick.
#define VXR_SERVER_LEFT 2

// A client has sent `bytes` of the game's own.
#define VXR_SERVER_CUSTOM 3

// A player starts on the block at `position`, which takes time to break. This and the kinds up to
// VXR_SERVER_CHANGE_WORLD are deeds, which the hook `allow` sees first.
#define VXR_SERVER_START_DIG 4

// It breaks `block` at `position`.
#define VXR_SERVER_BREAK 5

// It places `block` at `position`, with `hand`.
#define VXR_SERVER_PLACE 6

// It uses `item` with `hand`, on the `face` of `position` unless that is VXR_FACE_NONE.
#define VXR_SERVER_USE 7

// It lets go of `item` in `hand` after `ticks`. This cannot be refused.
#define VXR_SERVER_RELEASE 8

// It hits `body`.
#define VXR_SERVER_HIT 9

// It puts `item` in `slot`. `text` names the block that this places, if any.
#define VXR_SERVER_SET_ITEM 10

// It says `text` to everyone.
#define VXR_SERVER_CHAT 11

// It returns to the spawn.
#define VXR_SERVER_RESPAWN 12

// It goes to `destination`.
#define VXR_SERVER_CHANGE_WORLD 13

// A player's breaking or placing of `block` at `position` could not be saved, and has been undone.
// No client has seen it.
#define VXR_SERVER_UNDONE 14

// `world` has failed to load a column, to read a saved player or to commit, as `text` says.
#define VXR_SERVER_FAILED 15

// `world` refuses its players' edits, because its storage fails. They have been told.
#define VXR_SERVER_PAUSED 16

// `world` takes them again.
#define VXR_SERVER_RESUMED 17

// The button that breaks a block, or hits a body.
#define VXR_BUTTON_ATTACK 0

// The one that places a block, or uses an item.
#define VXR_BUTTON_USE 1

// The one that picks the block pointed at.
#define VXR_BUTTON_PICK 2

// An attempt goes ahead.
#define VXR_VERDICT_ALLOW 0

// It goes ahead, but the hand does not swing.
#define VXR_VERDICT_NO_SWING 1

// Nothing happens. For the main hand's use, the other hand is not tried.
#define VXR_VERDICT_CANCEL 2

// There is no event to take. Later releases may add kinds: pass over those that you do not know.
#define VXR_CLIENT_NONE 0

// The server has let the client in.
#define VXR_CLIENT_JOINED 1

// The connection has ended or was refused, for the reason `text`. Close it.
#define VXR_CLIENT_LEFT 2

// It is in another world, named `text`: drop every mesh.
#define VXR_CLIENT_ENTERED 3

// Blocks have been added to the table or redefined.
#define VXR_CLIENT_BLOCKS_CHANGED 4

// The player `name`, or if that is NULL the server, has said `text`. It is never markup.
#define VXR_CLIENT_CHAT 5

// The server has sent `bytes` of the game's own.
#define VXR_CLIENT_CUSTOM 6

// The server has put an item in `slot`.
#define VXR_CLIENT_ITEM_CHANGED 7

// The player has picked `block`. The host decides what that gives it.
#define VXR_CLIENT_PICKED 8

// The player has swung `hand`.
#define VXR_CLIENT_SWUNG 9

// The player has asked to break or to place a block at `position`.
#define VXR_CLIENT_EDIT_SENT 10

// The server has made or refused the edit at `position`, and the world shows which.
#define VXR_CLIENT_EDIT_ANSWERED 11

// The client has no body yet, or no connection.
#define VXR_PREDICTION_OFFLINE 0

// Its body moves by its own controls, ahead of the server.
#define VXR_PREDICTION_PREDICTED 1

// It waits for the sections around it, or for the definitions of their blocks.
#define VXR_PREDICTION_WAITING_WORLD 2

// It follows the server alone, which has left too many controls unanswered.
#define VXR_PREDICTION_SERVER 3

// A table of block states. It only grows, so an id stays valid. Whatever is made from a table
// takes a cheap copy, and does not see later changes to it.
typedef struct vxr_blocks vxr_blocks;

// Bytes that the library has made, such as a file or a message.
typedef struct vxr_bytes vxr_bytes;

// One player's side of a shared world: a copy of what it sees, and its predicted body.
typedef struct vxr_client vxr_client;

// A box of blocks apart from any world. It knows their names, so it can be pasted into any.
typedef struct vxr_clip vxr_clip;

// Turns the time between frames into whole ticks.
typedef struct vxr_clock vxr_clock;

// A reader of a world's changes. One that falls behind has them merged into one for each section.
typedef struct vxr_feed vxr_feed;

// The first light or the meshes of some sections. It holds a snapshot of all that it reads, so it
// can run on any thread while the world is edited.
typedef struct vxr_job vxr_job;

// A host's own vertex, and how quads become triangles for it.
typedef struct vxr_layout vxr_layout;

// The quads of a section or a batch, counted from its least corner. They are sorted by layer, and
// within each by facing.
typedef struct vxr_mesh vxr_mesh;

// The working memory for meshing a host's own arrays. Keep one for each thread.
typedef struct vxr_mesher vxr_mesher;

// A list of the pieces of a save. Each has a key, such as "column/3,-5/4", and bytes that every
// later release reads. A later record replaces one with the same key.
typedef struct vxr_records vxr_records;

// What an import brought into a world, and what it could not.
typedef struct vxr_report vxr_report;

// The working memory in which jobs run. Keep one for each thread.
typedef struct vxr_runner vxr_runner;

// Blocks and the host's geometry, for box queries and for bodies that the host keeps.
typedef struct vxr_scene vxr_scene;

// Owns worlds and the bodies in them, and keeps its clients in step. It opens no socket: carry its
// messages over anything that keeps them whole and, for the best play, in order.
typedef struct vxr_server vxr_server;

// Where records are kept: a file, memory, or the host's own store.
typedef struct vxr_storage vxr_storage;

// The terrain of one seed. It never changes, and any section of it generates alone.
typedef struct vxr_terrain vxr_terrain;

// Blocks, their light and their meshes, and the bodies that move among them.
typedef struct vxr_world vxr_world;

// VXR_OK, or one of the VXR_ERROR_ codes. Later releases may add codes.
typedef int32_t vxr_result;

// The text of a JSON block pack.
typedef struct vxr_pack {
  // What to report its mistakes under, such as its file's name.
  const char *name;
  const char *json;
} vxr_pack;

// The id of a block state in a table. In the built-in table it is the game's own.
typedef uint32_t vxr_block;

// 0 is false, and all else true. Results are 0 or 1.
typedef uint8_t vxr_bool;

// The facts about a block state.
typedef struct vxr_block_info {
  uint32_t struct_size;
  // A VXR_LAYER_ constant.
  uint32_t layer;
  // A VXR_FLUID_ constant.
  uint32_t fluid;
  // How long it takes to break: 0 for a flower, 1.5 for stone, infinite for bedrock.
  float hardness;
  // How much speed a body on it keeps: 0.6 for most blocks, 0.98 for ice.
  float friction;
  // Multiplies the speed of a body in or on it.
  float speed_factor;
  // Multiplies the speed of a jump from it.
  float jump_factor;
  // The share of a landing body's speed that it returns.
  float bounce;
  // The light that it gives, from 0 to 15.
  uint8_t emission;
  // The same in red, green and blue.
  uint8_t emission_colour[3];
  // The light that is lost on entering it, from 0 to 15.
  uint8_t opacity;
  // From 1 to 8 if it holds a fluid, whose surface is that many ninths high.
  uint8_t fluid_amount;
  vxr_bool is_air;
  // Whether it hides every face against it.
  vxr_bool is_opaque_cube;
  // Whether it has any collision box.
  vxr_bool collides;
  vxr_bool is_climbable;
  // Whether it stands in for a block that a file named and no pack has defined.
  vxr_bool is_placeholder;
  vxr_bool is_fluid_falling;
} vxr_block_info;

// A point or a direction, in blocks.
typedef struct vxr_vec3 {
  double x;
  double y;
  double z;
} vxr_vec3;

// A box anywhere in space, by its least and its greatest corner.
typedef struct vxr_box {
  struct vxr_vec3 min;
  struct vxr_vec3 max;
} vxr_box;

// One quad of a block's model, as for drawing an item.
typedef struct vxr_model_quad {
  uint32_t struct_size;
  // Counter-clockwise from the front, from the cell's least corner.
  float corners[4][3];
  // (0, 0) is the top left of the image.
  float uvs[4][2];
  float normal[3];
  // The VXR_FACE_ whose neighbour can hide it.
  uint32_t cull;
  // An index into the list of vxr_blocks_surfaces.
  uint32_t surface;
} vxr_model_quad;

// What a quad wears.
typedef struct vxr_surface {
  uint32_t struct_size;
  // For vxr_blocks_texture_name. 0 is none.
  uint32_t texture;
  // For vxr_blocks_tint_name. 0 is none.
  uint32_t tint;
  // Its average colour, tint included, in sRGB with alpha.
  uint8_t colour[4];
} vxr_surface;

// The choices that are made when a world is. Where `absent`, the height, `sky` or `fast_lava` is
// left at its default, a save or an import decides it.
typedef struct vxr_world_def {
  uint32_t struct_size;
  // A VXR_ABSENT_ constant. The default is air.
  uint32_t absent;
  // How many threads work in an update. The default, 1, starts none; 0 is one for each core.
  uint32_t threads;
  // How many sections one mesh covers along each axis: 1, the default, 2 or 4.
  uint32_t batch;
  // The lowest y that may hold a block, such as -64. All below is known air.
  int32_t min_y;
  // The highest, such as 319. If both are 0, the default, the height is unbounded.
  int32_t max_y;
  // Meshing pauses while those not yet taken would fill this many bytes as triangles. The
  // default is 1 GiB.
  uint64_t mesh_limit;
  // The bytes that blocks and light may fill. The default, 0, is no limit, or 1.5 GiB on 32 bits.
  uint64_t memory_limit;
  // Whether light is worked out. On by default.
  vxr_bool light;
  // Whether there is a sky. On by default.
  vxr_bool sky;
  // Whether block light is also kept in red, green and blue. Off by default.
  vxr_bool coloured_light;
  // Whether meshes are made. On by default; a server turns it off.
  vxr_bool meshing;
  // Whether the processor's vector instructions are used. On by default; no result depends on it.
  vxr_bool simd;
  // Whether lava's current is three times as strong, as in the Nether. Off by default.
  vxr_bool fast_lava;
  // Whether an edited section outlives vxr_world_unload_section. On by default; turn it off for
  // a world that mirrors blocks which the host keeps elsewhere.
  vxr_bool keep_edits;
  uint8_t reserved[1];
} vxr_world_def;

// Figures about a world.
typedef struct vxr_world_stats {
  uint32_t struct_size;
  // How many threads work in an update.
  uint32_t threads;
  // The loaded sections.
  uint64_t sections;
  // The bytes that it holds on the heap, apart from meshes and the block table.
  uint64_t memory_bytes;
  // The instructions in use, such as "avx2", "neon" or "off".
  char simd[16];
  // The lowest y that may hold a block.
  int32_t min_y;
  // The highest.
  int32_t max_y;
  // Whether it has sky light. For a client's world, the server decides.
  vxr_bool sky;
  // Whether its lava flows as in the Nether.
  vxr_bool fast_lava;
  // Whether its last commit has failed.
  vxr_bool save_fails;
  // Whether terrain lies under its edits.
  vxr_bool has_seed;
  uint8_t reserved[4];
  // The seed of that terrain.
  uint64_t seed;
  // The records that wait to be committed to its storage.
  uint64_t unsaved;
} vxr_world_stats;

// What goes into a mesh.
typedef struct vxr_mesh_def {
  uint32_t struct_size;
  // A VXR_LIGHTING_ constant. The default is smooth.
  uint32_t lighting;
  // Whether equal faces next to each other become one quad. On by default.
  vxr_bool merge;
  // Whether corners are shaded by the blocks around them. On by default.
  vxr_bool ambient_occlusion;
  uint8_t reserved[2];
} vxr_mesh_def;

// A cell, which spans x to x + 1, and likewise on the other axes.
typedef struct vxr_block_pos {
  int32_t x;
  int32_t y;
  int32_t z;
} vxr_block_pos;

// A block for a cell.
typedef struct vxr_edit {
  struct vxr_block_pos pos;
  vxr_block block;
} vxr_edit;

// The cells between two opposite corners, both included. In a result, `from` is the least.
typedef struct vxr_block_box {
  struct vxr_block_pos from;
  struct vxr_block_pos to;
} vxr_block_box;

// A section of 16 by 16 by 16 cells, counted in sections.
typedef struct vxr_section_pos {
  int32_t x;
  int32_t y;
  int32_t z;
} vxr_section_pos;

// A column of sections, counted in sections.
typedef struct vxr_column_pos {
  int32_t x;
  int32_t z;
} vxr_column_pos;

// One entry of a world's feed. The fields that its kind does not name are 0.
typedef struct vxr_change {
  uint32_t struct_size;
  // A VXR_CHANGE_ constant.
  uint32_t kind;
  // A VXR_CAUSE_ constant.
  uint32_t cause;
  // For every kind but VXR_CHANGE_TABLE.
  struct vxr_section_pos section;
  struct vxr_block_pos position;
  vxr_block before;
  vxr_block after;
  vxr_block first_block;
  uint32_t block_count;
} vxr_change;

// The light in a cell, each from 0 to 15.
typedef struct vxr_light {
  // From blocks that glow.
  uint8_t block;
  // From the sky, whatever the time of day.
  uint8_t sky;
} vxr_light;

// The light at a point, each value from 0 to 15.
typedef struct vxr_light_sample {
  uint32_t struct_size;
  float block;
  float sky;
  // The block light in red, green and blue, which are equal unless light is coloured.
  float colour[3];
} vxr_light_sample;

// A block that gives light.
typedef struct vxr_emitter {
  uint32_t struct_size;
  struct vxr_block_pos position;
  vxr_block block;
  // From 1 to 15.
  uint8_t level;
  // Its level in red, green and blue.
  uint8_t colour[3];
} vxr_emitter;

// What is seen has ax + by + cz + d >= 0, with x, y and z measured from the eye.
typedef struct vxr_plane {
  double a;
  double b;
  double c;
  double d;
} vxr_plane;

// What there is to know of a job.
typedef struct vxr_job_info {
  uint32_t struct_size;
  // Whether it follows a small edit, which a player waits to see.
  vxr_bool is_urgent;
  uint8_t reserved[3];
  // What to cancel it by.
  uint64_t ticket;
} vxr_job_info;

// How far loading has got, in sections.
typedef struct vxr_progress {
  uint32_t struct_size;
  // Those that viewers want, or if none wants any, those that are loaded.
  uint32_t wanted;
  // Those of them that are loaded.
  uint32_t loaded;
  // Those of them whose mesh is up to date. A section with nothing to draw counts.
  uint32_t published;
} vxr_progress;

// A run of items.
typedef struct vxr_range {
  uint32_t first;
  uint32_t count;
} vxr_range;

// A view of a mesh's quads, which holds until the mesh is freed.
typedef struct vxr_quads {
  uint32_t struct_size;
  // The mesh's section, or the least of its batch. Draw it at 16 times this.
  struct vxr_section_pos section;
  // The number of quads. With none, remove the section's old mesh.
  uint32_t count;
  // The quads of each VXR_LAYER_.
  struct vxr_range layers[3];
  // Those of each layer that look toward each VXR_FACE_, and last those at an angle.
  struct vxr_range facings[3][7];
  uint32_t reserved;
  // The quads in the layout VXR_PACKED_PLAIN, ready to upload.
  const uint32_t *words;
} vxr_quads;

// How quads become triangles. Every default is 0.
typedef struct vxr_triangle_def {
  uint32_t struct_size;
  // A VXR_CONVENTION_ constant.
  uint32_t convention;
  // How far opaque quads grow at each edge, in blocks, to close pinholes. 1/512 is enough.
  float overlap;
  // The number of rectangles in `atlas`.
  uint32_t atlas_count;
  // Four floats for each texture index: the u and v of its top left corner in an atlas, then of
  // its bottom right. A texture cannot repeat in an atlas, so merged quads are split again.
  const float *atlas;
} vxr_triangle_def;

// A view of one layer's triangles. Each quad has four vertices of its own and six indices.
typedef struct vxr_triangles {
  uint32_t struct_size;
  uint32_t vertex_count;
  uint32_t index_count;
  // The indices of the quads that look toward each VXR_FACE_, until they are sorted.
  struct vxr_range facings[7];
  uint32_t reserved;
  // 3 for each triangle.
  const uint32_t *indices;
  // 3 for each vertex, in blocks from the mesh's origin.
  const float *positions;
  // 3 for each vertex.
  const float *normals;
  // 2 for each vertex: one repeat for each block, or within the atlas.
  const float *uvs;
  // 4 for each vertex: the block's linear colour and alpha, with neither light nor occlusion.
  const float *colours;
  // 4 for each vertex: sky light, block light, how open the corner is, and 0. Full is 255.
  const uint8_t *light;
  // 4 for each vertex: block light in red, green and blue, and 0. NULL if all of it is white.
  const uint8_t *light_colours;
  // 1 for each vertex: its texture index.
  const uint32_t *textures;
  // 1 for each vertex: its tint index.
  const uint8_t *tints;
  // 2 for each vertex: where a fluid flows along the horizontal axes. Full is 127.
  const int8_t *flows;
} vxr_triangles;

// One attribute's place in a vertex.
typedef struct vxr_attribute {
  // A VXR_ATTRIBUTE_ constant.
  uint32_t attribute;
  // A VXR_FORMAT_ constant.
  uint32_t format;
  // From 1 to 4.
  uint32_t components;
  // Bytes from the start of the vertex.
  uint32_t offset;
} vxr_attribute;

// All that there is to a player, a mob or an item. A copy goes on exactly as the original does.
// A value that is out of range is refused, and the message names its field.
typedef struct vxr_body {
  uint32_t struct_size;
  // A VXR_RULES_ constant.
  uint32_t rules;
  // The centre of the feet.
  struct vxr_vec3 position;
  // In blocks per tick, at most 64 along each axis.
  struct vxr_vec3 velocity;
  float yaw;
  float pitch;
  // A VXR_POSE_ constant.
  uint32_t pose;
  // Along x and z, up to 16. Unless `has_own_size` is set, the three sizes are a player's in its
  // pose, and are only ever written.
  float width;
  float height;
  // Above the feet.
  float eye_height;
  // How far it has fallen, in blocks.
  double fall_distance;
  // The game's attributes, whose defaults are a player's: acceleration on the ground, 0.1.
  double movement_speed;
  // In blocks per tick squared, 0.08.
  double gravity;
  // The share of its speed that any impact returns, 0.
  double bounciness;
  // The speed of a jump, 0.42.
  float jump_strength;
  // The highest ledge that it walks up, 0.6.
  float step_height;
  // The share of its speed that it keeps while crouching, 0.3.
  float sneaking_speed;
  // How far slow ground is overcome, from 0 to 1.
  float movement_efficiency;
  // How far water is overcome, from 0 to 1.
  float water_movement_efficiency;
  // Scales what the ground takes of the speed, 1.
  float friction_modifier;
  // Scales what the air takes of the speed, 1.
  float air_drag_modifier;
  // Acceleration in flight, 0.05.
  float fly_speed;
  // How frozen it is; 140 halves its speed.
  uint32_t frozen_ticks;
  // The levels of its status effects: 0 is none, and 1 the weakest.
  uint16_t speed;
  uint16_t slowness;
  uint16_t jump_boost;
  uint16_t levitation;
  uint16_t slow_falling;
  uint16_t blindness;
  uint16_t dolphins_grace;
  // Whether it has the three sizes above in every pose, as a mob or an item does.
  vxr_bool has_own_size;
  vxr_bool on_ground;
  vxr_bool sprinting;
  vxr_bool swimming;
  vxr_bool flying;
  vxr_bool gliding;
  vxr_bool in_water;
  vxr_bool in_lava;
  vxr_bool eyes_in_water;
  // Whether jump was held on the last tick.
  vxr_bool jump_held;
  // Whether sneak was held on the last tick.
  vxr_bool sneak_held;
  // Whether a double tap of jump starts and ends flight.
  vxr_bool may_fly;
  // Whether it is too hungry to sprint.
  vxr_bool hungry;
  // Whether it wears leather boots, which walk on powder snow.
  vxr_bool snow_boots;
  // Whether it wears elytra.
  vxr_bool glider;
  uint8_t reserved[7];
  // The solver's own timers and flags. Leave them alone, and save a body by vxr_body_to_bytes.
  uint8_t memory[128];
} vxr_body;

// What a player holds during one tick. All zero is nothing held, and no turn.
typedef struct vxr_input {
  uint32_t struct_size;
  // From -1, back, to 1, ahead.
  float forward;
  // From -1, left, to 1, right.
  float strafe;
  // The yaw to turn to, if `has_yaw` is set. It is never wrapped.
  float yaw;
  // The pitch to turn to, from -90 to 90, if `has_pitch` is set.
  float pitch;
  vxr_bool has_yaw;
  vxr_bool has_pitch;
  // Jumps, swims up, climbs or flies up.
  vxr_bool jump;
  // Crouches, dives or flies down.
  vxr_bool sneak;
  // Starts a sprint, which goes on after this is let go.
  vxr_bool sprint;
  uint8_t reserved[3];
} vxr_input;

// What happened to a body in a tick.
typedef struct vxr_step_events {
  uint32_t struct_size;
  // The unknown section, if `waiting` is set.
  struct vxr_section_pos waiting_for;
  // The blocks that it fell, if `landed` is set.
  double fall;
  vxr_bool jumped;
  vxr_bool landed;
  vxr_bool hit_wall;
  vxr_bool hit_ceiling;
  vxr_bool entered_water;
  vxr_bool entered_lava;
  // The edge of the coordinate range stopped it.
  vxr_bool at_limit;
  // The tick needs a section that is unknown. The body has turned, and nothing else.
  vxr_bool waiting;
} vxr_step_events;

// A ray to cast. With its other fields 0, it stops at outlines and passes through fluids.
typedef struct vxr_ray {
  uint32_t struct_size;
  // The VXR_SHAPE_ of a block that stops it.
  uint32_t shape;
  struct vxr_vec3 origin;
  // Any length but zero will do.
  struct vxr_vec3 direction;
  // How far it goes, from 0 to 16,384 blocks.
  double reach;
  // Whether fluids stop it too.
  vxr_bool fluids;
  uint8_t reserved[7];
} vxr_ray;

// The first thing in a ray's way. On a miss every field is 0.
typedef struct vxr_ray_hit {
  uint32_t struct_size;
  // A VXR_HIT_ constant.
  uint32_t kind;
  // The block's own cell. For a triangle or a body, the cell just behind `point`.
  struct vxr_block_pos position;
  // The block. It is air for a body and for host geometry.
  vxr_block block;
  // Exactly where the ray ends.
  struct vxr_vec3 point;
  // The surface's unit normal, on the ray's side.
  struct vxr_vec3 normal;
  // From the origin to `point`.
  double distance;
  // The id of the body, if it is one.
  uint64_t body;
  // The VXR_FACE_ nearest to `normal`. A block placed here goes in the cell on that side.
  uint32_t face;
  // Whether the ray began inside. The distance is then 0.
  vxr_bool inside;
  uint8_t reserved[3];
} vxr_ray_hit;

// Gives the block in a cell of the host's own storage, or VXR_BLOCK_UNKNOWN if it is not loaded.
typedef vxr_block (*vxr_block_source)(void *userdata, int32_t x, int32_t y, int32_t z);

// Which of a cell's 8 by 8 by 8 parts are solid.
typedef struct vxr_cell_mask {
  // One for each eighth of the height, from the bottom. Bit x + 8z is set where solid.
  uint64_t layers[8];
  struct vxr_block_pos cell;
  uint32_t reserved;
} vxr_cell_mask;

// All the ground that is not blocks in a box of cells. With nothing in it, the box is known air.
typedef struct vxr_region {
  uint32_t struct_size;
  // Where absent sections are unknown, let it reach two cells below the ground.
  struct vxr_block_box cells;
  // The epoch in which it was made. A later one than the scene's begins that epoch.
  uint32_t epoch;
  // The corners of triangles, three each, which are solid from both sides.
  const struct vxr_vec3 *corners;
  size_t triangle_count;
  const struct vxr_cell_mask *masks;
  size_t mask_count;
  // The y of still water's surface in each column, with x changing fastest.
  const double *water;
  // The number of columns, or 0 for no water.
  size_t water_count;
} vxr_region;

// One thing that a box overlaps.
typedef struct vxr_overlap {
  uint32_t struct_size;
  // A VXR_HIT_ constant.
  uint32_t kind;
  struct vxr_block_pos position;
  // The block. It is air for host geometry.
  vxr_block block;
} vxr_overlap;

// How far a box can move.
typedef struct vxr_sweep {
  uint32_t struct_size;
  // Whether it was cut short along x, y and z.
  vxr_bool blocked[3];
  // Whether it starts in an unknown section, or was stopped by one.
  vxr_bool is_unknown;
  // The part of the motion that is free.
  struct vxr_vec3 motion;
  // That section.
  struct vxr_section_pos unknown;
  uint32_t reserved;
} vxr_sweep;

// Where something looks, in degrees.
typedef struct vxr_look {
  float yaw;
  float pitch;
} vxr_look;

// Is told how many of a Java world's chunks have been dealt with.
typedef void (*vxr_import_progress)(void *userdata, size_t done, size_t total);

// What to import of a Java world. Every default is 0.
typedef struct vxr_java_def {
  uint32_t struct_size;
  // If `has_area` is set, only the chunks that this passes through are read, at their whole height.
  struct vxr_block_box area;
  vxr_bool has_area;
  uint8_t reserved[3];
  // The most bytes that the import may take. 0 is 8 GiB, or 1 GiB on 32 bits.
  uint64_t memory_limit;
  // "overworld", "nether", "end" or "namespace:name". NULL is the overworld, or the only one.
  const char *dimension;
  // Optional. It is not called for bytes.
  vxr_import_progress progress;
  void *userdata;
} vxr_java_def;

// The figures of a report.
typedef struct vxr_report_info {
  uint32_t struct_size;
  // The cells that the file spans in the world. It is all 0 if the file held no chunk.
  struct vxr_block_box bounds;
  // The sections that the file held.
  uint32_t sections;
  // The blocks that the table lacked. They keep their names and act as plain cubes.
  uint32_t unknown_blocks;
  // The chunks and region files that could not be read, while the rest loaded.
  uint32_t skipped;
  // The chunks left out because the game had not finished generating them.
  uint32_t unfinished_chunks;
  // Whether the file's dimension has sky light. A world's own sky is chosen when it is made.
  vxr_bool has_sky;
  uint8_t reserved[3];
} vxr_report_info;

// How a world is written as .glb.
typedef struct vxr_glb_def {
  uint32_t struct_size;
  // How bright a place without any light is, from 0 to 1. The default is 0.1.
  float ambient;
  // If `has_origin` is set, the cell whose least corner becomes the file's origin. Otherwise
  // only a world that reaches over 8,192 blocks out is moved.
  struct vxr_block_pos origin;
  vxr_bool has_origin;
  uint8_t reserved[3];
} vxr_glb_def;

// A store of the host's own. Each function returns NULL, or why it failed, which becomes
// VXR_ERROR_IO. No two run at once, and none may call a storage or a world.
typedef struct vxr_storage_def {
  uint32_t struct_size;
  uint32_t reserved;
  void *userdata;
  // Adds to `found` the record with this key, if there is one.
  const char *(*get)(void *userdata, const char *key, struct vxr_records *found);
  // Adds to `found` every key that starts with `prefix`. The records need no value.
  const char *(*list)(void *userdata, const char *prefix, struct vxr_records *found);
  // Stores `puts` and removes the keys of `deletes`: all of them, or none. Once it has returned,
  // they must outlast a crash.
  const char *(*commit)(void *userdata,
                        const struct vxr_records *puts,
                        const struct vxr_records *deletes);
} vxr_storage_def;

// Writes the sections of a column from the height `bottom` up to but not including `top`, both
// counted in sections. `cells` has VXR_SECTION_VOLUME blocks for each, and starts as air. It must
// write the same each time, and returns NULL, or why it failed.
typedef const char *(*vxr_generate_fn)(void *userdata,
                                       struct vxr_column_pos column,
                                       int32_t bottom,
                                       int32_t top,
                                       vxr_block *cells);

// Hears of a failure to load or to save. It may not call the world.
typedef void (*vxr_error_fn)(void *userdata, vxr_result code, const char *message);

// Where a world gets its sections from, and puts its edits. With neither a seed nor `generate`,
// what lies under the edits is as the save says, and in a new save is air.
//
// The functions and `userdata` are kept, and must stay valid while the world lives. Unless the
// world's `threads` is 1, `generate` and the storage's functions run on a thread of the world's.
typedef struct vxr_source_def {
  uint32_t struct_size;
  // Says that `seed` is meant although it is 0.
  vxr_bool has_seed;
  uint8_t reserved[3];
  // The seed of the terrain. Unless the world is given a height, that is from -64 to 319.
  uint64_t seed;
  // Where edits are kept, which the world keeps alive. NULL is memory of its own.
  struct vxr_storage *storage;
  // A generator of the host's own in place of a seed, in a world of the same default height. It
  // is also asked for up to 256 sections above a view, for their shade.
  vxr_generate_fn generate;
  // Without it an update returns such failures, and a _free prints them to standard error.
  vxr_error_fn on_error;
  void *userdata;
} vxr_source_def;

// How a server treats its players.
typedef struct vxr_server_def {
  uint32_t struct_size;
  // The most players at once, by default 256.
  uint32_t max_players;
  // The greatest radius of a view, by default 64 sections.
  uint32_t max_radius;
  // The bytes of sections that each client is sent in a tick, by default 65,536.
  uint32_t bytes_per_tick;
  // How far from the eye a player acts, by default 5 blocks.
  double reach;
  // How fast a player digs: 1 is a bare hand. The default, 0, breaks any block at once.
  float mining_speed;
  // The VXR_FEATURE_ bits that it offers, by default all.
  uint32_t features;
  // The body of a new player, but for its position. NULL is a player who may fly.
  const struct vxr_body *body;
  // Whether a name belongs to the first token that it is used with. On by default; turn it off
  // if the hook `admit` proves who a player is.
  vxr_bool claim_names;
  uint8_t reserved[7];
} vxr_server_def;

// Something that has happened on a server. The fields that its kind does not name are 0.
typedef struct vxr_server_event {
  uint32_t struct_size;
  // A VXR_SERVER_ constant.
  uint32_t kind;
  // Whom it concerns.
  uint64_t client;
  // Where a player has entered or acted.
  uint64_t world;
  uint64_t destination;
  uint64_t body;
  uint64_t ticks;
  struct vxr_block_pos position;
  uint32_t face;
  vxr_block block;
  uint32_t hand;
  uint32_t slot;
  uint32_t item;
  const char *text;
  // The name of a player who has left, if it had joined.
  const char *name;
  const uint8_t *bytes;
  size_t size;
} vxr_server_event;

// A game's rules. Each function is optional, and may not call the server.
typedef struct vxr_server_hooks {
  uint32_t struct_size;
  uint32_t reserved;
  void *userdata;
  // Returns NULL to let a client in, or the reason that it is shown. `name` is free, or
  // belongs to `token`.
  const char *(*admit)(void *userdata,
                       uint64_t client,
                       const char *name,
                       uint64_t world,
                       const uint8_t *token,
                       size_t token_size);
  // Whether a player may do a deed that has passed the server's own checks.
  vxr_bool (*allow)(void *userdata, const struct vxr_server_event *deed);
  // Sees a player's body after each of its ticks, and may change it; a change that is out of
  // range is dropped. `world` may be read until the function returns.
  void (*after_step)(void *userdata,
                     uint64_t client,
                     const struct vxr_world *world,
                     struct vxr_body *body,
                     const struct vxr_step_events *events);
} vxr_server_hooks;

// What a server knows of a player.
typedef struct vxr_player_info {
  uint32_t struct_size;
  // Whether it has been sent all of its view.
  vxr_bool has_whole_view;
  uint8_t reserved[3];
  // The world that it is in.
  uint64_t world;
  // Its body in that world, which may be pushed or given effects there.
  uint64_t body;
  // The bytes that its connection has been given to send.
  uint64_t bytes_sent;
} vxr_player_info;

// What is in a slot. All zero is nothing.
typedef struct vxr_item {
  uint32_t struct_size;
  // The game's own number for it. voxrt only passes it on.
  uint32_t id;
  // The name of the block that using it places, or NULL. In a result it holds until the next
  // item is read from the same server or client.
  const char *block;
  // Whether it stays in use until the button is let go, as a bow does.
  vxr_bool sustained;
  uint8_t reserved[7];
} vxr_item;

// What a client asks of a server.
typedef struct vxr_client_def {
  uint32_t struct_size;
  // How far it sees, as in vxr_world_add_viewer. The default is 8.
  uint32_t radius;
  uint32_t vertical_radius;
  // The VXR_FEATURE_ bits that it offers, by default all.
  uint32_t features;
  // Whether edits show before the server confirms them. They are undone if it refuses.
  vxr_bool predict_edits;
  uint8_t reserved[7];
  // The name of the world to enter, or NULL for the server's first.
  const char *world;
  // What the server's hook is given to know the player by.
  const uint8_t *token;
  size_t token_size;
  // How its copy of a world is lit and meshed. The server decides the height, sky and lava.
  const struct vxr_world_def *world_def;
  // The blocks that it starts with, or NULL for the built-in ones.
  const struct vxr_blocks *blocks;
} vxr_client_def;

// What a player's hands are doing.
typedef struct vxr_hands {
  uint32_t struct_size;
  // The selected slot of the hotbar.
  uint32_t selected;
  // The cell that is being broken, to draw a crack on, if `is_digging` is set.
  struct vxr_block_pos dig_position;
  vxr_block dig_block;
  // From 0 to just under 1.
  float dig_progress;
  // The VXR_HAND_ whose item is in use, if `is_using` is set.
  uint32_t using_hand;
  vxr_bool is_digging;
  vxr_bool is_using;
  uint8_t reserved[2];
} vxr_hands;

// What sees a player's actions before they happen. Each function is optional, runs within a tick,
// and may not call the client.
typedef struct vxr_client_hooks {
  uint32_t struct_size;
  uint32_t reserved;
  void *userdata;
  // Sees each try at acting, with a VXR_BUTTON_ that is newly pressed or `held`, and returns a
  // VXR_VERDICT_. Any other number cancels.
  uint32_t (*attempt)(void *userdata,
                      uint32_t button,
                      uint32_t hand,
                      vxr_bool held,
                      const struct vxr_ray_hit *target);
  // Sees each step of a dig, with the progress that it would bring. If it returns 0, nothing is
  // sent, and the dig stays as it was.
  vxr_bool (*mining)(void *userdata,
                     const struct vxr_block_pos *position,
                     uint32_t face,
                     vxr_bool starts,
                     float progress);
} vxr_client_hooks;

// Something that has happened to a client. The fields that its kind does not name are 0.
typedef struct vxr_client_event {
  uint32_t struct_size;
  // A VXR_CLIENT_ constant.
  uint32_t kind;
  struct vxr_block_pos position;
  vxr_block block;
  uint32_t hand;
  uint32_t slot;
  const char *text;
  const char *name;
  const uint8_t *bytes;
  size_t size;
} vxr_client_event;

// Another body in view, where it should be drawn.
typedef struct vxr_other_body {
  uint32_t struct_size;
  // A VXR_POSE_ constant.
  uint32_t pose;
  // Its id in the server's world.
  uint64_t id;
  // Its feet.
  struct vxr_vec3 position;
  float yaw;
  float pitch;
  float width;
  float height;
  float eye_height;
  // Goes up by one, and wraps after 255, each time it swings a hand.
  uint32_t swings;
} vxr_other_body;

// Figures for a debug screen.
typedef struct vxr_client_stats {
  uint32_t struct_size;
  // A VXR_PREDICTION_ constant.
  uint32_t prediction;
  // The id of its body in the server's world.
  uint64_t body;
  // The server's latest tick.
  uint64_t tick;
  // How many batches of the world have arrived since the stream last started.
  uint64_t revision;
  // How often the server has differed from the prediction.
  uint64_t corrections;
  // What is left of the corrections on screen, in blocks.
  double correction;
  // How often a gap has made the stream start again.
  uint64_t resyncs;
  uint64_t bytes_received;
  // Rises when the body's history is cleared.
  uint32_t epoch;
  // The controls that the server has yet to answer.
  uint32_t pending_inputs;
  // The VXR_FEATURE_ bits that both sides have.
  uint32_t features;
  // The players in its world, its own included.
  uint32_t players;
  // The server's worlds.
  uint32_t worlds;
  uint32_t reserved;
} vxr_client_stats;

// The call did what was asked.
#define VXR_OK 0

// A pointer that is needed is NULL.
#define VXR_ERROR_NULL_POINTER 1

// A number, a constant, a length or a struct_size cannot be used.
#define VXR_ERROR_INVALID_ARGUMENT 2

// An output has too little room.
#define VXR_ERROR_BUFFER_TOO_SHORT 3

// A field, a version or a kind of file is not one that this release knows.
#define VXR_ERROR_UNSUPPORTED 4

// An id names something that has been removed, or never was.
#define VXR_ERROR_STALE_ID 5

// The block table has no such name or id.
#define VXR_ERROR_UNKNOWN_BLOCK 6

// A block pack has a mistake.
#define VXR_ERROR_BAD_PACK 7

// A cell is outside the coordinate range or the world's height.
#define VXR_ERROR_OUT_OF_RANGE 8

// The call needs a section that is unknown, or light that has not been worked out.
#define VXR_ERROR_NOT_LOADED 9

// The input is past a limit on size.
#define VXR_ERROR_TOO_LARGE 10

// The world would pass its memory limit.
#define VXR_ERROR_MEMORY_LIMIT 11

// A file could not be read or written.
#define VXR_ERROR_IO 12

// Bytes are cut short or damaged.
#define VXR_ERROR_DAMAGED 13

// Another thread, or the call that is running this callback, is using the object.
#define VXR_ERROR_BUSY 14

// A bug in voxrt. An object that was being changed refuses everything but its _free.
#define VXR_ERROR_PANIC 15

// The other side sent what the protocol does not allow. The connection has ended.
#define VXR_ERROR_PROTOCOL 16

// The client is not in a world.
#define VXR_ERROR_NOT_JOINED 17

// Writing would destroy what another world has saved.
#define VXR_ERROR_REFUSED 18

// Air, in every table.
#define VXR_BLOCK_AIR 0

// What a read gives for a cell that has not been loaded. It cannot be stored.
#define VXR_BLOCK_UNKNOWN 4294967295

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The name of a code, such as "VXR_ERROR_STALE_ID". It is never NULL, and never expires.
const char *vxr_result_name(vxr_result result);

// Why the last call that failed on this thread did so, in words. It is never NULL, and holds until
// another call fails on this thread.
const char *vxr_last_error(void);

// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
uint32_t vxr_version(void);

// Where the bytes lie and how many they are. They hold until `bytes` is freed.
vxr_result vxr_bytes_view(const struct vxr_bytes *bytes, const uint8_t **data, size_t *size);

// Frees bytes.
void vxr_bytes_free(struct vxr_bytes *bytes);

// Makes a table with the pack java-26.2: every state of that version, under the game's names.
vxr_result vxr_blocks_new_builtin(struct vxr_blocks **blocks);

// Makes a table that holds only air.
vxr_result vxr_blocks_new(struct vxr_blocks **blocks);

// Frees a table.
void vxr_blocks_free(struct vxr_blocks *blocks);

// Adds the blocks of packs, and redefines those that the table has. Each pack may use the shapes
// and kinds of those before it. A mistake gives VXR_ERROR_BAD_PACK, with its line and key.
vxr_result vxr_blocks_load_packs(struct vxr_blocks *blocks,
                                 const struct vxr_pack *packs,
                                 size_t count);

// Makes a cheap copy of a table as it is now.
vxr_result vxr_blocks_copy(const struct vxr_blocks *blocks, struct vxr_blocks **copy);

// Lists the states that packs have redefined since `earlier` was copied from this table. A host
// with its own storage must light and mesh again whatever holds them.
vxr_result vxr_blocks_redefined(const struct vxr_blocks *blocks,
                                const struct vxr_blocks *earlier,
                                vxr_block *out,
                                size_t capacity,
                                size_t *count);

// The id of a cube of one sRGB colour, 0xRRGGBBAA, which is added if it is new. `material` is a
// VXR_MATERIAL_ constant, and `level`, from 0 to 15, the light that an emissive one gives.
vxr_result vxr_blocks_add_colour(struct vxr_blocks *blocks,
                                 uint32_t rgba,
                                 uint32_t material,
                                 uint32_t level,
                                 vxr_block *block);

// The id of a state such as "stone" or "minecraft:oak_slab[type=top]". A property that is left
// out takes its default. VXR_ERROR_UNKNOWN_BLOCK comes with the nearest name that there is.
vxr_result vxr_blocks_id(const struct vxr_blocks *blocks, const char *name, vxr_block *block);

// The number of states. Their ids count up from 0.
vxr_result vxr_blocks_count(const struct vxr_blocks *blocks, size_t *count);

// The name of a state with all of its properties, as a list of bytes that includes the NUL.
vxr_result vxr_blocks_name(const struct vxr_blocks *blocks,
                           vxr_block block,
                           char *out,
                           size_t capacity,
                           size_t *count);

// The facts about a state.
vxr_result vxr_blocks_info(const struct vxr_blocks *blocks,
                           vxr_block block,
                           struct vxr_block_info *info);

// Lists the boxes of a state's VXR_SHAPE_, from the least corner of its cell.
vxr_result vxr_blocks_shape(const struct vxr_blocks *blocks,
                            vxr_block block,
                            uint32_t shape,
                            struct vxr_box *out,
                            size_t capacity,
                            size_t *count);

// Lists the quads of a state's model. A fluid's surface is no part of it.
vxr_result vxr_blocks_model(const struct vxr_blocks *blocks,
                            vxr_block block,
                            struct vxr_model_quad *out,
                            size_t capacity,
                            size_t stride,
                            size_t *count);

// Lists what a state's quads wear: top, side, bottom, front and detail.
vxr_result vxr_blocks_surfaces(const struct vxr_blocks *blocks,
                               vxr_block block,
                               struct vxr_surface *out,
                               size_t capacity,
                               size_t stride,
                               size_t *count);

// The number of texture names and of tint names. Either output is optional.
vxr_result vxr_blocks_name_counts(const struct vxr_blocks *blocks, size_t *textures, size_t *tints);

// The name that a texture index stands for, as vxr_blocks_name gives one. The first is empty.
vxr_result vxr_blocks_texture_name(const struct vxr_blocks *blocks,
                                   uint32_t index,
                                   char *out,
                                   size_t capacity,
                                   size_t *count);

// The name that a tint index stands for, such as "grass". The first is empty.
vxr_result vxr_blocks_tint_name(const struct vxr_blocks *blocks,
                                uint32_t index,
                                char *out,
                                size_t capacity,
                                size_t *count);

// Makes the table that the shader snippets read: the texels of an RGBA32UI texture that is 1,024
// wide, so 16,384 bytes to a row. Make it again when the block table has changed.
vxr_result vxr_blocks_shader_table(const struct vxr_blocks *blocks, struct vxr_bytes **texels);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_world_def_init(struct vxr_world_def *def, size_t size);

// Makes an empty world with the built-in blocks.
vxr_result vxr_world_new(const struct vxr_world_def *def, struct vxr_world **world);

// Makes an empty world with a copy of a block table.
vxr_result vxr_world_new_with_blocks(const struct vxr_world_def *def,
                                     const struct vxr_blocks *blocks,
                                     struct vxr_world **world);

// Frees a world and its bodies, and lets its threads end. Meshes and jobs outlive it. A world with
// a source first commits what is left; vxr_world_close also returns how that went.
void vxr_world_free(struct vxr_world *world);

// Figures about a world.
vxr_result vxr_world_get_stats(const struct vxr_world *world, struct vxr_world_stats *stats);

// Makes a cheap copy of the world's block table as it is now.
vxr_result vxr_world_blocks(const struct vxr_world *world, struct vxr_blocks **blocks);

// As vxr_blocks_id, but a colour such as "#ff8800" is added to the world's table if it is new.
vxr_result vxr_world_resolve_block(struct vxr_world *world, const char *name, vxr_block *block);

// The id for a name from a save or another version of the game. A state that the table lacks gets a
// placeholder, which keeps the name. It acts as the nearest state of its block, or as a plain cube.
vxr_result vxr_world_resolve_saved_block(struct vxr_world *world,
                                         const char *name,
                                         vxr_block *block);

// As vxr_blocks_add_colour, for the world's table.
vxr_result vxr_world_add_colour(struct vxr_world *world,
                                uint32_t rgba,
                                uint32_t material,
                                uint32_t level,
                                vxr_block *block);

// As vxr_blocks_load_packs, for the world's table. Whatever holds a block that is redefined is
// lit and meshed again.
vxr_result vxr_world_load_packs(struct vxr_world *world,
                                const struct vxr_pack *packs,
                                size_t count);

// Changes what goes into a mesh, and has every mesh made again.
vxr_result vxr_world_set_mesh_options(struct vxr_world *world, const struct vxr_mesh_def *def);

// Puts a block in a cell. `old`, which is optional, gets the block that was there. Like every
// change it only takes note: light and meshes follow in the next update.
vxr_result vxr_world_set_block(struct vxr_world *world,
                               struct vxr_block_pos pos,
                               vxr_block block,
                               vxr_block *old);

// Makes many edits in order: all of them, or on an error none.
vxr_result vxr_world_set_blocks(struct vxr_world *world,
                                const struct vxr_edit *edits,
                                size_t count);

// Puts a block in every cell between two corners, both included. Its cost follows the box's
// sections and not its cells. A box of over 2048 cubed gives VXR_ERROR_TOO_LARGE.
vxr_result vxr_world_fill(struct vxr_world *world,
                          struct vxr_block_pos from,
                          struct vxr_block_pos to,
                          vxr_block block);

// Writes a box from an array with one block for each of its cells.
vxr_result vxr_world_write_blocks(struct vxr_world *world,
                                  struct vxr_block_box area,
                                  const vxr_block *blocks,
                                  size_t count);

// Loads a section of VXR_SECTION_VOLUME blocks, in place of any that is loaded. If an edited one
// was unloaded there, that comes back instead. In a world from vxr_world_open this is an edit.
vxr_result vxr_world_load_section(struct vxr_world *world,
                                  struct vxr_section_pos pos,
                                  const vxr_block *blocks,
                                  size_t count);

// Loads a section from a palette and VXR_SECTION_VOLUME indices into it.
vxr_result vxr_world_load_palette_section(struct vxr_world *world,
                                          struct vxr_section_pos pos,
                                          const vxr_block *palette,
                                          size_t palette_count,
                                          const uint16_t *indices,
                                          size_t index_count);

// Loads a section from a palette and the longs in which Java Edition has packed its indices since
// 1.16. A palette of one block needs no longs.
vxr_result vxr_world_load_packed_section(struct vxr_world *world,
                                         struct vxr_section_pos pos,
                                         const vxr_block *palette,
                                         size_t palette_count,
                                         const uint64_t *longs,
                                         size_t long_count);

// Unloads a section, which is then air or unknown. That deletes no edit: the world keeps an edited
// section, saves it, and brings it back when it is next loaded, or where absent sections are air,
// edited. `was_loaded` is optional.
vxr_result vxr_world_unload_section(struct vxr_world *world,
                                    struct vxr_section_pos pos,
                                    vxr_bool *was_loaded);

// Says where the sky ends in the unknown sections of a column. Each of the 256 heights, at
// x + 16z, is the y of the lowest cell under open sky, or VXR_OPEN_SKY.
vxr_result vxr_world_set_sky_heights(struct vxr_world *world,
                                     struct vxr_column_pos column,
                                     const int32_t *heights,
                                     size_t count);

// Lets go of what is known of the sky in a column's unloaded sections. The world does so by itself
// for a column that its viewers have left, so this is for a host that has none.
vxr_result vxr_world_forget_sky_heights(struct vxr_world *world, struct vxr_column_pos column);

// Copies the blocks between two corners, both included, all of which must be known.
vxr_result vxr_world_copy(const struct vxr_world *world,
                          struct vxr_block_pos from,
                          struct vxr_block_pos to,
                          struct vxr_clip **clip);

// Pastes a clip with its least corner at `at`, air included. Pasting it where it came from undoes
// what was done there since.
vxr_result vxr_world_paste(struct vxr_world *world,
                           const struct vxr_clip *clip,
                           struct vxr_block_pos at);

// As vxr_world_paste, but where the clip has air, the world stays as it is.
vxr_result vxr_world_overlay(struct vxr_world *world,
                             const struct vxr_clip *clip,
                             struct vxr_block_pos at);

// Where a clip was copied from.
vxr_result vxr_clip_bounds(const struct vxr_clip *clip, struct vxr_block_box *bounds);

// Frees a clip.
void vxr_clip_free(struct vxr_clip *clip);

// Starts a reader of all that changes from now on.
vxr_result vxr_world_watch(const struct vxr_world *world, struct vxr_feed **feed);

// Takes changes, in order. Take them until fewer come than there is room for, before the world
// changes again: applied to a copy of the world, they then make it equal to the world.
vxr_result vxr_feed_take(struct vxr_feed *feed,
                         struct vxr_change *out,
                         size_t capacity,
                         size_t stride,
                         size_t *count);

// Ends a reader.
void vxr_feed_free(struct vxr_feed *feed);

// The block in a cell, or VXR_BLOCK_UNKNOWN if its section is unknown.
vxr_result vxr_world_get_block(const struct vxr_world *world,
                               struct vxr_block_pos pos,
                               vxr_block *block);

// Reads the blocks of a box. `out` needs room for each of its cells.
vxr_result vxr_world_read_blocks(const struct vxr_world *world,
                                 struct vxr_block_box area,
                                 vxr_block *out,
                                 size_t capacity);

// Lists the loaded sections, sorted.
vxr_result vxr_world_sections(const struct vxr_world *world,
                              struct vxr_section_pos *out,
                              size_t capacity,
                              size_t *count);

// Whether a section is loaded.
vxr_result vxr_world_has_section(const struct vxr_world *world,
                                 struct vxr_section_pos pos,
                                 vxr_bool *is_loaded);

// The smallest box of whole sections that holds every block but air. If there is no such block,
// `found` is 0 and `bounds` is left alone.
vxr_result vxr_world_bounds(const struct vxr_world *world,
                            struct vxr_block_box *bounds,
                            vxr_bool *found);

// The light in a cell. It gives VXR_ERROR_NOT_LOADED if the cell is unknown or not yet lit.
vxr_result vxr_world_get_light(const struct vxr_world *world,
                               struct vxr_block_pos pos,
                               struct vxr_light *light);

// The block light in a cell as 0x00RRGGBB, each from 0 to 15. It fails as vxr_world_get_light does.
vxr_result vxr_world_get_light_colour(const struct vxr_world *world,
                                      struct vxr_block_pos pos,
                                      uint32_t *rgb);

// The light at any point, blended as on a mesh, to light an actor by. It fails likewise.
vxr_result vxr_world_sample_light(const struct vxr_world *world,
                                  struct vxr_vec3 point,
                                  struct vxr_light_sample *sample);

// Reads the light of a box. `out` needs room for each of its cells. Those that are unknown or not
// yet lit read as dark, and then the optional `is_complete` is 0.
vxr_result vxr_world_read_light(const struct vxr_world *world,
                                struct vxr_block_box area,
                                struct vxr_light *out,
                                size_t capacity,
                                vxr_bool *is_complete);

// Reads a column's 256 sky heights, as vxr_world_set_sky_heights takes them.
vxr_result vxr_world_sky_heights(struct vxr_world *world,
                                 struct vxr_column_pos column,
                                 int32_t *out,
                                 size_t capacity);

// Lists a section's collision as few boxes, from its least corner, for a host's own physics.
vxr_result vxr_world_collision_boxes(const struct vxr_world *world,
                                     struct vxr_section_pos pos,
                                     struct vxr_box *out,
                                     size_t capacity,
                                     size_t *count);

// Lists the blocks of a section that give light, for a host's own lights.
vxr_result vxr_world_emitters(const struct vxr_world *world,
                              struct vxr_section_pos pos,
                              struct vxr_emitter *out,
                              size_t capacity,
                              size_t stride,
                              size_t *count);

// Which sides of a section can be seen from which: bit 6 * from + to, by VXR_FACE_ constants.
vxr_result vxr_world_visibility(const struct vxr_world *world,
                                struct vxr_section_pos pos,
                                uint64_t *bits);

// Lists the sections, or batches, whose meshes may be seen from an eye, nearest first. Caves that
// are closed off are left out, and nothing that can be seen ever is. `radius` counts sections, up
// to 128. With no planes, such as those of a frustum, the eye sees all around.
vxr_result vxr_world_visible_sections(struct vxr_world *world,
                                      struct vxr_vec3 eye,
                                      uint32_t radius,
                                      const struct vxr_plane *planes,
                                      size_t plane_count,
                                      struct vxr_section_pos *out,
                                      size_t capacity,
                                      size_t *count);

// Brings all light and then all meshes up to date. A world from vxr_world_open first loads all that
// its viewers want, commits its edits, and unloads what is left behind. The optional `status` gets
// a VXR_UPDATE_ constant. After VXR_ERROR_MEMORY_LIMIT, or a failure of the source to load or to
// save, what was done stays done, and the world can go on.
vxr_result vxr_world_update(struct vxr_world *world, uint32_t *status);

// Does as much of an update as fits in a time: small edits first, then what is nearest to a
// viewer. It always does something, and may overrun by a millisecond or two.
vxr_result vxr_world_update_for(struct vxr_world *world, double seconds, uint32_t *status);

// Does only the source's part of vxr_world_update_for, for a host that takes light and meshes as
// jobs.
vxr_result vxr_world_update_source(struct vxr_world *world, double seconds, uint32_t *status);

// Brings all light up to date, and leaves the meshes to a later update.
vxr_result vxr_world_update_light(struct vxr_world *world);

// Takes meshes that have changed, those of small edits first. Each replaces the last one that its
// section had, and one with no quads removes it.
vxr_result vxr_world_take_meshes(struct vxr_world *world,
                                 struct vxr_mesh **out,
                                 size_t capacity,
                                 size_t *count);

// Has every mesh made and given again, as when a host has lost its buffers.
vxr_result vxr_world_remesh(struct vxr_world *world);

// Takes jobs to run in place of an update, the most pressing first. Each must be finished or
// cancelled, and then freed; more may then be ready.
vxr_result vxr_world_take_jobs(struct vxr_world *world,
                               struct vxr_job **out,
                               size_t capacity,
                               size_t *count);

// Takes in the result of a job that has been run. Whatever has changed since the job was taken is
// dropped from it, for a newer job to do.
vxr_result vxr_world_finish_job(struct vxr_world *world, struct vxr_job *job);

// Takes in a result that vxr_runner_run_bytes made.
vxr_result vxr_world_finish_job_bytes(struct vxr_world *world, const uint8_t *result, size_t size);

// Takes back a job that will not be finished, so that its work is handed out again.
vxr_result vxr_world_cancel_job(struct vxr_world *world, uint64_t ticket);

// A job's ticket and urgency.
vxr_result vxr_job_get_info(const struct vxr_job *job, struct vxr_job_info *info);

// Lists the sections that a job lights or meshes.
vxr_result vxr_job_sections(const struct vxr_job *job,
                            struct vxr_section_pos *out,
                            size_t capacity,
                            size_t *count);

// Makes bytes of a whole job, for vxr_runner_run_bytes in another process of the same release.
vxr_result vxr_job_to_bytes(const struct vxr_job *job, struct vxr_bytes **bytes);

// Frees a job. That neither finishes nor cancels it.
void vxr_job_free(struct vxr_job *job);

// Makes a runner.
vxr_result vxr_runner_new(struct vxr_runner **runner);

// Does a job's work on the calling thread, and keeps the result in the job. It needs no world.
vxr_result vxr_runner_run(struct vxr_runner *runner, struct vxr_job *job);

// Runs what vxr_job_to_bytes made, and makes bytes for vxr_world_finish_job_bytes.
vxr_result vxr_runner_run_bytes(struct vxr_runner *runner,
                                const uint8_t *job,
                                size_t size,
                                struct vxr_bytes **result);

// Frees a runner.
void vxr_runner_free(struct vxr_runner *runner);

// Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
// Each radius counts sections, from 2 to 64. A `vertical_radius` of 0 is the world's whole height,
// or `radius` where that is over 256 sections. With both 0, the viewer wants nothing.
vxr_result vxr_world_add_viewer(struct vxr_world *world,
                                struct vxr_vec3 position,
                                uint32_t radius,
                                uint32_t vertical_radius,
                                uint64_t *viewer);

// Moves a viewer. Its view follows once it is two sections off, so pacing over a border loads nothing.
vxr_result vxr_world_move_viewer(struct vxr_world *world,
                                 uint64_t viewer,
                                 struct vxr_vec3 position);

// Changes how far a viewer sees.
vxr_result vxr_world_set_view(struct vxr_world *world,
                              uint64_t viewer,
                              uint32_t radius,
                              uint32_t vertical_radius);

// Removes a viewer. What only it wanted becomes unwanted.
vxr_result vxr_world_remove_viewer(struct vxr_world *world, uint64_t viewer);

// Takes sections that have come into view and are not loaded, for the host to supply. Each is
// given once: the nearest columns first, and each from the top down. A world from
// vxr_world_open supplies itself, and gives none.
vxr_result vxr_world_take_wanted(struct vxr_world *world,
                                 struct vxr_section_pos *out,
                                 size_t capacity,
                                 size_t *count);

// Takes sections that were wanted and are now in no view, for the host to unload.
vxr_result vxr_world_take_unwanted(struct vxr_world *world,
                                   struct vxr_section_pos *out,
                                   size_t capacity,
                                   size_t *count);

// Whether a section is in some view. One that arrives late may no longer be.
vxr_result vxr_world_is_wanted(const struct vxr_world *world,
                               struct vxr_section_pos pos,
                               vxr_bool *is_wanted);

// Figures for a loading screen. Its cost follows the sections in view.
vxr_result vxr_world_progress(struct vxr_world *world, struct vxr_progress *progress);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_mesh_def_init(struct vxr_mesh_def *def, size_t size);

// A mesh's section and its packed quads, with nothing copied.
vxr_result vxr_mesh_quads(const struct vxr_mesh *mesh, struct vxr_quads *quads);

// Lists the words of all quads in a VXR_PACKED_ layout.
vxr_result vxr_mesh_words(const struct vxr_mesh *mesh,
                          uint32_t layout,
                          uint32_t *out,
                          size_t capacity,
                          size_t *count);

// Lists the numbers of the translucent quads in the order to draw them in, the farthest from `eye`
// first. `eye` is in voxrt's axes, from the mesh's least corner.
vxr_result vxr_mesh_translucent_order(const struct vxr_mesh *mesh,
                                      struct vxr_vec3 eye,
                                      uint32_t *out,
                                      size_t capacity,
                                      size_t *count);

// A hash of a mesh's place and its quads, the same on every target within a release, and 0 if it
// is empty. Its sum over a world's meshes is the mesh_hash that the command voxrt prints.
vxr_result vxr_mesh_digest(const struct vxr_mesh *mesh, uint64_t *digest);

// Frees a mesh, which ends every view of it.
void vxr_mesh_free(struct vxr_mesh *mesh);

// GLSL (3.30, or ES 3.00) that decodes a packed quad in a vertex shader. It never expires.
const char *vxr_glsl(void);

// The same in WGSL.
const char *vxr_wgsl(void);

// How bright a corner is in daylight, as a factor on its linear colour, for a light level from 0
// to 15, an occlusion from 0 to 3, and the y of its normal.
float vxr_brightness(float level, float occlusion, float normal_y);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_triangle_def_init(struct vxr_triangle_def *def, size_t size);

// Makes a mesh's triangles by other choices than the defaults, which ends earlier views of them.
vxr_result vxr_mesh_triangulate(struct vxr_mesh *mesh, const struct vxr_triangle_def *def);

// The triangles of a VXR_LAYER_, which are made on first use. The view holds until the mesh is
// triangulated again or freed. An array with nothing in it is NULL.
vxr_result vxr_mesh_triangles(struct vxr_mesh *mesh,
                              uint32_t layer,
                              struct vxr_triangles *triangles);

// Reorders the indices of the translucent triangles, the farthest from `eye` first; take their
// view again afterwards. `eye` is in the same space as their positions.
vxr_result vxr_mesh_sort_triangles(struct vxr_mesh *mesh, struct vxr_vec3 eye);

// Converts a point or a direction to an engine's axes, or back: the same call does both.
vxr_result vxr_convention_vector(uint32_t convention, struct vxr_vec3 vector, struct vxr_vec3 *out);

// Converts a cell likewise. On either side it is named by its least corner.
vxr_result vxr_convention_cell(uint32_t convention,
                               struct vxr_block_pos cell,
                               struct vxr_block_pos *out);

// Where an engine must place the mesh of a section.
vxr_result vxr_convention_section_origin(uint32_t convention,
                                         struct vxr_section_pos section,
                                         struct vxr_vec3 *out);

// Makes a layout whose vertices start `vertex_size` bytes apart, at most 2,048. Its attributes
// must fit in that, and may not overlap.
vxr_result vxr_layout_new(const struct vxr_triangle_def *def,
                          size_t vertex_size,
                          const struct vxr_attribute *attributes,
                          size_t count,
                          struct vxr_layout **layout);

// Writes a VXR_LAYER_ of a mesh, with 4 vertices and 6 indices for each of `*quads`. With no room
// in either buffer it only counts. Bytes that belong to no attribute are left alone.
vxr_result vxr_layout_fill(const struct vxr_layout *layout,
                           const struct vxr_mesh *mesh,
                           uint32_t layer,
                           void *vertices,
                           size_t vertex_bytes,
                           uint32_t *indices,
                           size_t index_capacity,
                           size_t *quads);

// Frees a layout.
void vxr_layout_free(struct vxr_layout *layout);

// Makes a mesher.
vxr_result vxr_mesher_new(struct vxr_mesher **mesher);

// Makes the mesh of the middle of VXR_PADDED_VOLUME cells, indexed x + 18z + 324y. `light` is
// optional, and is indexed likewise. The mesh's section is (0, 0, 0).
vxr_result vxr_mesher_mesh_padded(struct vxr_mesher *mesher,
                                  const struct vxr_mesh_def *def,
                                  const struct vxr_blocks *blocks,
                                  const vxr_block *cells,
                                  const struct vxr_light *light,
                                  size_t count,
                                  struct vxr_mesh **mesh);

// Frees a mesher.
void vxr_mesher_free(struct vxr_mesher *mesher);

// Lights a host's own array of blocks, with air all around it, and a sky above if `sky` is set.
// `cells` and `out` each have `count` items, which must be the product of the three sizes.
vxr_result vxr_light_array(const struct vxr_blocks *blocks,
                           uint16_t size_x,
                           uint16_t size_y,
                           uint16_t size_z,
                           vxr_bool sky,
                           const vxr_block *cells,
                           struct vxr_light *out,
                           size_t count);

// Makes `body` a player at rest at the origin. `size` is sizeof *body.
vxr_result vxr_body_init(struct vxr_body *body, size_t size);

// Teleports a body that the host keeps, which ends its fall and keeps its velocity.
vxr_result vxr_body_set_position(struct vxr_body *body, struct vxr_vec3 position);

// Where a body's eyes are between the tick before the last, at 0, and the last, at 1.
vxr_result vxr_body_eye(const struct vxr_body *body, double fraction, struct vxr_vec3 *eye);

// Lists the bytes of a whole body, which every later release reads.
vxr_result vxr_body_to_bytes(const struct vxr_body *body,
                             uint8_t *out,
                             size_t capacity,
                             size_t *count);

// Restores the body that vxr_body_to_bytes saved.
vxr_result vxr_body_from_bytes(const uint8_t *bytes, size_t size, struct vxr_body *body);

// Adds a copy of a body to a world, and gives its id.
vxr_result vxr_world_add_body(struct vxr_world *world, const struct vxr_body *body, uint64_t *id);

// Removes a body.
vxr_result vxr_world_remove_body(struct vxr_world *world, uint64_t id);

// Reads a body.
vxr_result vxr_world_get_body(const struct vxr_world *world, uint64_t id, struct vxr_body *body);

// Replaces a body. To teleport or push one, read it, change its fields and set it.
vxr_result vxr_world_set_body(struct vxr_world *world, uint64_t id, const struct vxr_body *body);

// Lists the ids of the bodies, oldest first.
vxr_result vxr_world_bodies(const struct vxr_world *world,
                            uint64_t *out,
                            size_t capacity,
                            size_t *count);

// Moves a body by one tick. `events` is optional.
vxr_result vxr_world_step(struct vxr_world *world,
                          uint64_t id,
                          const struct vxr_input *input,
                          struct vxr_step_events *events);

// Moves `count` bodies by one tick, on the world's threads: all of them, or on an error none.
// Each array has an item for each body; `events` is optional.
vxr_result vxr_world_step_all(struct vxr_world *world,
                              size_t count,
                              const uint64_t *ids,
                              const struct vxr_input *inputs,
                              size_t input_stride,
                              struct vxr_step_events *events,
                              size_t event_stride);

// Plays `count` sequences of inputs from one start, on the world's threads, for a bot that
// searches. It changes nothing. The sequences lie end to end in `inputs`, and `lengths` has the
// ticks of each. `ends` gets where each leads, and the optional `events` all that happened on the
// way. A sequence stops early at an unknown section.
vxr_result vxr_world_play(const struct vxr_world *world,
                          const struct vxr_body *start,
                          size_t count,
                          const uint32_t *lengths,
                          const struct vxr_input *inputs,
                          size_t input_stride,
                          struct vxr_body *ends,
                          size_t end_stride,
                          struct vxr_step_events *events,
                          size_t event_stride);

// Finds the first block, host geometry or unknown cell within a ray's reach.
vxr_result vxr_world_raycast(const struct vxr_world *world,
                             const struct vxr_ray *ray,
                             struct vxr_ray_hit *hit);

// The same, but every body other than `caster`, which may be 0, stops the ray too.
vxr_result vxr_world_raycast_with_bodies(const struct vxr_world *world,
                                         const struct vxr_ray *ray,
                                         uint64_t caster,
                                         struct vxr_ray_hit *hit);

// Makes a scene that is a live view of a world, and keeps it alive. A call on it counts as a call
// on the world, whose own bodies and rays meet the geometry that is set through it.
vxr_result vxr_world_scene(struct vxr_world *world, struct vxr_scene **scene);

// Makes a scene of the host's own storage, with no world. `source` and `userdata` are kept, and
// must stay valid while it lives. With no `source`, every cell is air.
vxr_result vxr_scene_new(const struct vxr_blocks *blocks,
                         vxr_block_source source,
                         void *userdata,
                         vxr_bool fast_lava,
                         struct vxr_scene **scene);

// Frees a scene.
void vxr_scene_free(struct vxr_scene *scene);

// Replaces all host geometry in a region's box. A region of an epoch that has ended is refused.
vxr_result vxr_scene_set_region(struct vxr_scene *scene, const struct vxr_region *region);

// Forgets all host geometry in a box, so that only the blocks say what is there.
vxr_result vxr_scene_remove_region(struct vxr_scene *scene, struct vxr_block_box cells);

// Begins an epoch, as when the host changes its level. The first is 0, and any but the present
// one clears all host geometry.
vxr_result vxr_scene_set_epoch(struct vxr_scene *scene, uint32_t epoch);

// Moves a body that the host keeps by one tick. `events` is optional.
vxr_result vxr_scene_step(const struct vxr_scene *scene,
                          struct vxr_body *body,
                          const struct vxr_input *input,
                          struct vxr_step_events *events);

// Moves `count` bodies that the host keeps, on the calling thread: all of them, or on an error
// none. Each array has an item for each body; `events` is optional.
vxr_result vxr_scene_step_all(const struct vxr_scene *scene,
                              size_t count,
                              struct vxr_body *bodies,
                              size_t body_stride,
                              const struct vxr_input *inputs,
                              size_t input_stride,
                              struct vxr_step_events *events,
                              size_t event_stride);

// As vxr_world_raycast.
vxr_result vxr_scene_raycast(const struct vxr_scene *scene,
                             const struct vxr_ray *ray,
                             struct vxr_ray_hit *hit);

// Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping. No side
// of a box may be longer than 64.
vxr_result vxr_scene_is_free(const struct vxr_scene *scene,
                             struct vxr_box bounds,
                             vxr_bool *is_free);

// Lists all that a box overlaps: solids, then triangles, then fluids.
vxr_result vxr_scene_overlaps(const struct vxr_scene *scene,
                              struct vxr_box bounds,
                              struct vxr_overlap *out,
                              size_t capacity,
                              size_t stride,
                              size_t *count);

// Moves a box as a body's is moved: up or down first, then along the longer of x and z.
vxr_result vxr_scene_sweep(const struct vxr_scene *scene,
                           struct vxr_box bounds,
                           struct vxr_vec3 motion,
                           struct vxr_sweep *sweep);

// Makes a clock at the start of a tick.
vxr_result vxr_clock_new(struct vxr_clock **clock);

// Adds the time since the last frame, and gives the ticks to run now: at most five, as the rest
// of a longer stall is dropped. The optional `fraction` is for vxr_body_eye, after those ticks.
vxr_result vxr_clock_advance(struct vxr_clock *clock,
                             double seconds,
                             uint32_t *ticks,
                             double *fraction);

// Frees a clock.
void vxr_clock_free(struct vxr_clock *clock);

// The unit vector of a yaw and a pitch.
struct vxr_vec3 vxr_look_direction(struct vxr_look look);

// The angles of a direction of any length but zero. Yaw is from -180 to 180.
vxr_result vxr_look_from_direction(struct vxr_vec3 direction, struct vxr_look *look);

// Makes the terrain of a seed, with the ids of a table, which needs the built-in blocks.
vxr_result vxr_terrain_new(const struct vxr_blocks *blocks,
                           uint64_t seed,
                           uint32_t version,
                           struct vxr_terrain **terrain);

// Frees terrain.
void vxr_terrain_free(struct vxr_terrain *terrain);

// Where to put a player's feet: on level grass under open sky, near the origin.
vxr_result vxr_terrain_spawn(const struct vxr_terrain *terrain, struct vxr_vec3 *position);

// Generates the VXR_SECTION_VOLUME blocks of a section, as on a thread of the host's.
vxr_result vxr_terrain_section(const struct vxr_terrain *terrain,
                               struct vxr_section_pos pos,
                               vxr_block *out,
                               size_t capacity);

// Generates the 256 sky heights of a column, for vxr_world_set_sky_heights.
vxr_result vxr_terrain_sky_heights(const struct vxr_terrain *terrain,
                                   struct vxr_column_pos column,
                                   int32_t *out,
                                   size_t capacity);

// Generates sections and loads them into a world: all of them, or on an error none. It is fastest
// when those of a column lie together, as vxr_world_take_wanted gives them.
vxr_result vxr_world_load_terrain(struct vxr_world *world,
                                  const struct vxr_terrain *terrain,
                                  const struct vxr_section_pos *sections,
                                  size_t count);

// The VXR_FILE_ constant for a folder or a file, by its contents or else by its extension.
vxr_result vxr_file_kind(const char *path, uint32_t *kind);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_java_def_init(struct vxr_java_def *def, size_t size);

// Loads a Java Edition world from 1.18 on, at its own coordinates: its folder, a folder of regions
// or one .mca file. A damaged chunk is left out and listed in the optional `report`. It fails with
// VXR_ERROR_IO, _DAMAGED, _UNSUPPORTED (a foreign file, or an older world) or _TOO_LARGE.
vxr_result vxr_world_import_java(struct vxr_world *world,
                                 const struct vxr_java_def *def,
                                 const char *path,
                                 struct vxr_report **report);

// The same for the bytes of one .mca file.
vxr_result vxr_world_import_java_bytes(struct vxr_world *world,
                                       const struct vxr_java_def *def,
                                       const uint8_t *bytes,
                                       size_t size,
                                       struct vxr_report **report);

// Pastes a MagicaVoxel .vox or a Sponge .schem file with its least corner at `at`. Where it has
// air, the world stays as it is. `report` is optional, and it fails as vxr_world_import_java does.
vxr_result vxr_world_import_structure(struct vxr_world *world,
                                      const char *path,
                                      struct vxr_block_pos at,
                                      struct vxr_report **report);

// The same for a file's bytes.
vxr_result vxr_world_import_structure_bytes(struct vxr_world *world,
                                            const uint8_t *bytes,
                                            size_t size,
                                            struct vxr_block_pos at,
                                            struct vxr_report **report);

// The figures of a report.
vxr_result vxr_report_get_info(const struct vxr_report *report, struct vxr_report_info *info);

// The name of one of the unknown blocks, as a list of bytes that includes the NUL.
vxr_result vxr_report_unknown_block(const struct vxr_report *report,
                                    uint32_t index,
                                    char *out,
                                    size_t capacity,
                                    size_t *count);

// Which chunk or file was skipped and why, in words, likewise.
vxr_result vxr_report_skipped(const struct vxr_report *report,
                              uint32_t index,
                              char *out,
                              size_t capacity,
                              size_t *count);

// Frees a report.
void vxr_report_free(struct vxr_report *report);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_glb_def_init(struct vxr_glb_def *def, size_t size);

// Updates a world, and makes a .glb file of all of it. It takes none of the waiting meshes.
vxr_result vxr_world_export_glb(struct vxr_world *world,
                                const struct vxr_glb_def *def,
                                struct vxr_bytes **file);

// Makes an empty list of records.
vxr_result vxr_records_new(struct vxr_records **records);

// Adds a record to a list.
vxr_result vxr_records_add(struct vxr_records *records,
                           const char *key,
                           const uint8_t *value,
                           size_t size);

// The number of records in a list.
vxr_result vxr_records_count(const struct vxr_records *records, size_t *count);

// A view of one record, which holds until the list is freed.
vxr_result vxr_records_get(const struct vxr_records *records,
                           uint32_t index,
                           const char **key,
                           const uint8_t **value,
                           size_t *size);

// Frees a list of records.
void vxr_records_free(struct vxr_records *records);

// Writes a world to a storage, all or none: its settings, its edits whether they are loaded or not,
// and what the host has loaded. For a world from vxr_world_open, that is an exact copy of its save.
// A save that this world has neither loaded nor written gives VXR_ERROR_REFUSED.
vxr_result vxr_world_save(struct vxr_world *world, struct vxr_storage *storage);

// Loads all that a storage holds, all or none, and takes on its settings. If the save has a seed,
// what it lacks is unknown; unless the world was made so, an edit there generates the section.
vxr_result vxr_world_load(struct vxr_world *world, struct vxr_storage *storage);

// Lists the bytes of a loaded section, which name its blocks, and which every later release reads.
vxr_result vxr_world_section_bytes(const struct vxr_world *world,
                                   struct vxr_section_pos pos,
                                   uint8_t *out,
                                   size_t capacity,
                                   size_t *count);

// Loads what vxr_world_section_bytes gave. A block that the table lacks keeps its name.
vxr_result vxr_world_load_section_bytes(struct vxr_world *world,
                                        struct vxr_section_pos pos,
                                        const uint8_t *bytes,
                                        size_t size);

// Makes a storage that keeps its records in memory.
vxr_result vxr_storage_new_memory(struct vxr_storage **storage);

// Opens a save that is one SQLite file. With `create`, an empty one is made if there is no such
// file. A commit is whole or absent after a crash, and no one else can open the file meanwhile. One
// that may not be written can be read.
vxr_result vxr_storage_open_file(const char *path, vxr_bool create, struct vxr_storage **storage);

// Has a storage that is a file refuse commits that would make it larger than this, as a full disk
// does.
vxr_result vxr_storage_limit_size(struct vxr_storage *storage, uint64_t bytes);

// Makes a storage of the host's own store. The functions and `userdata` are kept, and must stay
// valid while it, or a world on it, lives.
vxr_result vxr_storage_new(const struct vxr_storage_def *def, struct vxr_storage **storage);

// Gives a list of the record with this key, which is empty if there is none.
vxr_result vxr_storage_get(struct vxr_storage *storage,
                           const char *key,
                           struct vxr_records **records);

// Gives a list of every key that starts with `prefix`, as records with no value.
vxr_result vxr_storage_list(struct vxr_storage *storage,
                            const char *prefix,
                            struct vxr_records **records);

// Stores `puts` and removes the keys of `deletes`: all of them, or on an error none. Each list is
// optional.
vxr_result vxr_storage_commit(struct vxr_storage *storage,
                              const struct vxr_records *puts,
                              const struct vxr_records *deletes);

// Frees a storage. Its file is closed once no world uses it.
void vxr_storage_free(struct vxr_storage *storage);

// Opens the world in a storage, or starts one there. Its updates then load what its viewers want,
// save what is edited, and unload what is left behind. Absent sections are unknown.
//
// `blocks` is optional, and by default the built-in table. The save's settings win over those that
// `def` leaves at their defaults, and any other that contradicts them is an error.
vxr_result vxr_world_open(const struct vxr_world_def *def,
                          const struct vxr_blocks *blocks,
                          const struct vxr_source_def *source,
                          struct vxr_world **world);

// Commits every edit to the world's storage, and waits until that is done. If it fails, the edits
// stay in the world and are tried again. In a world with no source it does nothing.
vxr_result vxr_world_flush(struct vxr_world *world);

// Commits what is left, and frees the world. If that fails the world is not freed: try again, save
// it elsewhere, or free it.
vxr_result vxr_world_close(struct vxr_world *world);

// Where new players stand: as it was set, or else as the terrain has it.
vxr_result vxr_world_spawn(const struct vxr_world *world, struct vxr_vec3 *spawn);

// Sets where new players stand, which is saved with the world.
vxr_result vxr_world_set_spawn(struct vxr_world *world, struct vxr_vec3 spawn);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_server_def_init(struct vxr_server_def *def, size_t size);

// Makes a server with no world yet.
vxr_result vxr_server_new(const struct vxr_server_def *def, struct vxr_server **server);

// Saves every player, and commits every world. If a storage fails, the others are committed all
// the same.
vxr_result vxr_server_flush(struct vxr_server *server);

// Lets the next token that asks for a name have it, together with the bodies that are saved under
// it. `was_taken` is optional.
vxr_result vxr_server_free_name(struct vxr_server *server, const char *name, vxr_bool *was_taken);

// Frees a server. It first saves as vxr_server_flush does, and reports a failure as vxr_world_free.
void vxr_server_free(struct vxr_server *server);

// Opens a connection, and gives the id of its client.
vxr_result vxr_server_connect(struct vxr_server *server, uint64_t *client);

// Ends a connection. Its client is shown the reason.
vxr_result vxr_server_disconnect(struct vxr_server *server, uint64_t client, const char *reason);

// Takes in one message from a client, for the next tick to act on. One that is malformed or past
// a limit gives VXR_ERROR_PROTOCOL, and ends that connection and nothing else.
vxr_result vxr_server_receive(struct vxr_server *server,
                              uint64_t client,
                              const uint8_t *data,
                              size_t size);

// Takes the next message to send to a client, which holds until this is called again. If there is
// none, as for a client that has gone, `*data` is NULL.
vxr_result vxr_server_take_message(struct vxr_server *server,
                                   uint64_t client,
                                   const uint8_t **data,
                                   size_t *size);

// Runs one tick: admits clients, applies their controls and actions, and makes their messages.
// Call it every 50 ms. `hooks` is optional. Events that were not taken since the last are dropped.
vxr_result vxr_server_tick(struct vxr_server *server, const struct vxr_server_hooks *hooks);

// Takes the next event of the last tick. Its pointers hold until this is called again.
vxr_result vxr_server_take_event(struct vxr_server *server, struct vxr_server_event *event);

// Lists the clients that have joined, the earliest first.
vxr_result vxr_server_players(const struct vxr_server *server,
                              uint64_t *out,
                              size_t capacity,
                              size_t *count);

// A player's name, as a list of bytes that includes the NUL.
vxr_result vxr_server_name(const struct vxr_server *server,
                           uint64_t client,
                           char *out,
                           size_t capacity,
                           size_t *count);

// Where a player is, and how its connection is doing.
vxr_result vxr_server_player_info(struct vxr_server *server,
                                  uint64_t client,
                                  struct vxr_player_info *info);

// Puts a player somewhere, at rest. The controls that are on their way are dropped.
vxr_result vxr_server_teleport(struct vxr_server *server,
                               uint64_t client,
                               struct vxr_vec3 position);

// Teleports a player to the spawn of its world.
vxr_result vxr_server_respawn(struct vxr_server *server, uint64_t client);

// Moves a player to another world: to where it last was there, or else to the spawn.
vxr_result vxr_server_move_to_world(struct vxr_server *server, uint64_t client, uint64_t world);

// What a player has in a slot.
vxr_result vxr_server_item(struct vxr_server *server,
                           uint64_t client,
                           uint32_t slot,
                           struct vxr_item *item);

// Puts an item in a player's slot.
vxr_result vxr_server_set_item(struct vxr_server *server,
                               uint64_t client,
                               uint32_t slot,
                               const struct vxr_item *item);

// Sets how fast a player digs, as `mining_speed` in vxr_server_def does.
vxr_result vxr_server_set_mining(struct vxr_server *server, uint64_t client, float speed);

// Shows a line of the server's own to a player, or if `client` is 0, to all.
vxr_result vxr_server_say(struct vxr_server *server, uint64_t client, const char *line);

// Sends up to 60 KiB of the game's own to a player, or if `client` is 0, to all.
vxr_result vxr_server_send_custom(struct vxr_server *server,
                                  uint64_t client,
                                  const uint8_t *bytes,
                                  size_t size);

// Adds an empty world, with the place where players first stand, and gives its id. Ids count from
// 1, and the first world is the default. Fill it through vxr_server_world. It is saved nowhere.
vxr_result vxr_server_add_world(struct vxr_server *server,
                                const char *name,
                                const struct vxr_world_def *def,
                                const struct vxr_blocks *blocks,
                                struct vxr_vec3 spawn,
                                uint64_t *world);

// Adds a world as vxr_world_open opens it, and gives its id. Its players are its viewers, so it
// streams and saves in each tick, and they see an edit once it is committed.
vxr_result vxr_server_open_world(struct vxr_server *server,
                                 const char *name,
                                 const struct vxr_world_def *def,
                                 const struct vxr_blocks *blocks,
                                 const struct vxr_source_def *source,
                                 uint64_t *world);

// The id of the world with a name, in any letter case.
vxr_result vxr_server_find_world(const struct vxr_server *server,
                                 const char *name,
                                 uint64_t *world);

// A world's name, as a list of bytes that includes the NUL.
vxr_result vxr_server_world_name(const struct vxr_server *server,
                                 uint64_t world,
                                 char *out,
                                 size_t capacity,
                                 size_t *count);

// Makes a live view of one of a server's worlds, which keeps the server alive. A call on it counts
// as a call on the server. Clients are sent its changes in the next tick.
vxr_result vxr_server_world(struct vxr_server *server, uint64_t id, struct vxr_world **world);

// Fills in the defaults. `size` is sizeof *def.
vxr_result vxr_client_def_init(struct vxr_client_def *def, size_t size);

// Makes a client with no connection, for a player whose name has 1 to 32 characters.
vxr_result vxr_client_new(const struct vxr_client_def *def,
                          const char *name,
                          struct vxr_client **client);

// Frees a client.
void vxr_client_free(struct vxr_client *client);

// Makes a live view of the client's copy of the world, to update and to take meshes from. It keeps
// the client alive, follows it from world to world, and counts as the client in the rule on threads.
vxr_result vxr_client_world(struct vxr_client *client,
                            struct vxr_world **world);

// Starts on a connection that has just opened, and queues the request to join. After a lost
// connection, the world stays on screen, and the player returns to it.
vxr_result vxr_client_connect(struct vxr_client *client);

// Notes that the connection is lost. Edits that the server never answered are undone.
vxr_result vxr_client_disconnect(struct vxr_client *client);

// Takes in one message from the server. One that cannot be used ends the connection.
vxr_result vxr_client_receive(struct vxr_client *client, const uint8_t *data, size_t size);

// Takes the next message to send to the server, which holds until this is called again. If there
// is none, `*data` is NULL.
vxr_result vxr_client_take_message(struct vxr_client *client, const uint8_t **data, size_t *size);

// Runs the ticks that fall in a frame of this length, and moves on all that is smoothed. The
// optional `events` gets what happened to the body in them.
vxr_result vxr_client_frame(struct vxr_client *client,
                            double seconds,
                            const struct vxr_input *input,
                            struct vxr_step_events *events);

// Runs exactly one tick, for a host that keeps time itself, such as a bot.
vxr_result vxr_client_tick(struct vxr_client *client,
                           const struct vxr_input *input,
                           struct vxr_step_events *events);

// Its body, as predicted.
vxr_result vxr_client_body(const struct vxr_client *client, struct vxr_body *body);

// Where to put the camera in this frame: between two ticks, and easing out of any correction.
vxr_result vxr_client_eye(const struct vxr_client *client, struct vxr_vec3 *eye);

// Changes how far it sees. The server may allow less.
vxr_result vxr_client_set_view(struct vxr_client *client,
                               uint32_t radius,
                               uint32_t vertical_radius);

// Starts or ends flight in the next tick, if the body may fly.
vxr_result vxr_client_toggle_flight(struct vxr_client *client);

// Asks to return to the spawn. Until it has joined, every request gives VXR_ERROR_NOT_JOINED.
vxr_result vxr_client_respawn(struct vxr_client *client);

// Asks to go to another world.
vxr_result vxr_client_change_world(struct vxr_client *client, const char *name);

// Lets go of every button, drops the controls that the server has yet to apply, and starts again
// from the server's body.
vxr_result vxr_client_reset_input(struct vxr_client *client);

// Says a line of 1 to 256 characters to every player.
vxr_result vxr_client_chat(struct vxr_client *client, const char *line);

// Sends up to 60 KiB of the game's own.
vxr_result vxr_client_send_custom(struct vxr_client *client, const uint8_t *bytes, size_t size);

// Loads a block pack for this world and every later one. A server does not send a pack that the
// client had when it connected.
vxr_result vxr_client_load_pack(struct vxr_client *client, const char *json);

// Notes that a VXR_BUTTON_ has gone down. The next tick acts on it, even if it is up by then.
vxr_result vxr_client_press(struct vxr_client *client, uint32_t button);

// Notes that a VXR_BUTTON_ has come up.
vxr_result vxr_client_release(struct vxr_client *client, uint32_t button);

// Says whether the player is at the controls. Pass 0 when focus is lost or a screen opens: all
// buttons come up, any dig or use ends, and the body gets no keys.
vxr_result vxr_client_set_active(struct vxr_client *client, vxr_bool is_active);

// Selects a slot of the hotbar, from 0 to 8.
vxr_result vxr_client_select(struct vxr_client *client, uint32_t slot);

// What is in a slot.
vxr_result vxr_client_item(struct vxr_client *client, uint32_t slot, struct vxr_item *item);

// Puts an item in a slot, as in creative mode. A server that refuses it puts its own back.
vxr_result vxr_client_set_item(struct vxr_client *client,
                               uint32_t slot,
                               const struct vxr_item *item);

// What the player pointed at in the last tick.
vxr_result vxr_client_target(const struct vxr_client *client, struct vxr_ray_hit *hit);

// What the player's hands are doing.
vxr_result vxr_client_hands(const struct vxr_client *client, struct vxr_hands *hands);

// Sets the hooks, or with NULL takes them away. Their functions and `userdata` are kept, and must
// stay valid until then.
vxr_result vxr_client_set_hooks(struct vxr_client *client, const struct vxr_client_hooks *hooks);

// Takes the next event. Its pointers hold until this is called again.
vxr_result vxr_client_take_event(struct vxr_client *client, struct vxr_client_event *event);

// Lists the other bodies in view, players or not.
vxr_result vxr_client_others(const struct vxr_client *client,
                             struct vxr_other_body *out,
                             size_t capacity,
                             size_t stride,
                             size_t *count);

// The name of another body in view, as a list of bytes that includes the NUL. It is empty unless
// the body is a player.
vxr_result vxr_client_other_name(const struct vxr_client *client,
                                 uint64_t id,
                                 char *out,
                                 size_t capacity,
                                 size_t *count);

// The name of one of the players in its world, likewise. vxr_client_get_stats counts them.
vxr_result vxr_client_player_name(const struct vxr_client *client,
                                  uint32_t index,
                                  char *out,
                                  size_t capacity,
                                  size_t *count);

// The name of one of the server's worlds, likewise.
vxr_result vxr_client_world_name(const struct vxr_client *client,
                                 uint32_t index,
                                 char *out,
                                 size_t capacity,
                                 size_t *count);

// Figures for a debug screen.
vxr_result vxr_client_get_stats(const struct vxr_client *client, struct vxr_client_stats *stats);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VXR_VOXRT_H */
