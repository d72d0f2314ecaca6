"""The page in a real browser, driven as a player would."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.processes import require_program

PATIENCE_MILLISECONDS = 20_000
expect.set_options(timeout=PATIENCE_MILLISECONDS)

_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
_FACE_UP = "cards => cards.map(card => card.dataset.card)"
# Replies wait on the real timer, which a test's clock must not stop.
_DELAY_REPLIES = """{
  const [send, wait] = [fetch, setTimeout];
  window.replyDelay = 30;
  window.fetch = async (...request) => {
    const reply = await send(...request);
    await new Promise((resolve) => wait(resolve, window.replyDelay));
    return reply;
  };
}"""
_FOLLOW_LINK = """(address) => new Promise((resolve) => {
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash = address;
})"""
_DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_LANDING = """async (board) => {
  await Promise.allSettled(board.getAnimations({ subtree: true }).map(({ finished }) => finished));
}"""
# Without a GPU, cards that glide cost more time than all the rest of a move.
_STILL_LAPTOP = {"viewport": {"width": 960, "height": 600}, "reduced_motion": "reduce"}

GLIDING = {"reduced_motion": "no-preference"}
PHONE = {"viewport": {"width": 390, "height": 664}}
TOUCH = {"has_touch": True, "is_mobile": True}
"""Only Chromium can be given these."""

in_both_browsers = pytest.mark.parametrize(
    "browser", ["chromium", pytest.param("firefox", marks=pytest.mark.slow)], indirect=True
)
always_in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def launch_browser(playwright, name):
    if name == "firefox":
        # This channel drives an ordinary Firefox, through WebDriver BiDi.
        path = shutil.which("firefox") or require_program("firefox-esr")
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    # The shell has no window to draw, and so takes about half the time of the whole browser.
    path = shutil.which("chromium-headless-shell") or require_program("chromium")
    return playwright.chromium.launch(executable_path=path, args=_CHROMIUM_FLAGS)


class Visitor:
    """One tab on the service at `url`, with a browser profile of its own unless `beside` another.

    As for a real player, replies take a while. The page sends some requests on a timer, so a test
    never takes the next request for its own: it looks at the page, or picks a request by its text.
    """

    def __init__(self, browser, url, beside=None, **options):
        if beside:
            self.context = beside.context
        else:
            self.context = browser.new_context(base_url=url, **{**_STILL_LAPTOP, **options})
            self.context.set_default_timeout(PATIENCE_MILLISECONDS)
            self.context.add_init_script(_DELAY_REPLIES)
        self.url, self.requests = url, []
        self._errors, self._refusals, self._expected_refusals = [], set(), set()
        self._open_tab()

    def _open_tab(self):
        self.page = self.context.new_page()
        self.page.on("console", self._log)
        self.page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("response", lambda reply: self._refusals.add(reply.status))

    def __getitem__(self, wanted):
        """A selector, or a selector and some text that the element has."""
        selector, text = wanted if isinstance(wanted, tuple) else (wanted, None)
        return self.page.locator(selector, has_text=text)

    def open(self, address=""):
        """Returns once the page has let go of any earlier game."""
        if address and self.page.url.startswith(f"{self.url}/#"):
            self.page.evaluate(_FOLLOW_LINK, address)
        else:
            self.page.goto(f"/{address}")
        return self

    def play(self, fields):
        """Opens a game of Klondike, and waits until its cards have landed."""
        return self.open(f"#v1/klondike?{fields}").wait_for_table()

    def wait_for_table(self):
        self["#klondike:not([inert], [hidden]) #board:has(.card)"].evaluate(_LANDING)
        return self

    def reload(self):
        self.page.reload()
        return self

    def come_back(self):
        """Closes the tab, and opens the site in a new one."""
        closing = self.page
        self._open_tab()
        closing.close()
        return self.open()

    def check_visit(self):
        """Fails if the page logged an error, was refused unexpectedly or called on another host."""
        assert not self._errors, self._errors
        assert {status for status in self._refusals if status >= 400} <= self._expected_refusals
        assert not [sent.url for sent in self.requests if not sent.url.startswith(f"{self.url}/")]

    def state(self):
        return self.page.evaluate("import('/static/js/state.js').then(({ state }) => state)")

    def sent_to(self, route):
        """The requests so far to a route such as `klondike/hint`."""
        return [request for request in self.requests if f"/v1/{route}" in request.url]

    def button(self, name):
        in_reach = self["dialog[open], body:not(:has(dialog[open]))"]
        return in_reach.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label).filter(visible=True).first

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def drop_file(self, name, text):
        self.page.evaluate(_DROP, [name, text])

    def alter(self, script):
        """Runs `script`, whose effects last until the page is loaded again."""
        self.page.evaluate(f"() => {{ {script} }}")
        return self

    def delay_replies(self, milliseconds):
        return self.alter(f"window.replyDelay = {milliseconds}")

    def has_played(self, moves):
        """`moves` are all of the line, as the address has them."""
        expect(self.page).to_have_url(re.compile(f"&moves={re.escape(moves)}$"))

    def card(self, card):
        return self[f".card[data-card='{card}']"]

    def pile(self, name):
        """Its face-up cards, the buried one first."""
        return self[f"[data-pile={name}] [data-card]"].evaluate_all(_FACE_UP)

    def sees_on(self, pile, card):
        expect(self[f"[data-pile={pile}] > :last-child"]).to_have_attribute("data-card", card)

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def new_game(self, source):
        self.button("New game").click()
        self.choose(source)

    def choose_rules(self, preset=None, draw=None):
        if preset:
            self["dialog[open] [name=preset]"].select_option(preset)
        if draw:
            self.choose(f"Draw {draw}")

    def start(self):
        self.button("Start").click()
        expect(self["#dealer"]).to_be_hidden()

    def hold(self, pattern, saying=""):
        """The requests that match wait in the list that is returned, until `continue_`d."""
        held = []

        def intercept(route):
            if saying in (route.request.post_data or ""):
                held.append(route)
            else:
                route.continue_()

        self.page.route(pattern, intercept)
        return held

    def until(self, condition):
        """Unlike a sleep, this lets the browser's events in."""
        for _ in range(PATIENCE_MILLISECONDS // 20):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"still false: {condition}")

    def expect_refusals(self, status):
        """Waits for a reply with that status, and allows any number of them."""
        self._expected_refusals.add(status)
        self.until(lambda: status in self._refusals)

    def _log(self, message):
        """Chromium itself logs each HTTP status of failure and each network error."""
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._errors.append(message.text)
