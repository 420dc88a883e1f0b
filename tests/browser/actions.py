"""What a visitor does on any page."""

import pytest


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def download(page, name):
    with page.expect_download() as pending:
        page.get_by_role("button", name=name).click()
    return pending.value


def until(page, condition):
    for _ in range(900):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never happened.")
