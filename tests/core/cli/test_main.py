import errno
import io
import os
import sys
from pathlib import Path

import pytest

from appealcast.core.cli.main import main

POSTS = "post_id,account_id,posted_at,text\n1,a,2024-03-02 10:00,寻人\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("帖子.csv").write_text(POSTS, encoding="utf-8")

    def run(*arguments, workspace="w"):
        status = main([*arguments, "--workspace", workspace])
        return status, "".join(capsys.readouterr())

    return run


def test_the_version_is_told_without_opening_the_dashboard(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.startswith("appealcast 0.")


def test_a_wrong_path_is_named_in_the_language_asked_for(run):
    assert run("check", "none.jsonl") == (2, "appealcast: none.jsonl does not exist.\n")
    assert run("check", "none.jsonl", "--language", "zh") == (2, "appealcast: none.jsonl 不存在。\n")
    assert "is a folder" in run("check", ".")[1]
    assert "a workspace is a folder" in run("import", "帖子.csv", workspace="帖子.csv")[1]


@pytest.mark.parametrize(("code", "said"), [(errno.EROFS, "read-only"), (errno.ENOSPC, "disk is full")])
def test_a_workspace_that_cannot_be_written_is_left_as_it_was(run, monkeypatch, code, said):
    run("import", "帖子.csv")
    before = Path("w/workspace.json").read_bytes()
    Path("more.csv").write_text(POSTS.replace("1,", "2,"), encoding="utf-8")

    def refuse(path, *_, **__):
        raise OSError(code, os.strerror(code), str(path))

    monkeypatch.setattr(Path, "write_text", refuse)
    status, output = run("import", "more.csv")
    assert status == 2 and said in output
    assert Path("w/workspace.json").read_bytes() == before


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:50])])
def test_a_lost_or_cut_table_is_named(run, damage):
    run("import", "帖子.csv")
    (table,) = Path("w/tables").glob("posts-*")
    damage(table)
    status, output = run("import", "帖子.csv")
    assert status == 2 and table.name in output and "backup" in output


def test_output_that_cannot_hold_chinese_does_not_stop_an_import(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert run("import", "帖子.csv")[0] == 0
