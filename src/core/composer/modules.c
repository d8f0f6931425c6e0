#include "core/composer/modules.h"

#include "core/base/inflate.h"
#include "core/base/strings.h"
#include "core/composer/entries.h"
#include "core/composer/files.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

/* ---- Constants and conditions ---- */

typedef struct scope {
    pfx_namespace base;
    pfx_linker *linker;
    pfx_module *module;
} scope;

static pfx_status read_constant(pfx_namespace *base, const pfx_token **cursor,
                                pfx_constant *constant) {
    const scope *s = (const scope *)base;
    const pfx_token *name = *cursor;
    pfx_symbol symbol;
    bool is_found = false;
    PFX_TRY(pfx_read_name(s->linker, s->module, cursor, &symbol, &is_found));
    if (!is_found || symbol.module ||
        (symbol.entry && !pfx_token_is(symbol.entry->item.keyword, "const")))
        return pfx_fail_in(s->module, name, "'%.*s' is no constant", PFX_SPELL(name));
    *constant = symbol.constant;
    if (!symbol.entry)
        return PFX_SUCCESS;
    scope inner = {*base, s->linker, symbol.entry->module};
    return pfx_evaluate_item(&inner.base, &symbol.entry->item, constant);
}

pfx_status pfx_evaluate_in(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                           pfx_constant *constant) {
    scope s = {{read_constant, &linker->depth}, linker, module};
    return pfx_evaluate_expression(&s.base, cursor, false, constant);
}

static pfx_status is_true(pfx_linker *linker, pfx_module *module, const pfx_token *condition,
                          bool *truth) {
    const pfx_token *cursor = condition;
    pfx_constant constant;
    cursor++;
    PFX_TRY(pfx_evaluate_in(linker, module, &cursor, &constant));
    if (!constant.is_bool || cursor != condition + condition->span)
        return pfx_fail_in(module, condition, "a condition must be %s", "true or false");
    *truth = constant.value;
    return PFX_SUCCESS;
}

pfx_status pfx_guard_holds(pfx_linker *linker, pfx_module *module, const pfx_guard *guard,
                           bool *holds) {
    *holds = true;
    for (const pfx_guard *rival = guard ? guard->rival : NULL; rival && *holds;
         rival = rival->rival) {
        bool is_taken = false;
        PFX_TRY(pfx_guard_holds(linker, module, rival, &is_taken));
        *holds = !is_taken;
    }
    if (*holds && guard && guard->condition)
        return is_true(linker, module, guard->condition, holds);
    return PFX_SUCCESS;
}

/* ---- Loading ---- */

static pfx_entry *find_parameter(pfx_module *module, const pfx_token *name) {
    pfx_entry *entry = module->entries;
    while (entry && !(entry->kind == PFX_ENTRY_PARAMETER && pfx_tokens_match(entry->name, name)))
        entry = entry->next;
    return entry;
}

/* An argument is a name, or a constant expression. */
static pfx_status read_argument(pfx_linker *linker, pfx_module *importer, const pfx_token **cursor,
                                pfx_symbol *symbol) {
    const pfx_token *end = *cursor;
    bool is_found = false;
    PFX_TRY(pfx_read_name(linker, importer, &end, symbol, &is_found));
    bool is_constant =
        is_found && symbol->entry && pfx_token_is(symbol->entry->item.keyword, "const");
    if (is_found && !is_constant && (pfx_token_is(end, ",") || pfx_token_is(end, ")"))) {
        *cursor = end;
        return PFX_SUCCESS;
    }
    *symbol = (pfx_symbol){0};
    return pfx_evaluate_in(linker, importer, cursor, &symbol->constant);
}

/* `open` is the parenthesis before the arguments, if there are any. */
static pfx_status pass_arguments(pfx_linker *linker, pfx_module *importer, const pfx_token *open,
                                 pfx_module *module) {
    const pfx_token *close = pfx_token_is(open, "(") ? open + open->span : open;
    for (const pfx_token *token = open + 1; token < close; token++) {
        pfx_entry *parameter = find_parameter(module, token);
        if (!parameter || parameter->is_resolved)
            return pfx_fail_in(importer, token, "%s has no further parameter '%.*s'",
                               module->source.name, PFX_SPELL(token));
        token += pfx_token_is(token + 1, "=") ? 2 : 0; /* `monoid` means `monoid = monoid`. */
        PFX_TRY(read_argument(linker, importer, &token, &parameter->symbol));
        parameter->is_resolved = true;
        if (token != close && !pfx_token_is(token, ","))
            return pfx_fail_in(importer, token, "expected '%s'", ",");
    }
    for (const pfx_entry *entry = module->entries; entry; entry = entry->next)
        if (entry->kind == PFX_ENTRY_PARAMETER && !entry->is_resolved)
            return pfx_fail_in(importer, open, "%s needs '%.*s'", module->source.name,
                               PFX_SPELL(entry->name));
    return PFX_SUCCESS;
}

