/* Lists whose members leave in constant time. A link is the first member of what it lists. */
#ifndef PFX_RUNTIME_LINKS_H
#define PFX_RUNTIME_LINKS_H

typedef struct pfx_link {
    struct pfx_link *next;
    struct pfx_link **back; /* The pointer that leads here. */
} pfx_link;

static inline void pfx_enlist(pfx_link **list, pfx_link *link) {
    *link = (pfx_link){*list, list};
    if (link->next)
        link->next->back = &link->next;
    *list = link;
}

static inline void pfx_delist(const pfx_link *link) {
    *link->back = link->next;
    if (link->next)
        link->next->back = link->back;
}

#endif
