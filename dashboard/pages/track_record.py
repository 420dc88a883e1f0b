"""How far the forecast can be trusted: what it said of later posts, and what happened."""

from collections.abc import Sequence

import polars as pl
import streamlit as st

from appealcast.core.corpus.workspace import Manifest
from appealcast.core.evaluation import track_record
from appealcast.core.evaluation.metrics import Result
from appealcast.core.forecast.card import STARTER_FOLDER, Card
from appealcast.dashboard import resources
from appealcast.dashboard.charts.track_record import coverage_bars, forecast_against_actual
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.navigation import pages
from appealcast.dashboard.panels.case_list import library
from appealcast.dashboard.panels.display import choose, show_chart, show_table
from appealcast.dashboard.panels.empty import offer_demo
from appealcast.dashboard.words.track_record import TASKS, headline, model_rows, scores_of

SOURCES = ("training", "unseen", "evaluation", "starter")


@st.cache_resource(max_entries=2, show_spinner=False)
def _record(source: str, revision: str, _manifest: Manifest) -> tuple[pl.DataFrame, list[Result]]:
    if source == "training" and (folder := resources.workspace().model_folder(_manifest)):
        record = track_record.training_record(folder)
    else:
        record = track_record.unseen_record(resources.forecaster())
    return record, list(track_record.record_scores(record))


def show() -> None:
    manifest = resources.workspace().manifest()
    if library().posts.is_empty():
        st.info(t("track_record.needs.posts"))
        offer_demo()
        _show_starter()
        return
    is_trained = Card.load(resources.workspace().model_folder(manifest)) is not None
    sources = SOURCES if is_trained else SOURCES[1:]
    tabs = st.tabs([t(f"track_record.source.{source}") for source in sources], on_change="rerun")
    source, tab = next((source, tab) for source, tab in zip(sources, tabs, strict=True) if tab.open)
    with tab:
        if source == "starter":
            _show_starter()
            return
        about = "untrained" if source == "unseen" and not is_trained else source
        st.caption(t("track_record.simulated" if manifest.simulated else f"track_record.about.{about}"))
        if source == "evaluation":
            results = track_record.saved_evaluation(resources.workspace(), manifest)
            _show_results(results, t("track_record.needs.evaluation"))
        else:
            with st.spinner(t("track_record.working")):
                record, results = _record(source, manifest.revision, manifest)
            _show_record(record, results, t(f"track_record.needs.{about}"))


def _show_starter() -> None:
    card = Card.load(STARTER_FOLDER)
    st.caption(t("track_record.about.starter"))
    _show_results(card.results if card else [], t("track_record.needs.starter"))


def _show_results(results: Sequence[Result], missing: str) -> None:
    scored = {task: scores for task in TASKS if (scores := scores_of(results, task))}
    if not scored:
        st.info(missing)
    for task, scores in scored.items():
        words, table = st.columns(2, gap="medium")
        words.markdown(f"**{t(f'track_record.task.{task}')}**\n\n{plain(headline(scores, task, language()))}")
        with table:
            show_table(model_rows(scores, language()))


def _show_record(record: pl.DataFrame, results: Sequence[Result], missing: str) -> None:
    tasks = [task for task in track_record.MOMENTS if scores_of(results, task)]
    if not tasks:
        st.info(missing)
        return
    task = choose("track_record.task", tasks) if len(tasks) > 1 else tasks[0]
    scores, rows = scores_of(results, task), record.filter(hours=track_record.MOMENTS[task])
    st.markdown(plain(headline(scores, task, language())))
    dots, comparison = st.columns(2, gap="medium")
    with dots:
        picked = st.plotly_chart(
            forecast_against_actual(rows, language()),
            theme=None,
            config={"displayModeBar": False},
            on_select="rerun",
            selection_mode="points",
        )
        st.caption(t("track_record.dots"))
    with comparison:
        show_table(model_rows(scores, language()))
        st.caption(t("track_record.factor"))
        if (bands := track_record.coverage_by_size(rows)).height:
            st.markdown(f"**{t('track_record.by_size')}**")
            show_chart(coverage_bars(bands, language()), "track_record.bands")
        if len(tasks) == 1:
            st.caption(t("track_record.needs.cascades"))
    for point in picked["selection"]["points"]:
        st.switch_page(pages()["cases"], query_params={"post": point["customdata"]})
