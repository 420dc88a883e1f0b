"""Findings, the reasons for leaving any as they are, and the sheet to sign."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import streamlit as st

from appealcast.core.desk.notices import Notice, text_hash
from appealcast.core.desk.signoff import finding_key, sign_off_sheet
from appealcast.core.notice.checks import Finding, check
from appealcast.core.notice.rules import JURISDICTIONS, own_rules, rulebook
from appealcast.dashboard import resources
from appealcast.dashboard.desk_state import desk, now, user, zone
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.drafting import review

_COLOURS = {"high": "red", "medium": "orange", "low": "gray"}
_LONGEST_REASON, _LONGEST_REFERENCE = 300, 60


def show_sign_off(notice: Notice) -> None:
    notice = desk().sealed(notice.id, user())  # what is signed must still be there to look up
    draft, workspace = notice.draft, resources.workspace()
    if notice.stage == "draft":
        draft = replace(draft, posted_at=max(draft.posted_at, now()))
    labels = {name: t(f"checks.jurisdiction.{name}") for name in JURISDICTIONS}
    usual = notice.jurisdiction or review.jurisdiction(draft)
    with st.container(horizontal=True):
        reference = st.text_input(
            t("desk.reference"),
            notice.reference,
            _LONGEST_REFERENCE,
            key=f"reference.{notice.id}.{notice.reference}",
        )
        jurisdiction = st.selectbox(
            t("desk.sign.rules"),
            JURISDICTIONS,
            JURISDICTIONS.index(usual),
            labels.__getitem__,
            key=f"rules.{notice.id}.{usual}",
        )
    report = check(
        draft.text,
        rulebook(jurisdiction, own_rules(workspace.folder)),
        draft.posted_at.astimezone(ZoneInfo(zone())).date(),
        draft.poster_text,
        draft.corrections,
        has_photo=bool(draft.images),
    )
    reasons = {finding_key(finding): _ask_reason(notice, finding) for finding in report.findings}
    changed = {key: reason for key, reason in reasons.items() if reason != notice.overrides.get(key, "")}
    if changed or (reference.strip(), jurisdiction) != (notice.reference, usual):
        with desk().changing(notice.id, user()) as stored:
            stored.reference, stored.jurisdiction = reference.strip(), jurisdiction
            stored.overrides |= changed
        st.rerun()
    if not report.findings:
        st.success(t("desk.sign.no_findings"))

    simulated = workspace.manifest().simulated if notice.stage == "draft" else notice.simulated
    clock, spoken = zone(), language()  # the download runs outside the page

    def sheet() -> bytes:
        forecast = resources.forecaster().drafts([draft])[0] if notice.stage == "draft" else notice.forecast
        return sign_off_sheet(
            notice,
            report,
            forecast,
            jurisdiction=jurisdiction,
            simulated=simulated,
            zone=clock,
            language=spoken,
            now=now(),
        )

    name = f"sign-off-{notice.id}-v{notice.latest.number}.pdf"
    st.download_button(
        t("desk.sign.download"), sheet, name, "application/pdf", type="primary", on_click="ignore"
    )
    st.caption(t("desk.sheet.hash", hash=text_hash(draft.text)))


def _ask_reason(notice: Notice, finding: Finding) -> str:
    rule, key = finding.rule, finding_key(finding)
    quotes = " ".join(f"“{quote}”" for quote in finding.quotes[:4])
    severity = f":{_COLOURS[rule.severity]}-badge[{t(f'checks.severity.{rule.severity}')}]"
    saved = notice.overrides.get(key, "")
    reason = st.text_input(
        f"{severity} **{plain(rule.title[language()])}** {plain(quotes)}",
        saved,
        _LONGEST_REASON,
        key=f"override.{notice.id}.{key}.{saved}",
        placeholder=t("desk.sign.reason"),
        help=plain(f"{rule.fix[language()]} ({rule.source[language()]})"),
    )
    return reason.strip()
