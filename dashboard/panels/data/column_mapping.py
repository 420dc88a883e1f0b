"""Say which of a file's columns is which."""

from collections.abc import Mapping, Sequence

import streamlit as st

from appealcast.core.corpus.merging import COUNTS
from appealcast.core.corpus.readers.layouts import LEAST, our_columns, signature
from appealcast.core.corpus.readers.parts import Choice
from appealcast.core.corpus.tables import TABLES, Table
from appealcast.dashboard.language import names_of, t
from appealcast.dashboard.panels.display import kept

_PER_ROW = 3


def choices() -> dict[str, Choice]:
    """This visitor's choices by header. Importing makes the workspace remember them."""
    chosen: dict[str, Choice] = st.session_state.setdefault("import.choices", {})
    return chosen


def show_mapping(
    header: Sequence[str],
    table: Table,
    columns: Mapping[str, str],
    place: str,
    sample: Sequence[Sequence[object]] = (),
) -> None:
    key = f"map.{place}.{hash(signature(header))}"
    names = list(dict.fromkeys(filter(None, header)))
    examples = {
        name: str(cell)[:24]
        for row in reversed(sample)
        for name, cell in zip(header, row, strict=False)
        if cell
    }
    st.session_state.setdefault(f"{key}.table", table.name)
    kind = st.radio(
        t("data.map.holds"),
        TABLES,
        format_func=names_of("data.table", TABLES),
        key=kept(f"{key}.table"),
        horizontal=True,
    )

    needed = LEAST[kind]
    first = (needed, COUNTS, columns)
    ordered = sorted(our_columns(TABLES[kind]), key=lambda ours: [ours not in each for each in first])
    chosen = {}
    action = st.container(horizontal=True, vertical_alignment="center")
    for position, ours in enumerate(ordered):
        if position % _PER_ROW == 0:
            cells = st.columns(_PER_ROW)
        # Through the state rather than `index`, as a box that starts with no index can be cleared.
        st.session_state.setdefault(
            f"{key}.{kind}.{ours}", columns.get(ours) if columns.get(ours) in names else None
        )
        theirs = cells[position % _PER_ROW].selectbox(
            t(f"data.column.{ours}") + (" \\*" if ours in needed else ""),
            names,
            None,
            lambda name: f"{name} ({examples[name]})" if name in examples else name,
            key=f"{key}.{kind}.{ours}",
            placeholder=t("data.map.none"),
        )
        if theirs:
            chosen[ours] = theirs
    if action.button(
        t("data.map.apply"),
        type="primary" if sample else "secondary",
        key=f"{key}.apply",
        disabled=not set(needed) <= set(chosen),
    ):
        choices()[signature(header)] = {"table": kind, "columns": chosen}
        st.rerun()
    action.caption(t("data.map.remembered"))
