/* What the translator's files share.
 *
 * GLSL needs no syntax tree: parsing an expression gives its type and its GLSL at once. Each
 * module-scope declaration collects its own text and the declarations that it uses, and
 * compiler/glsl.c prints those that are reached. The first error leaves through longjmp, which is
 * safe because all memory is the arena's. */
#ifndef PFX_GLSL_TRANSLATOR_H
#define PFX_GLSL_TRANSLATOR_H

#include "core/translator/translate.h"
#include "core/wgsl/lexer.h"

#include <setjmp.h>

/* Starts every name that the translator makes up. */
#define OWN "pfxgl_"

enum {
    MAX_DEPTH = 256,   /* Of anything that nests or repeats. It bounds glslang's stack and ours. */
    MAX_NESTING = 124, /* In the caller's functions, in Tint's levels, of which it allows 127. */
    MAX_TYPE_DEPTH = 15,
    MAX_NAME_BYTES = 255,
    MAX_ITEMS = 4096,   /* Members, arguments, and the scalars of a value. */
    MAX_BULK = 1 << 19, /* Of a function of the caller's, with all that it calls. */
    MAX_PARAMETERS = 255,
    TABLE_BUCKETS = 4096,
};

/* ---- Types ---- */

typedef enum gl_scalar { BOOL, ANY_INT, ANY_FLOAT, I32, U32, F32, F16, F64, NO_SCALAR } gl_scalar;

/* Sets of scalars. */
enum {
    BOOLS = 1 << BOOL,
    ABSTRACT = 1 << ANY_INT | 1 << ANY_FLOAT,
    INTEGERS = 1 << ANY_INT | 1 << I32 | 1 << U32,
    FLOATS = 1 << ANY_FLOAT | 1 << F32 | 1 << F16 | 1 << F64,
    NUMBERS = INTEGERS | FLOATS,
    SIGNED = NUMBERS & ~(1 << U32),
};

static inline bool is_among(gl_scalar scalar, unsigned set) {
    return (set >> scalar) & 1;
}

typedef enum gl_kind { SCALAR, VECTOR, MATRIX, ARRAY, STRUCT, ATOMIC, POINTER } gl_kind;
typedef enum gl_space { NO_SPACE, FUNCTION, PRIVATE, WORKGROUP, STORAGE, UNIFORM, PUSH } gl_space;

typedef struct gl_type gl_type;
typedef struct gl_symbol gl_symbol;

typedef struct gl_member {
    const char *glsl;
    const gl_type *type;
    uint32_t first_scalar;
    struct gl_member *next;
} gl_member;

/* Equal types are one object. */
struct gl_type {
    gl_kind kind;
    gl_scalar scalar;       /* At the leaves; NO_SCALAR for pointers and anything of structs. */
    const gl_type *element; /* A matrix's is its column. */
    uint32_t count; /* Elements or members; 0 for a runtime-sized array; a pointer's gl_space. */
    uint32_t scalars, bytes, alignment, depth;
    uint64_t fields; /* Members at any depth. Those of an array's element count once. */
    bool has_atomic, has_bool, unsized;
    bool differs_in_std140;
    const char *name;              /* In WGSL, for messages. */
    const char *glsl, *dimensions; /* `float` and `[2][3]`. */
    gl_member *members, *last_member;
    gl_symbol *declaration; /* Of the struct at the leaves. */
};

/* ---- Values ---- */

/* `real` for floats, `integer` for the rest. */
typedef union gl_number {
    int64_t integer;
    double real;
} gl_number;

/* An expression, as the tokens from `first` up to `end`. Its operands are found by their tokens. */
typedef struct gl_node {
    uint32_t first, end;
    const gl_type *type; /* After any conversion from an abstract type, as are `numbers`. */
    const gl_number *numbers;
    gl_space space;
    const struct gl_node *left; /* The operand that starts at the same token, if any. */
} gl_node;

/* What is known of one token. */
typedef struct gl_note {
    const gl_node *expression; /* The longest that starts here. */
    const gl_symbol *symbol;   /* What it names or declares. */
} gl_note;

