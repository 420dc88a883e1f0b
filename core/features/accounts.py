"""Table 1's user features, for any frame with the columns of the accounts table."""

import polars as pl

from appealcast.core.corpus.tables import VERIFICATIONS
from appealcast.core.features.feature import Feature, category
from appealcast.core.notice.facts import PROVINCES

INDUSTRIES = (
    "government", "traditional_media", "new_media", "self_media", "public_figure", "group", "enterprise",
    "public_welfare", "other",
)  # fmt: skip

# Profiles say "湖南 长沙" or "湖南省".
_province = pl.col("region").str.extract(f"^({'|'.join(PROVINCES)})")
_industry = pl.when(pl.col("industry").is_in(INDUSTRIES).not_()).then(pl.lit("other")).otherwise("industry")
_gender = pl.col("gender").str.to_lowercase().str.head(1).replace({"男": "m", "女": "f"})

ACCOUNT_FEATURES = (
    category("verification", "user", pl.col("verification"), VERIFICATIONS, "feature.value.verification"),
    category("industry", "user", _industry, INDUSTRIES, "feature.value.industry"),
    category("region", "user", _province, PROVINCES, "notice.province"),
    category("gender", "user", _gender, ("f", "m"), "feature.value.gender"),
    Feature("is_police", "user", "flag", pl.col("is_police")),
    Feature("is_vip", "user", "flag", pl.col("is_vip")),
    Feature("followers", "user", "number", pl.col("followers")),
    Feature("followees", "user", "number", pl.col("followees")),
    Feature("post_count", "user", "number", pl.col("post_count")),
)
