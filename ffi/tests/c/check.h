// What the C tests share. Any failure ends the program.
#ifndef CHECK_H
#define CHECK_H

#include <string.h>
#include <voxrt.h>

void check(int holds, const char *what, const char *file, int line);
void expect(vxr_result found, vxr_result expected, const char *what, const char *file, int line);

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define OK(call) expect(call, VXR_OK, #call, __FILE__, __LINE__)
// The call gives this code, and a message with these words.
#define FAILS(call, code, words) \
    (expect(call, code, #call, __FILE__, __LINE__), CHECK(strstr(vxr_last_error(), words)))

#define SIZED(type, name) type name = {.struct_size = sizeof(type)}
#define CELL(x, y, z) ((vxr_block_pos){x, y, z})
#define SECTION(x, y, z) ((vxr_section_pos){x, y, z})
#define POINT(x, y, z) ((vxr_vec3){x, y, z})

// SWEEP makes a valid call, and before that, the same call once for each way in which one of its
// marked arguments can be wrong, expecting the code for that. `undo` runs after each that succeeds.
#define SWEEP(call) SWEEP_THEN(call, (void)0)
#define SWEEP_THEN(call, undo)                              \
    for (sweep_begin(); sweep_next();) {                    \
        if (sweep_judge(call, #call, __FILE__, __LINE__)) { \
            undo;                                           \
        }                                                   \
    }

// A pointer that is needed, or an array whose length is not 0.
#define P(pointer) (sweep_spoils(VXR_ERROR_NULL_POINTER) ? NULL : (pointer))
// An optional pointer.
#define MAYBE(pointer) (sweep_spoils(VXR_OK) ? NULL : (pointer))
#define ID(id) (sweep_spoils(VXR_ERROR_STALE_ID) ? 0xDEADBEEFCAFEu : (id))
#define BLOCK(id) (sweep_spoils(VXR_ERROR_UNKNOWN_BLOCK) ? 0x7777777u : (id))
// A constant, an index or a number with a range.
#define K(number) (sweep_spoils(VXR_ERROR_INVALID_ARGUMENT) ? 0x7777777 : (number))
// The room in an output that needs more than one item.
#define ROOM(items) (sweep_spoils(VXR_ERROR_BUFFER_TOO_SHORT) ? 1 : (size_t)(items))
// The length of an input that must be exact, or a stride.
#define EXACT(items) ((size_t)(items) - (size_t)sweep_spoils(VXR_ERROR_INVALID_ARGUMENT))
// Structs with a struct_size: missing, unset, shorter and longer.
#define IN(it) sweep_struct(&(it), sizeof(it), 1, VXR_ERROR_NULL_POINTER)
#define DEF(it) sweep_struct(&(it), sizeof(it), 1, VXR_OK)
#define OUT(it) sweep_struct(&(it), sizeof(it), 0, VXR_ERROR_NULL_POINTER)
#define MAYBE_OUT(it) sweep_struct(&(it), sizeof(it), 0, VXR_OK)
// The three arguments of a list, and the four of one with a stride.
#define LIST(array, count) P(array), ROOM(sizeof(array) / sizeof *(array)), P(&(count))
#define RECORDS(array, count) \
    P(array), ROOM(sizeof(array) / sizeof *(array)), EXACT(sizeof *(array)), P(&(count))

void sweep_begin(void);
int sweep_next(void);
int sweep_spoils(vxr_result expected);
void *sweep_struct(void *record, size_t size, int is_input, vxr_result if_null);
int sweep_judge(vxr_result found, const char *what, const char *file, int line);

// A stone floor whose top is at y = 0, with a torch at the origin, and water and glass beside it.
vxr_world *small_world(void);
vxr_block block_named(vxr_world *world, const char *name);
// The wrapping sum of the digests of the waiting meshes, which it takes.
uint64_t take_hash(vxr_world *world);

void test_rules(void);
void test_blocks(void);
void test_world(void);
void test_biomes(void);
void test_meshes(void);
void test_physics(void);
void test_paths(void);
void test_bodies(void);
void test_updates(void);
void test_files(void);
void test_models(void);
void test_resources(void);
void test_saves(void);
void test_figures(void);
void test_net(void);
void test_guest(void);
void test_remote_guest(void);

#endif
