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
//           A call with `out, capacity` alone says how much room it needs.
// Loans.    Pointers in a result lead to memory of the call's first argument, unless the call says
//           otherwise. Copy what you keep: they hold until that call is next made on that object.
// Threads.  No thread starts unless a world's `threads` asks for it. Any object may be used from
//           any thread. Calls that take it as const may run together; any other must run alone,
//           and gives VXR_ERROR_BUSY if it does not. A callback runs on the calling thread, except
//           as vxr_source_def says, and must return: it may neither throw nor longjmp.

#ifndef VXR_VOXRT_H
#define VXR_VOXRT_H

// `cargo xtask generate` makes this file from ffi/description and ffi/src/calls. Edit those.

#include <stddef.h>
#include <stdint.h>

// The sky height of a column in which nothing ends direct sky light.
#define VXR_OPEN_SKY -2147483648

// The biomes in a section: one for each 4 by 4 by 4 cells.
#define VXR_SECTION_BIOMES 64

// The cells in a section.
#define VXR_SECTION_VOLUME 4096

// The cells in a section with one more on every side: 18 cubed.
#define VXR_PADDED_VOLUME 5832

// The latest version of the generator. A seed and a version give the same blocks in every release.
#define VXR_TERRAIN_VERSION 1

// The pixels along each side of a skin, and of every other sheet.
#define VXR_SHEET_SIDE 64

// The bytes of one: sRGB and alpha, row by row from the top.
#define VXR_SHEET_BYTES 16384

// The version of the messages between a server and a client.
#define VXR_PROTOCOL_VERSION 2

// The slot of the off hand. Those before it are the hotbar, and those after it the storage.
#define VXR_SLOT_OFF_HAND 9

// The number of a player's slots.
#define VXR_SLOT_COUNT 37

// The most items in a stack.
#define VXR_ITEM_MAX_COUNT 64

// The major version of this header.
#define VXR_VERSION_MAJOR 0

// Its minor version.
#define VXR_VERSION_MINOR 1

// Its patch version.
#define VXR_VERSION_PATCH 0

// A flag or a constant that is left to its default, where a field says that it may be.
#define VXR_UNSET 255

// The side toward -Y.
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

// From west to east.
#define VXR_AXIS_X 0

// From down to up.
#define VXR_AXIS_Y 1

// From north to south.
#define VXR_AXIS_Z 2

// Faces that are drawn first, with no blending.
#define VXR_LAYER_OPAQUE 0

// Faces that are drawn with texels of low alpha discarded.
#define VXR_LAYER_CUTOUT 1

// Faces that are drawn last, blended.
#define VXR_LAYER_TRANSLUCENT 2

// The shape that a player points at, which plants and torches have too.
#define VXR_SHAPE_OUTLINE 0

// The shape that stops bodies and arrows.
#define VXR_SHAPE_COLLISION 1

// A block that holds no fluid.
#define VXR_FLUID_NONE 0

// One that holds water.
#define VXR_FLUID_WATER 1

// One that holds lava.
#define VXR_FLUID_LAVA 2

// The blocks that packs have defined, without properties.
#define VXR_NAMES_BLOCKS 0

// What a texture index stands for. The first name is empty.
#define VXR_NAMES_TEXTURES 1

// What a tint index stands for, such as "grass". The first name is empty.
#define VXR_NAMES_TINTS 2

// A section that is not loaded is air, which suits a model or an editor.
#define VXR_ABSENT_AIR 0

// It is unknown, which suits streaming: a body waits for it, light does not enter it, and
// faces against it stay hidden.
#define VXR_ABSENT_UNKNOWN 1

// That of grass blocks, ferns and sugar cane.
#define VXR_BIOME_TINT_GRASS 0

// That of vines and most leaves.
#define VXR_BIOME_TINT_FOLIAGE 1

// That of leaf litter.
#define VXR_BIOME_TINT_DRY_FOLIAGE 2

// That of water.
#define VXR_BIOME_TINT_WATER 3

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

// Someone wrote, pasted or imported blocks. Only such changes are saved.
#define VXR_CAUSE_EDIT 0

// The world's source, or a host that streams by hand, loaded or unloaded a section.
#define VXR_CAUSE_SOURCE 1

// A pack was loaded. A section changes so if it holds a block that the pack has redefined.
#define VXR_CAUSE_PACK 2

// The cell at `position` has changed from `before` to `after`.
#define VXR_CHANGE_BLOCK 0

// Many cells of `section` may have changed, and their data and biomes: read it again.
#define VXR_CHANGE_SECTION 1

// `section` has come, also if an edit has made it: read it.
#define VXR_CHANGE_LOADED 2

// `section` has gone.
#define VXR_CHANGE_UNLOADED 3

// `blocks` were added to the table, or redefined.
#define VXR_CHANGE_TABLE 4

// The data at `position` has been set, removed, or dropped with its block.
#define VXR_CHANGE_DATA 5

// The biomes of `section` have changed: read them again.
#define VXR_CHANGE_BIOMES 6

// Every corner has full sky light and no block light.
#define VXR_LIGHTING_NONE 0

// A face has the light of the cell in front of it.
#define VXR_LIGHTING_FLAT 1

// Each corner averages the four cells in front of it.
#define VXR_LIGHTING_SMOOTH 2

// No layout has this number.
#define VXR_PACKED_NONE 0

// Four words to a quad.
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

// x, y and z in blocks.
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

// What to multiply its texture by, linear.
#define VXR_ATTRIBUTE_TINT_COLOUR 11

// A 32-bit float.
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

// A collision shape.
#define VXR_COLLIDER_SOLID 0

// Water or lava, up to its surface.
#define VXR_COLLIDER_FLUID 1

// The budget ran out. Searching and following both go on with the search.
#define VXR_PATH_SEARCHING 0

// There is a way to the goal, and the body is on it.
#define VXR_PATH_FOUND 1

// The body is at rest at the goal.
#define VXR_PATH_ARRIVED 2

// If there is a way, it leads into what is not loaded. The path leads to the edge of that.
#define VXR_PATH_NOT_LOADED 3

// There is no way, or there is none any more.
#define VXR_PATH_NO_WAY 4

// The search has taken the steps of its `limit`, and given up.
#define VXR_PATH_OVER_LIMIT 5

// The body has lost its way again and again, and got no nearer.
#define VXR_PATH_STUCK 6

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

// A triangle or a mask of one of the host's regions.
#define VXR_HIT_GEOMETRY 3

// A body.
#define VXR_HIT_BODY 4

// A cell that has not been loaded.
#define VXR_HIT_UNKNOWN 5

// One of the host's colliders.
#define VXR_HIT_COLLIDER 6

// A Java Edition world, a folder of its regions or one .mca file.
#define VXR_FILE_JAVA_WORLD 0

// A MagicaVoxel scene.
#define VXR_FILE_VOX 1

// A Sponge schematic.
#define VXR_FILE_SCHEM 2

// An SQLite database, which may be a save.
#define VXR_FILE_SAVE 3

// A schematic of the mod Litematica.
#define VXR_FILE_LITEMATIC 4

// A structure block's file.
#define VXR_FILE_STRUCTURE_NBT 5

// An MCEdit schematic, with numeric ids.
#define VXR_FILE_SCHEMATIC 6

// A Sponge .schem schematic, for WorldEdit.
#define VXR_MODEL_SCHEM 0

// A .litematic schematic, for the mod Litematica.
#define VXR_MODEL_LITEMATIC 1

// An .nbt file, for the game's structure blocks.
#define VXR_MODEL_STRUCTURE_NBT 2

// A MagicaVoxel .vox scene, which has only colours.
#define VXR_MODEL_VOX 3

// In the player's eyes.
#define VXR_CAMERA_FIRST 0

// Behind the player.
#define VXR_CAMERA_BEHIND 1

// In front of the player, looking back.
#define VXR_CAMERA_FRONT 2

// A body steps on it.
#define VXR_SOUND_STEP 0

// A body lands on it.
#define VXR_SOUND_LAND 1

// It is broken, or taken in a bucket.
#define VXR_SOUND_BREAK 2

// It is placed or poured.
#define VXR_SOUND_PLACE 3

// It is opened, or switched on.
#define VXR_SOUND_OPEN 4

// It is shut, or switched off.
#define VXR_SOUND_CLOSE 5

// A body falls into it, or swims in it.
#define VXR_SOUND_SPLASH 6

// The hand that holds the selected slot of the hotbar, whose slots are 0 to 8.
#define VXR_HAND_MAIN 0

// The hand that holds slot 9.
#define VXR_HAND_OFF 1

// The button that breaks a block, or hits a body.
#define VXR_BUTTON_ATTACK 0

// The one that opens a door, places a block, or uses an item.
#define VXR_BUTTON_USE 1

// The one that picks the block pointed at.
#define VXR_BUTTON_PICK 2

// It starts on the block at `position`, which takes time to break.
#define VXR_DEED_START_DIG 0

// It breaks `block` at `position`, which drops its `data`, or takes that fluid in a bucket.
#define VXR_DEED_BREAK 1

// It places `block` at `position`, with `hand`. A door, a bed or a tall plant has an `other_cell`.
#define VXR_DEED_PLACE 2

// It uses the item whose id is `item` with `hand`, perhaps on a `target`. It opens a door with item 0.
#define VXR_DEED_USE 3

// It lets go of `item` in `hand` after `ticks`. This cannot be refused.
#define VXR_DEED_RELEASE 4

// It hits `body`.
#define VXR_DEED_HIT 5

// It puts an item in `slot`.
#define VXR_DEED_SET_ITEM 6

// It says `text` to everyone.
#define VXR_DEED_CHAT 7

// It returns to the spawn, by its own wish or after a fall out of the world.
#define VXR_DEED_RESPAWN 8

// It goes to `world`.
#define VXR_DEED_CHANGE_WORLD 9

// It throws items of `slot` away.
#define VXR_DEED_DROP 10

// It picks up those items of the dropped `body` that it has room for.
#define VXR_DEED_PICK_UP 11

// It shows others the skin with these `pixels`.
#define VXR_DEED_SET_SKIN 12

// `client` has joined `world`, or has come to it from another.
#define VXR_SERVER_ENTERED 0

// The connection of `client` has ended, for a `reason`. It has a `name` if it had joined. Send
// its last messages before the next tick.
#define VXR_SERVER_LEFT 1

// `client` has done a `deed` in `world`.
#define VXR_SERVER_DID 2

// Such a breaking or placing could not be saved, and has been undone. No client has seen it.
#define VXR_SERVER_UNDONE 3

// `world` has failed to load a column, to read a saved player or to commit.
#define VXR_SERVER_FAILED 4

// `world` refuses its players' edits, because its storage fails. They have been told.
#define VXR_SERVER_PAUSED 5

// `world` takes them again.
#define VXR_SERVER_RESUMED 6

// `client` has sent `bytes` of the game's own.
#define VXR_SERVER_CUSTOM 7

// A tick that the game has booked for `block` at `position` of `world` has come due.
#define VXR_SERVER_DUE 8

// A passive `body` of `world` has landed, hit something, entered a fluid, or been pushed or crushed.
#define VXR_SERVER_STEPPED 9

// A projectile of `world` has hit something, as its `arrival` says.
#define VXR_SERVER_HIT 10

// The projectile `body` of `world` has been removed at the end of its lifetime.
#define VXR_SERVER_EXPIRED 11

// `client` has taken another name in place of its `old_name`.
#define VXR_SERVER_RENAMED 12

// The client has no body yet, or no connection.
#define VXR_PREDICTION_OFFLINE 0

// Its body moves by its own controls, ahead of the server.
#define VXR_PREDICTION_PREDICTED 1

// It waits for the sections around it.
#define VXR_PREDICTION_WAITING_WORLD 2

// It follows the server alone, which has left too many controls unanswered.
#define VXR_PREDICTION_SERVER 3

// The server has let the client in.
#define VXR_CLIENT_JOINED 0

// The connection has ended or was refused, for a `reason`. Close it.
#define VXR_CLIENT_LEFT 1

// It is in another `world`, or in one whose block packs have been replaced: drop every mesh.
#define VXR_CLIENT_ENTERED 2

// Blocks have been added to the table or redefined.
#define VXR_CLIENT_BLOCKS_CHANGED 3

// The player `from`, or with none the server, has said `text`. It is never markup.
#define VXR_CLIENT_CHAT 4

// The server has sent `bytes` of the game's own.
#define VXR_CLIENT_CUSTOM 5

// What is in `slot` has changed, and not by the host's own call.
#define VXR_CLIENT_ITEM_CHANGED 6

// The player has picked `block`. The host decides what that gives it.
#define VXR_CLIENT_PICKED 7

// The player has swung `hand`.
#define VXR_CLIENT_SWUNG 8

// The player has asked to break, to place or to use a block at `position`.
#define VXR_CLIENT_EDIT_SENT 9

// The server has made or refused the edit at `position`, and the world shows which.
#define VXR_CLIENT_EDIT_ANSWERED 10

// The player has another `name`, under which the client also joins from now on.
#define VXR_CLIENT_RENAMED 11

// The server has refused another name, for a `reason`.
#define VXR_CLIENT_RENAME_REFUSED 12

// The server has sent the whole inventory, after the player has joined or changed worlds.
#define VXR_CLIENT_INVENTORY_LOADED 13

// Something has made a `sound` within earshot.
#define VXR_CLIENT_SOUND 14

// It goes ahead.
#define VXR_VERDICT_ALLOW 0

// It goes ahead, but the hand does not swing.
#define VXR_VERDICT_NO_SWING 1

// Nothing happens. For the main hand's use, the other hand is not tried.
#define VXR_VERDICT_CANCEL 2

// A tool that strikes what the player points at.
#define VXR_TOOL_BLADE 0

// One that is drawn while the use button is held, and shoots an arrow when that is let go.
#define VXR_TOOL_BOW 1

// One that takes a fluid's source.
#define VXR_TOOL_BUCKET 2

// No link has ended.
#define VXR_ENDING_NONE 0

// The host has exited or was killed.
#define VXR_ENDING_EXIT 1

// The shared memory was overwritten or cut short.
#define VXR_ENDING_BROKEN 2

// One side was silent for ten seconds.
#define VXR_ENDING_SILENCE 3

// The guest cannot use the host's version of the protocol.
#define VXR_ENDING_INCOMPATIBLE 4

// Another process has taken over.
#define VXR_ENDING_REPLACED 5

// A host is linked.
#define VXR_GUEST_LINKED 0

// The host has gone, with this `ending`. The world stays open, and has been saved.
#define VXR_GUEST_UNLINKED 1

// A host is refused, and `text` says why.
#define VXR_GUEST_REFUSED 2

// `text` is for the log, such as why a record of the host's was dropped, or a save has failed.
#define VXR_GUEST_PROBLEM 3

// The host's `world_id` is open, with a new server and a new client. Those before are stale.
#define VXR_GUEST_OPENED 4

// The host's character `actor`, or none for 0, has hit the player with the weapon `name` and a
// `strength` in half hearts. The guest has applied the `knockback` along `direction`.
#define VXR_GUEST_BLOW 5

// The host has sent a message of the game's own, with a `name` and `bytes`.
#define VXR_GUEST_CUSTOM 6

// A server elsewhere has turned the player away. Close the connection.
#define VXR_GUEST_TURNED_AWAY 7

// A texture array of at most 256 square layers, each with several tiles. A shader repeats a
// tile over a merged quad.
#define VXR_PACKING_ARRAY 0

// One image for a stock material, in which each texture has its edges drawn out around it.
#define VXR_PACKING_ATLAS 1

// A table of block states. It only grows, so an id stays valid. Whatever is made from a table
// takes a cheap copy, and does not see later changes to it.
typedef struct vxr_blocks vxr_blocks;

// Bytes that the library has made, such as a file.
typedef struct vxr_bytes vxr_bytes;

// One player's side of a shared world: a copy of what it sees, and its predicted body.
typedef struct vxr_client vxr_client;

// A box of blocks apart from any world. It knows their names, so it can be pasted into any.
typedef struct vxr_clip vxr_clip;

// Turns the time between frames into whole ticks.
typedef struct vxr_clock vxr_clock;

// A reader of a world's changes. One that falls behind has them merged into one for each section.
typedef struct vxr_feed vxr_feed;

// Turns the bodies of a world into triangles and sounds. In each frame, advance it and then draw it.
// A client has its own.
typedef struct vxr_figures vxr_figures;

// The records that a host's store has found. voxrt makes and frees it.
typedef struct vxr_found vxr_found;

// A player, its world and its HUD, for a host: a game in another process that uses voxrt_host.h.
// Its points and directions are in voxrt's space, whatever the host's is.
typedef struct vxr_guest vxr_guest;

// A texture array or an atlas, with its mipmaps.
typedef struct vxr_image vxr_image;

// One dimension of a Java Edition world, whose chunks are read only when they are needed.
typedef struct vxr_java_reader vxr_java_reader;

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

// The way of one body to a goal. Give its calls the world that it was found in.
typedef struct vxr_path vxr_path;

// Follows a player, in the first or the third person. A client has its own.
typedef struct vxr_player_camera vxr_player_camera;

// The textures of a stack of resource packs. Its lists go by the texture indices that its world
// had, so ask for it again after a block pack.
typedef struct vxr_resources vxr_resources;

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

// 0 is false, and all else true. Results are 0 or 1.
typedef uint8_t vxr_bool;

// A cell, which spans x to x + 1, and likewise on the other axes.
typedef struct vxr_block_pos {
  int32_t x;
  int32_t y;
  int32_t z;
} vxr_block_pos;

// A solid figure of cells: a box with `from` and `to`, a ball with `centre` and `radius`, or a
// cylinder with `base`, `radius` and `length`.
typedef struct vxr_volume {
  uint32_t struct_size;
  // How many layers a cylinder has. They follow each other toward greater coordinates.
  // It counts only if `has_length` is set.
  uint32_t length;
  vxr_bool has_length;
  uint8_t reserved[7];
  // A round figure has the cells whose middles are within this many blocks.
  // It counts only if `has_radius` is set.
  double radius;
  vxr_bool has_radius;
  uint8_t reserved2[3];
  // One corner of a box.
  // It counts only if `has_from` is set.
  struct vxr_block_pos from;
  vxr_bool has_from;
  uint8_t reserved3[3];
  // The opposite one. Both are included.
  // It counts only if `has_to` is set.
  struct vxr_block_pos to;
  vxr_bool has_to;
  uint8_t reserved4[3];
  // The cell at the middle of a ball.
  // It counts only if `has_centre` is set.
  struct vxr_block_pos centre;
  vxr_bool has_centre;
  uint8_t reserved5[3];
  // The cell at the middle of a cylinder's first layer.
  // It counts only if `has_base` is set.
  struct vxr_block_pos base;
  vxr_bool has_base;
  uint8_t reserved6[3];
  // The axis that a cylinder runs along. By default it stands upright.
  // A VXR_AXIS_ constant. It may be VXR_UNSET.
  uint32_t axis;
} vxr_volume;

