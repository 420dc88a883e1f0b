"""Findings, the reasons for leaving any as they are, and the sheet to sign."""

from dataclasses import replace

import streamlit as st

from appealcast.core.desk.notices import Notice, text_hash
from appealcast.core.desk.signoff import finding_key, sign_off_sheet
from appealcast.core.forecast.draft import Draft
from appealcast.core.messages import InputError
from appealcast.core.notice.checks import Finding, Report, check
from appealcast.core.notice.rules import JURISDICTIONS, Rulebook, own_rules, rulebook
from appealcast.dashboard import resources
from appealcast.dashboard.desk_state import desk, now, on_clock, user, zone
from appealcast.dashboard.language import language, names_of, plain, t
from appealcast.dashboard.panels.drafting import review

_COLOURS = {"high": "red", "medium": "orange", "low": "gray"}
_LONGEST_REASON, _LONGEST_REFERENCE = 300, 60


def _as_posted(notice: Notice) -> Draft:
    return replace(notice.draft, posted_at=on_clock(notice.posted_at or max(notice.draft.posted_at, now())))


def rules_of(notice: Notice) -> Rulebook:
    jurisdiction = notice.jurisdiction or review.guessed_jurisdiction(_as_posted(notice))
    return rulebook(jurisdiction, own_rules(resources.workspace().folder))


def checked(notice: Notice) -> Report:
    draft = _as_posted(notice)
    has_photo = None if draft.images is None else draft.images > 0
    return check(
        draft.text, rules_of(notice), draft.posted_at.date(), draft.poster_text, draft.corrections, has_photo
    )


def _choose_rules(notice: Notice) -> None:
    stored = rules_of(notice).jurisdiction
    chosen = st.radio(
        t("desk.sign.rules"),
        JURISDICTIONS,
        JURISDICTIONS.index(stored),
        names_of("checks.jurisdiction", JURISDICTIONS),
        key=f"rules.{notice.id}.{stored}.{language()}",
        horizontal=True,
    )
    if chosen != stored:
        with desk().changing(notice.id, user()) as changed:
            changed.jurisdiction = chosen
        st.rerun()


def show_sign_off(notice: Notice) -> None:
    _choose_rules(notice)
    report = checked(notice)
    if not report.findings:
        st.info(t("desk.sign.no_findings"))
    elif notice.stage == "draft":
        st.caption(t("desk.sign.about"))
    with st.form(f"sign.{notice.id}", border=False):
        reasons = {finding_key(finding): _ask_reason(notice, finding) for finding in report.findings}
        reference = st.text_input(
            t("desk.reference"), notice.reference, _LONGEST_REFERENCE, key=f"reference.{notice.id}", width=300
        )
        if not st.form_submit_button(t("desk.sign.prepare")):
            return
    # This also seals the version, so that what is signed is still there to look up.
    with desk().changing(notice.id, user()) as signed:
        if signed.draft != notice.draft:
            raise InputError("desk.changed_meanwhile")
        signed.reference, signed.jurisdiction = reference.strip(), rules_of(notice).jurisdiction
        signed.overrides |= reasons
    _offer_sheet(signed, report)


def _offer_sheet(signed: Notice, report: Report) -> None:
    draft, is_draft = _as_posted(signed), signed.stage == "draft"
    with st.spinner(t("desk.count.updating")):
        forecast = resources.forecaster().drafts([draft])[0] if is_draft else signed.forecast
    simulated = resources.workspace().manifest().simulated if is_draft else signed.simulated
    sheet = sign_off_sheet(
        signed,
        report,
        forecast,
        jurisdiction=rules_of(signed).jurisdiction,
        simulated=simulated,
        zone=zone(),
        language=language(),
        now=now(),
    )
    name = f"sign-off-{signed.id}-v{signed.latest.number}.pdf"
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
        key=f"override.{notice.id}.{key}",
        placeholder=t("desk.sign.reason"),
        help=plain(f"{rule.fix[language()]} ({rule.source[language()]})"),
    )
    return reason.strip()