typedef struct gl_value {
    const gl_type *type; /* NULL for a call that returns nothing. */
    const pfx_token *at;
    const char *code;         /* Safe as any operand. May be NULL if there are `numbers`. */
    const gl_number *numbers; /* Every scalar, in order, if the value is known. */
    gl_node *node;            /* NULL unless the translator takes notes. */
    uint32_t depth;
    gl_space space; /* Where the memory is, if this names memory or points to it. */
    bool writable;
    bool is_component;  /* Of a vector, so it has no address. */
    bool parenthesised; /* `code` can lose its first and last character. */
} gl_value;

typedef struct gl_call {
    const pfx_token *at;
    gl_value *arguments;
    uint32_t count;
} gl_call;

/* ---- Declarations ---- */

/* What a declaration asks of the shader around it. */
enum {
    NEEDS_F16 = 1 << 0,
    NEEDS_UNROLL = 1 << 1,
    NEEDS_SCOPES = 1 << 2,
    NEEDS_SUBGROUPS = 1 << 3,
    NEEDS_VOTE = 1 << 4,
    NEEDS_BALLOT = 1 << 5,
    NEEDS_SHUFFLE = 1 << 6,
    NEEDS_RELATIVE = 1 << 7,
    NEEDS_ARITHMETIC = 1 << 8,
    NEEDS_SUBGROUP_F16 = 1 << 9,
    NEEDS_COHERENCE = 1 << 10,
};

typedef enum gl_role { IS_TYPE, IS_CONSTANT, IS_VARIABLE, IS_FUNCTION, IS_OTHER } gl_role;
typedef enum gl_progress { NOT_STARTED, STARTED, FINISHED } gl_progress;

typedef struct gl_use {
    gl_symbol *symbol;
    const pfx_token *at;
    uint32_t times;
    struct gl_use *next;
} gl_use;

typedef struct gl_parameter {
    const pfx_token *name;
    const gl_type *type;
    const char *builtin; /* The GLSL variable behind an entry point's parameter. */
} gl_parameter;

struct gl_symbol {
    gl_role role;
    const pfx_token *name;
    const char *glsl;
    gl_value value;  /* Its `type` also holds a named type, or a function's result. */
    gl_symbol *next; /* In the module, or outwards among the locals. */

    /* Locals. */
    gl_symbol *hidden;
    uint32_t scope;
    bool skipped; /* A `continue` jumps over its declaration. */

    /* Module scope. */
    pfx_token *start, *body, *end;
    bool is_library; /* It is not the caller's, so it is trusted. */
    bool has_effect; /* It is writable memory, or may write some that its caller can see. */
    gl_progress resolved, printed;
    const char *code;
    const char *layout; /* A buffer's qualifiers. NULL if it lacks a binding. */
    gl_use *uses, *last_use;
    const gl_symbol *last_user;
    gl_use *last_users_use;
    uint32_t needs, height;
    uint64_t bulk, inlined_bulk; /* As in pfx_glsl: its own, and with each callee's. */
    gl_parameter *parameters;
    uint32_t parameter_count;
    uint32_t workgroup_size[3]; /* Zero unless it is an entry point. */
};

/* Which array indices are moved into temporaries, so that a place can be named twice. */
typedef enum gl_capture { CAPTURE_NONE, CAPTURE_CALLS, CAPTURE_ALL } gl_capture;

/* How to read the expression at hand. */
typedef struct gl_mode {
    bool constant; /* It may not depend on variables. */
    bool in_template;
    gl_capture capture;
} gl_mode;

typedef struct translator {
    pfx_arena arena;
    size_t spent_bytes;
    uint64_t bulk; /* Of all that is printed. */
    jmp_buf escape;
    pfx_status status;
    uint32_t features;
    const char *prefix; /* Comes before the composer's own. NULL if all the text is the caller's. */
    bool for_metal;
    struct gl_entry **table;
    const gl_type *scalars[NO_SCALAR];
    const gl_number *zeros;

    /* Only when printing WGSL. */
    const pfx_portability *portability;
    gl_note *notes;

    const pfx_token *written; /* The tokens before any was shortened. */
    pfx_token *tokens, *token;
    uint32_t depth, serial;
    gl_mode mode;
    gl_symbol *module, *current;

    /* Within a function. */
    gl_symbol *locals;
    uint32_t scope, nesting;
    uint32_t calls; /* So far, of anything that may have an effect. */
    pfx_text code, temporaries;
    const char *captures; /* Assignments, each followed by a comma. */
    struct gl_loop *loop;
    bool in_switch, in_continuing;
} translator;

