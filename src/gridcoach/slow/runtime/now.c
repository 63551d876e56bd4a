/* Linked to a stamped C or C++ program. profile.py describes the file that it maps. */
#include "now.h"
#undef mmap
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/mman.h>
#endif

volatile int *gridcoach_now;

__attribute__((constructor(101))) static void start(void) {
    FILE *file = fopen("gridcoach.now", "r+b");
    if (!file) exit(1);
#ifdef _WIN32
    HANDLE mapping = CreateFileMappingA((HANDLE)_get_osfhandle(_fileno(file)), 0, PAGE_READWRITE, 0, 0, 0);
    gridcoach_now = (volatile int *)MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
#else
    gridcoach_now = (volatile int *)mmap(0, 2 * sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
#endif
}
