import numpy as np
import pytest

from appealcast.core.models.posterior import Posterior


def test_recent_errors_are_measured_against_the_expected_from_known_posts_only():
    values = np.random.default_rng(0).normal(size=(900, 1)) * np.repeat([2, 2, 6], 300)[:, None]
    posterior = Posterior(np.eye(900) * 4 + 1, values)
    assert posterior.lately_missed(np.array([0, 600, 900]), 300) == pytest.approx([1, 1, 3], rel=0.1)
