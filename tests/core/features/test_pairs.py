from appealcast.core.corpus.simulator import simulate
from appealcast.core.corpus.tables import Corpus
from appealcast.core.features.pairs import sample_pairs


def test_each_post_has_as_many_accounts_that_did_not_engage_as_did():
    corpus = simulate(0, 900)
    pairs, reposts = sample_pairs(corpus, "repost"), corpus.interactions.filter(kind="repost")
    real = set(reposts.select("post_id", "account_id").rows())
    assert all(((post, account) in real) == engaged for post, account, engaged in pairs.rows())
    assert pairs["engaged"].sum() == len(real)
    assert set(pairs.group_by("post_id").agg("engaged")["engaged"].list.mean()) == {0.5}


def test_no_engagement_gives_no_pairs():
    assert sample_pairs(Corpus(), "comment").is_empty()
