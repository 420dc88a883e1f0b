"""The sign-off sheet: one page that says exactly what is being approved."""

import json
import re
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

import typst

from appealcast.core.desk.notices import Notice, text_hash
from appealcast.core.forecast.result import Forecast
from appealcast.core.messages import catalogue, say
from appealcast.core.notice.checks import Finding, Report
from appealcast.core.paths import ASSETS

HORIZONS = (1, 6, 24, 168)
SIGNERS = ("drafted", "checked", "approved")
LABELS = ("title", "text", "poster", "findings", "by_hand", "forecast", "name", "signature", "date")
_QUOTES_SHOWN = 4
# How typst reports what no font can draw. PDF/A makes that an error rather than an empty box.
_UNDRAWABLE = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def finding_key(finding: Finding) -> str:
    """An override holds for these words under this rule, and lapses when they change."""
    return f"{finding.rule.id}:{text_hash('|'.join(finding.quotes))[:12]}"


def unanswered(notice: Notice, report: Report) -> list[Finding]:
    """The serious findings for which nobody has given a reason."""
    serious = (finding for finding in report.findings if finding.rule.severity == "high")
    return [finding for finding in serious if not notice.overrides.get(finding_key(finding))]


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts, font_paths=[ASSETS / "fonts"])


def sign_off_sheet(
    notice: Notice,
    report: Report,
    forecast: Forecast | None,
    *,
    jurisdiction: str,
    simulated: bool,
    zone: str,
    language: str,
    now: datetime,
    system_fonts: bool = True,
) -> bytes:
    def said(key: str, **values: object) -> str:
        return say(f"desk.sheet.{key}", language, **values)

    def local(moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}"

    draft, platform = notice.draft, f"draft.platform.{notice.draft.platform}"
    media = said(
        "media",
        images="?" if draft.images is None else draft.images,
        video=say("desk.yes" if draft.has_video else "desk.no", language),
    )
    about = [
        said("version", id=notice.id, number=notice.latest.number, time=local(notice.latest.saved_at)),
        notice.reference and said("reference", reference=notice.reference),
        notice.owner and said("owner", owner=notice.owner),
        f"{say(platform, language) if platform in catalogue() else draft.platform} · {media}",
        said("printed", time=local(now), zone=zone),
    ]
    content = {
        "language": language,
        "label": {name: said(name) for name in LABELS},
        "warnings": [say("app.simulated", language)] if simulated else [],
        "about": [line for line in about if line],
        "text": draft.text,
        "hash": said("hash", hash=text_hash(draft.text)),
        "poster": draft.poster_text,
        "rules": said(
            "rules",
            rules=say(f"checks.jurisdiction.{jurisdiction}", language),
            findings=len(report.findings),
            clear=len(report.nothing_found),
        ),
        "findings": [_finding(finding, notice, language) for finding in report.findings],
        "by_hand": [rule.title[language] for rule in report.cannot_check],
        "forecast": _forecast_table(forecast, language) if forecast else [],
        "forecast_note": said("forecast_note" if forecast else "no_forecast"),
        "signers": [said(f"signer.{name}") for name in SIGNERS],
    }
    try:
        return _typeset(content, draft.text, system_fonts)
    except typst.TypstError as error:
        missing = _undrawable(error.diagnostic)
        if not missing:
            raise
    spelt = _spelt_out(content, {ord(sign): f"[U+{ord(sign):04X}]" for sign in missing})
    spelt["warnings"].append(said("no_glyphs", count=len(missing)))
    return _typeset(spelt, draft.text, system_fonts)


def _finding(finding: Finding, notice: Notice, language: str) -> list[str]:
    rule, reason = finding.rule, notice.overrides.get(finding_key(finding))
    quotes = " ".join(f"“{quote}”" for quote in finding.quotes[:_QUOTES_SHOWN])
    return [
        say(f"checks.severity.{rule.severity}", language),
        f"{rule.title[language]} {quotes}{' …' if len(finding.quotes) > _QUOTES_SHOWN else ''}",
        rule.source[language],
        say("desk.sheet.overridden", language, reason=reason) if reason else say("desk.sheet.open", language),
    ]


def _forecast_table(forecast: Forecast, language: str) -> list[list[str]]:
    return [
        [say(f"desk.sheet.after.{hours}", language), f"{mid:,.0f}  ({low:,.0f}–{high:,.0f})"]
        for hours in HORIZONS
        for low, mid, high in [forecast.at(hours)]
    ]


def _typeset(content: dict[str, Any], exact_text: str, system_fonts: bool) -> bytes:
    spaced = _spelt_out(content, {ord("\t"): "    ", ord("\r"): ""})
    inputs = {"content": json.dumps(spaced, ensure_ascii=False), "exact": exact_text}
    template = (ASSETS / "signoff.typ").read_bytes()
    sheet = typst.compile(
        template, font_paths=_fonts(system_fonts), sys_inputs=inputs, pdf_standards=["a-3b"]
    )
    assert isinstance(sheet, bytes)
    return sheet


def _undrawable(diagnostic: str) -> set[str]:
    quoted = "".join(_UNDRAWABLE.findall(diagnostic))
    return set(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), quoted).replace("\\0", "\0")) - set(
        map(chr, range(32, 127))
    )


def _spelt_out(value: Any, signs: dict[int, str]) -> Any:
    if isinstance(value, dict):
        return {name: _spelt_out(each, signs) for name, each in value.items()}
    return value.translate(signs) if isinstance(value, str) else [_spelt_out(each, signs) for each in value]
