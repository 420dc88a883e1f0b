"""Users' text put into HTML, for pages and exports alike."""

from collections.abc import Mapping, Sequence
from html import escape

_TABLE_STYLE = """<style>
table.rows { width: 100%; border-collapse: collapse; font-size: 14px; }
.rows th, .rows td { padding: .3em 1.2em .3em 0; border-bottom: 1px solid #e6eaf0; text-align: left; }
.rows th { color: #5d6775; font-weight: normal; }
.rows td { white-space: pre-line; overflow-wrap: anywhere; vertical-align: top; }
</style>"""


def tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def table(rows: Sequence[Mapping[str, str]]) -> str:
    """The keys of the first row are the headings."""
    head = "".join(tag("th", name) for name in rows[0])
    body = "".join("<tr>" + "".join(tag("td", cell) for cell in row.values()) + "</tr>" for row in rows)
    return f'<div>{_TABLE_STYLE}<table class="rows"><tr>{head}</tr>{body}</table></div>'
