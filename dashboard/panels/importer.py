"""Drop files, see what importing them would do, and confirm."""

import tempfile
from collections.abc import Sequence
from datetime import datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import polars as pl
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from appealcast.core.corpus import importing, levels
from appealcast.core.corpus.importing import Outcome, Plan
from appealcast.core.corpus.readers.layouts import CHOSEN, OURS, UnknownColumnsError
from appealcast.core.corpus.readers.parts import Options, Part
from appealcast.core.corpus.tables import POSTS
from appealcast.core.messages import InputError, say
from appealcast.dashboard import resources
from appealcast.dashboard.components.uploader import translate_uploader
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.column_mapping import choices, show_mapping
from appealcast.dashboard.panels.holdings import show_uses, time_zones

ENCODINGS = ("utf-8", "gb18030", "big5", "cp1252", "utf-16")
DATE_ORDERS = {"auto": None, "day_first": True, "month_first": False}
TALLIES = ("taken", "merged", "updated", "refused")
PREVIEW_COLUMNS = ("posted_at", "text", "reposts", "comments", "likes")
_SHOWN_POSTS, _SHOWN_REFUSALS, _LISTED_REFUSALS = 5, 200, 100_000


def show_importer() -> None:
    st.subheader(t("data.import.title"))
    if done := st.session_state.pop("import.done", None):
        st.success(t("data.import.done", **done))
    # A new key is the only way to empty an uploader.
    batch = st.session_state.setdefault("import.batch", 0)
    translate_uploader("importer", t("data.import.choose"))
    files = st.container(key="importer").file_uploader(
        t("data.import.drop"), accept_multiple_files=True, key=f"import.files.{batch}"
    )
    if not files:
        st.session_state.pop("import.plan", None)
        choices().clear()
        st.markdown(t("data.import.formats"))
        return

    options = _options(batch)
    try:
        plan = _plan(files, options)
    except UnknownColumnsError as unknown:
        st.info(plain(t("data.map.unknown", file=unknown.source)))
        show_mapping(unknown.header, unknown.table, unknown.columns, "unknown", unknown.sample)
        return
    except InputError:
        if choices():
            st.button(t("data.map.again"), on_click=choices().clear)
        raise
    _show_confirmation(plan)
    for position, outcome in enumerate(plan.outcomes):
        with st.container(border=True):
            _show_outcome(outcome, position, plan.base.time_zone)
    st.markdown(f"**{t('data.import.makes_possible')}**")
    show_uses(st.session_state["import.uses"])


def _options(batch: int) -> Options:
    with st.container(horizontal=True):
        account = st.text_input(
            t("data.option.account"),
            placeholder=t("data.option.account_hint"),
            key=f"import.account.{batch}",
            max_chars=100,
        )
        zone = st.selectbox(
            t("data.option.zone"),
            time_zones(),
            None,
            placeholder=t("data.option.usual"),
            key=f"import.zone.{batch}",
        )
        encoding = st.selectbox(t("data.option.encoding"), ENCODINGS, key=f"import.encoding.{batch}")
    with st.container(horizontal=True):
        labels = {order: t(f"data.option.order.{order}") for order in DATE_ORDERS}
        order = st.selectbox(
            t("data.option.dates"), labels, format_func=labels.__getitem__, key=f"import.dates.{batch}"
        )
        day = st.date_input(
            t("data.option.exported"), None, format="YYYY-MM-DD", key=f"import.exported.{batch}"
        )
    exported_in = ZoneInfo(zone or resources.workspace().manifest().time_zone)
    return Options(
        time_zone=zone,
        encoding=encoding,
        account=account.strip() or None,
        day_first=DATE_ORDERS[order],
        counted_at=datetime.combine(day, time.min, exported_in) if day else None,
        choices=dict(choices()),
    )


