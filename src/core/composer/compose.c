/* Goes over the declarations twice: to find those that are reached, and to print them under names
 * that hide nothing. */
#include "core/composer/compose.h"

#include "core/base/strings.h"
#include "core/composer/modules.h"
#include "core/wgsl/rewrite.h"

#include <string.h>

/* Names that the result uses: locals and built-ins, and then each declaration that is named. */
enum { NAME_BUCKETS = 256 };

typedef struct name {
    pfx_token word;
    struct name *next;
} name;

typedef struct composer {
    pfx_linker linker;
    name *names[NAME_BUCKETS];
    pfx_named_arg *args;
    bool has_more; /* The first pass has reached something that it has yet to go over. */
} composer;

/* One declaration on its way out. */
typedef struct walk {
    composer *composer;
    pfx_entry *entry;
    pfx_text *text; /* NULL in the first pass. */
} walk;

/* ---- Names ---- */

/* False if it was taken before. */
static bool take_name(composer *c, pfx_token word) {
    name **link = &c->names[pfx_hash(word.text, word.length) % NAME_BUCKETS];
    for (; *link; link = &(*link)->next)
        if (pfx_tokens_match(&(*link)->word, &word))
            return false;
    *link = pfx_arena_alloc(c->linker.arena, sizeof **link);
    if (*link)
        (*link)->word = word;
    return true;
}

static bool try_name(composer *c, pfx_entry *entry, const char *output) {
    entry->output = output;
    return take_name(c, (pfx_token){.text = output, .length = strlen(output)}) ||
           c->linker.arena->failed;
}

/* A declaration keeps its name if it can. Otherwise that of its module goes before it. */
static void choose_name(composer *c, pfx_entry *entry) {
    pfx_arena *arena = c->linker.arena;
    const pfx_module *module = entry->module;
    const char *own = pfx_format(arena, "%.*s", PFX_SPELL(entry->name));
    if (!module->alias && try_name(c, entry, own))
        return;
    const char *stem = strrchr(module->source.name, ':');
    const char *full = module->alias
                           ? pfx_format(arena, "%.*s_%s", PFX_SPELL(module->alias), own)
                           : pfx_format(arena, "%s_%s", stem ? stem + 1 : module->source.name, own);
    for (int number = 1;
         !try_name(c, entry, number > 1 ? pfx_format(arena, "%s%d", full, number) : full);)
        number++;
}

static void note_arg(composer *c, const pfx_token *word, bool is_used) {
    pfx_named_arg **link = &c->args;
    while (*link && !pfx_token_is(word, (*link)->name))
        link = &(*link)->next;
    if (!*link && (*link = pfx_arena_alloc(c->linker.arena, sizeof **link)))
        (*link)->name = pfx_format(c->linker.arena, "%.*s", PFX_SPELL(word));
    if (*link)
        (*link)->is_used |= is_used;
}

static bool names_arg(const pfx_token *token) {
    return pfx_token_is(token, "args") && pfx_token_is(token + 1, ".");
}

static void reach(composer *c, pfx_entry *entry) {
    c->has_more |= !entry->is_reached;
    entry->is_reached = true;
}

/* ---- Tokens ---- */

static void trim(pfx_text *text) {
    while (text->length && strchr(" \n", text->data[text->length - 1]))
        text->data[--text->length] = '\0';
}

static void print_space(const walk *w, const pfx_token *token) {
    if (w->text)
        pfx_print_space(w->text, token);
}

static pfx_status walk_name(const walk *w, const pfx_token **cursor, bool *is_found) {
    composer *c = w->composer;
    const pfx_token *word = *cursor;
    pfx_symbol symbol;
    PFX_TRY(pfx_read_name(&c->linker, w->entry->module, cursor, &symbol, is_found));
    if (*is_found && symbol.module) { /* A local may have a module's name. */
        *is_found = false;
        *cursor = word;
    }
    if (!*is_found && !w->text)
        take_name(c, *word);
    if (!*is_found)
        return PFX_SUCCESS;

    if (symbol.entry && symbol.entry->module->source.prefix && w->text)
        pfx_text_append(w->text, symbol.entry->name->text, symbol.entry->name->length);
    else if (symbol.entry && w->text)
        pfx_text_add(w->text, symbol.entry->output);
    else if (symbol.entry)
        reach(c, symbol.entry);
    else if (w->text && symbol.constant.is_bool)
        pfx_text_add(w->text, symbol.constant.value ? "true" : "false");
    else if (w->text)
        pfx_text_printf(w->text, "%uu", (uint32_t)symbol.constant.value);
    print_space(w, *cursor - 1);
    return PFX_SUCCESS;
}