/* ---- translate.c: a whole text ---- */

/* For text from the composer. The caller's part of it has been checked against the device. */
static inline translator pfx_gl_for_composed(const char *prefix) {
    return (translator){.features = UINT32_MAX, .prefix = prefix};
}

/* Gives the text that is wanted of a module that has been read. */
typedef const char *gl_ending(translator *t);

/* Reads the module, and copies what `ending` gives into `arena`, unless that is NULL. */
pfx_status pfx_gl_translate(translator *t, const char *wgsl, gl_ending *ending, pfx_arena *arena,
                            const char **result);

/* Declarations, each after those that it uses. At first `end` points to `first`. */
typedef struct gl_listing {
    gl_use *first, **end;
    uint32_t needs;
    uint64_t bulk;
} gl_listing;

void pfx_gl_reach(translator *t, gl_listing *list, gl_symbol *symbol, const pfx_token *at);
void pfx_gl_reach_all(translator *t, gl_listing *list);

/* ---- translator.c: errors, memory, look-up and the token cursor ---- */

_Noreturn void pfx_gl_stop(translator *t, pfx_status status);
_Noreturn void pfx_gl_fail(translator *t, const pfx_token *at, const char *format, ...)
    PFX_PRINTF(3);

/* The arguments for "%.*s". */
#define SPELLING(token) (int)((token)->length < 80 ? (token)->length : 80), (token)->text

void *pfx_gl_alloc(translator *t, size_t bytes);

/* Counts text against the memory budget, and stops if the arena has failed. */
const char *pfx_gl_keep(translator *t, const char *text);
#define FORMAT(t, ...) pfx_gl_keep(t, pfx_format(&(t)->arena, __VA_ARGS__))

#define EMIT(t, ...) pfx_text_add(&(t)->code, FORMAT(t, __VA_ARGS__))

/* Copies whole lines, indenting them by the braces that end and start them. */
void pfx_gl_print_indented(pfx_text *text, const char *code);

/* One table holds everything that is looked up. `owner` keeps its uses apart. */
void **pfx_gl_slot(translator *t, const void *owner, const void *key, size_t length);

/* The caller restores `depth`. */
void pfx_gl_descend(translator *t);

/* Adds the most levels that portable.c can print for a construct. The caller restores `nesting`. */
void pfx_gl_nest(translator *t, uint32_t levels);

bool pfx_gl_at(const translator *t, const char *text);
bool pfx_gl_accept(translator *t, const char *text);
void pfx_gl_expect(translator *t, const char *text);
_Noreturn void pfx_gl_expected(translator *t, const char *what);
const pfx_token *pfx_gl_word(translator *t);

/* Steps over the comma after an item, and says whether another comes before `closer`. */
bool pfx_gl_more(translator *t, const char *closer);

/* Notes that the current declaration uses another. */
void pfx_gl_use(translator *t, gl_symbol *symbol, const pfx_token *at);
void pfx_gl_require(translator *t, const pfx_token *at, pfx_feature feature);

/* ---- notes.c and portable.c ---- */

/* Notes that the tokens from `first` to the cursor are an expression with this value. */
gl_value pfx_gl_note(translator *t, const pfx_token *first, gl_value value);
void pfx_gl_note_name(translator *t, const pfx_token *name, const gl_symbol *symbol);

/* `written` are the tokens before the translator shortened any. */
const char *pfx_gl_print_portable(translator *t, const pfx_token *written);

/* ---- names.c ---- */

/* `words` are separated by spaces. */
bool pfx_gl_is_listed(const pfx_token *token, const char *words);
const pfx_token *pfx_gl_new_name(translator *t);
const char *pfx_gl_member_name(translator *t, const pfx_token *name);
gl_symbol *pfx_gl_find(translator *t, const pfx_token *name);
gl_symbol *pfx_gl_declare(translator *t, const pfx_token *name, gl_role role);
void pfx_gl_close_scope(translator *t);

/* ---- types.c ---- */

void pfx_gl_make_scalars(translator *t);
const gl_type *pfx_gl_compose(translator *t, gl_kind kind, const gl_type *element, uint32_t count);

