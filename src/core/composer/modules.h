/* Loads modules, and finds what their names stand for. */
#ifndef PFX_CORE_COMPOSER_MODULES_H
#define PFX_CORE_COMPOSER_MODULES_H

#include "core/composer/compose.h"
#include "core/wgsl/outline.h"

typedef struct pfx_module pfx_module;
typedef struct pfx_entry pfx_entry;

/* What a name stands for: a declaration, a module or, with neither, a constant. */
typedef struct pfx_symbol {
    pfx_entry *entry;
    pfx_module *module;
    pfx_constant constant;
} pfx_symbol;

/* The `@if(...)`, `@elif(...)` or `@else` before a declaration or a statement. */
typedef struct pfx_guard {
    const pfx_token *condition;    /* The parenthesis. NULL if there is none. */
    const struct pfx_guard *rival; /* The guard before an `@elif` or an `@else`. */
} pfx_guard;

typedef enum pfx_entry_kind {
    PFX_ENTRY_DECLARATION,
    PFX_ENTRY_PARAMETER,
    PFX_ENTRY_IMPORT,
} pfx_entry_kind;

/* One module-scope name. */
struct pfx_entry {
    pfx_entry_kind kind;
    pfx_module *module;
    const pfx_token *name;
    const pfx_guard *guard;
    pfx_item item;             /* Of a declaration. */
    const pfx_token *path;     /* Of an import, */
    const pfx_token *member;   /* and the name in its list, if it has one. */
    pfx_entry *earlier_member; /* Of that list, */
    pfx_module *list;          /* whose module this is, once it is known. */
    pfx_entry *next, *next_in_bucket;

    bool is_resolved;
    pfx_symbol symbol;

    /* For the printer. */
    bool is_reached, is_walked;
    const char *output;
};

/* By a name's last letter and its length, less any prefix. */
enum { PFX_BUCKETS = 64 };

static inline size_t pfx_bucket_of(const pfx_token *name, size_t skipped) {
    return ((size_t)name->text[name->length - 1] * 5 + name->length - skipped) % PFX_BUCKETS;
}

/* A file has one module for each set of arguments that it is imported with, and for each name that
 * `as` then gives it. */
struct pfx_module {
    pfx_given_module source;
    const pfx_token *alias; /* That name, or NULL. */
    const pfx_token *tokens;
    pfx_entry *entries, *buckets[PFX_BUCKETS];
    pfx_module *next;
};

typedef struct pfx_linker {
    pfx_arena *arena;
    const pfx_sources *sources;
    pfx_module *modules; /* The root comes first. */
    uint32_t depth;
} pfx_linker;

/* Loads the root and every module that it leads to, and checks each import. */
pfx_status pfx_link(pfx_linker *linker);

/* Reads the guard at `*cursor`, if there is one, and moves past it. */
pfx_status pfx_read_guard(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                          const pfx_guard *previous, const pfx_guard **guard);
pfx_status pfx_guard_holds(pfx_linker *linker, pfx_module *module, const pfx_guard *guard,
                           bool *holds);

/* Reads a name such as `thread` or `input::fetch` and moves past it. A plain word that the module
 * lacks is a local or a built-in: `*is_found` is then false, and the cursor stays. */
pfx_status pfx_read_name(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                         pfx_symbol *symbol, bool *is_found);

pfx_status pfx_evaluate_in(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                           pfx_constant *constant);

/* An error that names the module's file, and the token's line and column. */
#define pfx_fail_in(module, token, format, ...)                                                    \
    pfx_fail(PFX_ERROR_SHADER, "%s:%u:%u: " format, (module)->source.origin, (token)->line,        \
             (token)->column, __VA_ARGS__)

#define PFX_SPELL(token) (int)(token)->length, (token)->text

#endif
