import json

import pytest

from appealcast.core.cli.main import main
from appealcast.core.corpus.workspace import Workspace


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "log.csv").write_text("When;Body;Shared\n01/02/2024 10:00;hello;3\nsoon;bye;1\n")

    def run(*arguments):
        status = main(["import", *map(str, arguments), "--workspace", str(tmp_path / "w"), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_a_strange_file_is_mapped_previewed_imported_and_undone(run, tmp_path):
    log, mapping = (
        tmp_path / "log.csv",
        ["--map", "posted_at=When", "--map", "text=Body", "--map", "reposts=Shared"],
    )
    status, lines, err = run(log)
    assert (status, lines) == (2, []) and "--map" in err
    assert "--dates day-first" in run(log, *mapping)[2]

    options = [*mapping, "--dates", "day-first", "--time-zone", "Europe/Paris", "--account", "Northshire"]
    status, (report, totals), err = run(log, *options, "--dry-run", "--refused", tmp_path / "refused.jsonl")
    assert (status, report["taken"], totals) == (0, 1, {"posts": 1, "interactions": 0})
    assert "row 3: “soon”" in err and json.loads((tmp_path / "refused.jsonl").read_text())["row"] == 3
    assert not (tmp_path / "w").exists()

    assert run(log, *options, "--counted-at", "2024-03-01")[1][-1] == totals
    post = Workspace(tmp_path / "w").corpus().posts.row(0, named=True)
    assert post["account_id"] == "Northshire"
    assert [f"{post[name]:%d %b %H:%M}" for name in ("posted_at", "counted_at")] == [
        "01 Feb 09:00",
        "29 Feb 23:00",
    ]
    assert run("--undo")[1] == [{"posts": 0, "interactions": 0}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name the files"),
        (["nowhere.csv"], "does not exist"),
        (["--undo"], "no import to undo"),
        (["log.csv", "--time-zone", "Mars/Olympus"], "no time zone called"),
        (["log.csv", "--counted-at", "last week"], "not a time"),
        (["log.csv", "--map", "body=Body"], "not a column of this table"),
        (["log.csv", "--map", "text=Words"], "no column called Words"),
        (["log.csv", "--map", "text=Body"], "which column holds posted_at"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    status, lines, err = run(*arguments)
    assert (status, lines) == (2, []) and message in err
    assert not (tmp_path / "w" / "workspace.json").exists()


def test_a_dry_run_of_undo_takes_nothing_back(run, tmp_path):
    for number in (1, 2):
        (tmp_path / f"part{number}.csv").write_text(f"post_id,posted_at,text\n{number},2024-03-02,hi\n")
    assert run(tmp_path / "part*.csv")[1][-1]["posts"] == 2  # as Windows passes it, unexpanded
    _, lines, err = run("--undo", "--dry-run")
    assert lines == [{"posts": 0, "interactions": 0}] and "would take back" in err
    assert Workspace(tmp_path / "w").totals()["posts"] == 2


def test_the_report_and_its_refusals_can_be_in_chinese(run, tmp_path):
    (tmp_path / "posts.csv").write_text("post_id,posted_at,text\n1,2024-03-02,hi\n2,soon,bye\n")
    _, (report, _), err = run(tmp_path / "posts.csv", "--language", "zh")
    assert "未注明时区" in report["notes"][0] and "第 3 行" in err
