"""An element is a row of the widest words that PyTorch can move it as."""

from peer import Case

WORDS = {2: "i16", 4: "i32", 8: "i64"}


def side(case: Case) -> None:
    size = int(case.options["element_bytes"] or 0)
    if not size or not case.sets_only("element_bytes"):
        return
    table, indices = case.input("in", WORDS.get(size, "i64")), case.input("indices", "u32")
    if size not in WORDS:
        table = table.view(-1, size // 8)
    case.time(lambda: table.index_select(0, indices), lambda out: {"out": out})
