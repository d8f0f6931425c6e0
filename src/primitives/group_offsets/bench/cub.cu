#include "primitives/group/bench/sorting.cuh"

namespace {

template <typename Key> void search(Case &c, const pfx_group_offsets_desc &desc) {
    FindOffset<Key> find = {c.array<Key>(PFX_ROLE_IN), uint32_t(c.problem.count), desc.begin_bit,
                            c.array<uint32_t>(PFX_ROLE_OFFSETS_OUT)};
    c.time(for_each_index(desc.groups + 1, find));
}

void offsets(Case &c) {
    const auto &desc = c.desc<pfx_group_offsets_desc>();
    if (!c.sets_only({"groups", "key", "begin_bit"}))
        return;
    if (type_or_u32(desc.key) == PFX_U32)
        search<uint32_t>(c, desc);
    else if (desc.key == PFX_U64)
        search<uint64_t>(c, desc);
}

const Offer offer("group_offsets", offsets);

} // namespace
