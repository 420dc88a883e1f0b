from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch

from appealcast.core.forecast.draft import Draft, Sighting
from appealcast.core.forecast.forecaster import Forecaster, load_starter
from appealcast.core.forecast.model import Model
from appealcast.core.models.casms.summary import DRIFTING
from appealcast.core.models.device import CPU
from appealcast.core.models.first_day import COLUMNS
from appealcast.core.models.likeness import Likeness, Looks
from appealcast.core.training import curves, fit
from appealcast.core.training.own import fit_own
from tests.posts import at, corpus, post, repost

POSTS, CHANGE = 260, 160


def random_looks(count, seed=0):
    random = torch.Generator().manual_seed(seed)
    numbers = torch.randn(count, COLUMNS, generator=random) / 3
    noise = torch.randn(count, generator=random) * (0.2 + (numbers[:, 1] > 0))
    return Looks(numbers, torch.arange(count) % 3, torch.arange(count).float(), 3 * numbers[:, 0] + noise)


def test_the_variance_is_the_kernels_diagonal():
    likeness, looks = Likeness(), random_looks(40)
    torch.testing.assert_close(likeness.variance(looks), likeness.between(looks, looks).diag())


def test_learning_raises_the_likelihood_and_finds_what_matters():
    likeness, looks, later = Likeness(), random_looks(200), random_looks(200, seed=1)

    def likelihood():
        normal = torch.distributions.MultivariateNormal(torch.zeros(200), likeness.observed(later))
        return normal.log_prob(later.departures)

    before = likelihood()
    likeness.learn([looks] * 30, 200)
    assert likelihood() > before + 10
    assert (likeness.straight.argmax(), likeness.noisy.argmax()) == (0, 1)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Every post gets 20 reposts in its first hour; then about 5 more, or from CHANGE onwards about 40.

    The model is trained before the change, and saved and loaded.
    """
    random = np.random.default_rng(0)
    posts, reposts = [post("last", 30 * POSTS + 500, 0)], []
    for n in range(POSTS):
        later = random.poisson(5 if n < CHANGE else 40)
        ages = [*random.uniform(0, 1, 20), *random.uniform(1, 20, later)]
        posts.append(post(f"p{n:03}", 30 * n, len(ages)))
        reposts += [repost(f"p{n:03}", 30 * n + age, f"u{n}-{k}") for k, age in enumerate(ages)]
    data, starter = corpus(posts=posts, interactions=reposts), load_starter(CPU)
    before = data.only(data.posts.filter(pl.col("posted_at") < at(30 * CHANGE)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(curves, "FROM_SCRATCH", 100)
        own = fit_own(before, "UTC", starter, fit.Run(recipe=curves.Recipe(passes=20, growth_views=4)))
    own.save(folder := tmp_path_factory.mktemp("model"))
    return Forecaster(data, "UTC", starter, Model.load(folder, CPU), None)


def without_similar(forecaster):
    own = forecaster.own
    return replace(forecaster, own=replace(own, curves=replace(own.curves, likeness=None)))


def after_an_hour(forecaster, *numbers):
    posts = forecaster.corpus.posts.filter(pl.col("post_id").is_in([f"p{n:03}" for n in numbers]))
    return [each.at()[1] - 20 for each in forecaster.posts(posts, forecaster.corpus.interactions, 1)]


def test_the_forecast_follows_a_change_since_training(changed):
    before, after = after_an_hour(changed, CHANGE, POSTS - 1)
    assert before == pytest.approx(5, abs=1.5)
    assert 1.5 * after_an_hour(without_similar(changed), POSTS - 1)[0] < after < 50


def test_no_later_cascade_is_read_and_no_other_row_matters(changed):
    data = changed.corpus
    so_far = data.only(data.posts.filter(pl.col("posted_at") <= at(30 * (CHANGE + 10))))
    alone = after_an_hour(replace(changed, corpus=so_far), CHANGE + 10)
    assert alone[0] == pytest.approx(after_an_hour(changed, 5, CHANGE + 10, POSTS - 1)[1], rel=1e-3)


def test_cascades_of_quite_another_size_have_no_say(changed):
    draft = Draft("Wanted.", at(30 * POSTS), usual_reposts=5000, sighting=Sighting(1, 900))
    assert changed.drafts([draft]) == without_similar(changed).drafts([draft])
    near = replace(draft, usual_reposts=40, sighting=None)
    assert changed.drafts([near]) != without_similar(changed).drafts([near])


def test_the_trees_do_not_read_what_tells_the_date(changed):
    names = changed.own.curves.growth.names
    assert names and not set(map(str, DRIFTING)) & set(names)
