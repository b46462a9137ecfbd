// voxrt_host: a game's end of the bridge to a voxrt guest. MIT OR Apache-2.0.
//
// The guest is a hidden process that owns movement, blocks, light, meshes and the HUD. Your game,
// the host, owns the window, the level, its characters and the player's health, and draws all of
// it. The two share one mapped file, and no call here waits for the guest.
//
// In each frame:
//   1. Pass on the controls, from vxh_host_press on.
//   2. Call vxh_host_frame.
//   3. Take every event. On VXH_EVENT_LINKED the guest knows nothing: teleport the player, and send
//      the ground and the colliders afresh.
//   4. Send the regions near the player, the colliders' moves, the water and your characters.
//   5. Take what there is to draw, and the overlay. Draw from vxh_host_player.
//
// These rules hold for every call, unless its own comment says otherwise.
//
// Space.    Points, lengths and directions are in your own units and axes, as your vxh_space
//           describes them. They must be finite, and within a billion blocks of its origin.
//           A section is a cube of 16 blocks a side. Angles are degrees. A tick is 50 ms.
// Errors.   A call returns VXH_OK or a code; treat a code that you do not know as a failure.
//           vxh_last_error() names the cause. A failed call changes nothing and leaves its
//           outputs alone. A call that sends something gives VXH_ERROR_UNLINKED while there is no
//           guest, and VXH_ERROR_FULL while the guest is behind. A game meets both, and goes on.
// Pointers. None may be NULL unless called optional. An array may be NULL if its length is 0.
//           Inputs are not kept after the call. Text is UTF-8, also a path on Windows, and ends
//           with a NUL. A text for the guest has at most VXH_MAX_TEXT_BYTES.
// Ids.      Those of characters and colliders are your own, and are not 0.
// Structs.  One that begins with struct_size may grow. Before passing it in either direction,
//           call its _init function, or if it has none, zero it and set struct_size to its
//           sizeof. Only that many bytes are touched, and the fields past them take their
//           defaults. Non-zero input past the fields that this release knows is refused with
//           VXH_ERROR_UNSUPPORTED. A _def may be NULL for the defaults. Set `reserved` to 0.
//           No struct has padding, and one with no pointer is the same on 32 and 64 bits.
// Kinds.    Later releases may add kinds of events and of things to draw. Pass over those that you
//           do not know. The fields that a kind does not name are zero, and its texts are empty.
// Loans.    Pointers in a result lead to memory of the host. Copy what you keep: they hold until
//           that call is next made on that host, or it is freed.
// Threads.  No thread starts. A host may be used from any thread, by one call at a time; another
//           gives VXH_ERROR_BUSY. A callback runs on the calling thread, and must return: it may
//           neither throw nor longjmp.

#ifndef VXH_VOXRT_HOST_H
#define VXH_VOXRT_HOST_H

// `cargo xtask generate` makes this file from bridge/c/src. Edit that.

#include <stddef.h>
#include <stdint.h>

// The way in which your x grows.
#define VXH_AXIS_X 0

// The way in which your y grows.
#define VXH_AXIS_Y 1

// The way in which your z grows.
#define VXH_AXIS_Z 2

// The way in which your x falls.
#define VXH_AXIS_NEGATIVE_X 3

// The way in which your y falls.
#define VXH_AXIS_NEGATIVE_Y 4

// The way in which your z falls.
#define VXH_AXIS_NEGATIVE_Z 5

// voxrt's own space: a unit to a block, right-handed, +Y up, and counter-clockwise fronts.
#define VXH_SPACE_VOXRT 0

// Unity's: a unit to a block, left-handed, +Y up, -Z south, and clockwise fronts.
#define VXH_SPACE_UNITY 1

// Unreal's: 100 units to a block, left-handed, +Z up, +Y south, and counter-clockwise fronts.
#define VXH_SPACE_UNREAL 2

// Godot's: as voxrt's, but with clockwise fronts.
#define VXH_SPACE_GODOT 3

// The major version of this header.
#define VXH_VERSION_MAJOR 0

// Its minor version.
#define VXH_VERSION_MINOR 1

// Its patch version.
#define VXH_VERSION_PATCH 0

// You show a menu of your own, and the world goes on. In every mode but VXH_MODE_PLAYING, the
// guest lets go of all controls.
#define VXH_MODE_MENU 0

