#include "check/filter.h"

#include <stdio.h>
#include <string.h>

/* Passes over one character of a pattern, or one set in brackets, and says whether it fits. */
static bool fits(const char **pattern, char wanted) {
    const char *at = (*pattern)++, *end = *at == '[' ? strchr(at, ']') : NULL;
    if (!end)
        return *at == '?' || *at == wanted;
    *pattern = end + 1;
    bool is_negated = at[1] == '!', is_inside = false;
    for (at += 1 + is_negated; at < end; at++) {
        char least = *at;
        if (at + 2 < end && at[1] == '-')
            at += 2;
        is_inside |= least <= wanted && wanted <= *at;
    }
    return is_inside != is_negated;
}

/* In place of fnmatch, which Windows lacks. A mismatch lets the last star take one more. */
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *starred_to = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred_to = name;
        } else if (*pattern && fits(&pattern, *name)) {
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++starred_to;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool pfx_filter_selects(const char *filter, const char *name) {
    if (!filter)
        return true;
    while (*filter) {
        char pattern[256];
        size_t length = strcspn(filter, ",");
        (void)snprintf(pattern, sizeof pattern, "%.*s", (int)length, filter);
        bool is_glob = strpbrk(pattern, "*?[") != NULL;
        if (is_glob ? matches(pattern, name) : length > 0 && strstr(name, pattern))
            return true;
        filter += length + (filter[length] == ',');
    }
    return false;
}