// What goes into a mesh.
typedef struct vxr_mesh_def {
  uint32_t struct_size;
  // The default is smooth.
  // A VXR_LIGHTING_ constant.
  uint32_t lighting;
  // Whether equal faces next to each other become one quad, as by default. It never changes the
  // shading.
  vxr_bool merge;
  // Whether corners are shaded by the blocks around them, as by default.
  vxr_bool ambient_occlusion;
  uint8_t reserved[2];
} vxr_mesh_def;

// The choices that are made when a world is. Where `absent`, the height, `sky` or `fast_lava` is
// left out, a save or an import decides it, and one that a save contradicts is an error.
typedef struct vxr_world_def {
  uint32_t struct_size;
  // What a section that is not loaded stands for. The default is air.
  // A VXR_ABSENT_ constant. It may be VXR_UNSET.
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
  // 0 leaves it out.
  uint64_t mesh_limit;
  // The bytes that it may hold, apart from meshes. The default is no limit, or on 32 bits 1.5 GiB.
  // 0 leaves it out.
  uint64_t memory_limit;
  // The table to start with. The default is the built-in pack, `java-26.2`.
  // It may be NULL.
  struct vxr_blocks *blocks;
  // What goes into meshes.
  // It may be NULL.
  const struct vxr_mesh_def *mesh_options;
  // Whether light is worked out. It is by default.
  // It may be VXR_UNSET.
  vxr_bool light;
  // Whether there is a sky. There is by default.
  // It may be VXR_UNSET.
  vxr_bool sky;
  // Whether block light is also kept in red, green and blue. By default it is not.
  // It may be VXR_UNSET.
  vxr_bool coloured_light;
  // Whether meshes are made. They are by default; a server turns it off.
  // It may be VXR_UNSET.
  vxr_bool meshing;
  // Whether the processor's vector instructions are used, as by default. No result depends on it.
  // It may be VXR_UNSET.
  vxr_bool simd;
  // Whether lava flows faster and further and has a stronger current, as in the Nether. By
  // default it does not.
  // It may be VXR_UNSET.
  vxr_bool fast_lava;
  // Whether an edited section outlives its unloading. It does by default; turn it off for a
  // world that mirrors blocks which the host keeps elsewhere.
  // It may be VXR_UNSET.
  vxr_bool keep_edits;
  uint8_t reserved[1];
} vxr_world_def;

// How quads become triangles.
typedef struct vxr_triangle_def {
  uint32_t struct_size;
  // The default is voxrt's own.
  // A VXR_CONVENTION_ constant.
  uint32_t convention;
  // How far opaque and cutout quads grow at each edge, in blocks. The default, 1/512, closes the
  // pinholes between them. With 0 their corners are exact.
  float overlap;
  uint8_t reserved[4];
  // For each texture index, a rectangle of four numbers: the u and v of its top left corner in an
  // atlas, then of its bottom right, where (0, 0) is the top left of the image. Their count is in
  // rectangles, and to have too few is an error. A texture cannot repeat in an atlas, so merged
  // quads are split again.
  // It may be NULL.
  const float *atlas;
  size_t atlas_count;
} vxr_triangle_def;

// The id of a block state in a table. In the built-in table it is the game's own.
typedef uint32_t vxr_block;

// How many times the usual it costs to be on or in a block, in any of its states.
typedef struct vxr_block_weight {
  // At least 0.01. An infinite one forbids the block.
  double weight;
  vxr_block block;
  uint8_t reserved[4];
} vxr_block_weight;

// How a path is searched for, and what the body may do on it. Budgets count steps, each of which
// is about the work of looking at one place.
typedef struct vxr_path_def {
  uint32_t struct_size;
  // The steps that finding a path, and each further search, may take: 1,000,000 by default.
  uint32_t budget;
  // The steps that each next input may search for, unless `budget` is less: 2,000.
  uint32_t tick_budget;
  // The steps after which a search gives up: 1,000,000, and at most 4,000,000.
  uint32_t limit;
  // How near to the goal is near enough, up to 64 blocks. With 0, the default, the body stands in
  // the goal's cell. For a goal that is a body it counts as at least 1.5.
  double within;
  // The deepest drop onto ground, up to 256 blocks: 3.
  double max_drop;
  // The deepest drop into water, up to 256: 16.
  double max_dive;
  // The weights of blocks. Any other weighs 1, and an infinite weight forbids a block.
  const struct vxr_block_weight *weights;
  size_t weight_count;
  // Whether the body may sprint, as by default it does.
  vxr_bool sprint;
  // Whether it may jump over gaps, as by default it may.
  vxr_bool gaps;
  // Whether it may use the doors, gates and trapdoors that a hand opens, as by default it may.
  vxr_bool doors;
  uint8_t reserved[5];
} vxr_path_def;

// A point or a direction, in blocks. Space is right-handed, and +Y is up.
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

// The size of a body, in blocks, up to 16.
typedef struct vxr_body_size {
  // Along x and z.
  float width;
  float height;
  // Above the feet. By default it follows from the height.
  // 0 leaves it out, unless `has_eye_height` is set.
  float eye_height;
  vxr_bool has_eye_height;
  uint8_t reserved[3];
} vxr_body_size;

// All that there is to a player, a mob or an item. A value that is out of range is refused, and
// the message names its field.
typedef struct vxr_body {
  uint32_t struct_size;
  // A VXR_RULES_ constant.
  uint32_t rules;
  // The centre of the feet.
  struct vxr_vec3 position;
  // In blocks per tick, up to 1,024 along each axis. At rest it holds one tick of gravity.
  struct vxr_vec3 velocity;
  // Its box, which is only ever written.
  struct vxr_box bounds;
  float yaw;
  float pitch;
  // A VXR_POSE_ constant.
  uint32_t pose;
  // How frozen it is; 140 halves its speed.
  uint32_t frozen_ticks;
  // How far it has fallen, in blocks.
  double fall_distance;
  // The first of the game's attributes, whose defaults are a player's: acceleration on the
  // ground, 0.1.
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
  // Scales its size, from 1/16 to 16. The default is 1.
  float scale;
  // Acceleration in flight, 0.05.
  float fly_speed;
  // The level of the first status effect. For each, 0 is none and 1 the weakest, and it lasts
  // until it is changed.
  uint16_t speed;
  uint16_t slowness;
  uint16_t jump_boost;
  uint16_t levitation;
  uint16_t slow_falling;
  uint16_t blindness;
  uint16_t dolphins_grace;
  uint16_t weaving;
  // A size that stays the same in every pose, as a mob's or an item's does. A player has none.
  // It counts only if `has_size` is set.
  struct vxr_body_size size;
  vxr_bool has_size;
  vxr_bool on_ground;
  vxr_bool sprinting;
  // Whether it sprints under water.
  vxr_bool swimming;
  vxr_bool flying;
  vxr_bool gliding;
  vxr_bool in_water;
  vxr_bool in_lava;
  vxr_bool eyes_in_water;
  // Whether it touched powder snow in the last tick.
  vxr_bool in_powder_snow;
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
  // The solver's own timers and flags, with which a copy goes on exactly as the original does.
  // Leave them alone, and save a body by vxr_body_to_bytes.
  uint8_t memory[128];
  uint8_t reserved[4];
} vxr_body;

// How a projectile flies. The defaults are an arrow's.
typedef struct vxr_projectile {
  uint32_t struct_size;
  // The ticks that it may still fly, after which it is removed, 1,200.
  uint32_t lifetime;
  // In blocks per tick squared, 0.05.
  double gravity;
  // The share of its speed that it keeps from tick to tick, 0.99.
  float drag;
  // The same in water, 0.6.
  float water_drag;
  // The body that it never hits.
  // 0 leaves it out.
  uint64_t shooter;
  // Whether it stays stuck in the block or the collider that it hits. By default it is removed.
  vxr_bool sticks;
  uint8_t reserved[7];
} vxr_projectile;

// What a player chooses of a camera.
typedef struct vxr_camera_def {
  uint32_t struct_size;
  // The default is the first person.
  // A VXR_CAMERA_ constant.
  uint32_t mode;
  // The blocks from the eyes in the third person, up to 64, where no wall is nearer: 4 by default.
  double distance;
  // The field of view from top to bottom, from 10 to 130 degrees: 70 by default.
  float fov;
  // Whether the first person's view sways with each step, as by default.
  vxr_bool bobbing;
  uint8_t reserved[3];
} vxr_camera_def;

// What to draw a frame from.
typedef struct vxr_camera_view {
  uint32_t struct_size;
  // Whether it is in the player's eyes, by choice or because a wall leaves no room.
  vxr_bool is_first_person;
  uint8_t reserved[3];
  struct vxr_vec3 position;
  // Where it looks, in degrees.
  float yaw;
  float pitch;
  // The degrees by which its top leans to the right.
  float roll;
  // The field of view from top to bottom, in degrees.
  float fov;
} vxr_camera_view;

// How one world of a server treats its players and their items.
typedef struct vxr_world_rules_def {
  uint32_t struct_size;
  // Whether players take any item that they like, and placing spends none, as by default. Otherwise
  // they gather: breaking a block yields it, and placing one spends it.
  vxr_bool creative;
  // Whether players have another inventory here than in the other worlds. By default they do not.
  vxr_bool own_inventory;
  // Whether players may bring their own ground and move themselves, as one does who plays inside
  // another game. They can then go anywhere, so it is only for players that you trust. Nothing in such
  // a world moves where no player has brought ground. By default they may not.
  vxr_bool host_ground;
  uint8_t reserved[1];
} vxr_world_rules_def;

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
  // How fast a player digs: 1 is a bare hand, and 8 a diamond tool. The default, infinity,
  // breaks any block at once.
  double mining_speed;
  // The body of a new player, but for its position. The default may fly. A saved player's
  // abilities follow it too, except those that the game has changed.
  // It may be NULL.
  const struct vxr_body *body;
  // Whether a name belongs to the first token that it is used with. It does by default; turn it
  // off if the hook `admit` proves who a player is.
  vxr_bool claim_names;
  // Whether it ticks its worlds, and players' edits follow the rules of block updates, as by
  // default. Without, nothing flows or falls, and each edit writes just the block that is held.
  vxr_bool updates;
  uint8_t reserved[6];
} vxr_server_def;

// What a client asks of a server.
typedef struct vxr_client_def {
  uint32_t struct_size;
  // How far it sees along the ground, in sections, from 2 to 64. The default is 8.
  uint32_t radius;
  // How far up and down. The default is the world's whole height, or where it has none, `radius`.
  // 0 leaves it out.
  uint32_t vertical_radius;
  // Whether edits show before the server confirms them. They are undone if it refuses.
  vxr_bool predict_edits;
  uint8_t reserved[3];
  // The name of the world to enter. The default is the server's first.
  // It may be NULL.
  const char *world;
  // The player's secret. A server keeps a name for the first token that it is used with, so
  // make one at random and keep it. With none, the player is a guest and claims no name.
  const uint8_t *token;
  size_t token_size;
  // How its copy of a world is lit and meshed, and the blocks that it starts with. The server
  // decides the height and the dimension.
  const struct vxr_world_def *world_def;
  // Whether it throws away the sections and the bodies that it is sent, as a light bot may. It then
  // points at nothing, and its body is where the server last had it. By default it does not.
  vxr_bool blind;
  uint8_t reserved2[7];
} vxr_client_def;

// The text of a JSON block pack.
typedef struct vxr_pack {
  // What to report its mistakes under, such as its file's name.
  const char *name;
  const char *json;
} vxr_pack;

// The ids from `start` up to but not including `end`.
typedef struct vxr_id_range {
  uint32_t start;
  uint32_t end;
} vxr_id_range;

// What packs have done to a table.
typedef struct vxr_pack_changes {
  uint32_t struct_size;
  struct vxr_id_range added;
  uint8_t reserved[4];
  // A host with its own storage must light and mesh again whatever holds these.
  const vxr_block *redefined;
  size_t redefined_count;
} vxr_pack_changes;

// The size of a table.
typedef struct vxr_blocks_stats {
  uint32_t struct_size;
  // The number of states. Their ids count up from 0, which is air.
  uint32_t count;
  // A number that changes whenever the table does.
  uint32_t revision;
} vxr_blocks_stats;

// The fluid in a block.
typedef struct vxr_fluid {
  // A VXR_FLUID_ constant.
  uint32_t kind;
  // From 1 to 8: its surface is that many ninths high.
  uint8_t amount;
  vxr_bool falling;
  uint8_t reserved[2];
} vxr_fluid;

// How a block state looks and acts.
typedef struct vxr_block_info {
  uint32_t struct_size;
  // A VXR_LAYER_ constant.
  uint32_t layer;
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
  // It counts only if `has_fluid` is set.
  struct vxr_fluid fluid;
  vxr_bool has_fluid;
  // The light that it gives, from 0 to 15.
  uint8_t emission;
  // The same in red, green and blue.
  uint8_t emission_colour[3];
  // The light that is lost on entering it, from 0 to 15. At least 1 always is.
  uint8_t opacity;
  vxr_bool is_air;
  // Whether it is drawn as the six whole sides of its cell.
  vxr_bool is_cube;
  // Whether it hides every face against it.
  vxr_bool is_opaque_cube;
  // Whether it has any collision box.
  vxr_bool collides;
  vxr_bool is_climbable;
  // Whether it stands in for a block that a file named and no pack has defined.
  vxr_bool is_placeholder;
  // How much of an explosion's strength it takes: 0 for a flower, 6 for stone.
  float resistance;
  // Whether it hurts a body that is in its cell or stands on it.
  vxr_bool is_harmful;
  uint8_t reserved[3];
} vxr_block_info;

// One quad of a block's model, as for drawing an item.
typedef struct vxr_model_quad {
  uint32_t struct_size;
  // Counter-clockwise from the front, from the cell's least corner.
  float corners[4][3];
  // (0, 0) is the top left of the image.
  float uvs[4][2];
  float normal[3];
  // The side whose neighbour can hide it.
  // A VXR_FACE_ constant. It may be VXR_FACE_NONE.
  uint32_t cull;
  // An index into the block's surfaces.
  uint32_t surface;
  // Its layer, if that is not its block's.
  // A VXR_LAYER_ constant. It may be VXR_UNSET.
  uint32_t layer;
  // The least light that it is drawn with, from 0 to 15.
  uint8_t emission;
  uint8_t reserved[3];
} vxr_model_quad;

// What a quad wears.
typedef struct vxr_surface {
  uint32_t struct_size;
  // An index into the table's names of textures. 0 is none.
  uint32_t texture;
  // An index into its names of tints. 0 is none.
  uint32_t tint;
  // Its average colour, tint included, in sRGB with alpha.
  uint8_t colour[4];
  // The sRGB colour that its texture is multiplied by, in plains. It is white if it has no tint.
  uint8_t tint_colour[3];
  uint8_t reserved[1];
} vxr_surface;

// One property of a state, such as `facing`, with its value.
typedef struct vxr_property {
  const char *name;
  const char *value;
} vxr_property;

// A block for a cell.
typedef struct vxr_edit {
  struct vxr_block_pos pos;
  vxr_block block;
} vxr_edit;

// The cells between two opposite corners, both included. In a result, the first is the least.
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

// The blocks of a section, in one of four forms: `cells`; a `palette` with `indices` or `longs`;
// a `palette` of one block; or `bytes`. Any but the last may come with biomes.
typedef struct vxr_section_data {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The block in each of its 4,096 cells.
  // It may be NULL.
  const vxr_block *cells;
  size_t cell_count;
  // It may be NULL.
  const vxr_block *palette;
  size_t palette_count;
  // For each cell, its block's place in the palette.
  // It may be NULL.
  const uint16_t *indices;
  size_t index_count;
  // Those indices, packed as Java Edition has packed them since 1.16.
  // It may be NULL.
  const uint64_t *longs;
  size_t long_count;
  // What a world gave as the bytes of a section. A block that the table lacks keeps its name.
  // It may be NULL.
  const uint8_t *bytes;
  size_t size;
  // The names of its biomes. With none, it keeps those that were there.
  // It may be NULL.
  const char *const *biome_names;
  size_t biome_name_count;
  // For each 4 by 4 by 4 cells, at x + 4z + 16y, its place among those names. One name needs none.
  // It may be NULL.
  const uint8_t *biome_indices;
  size_t biome_index_count;
} vxr_section_data;

// A column of sections, counted in sections.
typedef struct vxr_column_pos {
  int32_t x;
  int32_t z;
} vxr_column_pos;

// What a host keeps on a cell.
typedef struct vxr_cell_data {
  uint32_t struct_size;
  // Whether the cell has any. It may have no bytes all the same.
  vxr_bool exists;
  // Whether a server sends it to its clients.
  vxr_bool is_shared;
  uint8_t reserved[2];
  const uint8_t *bytes;
  size_t size;
} vxr_cell_data;

// A tick that the host has booked, and that has come due.
typedef struct vxr_due_tick {
  struct vxr_block_pos position;
  // The state that is there, which is of the block that it was booked for.
  vxr_block block;
} vxr_due_tick;

// What happened to a body in a tick.
typedef struct vxr_step_events {
  uint32_t struct_size;
  // The tick needs this section, which is unknown. The body has turned, and nothing else.
  // It counts only if `waiting` is set.
  struct vxr_section_pos waiting_for;
  vxr_bool waiting;
  vxr_bool jumped;
  vxr_bool hit_wall;
  vxr_bool hit_ceiling;
  vxr_bool entered_water;
  vxr_bool entered_lava;
  // The edge of the coordinate range stopped it.
  vxr_bool at_limit;
  uint8_t reserved[1];
  // It came down on the ground, after a fall of this many blocks.
  // It counts only if `landed` is set.
  double fall;
  vxr_bool landed;
  uint8_t reserved2[7];
  // It ended the tick standing on this collider.
  // 0 leaves it out.
  uint64_t standing_on;
  // This collider was the wall or the ceiling that it hit.
  // 0 leaves it out.
  uint64_t blocked_by;
  // This collider has pushed it since its last tick.
  // 0 leaves it out.
  uint64_t pushed_by;
  // This collider has pressed it against something since its last tick, and so overlapped it.
  // 0 leaves it out.
  uint64_t crushed_by;
} vxr_step_events;

// What has happened to one of many bodies.
typedef struct vxr_body_events {
  uint64_t body;
  const struct vxr_step_events *events;
} vxr_body_events;