// The guest has the player.
#define VXH_MODE_PLAYING 1

// You load a level. The world goes on, and the player is held.
#define VXH_MODE_LOADING 2

// A private world stands still. A server's goes on.
#define VXH_MODE_PAUSED 3

// You move the player yourself, with the frame's `position`.
#define VXH_MODE_CUTSCENE 4

// The guest has the player. Without this flag you have it, and every other field is zero: no
// guest is linked, or the last teleport has yet to take effect.
#define VXH_PLAYER_WITH_GUEST 1

// The player stands still until the regions around it have come.
#define VXH_PLAYER_WAITING 2

// It stands on something.
#define VXH_PLAYER_ON_GROUND 4

// It is in water, yours or the guest's.
#define VXH_PLAYER_IN_WATER 8

// It flies.
#define VXH_PLAYER_FLYING 16

// It sprints.
#define VXH_PLAYER_SPRINTING 32

// The player is upright.
#define VXH_POSE_STANDING 0

// It sneaks.
#define VXH_POSE_CROUCHING 1

// It swims or crawls.
#define VXH_POSE_SWIMMING 2

// It glides.
#define VXH_POSE_GLIDING 3

// No screen of the guest's is open. While one is, show a cursor, send its place and what is typed,
// and keep the look still.
#define VXH_SCREEN_NONE 0

// The inventory is open.
#define VXH_SCREEN_INVENTORY 1

// The line of chat is open.
#define VXH_SCREEN_CHAT 2

// Jumps, or swims and flies up. You decide which key each control has.
#define VXH_CONTROL_JUMP 1

// Sneaks, or swims and flies down.
#define VXH_CONTROL_SNEAK 2

// Sprints.
#define VXH_CONTROL_SPRINT 3

// Breaks or hits. On a screen it is the left button.
#define VXH_CONTROL_ATTACK 4

// Places or uses. On a screen it is the right button.
#define VXH_CONTROL_USE 5

// Takes the block that is pointed at, in a creative world.
#define VXH_CONTROL_PICK 6

// Opens or closes the inventory.
#define VXH_CONTROL_INVENTORY 7

// Throws one of what is held.
#define VXH_CONTROL_DROP 8

// Goes to the next mode of the camera: first person, behind, in front.
#define VXH_CONTROL_CAMERA 9

// Starts or ends flight, if the player may fly.
#define VXH_CONTROL_FLY 10

// Swaps what the hands hold.
#define VXH_CONTROL_SWAP_HANDS 11

// Opens the line of chat.
#define VXH_CONTROL_CHAT 12

// Closes a screen.
#define VXH_CONTROL_CANCEL 13

// Sends the line of chat.
#define VXH_CONTROL_CONFIRM 14

// Erases the last character that was typed.
#define VXH_CONTROL_ERASE 15

// Selects the first slot of the hotbar. Add up to 8 for the others.
#define VXH_CONTROL_FIRST_SLOT 16

// Asks how many of an item the player has.
#define VXH_ITEMS_COUNT 0

// Adds as many as fit.
#define VXH_ITEMS_GIVE 1

// Takes that many away, or none if there are fewer.
#define VXH_ITEMS_TAKE 2

// The most bytes in a text for the guest, without its NUL.
#define VXH_MAX_TEXT_BYTES 4096

// The most bytes in a message of your own.
#define VXH_MAX_CUSTOM_BYTES 1048576

// No block can be placed against the triangle.
#define VXH_TRIANGLE_NO_BUILDING 1

// Blows and arrows stop at the character, and are not reported.
#define VXH_ACTOR_PEACEFUL 1

// Nothing more has happened in this frame.
#define VXH_EVENT_NONE 0

// A guest is linked, and knows nothing. Send a teleport, the ground and the colliders.
#define VXH_EVENT_LINKED 1

// The guest has gone, and you have the player again. What it has sent to draw may stay. `number`
// is the VXH_ENDING_ that says why, and `text` says it in words.
#define VXH_EVENT_UNLINKED 2

// `text` is for your log, such as why the guest could not be started.
#define VXH_EVENT_PROBLEM 3

// `text` is for your log too, from the guest, such as why it has dropped a region.
#define VXH_EVENT_REPORT 4

