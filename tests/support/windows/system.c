#include "support/system.h"

#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "support/test.h"

enum {
    PATH_ROOM = 4096
};

size_t system_heap_in_use(void) {
    size_t bytes = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;) {
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    }
    return bytes;
}

bool system_make_folder(const char *path) {
    return CreateDirectoryA(path, NULL);
}

FILE *system_create_file(const char *path) {
    wchar_t wide[PATH_ROOM];
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_ROOM) ? _wfopen(wide, L"wb") : NULL;
}

int system_run_sh(const char *command) {
    (void)command;
    print_message("skipped: this needs sh\n");
    skip();
    return -1;
}

bool system_make_scratch(char *path, size_t room) {
    const size_t used = GetTempPathA((DWORD)room, path);
    (void)snprintf(path + used, room - used, "throng-%lu-%lu", GetCurrentProcessId(),
                   GetTickCount());
    return system_make_folder(path);
}

/* Windows matches only the last part of a path, so this takes the parts with wildcards in turn. */
size_t system_glob(const char *pattern, void (*visit)(const char *path)) {
    const char *start = strpbrk(pattern, "*?");
    if (!start) {
        visit(pattern);
        return 1;
    }
    const char *rest = start + strcspn(start, "/");
    while (start[-1] != '/') {
        start--;
    }
    char path[PATH_ROOM];
    (void)snprintf(path, sizeof path, "%.*s", (int)(rest - pattern), pattern);
    WIN32_FIND_DATAA found;
    const HANDLE search = FindFirstFileA(path, &found);
    size_t count = 0;
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileA(search, &found)) {
        (void)snprintf(path, sizeof path, "%.*s%s%s", (int)(start - pattern), pattern,
                       found.cFileName, rest);
        count += found.cFileName[0] == '.' ? 0 : system_glob(path, visit);
    }
    (void)FindClose(search);
    return count;
}

bool system_enter_turkish(void) {
    return setlocale(LC_NUMERIC, "Turkish") && setlocale(LC_CTYPE, "Turkish");
}
