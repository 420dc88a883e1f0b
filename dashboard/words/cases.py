"""A case in plain words. Everything here is raw text: the page and the HTML export each escape it."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

import polars as pl

from appealcast.core.cascades import measures
from appealcast.core.cascades.bursts import Burst
from appealcast.core.cascades.flows import Flows
from appealcast.core.cascades.library import Case
from appealcast.core.messages import say
from appealcast.core.notice.facts import PROVINCES

MEASURES = ("reposts", "comments", "half", "depth", "breadth", "virality")
HOME_SHARES = ("home_share", "police_share", "police_home_share")
MOST_INSTITUTIONS = 8


def duration(hours: float, language: str) -> str:
    if 0 < hours * 60 < 1:
        return say("cases.seconds", language, count=max(1, int(hours * 3600)))
    if round(hours * 60) < 60:
        return say("cases.minutes", language, count=round(hours * 60))
    if hours < 48 and hours != 24:
        return say("cases.hours", language, count=f"{round(hours, 1):g}")
    return say("cases.days", language, count=f"{round(hours / 24, 1 if hours < 240 else 0):g}")


def joined(sentences: Iterable[str], language: str) -> str:
    return ("" if language == "zh" else " ").join(sentences)


def account_name(name: str | None, language: str) -> str:
    return name or say("cases.unnamed", language)


def region_name(region: str, language: str) -> str:
    return say(f"notice.province.{region}", language) if region in PROVINCES else region


def node_name(node: Mapping[str, Any], language: str) -> str:
    """Of a row of `Flows.nodes`."""
    count = f"{node['accounts']:,}"
    if node["name"] is not None:
        return str(node["name"])
    if node["region"] is None:
        return say("cases.flows.rest", language, count=count)
    return say("cases.flows.group", language, count=count, region=region_name(node["region"], language))


def byline(case: Case, language: str) -> str:
    return f"{account_name(case.author, language)} · {case.posted_at:%Y-%m-%d %H:%M}"


def figures(case: Case, language: str) -> dict[str, str]:
    """Those of MEASURES that the data can give."""
    found = {"reposts": case.reposts, "comments": case.comments}
    shown = {name: f"{count:,}" for name, count in found.items() if count is not None}
    if not case.partial and (half := measures.hours_to_half(case.cascade)) is not None:
        shown["half"] = duration(half, language)
    if shape := measures.shape(case.cascade):
        shown |= {
            "depth": f"{shape.depth:,}",
            "breadth": f"{shape.breadth:,}",
            "virality": f"{shape.virality:,.1f}",
        }
    return shown


def summary(case: Case, language: str) -> str:
    def line(key: str, **values: object) -> str:
        return say(f"cases.summary.{key}", language, **values)

    cascade, shown = case.cascade, figures(case, language)
    if not case.reposts:
        return line("unknown" if case.reposts is None else "none")
    lines = [line("size", count=shown["reposts"])]
    if case.partial and cascade.size:
        lines.append(line("partial", count=f"{cascade.size:,}"))
    if "half" in shown and cascade.size > 1:
        lines.append(line("half", time=shown["half"]))
    if shape := measures.shape(cascade):
        lines.append(line("shape", share=f"{shape.direct_share:.0%}", count=shown["depth"]))
    if carriers := measures.key_institutions(cascade).remove(reach=0).rows(named=True):
        lines.append(line("carrier", name=carriers[0]["name"], count=f"{carriers[0]['reach']:,}"))
    if cascade.home_share is not None:
        lines.append(line("home", share=f"{cascade.home_share:.0%}"))
    if case.bursts:
        lines.append(line("bursts", count=len(case.bursts)))
    return joined(lines, language)


def burst_source(case: Case, burst: Burst, language: str) -> str | None:
    return None if burst.source is None else account_name(case.cascade.nodes["name"][burst.source], language)


def burst_lines(case: Case, language: str) -> list[str]:
    return [f"{n}. {_burst_line(case, burst, language)}" for n, burst in enumerate(case.bursts, start=1)]


def _burst_line(case: Case, burst: Burst, language: str) -> str:
    surge = say(
        "cases.burst.surge",
        language,
        time=duration(burst.start, language),
        clock=f"{case.posted_at + timedelta(hours=burst.start):%H:%M}",
        count=f"{burst.reposts:,}",
        length=duration(max(burst.end - burst.start, 1 / 60), language),
    )
    if source := burst_source(case, burst, language):
        return surge + say("cases.burst.source", language, name=source, count=f"{burst.from_source:,}")
    return surge + say(
        "cases.burst.no_source" if case.cascade.has_parents else "cases.burst.unknown", language
    )


def institution_rows(case: Case, language: str) -> list[dict[str, str]]:
    rows = []
    for found in measures.key_institutions(case.cascade).head(MOST_INSTITUTIONS).iter_rows(named=True):
        row = {
            say("cases.column.institution", language): found["name"],
            say("cases.column.kind", language): say(f"cases.kind.{found['kind']}", language),
            say("cases.column.after", language): duration(found["hours"], language),
        }
        if case.cascade.has_parents:
            row[say("cases.column.downstream", language)] = f"{found['reach']:,}"
        rows.append(row)
    return rows


def flow_tables(flows: Flows, language: str) -> dict[str, list[dict[str, str]]]:
    """By title, those that the data can fill."""
    tables = {
        say("cases.flows.homes", language): _home_rows(flows, language),
        say("cases.flows.links", language): _link_rows(flows, language),
    }
    return {title: rows for title, rows in tables.items() if rows}


def _home_rows(flows: Flows, language: str) -> list[dict[str, str]]:
    """Per kind of author, where its reposts came from. Empty if no share is known."""
    known = [name for name in HOME_SHARES if flows.homes[name].is_not_null().any()]
    rows = []
    for home in flows.homes.iter_rows(named=True) if known else ():
        cells = {
            "author": say(f"cases.kind.{home['author_kind']}", language),
            **{name: f"{home[name]:,}" for name in ("posts", "reposts", "located")},
            **{name: "–" if home[name] is None else f"{home[name]:.0%}" for name in known},
        }
        rows.append({say(f"cases.flows.column.{name}", language): cell for name, cell in cells.items()})
    return rows


def _link_rows(flows: Flows, language: str) -> list[dict[str, str]]:
    """The heaviest links between two institutions."""
    names = dict(flows.nodes.drop_nulls("name").select("node", "name").iter_rows())
    links = flows.edges.filter(
        pl.all_horizontal(pl.col("source", "target").is_in(list(names))), pl.col("source") != pl.col("target")
    )
    columns = [say(f"cases.flows.column.{name}", language) for name in ("target", "source", "times")]
    return [
        dict(zip(columns, (names[target], names[source], f"{reposts:,}"), strict=True))
        for source, target, reposts in links.head(MOST_INSTITUTIONS).iter_rows()
    ]
