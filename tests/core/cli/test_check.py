import json

import pytest

from appealcast.core.cli.main import main

MINOR = "嫌疑人张三，男，2009年6月1日出生，涉嫌盗窃，在逃。奖励5千元。"


@pytest.fixture
def run(tmp_path, capsys):
    def check(lines, *options):
        written = [
            line if isinstance(line, bytes) else json.dumps(line, ensure_ascii=False).encode()
            for line in lines
        ]
        (tmp_path / "notices.jsonl").write_bytes(b"\n".join(written))
        status = main(["check", str(tmp_path / "notices.jsonl"), "--workspace", str(tmp_path), *options])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in options else out, err

    return check


def test_each_line_gets_facts_and_findings_as_of_its_own_date(run):
    lines = [
        {"id": "a", "text": MINOR, "posted_on": "2027-05-31"},
        b"",
        {"text": MINOR, "posted_on": "2027-06-01"},
    ]
    status, (first, second), _ = run(lines, "--json")
    assert (status, first["id"], second["id"]) == (0, "a", "3")
    assert (first["findings"], second["findings"]) == (["minor", "no_contact"], ["no_contact"])
    assert (first["facts"]["reward"], first["facts"]["offences"]) == (5000, ["property"])
    assert MINOR[slice(*first["problems"][0]["spans"][0])] == "2009年6月1日"


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (b"{", "not JSON"),
        ("字".encode("gbk"), "not JSON"),
        ([1], "needs “text”"),
        ({"text": 1}, "needs “text”"),
        ({"text": "x" * 20_001}, "limit is 20,000"),
        ({"text": "", "posted_on": "soon"}, "like 2027"),
        ({"text": "", "jurisdiction": "FR"}, "CN, UK, US"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_still_checked(run, bad, complaint):
    status, (first, second), err = run([bad, {"text": MINOR}], "--json")
    assert status == 2
    assert complaint in first["error"] and "Line 1" in err
    assert second["facts"]["kind"] == "wanted"


def test_people_get_words_in_their_language_and_the_workspaces_own_rules(run, tmp_path):
    (tmp_path / "rules.toml").write_text('[no_contact]\nsource = "本局规范第3条"', encoding="utf-8")
    _, out, _ = run([b"\xef\xbb\xbf" + json.dumps({"text": MINOR}).encode()], "--language", "zh")
    assert "没有留下联系方式" in out and "本局规范第3条" in out and "未经律师审核" in out
