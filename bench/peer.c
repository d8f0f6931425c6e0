#include "bench/peer.h"

#include "bench/cases.h"
#include "core/base/arena.h"

#include <inttypes.h>
#include <stdlib.h>

struct pfx_peer {
    const char *filter;
    bool on_software;
    pfx_bench_case current;
    pfx_problem problem;
    pfx_status status;
    pfx_arena arena;
};

pfx_peer *pfx_open_peer(const char *filter, bool on_software) {
    pfx_peer *peer = calloc(1, sizeof *peer);
    if (peer)
        *peer = (pfx_peer){.filter = filter, .on_software = on_software};
    return peer;
}

void pfx_close_peer(pfx_peer *peer) {
    pfx_release_problem(&peer->problem);
    pfx_arena_release(&peer->arena);
    free(peer);
}

const char *pfx_peer_next(pfx_peer *peer) {
    pfx_bench_case *next = &peer->current;
    pfx_take_turn(PFX_TURN_NONE);
    do {
        if (!pfx_next_bench_case(peer->filter, next))
            return NULL;
    } while (next->row->measure);
    pfx_arena_release(&peer->arena);
    pfx_bench_shape shape = peer->on_software ? pfx_shape_for_software(next->shape) : next->shape;
    /* Only the few bytes of a descriptor can fail here, and no peer could go on without them. */
    if (pfx_begin_problem(&peer->problem, next->row, shape).code != PFX_OK)
        abort();
    return next->name;
}

static const char *complaint(pfx_peer *peer, pfx_status status) {
    peer->status = status;
    return status.code == PFX_OK ? NULL : peer->status.message;
}

const char *pfx_peer_pose(pfx_peer *peer) {
    pfx_take_turn(PFX_TURN_NONE);
    pfx_status status = pfx_pose_problem(&peer->problem);
    pfx_take_turn(PFX_TURN_ALONE);
    return complaint(peer, status);
}

const char *pfx_peer_judge(pfx_peer *peer) {
    pfx_take_turn(PFX_TURN_NONE);
    return complaint(peer, pfx_judge_problem(&peer->problem));
}

const pfx_problem *pfx_peer_problem(const pfx_peer *peer) {
    return &peer->problem;
}

bool pfx_peer_changes(const pfx_peer *peer, const pfx_option *option) {
    static const size_t sizes[] = {[PFX_OPTION_BOOL] = sizeof(bool),
                                   [PFX_OPTION_U32] = 4,
                                   [PFX_OPTION_U64] = 8,
                                   [PFX_OPTION_TEXT] = sizeof(void *),
                                   [PFX_OPTION_VALUE] = sizeof(void *),
                                   [PFX_OPTION_F64] = 8};
    return memcmp((const char *)peer->problem.desc + option->offset, &(uint64_t){0},
                  sizes[option->kind]) != 0;
}

/* ---- JSON ---- */

static const char *truth(bool value) {
    return value ? "true" : "false";
}

/* Starts a member or an element. */
static void separate(pfx_text *json) {
    if (json->length && !strchr("{[", json->data[json->length - 1]))
        pfx_text_add(json, ", ");
}

static void add_string(pfx_text *json, const char *string) {
    pfx_text_add(json, string ? "\"" : "null");
    for (const char *c = string; c && *c; c++)
        pfx_text_printf(json, (unsigned char)*c < ' ' || strchr("\"\\", *c) ? "\\u%04x" : "%c", *c);
    pfx_text_add(json, string ? "\"" : "");
}

static void add_option(pfx_text *json, const pfx_option *option, const void *member) {
    separate(json);
    pfx_text_printf(json, "\"%s\": ", option->name);
    if (option->kind == PFX_OPTION_BOOL)
        pfx_text_add(json, truth(*(const bool *)member));
    else if (option->kind == PFX_OPTION_TEXT)
        add_string(json, *(const char *const *)member);
    else if (option->kind == PFX_OPTION_U64)
        pfx_text_printf(json, "%" PRIu64, *(const uint64_t *)member);
    else if (option->kind == PFX_OPTION_F64)
        pfx_text_printf(json, "%.17g", *(const double *)member);
    else if (option->names)
        add_string(json, option->names(*(const uint32_t *)member));
    else
        pfx_text_printf(json, "%" PRIu32, *(const uint32_t *)member);
}

static void add_array(pfx_text *json, pfx_role role, const pfx_problem_array *array) {
    separate(json);
    pfx_text_printf(json,
                    "\"%s\": {\"data\": %" PRIuPTR ", \"written\": %s, \"element_bytes\": %" PRIu32
                    ", \"room\": %" PRIu64 ", \"count\": %" PRIu64 ", \"offset\": %" PRIu32
                    ", \"in_place_of\": ",
                    pfx_role_name(role), (uintptr_t)array->data, truth(array->written),
                    array->element_bytes, array->room, array->count, array->offset);
    add_string(json, array->in_place_of ? pfx_role_name(array->in_place_of) : NULL);
    pfx_text_add(json, "}");
}

const char *pfx_peer_json(pfx_peer *peer) {
    const pfx_problem *problem = &peer->problem;
    const pfx_bench_row *row = problem->row;
    pfx_text json = {.arena = &peer->arena};
    pfx_text_printf(
        &json,
        "{\"primitive\": \"%s\", \"shape\": [%" PRIu64 ", %" PRIu64 ", %" PRIu64
        "], \"count\": %" PRIu64 ", \"data\": %" PRIu32 ", \"gpu_count\": %s, \"disable\": [",
        row->primitive ? row->primitive->name : "copy", problem->shape.outer, problem->shape.length,
        problem->shape.inner, problem->count, row->data, truth(row->gpu_count));
    for (uint32_t bit = 0; pfx_feature_name(bit); bit++) {
        if (row->disable >> bit & 1) {
            separate(&json);
            add_string(&json, pfx_feature_name(bit));
        }
    }

    /* A value such as `initial` reaches a benchmark through its port. */
    const pfx_option *options = row->primitive ? row->primitive->options : &(pfx_option){0};
    pfx_text_add(&json, "], \"options\": {");
    for (const pfx_option *option = options; option->name; option++)
        if (option->kind != PFX_OPTION_VALUE)
            add_option(&json, option, (const char *)problem->desc + option->offset);
    pfx_text_add(&json, "}, \"changed\": [");
    for (const pfx_option *option = options; option->name; option++) {
        if (pfx_peer_changes(peer, option)) {
            separate(&json);
            add_string(&json, option->name);
        }
    }

    pfx_text_add(&json, "], \"arrays\": {");
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (problem->arrays[role].element_bytes)
            add_array(&json, role, &problem->arrays[role]);
    pfx_text_add(&json, "}}");
    return pfx_text_string(&json);
}
