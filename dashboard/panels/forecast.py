"""A draft's forecast: the sentence, the curve, why, and what it rests on."""

from html import escape

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.explanation import reasons
from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.sentence import forecast_sentence
from appealcast.dashboard import resources
from appealcast.dashboard.basis_words import basis, without_effect
from appealcast.dashboard.charts.forecast import curve_figure, waterfall_figure
from appealcast.dashboard.components.live_chart import live_chart
from appealcast.dashboard.language import language, plain, t


def show_forecast(draft: Draft) -> Forecast | None:
    if not draft.text.strip():
        return _ask("draft.ask.text")
    if draft.account_id is None and draft.usual_reposts is None:
        return _ask("draft.ask.usual")
    # The same elements stay in the same places from one keystroke to the next, so that nothing is redrawn.
    headline = st.container()
    if not resources.is_ready():
        with headline, st.spinner(t("draft.loading")):
            resources.forecaster()
    forecaster = resources.forecaster()
    [forecast] = forecaster.drafts([draft])
    if forecast is None:
        return _ask("draft.ask.history")

    sentence = forecast_sentence(forecast, language())
    st.html(f'<p class="forecast-sentence" role="status">{escape(sentence)}</p>')
    live_chart(curve_figure(forecast, language()), "curve", sentence)
    st.markdown(t("draft.why.title"), help=t("draft.why.help"))
    live_chart(waterfall_figure(reasons(forecast), language()), "why", t("draft.why.total"))
    notes = [
        *basis(forecaster, draft, resources.device().type, language()),
        *without_effect(forecaster, forecast, language()),
    ]
    st.caption(plain(" ".join(notes)))
    return forecast


def _ask(key: str) -> None:
    st.info(t(key))
    live_chart(None, "plotly")