// The player has hit your `actor` at `point`, with the tool or the block `name`, or with "hand".
// You apply the `strength`, and the `knockback` along `direction`.
#define VXH_EVENT_HIT 5

// The player has used `name` on your `actor` or your `collider` at `point`. With neither, that is
// on your ground.
#define VXH_EVENT_USE 6

// The player has changed the block whose middle is `point`. `name` is its new state, such as
// "wall_torch[facing=east]", and `text` the one before, such as "air".
#define VXH_EVENT_EDIT 7

// The player has landed after a `fall`.
#define VXH_EVENT_LANDING 8

// The request for items with this `number` has counted, given or taken `count` of them. `text` is
// empty, or says why it could not be met in full.
#define VXH_EVENT_ITEMS 9

// The sound `name`, such as "wood_step", is heard at `point`, with a `volume` and a `pitch`.
#define VXH_EVENT_SOUND 10

// A message of your game's own has come, with a `name` and `bytes`.
#define VXH_EVENT_CUSTOM 11

// The guest has exited or was killed.
#define VXH_ENDING_EXIT 1

// The shared memory was overwritten or cut short.
#define VXH_ENDING_BROKEN 2

// One side was silent for ten seconds.
#define VXH_ENDING_SILENCE 3

// The guest cannot use this version of the protocol.
#define VXH_ENDING_INCOMPATIBLE 4

// Another process has taken over.
#define VXH_ENDING_REPLACED 5

// There is nothing more in this frame.
#define VXH_RENDER_NONE 0

// Drop all that has come before, textures too.
#define VXH_RENDER_CLEAR 1

// The `batches` of a `section`, from its `origin`, in place of any that it had. With none, its
// mesh goes.
#define VXH_RENDER_MESH 2

// The `boxes` in a `section` that your own characters bump into, in place of any that it had.
#define VXH_RENDER_SOLIDS 3

// The `lamps` of a `section`, with which to light your own level, in place of any that it had.
#define VXH_RENDER_LAMPS 4

// A new `texture` in sRGB and alpha, in place of any with its id. It has the size of `rectangle`,
// and `level_count` levels. Its pixels follow.
#define VXH_RENDER_TEXTURE 5

// The `pixels` for a `rectangle` in a `level` of a `texture`, for the first time or as it is
// animated.
#define VXH_RENDER_PIXELS 6

// The `texture` is no longer used.
#define VXH_RENDER_FREE_TEXTURE 7

// The `batches` of the player's own figure, from its feet, in place of the last.
#define VXH_RENDER_AVATAR 8

// The `batches` of other players, items, arrows, falling blocks and cracks, from `origin`, in
// place of the last.
#define VXH_RENDER_FIGURES 9

// Quads that are drawn first, with no blending.
#define VXH_LAYER_OPAQUE 0

// Quads that are drawn with texels of an alpha under a half left out.
#define VXH_LAYER_CUTOUT 1

// Quads that are drawn last, blended, from far to near.
#define VXH_LAYER_TRANSLUCENT 2

// The id of the texture that all blocks wear.
#define VXH_TEXTURE_ATLAS 0

// An entity of no other kind, such as a server's creature.
#define VXH_ENTITY_OTHER 0

// Another player.
#define VXH_ENTITY_PLAYER 1

// A dropped item.
#define VXH_ENTITY_ITEM 2

// An arrow or the like.
#define VXH_ENTITY_PROJECTILE 3

// A game's end of a bridge.
typedef struct vxh_host vxh_host;

// VXH_OK, or one of the VXH_ERROR_ codes. Later releases may add codes. A code that libvoxrt has
// too has the same number there.
typedef int32_t vxh_result;

// A point, a direction or a velocity.
typedef struct vxh_vec3 {
  double x;
  double y;
  double z;
} vxh_vec3;

// How your game measures. The three directions must lie along three different axes.
typedef struct vxh_space {
  // Your units in the side of a block, from a millionth to a million. A player is 1.8 blocks high.
  double units_per_block;
  // Where you have voxrt's origin, which is a corner of a block.
  struct vxh_vec3 origin;
  // The VXH_AXIS_ along which voxrt's +X points.
  uint32_t east;
  // The one that points up.
  uint32_t up;
  // The one along which voxrt's +Z points. Blocks are not mirrored if south is to the right of
  // one who looks east.
  uint32_t south;
  // Not 0 if the corners of a face must run clockwise for one who sees its front.
  uint32_t clockwise;
} vxh_space;

