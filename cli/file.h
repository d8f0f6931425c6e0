/* A whole input file in memory. */
#ifndef PFX_CLI_FILE_H
#define PFX_CLI_FILE_H

#include "command.h"

typedef struct pfx_cli_file {
    const char *name; /* For messages. */
    char *data;       /* `size` bytes and a zero. */
    size_t size;
    size_t header_bytes; /* What the text reader took as a title or header. */
    void *memory;        /* To free, even after a failure. */
} pfx_cli_file;

/* NULL and "-" name standard input. */
bool pfx_cli_is_stdin(const char *path);

/* Refuses a file of more than `limit` bytes. */
pfx_status pfx_cli_load(const char *path, size_t limit, pfx_cli_file *file);

/* Drops a byte-order mark, and refuses what cannot be UTF-8 text. */
pfx_status pfx_cli_expect_text(pfx_cli_file *file);

/* Gives "FILE:line: 'token' problem" for the `length` bytes at `token`, within the file. */
pfx_status pfx_cli_bad_token(const pfx_cli_file *file, const char *token, size_t length,
                             const char *problem);

/* The same for a copy of text from the line at `place`. */
pfx_status pfx_cli_bad_text(const pfx_cli_file *file, const char *place, const char *text,
                            size_t length, const char *problem);

/* malloc for arrays that may be huge. */
void *pfx_cli_allocate(size_t count, size_t element_bytes);

#endif
