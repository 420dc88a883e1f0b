import polars as pl
import pytest

from appealcast.core.corpus.readers import values


def read(reader, *cells):
    found, wrong = reader(pl.Series(cells, dtype=pl.String))
    return ["wrong" if is_wrong else value for value, is_wrong in zip(found, wrong, strict=True)]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        *[(cell, 1204) for cell in ("1204", " 1204\t", "1,204", "1.204", "1 204", "1\xa0204", "1'204")],
        *[(cell, 1204) for cell in ("1204.0", "1,204.00", "1.204,00", "1.204E+03", "１２０４")],
        *[(cell, 12_000) for cell in ("1.2万", "1.2w", "1,2万", "12K")],
        ("100万+", 1_000_000),
        ("1.5M", 1_500_000),
        ("2亿", 200_000_000),
        ("0", 0),
        *[(cell, None) for cell in (None, "", " ", "n/a", "NaN", "-", "#N/A")],
        *[(cell, "wrong") for cell in ("-3", "(3)", "1.5", "12,34", "about 5", "inf", "#DIV/0!", "9" * 30)],
    ],
)
def test_counts(cell, count):
    assert read(values.counts, cell, "7") == [count, 7]


def test_three_zeros_after_a_point_are_thousands_only_where_other_numbers_show_it():
    assert read(values.counts, "5.000", "12") == [5000, 12]
    assert read(values.counts, "5.000", "12.000") == ["wrong", "wrong"]


def test_ids_stay_text_and_damaged_ones_are_wrong():
    kept = ["007", "12\t", '="0123"', "'99", "42.0", "a.b c", "1e5"]
    assert read(values.ids, *kept) == ["007", "12", "0123", "99", "42", "a.b c", "1e5"]
    assert read(values.ids, "", "NULL", "nan", None) == [None] * 4
    assert read(values.ids, "4.75E+15", "4,75E+15", "1234567890123456768.0", "#REF!") == ["wrong"] * 4


def test_flags_and_choices():
    assert read(values.flags, "TRUE", "否", "1", "", "maybe") == [True, False, True, None, "wrong"]
    kinds = read(lambda cells: values.choices(cells, "kind"), "repost", " Retweet", "评论", "like")
    assert kinds == ["repost", "repost", "comment", "wrong"]
    assert read(lambda cells: values.choices(cells, "verification"), "None", "") == ["none", None]
    assert read(lambda cells: values.choices(cells, "platform"), "Twitter", "Douyin") == ["x", "douyin"]


def test_text_that_looks_like_a_missing_value_is_still_text():
    assert read(values.texts, "NULL", "a\r\nb", "x" * 20_001) == ["NULL", "a\nb", "wrong"]