// How a host is set up.
typedef struct vxh_host_def {
  // The sizeof of this struct.
  uint32_t struct_size;
  // About the most bytes of things to draw that one frame takes. The default is 4 MiB.
  uint32_t render_budget;
  // The overlay has at most as many pixels as this width and height, which by default are 1920
  // and 1080, and may be up to 3840 and 2160. Each pixel takes 12 bytes of shared memory.
  uint32_t overlay_width;
  uint32_t overlay_height;
  // Which of the guest's saves goes with the first level. The default is 0.
  uint64_t world;
  // How you measure. The default is VXH_SPACE_VOXRT.
  struct vxh_space space;
  // The program and the arguments that start a guest, such as "voxrt" and "guest". No shell sees
  // them, and "--bridge" and the folder are added. It is started whenever none runs, and what it
  // prints goes to guest.log in that folder. With none, as by default, someone else starts it.
  const char *const *guest_command;
  // The number of those words.
  size_t guest_command_count;
} vxh_host_def;

// One of your frames.
typedef struct vxh_frame {
  // The sizeof of this struct.
  uint32_t struct_size;
  // The VXH_MODE_ that you are in. The default is VXH_MODE_PLAYING.
  uint32_t mode;
  // The time since the last frame. The guest's ticks follow this clock, at most five in a frame.
  double seconds;
  // Where the player looks. Any length will do, and zero leaves the look as it was.
  struct vxh_vec3 look;
  // Where the feet are in a cutscene.
  struct vxh_vec3 position;
  // From -1, back, to 1, forward.
  float forward;
  // From -1, left, to 1, right.
  float strafe;
  // The size of your picture in pixels. With zeros, as by default, no overlay is drawn.
  uint32_t viewport_width;
  uint32_t viewport_height;
  // The field of view from top to bottom, before a sprint widens it. The default is 70.
  float fov;
  // The time of day, from 0 to 24, which lights the hand. The default is 12.
  float hour;
  // The player's health, from 0 to 1. With less than 0, as by default, the HUD shows none.
  float health;
  uint32_t reserved;
} vxh_frame;

// What to draw a frame from.
typedef struct vxh_player {
  // The sizeof of this struct.
  uint32_t struct_size;
  // A sum of VXH_PLAYER_ flags.
  uint32_t flags;
  // Where to put the avatar.
  struct vxh_vec3 feet;
  // Its eyes.
  struct vxh_vec3 eye;
  // In units a second.
  struct vxh_vec3 velocity;
  // Where to put the camera, with bobbing or the third person's distance worked in.
  struct vxh_vec3 camera;
  // Where the camera looks, of unit length.
  struct vxh_vec3 forward;
  // Where its top points, of unit length.
  struct vxh_vec3 up;
  // Its field of view from top to bottom.
  float fov;
  // 1 if it is in the player's eyes, by choice or because a wall leaves no room. Then hide the
  // avatar.
  uint32_t is_first_person;
  // The VXH_POSE_ in which the player holds itself.
  uint32_t pose;
  // The VXH_SCREEN_ that is open.
  uint32_t screen;
  // Bit n is set if the last tick has acted on the VXH_CONTROL_ with the number n.
  uint32_t controls;
  // The selected slot of the hotbar, from 0 to 8.
  uint32_t slot;
} vxh_player;

// How far the guest has got. A test or a recording can wait for it, with frames of no time.
typedef struct vxh_progress {
  // The sizeof of this struct.
  uint32_t struct_size;
  // Counts your frames, and wraps.
  uint32_t frame;
  // The last of them that the guest has answered, or 0.
  uint32_t answered_frame;
  // Counts the guest's ticks since it linked.
  uint32_t tick;
} vxh_progress;

// A box along the axes.
typedef struct vxh_box {
  // Its least corner.
  struct vxh_vec3 min;
  // Its greatest corner.
  struct vxh_vec3 max;
} vxh_box;

// A triangle that is solid from both sides. One with no area is left out.
typedef struct vxh_triangle {
  // In any order.
  struct vxh_vec3 corners[3];
  // A sum of VXH_TRIANGLE_ flags.
  uint32_t flags;
  uint32_t reserved;
} vxh_triangle;

