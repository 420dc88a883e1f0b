"""Erase a notice's subject, here and wherever else the officer says that it is the same person."""

import streamlit as st

from appealcast.core.desk import history
from appealcast.core.desk.notices import Notice
from appealcast.dashboard import resources
from appealcast.dashboard.desk_state import desk, now, user
from appealcast.dashboard.language import plain, t

_MOST_NAMESAKES = 50


def show_erasing(notice: Notice) -> None:
    workspace = resources.workspace()
    st.markdown(t("desk.erase.about"))
    found = history.namesakes(workspace, desk(), notice, user())
    if found.posts.height or found.notices:
        st.markdown(t("desk.erase.namesakes"))
    posts = [
        post_id
        for post_id, text in found.posts.head(_MOST_NAMESAKES).iter_rows()
        if st.checkbox(f"{t('desk.erase.post')} {_excerpt(text)}", key=f"erase.post.{notice.id}.{post_id}")
    ]
    others = [
        other
        for other in found.notices[:_MOST_NAMESAKES]
        if st.checkbox(
            f"{t(f'desk.stage.{other.stage}')}: {_excerpt(other.draft.text)}",
            key=f"erase.notice.{notice.id}.{other.id}",
        )
    ]
    is_sure = st.checkbox(t("desk.erase.sure"), key=f"erase.sure.{notice.id}")
    if st.button(t("desk.erase.confirm"), type="primary", disabled=not is_sure):
        with st.spinner(t("desk.erase.working")):
            for other in others:
                history.erase(workspace, desk(), other.id, user(), now())
            history.erase(workspace, desk(), notice.id, user(), now(), posts)
        st.cache_resource.clear()  # what the other pages hold of the text
        st.rerun()


def _excerpt(text: str) -> str:
    return plain(" ".join(text.split())[:120])