// What a body is to the host, and how its world treats it.
typedef struct vxr_body_info {
  uint32_t struct_size;
  // Whether it is left out of saves, and stays when its column is unloaded.
  vxr_bool temporary;
  // Whether the world's tick steps it with no key held, as suits a dropped item.
  vxr_bool passive;
  uint8_t reserved[2];
  // A name of the host's for what it is, of up to 64 bytes. A server tells it to clients.
  // It may be NULL.
  const char *kind;
  // Up to 65,536 bytes of the host's own, which clients never get.
  const uint8_t *data;
  size_t size;
  // If it has this, the world's tick flies it.
  // It may be NULL.
  const struct vxr_projectile *projectile;
} vxr_body_info;

// The first thing in a ray's way.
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
  // 0 leaves it out.
  uint64_t body;
  // The side that was hit. A block placed here goes in the cell on that side.
  // A VXR_FACE_ constant.
  uint32_t face;
  // Whether the ray began inside. The distance is then 0.
  vxr_bool inside;
  uint8_t reserved[3];
  // The collider, if it is one.
  // 0 leaves it out.
  uint64_t collider;
} vxr_ray_hit;

// A projectile's arrival.
typedef struct vxr_projectile_hit {
  // The projectile. It has been removed, unless it is stuck.
  uint64_t projectile;
  // Its kind and its data, and its shooter.
  const struct vxr_body_info *info;
  // The block, region, collider or body that it has hit.
  const struct vxr_ray_hit *hit;
  // The velocity that it came with.
  struct vxr_vec3 velocity;
  // Whether it stays where it has hit.
  vxr_bool is_stuck;
  uint8_t reserved[7];
} vxr_projectile_hit;

// What a game tick has done, and what it has left.
typedef struct vxr_tick_report {
  uint32_t struct_size;
  uint8_t reserved[4];
  // How many writes it has made.
  size_t writes;
  // How many ticks of fluids it has run.
  size_t fluid_ticks;
  // How many others it has run.
  size_t block_ticks;
  // How many are booked for later.
  size_t booked;
  // How many more wait for a section that is unknown.
  size_t waiting;
  // How many blocks are falling.
  size_t falling;
  // The host's own ticks that have come due, in order.
  const struct vxr_due_tick *due;
  size_t due_count;
  // How many passive bodies and projectiles it has looked at. Those at rest are not among them.
  size_t awake;
  // The passive bodies that have landed, hit something, entered a fluid, or been pushed or crushed.
  const struct vxr_body_events *events;
  size_t event_count;
  // The projectiles that have hit something.
  const struct vxr_projectile_hit *hits;
  size_t hit_count;
  // The projectiles that have been removed at the end of their lifetime.
  const uint64_t *expired;
  size_t expired_count;
} vxr_tick_report;

// A block on its way down, for the host to draw. It moves only up and down.
typedef struct vxr_falling_block {
  uint32_t struct_size;
  // What it looks like, and will be when it lands.
  vxr_block block;
  // The same for as long as it falls.
  uint64_t id;
  // The middle of its base.
  struct vxr_vec3 position;
  // How far it has fallen in its last tick, to draw it between two ticks.
  double last_drop;
  // The ticks for which it has fallen.
  uint32_t age;
  uint8_t reserved[4];
} vxr_falling_block;

// A click on a side of a block. What is left out is as for a player who looks straight at the
// middle of that side.
typedef struct vxr_click {
  uint32_t struct_size;
  // A VXR_FACE_ constant.
  uint32_t face;
  // The block's cell.
  struct vxr_block_pos cell;
  // Whether the player sneaks, which keeps chests single and candles from stacking.
  vxr_bool sneaking;
  uint8_t reserved[3];
  // The exact point, as a ray's hit has it.
  // It counts only if `has_point` is set.
  struct vxr_vec3 point;
  vxr_bool has_point;
  uint8_t reserved2[3];
  // Where the player looks, in degrees.
  // It counts only if `has_yaw` is set.
  float yaw;
  vxr_bool has_yaw;
  uint8_t reserved3[3];
  // It counts only if `has_pitch` is set.
  float pitch;
  vxr_bool has_pitch;
  uint8_t reserved4[7];
} vxr_click;

// Where a block has been placed.
typedef struct vxr_placed {
  uint32_t struct_size;
  uint8_t reserved[4];
  const struct vxr_block_pos *cells;
  size_t cell_count;
} vxr_placed;

// Where something looks, in degrees. Yaw 0 looks along +Z and 90 along -X; pitch 90 looks down.
typedef struct vxr_look {
  float yaw;
  float pitch;
} vxr_look;

// An explosion to set off.
typedef struct vxr_blast {
  uint32_t struct_size;
  // From 0 to 128: 3 for a creeper, 4 for TNT.
  float power;
  struct vxr_vec3 centre;
  // It decides the strength of each ray. By default it follows from the centre.
  // It counts only if `has_seed` is set.
  uint64_t seed;
  vxr_bool has_seed;
  uint8_t reserved[7];
} vxr_blast;

// A block that an explosion has removed.
typedef struct vxr_removed_block {
  struct vxr_block_pos position;
  vxr_block block;
  // The data that it had.
  // It may be NULL.
  const uint8_t *data;
  size_t size;
} vxr_removed_block;

// A body that an explosion has reached.
typedef struct vxr_pushed_body {
  uint64_t body;
  // From 0 to 1: how near it is, times the share of it that nothing shields.
  double impact;
  // What was added to its velocity. A body that flies is not moved.
  struct vxr_vec3 impulse;
} vxr_pushed_body;

// What an explosion has done.
typedef struct vxr_explosion {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The blocks that its rays have destroyed, and then those that lost their support.
  const struct vxr_removed_block *removed;
  size_t removed_count;
  // The bodies within twice its power.
  const struct vxr_pushed_body *pushed;
  size_t pushed_count;
} vxr_explosion;

// One entry of a world's feed. A later release may add kinds.
typedef struct vxr_change {
  uint32_t struct_size;
  // A VXR_CHANGE_ constant.
  uint32_t kind;
  // A VXR_CAUSE_ constant.
  uint32_t cause;
  struct vxr_section_pos section;
  struct vxr_block_pos position;
  vxr_block before;
  vxr_block after;
  uint8_t reserved[4];
  const vxr_block *blocks;
  size_t block_count;
} vxr_change;

// The light in a cell, each from 0 to 15.
typedef struct vxr_light {
  // From blocks that glow.
  uint8_t block;
  // From the sky, whatever the time of day.
  uint8_t sky;
} vxr_light;

// The light at a point, blended as on a mesh. Each value is from 0 to 15.
typedef struct vxr_light_sample {
  uint32_t struct_size;
  float block;
  float sky;
  // The block light in red, green and blue, which are equal unless light is coloured.
  float colour[3];
} vxr_light_sample;

// A box of a section, for a host's own physics.
typedef struct vxr_section_collider {
  uint32_t struct_size;
  // A VXR_COLLIDER_ constant.
  uint32_t kind;
  // Its least corner, in the world.
  struct vxr_vec3 min;
  // Its greatest corner.
  struct vxr_vec3 max;
  // The state in each of its cells, whose properties have the friction, the bounce and the fluid.
  vxr_block block;
  uint8_t reserved[4];
} vxr_section_collider;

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
  // The sections that it lights or meshes.
  const struct vxr_section_pos *sections;
  size_t section_count;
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

// Figures about a world.
typedef struct vxr_world_stats {
  uint32_t struct_size;
  // How many threads work in an update.
  uint32_t threads;
  // The loaded sections.
  size_t sections;
  // The bytes that it holds on the heap, with the meshes that have not been taken.
  size_t memory_bytes;
  // The records that wait to be committed to its storage.
  size_t unsaved;
  // The seed of the terrain that lies under its edits.
  // It counts only if `has_seed` is set.
  uint64_t seed;
  vxr_bool has_seed;
  // Whether its last commit has failed.
  vxr_bool save_fails;
  // The instructions in use, such as "avx2", "neon" or "off".
  char simd[16];
  uint8_t reserved[2];
  // The lowest y that may hold a block.
  int32_t min_y;
  // The highest.
  int32_t max_y;
  uint8_t reserved2[4];
} vxr_world_stats;

// The settings of the dimension that a world is. For a client's world, the server decides.
typedef struct vxr_dimension {
  uint32_t struct_size;
  // Whether there is a sky to give light.
  vxr_bool sky;
  // Whether lava flows and pushes as in the Nether.
  vxr_bool fast_lava;
  uint8_t reserved[2];
} vxr_dimension;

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
  uint8_t reserved[4];
  // The quads in the layout VXR_PACKED_PLAIN, ready to upload.
  const uint32_t *words;
  // Two more words for each quad, for vxr_with_extras: its biome's colour and its offset. It is
  // NULL if no quad has either.
  const uint32_t *extras;
} vxr_quads;

// One layer's triangles. Each quad has four vertices of its own and six indices.
typedef struct vxr_triangles {
  uint32_t struct_size;
  uint32_t vertex_count;
  uint32_t index_count;
  // The indices of the quads that look toward each VXR_FACE_, until they are sorted.
  struct vxr_range facings[7];
  uint8_t reserved[4];
  // 3 for each triangle.
  const uint32_t *indices;
  // 3 for each vertex, in blocks from the mesh's origin.
  const float *positions;
  // 3 for each vertex.
  const float *normals;
  // 2 for each vertex: one repeat for each block, or within the atlas.
  const float *uvs;
  // 4 for each vertex: the block's linear colour and alpha in its biome, with neither light nor occlusion.
  const float *colours;
  // 4 for each vertex: sky light, block light, how open the corner is, and 0. Full is 255.
  const uint8_t *light;
  // 4 for each vertex: block light in red, green and blue, and 0. There are none if all is white.
  const uint8_t *light_colours;
  // 1 for each vertex: its texture index.
  const uint32_t *textures;
  // 1 for each vertex: its tint index.
  const uint8_t *tints;
  // 2 for each vertex: where a fluid flows along the horizontal axes. Full is 127.
  const int8_t *flows;
  // 4 for each vertex: what to multiply its texture by, linear. Full is 65,535. For a texture that
  // the resources lack, it is the block's colour.
  const uint16_t *tint_colours;
} vxr_triangles;

// A ray to cast. By default it stops at outlines, and passes through fluids and bodies.
typedef struct vxr_ray {
  uint32_t struct_size;
  // The shape of a block that stops it.
  // A VXR_SHAPE_ constant.
  uint32_t shape;
  struct vxr_vec3 origin;
  // Any length but zero will do.
  struct vxr_vec3 direction;
  // How far it goes, from 0 to 16,384 blocks.
  double reach;
  // A body that it passes through. Every other body then stops it.
  // 0 leaves it out.
  uint64_t caster;
  // Whether fluids stop it too.
  vxr_bool fluids;
  // Whether bodies stop it too.
  vxr_bool bodies;
  // Whether the sources of fluids do, as for a bucket, which reaches through flowing water.
  vxr_bool sources;
  // Whether it passes through colliders, which by default stop it.
  vxr_bool through_colliders;
  uint8_t reserved[4];
} vxr_ray;

// Rays that differ only in their origins and directions, such as those of a depth camera.
typedef struct vxr_rays {
  uint32_t struct_size;
  // The shape of a block that stops them.
  // A VXR_SHAPE_ constant.
  uint32_t shape;
  // The x, y and z of where they start: one point for each ray, or one for all.
  const double *origins;
  size_t origin_count;
  // The x, y and z of where each points. Any length but zero will do.
  const double *directions;
  size_t direction_count;
  // How far they go, from 0 to 16,384 blocks.
  double reach;
  // A body that they pass through. Every other body then stops them.
  // 0 leaves it out.
  uint64_t caster;
  // Whether fluids stop them too.
  vxr_bool fluids;
  // Whether bodies stop them too.
  vxr_bool bodies;
  uint8_t reserved[6];
} vxr_rays;

// What a player holds during one tick. By default that is nothing, and it does not turn.
typedef struct vxr_input {
  uint32_t struct_size;
  // From -1, back, to 1, ahead.
  float forward;
  // From -1, left, to 1, right.
  float strafe;
  // To turn to before moving. It is never wrapped.
  // It counts only if `has_yaw` is set.
  float yaw;
  vxr_bool has_yaw;
  // Jumps, swims up, climbs or flies up.
  vxr_bool jump;
  // Crouches, dives or flies down.
  vxr_bool sneak;
  // Starts a sprint, which goes on after this is let go.
  vxr_bool sprint;
  // To turn to, from -90 to 90.
  // It counts only if `has_pitch` is set.
  float pitch;
  vxr_bool has_pitch;
  uint8_t reserved[3];
} vxr_input;

// A rotation. With `w` 1 and the rest 0 it turns nothing. Any length but zero will do.
typedef struct vxr_quaternion {
  double x;
  double y;
  double z;
  double w;
} vxr_quaternion;

// A solid thing that the host moves, such as a lift or a crate. It has a `size`, or else boxes and
// triangles, 65,536 at most, whose corners are within 1,024 blocks of its origin.
typedef struct vxr_collider_options {
  uint32_t struct_size;
  uint8_t reserved[4];
  // An id of the host's own. By default one is chosen.
  // 0 leaves it out.
  uint64_t id;
  // Where its origin is.
  struct vxr_vec3 position;
  // How it is turned about that.
  // It counts only if `has_rotation` is set.
  struct vxr_quaternion rotation;
  vxr_bool has_rotation;
  uint8_t reserved2[7];
  // The sides of one box, whose origin is the middle of its base.
  // It counts only if `has_size` is set.
  struct vxr_vec3 size;
  vxr_bool has_size;
  uint8_t reserved3[7];
  // Solid boxes, from its origin.
  const struct vxr_box *boxes;
  size_t box_count;
  // The corners of triangles from its origin, three each, which are solid from both sides.
  const struct vxr_vec3 *corners;
  size_t triangle_count;
} vxr_collider_options;

// Where a collider is by the end of a tick.
typedef struct vxr_collider_move {
  uint32_t struct_size;
  uint8_t reserved[4];
  // Where its origin is.
  struct vxr_vec3 position;
  // How it is turned. By default it does not turn.
  // It counts only if `has_rotation` is set.
  struct vxr_quaternion rotation;
  vxr_bool has_rotation;
  // Whether it appears there, and so carries and pushes no body.
  vxr_bool teleport;
  uint8_t reserved2[6];
} vxr_collider_move;

// Where a collider is.
typedef struct vxr_collider {
  uint32_t struct_size;
  uint8_t reserved[4];
  struct vxr_vec3 position;
  struct vxr_quaternion rotation;
  // A box around all of it.
  struct vxr_box bounds;
} vxr_collider;

// Gives the block in a cell of the host's own storage, or VXR_BLOCK_UNKNOWN if it is not loaded.
typedef vxr_block (*vxr_block_source)(void *userdata, int32_t x, int32_t y, int32_t z);

// Which of a cell's 8 by 8 by 8 parts are solid.
typedef struct vxr_cell_mask {
  // One for each eighth of the height, from the bottom. Bit x + 8z is set where solid.
  uint64_t layers[8];
  struct vxr_block_pos cell;
  uint8_t reserved[4];
} vxr_cell_mask;

// All the ground that is not blocks in a box of cells. With nothing in it, the box is known air.
typedef struct vxr_region {
  uint32_t struct_size;
  // Where absent sections are unknown, let it reach two cells below the ground.
  struct vxr_block_box cells;
  // The epoch in which it was made. A later one than the present begins that epoch.
  uint32_t epoch;
  // The corners of triangles, three each, which are solid from both sides.
  const struct vxr_vec3 *corners;
  size_t triangle_count;
  const struct vxr_cell_mask *masks;
  size_t mask_count;
  // The y of still water's surface in each column, with x changing fastest.
  const double *water;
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
  // The collider, if it is one.
  // 0 leaves it out.
  uint64_t collider;
} vxr_overlap;

// A flag for each axis.
typedef struct vxr_axes {
  vxr_bool x;
  vxr_bool y;
  vxr_bool z;
} vxr_axes;

// How far a box can move.
typedef struct vxr_sweep {
  uint32_t struct_size;
  // Along which axes it was cut short.
  struct vxr_axes blocked;
  uint8_t reserved[1];
  // The part of the motion that is free.
  struct vxr_vec3 motion;
  // An unknown section that it starts in, or was stopped by.
  // It counts only if `is_unknown` is set.
  struct vxr_section_pos unknown;
  vxr_bool is_unknown;
  uint8_t reserved2[3];
} vxr_sweep;

// Where a path leads.
typedef struct vxr_goal {
  // If given, the goal is to be near this body, wherever it goes.
  // 0 leaves it out.
  uint64_t body;
  // Otherwise it is to stand in this cell.
  struct vxr_block_pos cell;
  uint8_t reserved[4];
} vxr_goal;

// How a path stands.
typedef struct vxr_path_state {
  uint32_t struct_size;
  // A VXR_PATH_ constant.
  uint32_t status;
  // Whether the body has arrived, or will get no farther.
  vxr_bool done;
  uint8_t reserved[3];
} vxr_path_state;

// Is told how many of a Java world's chunks have been dealt with.
typedef void (*vxr_import_progress)(void *userdata, size_t done, size_t total);

// How a file is imported.
typedef struct vxr_import_def {
  uint32_t struct_size;
  // Where the least corner of a model or a schematic goes. The default is the origin.
  struct vxr_block_pos at;
  // Of a Java world, only the chunks that this box passes through are read, at their whole height.
  // It counts only if `has_area` is set.
  struct vxr_block_box area;
  vxr_bool has_area;
  uint8_t reserved[7];
  // The most bytes that importing a Java world may take. The default is 8 GiB, or 1 GiB on 32 bits.
  // 0 leaves it out.
  uint64_t memory_limit;
  // "overworld", "nether", "end" or "namespace:name". The default is the overworld, or the only one.
  // It may be NULL.
  const char *dimension;
  // It may be NULL.
  vxr_import_progress progress;
  void *userdata;
  // The Java world that lies under the edits of a save, if it is such a save.
  // It may be NULL.
  struct vxr_java_reader *base;
} vxr_import_def;

// A chunk or a region file that could not be read, while the rest loaded.
typedef struct vxr_skipped_chunk {
  // The chunk, unless the whole file was skipped.
  // It counts only if `has_chunk` is set.
  struct vxr_column_pos chunk;
  vxr_bool has_chunk;
  uint8_t reserved[7];
  // The region file, if it has a name.
  const char *file;
  const char *cause;
} vxr_skipped_chunk;

