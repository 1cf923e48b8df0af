import pypdfium2
from playwright.sync_api import expect

from tests import texts

ARABIC = (
    "تزرع المدينة أشجارا كثيرة في الشوارع لأن الظل يخفف حرارة الصيف عن الناس الذين يمشون إلى أعمالهم كل صباح."
)


def test_the_demo_tells_its_essays_apart(teacher):
    def shares(name):
        cells = teacher.page.get_by_role("row", name=f"Student {name}").locator(".share").all_inner_texts()
        return [int(cell.strip("<%\n ")) > 25 for cell in cells]

    found = {name: shares(name) for name in ("Birch", "Cedar", "Damson", "Elder", "Fir", "Hazel", "Juniper")}
    copied, colluded, honest = [True, False], [False, True], [False, False]
    assert list(found.values()) == [copied, copied, colluded, colluded, honest, honest, honest]


def test_clicking_a_match_shows_its_source_level_with_it_and_they_scroll_together(teacher):
    page = teacher.page
    page.set_viewport_size({"width": 1100, "height": 640})
    teacher.follow("Student Alder")
    page.locator("#essay mark", has_text="bathtub").click()
    expect(page.locator("#evidence h2")).to_contain_text("The Street Tree Handbook")
    expect(page.locator("#evidence mark.shared", has_text="bathtub")).to_be_visible()
    before = page.locator(".source-text").evaluate("pane => pane.scrollTop")
    page.mouse.wheel(0, -80)
    page.wait_for_function("top => document.querySelector('.source-text').scrollTop < top", arg=before)
    teacher.check_accessibility()


def test_the_keyboard_steps_through_the_matches_that_the_filters_leave(teacher):
    page = teacher.page
    teacher.follow("Student Alder")
    page.keyboard.press("j")
    expect(page.locator("#position")).to_contain_text("1 of")
    page.keyboard.press("j")
    page.keyboard.press("k")
    expect(page.locator("#evidence")).to_contain_text("Brick, concrete")
    page.keyboard.press("Escape")
    expect(page.locator("#overview")).to_be_visible()
    page.get_by_label("Kind of match").select_option("lightly edited")
    expect(page.locator("#essay .badge.match:visible")).to_have_count(1)
    teacher.press("Next →")
    expect(page.locator("#evidence h2")).to_contain_text("Rain on Hard Ground")


def test_tab_reaches_every_control(teacher):
    controls = "a[href]:not([tabindex='-1']), button, summary, select, textarea, input:not([type=hidden])"
    for link in ("Submissions", "Student Alder"):
        teacher.follow(link)
        page = teacher.page
        page.evaluate("addEventListener('focusin', event => event.target.dataset.reached = 'yes')")
        for _ in range(page.locator(controls).count() + 5):
            page.keyboard.press("Tab")
        unreached = "all => all.filter(e => e.checkVisibility() && !e.dataset.reached).map(e => e.outerHTML)"
        assert page.locator(controls).evaluate_all(unreached) == []


def test_sources_and_kinds_differ_by_more_than_colour(teacher):
    teacher.follow("Student Alder")
    page = teacher.page
    underline = "mark => getComputedStyle(mark).textDecorationStyle"
    kinds = [
        page.locator(f"#essay mark.{kind}").first.evaluate(underline)
        for kind in ("verbatim", "edited", "paraphrase")
    ]
    assert len(set(kinds)) == 3
    drawn = "all => [...new Set(all.map(badge => getComputedStyle(badge, '::before').content))].sort()"
    assert page.locator("#essay .badge.match").evaluate_all(drawn) == page.locator(
        ".sources .badge"
    ).evaluate_all(drawn)


def test_the_essay_is_selectable_text_without_its_badges(teacher):
    teacher.follow("Student Birch")
    selected = teacher.page.evaluate("getSelection().selectAllChildren(essay), getSelection().toString()")
    assert selected.split() == texts.COPIES_SHADE.split()


def test_dismissing_a_source_and_undoing_it(teacher):
    teacher.follow("Student Cedar")
    before = teacher.page.locator("#similarity").inner_text()
    teacher.follow("The Street Tree Handbook")
    teacher.fill({"Why it should not count": "Set reading"})
    teacher.press("Dismiss source")
    expect(teacher.page.locator("#similarity")).to_have_text("0%")
    teacher.check_accessibility()
    teacher.press("Undo")
    expect(teacher.page.locator("#similarity")).to_have_text(before)


def test_saving_the_settings_untouched_changes_no_report(teacher):
    before = teacher.page.locator("#submissions").inner_text()
    teacher.follow("Settings")
    for left_out in ("Quotations that are cited", "The bibliography", "The prompt or template"):
        expect(teacher.page.get_by_label(left_out)).to_be_checked()
    teacher.press("Save")
    assert teacher.page.locator("#submissions").inner_text() == before


def test_printing_keeps_the_essay_and_sources_and_drops_the_controls(teacher):
    teacher.follow("Student Alder")
    teacher.page.keyboard.press("j")
    expect(teacher.page.locator("#evidence")).to_be_visible()
    printed = " ".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(teacher.page.pdf())
    )
    for kept in ("Similarity to sources", "Rain on Hard Ground", "What was searched", "Station Road"):
        assert kept in printed
    assert "Sign out" not in printed
    assert "Previous" not in printed


def test_a_dropped_right_to_left_essay_is_checked_and_laid_out_from_the_right(sign_in):
    user = sign_in("teacher")
    transfer = user.page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'مقال.txt')); return t; }",
        ARABIC,
    )
    user.page.locator(".dropzone").dispatch_event("drop", {"dataTransfer": transfer})
    expect(user.page.locator("#essay p")).to_have_css("direction", "rtl")
    user.check_accessibility()


def test_a_folder_is_previewed_with_its_paths(teacher, tmp_path):
    (tmp_path / "class" / "Student Fir").mkdir(parents=True)
    (tmp_path / "class" / "Student Fir" / "second try.txt").write_text(texts.HONEST[0])
    (tmp_path / "class" / "Student Hazel.txt").write_text(texts.HONEST[1])
    teacher.page.get_by_label("Choose a folder").set_input_files(tmp_path / "class")
    expect(teacher.page.locator("option:checked")).to_have_text(["Student Fir", "Student Hazel"])
    teacher.press("Discard")


def test_the_remaining_pages_have_no_serious_accessibility_finding(sign_in, teacher, tmp_path):
    teacher.follow("Student Alder")
    report = teacher.page.url
    teacher.unfold("Download")
    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("link", name="Report as one HTML file").click()
    download.value.save_as(tmp_path / "report.html")
    authors = report.replace("/reports/", "/submissions/") + "authors/"
    for url in (f"{report}matches/1/", authors, f"{report}nowhere", (tmp_path / "report.html").as_uri()):
        teacher.page.goto(url)
        teacher.check_accessibility()

    administrator = sign_in("administrator")
    for links in (
        ["Audit log"],
        ["People", "Demo Teacher"],
        ["Collections", "Demo library", "Shade and the City"],
        ["Collections", "Demo library", "Settings"],
        ["Courses", "Academic Writing", "Teachers"],
        ["Courses", "Academic Writing", "Settings"],
        ["Courses", "Essay: trees", "Settings"],
        ["Demo Administrator"],
    ):
        for link in links:
            administrator.follow(link)
        administrator.check_accessibility()
    administrator.press("Sign out")
    administrator.check_accessibility()