/* A scalar if `count` is 1. */
const gl_type *pfx_gl_vector(translator *t, gl_scalar scalar, uint32_t count);
const gl_type *pfx_gl_with_scalar(translator *t, const gl_type *type, gl_scalar scalar);
gl_type *pfx_gl_new_struct(translator *t, gl_symbol *declaration, const char *name);
void pfx_gl_add_member(translator *t, gl_type *type, const pfx_token *name, const gl_type *member);
const char *pfx_gl_member_lines(translator *t, const gl_type *type);

/* The GLSL type. Notes what the current declaration needs for it. */
const char *pfx_gl_spell(translator *t, const gl_type *type);

/* What both convert to by themselves, or NO_SCALAR. */
gl_scalar pfx_gl_common(gl_scalar a, gl_scalar b);
gl_scalar pfx_gl_concrete(gl_scalar scalar);

/* Stops unless values of the type can be made and copied. */
void pfx_gl_check_plain(translator *t, const pfx_token *at, const gl_type *type);

/* ---- type_syntax.c ---- */

/* A type as written. A bare `vec3`, `mat2x2` or `array` has a shape and no `type`. */
typedef struct gl_shape {
    const gl_type *type;
    gl_kind kind;
    uint32_t count, rows;
} gl_shape;

/* False, with nothing read, unless a type comes next. */
bool pfx_gl_shape(translator *t, gl_shape *shape);
const gl_type *pfx_gl_type(translator *t);
gl_space pfx_gl_space(translator *t);
void pfx_gl_close_template(translator *t);

/* Reads the access mode, if one comes next. True if memory in the space is then writable. */
bool pfx_gl_access(translator *t, gl_space space);

/* Stops if the device lacks the type. */
const gl_type *pfx_gl_scalar(translator *t, const pfx_token *at, gl_scalar scalar);

/* ---- numbers.c ---- */

gl_value pfx_gl_literal(translator *t);

/* What ends a WGSL literal of the type. */
const char *pfx_gl_suffix(gl_scalar scalar);

/* Rounds to the scalar, and stops if the number is out of its range. */
gl_number pfx_gl_fit(translator *t, const pfx_token *at, gl_number number, gl_scalar scalar);
int64_t pfx_gl_wrap(uint64_t bits, gl_scalar scalar);

/* The range to which a float is clamped on its way to an integer. */
void pfx_gl_saturation(gl_scalar from, gl_scalar to, gl_number range[2]);
gl_value pfx_gl_cast_numbers(translator *t, gl_value value, gl_scalar to);
const char *pfx_gl_print_real(translator *t, double real, int digits);
const char *pfx_gl_print_numbers(translator *t, const gl_type *type, const gl_number *numbers);

/* ---- fold.c ---- */

/* The operands are known, and are scalars or vectors of one length. */
gl_value pfx_gl_fold_binary(translator *t, const pfx_token *op, const gl_type *result,
                            const gl_value operands[2]);
gl_value pfx_gl_fold_unary(translator *t, const pfx_token *op, gl_value operand);

/* False if an argument is unknown, or the function is left to the device. */
bool pfx_gl_fold_call(translator *t, const gl_call *call, const gl_type *type, gl_value *result);

/* ---- values.c ---- */

const char *pfx_gl_code(translator *t, gl_value value);

/* Without its outer parentheses. */
const char *pfx_gl_bare(translator *t, gl_value value);

/* Adds a whole read or write to the current declaration's bulk, if the value is in memory. */
void pfx_gl_count_access(translator *t, gl_value place);

/* Reads the value from memory, if that is where it is. Pointers stay pointers. */
gl_value pfx_gl_load(translator *t, gl_value value);

/* Only as WGSL does unasked: from abstract types. */
gl_value pfx_gl_convert(translator *t, gl_value value, const gl_type *type);
gl_value pfx_gl_convert_scalar(translator *t, gl_value value, gl_scalar scalar);
gl_value pfx_gl_make_concrete(translator *t, gl_value value);
gl_value pfx_gl_splat(translator *t, gl_value value, uint32_t count);
gl_value pfx_gl_zero(translator *t, const pfx_token *at, const gl_type *type);
gl_value pfx_gl_derive(translator *t, const gl_call *call, const gl_type *type, const char *code);

/* `function(arguments)`. */
gl_value pfx_gl_invoke(translator *t, const gl_call *call, const gl_type *type,
                       const char *function);

