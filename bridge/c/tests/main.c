// Tests libvoxrt_host as a C program meets it, against a real guest.
//
//     tests FOLDER [PROGRAM ARGUMENT...]
//
// FOLDER becomes the bridge. With no program, someone else must start the guest there.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

#include "check.h"

void check(int holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, what);
    fprintf(stderr, "the last error is: %s\n", vxh_last_error());
    exit(1);
}

void expect(vxh_result found, vxh_result expected, const char *what, const char *file, int line) {
    if (found == expected) return;
    fprintf(stderr, "%s:%d: %s gives %s, and not %s\n", file, line, what, vxh_result_name(found),
            vxh_result_name(expected));
    fprintf(stderr, "the last error is: %s\n", vxh_last_error());
    exit(1);
}

void sleep_briefly(void) {
#ifdef _WIN32
    Sleep(1);
#else
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
#endif
}

int main(int argument_count, char **arguments) {
    CHECK(argument_count >= 2);
    setup given = {
        .folder = arguments[1],
        .guest_command = (const char *const *)arguments + 2,
        .guest_command_count = (size_t)argument_count - 2,
    };
    test_layout();
    test_without_a_guest(&given);
    test_with_a_guest(&given);
    fprintf(stderr, "libvoxrt_host has passed its tests on %d bits\n", (int)sizeof(void *) * 8);
    return 0;
}