static pfx_status walk_token(const walk *w, const pfx_token **cursor) {
    const pfx_token *token = *cursor;
    const pfx_item *item = &w->entry->item;
    bool is_member_or_attribute =
        (token > item->first && (pfx_token_is(token - 1, ".") || pfx_token_is(token - 1, "@"))) ||
        (pfx_token_is(item->keyword, "struct") && pfx_token_is(token + 1, ":") &&
         !pfx_token_is(token + 2, ":"));
    bool is_found = false;
    if (token->kind == PFX_TOKEN_WORD && !is_member_or_attribute)
        PFX_TRY(walk_name(w, cursor, &is_found));
    if (is_found)
        return PFX_SUCCESS;
    if (names_arg(token))
        note_arg(w->composer, token + 2, true);
    if (w->text)
        pfx_text_append(w->text, token->text, token->length);
    print_space(w, (*cursor)++);
    return PFX_SUCCESS;
}

/* ---- Statements ---- */

static pfx_status walk_range(const walk *w, const pfx_token *token, const pfx_token *end);

/* One that has a block ends with the last block that no `else` follows. */
static const pfx_token *end_of_statement(const pfx_token *token) {
    while (!pfx_token_is(token, ";") && token[1].kind != PFX_TOKEN_END &&
           !(pfx_token_is(token, "{") && !pfx_token_is(token + token->span + 1, "else")))
        token += token->span + 1;
    return token + token->span + 1;
}

/* NVIDIA's compiler leaves a loop with a barrier rolled, whatever it is told. */
static bool needs_copies(const walk *w, const pfx_token *body) {
    bool has_barrier = false;
    for (const pfx_token *token = body; token < body + body->span; token++)
        has_barrier |= pfx_token_is(token, "workgroupBarrier");
    return has_barrier || !w->composer->linker.sources->marks_loops;
}

/* `header` is the parenthesis after `for`. */
static pfx_status walk_copies(const walk *w, const pfx_token *header) {
    pfx_linker *linker = &w->composer->linker;
    pfx_module *module = w->entry->module;
    const pfx_token *index = header + 2, *cursor = index + 2, *body = header + header->span + 1;
    pfx_constant first, end;
    PFX_TRY(pfx_evaluate_in(linker, module, &cursor, &first));
    if (!pfx_tokens_match(cursor + 1, index) || !pfx_token_is(cursor + 2, "<"))
        return pfx_fail_in(module, header, "an unrolled loop reads %s",
                           "(var k = FIRST; k < END; k++)");
    cursor += 3;
    PFX_TRY(pfx_evaluate_in(linker, module, &cursor, &end));

    pfx_text counter = {.arena = linker->arena}, copy = counter;
    PFX_TRY(
        walk_range(&(walk){w->composer, w->entry, w->text ? &counter : NULL}, index, index + 1));
    PFX_TRY(walk_range(&(walk){w->composer, w->entry, w->text ? &copy : NULL}, body + 1,
                       body + body->span + 1));
    for (int64_t k = first.value; w->text && k < end.value; k++) {
        pfx_text_printf(w->text, "{ let %s= %uu; ", pfx_text_string(&counter), (uint32_t)k);
        pfx_text_append(w->text, pfx_text_string(&copy), copy.length);
    }
    return PFX_SUCCESS;
}

static pfx_status walk_range(const walk *w, const pfx_token *token, const pfx_token *end) {
    pfx_linker *linker = &w->composer->linker;
    const pfx_guard *previous = NULL;
    while (token < end) {
        const pfx_guard *guard = NULL;
        if (!pfx_token_is(token, "@")) {
            PFX_TRY(walk_token(w, &token));
            previous = NULL;
            continue;
        }
        PFX_TRY(pfx_read_guard(linker, w->entry->module, &token, previous, &guard));
        previous = guard;
        bool is_marked = pfx_token_is(token + 2, "for");
        if (guard) {
            bool holds = false;
            PFX_TRY(pfx_guard_holds(linker, w->entry->module, guard, &holds));
            PFX_TRY(holds ? walk_range(w, token, end_of_statement(token)) : PFX_SUCCESS);
            token = end_of_statement(token);
            if (w->text) { /* The indentation was that of the guard. */
                trim(w->text);
                pfx_print_space(w->text, token - 1);
            }
        } else if (is_marked && pfx_token_is(token + 1, "unroll") &&
                   needs_copies(w, token + 4 + token[3].span)) {
            PFX_TRY(walk_copies(w, token + 3));
            token = end_of_statement(token);
        } else if (is_marked && pfx_token_is(token + 1, "rolled") &&
                   !linker->sources->marks_loops) {
            token += 2;
        } else {
            PFX_TRY(walk_token(w, &token));
        }
    }
    return PFX_SUCCESS;
}

