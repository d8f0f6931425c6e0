/* Scopes, and the GLSL spelling of WGSL names. */
#include "core/translator/translator.h"

#include "core/base/strings.h"

#include <string.h>

static const char wgsl_reserved[] =
    "alias break case const const_assert continue continuing default diagnostic discard else "
    "enable false fn for if let loop override requires return struct switch true var while _ "
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump "
    "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation "
    "non_coherent noncoherent noperspective null nullptr of operator package packoffset partition "
    "pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth "
    "snorm static static_assert static_cast std subroutine super target template this "
    "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe "
    "unsized use using varying virtual volatile wgsl where with writeonly yield";

/* Those that WGSL does not reserve too. `length` is special even as a member. */
static const char glsl_keywords[] =
    "atomic_uint bool buffer centroid devicecoherent double fixed flat float half in inout input "
    "int invariant length long nonprivate out output packed queuefamilycoherent sample "
    "shadercallcoherent short subgroupcoherent superp uint uniform unsigned void "
    "workgroupcoherent float16_t float32_t float64_t int8_t int16_t int32_t int64_t uint8_t "
    "uint16_t uint32_t uint64_t VULKAN";

static const char glsl_functions[] =
    "abs acos acosh all any asin asinh atan atanh barrier ceil clamp cos cosh cross degrees "
    "determinant distance dot equal exp exp2 faceforward floor fma fract frexp ftransform fwidth "
    "inverse inversesqrt isinf isnan ldexp log log2 main max min mix modf noise1 noise2 noise3 "
    "noise4 normalize not pow radians reflect refract round sign sin sinh smoothstep sqrt step tan "
    "tanh transpose trunc average max3 mid3 min3 multiply32x16 pack16 pack32 pack64 unpack8 "
    "unpack16 unpack32";

/* The first words of GLSL's camel-case functions. */
static const char glsl_function_stems[] =
    "all any atomic bit bitfield control d double find float float16 fwidth greater group imul "
    "int interpolate less matrix memory not outer pack round shadow subgroup subpass texel uadd "
    "uint umul unpack usub absolute add average count half int16 int64 ray shadow1 shadow2 "
    "subtract uint16 uint64";

static bool is_listed(const char *word, size_t length, const char *words) {
    for (size_t size = 0; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (size == length && memcmp(words, word, length) == 0)
            return true;
    }
    return false;
}

bool pfx_gl_is_listed(const pfx_token *token, const char *words) {
    return is_listed(token->text, token->length, words);
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_alphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || is_upper(c) || pfx_is_digit(c);
}

/* Such as `dmat3x2`, `u16vec4` and `isampler2DArray`. */
static bool is_glsl_type(const char *name) {
    static const char *const families[] = {"vec",     "mat",     "image",
                                           "sampler", "texture", "subpassInput"};
    for (size_t i = 0; i < PFX_COUNT(families); i++) {
        const char *found = strstr(name, families[i]);
        if (!found || strchr(name, '_'))
            continue;
        char after = found[strlen(families[i])];
        bool opaque = i >= 2;
        if ((pfx_is_digit(after) || (opaque && (!after || is_upper(after)))) &&
            (found == name || is_listed(name, (size_t)(found - name),
                                        "b d f h i u f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64")))
            return true;
    }
    return false;
}

static bool is_legal_member(const char *name) {
    for (const char *c = name; *c; c++)
        if (!is_alphanumeric(*c) && (*c != '_' || c[1] == '_'))
            return false;
    return !pfx_starts_with(name, "gl_") && !pfx_starts_with(name, "GL_") &&
           !pfx_starts_with(name, OWN) && !is_listed(name, strlen(name), glsl_keywords) &&
           !is_glsl_type(name);
}

static bool is_glsl_function(const char *name) {
    size_t stem = 0;
    while (name[stem] && !is_upper(name[stem]))
        stem++;
    size_t vendor = strlen(name);
    while (vendor > 0 && is_upper(name[vendor - 1]))
        vendor--;
    return is_listed(name, stem, name[stem] ? glsl_function_stems : glsl_functions) ||
           (vendor > 0 && is_listed(name + vendor, strlen(name + vendor), "AMD ARB EXT KHR NV"));
}

/* No two names give the same result: `Z` and two hex digits stand for a byte. */
static const char *escape(translator *t, const char *tag, const char *name) {
    pfx_text text = {.arena = &t->arena};
    pfx_text_printf(&text, OWN "%s_", tag);
    for (const char *c = name; *c; c++) {
        if ((is_alphanumeric(*c) && *c != 'Z') || (*c == '_' && c > name && c[-1] != '_'))
            pfx_text_append(&text, c, 1);
        else
            pfx_text_printf(&text, "Z%02X", (unsigned char)*c);
    }
    return pfx_gl_keep(t, pfx_text_string(&text));
}

static const char *spelling(translator *t, const pfx_token *name) {
    return FORMAT(t, "%.*s", (int)name->length, name->text);
}

const char *pfx_gl_member_name(translator *t, const pfx_token *name) {
    const char *text = spelling(t, name);
    return is_legal_member(text) ? text : escape(t, "name", text);
}

const pfx_token *pfx_gl_new_name(translator *t) {
    const pfx_token *name = pfx_gl_word(t);
    if (pfx_gl_is_listed(name, wgsl_reserved))
        pfx_gl_fail(t, name, "'%.*s' is a reserved word in WGSL; choose another name",
                    SPELLING(name));
    if (pfx_starts_with(name->text, "__"))
        pfx_gl_fail(t, name, "a name cannot start with two underscores; choose another");
    if (name->length > MAX_NAME_BYTES)
        pfx_gl_fail(t, name, "this name is longer than %d bytes; shorten it", MAX_NAME_BYTES);
    return name;
}

static void **binding_of(translator *t, const pfx_token *name) {
    return pfx_gl_slot(t, NULL, name->text, name->length);
}

gl_symbol *pfx_gl_find(translator *t, const pfx_token *name) {
    return *binding_of(t, name);
}

/* A local that hides another name gets a new one, so that GLSL's scope rules never matter. */
gl_symbol *pfx_gl_declare(translator *t, const pfx_token *name, gl_role role) {
    void **binding = binding_of(t, name);
    gl_symbol *hidden = *binding;
    if (hidden && hidden->scope == t->scope)
        pfx_gl_fail(t, name, "'%.*s' is already declared on line %u; rename one of them",
                    SPELLING(name), hidden->name->line);
    const char *glsl = spelling(t, name);
    if (hidden)
        glsl = escape(t, FORMAT(t, "%u", ++t->serial), glsl);
    else if (!is_legal_member(glsl) || is_glsl_function(glsl))
        glsl = escape(t, "name", glsl);

    gl_symbol *symbol = pfx_gl_alloc(t, sizeof *symbol);
    *symbol =
        (gl_symbol){.role = role, .name = name, .glsl = glsl, .hidden = hidden, .scope = t->scope};
    *binding = symbol;
    pfx_gl_note_name(t, name, symbol);
    if (t->scope > 0) {
        symbol->resolved = FINISHED;
        symbol->next = t->locals;
        t->locals = symbol;
    }
    return symbol;
}

void pfx_gl_close_scope(translator *t) {
    for (; t->locals && t->locals->scope == t->scope; t->locals = t->locals->next)
        *binding_of(t, t->locals->name) = t->locals->hidden;
    t->scope--;
}
