"""The past notices most like this one, and how they did."""

from urllib.parse import urlencode

import streamlit as st

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.corpus.workspace import Manifest
from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.similar_notices import SimilarNotices
from appealcast.dashboard import resources
from appealcast.dashboard.history_state import library
from appealcast.dashboard.language import t
from appealcast.dashboard.panels.cases.listing import show_post
from appealcast.dashboard.panels.empty import show_empty


@st.cache_resource(max_entries=1, show_spinner=False)
def _index(revision: str, _manifest: Manifest) -> SimilarNotices:
    return SimilarNotices(outcomes(resources.workspace().corpus(_manifest)))


def show(draft: Draft, forecast: Forecast | None) -> None:
    posts, manifest = library().posts, resources.workspace().manifest()
    if posts.is_empty():
        show_empty(t("cases.similar.empty"))
        return
    with st.spinner(t("cases.similar.working")):
        found = _index(manifest.revision, manifest).like(draft.text)
    if found.is_empty():
        st.caption(t("cases.similar.none"))
    for post in found.join(posts, on="post_id", maintain_order="left").iter_rows(named=True):
        lift = [] if post["lift"] is None else [t("cases.similar.lift", times=f"{post['lift']:.1f}")]
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            # A new tab, so that the draft stays where it is.
            st.link_button(t("cases.list.open"), f"cases?{urlencode({'post': post['post_id']})}")
            show_post(post, *lift, t("cases.similar.likeness", share=f"{post['likeness']:.0%}"))