// What an import brought into a world, and what it could not.
typedef struct vxr_import_report {
  uint32_t struct_size;
  // The cells that the file spans in the world, unless it held no chunk.
  // It counts only if `has_bounds` is set.
  struct vxr_block_box bounds;
  vxr_bool has_bounds;
  // Whether the file's dimension has sky light.
  vxr_bool has_sky;
  uint8_t reserved[2];
  // The sections that the file held.
  uint32_t sections;
  // The chunks left out because the game had not finished generating them.
  uint32_t unfinished_chunks;
  // The blocks that the table lacked. They keep their names, which may imply their shapes.
  const char *const *unknown_blocks;
  size_t unknown_block_count;
  const struct vxr_skipped_chunk *skipped;
  size_t skipped_count;
  // The block entities of a schematic that were left out, as it has no block where it puts them.
  uint32_t stray_block_entities;
  // The mobs, item frames and other entities of a schematic, none of which is imported.
  uint32_t left_out_entities;
  // The block entities that have become cell data.
  uint32_t block_entities;
  uint8_t reserved2[4];
  // The cells of those that were left out, as they pass a limit of cell data.
  const struct vxr_block_pos *oversized_block_entities;
  size_t oversized_block_entity_count;
} vxr_import_report;

// What is written as a schematic or a .vox file.
typedef struct vxr_export_def {
  uint32_t struct_size;
  // The default is the least box around the blocks that are loaded.
  // It counts only if `has_area` is set.
  struct vxr_block_box area;
  vxr_bool has_area;
  uint8_t reserved[3];
} vxr_export_def;

// What a schematic or a .vox file that has been written holds, and what it could not.
typedef struct vxr_export_report {
  uint32_t struct_size;
  uint8_t reserved[4];
  // How many blocks it has. No kind of air counts, nor structure_void.
  uint64_t blocks;
  // One sentence for each kind of thing that it could not hold.
  const char *const *lost;
  size_t lost_count;
} vxr_export_report;

// How a world is written as .glb.
typedef struct vxr_glb_def {
  uint32_t struct_size;
  // How bright a place without any light is, from 0 to 1. The default is 0.1.
  // 0 leaves it out, unless `has_ambient` is set.
  float ambient;
  vxr_bool has_ambient;
  uint8_t reserved[3];
  // The cell whose least corner becomes the file's origin. By default only a world that reaches
  // over 8,192 blocks out is moved.
  // It counts only if `has_origin` is set.
  struct vxr_block_pos origin;
  vxr_bool has_origin;
  // Whether corners lie exactly on their blocks' edges, as welding or printing a mesh needs. By
  // default quads overlap by 1/512 of a block, which closes pinholes.
  vxr_bool exact_corners;
  uint8_t reserved2[2];
} vxr_glb_def;

// What has been written into a Java world.
typedef struct vxr_write_report {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The cells whose block has changed.
  uint64_t blocks;
  // The chunks that were written, also those in which only the light has changed.
  uint32_t chunks;
  uint8_t reserved2[4];
  // A sentence for each kind of thing that the world could not take.
  const char *const *lost;
  size_t lost_count;
} vxr_write_report;

// How a Java world is relit.
typedef struct vxr_relight_def {
  uint32_t struct_size;
  // Whether to store our light in the world, where that differs.
  vxr_bool write;
  uint8_t reserved[3];
  // Only the chunks that this box passes through are looked at.
  // It counts only if `has_area` is set.
  struct vxr_block_box area;
  vxr_bool has_area;
  uint8_t reserved2[3];
  // How many of the cells that differ to list.
  uint32_t list;
  // How many threads to use. By default it starts none.
  // 0 leaves it out.
  uint32_t threads;
  uint8_t reserved3[4];
  // A table that also has a mod's blocks. The default is the built-in one.
  // It may be NULL.
  struct vxr_blocks *blocks;
  // It may be NULL.
  vxr_import_progress progress;
  void *userdata;
} vxr_relight_def;

// A cell in which one kind of light differs from what the game has stored.
typedef struct vxr_light_mismatch {
  struct vxr_block_pos cell;
  // Whether this is about its sky light, and not its block light.
  vxr_bool is_sky;
  // The game's level.
  uint8_t stored;
  uint8_t ours;
  uint8_t reserved[1];
} vxr_light_mismatch;

// How the stored light of a Java world compares with ours, before any repair.
typedef struct vxr_light_report {
  uint32_t struct_size;
  // The finished chunks that were read, and those of them that the game had lit.
  uint32_t chunks;
  uint32_t lit_chunks;
  // The chunks that the game had lit along with all eight neighbours. Only these are compared.
  uint32_t comparable_chunks;
  uint64_t comparable_cells;
  // The cells of those in which each kind of light differs.
  uint64_t sky_mismatches;
  uint64_t block_mismatches;
  // The first of them.
  const struct vxr_light_mismatch *mismatches;
  size_t mismatch_count;
  // The chunks whose light was written.
  uint32_t written_chunks;
  uint8_t reserved[4];
  // A sentence for each reason for which chunks were not repaired.
  const char *const *left;
  size_t left_count;
  // The blocks that the table lacked.
  const char *const *unknown_blocks;
  size_t unknown_block_count;
  const struct vxr_skipped_chunk *skipped;
  size_t skipped_count;
} vxr_light_report;

// How a file is converted.
typedef struct vxr_convert_def {
  uint32_t struct_size;
  // Only what lies at the x and z of this box is converted, at any height.
  // It counts only if `has_area` is set.
  struct vxr_block_box area;
  vxr_bool has_area;
  uint8_t reserved[3];
  // Which dimension of a Java world, as in vxr_import_def.
  // It may be NULL.
  const char *dimension;
  // The Java world that lies under the edits of the input, if that is such a save.
  // It may be NULL.
  struct vxr_java_reader *base;
  // Where the least corner of a model goes, if the output is a Java world.
  // It counts only if `has_at` is set.
  struct vxr_block_pos at;
  vxr_bool has_at;
  uint8_t reserved2[3];
  // The most bytes that the blocks in memory may take. The default is 8 GiB, or 1 GiB on 32 bits.
  // 0 leaves it out.
  uint64_t memory_limit;
  // How many threads to use. By default it starts none.
  // 0 leaves it out.
  uint32_t threads;
  uint8_t reserved3[4];
  // It counts parts of a world, and may be NULL.
  vxr_import_progress progress;
  void *userdata;
} vxr_convert_def;

// What a conversion has written.
typedef struct vxr_convert_report {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The blocks in the output, without any kind of air. In a Java world, those that have changed.
  uint64_t blocks;
  // One sentence for each kind of thing that the input has, and the output does not.
  const char *const *lost;
  size_t lost_count;
  // The blocks that the table lacked.
  const char *const *unknown_blocks;
  size_t unknown_block_count;
} vxr_convert_report;

// A resource pack, the game's jar or a mod's.
typedef struct vxr_resource_pack {
  // The path of a zip or a folder, or NULL for the bytes of a zip.
  // It may be NULL.
  const char *path;
  const void *bytes;
  size_t size;
  // What reports call it, or NULL for its file's name or its place in the stack.
  // It may be NULL.
  const char *name;
} vxr_resource_pack;

// A file that could not be used as it is.
typedef struct vxr_resource_problem {
  // The name of its pack. It is empty if the fault lies with no one pack.
  const char *pack;
  // Its path in that pack. It is empty if the fault lies with no one file.
  const char *file;
  // What is wrong with it.
  const char *cause;
} vxr_resource_problem;

// What has been loaded from a stack of resource packs.
typedef struct vxr_resource_report {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The name of each pack, lowest first.
  const char *const *packs;
  size_t pack_count;
  // The number of blocks that the packs have a blockstate file for.
  uint32_t blocks;
  // The number of models.
  uint32_t models;
  // The number of textures.
  uint32_t textures;
  // The bytes that the textures take, with their mipmaps and frames.
  uint32_t texture_bytes;
  // Each file that could not be used as it is.
  const struct vxr_resource_problem *problems;
  size_t problem_count;
} vxr_resource_report;

// One level of an image. It holds until the image is freed.
typedef struct vxr_image_level {
  uint32_t struct_size;
  uint32_t width;
  uint32_t height;
  // An atlas has one.
  uint32_t layers;
  // sRGB and alpha, four bytes to a texel, layer by layer and row by row from the top.
  const uint8_t *pixels;
} vxr_image_level;

// A texture's place in the atlas, from 0 to 1. An array of these is the four numbers for each texture
// that vxr_triangle_def takes.
typedef struct vxr_atlas_rectangle {
  float left;
  float top;
  float right;
  float bottom;
} vxr_atlas_rectangle;

// New texels for a square of an image.
typedef struct vxr_texture_region {
  uint32_t level;
  uint32_t layer;
  // Its left, in texels of that level.
  uint32_t x;
  // Its top.
  uint32_t y;
  // The texels along each of its sides.
  uint32_t side;
  uint8_t reserved[4];
  // Row by row from the top.
  const uint8_t *pixels;
  size_t size;
} vxr_texture_region;

// What changes in an image from one tick to another.
typedef struct vxr_texture_changes {
  uint32_t struct_size;
  uint8_t reserved[4];
  const struct vxr_texture_region *regions;
  size_t region_count;
} vxr_texture_changes;

// Looks for a key, or for the start of keys, and calls vxr_found_add for each record.
typedef const char *(*vxr_lookup_fn)(void *userdata, const char *key, struct vxr_found *found);

// One piece of a save. A later record replaces one with the same key.
typedef struct vxr_record {
  // Such as "column/3,-5/4".
  const char *key;
  // Bytes that every later release reads.
  const uint8_t *value;
  size_t size;
} vxr_record;

// Stores `puts` and removes the keys in `deletes`: all of them, or none. Once it has returned, they
// must outlast a crash.
typedef const char *(*vxr_commit_fn)(void *userdata,
                                     const struct vxr_record *puts,
                                     size_t put_count,
                                     const char *const *deletes,
                                     size_t delete_count);