static bool is_same_module(const pfx_module *a, const pfx_module *b) {
    if (a->source.wgsl != b->source.wgsl || !a->alias != !b->alias ||
        (a->alias && !pfx_tokens_match(a->alias, b->alias)))
        return false;
    for (const pfx_entry *x = a->entries, *y = b->entries; x; x = x->next, y = y->next)
        if (x->kind == PFX_ENTRY_PARAMETER &&
            (x->symbol.entry != y->symbol.entry || x->symbol.module != y->symbol.module ||
             x->symbol.constant.value != y->symbol.constant.value))
            return false;
    return true;
}

static bool has_parameters(const pfx_module *module) {
    const pfx_entry *entry = module->entries;
    while (entry && entry->kind != PFX_ENTRY_PARAMETER)
        entry = entry->next;
    return entry != NULL;
}

/* Gives the one module that a source has with the arguments at `open`. */
static pfx_status load(pfx_linker *linker, pfx_given_module source, pfx_module *importer,
                       const pfx_token *open, pfx_module **loaded) {
    pfx_module *sibling = linker->modules;
    while (sibling && sibling->source.wgsl != source.wgsl)
        sibling = sibling->next;
    *loaded = sibling;
    if (importer && sibling && !has_parameters(sibling))
        return pass_arguments(linker, importer, open, sibling);

    pfx_module *made = pfx_arena_alloc(linker->arena, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    made->source = source;
    made->tokens = sibling ? sibling->tokens : NULL;
    if (importer && pfx_token_is(open, "(") && pfx_token_is(open + open->span + 1, "as"))
        made->alias = open + open->span + 2;
    PFX_TRY(pfx_list_entries(linker, made));
    if (importer)
        PFX_TRY(pass_arguments(linker, importer, open, made));
    pfx_module **link = &linker->modules;
    while (*link && !is_same_module(*link, made))
        link = &(*link)->next;
    *loaded = *link = *link ? *link : made;
    return PFX_SUCCESS;
}

static const pfx_given_module *find_given(const pfx_linker *linker, const pfx_token *name) {
    for (size_t i = 0; i < linker->sources->given_count; i++)
        if (pfx_token_is(name, linker->sources->given[i].name))
            return &linker->sources->given[i];
    return NULL;
}

const pfx_file *pfx_find_file(const char *name) {
    const pfx_file *file = pfx_files;
    while (file->path && strcmp(file->name, name) != 0)
        file++;
    return file->path ? file : NULL;
}

const char *pfx_file_text(pfx_arena *arena, const pfx_file *file) {
    if (!file->packed_bytes)
        return file->wgsl;
    const char *text = pfx_inflate(arena, (pfx_bytes){file->wgsl, file->packed_bytes}, file->bytes);
    return text ? text : "";
}

/* Many modules import one file, which is unpacked only for the first. */
static pfx_given_module source_of(const pfx_linker *linker, const pfx_file *file) {
    for (const pfx_module *module = linker->modules; module; module = module->next)
        if (module->source.name == file->name)
            return module->source;
    return (pfx_given_module){file->name, pfx_file_text(linker->arena, file), .origin = file->path};
}

/* A path has no spaces in it. */
static const pfx_file *find_file(const pfx_token *folder) {
    if (!pfx_is_separator(folder + 1))
        return NULL;
    pfx_token name = {.text = folder->text,
                      .length = folder[3].text + folder[3].length - folder->text};
    const pfx_file *file = pfx_files;
    while (file->path && !pfx_token_is(&name, file->name))
        file++;
    return file->path ? file : NULL;
}

/* ---- Names ---- */

static pfx_status resolve(pfx_linker *linker, pfx_entry *entry);

/* Gives NULL if the module has no such name, or its guard does not hold. */
static pfx_status find_entry(pfx_linker *linker, pfx_module *module, const pfx_token *name,
                             pfx_entry **found) {
    const char *prefix = module->source.prefix ? module->source.prefix : "";
    size_t skipped = strlen(prefix);
    *found = NULL;
    for (pfx_entry *entry = module->buckets[pfx_bucket_of(name, 0)]; entry;
         entry = entry->next_in_bucket) {
        if (entry->name->length != skipped + name->length ||
            memcmp(entry->name->text, prefix, skipped) != 0 ||
            memcmp(entry->name->text + skipped, name->text, name->length) != 0)
            continue;
        bool holds = true;
        if (entry->guard)
            PFX_TRY(pfx_guard_holds(linker, module, entry->guard, &holds));
        if (holds && *found)
            return pfx_fail_in(module, entry->name, "'%.*s' is declared twice", PFX_SPELL(name));
        *found = holds ? entry : *found;
    }
    return *found ? resolve(linker, *found) : PFX_SUCCESS;
}

/* Turns the symbol of a module into that of its member `name`. */
static pfx_status enter(pfx_linker *linker, const pfx_module *user, const pfx_token *name,
                        pfx_symbol *symbol) {
    pfx_module *module = symbol->module;
    pfx_entry *entry = NULL;
    if (!module)
        return pfx_fail_in(user, name, "no module comes before '%.*s'", PFX_SPELL(name));
    PFX_TRY(find_entry(linker, module, name, &entry));
    if (!entry)
        return pfx_fail_in(user, name, "%s has no '%.*s'", module->source.name, PFX_SPELL(name));
    *symbol = entry->symbol;
    return PFX_SUCCESS;
}

static pfx_status read_members(pfx_linker *linker, const pfx_module *user, const pfx_token **cursor,
                               pfx_symbol *symbol) {
    for (; pfx_is_separator(*cursor) && (*cursor)[2].kind == PFX_TOKEN_WORD; *cursor += 3)
        PFX_TRY(enter(linker, user, *cursor + 2, symbol));
    return PFX_SUCCESS;
}

/* A module with a prefix has it before each of its own names, wherever it uses one. */
static pfx_token without_prefix(const pfx_module *module, pfx_token word) {
    const char *prefix = module->source.prefix;
    if (prefix && word.length > strlen(prefix) && pfx_starts_with(word.text, prefix)) {
        word.text += strlen(prefix);
        word.length -= strlen(prefix);
    }
    return word;
}

pfx_status pfx_read_name(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                         pfx_symbol *symbol, bool *is_found) {
    const pfx_token *word = *cursor;
    const pfx_token name = without_prefix(module, *word);
    pfx_entry *entry = NULL;
    PFX_TRY(find_entry(linker, module, &name, &entry));
    *symbol = entry ? entry->symbol : (pfx_symbol){0};
    const pfx_given_module *given = entry ? NULL : find_given(linker, word);
    if (given)
        PFX_TRY(load(linker, *given, module, word, &symbol->module));
    if (pfx_token_is(word, "self"))
        symbol->module = module;

    *is_found = entry || symbol->module;
    if (!*is_found && pfx_is_separator(word + 1))
        return pfx_fail_in(module, word, "'%.*s' has not been imported", PFX_SPELL(word));
    *cursor += *is_found;
    return *is_found ? read_members(linker, module, cursor, symbol) : PFX_SUCCESS;
}

/* A path starts with a file, a given module, or another name of the importer. */
static pfx_status follow_import(pfx_linker *linker, pfx_entry *entry) {
    pfx_module *importer = entry->module;
    const pfx_token *cursor = entry->path;
    const pfx_file *file = entry->earlier_member ? NULL : find_file(cursor);
    const pfx_given_module *given = find_given(linker, cursor);
    pfx_symbol *symbol = &entry->symbol;
    if (entry->earlier_member) {
        PFX_TRY(resolve(linker, entry->earlier_member));
        symbol->module = entry->earlier_member->list;
    } else if (file || given) {
        pfx_given_module source = file ? source_of(linker, file) : *given;
        cursor += file ? 4 : 1;
        PFX_TRY(load(linker, source, importer, cursor, &symbol->module));
        cursor += pfx_token_is(cursor, "(") ? cursor->span + 1 : 0;
        PFX_TRY(read_members(linker, importer, &cursor, symbol));
    } else {
        pfx_entry *own = NULL;
        if (!pfx_tokens_match(cursor, entry->name))
            PFX_TRY(find_entry(linker, importer, cursor, &own));
        if (!own) {
            const pfx_token *last = cursor + (pfx_is_separator(cursor + 1) ? 3 : 0);
            return pfx_fail_in(importer, cursor, "no file is called '%.*s'",
                               (int)(last->text + last->length - cursor->text), cursor->text);
        }
        *symbol = own->symbol;
        cursor++;
        PFX_TRY(read_members(linker, importer, &cursor, symbol));
    }
    entry->list = symbol->module;
    return entry->member ? enter(linker, importer, entry->member, symbol) : PFX_SUCCESS;
}

static pfx_status resolve(pfx_linker *linker, pfx_entry *entry) {
    if (entry->is_resolved)
        return PFX_SUCCESS;
    if (linker->depth++ >= MAX_DEPTH)
        return pfx_fail_in(entry->module, entry->name, "'%.*s' depends on itself",
                           PFX_SPELL(entry->name));
    if (entry->kind == PFX_ENTRY_IMPORT)
        PFX_TRY(follow_import(linker, entry));
    else
        entry->symbol = (pfx_symbol){.entry = entry};
    entry->is_resolved = true;
    linker->depth--;
    return PFX_SUCCESS;
}

pfx_status pfx_link(pfx_linker *linker) {
    pfx_given_module root = {.name = "the root", .wgsl = linker->sources->root, .origin = "root"};
    pfx_module *module = NULL;
    PFX_TRY(load(linker, root, NULL, NULL, &module));
    for (; module; module = module->next) {
        for (pfx_entry *entry = module->entries; entry && !module->source.prefix;
             entry = entry->next) {
            pfx_entry *found = NULL;
            PFX_TRY(find_entry(linker, module, entry->name, &found));
        }
    }
    return PFX_SUCCESS;
}