// Which of the 8 by 8 by 8 parts of a block's cell are solid. This is for a game that can test
// points against its level, but cannot list its triangles.
typedef struct vxh_mask {
  // Any point in the cell.
  struct vxh_vec3 point;
  // One for each eighth along your y, from the least. Bit x + 8 * z is set where it is solid.
  uint64_t layers[8];
} vxh_mask;

// Where a collider is. It carries and pushes the player on its way there.
typedef struct vxh_collider_move {
  // The sizeof of this struct.
  uint32_t struct_size;
  // Not 0 if it appears there, and moves no body.
  uint32_t is_teleport;
  // Its position.
  struct vxh_vec3 position;
  // In units a second. With it, the guest finds the place at the end of each tick.
  struct vxh_vec3 velocity;
  // A quaternion as x, y, z and w, which turns it about its position. All zeros turn nothing.
  double rotation[4];
} vxh_collider_move;

// Says whether there is water over or under a point. If so, it sets *surface to the coordinate of
// the water's surface along your vertical axis, and returns a number other than 0.
typedef int32_t (*vxh_water_fn)(void *user_data, const struct vxh_vec3 *point, double *surface);

// One of your characters. The guest gives it an unseen body that can be hit.
typedef struct vxh_actor {
  // Your own number for it.
  uint64_t id;
  // The middle of its base.
  struct vxh_vec3 position;
  // Of its box, and above 0.
  float width;
  float height;
  // From 0 to 1, for the HUD.
  float health;
  // A sum of VXH_ACTOR_ flags.
  uint32_t flags;
} vxh_actor;

// Something that has happened. Each kind names the fields that it sets.
typedef struct vxh_event {
  // The sizeof of this struct.
  uint32_t struct_size;
  // Which VXH_EVENT_ it is.
  uint32_t kind;
  // One of your characters, or 0.
  uint64_t actor;
  // One of your colliders, or 0.
  uint64_t collider;
  // Where it has happened.
  struct vxh_vec3 point;
  // Which way a hit pushes, of unit length.
  struct vxh_vec3 direction;
  // How far the player has fallen, in your units.
  double fall;
  // How hard a hit pushes. A plain blow has 0.4, and sends its target off at 8 blocks a second.
  float knockback;
  // How much it hurts, in half hearts.
  float strength;
  // From 0 to 1.
  float volume;
  // What a sound's speed is multiplied by.
  float pitch;
  // That of a request, or an ending.
  uint32_t number;
  // Of items.
  uint32_t count;
  // Of an item, a state, a sound or a message. It is lent, and never NULL.
  const char *name;
  // Words for a person, or a block's earlier state. It is lent, and never NULL.
  const char *text;
  // What a message of your own holds. It is lent.
  const uint8_t *bytes;
  size_t byte_count;
} vxh_event;

// A rectangle of an image, in pixels.
typedef struct vxh_rectangle {
  // Its first column.
  uint32_t left;
  // Its first row. Rows count from the top.
  uint32_t top;
  uint32_t width;
  uint32_t height;
} vxh_rectangle;

// A corner of a quad, in 32 bytes that a GPU can take as they are.
typedef struct vxh_vertex {
  // From the origin of its mesh.
  float position[3];
  // From 0 to 1 in its texture, from the top left.
  float uv[2];
  // Of the length 127.
  int8_t normal[3];
  // Ambient occlusion: 255 where nothing shades the corner.
  uint8_t openness;
  // What to multiply the texture by: red, green and blue in sRGB, and alpha.
  uint8_t colour[4];
  // Block light in red, green and blue, and sky light. 255 is level 15.
  uint8_t light[4];
} vxh_vertex;

// Quads that are drawn alike.
typedef struct vxh_batch {
  // The id of a texture that has come before.
  uint32_t texture;
  // The VXH_LAYER_ in which they are drawn.
  uint32_t layer;
  // Four for each quad, wound as your space says. vxh_quad_indices makes triangles of them.
  const struct vxh_vertex *vertices;
  size_t quad_count;
} vxh_batch;

// A block that gives light.
typedef struct vxh_lamp {
  // The middle of its cell.
  struct vxh_vec3 position;
  // Linear red, green and blue, of which the greatest is 1.
  float colour[3];
  // How far its light reaches.
  float range;
} vxh_lamp;

