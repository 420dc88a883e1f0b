"""The workspace's past posts as all visitors share them. Each view lasts until the data or model changes."""

import polars as pl
import streamlit as st

from appealcast.core.cascades.library import Library
from appealcast.core.corpus.workspace import Manifest
from appealcast.dashboard import resources


@st.cache_resource(max_entries=1, show_spinner=False)
def _library(revision: str, _manifest: Manifest) -> Library:
    return Library(resources.workspace(), _manifest)


def library() -> Library:
    manifest = resources.workspace().manifest()
    return _library(manifest.revision, manifest)


def has_posts() -> bool:
    return bool(resources.workspace().scan("posts").select(pl.len()).collect().item())
