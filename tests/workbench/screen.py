"""A judging screen in Chromium, as a person uses and sees it."""

from playwright.sync_api import expect

from annotation import access

WRITES = "**/api/my/labels/"


class Screen:
    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        self.ready()

    def ready(self):
        self.page.wait_for_selector(".wb-pane.active .wb-text p:not(.wb-absent)")

    def reload(self):
        self.page.reload()
        self.ready()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def rows(self, lang="zh"):
        return self.page.locator(f"[data-lang={lang}] .wb-row" if lang else ".wb-row")

    def labels(self, lang="zh"):
        """Return a list's labels as letters, with a dot for none."""
        return "".join(letter or "." for letter in self.rows(lang).locator("> .chip").all_text_contents())

    def cursor(self):
        """Return the active list's language and the cursor's row, from 0."""
        pane = self.page.locator(".wb-pane.active")
        return pane.get_attribute("data-lang"), int(pane.locator(".current").get_attribute("aria-posinset")) - 1

    def shows(self, status):
        expect(self.page.locator("#saving")).to_have_text(status, timeout=30_000)

    def saved(self):
        self.shows("All saved")

    def notice(self, words):
        expect(self.page.locator("#notices").get_by_text(words)).to_be_visible(timeout=30_000)


def in_order(round, lang="zh"):
    return list(round.candidates.filter(lang=lang).order_by("position"))


def stored(round, user, lang="zh"):
    """Return what the database holds for one list, as `Screen.labels` does."""
    values = dict(access.own_labels(user).values_list("candidate", "value"))
    return "".join(values.get(candidate.pk) or "." for candidate in in_order(round, lang))
