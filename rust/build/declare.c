/* Prints the roles and each primitive's declaration, a fact on each line, for declarations.rs. */
#include <prefixa/core.h>

#include <stdio.h>

static void say_port(pfx_role role, bool written) {
    printf("port %s %s\n", pfx_role_name(role), written ? "written" : "read");
}

static void say_primitive(const pfx_primitive *primitive) {
    printf("primitive %s\n", primitive->name);
    for (const pfx_option *option = primitive->options; option->name; option++)
        printf("option %s %s\n", option->name, option->is_for_plans ? "plans" : "results");
    for (const pfx_port *port = primitive->ports; port->role; port++) {
        say_port(port->role, port->written);
        if (port->role == PFX_ROLE_COUNT_OUT)
            say_port(PFX_ROLE_DISPATCH_OUT, true);
    }
    for (const pfx_extent *extent = primitive->extents; extent->name; extent++)
        if (extent->read_from)
            say_port(extent->read_from, false);
    say_port(PFX_ROLE_STATUS, true);
    say_port(PFX_ROLE_SCRATCH, true);
}

int main(void) {
    printf("any_size %llu\n", PFX_ANY_SIZE);
#define ANYWHERE(name, member) puts("role " #member " PFX_ROLE_" #name " anywhere");
#define ON_THE_GPU(name, member) puts("role " #member " PFX_ROLE_" #name " gpu");
    PFX_MARKED_ROLES(ANYWHERE, ON_THE_GPU)
    for (size_t i = 0; pfx_primitive_at(i); i++)
        say_primitive(pfx_primitive_at(i));
    return 0;
}
