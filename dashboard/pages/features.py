"""What goes with more reposts and comments: in this workspace, or else in the starter's corpora."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from appealcast.core.corpus.tables import KINDS
from appealcast.core.corpus.workspace import Manifest
from appealcast.core.evaluation.rankings.result import SUBJECTS, Ranking
from appealcast.core.evaluation.rankings.samples import Question
from appealcast.core.evaluation.rankings.store import WorkspaceRankings, starter_rankings
from appealcast.core.messages import InputError
from appealcast.core.notice import facts
from appealcast.dashboard import resources
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels import rankings as panel
from appealcast.dashboard.panels.case_list import choose_account, choose_period, library
from appealcast.dashboard.panels.display import choose
from appealcast.dashboard.panels.empty import offer_demo
from appealcast.dashboard.words.features import verdict

CORPORA = (
    "police_uk",
    "weibo_official",
    "weibo_covid",
    "ced",
    "twitter1516",
    "pheme",
)  # nearest to users first
VIEWS = ("order", "directions", "paper")


@st.cache_resource(max_entries=1, show_spinner=False)
def _rankings(revision: str, _manifest: Manifest) -> WorkspaceRankings:
    return WorkspaceRankings(resources.workspace(), _manifest)


def _own(question: Question) -> Ranking:
    manifest = resources.workspace().manifest()
    with st.spinner(t("rankings.working")):
        return _rankings(manifest.revision, manifest).get(question)


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = Question(choose("rankings.subject", SUBJECTS), choose("rankings.kind", KINDS))
        if library().posts.is_empty():
            st.caption(t("rankings.needs.anything"))
            offer_demo()
            filtered = None
        else:
            filtered = _filtered(question)
    if filtered:
        try:
            _show_ranking(filtered, _own)
            return
        except InputError as missing:
            st.info(plain(t(missing.key, **missing.values)))
    # With a filter on, the starter's ranking would be taken for the answer.
    if filtered in (None, question):
        _show_starter(question)


def _filtered(question: Question) -> Question:
    kinds = {kind: t(f"notice.kind.{kind}") for kind in facts.KINDS}
    return replace(
        question,
        account_id=choose_account(library(), "rankings.account"),
        period=choose_period(library(), "rankings.period"),
        notice_kind=st.selectbox(
            t("rankings.notice_kind"),
            list(kinds),
            index=None,
            format_func=kinds.__getitem__,
            placeholder=t("rankings.all_kinds"),
            key="rankings.notice_kind",
            persist_state="session",
        ),
    )


def _show_starter(question: Question) -> None:
    corpora = starter_rankings()[question]
    names = {name: t(f"rankings.corpus.{name}") for name in CORPORA if name in corpora}
    names |= {name: name for name in corpora if name not in CORPORA}
    if names:
        corpus = st.selectbox(t("rankings.starter"), list(names), format_func=names.__getitem__, width=620)
        _show_ranking(question, lambda asked: starter_rankings()[asked][corpus])


def _show_ranking(question: Question, answer: Callable[[Question], Ranking]) -> None:
    ranking = answer(question)
    (st.markdown if ranking.has_skill else st.warning)(plain(verdict(ranking, question.subject, language())))
    order, directions, paper = st.tabs([t(f"rankings.view.{view}") for view in VIEWS], on_change="rerun")
    if order.open:
        with order:
            panel.show_order(ranking)
    elif directions.open:
        with directions:
            panel.show_directions(ranking, question.subject)
    else:
        with paper:
            both = {}
            for kind in KINDS:
                with suppress(InputError, KeyError):  # this data, or this corpus, has only the other kind
                    both[kind] = answer(replace(question, kind=kind))
            panel.show_findings(both, question.subject)