// A change to what is drawn. Each kind names the fields that it sets. All its lists are lent.
typedef struct vxh_render {
  // The sizeof of this struct.
  uint32_t struct_size;
  // Which VXH_RENDER_ it is.
  uint32_t kind;
  // What tells a section from the others. These are voxrt's coordinates, so use them as a key.
  int32_t section[3];
  // A texture's id.
  uint32_t texture;
  // Which of its levels, from 0. Each is half the size of the one before, and at least 1 by 1.
  uint32_t level;
  // How many levels it has, with its mipmaps.
  uint32_t level_count;
  // All of a new texture, or a part that lies within its level.
  struct vxh_rectangle rectangle;
  // What the positions of the vertices are measured from.
  struct vxh_vec3 origin;
  // The quads, by texture and layer.
  const struct vxh_batch *batches;
  size_t batch_count;
  // In your level, and not from the origin.
  const struct vxh_box *boxes;
  size_t box_count;
  // Likewise.
  const struct vxh_lamp *lamps;
  size_t lamp_count;
  // Red, green, blue and alpha for each texel, row by row from the top, with no gaps.
  const uint8_t *pixels;
  size_t pixel_bytes;
} vxh_render;

// A block that is being broken. VXH_RENDER_FIGURES has its looks.
typedef struct vxh_crack {
  // Its cell.
  struct vxh_box bounds;
  // From 0 to 1.
  float progress;
  uint32_t reserved;
} vxh_crack;

// A body in the guest's world other than its own player. VXH_RENDER_FIGURES has its looks.
typedef struct vxh_entity {
  // What tells it from the others.
  uint64_t id;
  // The middle of its base.
  struct vxh_vec3 position;
  // Where it looks, of unit length.
  struct vxh_vec3 direction;
  // Which VXH_ENTITY_ it is.
  uint32_t kind;
  // Of its box.
  float width;
  float height;
  uint32_t reserved;
  // A player's name, or for any other its kind, such as "sheep". It is never NULL.
  const char *name;
  // The bytes of that name, without its NUL.
  size_t name_length;
} vxh_entity;

// What is around the player. All its lists are lent.
typedef struct vxh_entities {
  // The sizeof of this struct.
  uint32_t struct_size;
  uint32_t reserved;
  // The boxes of the block that the player points at, if any. Draw their edges.
  const struct vxh_box *outline;
  size_t outline_count;
  // The block that it is breaking, if any.
  const struct vxh_crack *cracks;
  size_t crack_count;
  // At most 256, the nearest first.
  const struct vxh_entity *entities;
  size_t entity_count;
} vxh_entities;

// The hand, the HUD and any screen, as one image. Stretch it over your viewport, and blend it as
// premultiplied: ONE, ONE_MINUS_SRC_ALPHA.
typedef struct vxh_overlay {
  // The sizeof of this struct.
  uint32_t struct_size;
  // 1 if it has changed since the last call. If not, every other field is zero.
  uint32_t is_new;
  // That of the viewport, if that has no more pixels than the host's def allows.
  uint32_t width;
  uint32_t height;
  // All of the image, row by row from the top: red, green and blue in sRGB, already multiplied
  // by alpha, and alpha. It is lent.
  const uint8_t *pixels;
  size_t pixel_bytes;
  // The only parts that differ from the last image. If its size is new, that is all of it. If you
  // have lost your copy, upload all the pixels. It is lent.
  const struct vxh_rectangle *changed;
  size_t changed_count;
} vxh_overlay;

// The call did what was asked.
#define VXH_OK 0

// A pointer that is needed is NULL.
#define VXH_ERROR_NULL_POINTER 1

// A number, a constant, a length, a text or a struct_size cannot be used.
#define VXH_ERROR_INVALID_ARGUMENT 2

// A field is not one that this release knows.
#define VXH_ERROR_UNSUPPORTED 4

// The bridge's folder or one of its files could not be made.
#define VXH_ERROR_IO 12

// Another thread, or the call that is running this callback, is using the host.
#define VXH_ERROR_BUSY 14

// A bug in voxrt. The host then refuses everything but vxh_host_free.
#define VXH_ERROR_PANIC 15

// The path cannot be a bridge: it is a file, or a folder that other users can write to.
#define VXH_ERROR_REFUSED 18

// Another host is running on that bridge.
#define VXH_ERROR_TAKEN 64

