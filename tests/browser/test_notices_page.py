"""An officer's way from the first keystroke to erasure."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import fastexcel
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from appealcast.core.corpus.workspace import Workspace
from appealcast.core.desk.notices import text_hash
from appealcast.core.desk.store import Desk
from appealcast.core.forecast.draft import Draft
from tests.browser.actions import download, open_tab, press, until
from tests.browser.server import serving

TEXT = "【通缉】凶手覃望舒，男，34岁，现在逃。<b>*请*</b>拨打110。"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("notices-page"))
    with serving(workspace.folder, "--encoder", "none") as url:
        yield workspace, Desk(workspace.folder), url


def editor(page):
    return page.locator("textarea").first


def test_a_draft_survives_a_refresh_and_a_second_tab_and_opens_for_nobody_unasked(site, visit):
    _, desk, url = site
    first = visit(url)
    editor(first).press_sequentially("Have you seen this bicycle?", delay=15)
    expect(first.get_by_text("Saved, v1")).to_be_visible()
    until(first, lambda: desk.last_draft(None).draft.text == "Have you seen this bicycle?")
    first.wait_for_url("**notice=*")
    first.reload()
    expect(editor(first)).to_have_value("Have you seen this bicycle?")

    second = visit(url)
    resume = second.get_by_role("button", name="Continue draft of")
    expect(resume).to_be_visible()
    expect(editor(second)).to_have_value("")
    resume.click()
    expect(editor(second)).to_have_value("Have you seen this bicycle?")
    editor(second).fill("Have you seen this red bicycle?")
    expect(second.get_by_text("Saved, v2")).to_be_visible()
    editor(first).fill("Have you seen this blue bicycle?")
    expect(first.get_by_text("Saved, v3")).to_be_visible()
    versions = desk.versions(desk.last_draft(None).id)
    assert [version.draft.text.split()[-2] for version in versions] == ["blue", "red", "this"]

    press(first, "New")
    expect(editor(first)).to_have_value("")
    assert len(desk.notices(None)) == 1


def test_someone_elses_draft_does_not_open(site, visit):
    _, desk, url = site
    private = desk.save(None, "ann@example.org", Draft("Ann's secret", datetime.now(UTC)))
    for path in ("", "notices"):
        page = visit(f"{url}/{path}?notice={private.id}")
        expect(
            page.get_by_text("someone else's draft").or_(page.get_by_text("No notices yet"))
        ).to_be_visible()
        assert "secret" not in page.content()


def test_sign_off_keeps_to_the_rules_chosen_for_that_notice(site, visit):
    _, desk, url = site
    notice = desk.save(None, None, Draft("Wanted: a killer. Call 101.", datetime.now(UTC)))
    page = visit(f"{url}/notices?notice={notice.id}")
    expect(page.get_by_role("radio", name="England and Wales")).to_be_checked()
    page.get_by_text("United States").click()
    until(page, lambda: desk.get(notice.id, None).jurisdiction == "US")
    page.reload()
    expect(page.get_by_role("radio", name="United States")).to_be_checked()


def test_a_notice_is_signed_off_posted_followed_closed_and_erased(site, visit):
    workspace, desk, url = site
    notice = desk.save(None, None, Draft(TEXT, datetime.now(UTC), usual_reposts=6))
    left_open = visit(f"{url}/?notice={notice.id}")
    expect(editor(left_open)).to_have_value(TEXT)
    page = visit(f"{url}/notices?notice={notice.id}")

    open_tab(page, "Mark as posted")
    expect(warning := page.get_by_text("neither fixed nor given a reason")).to_be_visible()
    open_tab(page, "Sign-off")
    page.get_by_placeholder("To post it as it is").first.fill("Convicted in 2024")
    press(page, "Save and make the sheet")
    sheet = PdfReader(download(page, "Download the sign-off sheet (PDF)").path()).pages[0].extract_text()
    assert all(words in sheet for words in ("覃望舒", text_hash(TEXT), "Convicted in 2024", "After 24 hours"))

    open_tab(page, "Mark as posted")
    expect(page.get_by_text("appealcast posts nothing itself")).to_be_visible()
    expect(warning).to_have_count(0)
    page.get_by_label("Links to your own posts").fill("https://weibo.com/1/z0JH2lOMb")
    page.get_by_label("Links to partners' copies").fill("![poster](x) at the station")
    press(page, "Mark as posted")
    expect(page.get_by_role("cell", name="At posting")).to_be_visible()
    with desk.changing(notice.id, None) as posted:  # two days pass
        posted.posted_at -= timedelta(days=2)
        posted.latest = replace(posted.latest, draft=replace(posted.draft, posted_at=posted.posted_at))
    page.get_by_label("Reposts", exact=True).fill("400")
    page.get_by_text("Final", exact=True).click()
    press(page, "Add count")
    expect(page.get_by_text("400 reposts after 2 days: above the usual")).to_be_visible()
    assert workspace.corpus().posts.select("text", "reposts").rows() == [(TEXT, 400)]

    open_tab(page, "Close")
    page.get_by_text("Surrendered").click()
    press(page, "Close the notice")
    expect(page.get_by_text("犯罪嫌疑人已投案")).to_be_visible()
    expect(page.get_by_text("![poster](x) at the station").first).to_be_visible()
    press(page, "Mark as taken down")
    expect(page.get_by_text("1 copy to take down")).to_be_visible()

    open_tab(page, "Erase")
    page.get_by_text("I understand that this cannot be undone").click()
    press(page, "Erase the subject's details")
    expect(page.get_by_text("The subject's details were erased")).to_be_visible()
    editor(left_open).fill(f"{TEXT}！")
    expect(editor(left_open)).to_have_value("")
    assert not any("覃" in each.draft.text for each in desk.notices(None))
    assert workspace.corpus().posts.select("text", "reposts").rows() == [("", 400)]

    page.get_by_text("Report", exact=True).click()
    report = (
        fastexcel.read_excel(download(page, "Download the report (XLSX)").path()).load_sheet(1).to_polars()
    )
    assert report.select("Text", "Actual reposts", "Copies still up").rows() == [("(details erased)", 400, 1)]
