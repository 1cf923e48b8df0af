"""Someone at a browser, who finds things by their visible names."""

from axe_playwright_python.sync_playwright import Axe


class User:
    def __init__(self, context, url):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: "Content Security Policy" in m.text and self.errors.append(m.text))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_load_state()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.page.wait_for_load_state()

    def unfold(self, name):
        self.page.locator("summary", has_text=name).first.click()

    def fill(self, fields):
        for label, value in fields.items():
            self.page.get_by_label(label).first.fill(value)

    def choose(self, files, label="Choose files"):
        entries = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        self.page.get_by_label(label).set_input_files(entries)

    def sign_in(self, email, password):
        self.fill({"E-mail address": email, "Password": password})
        self.press("Sign in")

    def check_accessibility(self):
        violations = Axe().run(self.page).response["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], self.page.url

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
