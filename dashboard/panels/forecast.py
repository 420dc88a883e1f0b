"""A draft's forecast: the sentence, the curve, why, and what it rests on."""

from contextlib import nullcontext
from html import escape

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.explanation import reasons
from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.sentence import forecast_sentence
from appealcast.dashboard import resources
from appealcast.dashboard.charts.forecast import curve_figure, waterfall_figure
from appealcast.dashboard.components.live_chart import live_chart
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.words.basis import basis, without_effect


def show_forecast(draft: Draft) -> Forecast | None:
    loading = st.container()  # always there, so that the charts below keep their places and are not redrawn
    has_level = draft.account_id is not None or draft.usual_reposts is not None
    lacking = "text" if not draft.text.strip() else "history" if has_level else "usual"
    forecast = None
    if lacking == "history":
        with loading, nullcontext() if resources.is_ready() else st.spinner(t("draft.loading")):
            forecaster = resources.forecaster()
        [forecast] = forecaster.drafts([draft])
    if forecast is None:
        st.info(t(f"draft.ask.{lacking}"))
        live_chart(None, "plotly")
        return None

    sentence = forecast_sentence(forecast, language())
    st.html(f'<p class="forecast-sentence" role="status">{escape(sentence)}</p>')
    live_chart(curve_figure(forecast, language()), "curve", sentence)
    st.markdown(t("draft.why.title"), help=t("draft.why.help"))
    live_chart(waterfall_figure(reasons(forecast), language()), "why", t("draft.why.total"), can_wait=True)
    notes = [
        *basis(forecaster, draft, resources.device().type, language()),
        *without_effect(forecaster, forecast, language()),
    ]
    st.caption(plain(" ".join(notes)))
    return forecast
