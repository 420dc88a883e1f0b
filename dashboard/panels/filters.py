"""Narrow the workspace's posts to an account or a period."""

from datetime import date

import streamlit as st

from appealcast.core.cascades.library import Library
from appealcast.dashboard.language import t


def choose_account(posts: Library, key: str) -> str | None:
    if len(posts.authors) < 2 and posts.posts["account_id"].n_unique() == len(posts.authors):
        return None
    return st.selectbox(
        t("cases.list.account"),
        list(posts.authors),
        index=None,
        format_func=posts.authors.__getitem__,
        placeholder=t("cases.list.all_accounts"),
        key=key,
        persist_state="session",
    )


def choose_period(posts: Library, key: str) -> tuple[date, date] | None:
    days = posts.posts["posted_at"].dt.date().sort()
    chosen = st.date_input(
        t("cases.list.period"), [], days[0], days[-1], format="YYYY-MM-DD", key=key, persist_state="session"
    )
    return chosen if len(chosen) == 2 else None
