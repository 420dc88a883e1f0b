"""Erasure's reach into the text encoder's disk cache."""

import hashlib
import sqlite3
from contextlib import closing

from appealcast.core.corpus.workspace import Workspace
from appealcast.core.forecast.card import Card
from appealcast.core.notice.masking import model_text

CACHE_FILE = "text-vectors.sqlite"


def keep_only_current_vectors(workspace: Workspace) -> None:
    """Drop every vector but the model's own for the posts as they now read.

    Deleting the file would do as well, but the next forecast would wait for the history to be encoded again.
    """
    path = workspace.cache / CACHE_FILE
    card = Card.load(workspace.model_folder())
    if not (path.exists() and card and card.encoder_fingerprint):
        path.unlink(missing_ok=True)
        return
    texts = workspace.scan("posts").select("text").drop_nulls().unique().collect()["text"]
    kept = {hashlib.sha256((card.encoder_fingerprint + model_text(text)).encode()).digest() for text in texts}
    with closing(sqlite3.connect(path, timeout=60)) as store, store:
        store.execute("PRAGMA secure_delete = ON")
        stale = [row for row in store.execute("SELECT key FROM vectors").fetchall() if row[0] not in kept]
        store.executemany("DELETE FROM vectors WHERE key = ?", stale)