// The guest has yet to take what was sent before. Try again in a later frame.
#define VXH_ERROR_FULL 65

// No guest is linked. VXH_EVENT_LINKED says when one is.
#define VXH_ERROR_UNLINKED 66

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The name of a code, such as "VXH_ERROR_FULL". It is never NULL, and never expires.
const char *vxh_result_name(vxh_result result);

// Why the last call that failed on this thread did so, in words. It is never NULL, and holds until
// another call fails on this thread.
const char *vxh_last_error(void);

// Gives one of the VXH_SPACE_ presets. Its origin is at zero.
vxh_result vxh_space_preset(uint32_t preset, struct vxh_space *out);

// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
uint32_t vxh_version(void);

// Fills in the defaults. `size` is the sizeof of the struct.
vxh_result vxh_host_def_init(struct vxh_host_def *out, size_t size);

// Opens the bridge in a folder, which is made if there is none. A folder in memory is best, such
// as one in XDG_RUNTIME_DIR. A guest links in a later frame. Free the host with vxh_host_free.
//
// It gives VXH_ERROR_TAKEN if another host has that bridge, VXH_ERROR_REFUSED if the folder is not
// private, and VXH_ERROR_IO if its files cannot be made.
vxh_result vxh_host_open(const char *folder, const struct vxh_host_def *def, struct vxh_host **out);

// Says goodbye, upon which the guest saves and quits unless it was told to stay. It does not wait
// for that. NULL is accepted, and from within a callback it does nothing.
void vxh_host_free(struct vxh_host *host);

// Fills in the defaults. `size` is the sizeof of the struct.
vxh_result vxh_frame_init(struct vxh_frame *out, size_t size);

// Tells the guest of a frame, takes in its latest answer, and keeps the link alive. Call it in
// every frame, also in menus and while there is no guest. After a second without, the guest lets
// go of all controls, and after ten it ends the link.
vxh_result vxh_host_frame(struct vxh_host *host, const struct vxh_frame *frame);

// Gives the player and its camera. The player is one frame behind, so that it lies between two
// ticks and moves smoothly. The look is this frame's.
vxh_result vxh_host_player(const struct vxh_host *host, struct vxh_player *out);

// Says how far the guest had got at the last vxh_host_frame.
vxh_result vxh_host_progress(const struct vxh_host *host, struct vxh_progress *out);

// Puts the player's feet somewhere, with a velocity in units a second. You keep the player until
// this level's regions cover that place and the space below it. Each link needs a teleport.
vxh_result vxh_host_teleport(struct vxh_host *host, struct vxh_vec3 feet, struct vxh_vec3 velocity);

// Starts a new level, whose blocks are those of the save with the id `world`. The guest forgets
// all ground, colliders and water, so send them and a teleport. It needs no guest.
vxh_result vxh_host_enter_level(struct vxh_host *host, uint64_t world);

// Says that you have moved your own origin, so that voxrt's is now at another point. Move what you
// have already taken by as much. It needs no guest.
vxh_result vxh_host_set_origin(struct vxh_host *host, struct vxh_vec3 origin);

// Notes that a VXH_CONTROL_ has gone down. It acts even if it is up again by the next tick, and
// counts as held until it is released. It needs neither a guest nor room.
vxh_result vxh_host_press(struct vxh_host *host, uint32_t control);

// Notes that a control has come up. Each frame says what is held, so no key can stick. It needs
// neither a guest nor room.
vxh_result vxh_host_release(struct vxh_host *host, uint32_t control);

// Notes that every control has come up, as when your window has lost the focus. A drawn bow does
// not shoot. It needs neither a guest nor room.
vxh_result vxh_host_release_all(struct vxh_host *host);

// Says that the wheel has turned by so many notches, away from the player.
vxh_result vxh_host_send_wheel(struct vxh_host *host, int32_t notches);

// Says at which pixel of the viewport the cursor is, from its top left.
vxh_result vxh_host_send_cursor(struct vxh_host *host, float x, float y);

// Says what was typed on a screen.
vxh_result vxh_host_send_text(struct vxh_host *host, const char *text);

// Says that the player is hit. You take the health, and the guest knocks the body back.
//
// `actor` is the character that has struck, or 0. Only the level part of `direction` counts. A
// plain blow has a `knockback` of 0.4, and `strength` is in half hearts. `weapon` is what has
// struck, in your own words.
vxh_result vxh_host_send_blow(struct vxh_host *host,
                              uint64_t actor,
                              struct vxh_vec3 direction,
                              float knockback,
                              float strength,
                              const char *weapon);

