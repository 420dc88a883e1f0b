"""How simulated notices travel: a branching process over the follow graph, one generation at a time.

An event is a row of (post, account, via, hour), in numbers. `via` is null for the author's own audience.
"""

import numpy as np
import polars as pl

from appealcast.core.corpus.simulator.network import Floats, Ints, Network
from appealcast.core.corpus.simulator.notices import RHYTHM

FOLLOWER_SHARE = 0.7  # of an institution's reposters; the rest are strangers
LAST_HOUR = 14 * 24
DEEPEST = 8
BURST_POSTS, BURST_REPOSTS = 0.005, 0.08  # as shares of all
_BUSY_HOURS = np.concatenate([[0], np.cumsum(RHYTHM)]) * 24 / RHYTHM.sum()


def _after(hour: Floats, delay: Floats) -> Floats:
    """`hour` plus `delay`, on a clock that all but stops at night."""
    day, busy = np.divmod(hour // 24 * 24 + np.interp(hour % 24, np.arange(25), _BUSY_HOURS) + delay, 24)
    return np.asarray(day * 24 + np.interp(busy, _BUSY_HOURS, np.arange(25)))


def _responses(
    rng: np.random.Generator,
    network: Network,
    notices: pl.DataFrame,
    post: Ints,
    source: Ints,
    hour: Floats,
    haste: float = 1,
) -> pl.DataFrame:
    """One event for each (post, source, hour): somebody who saw the source's copy acts on it."""
    count = len(post)
    origin = rng.random(count)
    province = np.select(
        [origin < 0.6, origin < 0.88],
        [network.audience_province[source], notices["named_province"].to_numpy()[post]],
        rng.integers(0, network.provinces, count),
    )
    account = network.residents.draw(rng, province)
    follows = (source < len(network.institutions)) & (rng.random(count) < FOLLOWER_SHARE)
    account[follows] = network.followers.draw(rng, source[follows])
    delay = 0.005 + rng.lognormal(-0.3, 1.6, count) * notices["pace"].to_numpy()[post] / haste
    at = _after(hour, delay)
    author = notices["author"].to_numpy()[post]
    events = pl.DataFrame({"post": post, "account": account, "via": source, "hour": at})
    return events.with_columns(via=pl.when(pl.Series(source != author)).then("via")).filter(
        (account != author) & (at - notices["hour"].to_numpy()[post] < LAST_HOUR)
    )


def _direct(rng: np.random.Generator, network: Network, notices: pl.DataFrame, counts: Ints) -> pl.DataFrame:
    post = np.repeat(np.arange(len(notices)), counts)
    author, hour = notices["author"].to_numpy()[post], notices["hour"].to_numpy()[post]
    return _responses(rng, network, notices, post, author, hour)


def _bursts(rng: np.random.Generator, network: Network, notices: pl.DataFrame, total: int) -> pl.DataFrame:
    """Hours in, a newspaper picks up a notice, and its readers follow within the hour."""
    count = int(BURST_POSTS * len(notices))
    post = rng.choice(len(notices), count, replace=False, p=_shares(notices))
    papers = np.flatnonzero(network.institutions["industry"] == "traditional_media")
    paper, hour = (
        rng.choice(papers, count),
        _after(notices["hour"].to_numpy()[post], rng.uniform(3, 20, count)),
    )
    burst = rng.integers(max(count, 1), size=int(BURST_REPOSTS * total) if count else 0)
    readers = _responses(rng, network, notices, post[burst], paper[burst], hour[burst], haste=5)
    picked_up = pl.DataFrame(
        {"post": post, "account": paper, "via": None, "hour": hour}, schema=readers.schema
    )
    return pl.concat([picked_up.filter(paper != notices["author"].to_numpy()[post]), readers])


def _shares(notices: pl.DataFrame) -> Floats:
    return (notices["appeal"] / notices["appeal"].sum()).to_numpy()


def _once_each(events: pl.DataFrame) -> pl.DataFrame:
    """Each account's first act on each post. Keeping the first leaves every parent before its children."""
    return events.sort("hour", maintain_order=True).unique(
        ["post", "account"], keep="first", maintain_order=True
    )


def simulate_reposts(
    rng: np.random.Generator, network: Network, notices: pl.DataFrame, total: int
) -> pl.DataFrame:
    reposts = _once_each(_bursts(rng, network, notices, total))
    while len(reposts) < total:
        # Seed a little over half of what is missing: the generations that follow bring the rest.
        seeds = rng.multinomial(int(0.6 * (total - len(reposts)) + 0.01 * total) + 1, _shares(notices))
        generations = [_once_each(_direct(rng, network, notices, seeds))]
        for _ in range(DEEPEST - 1):
            last = generations[-1]
            children = rng.poisson(network.pull[last["account"].to_numpy()])
            post, source, hour = (
                np.repeat(last[name].to_numpy(), children) for name in ("post", "account", "hour")
            )
            generations.append(_once_each(_responses(rng, network, notices, post, source, hour)))
        reposts = _once_each(pl.concat([reposts, *generations]))
    # The surplus is taken from the leaves, so that every tree stays whole.
    leaves = reposts.with_row_index().join(
        reposts, left_on=["post", "account"], right_on=["post", "via"], how="anti", maintain_order="left"
    )["index"]
    kept = np.ones(len(reposts), bool)
    kept[rng.permutation(leaves.to_numpy())[: len(reposts) - total]] = False
    return reposts.filter(kept)


def simulate_comments(
    rng: np.random.Generator, network: Network, notices: pl.DataFrame, reposts: pl.DataFrame
) -> pl.DataFrame:
    """Comments come from citizens, and grow more slowly than reposts."""
    counts = np.bincount(reposts["post"], minlength=len(notices))
    rate = (0.4 + counts**0.75) * rng.gamma(3, 0.3, len(notices))
    comments = _once_each(_direct(rng, network, notices, rng.poisson(rate)))
    return comments.filter(pl.col("account") >= len(network.institutions))
