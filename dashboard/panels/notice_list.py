"""The list of notices, the heading of the open one, and its versions."""

from collections.abc import Sequence
from datetime import timedelta

import streamlit as st

from appealcast.core.desk.notices import STAGES, Notice
from appealcast.core.desk.report import period_report
from appealcast.dashboard.desk_state import desk, local, now, on_clock, user, zone
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.autosave import open_in_draft

_COLOURS = {"draft": "gray", "posted": "blue", "closed": "green"}
_LISTED = 30
_LEFT_ALIGNED = """<style>
.st-key-notice-list button { padding: 0.4rem 0.7rem }
.st-key-notice-list button * { justify-content: flex-start; text-align: left }
</style>"""
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def title(notice: Notice) -> str:
    return t("desk.erased_title") if notice.erased_at else notice.title or t("desk.untitled")


def open_notice(notice_id: str) -> None:
    st.query_params["notice"] = notice_id


def _stage(notice: Notice) -> str:
    return f":{_COLOURS[notice.stage]}-badge[{t(f'desk.stage.{notice.stage}')}]"


def show_list(notices: Sequence[Notice], open_id: str) -> None:
    labels = {stage: t(f"desk.stage.{stage}") for stage in STAGES}
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        stage = st.segmented_control(
            t("desk.list.stage"),
            STAGES,
            format_func=labels.__getitem__,
            key="desk.stage",
            label_visibility="collapsed",
        )
        with st.popover(t("desk.report.title")):
            _show_report(notices)
    words = (
        st.text_input(
            t("desk.list.search"),
            placeholder=t("desk.list.search"),
            key="desk.search",
            label_visibility="collapsed",
        )
        .lower()
        .split()
    )
    found = [
        notice
        for notice in notices
        if stage in (None, notice.stage)
        and all(word in f"{notice.id} {notice.reference} {notice.draft.text}".lower() for word in words)
    ]
    st.html(_LEFT_ALIGNED)
    with st.container(gap="xsmall", key="notice-list"):
        for notice in found[:_LISTED]:
            when = local(notice.posted_at or notice.latest.saved_at)
            st.button(
                f"{_stage(notice)} :small[{when}]  \n{plain(title(notice))}",
                key=f"open.{notice.id}",
                type="secondary" if notice.id == open_id else "tertiary",
                width="stretch",
                wrap=True,
                on_click=open_notice,
                args=(notice.id,),
            )
    if len(found) > _LISTED or not found:
        st.caption(t("desk.list.shown", shown=min(len(found), _LISTED), count=len(found)))


def _show_report(notices: Sequence[Notice]) -> None:
    clock, spoken = zone(), language()
    today = on_clock(now()).date()
    first = st.date_input(
        t("desk.report.row.first_day"), today - timedelta(days=30), format="YYYY-MM-DD", key="report.first"
    )
    last = st.date_input(t("desk.report.row.last_day"), today, format="YYYY-MM-DD", key="report.last")
    st.caption(t("desk.report.about"))
    st.download_button(
        t("desk.report.download"),
        lambda: period_report(notices, min(first, last), max(first, last), clock, spoken, now()),
        f"notices-{first}-to-{last}.xlsx",
        _XLSX,
        on_click="ignore",
    )


def show_heading(notice: Notice) -> None:
    facts = [_stage(notice)]
    if notice.simulated:
        facts.append(f":orange-badge[{t('desk.simulated')}]")
    if notice.posted_at:
        facts.append(local(notice.posted_at))
    else:
        facts.append(t("desk.saved_on", number=notice.latest.number, time=local(notice.latest.saved_at)))
    if notice.closed_at:
        facts.append(f"· {t(f'drafting.outcome.{notice.outcome}')} {local(notice.closed_at)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join(facts), width="stretch")
        if notice.stage == "draft":
            if st.button(t("desk.edit"), icon=":material/edit:"):
                open_in_draft(notice)
            with st.popover(t("desk.delete"), key=f"delete.{notice.id}"):
                if st.button(t("desk.delete_confirm"), type="primary", key=f"delete.confirm.{notice.id}"):
                    desk().delete_draft(notice.id, user())
                    st.query_params.clear()
                    st.rerun()
    if notice.erased_at:
        st.info(t("desk.erase.done", time=local(notice.erased_at)))
    else:
        show_text(notice.draft.text or notice.draft.poster_text)


def show_text(text: str) -> None:
    """Exactly as written, with a button to copy it."""
    is_long = len(text) > 600 or text.count("\n") > 6
    st.code(text, language=None, wrap_lines=True, height=180 if is_long else "content")


def show_versions(notice: Notice) -> None:
    versions = {version.number: version for version in desk().versions(notice.id)}
    labels = {
        number: t("desk.saved_on", number=number, time=local(version.saved_at))
        for number, version in versions.items()
    }
    number = st.selectbox(
        t("desk.tab.versions"), labels, format_func=labels.__getitem__, label_visibility="collapsed"
    )
    show_text(versions[number].draft.text)
    if notice.stage == "draft" and st.button(t("desk.restore"), disabled=number == notice.latest.number):
        desk().save(notice.id, user(), versions[number].draft)
        st.rerun()
    st.caption(t("desk.versions_about"))
