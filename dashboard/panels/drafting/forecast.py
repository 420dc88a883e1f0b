"""A draft's forecast, as a sentence and a curve; or what it still needs."""

from html import escape

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.sentence import forecast_sentence
from appealcast.dashboard import resources
from appealcast.dashboard.components.live_chart import live_chart
from appealcast.dashboard.language import language, t


@st.fragment(run_every=0.4)
def _look_out_for_the_models() -> None:
    """Not by waiting for them: keystrokes would queue behind the wait, unchecked and unsaved."""
    if not resources.is_loading():
        st.rerun()


def _ask(lacking: str) -> None:
    st.info(t(f"draft.ask.{lacking}"))
    live_chart(None, "plotly")


def _draw(forecast: Forecast) -> None:
    from appealcast.dashboard.charts.forecast import curve_figure  # its imports would hold up the first page

    sentence = forecast_sentence(forecast, language())
    st.html(f'<p class="forecast-sentence" role="status">{escape(sentence)}</p>')
    live_chart(curve_figure(forecast, language()), "curve", sentence)


def show_forecast(draft: Draft) -> Forecast | None:
    has_level = draft.account_id is not None or draft.usual_reposts is not None
    if not draft.text.strip():
        _ask("text")
    elif resources.is_loading():
        _ask("patience" if has_level else "usual")
        _look_out_for_the_models()
    elif not has_level:
        _ask("usual")
    elif (forecast := resources.forecaster().drafts([draft])[0]) is None:
        _ask("history")
    else:
        _draw(forecast)
        return forecast
    return None