def _plan(files: Sequence[UploadedFile], options: Options) -> Plan:
    """Read again only when the files, the options or the workspace change."""
    workspace = resources.workspace()
    inputs = ([file.file_id for file in files], options, workspace.manifest())
    if st.session_state.get("import.plan", [None])[0] != inputs:
        with st.spinner(t("data.import.reading")), tempfile.TemporaryDirectory() as folder:
            paths = [_saved(file, Path(folder, str(number))) for number, file in enumerate(files)]
            plan = importing.prepare(workspace, paths, options, replace_demo=True)
            st.session_state["import.uses"] = levels.uses(plan.after(workspace))
        st.session_state["import.plan"] = (inputs, plan)
    kept: Plan = st.session_state["import.plan"][1]
    return kept


def _saved(file: UploadedFile, folder: Path) -> Path:
    folder.mkdir()
    path = folder / (Path(file.name).name.lstrip(".")[-80:] or "upload")
    path.write_bytes(file.getbuffer())
    return path


def _show_confirmation(plan: Plan) -> None:
    is_demo = plan.base.simulated
    if is_demo:
        st.warning(t("data.import.replaces_demo"))
    with st.container(horizontal=True, vertical_alignment="center"):
        confirmed = st.button(
            t("data.import.confirm_demo" if is_demo else "data.import.confirm"),
            type="primary",
            disabled=not plan.tables,
        )
        st.caption(t("data.import.not_yet" if plan.tables else "data.import.nothing_new"))
    if confirmed:
        with st.spinner(t("data.import.writing")):
            outcomes = importing.commit(resources.workspace(), plan).outcomes
        st.session_state["import.done"] = {
            name: f"{sum(outcome.tallies[name] for outcome in outcomes):,}" for name in TALLIES
        }
        st.session_state["import.batch"] += 1
        st.rerun()


def _reasons(part: Part, limit: int, spoken: str) -> list[str]:
    return [say(refusal.key, spoken, **refusal.values) for refusal in part.refusals(limit)]


def _show_outcome(outcome: Outcome, position: int, zone: str) -> None:
    part = outcome.part
    layout = t(f"data.layout.{part.layout}") if part.layout in (OURS, CHOSEN) else part.layout
    st.markdown(f"**{plain(part.source)}** · {plain(layout)} · {t(f'data.table.{part.table.name}')}")
    with st.container(horizontal=True):
        for name in TALLIES:
            st.metric(
                t(f"data.tally.{name}"), f"{outcome.tallies[name]:,}", help=t(f"data.tally_help.{name}")
            )
    if part.notes:
        st.caption("\n".join(f"- {plain(note.said(language()))}" for note in part.notes))
    if part.refused.height:
        reasons = _reasons(part, _SHOWN_REFUSALS, spoken := language())
        st.warning(t("data.import.refused", count=f"{part.refused.height:,}"))
        with st.container(height=160 if len(reasons) > 3 else "content", border=False):
            st.text("\n".join(reasons))
        st.download_button(
            t("data.import.all_refused"),
            lambda: "\n".join(_reasons(part, _LISTED_REFUSALS, spoken)),
            "refused-rows.txt",
            key=f"import.refused.{position}",
            on_click="ignore",
        )
    # Only posts are previewed: the other tables list private citizens.
    if part.table is POSTS:
        local = pl.col("posted_at").dt.convert_time_zone(zone).dt.strftime("%Y-%m-%d %H:%M")
        shown = part.rows.head(_SHOWN_POSTS).with_columns(local).select(PREVIEW_COLUMNS)
        labels = {name: t(f"data.column.{name}") for name in PREVIEW_COLUMNS}
        labels["posted_at"] += f" ({zone})"
        widths = {"text": st.column_config.TextColumn(labels["text"], width="medium")}
        st.dataframe(shown, hide_index=True, column_config=labels | widths, placeholder="–")
    if part.header:
        with st.expander(t("data.map.correct")):
            show_mapping(part.header, part.table, part.columns, str(position))