/* Fills in a pattern. $0 to $3 are the arguments, $R is the result's type, $T is the first
 * argument's, and $B, $I and $U are its shape in bool, int and uint. A pattern of the form
 * "name: statements" becomes a helper function, with the parameters a, b, c and d. */
gl_value pfx_gl_apply(translator *t, const gl_call *call, const gl_type *type, const char *pattern);

/* `precise` reaches only the arithmetic that feeds a variable, so each operation gets its own. */
#define PRECISE(name, expression) name ": precise $R result = " expression ";\nreturn result;"

/* Uses the helper called `key`. If it is new, it becomes the current declaration, and the caller
 * passes its code and the result of this call to pfx_gl_end_helper. Otherwise gives NULL. */
gl_symbol *pfx_gl_begin_helper(translator *t, const char *key);
void pfx_gl_end_helper(translator *t, gl_symbol *user, const char *code);
const char *pfx_gl_temporary(translator *t, const gl_type *type);

/* ---- bounds.c ---- */

/* In the caller's code, an index that is sure to lie inside `whole`. Elsewhere, `index` itself. */
gl_value pfx_gl_clamp_index(translator *t, gl_value whole, gl_value index);

/* ---- Expressions ---- */

gl_value pfx_gl_unary(translator *t, const pfx_token *op, gl_value operand);
gl_value pfx_gl_binary(translator *t, const pfx_token *op, gl_value left, gl_value right);
gl_value pfx_gl_construct(translator *t, const gl_call *call, gl_shape shape);
gl_value pfx_gl_bitcast(translator *t, const gl_call *call, const gl_type *type);
void pfx_gl_check_count(translator *t, const gl_call *call, uint32_t count);
_Noreturn void pfx_gl_refuse_arguments(translator *t, const gl_call *call);

/* Each is false if it knows no function of that name. */
bool pfx_gl_builtin(translator *t, const gl_call *call, gl_value *result);
bool pfx_gl_memory_builtin(translator *t, const gl_call *call, gl_value *result);

/* A unary expression, which may name memory or be a call that returns nothing. */
gl_value pfx_gl_operand(translator *t);
gl_value pfx_gl_expression(translator *t);
gl_value pfx_gl_constant(translator *t);

/* Stops if a constant is one that only the device can work out. */
void pfx_gl_check_known(translator *t, gl_value value);

/* A constant integer scalar, whose `numbers` are known. */
gl_value pfx_gl_known_integer(translator *t);
uint32_t pfx_gl_integer_from(translator *t, uint32_t least, const char *what);

/* ---- Statements and declarations ---- */

/* An assignment, increment or call, as a GLSL expression. */
const char *pfx_gl_simple_statement(translator *t);

/* What follows the name in a `const`, `let` or `var`. */
gl_value pfx_gl_initializer(translator *t, const gl_type *type);
const gl_type *pfx_gl_annotation(translator *t);
const char *pfx_gl_define_constant(translator *t, gl_symbol *symbol, gl_value value);

/* Whether it is a constant that the translator cannot work out. */
static inline bool pfx_gl_is_left_to_device(const gl_symbol *symbol) {
    return symbol->role == IS_CONSTANT && !symbol->value.numbers;
}

void pfx_gl_const_assert(translator *t);

/* A `const`, `let` or `var` in a function, as a line of GLSL, or as "". */
const char *pfx_gl_local(translator *t);

typedef struct gl_attributes {
    bool has_group, has_binding, compute;
    const char *loop_hint; /* For GLSL, or NULL. */
    uint32_t group, binding, workgroup_size[3];
    const pfx_token *builtin;
} gl_attributes;

/* `allowed` are names, separated by spaces. */
gl_attributes pfx_gl_attributes(translator *t, const char *allowed);

void pfx_gl_signature(translator *t, gl_symbol *function, const gl_attributes *attributes);
void pfx_gl_function(translator *t, gl_symbol *function);

/* Translates a function's statements into `code`. True if control can reach their end. */
bool pfx_gl_body(translator *t);
void pfx_gl_resolve(translator *t, gl_symbol *symbol, const pfx_token *at);

/* False for a function whose WGSL will be printed as it is. */
bool pfx_gl_reads_body(const translator *t, const gl_symbol *function);
void pfx_gl_module(translator *t);

#endif
