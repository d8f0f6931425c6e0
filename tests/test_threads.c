/* Devices share nothing, so threads may each open and use their own. Recording from several threads
 * is in the tests of adopting. `make sanitize` runs them all under ThreadSanitizer. */
#include "check/cases/pattern.h"
#include "runtime/copiers.h"
#include "watched_device.h"

#include <pthread.h>

typedef struct user {
    pfx_checker checker;
    pfx_rig rig;
    const pfx_pattern *pattern;
    pfx_status status;
} user;

static pfx_status use_device(user *self) {
    PFX_TRY(pfx_open(NULL, &self->checker.device));
    PFX_TRY(pfx_build_rig(&self->checker, self->pattern, 5003, &self->rig));
    PFX_TRY(pfx_run_rounds(&self->rig, 10));
    uint32_t sum = 0;
    PFX_TRY(pfx_reduce(self->checker.device, &(pfx_reduce_desc){0}, (uint32_t[]){3, 4}, &sum, 2));
    return sum == 7 ? PFX_SUCCESS : pfx_fail(PFX_ERROR_DRIVER, "3 + 4 gave %u", sum);
}

static void *work(void *context) {
    user *self = context;
    self->status = use_device(self);
    pfx_release_rig(&self->rig);
    pfx_release_checker(&self->checker);
    pfx_close(self->checker.device);
    return NULL;
}

static void threads_open_use_and_close_devices_at_once(void **state) {
    (void)state;
    user users[3] = {0};
    pthread_t threads[PFX_COUNT(users)];
    for (size_t i = 0; i < PFX_COUNT(users); i++) {
        users[i].pattern = i < 2 ? &pfx_scan_patterns[i] : pfx_reduce_patterns;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &users[i]), 0);
    }
    for (size_t i = 0; i < PFX_COUNT(users); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < PFX_COUNT(users); i++)
        assert_ok(users[i].status);
}

static void copiers_copy_every_byte_and_no_other(void **state) {
    (void)state;
    enum { WORDS = 1 << 19 };
    uint32_t *from = scrambled_words(WORDS);
    assert_null(pfx_start_copiers(1));
    pfx_copiers *copiers = pfx_start_copiers(100);
#ifndef _WIN32 /* There the caller copies alone. */
    assert_non_null(copiers);
#endif
    for (size_t bytes = 0; bytes < sizeof *from * WORDS; bytes += bytes / 4 + 1) {
        char *to = calloc(bytes + 2, 1);
        assert_non_null(to);
        pfx_copy_together(copiers, to + 1, from, bytes);
        assert_true(memcmp(to + 1, from, bytes) == 0 && !to[0] && !to[bytes + 1]);
        free(to);
    }
    pfx_stop_copiers(copiers);
    free(from);
}

static void long_transfers_may_be_copied_by_several_threads(void **state) {
    (void)state;
    const size_t words = (6 << 20) + 3;
    uint32_t *sent = scrambled_words(words), *received = calloc(words, sizeof *received);
    pfx_device *gpu = open_watched((pfx_options){.copy_threads = 3});
    pfx_buffer *buffer = NULL;
    assert_ok(pfx_create_buffer(gpu, words * sizeof *sent, &buffer));
    assert_ok(pfx_upload(gpu, pfx_buffer_range(buffer), sent));
    assert_ok(pfx_download(gpu, received, pfx_buffer_range(buffer)));
    assert_true(received && memcmp(received, sent, words * sizeof *sent) == 0);
    pfx_destroy_buffer(buffer);
    close_watched(gpu);
    free(sent);
    free(received);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_open_use_and_close_devices_at_once),
        cmocka_unit_test(copiers_copy_every_byte_and_no_other),
        cmocka_unit_test(long_transfers_may_be_copied_by_several_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
