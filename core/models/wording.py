"""How alike two posts are, in their words and their meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from appealcast.core.features.feature import Matrix
from appealcast.core.features.timeline import Integers, seconds

BUCKETS = 1 << 17
_TOKEN = re.compile(r"[a-z0-9]+|\S")  # an English word, or one character
# A headline or first line is what a reader sees while scrolling, so it is also compared on its own.
_OPENING = re.compile(rf"(?:\s*(?:{_TOKEN.pattern})){{0,20}}", re.IGNORECASE)
OPENING_SHARE = 0.45


def _runs(text: str) -> list[str]:
    tokens = _TOKEN.findall(text.lower())
    pairs = [f"{first} {second}" for first, second in pairwise(tokens)]
    return [*tokens, *pairs, *(f"{pair} {third}" for pair, third in zip(pairs, tokens[2:], strict=False))]


def ngrams(texts: Sequence[str]) -> Any:
    """A sparse row a text: which hashed runs of one to three tokens it has, however often."""
    hasher = HashingVectorizer(analyzer=_runs, n_features=BUCKETS, binary=True, norm=None, dtype=np.float32)
    return hasher.transform(texts)


@dataclass(frozen=True)
class Passages:
    """Posts ready to be compared. Rows of `words` and `meaning` have length 1, or 0 with no text."""

    times: Integers
    accounts: NDArray[np.uint64]
    words: Any
    meaning: Matrix

    def __getitem__(self, rows: slice | Integers) -> "Passages":
        return Passages(self.times[rows], self.accounts[rows], self.words[rows], self.meaning[rows])


class WordIndex:
    """Cosines with a fixed set of posts. Common n-grams go in a dense product, which is faster."""

    def __init__(self, words: Any) -> None:
        is_common = np.bincount(words.indices, minlength=words.shape[1]) > words.shape[0] / 50
        self._common = np.flatnonzero(is_common)
        self._dense = words[:, self._common].toarray()
        self._sparse = words.multiply(~is_common).T.tocsr()
        self._sparse.eliminate_zeros()

    def cosines(self, words: Any) -> Matrix:
        alike: Matrix = words[:, self._common].toarray() @ self._dense.T + (words @ self._sparse).toarray()
        return alike


@dataclass(frozen=True)
class Wording:
    """What is ordinary in a workspace's texts, and so says nothing about two of them being alike."""

    rarity: Matrix  # inverse document frequency of each bucket
    centre: Matrix  # the mean text vector

    @classmethod
    def fit(cls, texts: pl.Series, vectors: Matrix) -> "Wording":
        uses = np.bincount(ngrams(texts.fill_null("").to_list()).indices, minlength=BUCKETS)
        return cls((np.log((1 + len(texts)) / (1 + uses)) + 1).astype(np.float32), vectors.mean(0))

    def passages(self, posts: pl.DataFrame, vectors: Matrix) -> Passages:
        """`posts` have masked text."""
        texts = posts["text"].fill_null("").to_list()
        openings = [_OPENING.findall(text)[0] for text in texts]
        words = sparse.hstack(
            [self._weighted(texts, 1 - OPENING_SHARE), self._weighted(openings, OPENING_SHARE)], "csr"
        )
        meaning = (vectors - self.centre) * vectors.any(1, keepdims=True)
        meaning /= np.maximum(np.linalg.norm(meaning, axis=1, keepdims=True), 1e-3)
        return Passages(seconds(posts["posted_at"]), posts["account_id"].hash().to_numpy(), words, meaning)

    def _weighted(self, texts: Sequence[str], share: float) -> Any:
        """Rare n-grams count for more, and each row's squares sum to `share`."""
        words = ngrams(texts)
        words.data = self.rarity[words.indices]
        words.data /= np.repeat(np.sqrt(words.power(2).sum(1).A1 / share), np.diff(words.indptr))
        return words

    def save(self, path: Path) -> None:
        save_file({"rarity": self.rarity, "centre": self.centre}, path)

    @classmethod
    def load(cls, path: Path) -> "Wording":
        return cls(**load_file(path))
