"""The page as a player handles it."""

from contextlib import contextmanager

from playwright.sync_api import expect


class Board:
    def __init__(self, page, phone):
        self.page, self.phone, self.errors = page, phone, []
        # Chromium writes each violation of the content security policy to the console.
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def __call__(self, selector):
        return self.page.locator(selector)

    def spot(self, name):
        keys = ("id", "square", "label")
        return self(", ".join(f'#stage .spot[data-{key}="{name}"]' for key in keys)).first

    def marks(self, kind):
        return self(f".marks .{kind}")

    def marked(self, kind):
        """The name of a spot that has this mark."""
        return self.marks(kind).last.get_attribute("data-at").split()[-1]

    def button(self, name):
        return self(f'button:visible:text-is("{name}"), button[aria-label="{name}"]')

    def option(self, order):
        return self(f'#actions .option[data-key^="{order}"]').first

    def press(self, locator):
        locator.tap() if self.phone else locator.click()

    def select(self, name):
        with self.page.expect_response("**/api/aim?*") as aimed:
            self.press(self.spot(name))
        aimed.value.finished()

    @contextmanager
    def ordering(self, ok=True):
        """What is done inside must send one batch. Gives a list that then holds its text."""
        sent = []
        with self.page.expect_response("**/api/orders") as answer:
            yield sent
        assert answer.value.json()["ok"] == ok, answer.value.json()["notes"]
        sent.append(answer.value.request.post_data_json["text"])
        expect(self("#game")).to_have_attribute("aria-busy", "false")

    def play(self, locator, **how):
        """Click something that gives an order, and return the order."""
        with self.ordering() as sent:
            locator.click(**how)
        return sent[0]

    def aim_at(self, name):
        return self.play(self.spot(name), button="right")

    def end_turn(self):
        with self.ordering() as sent:
            self.press(self.button("End turn"))
            if self.button("Do it").count():
                self.press(self.button("Do it").last)
        return sent[0]

    def double_tap(self, locator):
        """Two taps in one place, 200 ms apart, whatever the page puts there in between."""
        locator.tap(trial=True)
        box = locator.bounding_box()
        self.tap_twice(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap_twice(self, x, y, between=lambda: None):
        """The page's clock moves by just that, so that a busy machine cannot part the taps."""
        self.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        self.page.touchscreen.tap(x, y)
        between()
        self.page.wait_for_timeout(200)
        self.page.evaluate("() => { const t = performance.now() + 200; performance.now = () => t }")
        self.page.touchscreen.tap(x, y)
        self.page.evaluate("delete performance.now")

    def question(self):
        return self("dialog[open]")

    def draft(self):
        return self("#draft-lines code")

    def type(self, orders, ok=True):
        self("#order-box").fill(orders)
        with self.ordering(ok):
            self("#send").click()

    def download(self, button):
        with self.page.expect_download() as download:
            self.button(button).click()
        return download.value
