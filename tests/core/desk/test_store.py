from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from appealcast.core.desk.store import Desk
from appealcast.core.messages import InputError


def texts(desk, notice):
    return [version.draft.text for version in reversed(desk.versions(notice.id))]


def test_keystrokes_share_a_version_until_time_passes_or_text_is_wiped(desk, draft):
    def type_(text, seconds):
        return desk.save(
            notice.id, None, replace(draft, text=text), "tab", draft.posted_at + timedelta(seconds=seconds)
        )

    notice = desk.save(None, None, replace(draft, text="W"), "tab", draft.posted_at)
    type_("Wantd", 1)
    type_("Wanted: a man of 30", 100)
    type_("Wanted: a man of 30.", 121)
    type_("x", 122)
    type_("xy", 123)
    assert texts(desk, notice) == ["Wanted: a man of 30", "Wanted: a man of 30.", "xy"]


def test_two_tabs_never_overwrite_each_other_or_a_sealed_version(desk, draft):
    notice = desk.save(None, None, replace(draft, text="a"), "one")
    desk.save(notice.id, None, replace(draft, text="ab"), "two")
    desk.save(notice.id, None, replace(draft, text="ac"), "one")
    with desk.changing(notice.id, None) as signed:
        signed.reference = "signed off"
    desk.save(notice.id, None, replace(draft, text="acd"), "one")
    assert texts(desk, notice) == ["a", "ab", "ac", "acd"]


def test_all_of_a_notice_survives_a_restart(desk, workspace, post):
    notice = post("https://weibo.com/1/z0JH2lOMb", corrections={"offences": ["drugs"]}, poster_text="海报")
    desk.close()
    assert Desk(workspace.folder).notices(None) == [notice]


def test_a_draft_is_its_owners_alone_and_a_posted_notice_is_the_teams(desk, draft, post):
    private, public = desk.save(None, "ann", draft), post(user="ann")
    for other in ("bo", None):
        assert [notice.id for notice in desk.notices(other)] == [public.id]
        assert desk.last_draft(other) is None
        with pytest.raises(InputError, match="not here"):
            desk.delete_draft(private.id, other)
    assert desk.save(private.id, "bo", replace(draft, text="mine")).id != private.id
    assert desk.last_draft("ann") == private


def test_typing_on_after_posting_starts_a_new_draft(desk, draft, post):
    posted = post()
    again = desk.save(posted.id, None, replace(draft, text="changed"), "tab")
    assert (again.stage, desk.get(posted.id, None)) == ("draft", posted)
    with pytest.raises(InputError, match="already marked"):
        desk.delete_draft(posted.id, None)


@pytest.mark.parametrize("shared", [True, False], ids=["one connection", "a connection each"])
def test_ten_writers_at_once_lose_no_save(desk, workspace, draft, shared):
    def write(user):
        mine, notice_id = desk if shared else Desk(workspace.folder), None
        for number in range(20):
            notice_id = mine.save(notice_id, user, replace(draft, text=f"{user} {number}")).id

    users = [f"user{number}" for number in range(10)]
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(write, users))
    for user in users:
        (notice,) = desk.notices(user)
        assert texts(desk, notice) == [f"{user} {number}" for number in range(20)]


def test_a_change_that_fails_leaves_nothing_behind(desk, draft):
    notice = desk.save(None, None, draft)
    with pytest.raises(ZeroDivisionError), desk.changing(notice.id, None) as changed:
        changed.reference = "half done"
        raise ZeroDivisionError
    assert desk.get(notice.id, None) == notice


def test_reading_creates_nothing_and_a_damaged_file_is_named(desk, workspace):
    assert desk.notices(None) == [] and not workspace.folder.exists()
    workspace.folder.mkdir()
    desk.path.write_text("not a database" * 20)
    with pytest.raises(InputError, match=r"desk\.sqlite"):
        desk.notices(None)