// A store of the host's own. Each function returns NULL, or why it failed, which becomes
// VXR_ERROR_IO. No two run at once, and none may call a storage or a world.
typedef struct vxr_storage_def {
  uint32_t struct_size;
  uint8_t reserved[4];
  void *userdata;
  // Adds to `found` the record with this key, if there is one.
  vxr_lookup_fn get;
  // Adds to `found` every key that starts so. The records need no value.
  vxr_lookup_fn list;
  vxr_commit_fn commit;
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

// Where a world gets its sections from, and puts its edits. With no seed, `generate` or `java`,
// what lies under the edits is as the save says, and in a new save is air.
// 
// The functions and `userdata` are kept, and must stay valid while the world lives. Unless the
// world's `threads` is 1, `generate` and the storage's functions run on a thread of the world's.
typedef struct vxr_source_def {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The seed of the terrain. Unless the world is given a height, that is from -64 to 319.
  // 0 leaves it out, unless `has_seed` is set.
  uint64_t seed;
  vxr_bool has_seed;
  uint8_t reserved2[7];
  // Where edits are kept, which the world keeps alive. The default is memory of its own.
  // It may be NULL.
  struct vxr_storage *storage;
  // A generator of the host's own in place of a seed, in a world of the same default height. It
  // is also asked for up to 256 sections above a view, for their shade.
  vxr_generate_fn generate;
  // Without it an update returns such failures, and a _free prints them to standard error.
  vxr_error_fn on_error;
  void *userdata;
  // A Java world in place of a seed, which is read as viewers come near. It may be freed afterwards.
  // It may be NULL.
  struct vxr_java_reader *java;
} vxr_source_def;

// A block that is being broken.
typedef struct vxr_crack {
  struct vxr_block_pos position;
  // From 0 to 1.
  float progress;
} vxr_crack;

// A body as it should be drawn in one frame.
typedef struct vxr_actor {
  uint32_t struct_size;
  // A VXR_POSE_ constant.
  uint32_t pose;
  // What tells it from the others, from frame to frame.
  uint64_t id;
  // `player`, which is the default, `item`, or an entity of a block pack. Any other is a box of its size.
  // It may be NULL.
  const char *kind;
  // Its feet.
  struct vxr_vec3 position;
  // Where it looks, in degrees.
  float yaw;
  float pitch;
  // Its box. The default is a standing player's.
  // It counts only if `has_size` is set.
  struct vxr_body_size size;
  vxr_bool has_size;
  uint8_t reserved[3];
  // What its figure is multiplied by. At 1, the default, a texel is 1/16 of a block, and a player is
  // two blocks high. At 0.9 it fits its body.
  // 0 leaves it out, unless `has_scale` is set.
  float scale;
  vxr_bool has_scale;
  uint8_t reserved2[3];
  // Each change of this number swings its arm.
  uint32_t swings;
  // The block in its main hand, or the block that a dropped item is.
  // 0 leaves it out.
  vxr_block held;
  // The block in its off hand.
  // 0 leaves it out.
  vxr_block off_held;
  // The block that it is breaking.
  // It counts only if `has_crack` is set.
  struct vxr_crack crack;
  vxr_bool has_crack;
  uint8_t reserved3[7];
} vxr_actor;

// A sound to play.
typedef struct vxr_sound {
  // Such as `wood_step`: the `sounds` of the block's pack, and the kind.
  const char *name;
  // A VXR_SOUND_ constant.
  uint32_t kind;
  // The block that has made it.
  vxr_block block;
  // Where it comes from.
  struct vxr_vec3 position;
  // From 0 to 1.
  float volume;
  // The rate to play it at, which is near 1.
  float pitch;
} vxr_sound;

// What the actors have done in a frame.
typedef struct vxr_figure_events {
  uint32_t struct_size;
  uint8_t reserved[4];
  const struct vxr_sound *sounds;
  size_t sound_count;
} vxr_figure_events;

// A run of indices to draw with one sheet. Leave out the pixels where the sheet is clear.
typedef struct vxr_figure_batch {
  uint64_t sheet;
  // Its first index.
  uint32_t first;
  // The number of its indices.
  uint32_t count;
  // Whether it should cast a shadow. Cracks and the arm in front of the camera should not.
  vxr_bool casts_shadow;
  uint8_t reserved[7];
} vxr_figure_batch;

// A block to draw away from its cell, with a mesh of that block alone.
typedef struct vxr_placed_block {
  vxr_block block;
  // From the cell at the origin to blocks from the camera's position, column by column.
  float matrix[16];
  // Its light, as for a vertex.
  uint8_t levels[4];
  // Whether it should cast a shadow.
  vxr_bool casts_shadow;
  uint8_t reserved[3];
} vxr_placed_block;

// All that a frame has besides the terrain. Triangles are counter-clockwise from outside. In C it holds
// until the next call that may change what it came from.
typedef struct vxr_figure_mesh {
  uint32_t struct_size;
  uint32_t vertex_count;
  uint32_t index_count;
  uint8_t reserved[4];
  // Three for each triangle.
  const uint32_t *indices;
  // Three for each vertex: the blocks from the camera's position.
  const float *positions;
  // Three for each vertex, of unit length.
  const float *normals;
  // Two for each vertex, from 0 to 1 in the sheet of its batch, from the top left.
  const float *uvs;
  // Three for each vertex: what to multiply the sheet by, in linear red, green and blue.
  const float *colours;
  // Four for each vertex: block light in red, green and blue, and sky light. 255 is level 15.
  const uint8_t *levels;
  // The runs of indices that share a sheet.
  const struct vxr_figure_batch *batches;
  size_t batch_count;
  // The blocks that are held, dropped or falling.
  const struct vxr_placed_block *blocks;
  size_t block_count;
} vxr_figure_mesh;

// Someone who asks to join.
typedef struct vxr_joiner {
  uint32_t struct_size;
  uint8_t reserved[4];
  uint64_t client;
  // It is free, or belongs to `token`.
  const char *name;
  uint64_t world;
  const uint8_t *token;
  size_t token_size;
} vxr_joiner;

// Returns NULL to let a client in, or the reason that it is shown.
typedef const char *(*vxr_admit_fn)(void *userdata, const struct vxr_joiner *joiner);

// The side of a block that an item is used on.
typedef struct vxr_use_target {
  struct vxr_block_pos position;
  // A VXR_FACE_ constant.
  uint32_t face;
} vxr_use_target;

// What is in a slot: a stack of equal items, or by default nothing.
typedef struct vxr_item {
  uint32_t struct_size;
  // The game's own number for it. voxrt only passes it on.
  uint32_t id;
  // The name of the block that using it places.
  // It may be NULL.
  const char *block;
  // Whether it stays in use until the button is let go, as a bow does.
  vxr_bool sustained;
  // Whether using it takes a fluid's source, as an empty bucket does. A full one is an item that
  // places the fluid.
  vxr_bool takes_fluid;
  uint8_t reserved[2];
  // How many there are, up to 64. It is 0 for an empty slot. Where an item is given, 0 counts as 1.
  uint32_t count;
} vxr_item;

// A thing that a player does, which the hook `allow` sees first. A later release may add more.
typedef struct vxr_deed {
  uint32_t struct_size;
  // A VXR_DEED_ constant.
  uint32_t kind;
  struct vxr_block_pos position;
  vxr_block block;
  // It may be NULL.
  const uint8_t *data;
  size_t data_size;
  // A VXR_HAND_ constant.
  uint32_t hand;
  // It counts only if `has_other_cell` is set.
  struct vxr_block_pos other_cell;
  vxr_bool has_other_cell;
  uint8_t reserved[3];
  uint32_t item;
  // It counts only if `has_target` is set.
  struct vxr_use_target target;
  vxr_bool has_target;
  uint8_t reserved2[7];
  uint64_t ticks;
  uint64_t body;
  uint32_t slot;
  uint8_t reserved3[4];
  const struct vxr_item *new_item;
  const char *text;
  uint64_t world;
  const uint8_t *pixels;
  size_t pixel_bytes;
} vxr_deed;

// Whether a player may do a deed that has passed the server's own checks.
typedef vxr_bool (*vxr_allow_fn)(void *userdata,
                                 uint64_t client,
                                 uint64_t world,
                                 const struct vxr_deed *deed);

// Sees a player's body after each of its ticks, and may change it; a change that is out of range is
// dropped. `world` may be read until the function returns.
typedef void (*vxr_after_step_fn)(void *userdata,
                                  uint64_t client,
                                  const struct vxr_world *world,
                                  struct vxr_body *body,
                                  const struct vxr_step_events *events);

// A game's rules. Each function may be NULL, runs within a tick, and may not call the server.
typedef struct vxr_server_hooks {
  uint32_t struct_size;
  uint8_t reserved[4];
  void *userdata;
  vxr_admit_fn admit;
  vxr_allow_fn allow;
  vxr_after_step_fn after_step;
} vxr_server_hooks;

// A failure that no call could return.
typedef struct vxr_failure {
  // A VXR_ERROR_ code.
  int32_t code;
  uint8_t reserved[4];
  const char *message;
} vxr_failure;

// Something that has happened on a server. A later release may add more.
typedef struct vxr_server_event {
  uint32_t struct_size;
  // A VXR_SERVER_ constant.
  uint32_t kind;
  uint64_t client;
  uint64_t world;
  // It may be NULL.
  const char *name;
  const char *reason;
  const struct vxr_deed *deed;
  struct vxr_failure error;
  const uint8_t *bytes;
  size_t size;
  struct vxr_block_pos position;
  vxr_block block;
  uint64_t body;
  const struct vxr_step_events *events;
  struct vxr_projectile_hit arrival;
  const char *old_name;
} vxr_server_event;

// The bytes of one message between a server and a client.
typedef struct vxr_message {
  const uint8_t *data;
  size_t size;
} vxr_message;

// What a server knows of a player.
typedef struct vxr_player_info {
  uint32_t struct_size;
  // Whether it has been sent all of its view.
  vxr_bool has_whole_view;
  uint8_t reserved[3];
  const char *name;
  // The world that it is in.
  uint64_t world;
  // Its body in that world, which may be pushed or given effects there.
  uint64_t body;
  // The bytes that its connection has been given to send.
  uint64_t bytes_sent;
} vxr_player_info;

// A player's try at acting.
typedef struct vxr_attempt {
  uint32_t struct_size;
  // A VXR_BUTTON_ constant.
  uint32_t button;
  // A VXR_HAND_ constant.
  uint32_t hand;
  // Whether the button has been held, and is not newly pressed.
  vxr_bool held;
  uint8_t reserved[3];
  // It may be NULL.
  const struct vxr_ray_hit *target;
} vxr_attempt;

// Sees each try at acting, and returns a VXR_VERDICT_. Any other number cancels.
typedef uint32_t (*vxr_attempt_fn)(void *userdata, const struct vxr_attempt *attempt);

// A step of a dig.
typedef struct vxr_mining_step {
  uint32_t struct_size;
  struct vxr_block_pos position;
  // A VXR_FACE_ constant.
  uint32_t face;
  // The progress that it would bring, from 0 to 1.
  float progress;
  // Whether it is the first.
  vxr_bool starts;
  uint8_t reserved[3];
} vxr_mining_step;

// Sees each step of a dig. If it returns 0, nothing is sent, and the dig stays as it was.
typedef vxr_bool (*vxr_mining_fn)(void *userdata, const struct vxr_mining_step *step);

// What sees a player's actions before they happen. Each function may be NULL, runs within a tick,
// and may not call the client.
typedef struct vxr_client_hooks {
  uint32_t struct_size;
  uint8_t reserved[4];
  void *userdata;
  vxr_attempt_fn attempt;
  vxr_mining_fn mining;
} vxr_client_hooks;

// Something that has happened to a client. A later release may add more.
typedef struct vxr_client_event {
  uint32_t struct_size;
  // A VXR_CLIENT_ constant.
  uint32_t kind;
  const char *reason;
  const char *world;
  // It may be NULL.
  const char *from;
  const char *text;
  const uint8_t *bytes;
  size_t size;
  uint32_t slot;
  vxr_block block;
  // A VXR_HAND_ constant.
  uint32_t hand;
  struct vxr_block_pos position;
  const char *name;
  struct vxr_sound sound;
} vxr_client_event;

// Figures for a debug screen.
typedef struct vxr_client_stats {
  uint32_t struct_size;
  // Rises when the body's history of controls is cleared.
  uint32_t epoch;
  // The server's latest tick.
  uint64_t tick;
  // How many batches of the world have arrived since the stream last started.
  uint64_t revision;
  // The controls that the server has yet to answer.
  size_t pending_inputs;
  // How often the server has differed from the prediction.
  uint64_t corrections;
  // What is left of the corrections on screen, in blocks.
  double correction;
  // How often a gap has made the stream start again.
  uint64_t resyncs;
  uint64_t bytes_received;
} vxr_client_stats;

// The block that is being broken, to draw a crack on.
typedef struct vxr_dig {
  struct vxr_block_pos position;
  vxr_block block;
  // From 0 to just under 1.
  float progress;
} vxr_dig;

// What a client has to show in this frame.
typedef struct vxr_client_state {
  uint32_t struct_size;
  // A VXR_PREDICTION_ constant.
  uint32_t prediction;
  // Where its eyes are: between two ticks, and easing out of any correction.
  struct vxr_vec3 eye;
  // What the player pointed at in the last tick.
  // It may be NULL.
  const struct vxr_ray_hit *target;
  const struct vxr_client_stats *stats;
  // The selected slot of the hotbar.
  uint32_t selected;
  // The hand whose item is in use.
  // A VXR_HAND_ constant. It may be VXR_UNSET.
  uint32_t in_use;
  // It counts only if `has_dig` is set.
  struct vxr_dig dig;
  vxr_bool has_dig;
  uint8_t reserved[3];
} vxr_client_state;

// What a client knows of its server, which seldom changes.
typedef struct vxr_client_session {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The id of its body in the server's world, as other clients see it.
  uint64_t body;
  // The name of the world that it is in, or last was.
  // It may be NULL.
  const char *world;
  // The names of the server's worlds.
  const char *const *worlds;
  size_t world_count;
  // The names of the players in its world, its own included.
  const char *const *players;
  size_t player_count;
  // The greatest radius of a view that the server allows, in sections. Until it has joined, 64.
  uint32_t max_radius;
  // Whether its world is creative, so that it can take any item. Otherwise it must gather them.
  vxr_bool is_creative;
  uint8_t reserved2[3];
} vxr_client_session;

// Another body in view, where it should be drawn.
typedef struct vxr_other_body {
  uint32_t struct_size;
  // A VXR_POSE_ constant.
  uint32_t pose;
  // Its id in the server's world.
  uint64_t id;
  // Its name, if it is a player.
  // It may be NULL.
  const char *name;
  // Its feet.
  struct vxr_vec3 position;
  float yaw;
  float pitch;
  struct vxr_body_size size;
  // Goes up by one, and wraps after 255, each time it swings a hand.
  uint32_t swings;
  uint8_t reserved[4];
  // The kind that the game has given it, such as `sheep`. It is empty for a player, and for a
  // body that was given none.
  const char *kind;
} vxr_other_body;

// A collider in view, where it should be drawn. Its shape is in the client's world.
typedef struct vxr_drawn_collider {
  uint32_t struct_size;
  uint8_t reserved[4];
  uint64_t id;
  // Where its origin is.
  struct vxr_vec3 position;
  struct vxr_quaternion rotation;
} vxr_drawn_collider;

// A hit on one of the host's characters. The host applies the damage and the push.
typedef struct vxr_guest_hit {
  uint32_t struct_size;
  uint8_t reserved[4];
  // The host's id of that character.
  uint64_t actor;
  // Where on its box.
  struct vxr_vec3 point;
  // Which way it is pushed, of unit length.
  struct vxr_vec3 direction;
  // How hard. A plain blow has 0.4.
  float knockback;
  // How much it hurts, in half hearts.
  float strength;
  // What has struck, in the game's own words.
  // It may be NULL.
  const char *weapon;
} vxr_guest_hit;

// An item that places no block, which the inventory offers and the host can give.
typedef struct vxr_tool {
  // What the host calls it, such as `sword`.
  const char *name;
  // The `id` of its vxr_item. No two tools have the same, and only a bucket may have 0.
  uint32_t id;
  // How it is used, and so what it looks like.
  // A VXR_TOOL_ constant.
  uint32_t kind;
  // How much a blow with it hurts, or an arrow from it at its full speed, in half hearts.
  float strength;
  // How hard that pushes. A plain blow has 0.4.
  float knockback;
} vxr_tool;

// Sets up a new `server` for one of the host's world ids: it adds at least one world, and sets any
// rules and hooks. The guest then turns on `host_ground` in each world. The server before has been
// saved and closed.
//
// It runs within vxr_guest_step, and may not call the guest. `server` is lent until it returns: do
// not free it. It returns VXR_OK, or a VXR_ERROR_ code for the step to fail with.
typedef vxr_result (*vxr_open_world_fn)(void *userdata, uint64_t world_id, struct vxr_server *server);

// Who a guest's player is, what it has, and where its worlds are. The defaults are all zero.
typedef struct vxr_guest_def {
  uint32_t struct_size;
  // Whether it waits for another host when its own has exited. By default it finishes.
  vxr_bool stay;
  uint8_t reserved[3];
  // The player's name, by default `Player`.
  // It may be NULL.
  const char *name;
  // Its view, and how its copy of a world is lit and meshed. The host draws with the resources of
  // the `blocks` in its `world_def`. With none, the client has the defaults and coloured light.
  // It may be NULL.
  const struct vxr_client_def *client_def;
  // What each server that `open_world` is given starts from.
  // It may be NULL.
  const struct vxr_server_def *server_def;
  // The pixels of the skin that it wears, as vxr_client_set_skin takes them.
  // It may be NULL.
  const uint8_t *skin;
  size_t skin_bytes;
  // Its tools, by default a `sword`, a `bow` and a `bucket`.
  // It may be NULL.
  const struct vxr_tool *tools;
  size_t tool_count;
  // What a player with nothing gets in a creative world, from the first slot on: up to 9 names of
  // tools or of blocks, or "" for an empty slot. The default is seven blocks and the first two tools.
  // It may be NULL.
  const char *const *hotbar;
  size_t hotbar_count;
  // Sets up a server in this process for each of the host's world ids. With NULL, the player joins
  // a server elsewhere: see vxr_guest_connect.
  vxr_open_world_fn open_world;
  // It and `open_world` are kept, and must stay valid until the guest is freed.
  void *userdata;
} vxr_guest_def;

// Something that has happened to a guest. A later release may add more.
typedef struct vxr_guest_event {
  uint32_t struct_size;
  // A VXR_GUEST_ constant.
  uint32_t kind;
  // A VXR_ENDING_ constant.
  uint32_t ending;
  uint8_t reserved[4];
  const char *text;
  uint64_t world_id;
  uint64_t actor;
  struct vxr_vec3 direction;
  float knockback;
  float strength;
  const char *name;
  const uint8_t *bytes;
  size_t size;
} vxr_guest_event;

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

// The world would pass its memory limit, or there is no memory left for what was asked.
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

// Another guest is running on that bridge.
#define VXR_ERROR_TAKEN 64

// A guest's host has yet to take what was sent before. Try again after a later step.
#define VXR_ERROR_FULL 65

// A guest has no host. VXR_GUEST_LINKED says when it has one.
#define VXR_ERROR_UNLINKED 66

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

// GLSL (3.30, or ES 3.00) that decodes a packed quad in a vertex shader. It never expires.
const char *vxr_glsl(void);

// The same in WGSL.
const char *vxr_wgsl(void);

// How bright a corner is in daylight, as a factor on its linear colour, for a light level from 0
// to 15, an occlusion from 0 to 3, and the y of its normal.
float vxr_brightness(float level, float occlusion, float normal_y);

// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
uint32_t vxr_version(void);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_volume_init(struct vxr_volume *out, size_t size);

// Frees a vxr_blocks.
void vxr_blocks_free(struct vxr_blocks *blocks);

// Frees a vxr_bytes.
void vxr_bytes_free(struct vxr_bytes *bytes);

// Frees a world and its bodies, and lets its threads end. Meshes and jobs outlive it. A world with
// a source first commits what is left; to know how that goes, call vxr_world_flush before.
void vxr_world_free(struct vxr_world *world);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_world_def_init(struct vxr_world_def *out, size_t size);

// Frees a vxr_clip.
void vxr_clip_free(struct vxr_clip *clip);

// Frees a vxr_job.
void vxr_job_free(struct vxr_job *job);

// Frees a vxr_runner.
void vxr_runner_free(struct vxr_runner *runner);

// Frees a vxr_feed.
void vxr_feed_free(struct vxr_feed *feed);

// Frees a vxr_terrain.
void vxr_terrain_free(struct vxr_terrain *terrain);

// Frees a vxr_mesh.
void vxr_mesh_free(struct vxr_mesh *mesh);

// Frees a vxr_mesher.
void vxr_mesher_free(struct vxr_mesher *mesher);

// Frees a vxr_layout.
void vxr_layout_free(struct vxr_layout *layout);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_mesh_def_init(struct vxr_mesh_def *out, size_t size);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_triangle_def_init(struct vxr_triangle_def *out, size_t size);

// Frees a vxr_path.
void vxr_path_free(struct vxr_path *path);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_path_def_init(struct vxr_path_def *out, size_t size);

// Frees a vxr_clock.
void vxr_clock_free(struct vxr_clock *clock);

// Frees a vxr_scene.
void vxr_scene_free(struct vxr_scene *scene);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_body_init(struct vxr_body *out, size_t size);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_projectile_init(struct vxr_projectile *out, size_t size);

// Frees a vxr_storage.
void vxr_storage_free(struct vxr_storage *storage);

// Frees a vxr_java_reader.
void vxr_java_reader_free(struct vxr_java_reader *java_reader);

// Frees a vxr_figures.
void vxr_figures_free(struct vxr_figures *figures);

// Frees a vxr_player_camera.
void vxr_player_camera_free(struct vxr_player_camera *player_camera);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_camera_def_init(struct vxr_camera_def *out, size_t size);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_camera_view_init(struct vxr_camera_view *out, size_t size);

// Frees a server. It first saves as vxr_server_flush does, and reports a failure as vxr_world_free.
void vxr_server_free(struct vxr_server *server);

// Frees a vxr_client.
void vxr_client_free(struct vxr_client *client);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_world_rules_def_init(struct vxr_world_rules_def *out, size_t size);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_server_def_init(struct vxr_server_def *out, size_t size);

// Fills in the defaults. `size` is the sizeof of the struct.
vxr_result vxr_client_def_init(struct vxr_client_def *out, size_t size);

// Frees a guest, which saves and closes its world, and then says goodbye to its host. To know how
// the saving goes, call vxr_guest_flush before.
void vxr_guest_free(struct vxr_guest *guest);

// Frees a vxr_resources.
void vxr_resources_free(struct vxr_resources *resources);

// Frees a vxr_image.
void vxr_image_free(struct vxr_image *image);

// Makes a table. With `builtin` it has the pack java-26.2, which is every state of that version
// under the game's names, and without, only air.
vxr_result vxr_blocks_new(vxr_bool builtin, struct vxr_blocks **blocks);

// Makes a live view of a world's table, which keeps the world alive. A call on it counts as a call
// on the world. After a pack, whatever holds a block that it redefines is lit and meshed again.
vxr_result vxr_world_blocks(const struct vxr_world *world, struct vxr_blocks **blocks);

// Makes a cheap copy of a table as it is now.
vxr_result vxr_blocks_copy(const struct vxr_blocks *blocks, struct vxr_blocks **copy);

// Adds the blocks of packs, and redefines those that the table has. Each pack may use the shapes
// and kinds of those before it. A mistake gives VXR_ERROR_BAD_PACK, with its line and key.
// `changes` is optional.
// Pointers in the result hold until this is next called on `blocks`.
vxr_result vxr_blocks_load_pack(struct vxr_blocks *blocks,
                                const struct vxr_pack *packs,
                                size_t packs_count,
                                struct vxr_pack_changes *changes);

// The id of a state such as "stone" or "minecraft:oak_slab[type=top]". A property that is left
// out takes its default. VXR_ERROR_UNKNOWN_BLOCK comes with the nearest name that there is.
vxr_result vxr_blocks_id(const struct vxr_blocks *blocks, const char *name, vxr_block *block);

// The id for any name, which is added to the table if it is new. That may be a colour, such as
// "#ff8800", "#ff880080[material=glass]" or "#ff8800[emission=9]". Any other state that the table
// lacks, as from a save, keeps its name and acts as the nearest state of its block, or as a cube.
vxr_result vxr_blocks_add(struct vxr_blocks *blocks, const char *name, vxr_block *block);

// The size of a table, and its revision.
vxr_result vxr_blocks_get_stats(const struct vxr_blocks *blocks, struct vxr_blocks_stats *stats);

// The name of a state with all of its properties, as a list of bytes that includes the NUL.
vxr_result vxr_blocks_name(const struct vxr_blocks *blocks,
                           vxr_block block,
                           char *out,
                           size_t capacity,
                           size_t *count);

// One of a table's VXR_NAMES_ lists.
// Pointers in the result hold until this is next called on `blocks`.
vxr_result vxr_blocks_names(const struct vxr_blocks *blocks,
                            uint32_t list,
                            const char **out,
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

// Lists the quads of a state's model. A fluid's surface is no part of it. Where a resource pack gives
// the state several looks, these are the quads that it shows at the origin.
vxr_result vxr_blocks_model(const struct vxr_blocks *blocks,
                            vxr_block block,
                            struct vxr_model_quad *out,
                            size_t capacity,
                            size_t stride,
                            size_t *count);

// Lists what a state's quads wear: top, side, bottom, front and detail, and then any more that its
// model has.
vxr_result vxr_blocks_surfaces(const struct vxr_blocks *blocks,
                               vxr_block block,
                               struct vxr_surface *out,
                               size_t capacity,
                               size_t stride,
                               size_t *count);

// How far a state's collision and outline boxes are moved in one cell, as those of bamboo are.
vxr_result vxr_blocks_offset(const struct vxr_blocks *blocks,
                             vxr_block block,
                             struct vxr_block_pos cell,
                             struct vxr_vec3 *offset);

// Lists four words for each texture index: its tile in the texture array of the table's resources,
// as vxr_texel takes it. There are none if the table has no resources.
vxr_result vxr_blocks_tiles(const struct vxr_blocks *blocks,
                            uint32_t *out,
                            size_t capacity,
                            size_t *count);

// Makes the table that the shader snippets read: the texels of an RGBA32UI texture that is 1,024
// wide, so 16,384 bytes to a row. Make it again when the block table has changed.
vxr_result vxr_blocks_shader_table(const struct vxr_blocks *blocks, struct vxr_bytes **texels);

// Where the bytes lie and how many they are. They hold until `bytes` is freed.
vxr_result vxr_bytes_view(const struct vxr_bytes *bytes, const uint8_t **data, size_t *size);

// Lists the properties of a state, sorted by name.
// Pointers in the result hold until this is next called on `blocks`.
vxr_result vxr_blocks_properties(const struct vxr_blocks *blocks,
                                 vxr_block block,
                                 struct vxr_property *out,
                                 size_t capacity,
                                 size_t *count);

// The state of the same block that has these values, and is otherwise the same. A property or a
// value that the block lacks gives VXR_ERROR_UNKNOWN_BLOCK.
vxr_result vxr_blocks_with_properties(const struct vxr_blocks *blocks,
                                      vxr_block block,
                                      const struct vxr_property *changes,
                                      size_t changes_count,
                                      vxr_block *changed);

// Lists every state that a name fits: "oak_stairs" gives all 80, and "oak_stairs[half=top]" 40.
vxr_result vxr_blocks_states(const struct vxr_blocks *blocks,
                             const char *name,
                             vxr_block *out,
                             size_t capacity,
                             size_t *count);

// A state turned about the upright axis. One quarter turn takes north to east.
vxr_result vxr_blocks_turned(const struct vxr_blocks *blocks,
                             vxr_block block,
                             int32_t quarter_turns,
                             vxr_block *turned);

// A state's mirror image, in which the two ends of an axis have changed places.
vxr_result vxr_blocks_mirrored(const struct vxr_blocks *blocks,
                               vxr_block block,
                               uint32_t axis,
                               vxr_block *image);

// The JSON that a pack has under a state's key `custom`, or else "null", as a list of bytes that
// includes the NUL.
vxr_result vxr_blocks_custom(const struct vxr_blocks *blocks,
                             vxr_block block,
                             char *out,
                             size_t capacity,
                             size_t *count);

// Puts a block in a cell. `old`, which is optional, gets the block that was there. Like every
// change it only takes note: light and meshes follow in the next update.
vxr_result vxr_world_set_block(struct vxr_world *world,
                               struct vxr_block_pos cell,
                               vxr_block block,
                               vxr_block *old);

// Makes many edits in order: all of them, or on an error none.
vxr_result vxr_world_set_blocks(struct vxr_world *world,
                                const struct vxr_edit *edits,
                                size_t edits_count);

// Puts a block in every cell between two corners, both included. Its cost follows the box's
// sections and not its cells. A box of over 2048 cubed gives VXR_ERROR_TOO_LARGE.
vxr_result vxr_world_fill(struct vxr_world *world,
                          struct vxr_block_pos from,
                          struct vxr_block_pos to,
                          vxr_block block);

// Puts a block in every cell of a box, a ball or a cylinder. `changed`, which is optional, gets the
// number of cells that have changed.
vxr_result vxr_world_fill_volume(struct vxr_world *world,
                                 const struct vxr_volume *volume,
                                 vxr_block block,
                                 uint64_t *changed);

// Does the same only where a cell holds one of the `old` states, such as those of vxr_blocks_states.
vxr_result vxr_world_replace(struct vxr_world *world,
                             const struct vxr_volume *volume,
                             const vxr_block *old,
                             size_t old_count,
                             vxr_block block,
                             uint64_t *changed);

// Writes a box from an array with one block for each of its cells.
vxr_result vxr_world_write_blocks(struct vxr_world *world,
                                  struct vxr_block_box area,
                                  const vxr_block *blocks,
                                  size_t blocks_count);

// Loads a section, in place of any that is loaded. If an edited one was unloaded there, that comes
// back instead. In a world from vxr_world_open this is an edit.
vxr_result vxr_world_load_section(struct vxr_world *world,
                                  struct vxr_section_pos section,
                                  const struct vxr_section_data *data);

// Unloads a section, which is then air or unknown. That deletes no edit: the world keeps an edited
// section, saves it, and brings it back when it is next loaded, or where absent sections are air,
// edited. `was_loaded` is optional.
vxr_result vxr_world_unload_section(struct vxr_world *world,
                                    struct vxr_section_pos section,
                                    vxr_bool *was_loaded);

// Says where the sky ends in the unknown sections of a column. Each of the 256 heights, at
// x + 16z, is the y of the lowest cell under open sky, or VXR_OPEN_SKY.
vxr_result vxr_world_set_sky_heights(struct vxr_world *world,
                                     struct vxr_column_pos column,
                                     const int32_t *heights,
                                     size_t heights_count);

// Lets go of what is known of the sky in a column's unloaded sections. The world does so by itself
// for a column that its viewers have left, so this is for a host that has none.
vxr_result vxr_world_forget_sky_heights(struct vxr_world *world, struct vxr_column_pos column);

// Copies the blocks and their data between two corners, both included, all of which must be known.
vxr_result vxr_world_copy(const struct vxr_world *world,
                          struct vxr_block_pos from,
                          struct vxr_block_pos to,
                          struct vxr_clip **clip);

// Pastes a clip with its least corner at `at`. With its air, pasting it where it came from undoes
// what was done there since. Without, the world stays as it is where the clip has air.
vxr_result vxr_world_paste(struct vxr_world *world,
                           const struct vxr_clip *clip,
                           struct vxr_block_pos at,
                           vxr_bool with_air);

// The box that a clip was copied from. Turning keeps its least corner.
vxr_result vxr_clip_bounds(const struct vxr_clip *clip, struct vxr_block_box *bounds);

// Makes a clip that is turned about the upright axis, clockwise as seen from above. Each block turns
// too, and keeps its data.
vxr_result vxr_world_turn_clip(const struct vxr_world *world,
                               const struct vxr_clip *clip,
                               int32_t quarter_turns,
                               struct vxr_clip **turned);

// Makes a clip's mirror image, in which the two ends of an axis have changed places.
vxr_result vxr_world_mirror_clip(const struct vxr_world *world,
                                 const struct vxr_clip *clip,
                                 uint32_t axis,
                                 struct vxr_clip **image);

// Makes bytes of a clip, which name its blocks, and which every later release reads.
vxr_result vxr_world_clip_to_bytes(const struct vxr_world *world,
                                   const struct vxr_clip *clip,
                                   struct vxr_bytes **bytes);

// Makes a clip of such bytes, which may be from any world. It fails with VXR_ERROR_DAMAGED if they
// have changed.
vxr_result vxr_world_clip_from_bytes(const struct vxr_world *world,
                                     const uint8_t *bytes,
                                     size_t bytes_count,
                                     struct vxr_clip **clip);

// Puts up to 2 MiB on a cell, in place of any that it had. They are saved and copied with the block,
// and dropped when another block takes the cell. A server sends them to clients only if `is_shared`.
vxr_result vxr_world_set_data(struct vxr_world *world,
                              struct vxr_block_pos cell,
                              const uint8_t *bytes,
                              size_t bytes_count,
                              vxr_bool is_shared);

// Takes the data off a cell. `had_any` is optional.
vxr_result vxr_world_remove_data(struct vxr_world *world,
                                 struct vxr_block_pos cell,
                                 vxr_bool *had_any);

// The data on a cell. If it has none, `data` is zeroed.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_get_data(const struct vxr_world *world,
                              struct vxr_block_pos cell,
                              struct vxr_cell_data *data);

// Lists the cells of a section that have data.
vxr_result vxr_world_cells_with_data(const struct vxr_world *world,
                                     struct vxr_section_pos section,
                                     struct vxr_block_pos *out,
                                     size_t capacity,
                                     size_t *count);

// Lists the names of the built-in biomes, sorted.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_biome_names(const struct vxr_world *world,
                                 const char **out,
                                 size_t capacity,
                                 size_t *count);

