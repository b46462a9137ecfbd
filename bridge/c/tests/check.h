// What the tests share. Any failure ends the program.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <string.h>
#include <voxrt_host.h>

void check(int holds, const char *what, const char *file, int line);
void expect(vxh_result found, vxh_result expected, const char *what, const char *file, int line);

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define GIVES(call, code) expect(call, code, #call, __FILE__, __LINE__)
#define OK(call) GIVES(call, VXH_OK)
// The call gives this code, and a message with these words.
#define FAILS(call, code, words) (GIVES(call, code), CHECK(strstr(vxh_last_error(), words)))
#define IS_NULL(call, name) FAILS(call, VXH_ERROR_NULL_POINTER, name)
#define IS_INVALID(call, words) FAILS(call, VXH_ERROR_INVALID_ARGUMENT, words)

#define SIZED(type, name) type name = {.struct_size = sizeof(type)}
#define POINT(x, y, z) ((vxh_vec3){x, y, z})
#define COUNT(array) (sizeof(array) / sizeof *(array))

// What the command line has said.
typedef struct setup {
    const char *folder;
    // With no words, someone else starts the guest.
    const char *const *guest_command;
    size_t guest_command_count;
} setup;

void sleep_briefly(void);

void test_layout(void);
void test_without_a_guest(const setup *given);
void test_bad_values(vxh_host *linked_host);
void test_with_a_guest(const setup *given);

#endif
