/* Devices share nothing, so threads may each open and use their own. Recording from several threads
 * is in the tests of adopting. `make sanitize` runs them all under ThreadSanitizer. */
#include "check/cases/pattern.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_open_use_and_close_devices_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