// The name of the biome at a cell, as a list of at most 256 bytes that includes the NUL. It is
// "plains" where none has been given. It gives VXR_ERROR_NOT_LOADED if the cell is unknown.
vxr_result vxr_world_get_biome(const struct vxr_world *world,
                               struct vxr_block_pos cell,
                               char *out,
                               size_t capacity,
                               size_t *count);

// The colour that grass, foliage or water has in a cell, blended as in meshes, as sRGB in
// 0x00RRGGBB. It fails as vxr_world_get_biome does.
vxr_result vxr_world_get_tint(const struct vxr_world *world,
                              struct vxr_block_pos cell,
                              uint32_t tint,
                              uint32_t *rgb);

// Sets the biome between two corners, both included. Biomes are kept for each 4 by 4 by 4 cells, so
// the box grows to that grid. A name that is not built in needs a namespace, as in "mymod:glade".
vxr_result vxr_world_fill_biome(struct vxr_world *world,
                                struct vxr_block_pos from,
                                struct vxr_block_pos to,
                                const char *biome);

// Has the borders between biomes fray as they do in a Java world with this seed. Terrain and
// imports set it themselves.
vxr_result vxr_world_set_biome_seed(struct vxr_world *world, uint64_t seed);

// Puts a block in a cell as the game does. Its neighbours answer at once, as a fence does, or in a
// later vxr_world_tick, as water does. `old`, which is optional, gets the block that was there.
vxr_result vxr_world_set_block_and_update(struct vxr_world *world,
                                          struct vxr_block_pos cell,
                                          vxr_block block,
                                          vxr_block *old);

// Runs one game tick of 50 ms: the block ticks that are due, the falling blocks, and then the passive
// bodies and projectiles. It moves no other body. A server ticks its own worlds. `report` is optional.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_tick(struct vxr_world *world,
                          struct vxr_tick_report *report);

// Has every block between two corners look at its neighbours in the next tick, so that water which
// was filled in flows. A box of over 2^24 cells gives VXR_ERROR_TOO_LARGE.
vxr_result vxr_world_wake(struct vxr_world *world,
                          struct vxr_block_pos from,
                          struct vxr_block_pos to);

// Books a tick for a rule of the host's own. After `delay` ticks it is among those that are due, if
// the cell still holds the same block. A cell has one such tick, and the first stands: `is_new`,
// which is optional, says whether this one was booked.
vxr_result vxr_world_book_tick(struct vxr_world *world,
                               struct vxr_block_pos cell,
                               uint32_t delay,
                               vxr_bool *is_new);

// Lists the blocks that are falling, oldest first. In a client's world they are where they should
// be drawn in this frame.
vxr_result vxr_world_falling_blocks(const struct vxr_world *world,
                                    struct vxr_falling_block *out,
                                    size_t capacity,
                                    size_t stride,
                                    size_t *count);

// Places a block as a player does, or a fluid as from a bucket. `placed`, which is optional, gets
// its cells: two for a door, a bed or a tall plant, and none if the game would refuse it.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_place(struct vxr_world *world,
                           vxr_block block,
                           const struct vxr_click *click,
                           struct vxr_placed *placed);

// Breaks a block as a player does, which leaves its water. `old` is optional.
vxr_result vxr_world_break_block(struct vxr_world *world,
                                 struct vxr_block_pos cell,
                                 vxr_block *old);

// Opens or closes a door, a trapdoor or a gate, or flips a lever. Given the player's `look`, a gate
// opens away from the player. `was_used`, which is optional, says whether anything happened.
vxr_result vxr_world_use_block(struct vxr_world *world,
                               struct vxr_block_pos cell,
                               const struct vxr_look *look,
                               vxr_bool *was_used);

// Takes the source out of a cell as an empty bucket does. `fluid`, which is optional, gets that
// source, or air if there was none. A ray with `sources` finds the cell.
vxr_result vxr_world_take_fluid(struct vxr_world *world,
                                struct vxr_block_pos cell,
                                vxr_block *fluid);

// Sets off an explosion, which removes blocks and pushes bodies as the game's does. If one of its
// rays reaches an unknown section, that is VXR_ERROR_NOT_LOADED. `explosion` is optional.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_explode(struct vxr_world *world,
                             const struct vxr_blast *blast,
                             struct vxr_explosion *explosion);

// Starts a reader of all that changes from now on.
vxr_result vxr_world_watch(const struct vxr_world *world, struct vxr_feed **feed);

// Takes changes, in order. Take them until fewer come than there is room for, before the world
// changes again: applied to a copy of the world, they then make it equal to the world.
// Pointers in the result hold until this is next called on `feed`.
vxr_result vxr_feed_take(struct vxr_feed *feed,
                         struct vxr_change *out,
                         size_t capacity,
                         size_t stride,
                         size_t *count);

