"""Text vectors kept on disk, by a hash of the text. The text itself is never stored."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


@contextmanager
def _store(cache: Path) -> Iterator[sqlite3.Connection]:
    cache.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache / "vectors.sqlite", timeout=60)) as store, store:
        store.execute("PRAGMA secure_delete = ON")
        store.execute(
            "CREATE TABLE IF NOT EXISTS vectors (text, encoder, vector, PRIMARY KEY (text, encoder))"
        )
        yield store


def recall(cache: Path, encoder: str, texts: Iterable[str]) -> dict[str, Vectors]:
    query = "SELECT vector FROM vectors WHERE text = ? AND encoder = ?"
    with _store(cache) as store:
        return {
            text: np.frombuffer(vector, np.float32)
            for text in texts
            for (vector,) in store.execute(query, (_key(text), encoder))
        }


def remember(cache: Path, encoder: str, vectors: Mapping[str, Vectors]) -> None:
    rows = [(_key(text), encoder, vector.tobytes()) for text, vector in vectors.items()]
    with _store(cache) as store:
        store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)


def keep_only(cache: Path, model_texts: Iterable[str]) -> None:
    """Remove every other text's vectors, including any made from a text as earlier releases masked it."""
    with _store(cache) as store:
        if keys := {key for (key,) in store.execute("SELECT text FROM vectors")}:
            others = keys.difference(map(_key, model_texts))
            store.executemany("DELETE FROM vectors WHERE text = ?", [(key,) for key in others])