// Adds to the player's velocity, in units a second, as a jump pad or an explosion does.
vxh_result vxh_host_send_impulse(struct vxh_host *host, struct vxh_vec3 velocity);

// Counts, gives or takes items, by a VXH_ITEMS_ `action`. `item` names a block, or a tool such as
// "bow". A VXH_EVENT_ITEMS follows, with the `number` that you choose here.
vxh_result vxh_host_request_items(struct vxh_host *host,
                                  uint32_t number,
                                  uint32_t action,
                                  const char *item,
                                  uint32_t count);

// Has the guest send all that is drawn again, as you need after a reset of your video device.
vxh_result vxh_host_request_resend(struct vxh_host *host);

// Sends a message of your own, with a `name` such as "mygame:weather", and up to
// VXH_MAX_CUSTOM_BYTES.
vxh_result vxh_host_send_custom(struct vxh_host *host,
                                const char *name,
                                const void *bytes,
                                size_t byte_count);

// Sets all the fixed ground in a box, in place of what was there. With none, the box is known air.
// The player waits at the edge of what is known, so send regions for at least 8 blocks around it,
// and for 4 below its ground.
//
// Each side of the box moves to the nearest side of a block, so give the triangles that reach
// within half a block of it. What leaves the box is cut off.
vxh_result vxh_host_set_region(struct vxh_host *host,
                               struct vxh_box bounds,
                               const struct vxh_triangle *triangles,
                               size_t triangle_count,
                               const struct vxh_mask *masks,
                               size_t mask_count);

// Makes a box unknown again, which frees the guest's memory.
vxh_result vxh_host_forget(struct vxh_host *host, struct vxh_box bounds);

// Adds a solid thing that moves, such as a lift, in place of any with its id. Its boxes and its
// triangles are measured from its position. Their flags do not count.
vxh_result vxh_host_set_collider(struct vxh_host *host,
                                 uint64_t id,
                                 struct vxh_vec3 position,
                                 const struct vxh_box *boxes,
                                 size_t box_count,
                                 const struct vxh_triangle *triangles,
                                 size_t triangle_count);

// Says where a collider is at the time of the last vxh_host_frame.
vxh_result vxh_host_move_collider(struct vxh_host *host,
                                  uint64_t id,
                                  const struct vxh_collider_move *to);

// Removes a collider.
vxh_result vxh_host_remove_collider(struct vxh_host *host, uint64_t id);

// Sets your still water in the 16 by 16 blocks around the player. `water` is asked about 256
// points at the height of its feet, and is optional: with NULL, all is dry. Call this a few times
// a second, and after a teleport. What has not changed is not sent.
vxh_result vxh_host_set_water(struct vxh_host *host, vxh_water_fn water, void *user_data);

// Sets all your characters. Of more than 256, the nearest to the player are kept. What has not
// changed is not sent.
vxh_result vxh_host_set_actors(struct vxh_host *host,
                               const struct vxh_actor *actors,
                               size_t actor_count);

// Takes the next thing that has happened, or gives VXH_EVENT_NONE. Take all of them in each frame:
// while they pile up, the player's actions wait.
vxh_result vxh_host_take_event(struct vxh_host *host, struct vxh_event *out);

// Takes the next change to what is drawn, or gives VXH_RENDER_NONE once there is none or this
// frame's budget is spent. Every texture that a change names has come before it.
vxh_result vxh_host_take_render(struct vxh_host *host, struct vxh_render *out);

// Writes six indices for each of so many quads: 0, 1, 2, 0, 2, 3, and then 4, 5, 6, 4, 6, 7. One
// such buffer serves every batch that is no longer.
vxh_result vxh_quad_indices(size_t quad_count, uint32_t *out);

// Gives the latest that the guest has said of what is around the player. With no guest, that is
// nothing.
vxh_result vxh_host_entities(struct vxh_host *host, struct vxh_entities *out);

// Takes the overlay, if it has changed. Until then, go on drawing the last.
vxh_result vxh_host_take_overlay(struct vxh_host *host, struct vxh_overlay *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VXH_VOXRT_HOST_H */