// The block in a cell, or VXR_BLOCK_UNKNOWN if its section is unknown.
vxr_result vxr_world_get_block(const struct vxr_world *world,
                               struct vxr_block_pos cell,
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

// Whether a section is loaded, and whether it is in some view: one that arrives late may no longer
// be. Each result is optional.
vxr_result vxr_world_section_status(const struct vxr_world *world,
                                    struct vxr_section_pos section,
                                    vxr_bool *is_loaded,
                                    vxr_bool *is_wanted);

// Lists the bytes of a loaded section, which name its blocks, and which every later release reads.
vxr_result vxr_world_section_bytes(const struct vxr_world *world,
                                   struct vxr_section_pos section,
                                   uint8_t *out,
                                   size_t capacity,
                                   size_t *count);

// The smallest box of whole sections that holds every block but air. If there is no such block, it
// gives VXR_ERROR_NOT_LOADED.
vxr_result vxr_world_bounds(const struct vxr_world *world, struct vxr_block_box *bounds);

// The light in a cell. It gives VXR_ERROR_NOT_LOADED if the cell is unknown or not yet lit.
vxr_result vxr_world_get_light(const struct vxr_world *world,
                               struct vxr_block_pos cell,
                               struct vxr_light *light);

// The block light in a cell as 0x00RRGGBB, each from 0 to 15. It fails as vxr_world_get_light does.
vxr_result vxr_world_get_light_colour(const struct vxr_world *world,
                                      struct vxr_block_pos cell,
                                      uint32_t *rgb);

// The light at any point, blended as on a mesh, to light an actor by. It fails likewise.
vxr_result vxr_world_sample_light(const struct vxr_world *world,
                                  struct vxr_vec3 point,
                                  struct vxr_light_sample *sample);

// Reads the light of a box. `out` needs room for each of its cells. Those that are unknown or not
// yet lit read as dark, and then the optional `is_lit` is 0.
vxr_result vxr_world_read_light(const struct vxr_world *world,
                                struct vxr_block_box area,
                                struct vxr_light *out,
                                size_t capacity,
                                vxr_bool *is_lit);

// Reads a column's 256 sky heights, as vxr_world_set_sky_heights takes them.
vxr_result vxr_world_sky_heights(struct vxr_world *world,
                                 struct vxr_column_pos column,
                                 int32_t *out,
                                 size_t capacity);

// Lists a section's solids and fluids as merged boxes, each with its block, for a host's own physics.
// An unknown section is one solid box of VXR_BLOCK_UNKNOWN.
vxr_result vxr_world_colliders(const struct vxr_world *world,
                               struct vxr_section_pos section,
                               struct vxr_section_collider *out,
                               size_t capacity,
                               size_t stride,
                               size_t *count);

// Lists a section's collision alone, from its least corner. Boxes of different blocks are merged too.
vxr_result vxr_world_collision_boxes(const struct vxr_world *world,
                                     struct vxr_section_pos section,
                                     struct vxr_box *out,
                                     size_t capacity,
                                     size_t *count);

// Lists the blocks of a section that give light, for a host's own lights.
vxr_result vxr_world_emitters(const struct vxr_world *world,
                              struct vxr_section_pos section,
                              struct vxr_emitter *out,
                              size_t capacity,
                              size_t stride,
                              size_t *count);

// Which sides of a section can be seen from which: bit 6 * from + to, by VXR_FACE_ constants.
vxr_result vxr_world_visibility(const struct vxr_world *world,
                                struct vxr_section_pos section,
                                uint64_t *bits);

// Lists the sections, or batches, whose meshes may be seen from an eye, nearest first. Caves that
// are closed off are left out, and nothing that can be seen ever is. `radius` counts sections, up
// to 128. With no planes, such as those of a frustum, the eye sees all around.
vxr_result vxr_world_visible_sections(struct vxr_world *world,
                                      struct vxr_vec3 position,
                                      uint32_t radius,
                                      const struct vxr_plane *planes,
                                      size_t planes_count,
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

// Takes in the result of a job that has been run. A section that has changed since the job was
// taken shows this job's mesh, until a newer job is back.
vxr_result vxr_world_finish_job(struct vxr_world *world, struct vxr_job *job);

// Takes in a result that vxr_runner_run_bytes made.
vxr_result vxr_world_finish_job_bytes(struct vxr_world *world,
                                      const uint8_t *result,
                                      size_t result_count);

// Takes back a job that will not be finished, so that its work is handed out again.
vxr_result vxr_world_cancel_job(struct vxr_world *world, uint64_t ticket);

// A job's ticket, its urgency and its sections.
// Pointers in the result hold until this is next called on `job`.
vxr_result vxr_job_get_info(const struct vxr_job *job, struct vxr_job_info *info);

// Makes bytes of a whole job, for vxr_runner_run_bytes in another process of the same release.
vxr_result vxr_job_to_bytes(const struct vxr_job *job, struct vxr_bytes **bytes);

// Makes a runner.
vxr_result vxr_runner_new(struct vxr_runner **runner);

// Does a job's work on the calling thread, and keeps the result in the job. It needs no world.
vxr_result vxr_runner_run(struct vxr_runner *runner, struct vxr_job *job);

// Runs what vxr_job_to_bytes made, and makes bytes for vxr_world_finish_job_bytes.
vxr_result vxr_runner_run_bytes(struct vxr_runner *runner,
                                const uint8_t *job,
                                size_t job_count,
                                struct vxr_bytes **result);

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

// Figures for a loading screen. Its cost follows the sections in view.
vxr_result vxr_world_progress(struct vxr_world *world, struct vxr_progress *progress);

// Makes an empty world.
vxr_result vxr_world_new(const struct vxr_world_def *def, struct vxr_world **world);

// Figures about a world.
vxr_result vxr_world_get_stats(const struct vxr_world *world, struct vxr_world_stats *stats);

// The settings of the dimension that a world is.
vxr_result vxr_world_dimension(const struct vxr_world *world, struct vxr_dimension *dimension);

// As vxr_blocks_id, but a colour such as "#ff8800" is added to the world's table if it is new.
vxr_result vxr_world_resolve_block(struct vxr_world *world, const char *name, vxr_block *block);

// Changes what goes into a mesh, and has every mesh made again.
vxr_result vxr_world_set_mesh_options(struct vxr_world *world, const struct vxr_mesh_def *def);

// Where new players stand: as it was set, or else as the terrain has it.
vxr_result vxr_world_spawn(const struct vxr_world *world, struct vxr_vec3 *spawn);

// Sets where new players stand, which is saved with the world.
vxr_result vxr_world_set_spawn(struct vxr_world *world, struct vxr_vec3 spawn);

// Makes a layout whose vertices start `vertex_size` bytes apart, at most 2,048. Its attributes must fit
// in that, and may not overlap.
vxr_result vxr_layout_new(const struct vxr_triangle_def *def,
                          size_t vertex_size,
                          const struct vxr_attribute *attributes,
                          size_t attributes_count,
                          struct vxr_layout **layout);

// Writes a VXR_LAYER_ of a mesh, with 4 vertices and 6 indices for each of `*quads`. With no room
// in either buffer it only counts. Bytes that belong to no attribute are left alone.
vxr_result vxr_layout_fill(const struct vxr_layout *layout,
                           const struct vxr_mesh *mesh,
                           uint32_t layer,
                           void *vertices,
                           size_t vertex_bytes,
                           uint32_t *indices,
                           size_t indices_capacity,
                           size_t *quads);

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

// A mesh's section and its packed quads, with nothing copied.
vxr_result vxr_mesh_quads(const struct vxr_mesh *mesh, struct vxr_quads *quads);

// Lists the words of all quads in a VXR_PACKED_ layout.
vxr_result vxr_mesh_words(const struct vxr_mesh *mesh,
                          uint32_t packed,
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
vxr_result vxr_body_from_bytes(const uint8_t *bytes, size_t bytes_count, struct vxr_body *body);

// Adds a copy of a body to a world, and gives its id. It is saved with the world, and unloaded and
// loaded with its column, unless vxr_world_set_body_info makes it temporary.
vxr_result vxr_world_add_body(struct vxr_world *world, const struct vxr_body *body, uint64_t *id);

// Knocks a body of a world back as a blow does in the game, along the level part of `direction`. It
// keeps half of its speed, and hops if it is on the ground. A plain blow has the strength 0.4.
vxr_result vxr_world_knock_back(struct vxr_world *world,
                                uint64_t id,
                                struct vxr_vec3 direction,
                                double strength);

// The same for a body that the host keeps.
vxr_result vxr_body_knock_back(struct vxr_body *body, struct vxr_vec3 direction, double strength);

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

// Finds the first thing within a ray's reach. On a miss every field of `hit` is 0.
vxr_result vxr_world_raycast(const struct vxr_world *world,
                             const struct vxr_ray *ray,
                             struct vxr_ray_hit *hit);

// Casts many rays on the world's threads. `distances` gets how far each went, which is infinite
// for a miss. The rest are optional, and get zeros for a miss: `positions` and `normals` three items
// for each ray, its x, y and z, and the others one. They mean what they do in a vxr_ray_hit.
vxr_result vxr_world_raycast_all(const struct vxr_world *world,
                                 const struct vxr_rays *rays,
                                 double *distances,
                                 size_t distances_capacity,
                                 vxr_block *blocks,
                                 size_t blocks_capacity,
                                 int32_t *positions,
                                 size_t positions_capacity,
                                 double *normals,
                                 size_t normals_capacity,
                                 uint64_t *bodies,
                                 size_t bodies_capacity,
                                 uint64_t *colliders,
                                 size_t colliders_capacity);

// Moves a body by one tick. `events` is optional.
vxr_result vxr_world_step(struct vxr_world *world,
                          uint64_t id,
                          const struct vxr_input *input,
                          struct vxr_step_events *events);

// Moves many bodies by one tick, on the world's threads: all of them, or on an error none. Each
// array has an item for each body; `events` is optional.
vxr_result vxr_world_step_all(struct vxr_world *world,
                              const uint64_t *ids,
                              size_t ids_count,
                              const struct vxr_input *inputs,
                              size_t inputs_count,
                              size_t inputs_stride,
                              struct vxr_step_events *events,
                              size_t events_capacity,
                              size_t events_stride);

// Plays sequences of inputs from one start, on the world's threads, for a bot that searches. It
// changes nothing. The sequences lie end to end in `inputs`, and `lengths` has the ticks of each.
// `ends` gets where each leads. The optional `ticks` gets how many were played, as a sequence stops
// early at an unknown section, and the optional `events` all that happened on the way.
vxr_result vxr_world_play(const struct vxr_world *world,
                          const struct vxr_body *start,
                          const uint32_t *lengths,
                          size_t lengths_count,
                          const struct vxr_input *inputs,
                          size_t inputs_count,
                          size_t inputs_stride,
                          struct vxr_body *ends,
                          size_t ends_capacity,
                          size_t ends_stride,
                          size_t *ticks,
                          size_t ticks_capacity,
                          struct vxr_step_events *events,
                          size_t events_capacity,
                          size_t events_stride);

// Reads a body's kind and data, and how its world treats it.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_get_body_info(const struct vxr_world *world,
                                   uint64_t id,
                                   struct vxr_body_info *info);

// Replaces all of that. It is saved as an edit is. A projectile with no size gets that of an arrow.
vxr_result vxr_world_set_body_info(struct vxr_world *world,
                                   uint64_t id,
                                   const struct vxr_body_info *info);

// Adds a collider, and gives its id. It adds to the blocks, the regions and the other colliders.
// Colliders are not saved.
vxr_result vxr_scene_add_collider(struct vxr_scene *scene,
                                  const struct vxr_collider_options *collider,
                                  uint64_t *id);

// Moves a collider to where it is by the end of this tick. It carries, pushes or crushes a world's
// own bodies at once, and their next steps report that. So move colliders before bodies.
vxr_result vxr_scene_move_collider(struct vxr_scene *scene,
                                   uint64_t id,
                                   const struct vxr_collider_move *to);

// Has the last move that was made through this scene carry, push or crush a body that the host
// keeps. `is_shoved`, which is optional, gets whether it has.
vxr_result vxr_scene_shove(const struct vxr_scene *scene,
                           struct vxr_body *body,
                           vxr_bool *is_shoved);

// Removes a collider.
vxr_result vxr_scene_remove_collider(struct vxr_scene *scene, uint64_t id);

// Reads where a collider is.
vxr_result vxr_scene_get_collider(const struct vxr_scene *scene,
                                  uint64_t id,
                                  struct vxr_collider *collider);

// Lists the ids of a scene's colliders.
vxr_result vxr_scene_colliders(const struct vxr_scene *scene,
                               uint64_t *out,
                               size_t capacity,
                               size_t *count);

// Lists a collider's boxes, from its origin and not turned.
vxr_result vxr_scene_collider_boxes(const struct vxr_scene *scene,
                                    uint64_t id,
                                    struct vxr_box *out,
                                    size_t capacity,
                                    size_t *count);

// Lists the corners of its triangles likewise, as nine numbers for each.
vxr_result vxr_scene_collider_triangles(const struct vxr_scene *scene,
                                        uint64_t id,
                                        double *out,
                                        size_t capacity,
                                        size_t *count);

// Lists the bodies whose boxes overlap or touch a box, oldest first.
vxr_result vxr_world_bodies_in(const struct vxr_world *world,
                               struct vxr_box bounds,
                               uint64_t *out,
                               size_t capacity,
                               size_t *count);

// Lists the bodies of whose boxes any part is within a distance of a point, oldest first.
vxr_result vxr_world_bodies_near(const struct vxr_world *world,
                                 struct vxr_vec3 point,
                                 double radius,
                                 uint64_t *out,
                                 size_t capacity,
                                 size_t *count);

// Reads many bodies into flat arrays. `positions` gets the x, y and z of each. The rest are optional:
// `velocities` gets three numbers for each body too, and the others one.
vxr_result vxr_world_read_bodies(const struct vxr_world *world,
                                 const uint64_t *ids,
                                 size_t ids_count,
                                 double *positions,
                                 size_t positions_capacity,
                                 double *velocities,
                                 size_t velocities_capacity,
                                 float *yaws,
                                 size_t yaws_capacity,
                                 float *pitches,
                                 size_t pitches_capacity,
                                 uint8_t *on_ground,
                                 size_t on_ground_capacity);

// Makes a scene that is a live view of a world, and keeps it alive. A call on it counts as a call
// on the world, whose own bodies and rays meet the geometry that is set through it.
vxr_result vxr_world_scene(struct vxr_world *world, struct vxr_scene **scene);

// Makes a scene of the host's own storage, with no world. `source` and `userdata` are kept, and
// must stay valid while it lives. With no `source`, every cell is air. With no `dimension`, it is
// the overworld.
vxr_result vxr_scene_new(const struct vxr_blocks *blocks,
                         vxr_block_source source,
                         void *userdata,
                         const struct vxr_dimension *dimension,
                         struct vxr_scene **scene);

// Replaces what earlier regions have in this one's box. A region of an epoch that has ended is refused.
vxr_result vxr_scene_set_region(struct vxr_scene *scene,
                                const struct vxr_region *region);

// Forgets what regions have in a box, so that only the blocks say what is there.
vxr_result vxr_scene_remove_region(struct vxr_scene *scene, struct vxr_block_box cells);

// Begins an epoch, as when the host changes its level. The first is 0, and any but the present
// one clears all regions and colliders.
vxr_result vxr_scene_set_epoch(struct vxr_scene *scene, uint32_t epoch);

// Sets whether a cell in no region is unknown ground, even among loaded sections. Bodies, projectiles,
// fluids and falling blocks then wait short of it, and nothing can be placed there. By default it is
// not. The setting outlasts epochs.
vxr_result vxr_scene_await_regions(struct vxr_scene *scene,
                                   vxr_bool awaits);

// Moves a body that the host keeps by one tick. `events` is optional.
vxr_result vxr_scene_step(const struct vxr_scene *scene,
                          struct vxr_body *body,
                          const struct vxr_input *input,
                          struct vxr_step_events *events);

// As vxr_world_raycast.
vxr_result vxr_scene_raycast(const struct vxr_scene *scene,
                             const struct vxr_ray *ray,
                             struct vxr_ray_hit *hit);

// Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping. No side
// of a box may be longer than 64.
vxr_result vxr_scene_is_free(const struct vxr_scene *scene,
                             struct vxr_box bounds,
                             vxr_bool *is_free);

// Lists all that a box overlaps: solids, triangles, colliders and then fluids.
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

// The unit vector of a yaw and a pitch.
vxr_result vxr_look_direction(struct vxr_look look, struct vxr_vec3 *direction);

// The angles of a direction of any length but zero. Yaw is from -180 to 180.
vxr_result vxr_look_from_direction(struct vxr_vec3 direction, struct vxr_look *look);

// Finds a way for a body. `path` gets NULL if there is none. If the budget runs out first, or the
// way leads into what is not loaded, there is a path all the same, whose state says so. `def` is
// optional.
vxr_result vxr_world_find_path(const struct vxr_world *world,
                               uint64_t body,
                               struct vxr_goal goal,
                               const struct vxr_path_def *def,
                               struct vxr_path **path);

// What has become of a path, and whether it is done.
vxr_result vxr_path_get_state(const struct vxr_path *path, struct vxr_path_state *state);

// Lists the points that the body's feet have yet to pass.
vxr_result vxr_path_points(const struct vxr_path *path,
                           struct vxr_vec3 *out,
                           size_t capacity,
                           size_t *count);

// Goes on with a search for one more budget. A path that is done starts anew.
vxr_result vxr_path_search(struct vxr_path *path, const struct vxr_world *world);

// Gives a path another goal. The search for that begins once the body has finished its move.
vxr_result vxr_path_set_goal(struct vxr_path *path,
                             const struct vxr_world *world,
                             struct vxr_goal goal);

// Gives the input for the body's next tick. Step the body with it, once, before asking again. It
// opens the doors that are in the way, and searches again if the way is cut or the body has been
// pushed off it.
vxr_result vxr_path_next_input(struct vxr_path *path,
                               struct vxr_world *world,
                               struct vxr_input *input);

// Makes the terrain of a seed, with the ids of a table, which needs the built-in blocks.
vxr_result vxr_terrain_new(const struct vxr_blocks *blocks,
                           uint64_t seed,
                           uint32_t version,
                           struct vxr_terrain **terrain);

// Where to put a player's feet: on level grass under open sky, near the origin.
vxr_result vxr_terrain_spawn(const struct vxr_terrain *terrain, struct vxr_vec3 *position);

// Generates the VXR_SECTION_VOLUME blocks of a section, as on a thread of the host's.
vxr_result vxr_terrain_section(const struct vxr_terrain *terrain,
                               struct vxr_section_pos section,
                               vxr_block *out,
                               size_t capacity);

// Generates the VXR_SECTION_BIOMES biomes that each section of a column has, as places in the list of
// vxr_world_biome_names. With that list, vxr_world_load_section takes them.
vxr_result vxr_terrain_biomes(const struct vxr_terrain *terrain,
                              struct vxr_column_pos column,
                              uint8_t *out,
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
                                  size_t sections_count);

// The VXR_FILE_ constant for a folder or a file, by its contents or else by its extension.
vxr_result vxr_file_kind(const char *path, uint32_t *kind);

// Imports the folder or the file at `path`, or if that is NULL, the bytes of a file. Its contents
// tell its kind.
// 
// A Java Edition world from 1.8 on, which may be its folder, a zip, a folder of regions or one .mca
// file, is loaded at its own coordinates, and so is a save. A damaged chunk is left out, and listed
// in the optional `report`. A schematic or a .vox file is pasted, and where it has air the world
// stays as it is. It fails with VXR_ERROR_IO, _DAMAGED, _UNSUPPORTED or _TOO_LARGE.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_import(struct vxr_world *world,
                            const struct vxr_import_def *def,
                            const char *path,
                            const uint8_t *bytes,
                            size_t bytes_count,
                            struct vxr_import_report *report);

// Writes a box of a world as a file, in the format of a VXR_MODEL_ constant. The optional `report`
// says what that could not hold. A box that is past a limit gives VXR_ERROR_TOO_LARGE.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_export(const struct vxr_world *world,
                            uint32_t format,
                            const struct vxr_export_def *def,
                            struct vxr_bytes **file,
                            struct vxr_export_report *report);

// Updates a world, and makes a .glb file of all of it. It takes none of the waiting meshes.
vxr_result vxr_world_export_glb(struct vxr_world *world,
                                const struct vxr_glb_def *def,
                                struct vxr_bytes **file);

// Opens the Java Edition world at `path`, or if that is NULL, in the bytes of a zip or a region.
// `dimension` is as in vxr_import_def, and may be NULL. No chunk is read yet.
// 
// To play in it, give it to vxr_world_open as the `java` of a vxr_source_def.
vxr_result vxr_java_reader_open(const char *path,
                                const uint8_t *bytes,
                                size_t bytes_count,
                                const char *dimension,
                                struct vxr_java_reader **reader);

// The cells that each of its region files spans in x and z. To work through a world of any size,
// import one of these areas after another.
vxr_result vxr_java_reader_areas(const struct vxr_java_reader *reader,
                                 struct vxr_block_box *out,
                                 size_t capacity,
                                 size_t *count);

// Writes the edits of a world that was opened on this Java world into its files, which must be of
// 1.18 or later. It fails with VXR_ERROR_REFUSED while the game has them open. A kill or a full disk
// leaves each region whole, old or new.
// Pointers in the result hold until this is next called on `reader`.
vxr_result vxr_java_reader_write_edits(const struct vxr_java_reader *reader,
                                       struct vxr_world *world,
                                       struct vxr_write_report *report);

// Lights a Java world from its blocks, a few hundred chunks at a time, and compares with the light
// that the game stored. With `write` it repairs that, under the rules of vxr_java_reader_write_edits.
// Pointers in the result hold until this is next called on `reader`.
vxr_result vxr_java_reader_relight(const struct vxr_java_reader *reader,
                                   const struct vxr_relight_def *def,
                                   struct vxr_light_report *report);

// Converts a Java world, a save or a model into the format that the extension of `output` names:
// .schem, .litematic, .nbt, .vox, .voxrt or .glb. If `output` is a Java world, it is given the edits
// of a save that lies over it, or a model. An output that would replace its input, or a file of
// another kind, gives VXR_ERROR_REFUSED. Names are looked up in `blocks`, which does not grow.
// Pointers in the result hold until this is next called on `blocks`.
vxr_result vxr_convert(const struct vxr_blocks *blocks,
                       const char *input,
                       const char *output,
                       const struct vxr_convert_def *def,
                       struct vxr_convert_report *report);

// Gives a world's blocks the models and textures of a stack of packs, lowest first, in place of any
// that they had. With no packs they get their own looks back. All meshes are made again, and
// neither light nor collision changes.
// 
// A file that cannot be used is left out, and listed in the optional `report`. If a pack cannot be
// opened, the call fails with VXR_ERROR_IO, _UNSUPPORTED or _TOO_LARGE.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_load_resources(struct vxr_world *world,
                                    const struct vxr_resource_pack *packs,
                                    size_t packs_count,
                                    struct vxr_resource_report *report);

// The textures that a world has loaded, or NULL if it has none. They outlive the world.
vxr_result vxr_world_resources(const struct vxr_world *world, struct vxr_resources **resources);

// Makes the texture array or the atlas, as it is at tick 0, with so many `levels` of mipmaps. Each
// is half as wide and as high as the one before, and they end before it is down to one texel.
vxr_result vxr_resources_image(const struct vxr_resources *resources,
                               uint32_t packing,
                               struct vxr_image **image,
                               uint32_t *levels);

// A view of one level of an image.
vxr_result vxr_image_view(const struct vxr_image *image,
                          uint32_t level,
                          struct vxr_image_level *view);

// Lists each texture index's rectangle in the atlas. A texture that the packs lack has a white one.
vxr_result vxr_resources_atlas_rectangles(const struct vxr_resources *resources,
                                          struct vxr_atlas_rectangle *out,
                                          size_t capacity,
                                          size_t *count);

// What to write into an image that shows one tick, so that it shows another. A tick is 50 ms.
// Pointers in the result hold until this is next called on `resources`.
vxr_result vxr_resources_animate(const struct vxr_resources *resources,
                                 uint32_t packing,
                                 uint64_t shown_tick,
                                 uint64_t tick,
                                 struct vxr_texture_changes *changes);

// Tells voxrt of a record that the host's store has found.
vxr_result vxr_found_add(struct vxr_found *found,
                         const char *key,
                         const uint8_t *value,
                         size_t value_count);

// Makes a storage of the host's own store, or if `def` is NULL, one in memory. The functions and
// `userdata` are kept, and must stay valid while it, or a world on it, lives.
vxr_result vxr_storage_new(const struct vxr_storage_def *def, struct vxr_storage **storage);

// Opens a save that is one SQLite file. With `create`, an empty one is made if there is no such
// file. A commit is whole or absent after a crash, and no one else can open the file until no
// storage and no world uses it. One that may not be written can be read.
vxr_result vxr_storage_open_file(const char *path, vxr_bool create, struct vxr_storage **storage);

// Has a storage that is a file refuse commits that would make it larger than this, as a full disk
// does.
vxr_result vxr_storage_limit_size(struct vxr_storage *storage, uint64_t bytes);

// Lists the records whose keys start with `prefix`.
// Pointers in the result hold until this is next called on `storage`.
vxr_result vxr_storage_read(struct vxr_storage *storage,
                            const char *prefix,
                            struct vxr_record *out,
                            size_t capacity,
                            size_t *count);

// Stores `puts` and removes the keys in `deletes`: all of them, or on an error none.
vxr_result vxr_storage_commit(struct vxr_storage *storage,
                              const struct vxr_record *puts,
                              size_t puts_count,
                              const char *const *deletes,
                              size_t deletes_count);

// Opens the world in a storage, or starts one there. Its updates then load what its viewers want,
// save what is edited, and unload what is left behind. Absent sections are unknown.
// 
// The save's settings win over those that `def` leaves out, and any other that contradicts them is
// an error.
vxr_result vxr_world_open(const struct vxr_world_def *def,
                          const struct vxr_source_def *source,
                          struct vxr_world **world);

// Commits every edit to the world's storage, and waits until that is done. If it fails, the edits
// stay in the world and are tried again. In a world with no source it does nothing.
vxr_result vxr_world_flush(struct vxr_world *world);