/* ---- The two passes ---- */

static pfx_status walk_entry(composer *c, pfx_entry *entry, pfx_text *text) {
    const pfx_token *first = entry->item.first, *last = entry->item.end - 1;
    if (!entry->module->source.prefix)
        return walk_range(&(walk){c, entry, text}, first, last + 1);
    if (text)
        pfx_text_append(text, first->text, last->text + last->length - first->text);
    return PFX_SUCCESS;
}

/* What the root exports gets its name there, and the rest gets one later. */
static pfx_status find_reached(composer *c) {
    pfx_module *root = c->linker.modules;
    for (pfx_entry *entry = root->entries; entry; entry = entry->next) {
        if (entry->is_resolved && entry->symbol.entry) {
            reach(c, entry->symbol.entry);
            try_name(c, entry->symbol.entry,
                     pfx_format(c->linker.arena, "%.*s", PFX_SPELL(entry->name)));
        }
    }
    while (c->has_more) {
        c->has_more = false;
        for (pfx_module *module = root; module; module = module->next) {
            for (pfx_entry *entry = module->entries; entry; entry = entry->next) {
                if (entry->is_reached && !entry->is_walked)
                    PFX_TRY(walk_entry(c, entry, NULL));
                entry->is_walked = entry->is_reached;
            }
        }
    }
    return PFX_SUCCESS;
}

static pfx_status print_module(composer *c, pfx_module *module, pfx_text *text) {
    bool has_title = false;
    for (pfx_entry *entry = module->entries; entry; entry = entry->next) {
        if (!entry->is_reached && !module->source.prefix)
            continue;
        if (!has_title && module->alias)
            pfx_text_printf(text, "\n// %s, as %.*s\n", module->source.origin,
                            PFX_SPELL(module->alias));
        else if (!has_title)
            pfx_text_printf(text, "\n// %s\n", module->source.origin);
        has_title = true;
        if (c->linker.sources->marks_library && !module->source.is_callers)
            pfx_text_add(text, "@library ");
        PFX_TRY(walk_entry(c, entry, text));
        trim(text);
        pfx_text_add(text, "\n");
    }
    return PFX_SUCCESS;
}

static pfx_status compose(composer *c, pfx_text *text) {
    PFX_TRY(pfx_link(&c->linker));
    PFX_TRY(find_reached(c));
    for (pfx_module *module = c->linker.modules; module; module = module->next) {
        for (pfx_entry *entry = module->entries; entry && module->source.prefix;
             entry = entry->next)
            take_name(c, *entry->name);
        for (const pfx_token *token = module->tokens; token->kind != PFX_TOKEN_END; token++)
            if (!module->source.prefix && names_arg(token))
                note_arg(c, token + 2, false);
    }
    for (pfx_module *module = c->linker.modules; module; module = module->next)
        for (pfx_entry *entry = module->entries; entry; entry = entry->next)
            if (entry->is_reached && !entry->output && !module->source.prefix)
                choose_name(c, entry);

    for (pfx_module *module = c->linker.modules; module; module = module->next)
        PFX_TRY(print_module(c, module, text));
    return PFX_SUCCESS;
}

pfx_given_module pfx_code_module(const pfx_user_code *code, const char *wgsl) {
    const char *module = strcmp(code->prefix, PFX_USER_PREFIX) == 0 ? "user" : "classifier";
    return (pfx_given_module){module, wgsl, code->origin, code->prefix, code->is_callers};
}

pfx_status pfx_compose(pfx_arena *arena, const pfx_sources *sources, pfx_composed *composed) {
    composer c = {.linker = {.arena = arena, .sources = sources}};
    pfx_text text = {.arena = arena};
    pfx_status status = compose(&c, &text);
    *composed = (pfx_composed){pfx_text_string(&text), c.args};
    return arena->failed ? PFX_NO_MEMORY : status;
}
