#include "file.h"

#include "progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

void *pfx_cli_allocate(size_t count, size_t element_bytes) {
    enum { HUGE_PAGE = 2 << 20 };
    if (count > SIZE_MAX / 2 / element_bytes)
        return NULL;
    size_t bytes = count * element_bytes;
    if (bytes < HUGE_PAGE)
        return malloc(bytes + 1);
    /* With small pages, faults cost more than reading the file. */
    void *memory = aligned_alloc(HUGE_PAGE, roundup(bytes, HUGE_PAGE));
#ifdef MADV_HUGEPAGE
    if (memory)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

bool pfx_cli_is_stdin(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

static pfx_status cannot_read(const pfx_cli_file *file) {
    return pfx_fail(PFX_CLI_FAILED, "cannot read %s: %s", file->name, strerror(errno));
}

static pfx_status read_all(FILE *stream, size_t limit, pfx_cli_file *file) {
    enum { FIRST_CAPACITY = 1 << 16, STEP = 1 << 24 };
    struct stat info;
    if (fstat(fileno(stream), &info) != 0)
        return cannot_read(file);
    size_t expected = S_ISREG(info.st_mode) ? MIN((uint64_t)info.st_size, limit) : 0;
    size_t capacity = expected + FIRST_CAPACITY;
    file->memory = file->data = pfx_cli_allocate(capacity, 1);
    if (!file->data)
        return PFX_NO_MEMORY;
    if (isatty(fileno(stream)))
        fprintf(stderr, "Reading from the terminal. End with Ctrl-D.\n");

    while (!feof(stream)) {
        if (file->size + 1 == capacity) {
            char *grown = realloc(file->data, capacity *= 2);
            if (!grown)
                return PFX_NO_MEMORY;
            file->memory = file->data = grown;
        }
        size_t room = MIN(capacity - 1 - file->size, STEP);
        file->size += fread(file->data + file->size, 1, room, stream);
        if (ferror(stream))
            return cannot_read(file);
        if (file->size > limit)
            return pfx_fail(PFX_CLI_FAILED, "%s is over the limit of %zu bytes", file->name, limit);
        pfx_cli_progress("Reading", file->size, expected);
    }
    file->data[file->size] = '\0';
    return PFX_SUCCESS;
}

pfx_status pfx_cli_load(const char *path, size_t limit, pfx_cli_file *file) {
    if (pfx_cli_is_stdin(path)) {
        *file = (pfx_cli_file){.name = "<stdin>"};
        return read_all(stdin, limit, file);
    }
    *file = (pfx_cli_file){.name = path};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return cannot_read(file);
    pfx_status status = read_all(stream, limit, file);
    fclose(stream);
    return status;
}

static bool starts_with(const pfx_cli_file *file, const char *start) {
    return strncmp(file->data, start, strlen(start)) == 0;
}

pfx_status pfx_cli_expect_text(pfx_cli_file *file) {
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF"))
        return pfx_fail(PFX_CLI_FAILED, "%s is UTF-16; save it as UTF-8", file->name);
    if (strlen(file->data) != file->size)
        return pfx_fail(PFX_CLI_FAILED,
                        "%s holds zero bytes, so it is not UTF-8 text; if it is UTF-16 or an "
                        "archive such as .npz, convert or unpack it",
                        file->name);
    if (starts_with(file, "\xEF\xBB\xBF")) {
        file->data += 3;
        file->size -= 3;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_cli_bad_token(const pfx_cli_file *file, const char *token, size_t length,
                             const char *problem) {
    return pfx_cli_bad_text(file, token, token, length, problem);
}

pfx_status pfx_cli_bad_text(const pfx_cli_file *file, const char *place, const char *text,
                            size_t length, const char *problem) {
    enum { SHOWN = 60 };
    size_t line = 1;
    for (const char *at = file->data; at < place; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');

    /* Escapes expose look-alikes such as a no-break space, and keep controls off the terminal. */
    char shown[SHOWN * 4 + 1] = "";
    for (size_t i = 0, used = 0; i < MIN(length, SHOWN); i++) {
        unsigned char byte = (unsigned char)text[i];
        used += (size_t)snprintf(shown + used, sizeof shown - used,
                                 byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    return pfx_fail(PFX_CLI_FAILED, "%s:%zu: '%s%s' %s", file->name, line, shown,
                    length > SHOWN ? "..." : "", problem);
}