// Writes a world to a storage, all or none: its settings, its edits whether they are loaded or not,
// and what the host has loaded. For a world from vxr_world_open, that is an exact copy of its save.
// A save that this world has neither loaded nor written gives VXR_ERROR_REFUSED.
vxr_result vxr_world_save(struct vxr_world *world, struct vxr_storage *storage);

// Loads all that a storage holds, all or none, and takes on its settings. If the save has a seed,
// what it lacks is unknown; unless the world was made so, an edit there generates the section.
vxr_result vxr_world_load(struct vxr_world *world, struct vxr_storage *storage);

// Writes the VXR_SHEET_BYTES of a skin as an avatar wears it, from `given` pixels of 64 by 64 or the
// older 64 by 32. With none, it is voxrt's own skin. The optional `is_slim` gets whether its arms are
// three pixels wide.
vxr_result vxr_skin_from_pixels(const uint8_t *given,
                                size_t given_count,
                                uint8_t *pixels,
                                size_t pixels_capacity,
                                vxr_bool *is_slim);

// The same from the bytes of a PNG file. Any other file or size gives VXR_ERROR_UNSUPPORTED.
vxr_result vxr_skin_read(const uint8_t *png,
                         size_t png_count,
                         uint8_t *pixels,
                         size_t pixels_capacity,
                         vxr_bool *is_slim);

// The actor of a body, with its kind and with empty hands.
// Pointers in the result hold until this is next called on `world`.
vxr_result vxr_world_actor(const struct vxr_world *world, uint64_t body, struct vxr_actor *actor);

// Makes figures with no actor yet.
vxr_result vxr_figures_new(struct vxr_figures **figures);

// Dresses an actor in a skin of these pixels, or with none in the default skin again. A skin is kept
// until then, also while its actor is away.
vxr_result vxr_figures_set_skin(struct vxr_figures *figures,
                                uint64_t actor,
                                const uint8_t *pixels,
                                size_t pixels_count);

// Moves on by a frame, at whose end there are these actors. The optional `events` gets the sounds that
// they have made.
// Pointers in the result hold until this is next called on `figures`.
vxr_result vxr_figures_advance(struct vxr_figures *figures,
                               const struct vxr_world *world,
                               double seconds,
                               const struct vxr_actor *actors,
                               size_t actors_count,
                               size_t actors_stride,
                               struct vxr_figure_events *events);

// Makes the triangles of the actors and their cracks, and of the world's colliders and falling blocks.
// In the first person, `own` is the actor whose eyes the camera is in, or 0: only its hands show.
// Pointers in the result hold until this is next called on `figures`.
vxr_result vxr_figures_draw(struct vxr_figures *figures,
                            const struct vxr_world *world,
                            const struct vxr_camera_view *view,
                            uint64_t own,
                            struct vxr_figure_mesh *mesh);

// Writes the VXR_SHEET_BYTES of a sheet. That of a skin which has been taken off is stale.
vxr_result vxr_figures_sheet(const struct vxr_figures *figures,
                             uint64_t sheet,
                             uint8_t *pixels,
                             size_t pixels_capacity);

// The sound that a block makes at a point, at full volume.
// Pointers in the result hold until this is next called on `blocks`.
vxr_result vxr_blocks_sound(const struct vxr_blocks *blocks,
                            vxr_block block,
                            uint32_t kind,
                            struct vxr_vec3 position,
                            struct vxr_sound *sound);

// Makes a camera with the default options.
vxr_result vxr_player_camera_new(struct vxr_player_camera **camera);

// Changes all of its options.
vxr_result vxr_player_camera_set(struct vxr_player_camera *camera,
                                 const struct vxr_camera_def *def);

// Moves it on by a frame, at whose end a body's eyes are at a point and look one way. For smooth
// motion, those lie between two ticks.
vxr_result vxr_player_camera_follow(struct vxr_player_camera *camera,
                                    const struct vxr_world *world,
                                    double seconds,
                                    const struct vxr_body *body,
                                    struct vxr_vec3 eye,
                                    struct vxr_look look,
                                    struct vxr_camera_view *view);

// Makes a server with no world yet.
vxr_result vxr_server_new(const struct vxr_server_def *def, struct vxr_server **server);

// Saves every player, and commits every world. If a storage fails, the others are committed all
// the same.
vxr_result vxr_server_flush(struct vxr_server *server);

// Takes a world over, and gives its id. Ids count from 1, and the first world is the default.
// Players first stand at the optional `spawn`, or else at the world's own.
// 
// The players are the world's viewers, so one from vxr_world_open streams and saves in each tick,
// and they see an edit once it is committed. `world` is still yours to free, and is from now on a
// live view that keeps the server alive: a call on it counts as a call on the server. `id` is
// optional.
vxr_result vxr_server_add_world(struct vxr_server *server,
                                const char *name,
                                struct vxr_world *world,
                                const struct vxr_vec3 *spawn,
                                uint64_t *id);

// Sets the game's rules, or with NULL takes them away. Their functions and `userdata` are kept, and
// must stay valid until then.
vxr_result vxr_server_set_hooks(struct vxr_server *server, const struct vxr_server_hooks *hooks);

// Runs one tick: admits clients, applies their controls and actions, and makes their messages.
// Call it every 50 ms. Events that were not taken since the last are dropped. The optional `ticks`
// gets the number of ticks that it has run.
vxr_result vxr_server_tick(struct vxr_server *server, uint64_t *ticks);

// Takes the events of the last tick, in order.
// Pointers in the result hold until this is next called on `server`.
vxr_result vxr_server_take_events(struct vxr_server *server,
                                  struct vxr_server_event *out,
                                  size_t capacity,
                                  size_t stride,
                                  size_t *count);

// Lets the next token that asks for a name have it, together with the bodies that are saved under
// it. `was_taken` is optional.
vxr_result vxr_server_free_name(struct vxr_server *server, const char *name, vxr_bool *was_taken);

// Opens a connection, and gives the id of its client.
vxr_result vxr_server_connect(struct vxr_server *server, uint64_t *client);

// Ends a connection. Its client is shown the reason.
vxr_result vxr_server_disconnect(struct vxr_server *server, uint64_t client, const char *reason);

// Takes in one message from a client, for the next tick to act on. One that is malformed or past
// a limit gives VXR_ERROR_PROTOCOL, and ends that connection and nothing else.
vxr_result vxr_server_receive(struct vxr_server *server,
                              uint64_t client,
                              const uint8_t *message,
                              size_t message_count);

// Takes the messages to send to a client, in order. A client that has gone has none.
// Pointers in the result hold until this is next called on `server`.
vxr_result vxr_server_take_messages(struct vxr_server *server,
                                    uint64_t client,
                                    struct vxr_message *out,
                                    size_t capacity,
                                    size_t *count);

// Sets how a world treats its players and their items. It is not saved, so set it at each start.
vxr_result vxr_server_set_world_rules(struct vxr_server *server,
                                      uint64_t world,
                                      const struct vxr_world_rules_def *def);

// Lists the clients that have joined, the earliest first.
vxr_result vxr_server_players(const struct vxr_server *server,
                              uint64_t *out,
                              size_t capacity,
                              size_t *count);

// Who and where a player is, and how its connection is doing.
// Pointers in the result hold until this is next called on `server`.
vxr_result vxr_server_player(struct vxr_server *server,
                             uint64_t client,
                             struct vxr_player_info *info);

// Puts a player somewhere at rest, or with no `position`, at the spawn of its world. The controls
// that are on their way are dropped.
vxr_result vxr_server_teleport(struct vxr_server *server,
                               uint64_t client,
                               const struct vxr_vec3 *position);

// Moves a player to another world: to where it last was there, or else to the spawn.
vxr_result vxr_server_move_to_world(struct vxr_server *server, uint64_t client, uint64_t world);

// What a player has in a slot.
// Pointers in the result hold until this is next called on `server`.
vxr_result vxr_server_item(struct vxr_server *server,
                           uint64_t client,
                           uint32_t slot,
                           struct vxr_item *item);

// Puts an item in a player's slot. Its client sees that once it is committed.
vxr_result vxr_server_set_item(struct vxr_server *server,
                               uint64_t client,
                               uint32_t slot,
                               const struct vxr_item *item);

// Sets how fast a player digs, as `mining_speed` in vxr_server_def does.
vxr_result vxr_server_set_mining(struct vxr_server *server, uint64_t client, double speed);

// Shows a line of the server's own to a player, or if `to` is 0, to all.
vxr_result vxr_server_say(struct vxr_server *server, uint64_t to, const char *text);

// Sends up to 60 KiB of the game's own to a player, or if `to` is 0, to all.
vxr_result vxr_server_send_custom(struct vxr_server *server,
                                  uint64_t to,
                                  const uint8_t *bytes,
                                  size_t bytes_count);

// Makes a client with no connection, for a player whose name has 1 to 32 characters.
vxr_result vxr_client_new(const struct vxr_client_def *def,
                          const char *name,
                          struct vxr_client **client);

// Makes a live view of the client's copy of the world, to update and to take meshes from. It keeps
// the client alive, follows it from world to world, and counts as the client in the rule on threads.
vxr_result vxr_client_world(struct vxr_client *client,
                            struct vxr_world **world);

// Sets the hooks, or with NULL takes them away. Their functions and `userdata` are kept, and must
// stay valid until then.
vxr_result vxr_client_set_hooks(struct vxr_client *client, const struct vxr_client_hooks *hooks);

// Starts on a connection that has just opened, and queues the request to join. After a lost
// connection, the world stays on screen, and the player returns to it.
vxr_result vxr_client_connect(struct vxr_client *client);

// Notes that the connection is lost. Edits that the server never answered are undone.
vxr_result vxr_client_disconnect(struct vxr_client *client);

// Takes in one message from the server. One that cannot be used ends the connection.
vxr_result vxr_client_receive(struct vxr_client *client,
                              const uint8_t *message,
                              size_t message_count);

// Takes the messages to send to the server, in order.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_take_messages(struct vxr_client *client,
                                    struct vxr_message *out,
                                    size_t capacity,
                                    size_t *count);

// Takes what has happened, in order.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_take_events(struct vxr_client *client,
                                  struct vxr_client_event *out,
                                  size_t capacity,
                                  size_t stride,
                                  size_t *count);

// Runs the ticks that fall in a frame of this length, and moves on all that is smoothed. A host
// that keeps time itself, such as a bot, gives 0.05 for exactly one. The optional `events` gets what
// happened to the body in them.
vxr_result vxr_client_frame(struct vxr_client *client,
                            double seconds,
                            const struct vxr_input *input,
                            struct vxr_step_events *events);

// Its body, as predicted.
vxr_result vxr_client_body(const struct vxr_client *client, struct vxr_body *body);

// What it has to show in this frame.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_get_state(struct vxr_client *client, struct vxr_client_state *state);

// What it knows of its server.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_get_session(struct vxr_client *client, struct vxr_client_session *session);

// Lists the other bodies in view, players or not.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_others(struct vxr_client *client,
                             struct vxr_other_body *out,
                             size_t capacity,
                             size_t stride,
                             size_t *count);

// Lists the server's colliders in view, where they should be drawn in this frame.
vxr_result vxr_client_colliders(struct vxr_client *client,
                                struct vxr_drawn_collider *out,
                                size_t capacity,
                                size_t stride,
                                size_t *count);

// Changes how far it sees. The server may allow less.
vxr_result vxr_client_set_view(struct vxr_client *client,
                               uint32_t radius,
                               uint32_t vertical_radius);

// Notes that a VXR_BUTTON_ has gone down or come up. The next tick acts on a press, even if the
// button is up by then.
vxr_result vxr_client_set_button(struct vxr_client *client, uint32_t button, vxr_bool is_down);

// Says whether the player is at the controls. Pass 0 when focus is lost or a screen opens: all
// buttons come up, any dig or use ends, and the body gets no keys.
vxr_result vxr_client_set_active(struct vxr_client *client, vxr_bool is_active);

// Selects a slot of the hotbar, from 0 to 8.
vxr_result vxr_client_select(struct vxr_client *client, uint32_t slot);

// What is in a slot.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_item(struct vxr_client *client, uint32_t slot, struct vxr_item *item);

// Puts an item in a slot, in a creative world. A server that refuses it puts its own back. Before the
// client has joined, this waits until it has.
vxr_result vxr_client_set_item(struct vxr_client *client,
                               uint32_t slot,
                               const struct vxr_item *item);

// Moves up to `count` items from one slot to another. Into an empty slot, that splits their stack. Onto
// a stack of their kind, it adds as many as fit. Onto any other, it swaps the two, but only if `count`
// takes the whole stack.
vxr_result vxr_client_move_items(struct vxr_client *client,
                                 uint32_t from,
                                 uint32_t to,
                                 uint32_t count);

// Throws up to `count` items of a slot where the player looks. Anyone can pick them up.
vxr_result vxr_client_drop_items(struct vxr_client *client, uint32_t slot, uint32_t count);

// Starts or ends flight in the next tick, if the body may fly.
vxr_result vxr_client_toggle_flight(struct vxr_client *client);

// Asks to return to the spawn. Until it has joined, every request gives VXR_ERROR_NOT_JOINED.
vxr_result vxr_client_respawn(struct vxr_client *client);

// Asks to go to another world.
vxr_result vxr_client_change_world(struct vxr_client *client, const char *name);

// Asks for another name, under which the player keeps its place in every world and its items. An
// event answers. With no connection, it only chooses the name to join under.
vxr_result vxr_client_rename(struct vxr_client *client, const char *name);

// Lets go of every button, drops the controls that the server has yet to apply, and starts again
// from the server's body.
vxr_result vxr_client_reset_input(struct vxr_client *client);

// Says a line of 1 to 256 characters to every player.
vxr_result vxr_client_chat(struct vxr_client *client, const char *text);

// Sends up to 60 KiB of the game's own.
vxr_result vxr_client_send_custom(struct vxr_client *client,
                                  const uint8_t *bytes,
                                  size_t bytes_count);

// What to draw this frame from. Walls, bobbing and the wider view of a sprint are worked in.
vxr_result vxr_client_camera(const struct vxr_client *client, struct vxr_camera_view *view);

// Changes all the options of its camera, from the next frame on.
vxr_result vxr_client_set_camera(struct vxr_client *client, const struct vxr_camera_def *def);

// All that this frame has besides the terrain, from the position of its camera: the other bodies, its
// own player or that one's hands, colliders, falling blocks and cracks.
// Pointers in the result hold until this is next called on `client`.
vxr_result vxr_client_figures(struct vxr_client *client,
                              struct vxr_figure_mesh *mesh);

// Writes the VXR_SHEET_BYTES of a sheet that its figures have just named.
vxr_result vxr_client_sheet(const struct vxr_client *client,
                            uint64_t sheet,
                            uint8_t *pixels,
                            size_t pixels_capacity);

// Dresses the player in a skin of these pixels, or with none in the default skin. Others see it
// through the server. It keeps the skin over later connections.
vxr_result vxr_client_set_skin(struct vxr_client *client,
                               const uint8_t *pixels,
                               size_t pixels_count);

// Notes that a connection to a server elsewhere has opened, for the first time or again. The next
// step asks to join. This and the next three calls are for a guest with no `open_world`.
vxr_result vxr_guest_connect(struct vxr_guest *guest);

// Notes that the connection is lost or could not be opened. The player is shown the `reason`.
vxr_result vxr_guest_disconnect(struct vxr_guest *guest, const char *reason);

// Takes in one message from the server, for the next step to act on. With no connection, it is
// dropped.
vxr_result vxr_guest_receive(struct vxr_guest *guest, const uint8_t *message, size_t message_count);

// Takes the messages to send to the server, in order.
// Pointers in the result hold until this is next called on `guest`.
vxr_result vxr_guest_take_messages(struct vxr_guest *guest,
                                   struct vxr_message *out,
                                   size_t capacity,
                                   size_t *count);

// Sends the host up to a mebibyte of the game's own, under a `name` such as "my-game:noise". It
// leaves with the next step. It gives VXR_ERROR_UNLINKED while there is no host, and VXR_ERROR_FULL
// while the host is behind.
vxr_result vxr_guest_send_custom(struct vxr_guest *guest,
                                 const char *name,
                                 const uint8_t *bytes,
                                 size_t bytes_count);

// Tells the host of a hit that no tool has made, such as a spell's. It fails as
// vxr_guest_send_custom does.
vxr_result vxr_guest_send_hit(struct vxr_guest *guest, const struct vxr_guest_hit *hit);

// Takes the guest's place on the bridge in a folder, which is made if there is none. The host may
// start before or after.
// 
// It gives VXR_ERROR_TAKEN if another guest has that bridge, VXR_ERROR_REFUSED if the folder is not
// private, and VXR_ERROR_IO if its files cannot be made.
vxr_result vxr_guest_open(const struct vxr_guest_def *def,
                          const char *bridge,
                          struct vxr_guest **guest);

// Answers the host's latest frame, if that is new, and does a few milliseconds of other work. The
// optional `has_finished` says whether the host has exited, unless the guest was told to stay.
// 
// Take the events of the guest, its server and its client after each step: the next drops those
// that are left. Hooks run within it, and may call none of the three.
// 
// It fails if a world cannot be opened, or the one that is left for it cannot be saved, in which
// case that one stays open. The host's next frame tries again.
vxr_result vxr_guest_step(struct vxr_guest *guest, vxr_bool *has_finished);

// Sleeps until the next step is due: not at all while there is work left, and at most for 20 ms.
vxr_result vxr_guest_wait(const struct vxr_guest *guest);

// Takes the events of the last step, in order. Its server and its client have their own.
// Pointers in the result hold until this is next called on `guest`.
vxr_result vxr_guest_take_events(struct vxr_guest *guest,
                                 struct vxr_guest_event *out,
                                 size_t capacity,
                                 size_t stride,
                                 size_t *count);

// The server of the world that is open, or NULL if none is or the server is elsewhere. Free it as
// any other. Between steps it takes every call but vxr_server_tick. Leave the player's connection
// to the guest, and keep the rule `host_ground` on.
// 
// Once the guest has left that world or is freed, the server and the views of its worlds give
// VXR_ERROR_STALE_ID. What was changed through them until then is saved.
vxr_result vxr_guest_server(const struct vxr_guest *guest, struct vxr_server **server);

// The player's client, or NULL while no world is open. Free it as any other. Between steps it takes
// every call but vxr_client_frame, _connect, _disconnect, _receive and _take_messages. Leave its
// world's meshes to the guest.
// 
// It goes stale with the server, so set its hooks at each VXR_GUEST_OPENED. On a server elsewhere,
// one client lasts from vxr_guest_open until the guest is freed.
vxr_result vxr_guest_client(const struct vxr_guest *guest, struct vxr_client **client);

// Saves the world that is open, with its player, as vxr_server_flush does. With none it does nothing.
vxr_result vxr_guest_flush(struct vxr_guest *guest);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VXR_VOXRT_H */
