import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from report.finished_run import AWKWARD, AWKWARD_NAME

from jazh.files import read_lines

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(chromium, full_run):
    """The open report. Whatever a test does, the page must log nothing, and ask only for its own files."""
    page, address, events = chromium.new_page(), (full_run / "report.html").as_uri(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", events.append)
    page.goto(f"{address}?a=unseg.eflomal&b=preseg.eflomal")
    expect(page.locator("#status")).to_have_text("1–10 of 100")
    yield page
    page.close()
    assert {str(event).partition("?")[0] for event in events} <= {
        address,
        address.replace(".html", ".training.js"),
    }


def outputs(page, side):
    return page.locator(f"#rows li > p:nth-of-type({3 + side})")


def test_corpus_text_is_shown_as_typed_in_its_language(page):
    assert page.locator("#rows .source").all_text_contents()[:4] == [f"{text}本を" for text in AWKWARD]
    assert page.locator("#rows .reference").all_text_contents()[:4] == [f"{text}书" for text in AWKWARD]
    assert (
        page.locator("#rows .source:lang(ja)").count()
        == page.locator("#rows .reference:lang(zh)").count()
        == 10
    )
    assert page.locator("#rows .source").nth(2).locator("span").count() == 5
    for place in ["#table-scores tbody", "#plot-scores svg", "#system-a"]:
        expect(page.locator(place)).to_contain_text(AWKWARD_NAME)


def test_switching_systems_searching_and_sorting(page, full_run):
    page.select_option("#system-a", label="best")
    page.select_option("#system-b", label="preseg.anymalign")
    lines = [read_lines(full_run / f"systems/{name}/test.txt") for name in ["best", "preseg.anymalign"]]
    for side in (0, 1):
        expect(outputs(page, side)).to_have_text(lines[side][:10])
    expect(page.locator("#comparison")).to_contain_text("better")
    page.click("#next")
    expect(outputs(page, 0)).to_have_text(lines[0][10:20])

    found = sum("コーヒー" in line for line in read_lines(full_run / "corpus/test.ja"))
    page.fill("#search", "ｺｰﾋｰ")
    expect(page.locator("#status")).to_have_text(f"1–10 of {found}")
    for order in "ab":
        page.select_option("#sort", order)
        scores = [float(text.split()[-1]) for text in page.locator("#rows small[title]").all_text_contents()]
        gaps = [a - b for a, b in zip(scores[::2], scores[1::2], strict=True)]
        assert gaps == pytest.approx(sorted(gaps, reverse=order == "a")) and gaps[0] != gaps[-1]
    page.fill("#search", "nowhere")
    expect(page.locator("#status")).to_have_text("No sentence matches.")


def test_differences_faults_and_ngrams(page):
    page.select_option("#system-a", label="floor: copy")
    page.select_option("#filter", "Leftover kana")
    page.check("#missing")
    expect(outputs(page, 0).first.locator("ins")).to_have_text(["本", "を"])
    expect(outputs(page, 0).first.locator("del")).to_have_text(["书"])
    page.click("#ngrams summary")
    won = page.locator("#ngrams .grid > div").last.locator("button span").first
    won.click()
    expect(page.locator("#search")).to_have_value(won.text_content())


def test_a_phrase_shows_its_source_scores_and_examples(page, full_run):
    page.select_option("#system-a", label="best")
    expect(page.locator("#rows small[title=best]")).to_have_count(10)
    scores = json.loads(read_lines(full_run / "systems/best/test.jsonl")[2])["phrases"][1]["scores"]
    outputs(page, 0).nth(2).locator(".phrase").last.hover()
    expect(page.locator("#rows .source .active")).to_have_text(["本", "を"])
    expect(page.locator("#phrase")).to_contain_text(f"p(t|s){scores[2]:.3g}")
    expect(page.locator("#phrase p").first.locator("mark")).to_have_text(["本を", "书"])
    outputs(page, 0).nth(2).press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#phrase h4")).to_have_text(f"{AWKWARD[2]} → {AWKWARD[2]}")
    page.keyboard.press("Escape")
    expect(page.locator("#phrase")).to_be_hidden()


@pytest.mark.parametrize(
    ("button", "wanted"),
    [("#download", {"'=1+1本を", f"{AWKWARD[3]}书"}), ("[download='scores.tsv']", {f"'{AWKWARD_NAME}"})],
)
def test_formulas_stay_text_in_downloads(page, button, wanted):
    with page.expect_download() as started:
        page.click(button)
    assert wanted <= {
        cell for row in csv.reader(read_lines(started.value.path()), delimiter="\t") for cell in row
    }


def test_the_keyboard_reaches_every_control_and_a_phone_fits_the_page(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("addEventListener('focusin', (event) => event.target.dataset.reached = 1)")
    controls = page.locator("a, button, select, input, summary, .output, .scroll, pre")
    for _ in range(controls.count()):
        page.keyboard.press("Tab")
    assert controls.count() == page.locator("[data-reached]").count()


def test_the_view_survives_a_reload_and_going_back(page):
    def view():
        return [page.input_value(f"#{name}") for name in ("system-a", "system-b", "sort", "search")]

    page.select_option("#system-a", label="best")
    page.select_option("#sort", "longest")
    page.fill("#search", "を")
    page.click("#next-below")
    expect(page.locator("#status-below")).to_contain_text("11–20")
    chosen, shown = view(), page.locator("#rows").text_content()
    page.reload()
    expect(page.locator("#rows")).to_have_text(shown)
    page.locator(".finding a").first.click()
    expect(page.locator("#status")).to_have_text("1–10 of 100")
    assert page.locator("#controls .system option:checked").all_text_contents() == ["whole", "best"]
    page.go_back()
    expect(page.locator("#rows")).to_have_text(shown)
    assert view() == chosen


def test_a_comparison_has_one_verdict_in_the_answer_and_in_the_browser(page):
    for claim in page.locator(".finding li:has(a)").all()[::3]:
        figures = re.match(r".*?p [<=] \d\.\d+", claim.locator("small").text_content())[0]
        outcome = claim.get_attribute("class")
        claim.locator("a").click()
        expect(page.locator("#comparison")).to_contain_text(figures)
        words = {"same": "no difference larger", "open": "too little data"}.get(outcome, outcome)
        expect(page.locator("#comparison")).to_contain_text(words)


def test_a_search_is_highlighted_and_saved_with_chrf(page):
    page.fill("#search", "ｺｰﾋｰ")
    expect(page.locator("#rows .source").first.locator("mark").first).to_have_text("コ")
    with page.expect_download() as started:
        page.click("#download")
    header, first, *_ = csv.reader(read_lines(started.value.path()), delimiter="\t")
    assert header[-1].startswith("chrF") and "コーヒー" in first[1] and 0 <= float(first[-1]) <= 100


def test_only_dropped_text_is_an_empty_phrase(page, full_run):
    page.select_option("#system-a", label="preseg.anymalign")
    expect(page.locator("#rows small[title='preseg.anymalign']")).to_have_count(10)
    lines = read_lines(full_run / "systems/preseg.anymalign/test.jsonl")[:10]
    dropped = [
        phrase for line in lines for phrase in json.loads(line)["phrases"] if len(set(phrase["target"])) == 1
    ]
    empty = outputs(page, 0).locator(".phrase:empty")
    expect(empty).to_have_count(len(dropped))
    empty.first.click()
    expect(page.locator("#phrase")).to_contain_text("this text was dropped")


def test_on_a_phone_a_card_is_on_screen_and_stays_until_dismissed(page):
    page.set_viewport_size({"width": 390, "height": 700})
    for phrase in (
        outputs(page, 0).nth(5).locator(".phrase").last,
        outputs(page, 1).nth(9).locator(".phrase").first,
    ):
        phrase.click()
        page.mouse.move(1, 350)
        page.wait_for_timeout(400)
        box = page.locator("#phrase").bounding_box()
        assert (
            min(box["x"], box["y"]) >= 0
            and box["x"] + box["width"] <= 390
            and box["y"] + box["height"] <= 700
        )
        page.locator("#phrase h4").click(click_count=3)
        assert "→" in page.evaluate("`${getSelection()}`")
        page.keyboard.press("Escape")


def test_on_a_phone_sections_plots_and_wide_tables_can_be_read(page):
    page.set_viewport_size({"width": 390, "height": 700})
    assert all(
        link.bounding_box()["x"] + link.bounding_box()["width"] <= 390 for link in page.locator("nav a").all()
    )
    expect(page.locator("#table-scores .shown")).to_be_visible()
    heights = page.locator("#plot-scores svg text").evaluate_all(
        "all => all.map(text => text.getBoundingClientRect().height)"
    )
    assert min(heights) >= 12


def test_no_table_is_cut_off_in_print(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})  # A4 within its margins
    assert (
        page.locator("table:visible").evaluate_all(
            "all => Math.max(...all.map(t => t.getBoundingClientRect().right))"
        )
        <= 700
    )
    expect(page.locator("#table-scores")).to_contain_text("RIBES")


def test_a_mailed_page_works_without_the_training_text(chromium, full_run, tmp_path):
    with chromium.new_page() as page:
        page.goto(Path(shutil.copy(full_run / "report.html", tmp_path)).as_uri())
        page.select_option("#system-b", label="floor: memory")
        expect(page.locator("#comparison")).to_contain_text("which this copy of the page does not have")
        page.select_option("#system-a", label="best")
        outputs = page.locator("#rows li > p:nth-of-type(3)")
        outputs.nth(2).locator(".phrase").last.click()
        expect(page.locator("#phrase")).to_contain_text("no training text beside it")


def test_a_system_with_no_phrases_is_shown(page, full_run):
    page.select_option("#system-a", label="whole")
    expect(outputs(page, 0)).to_have_text(read_lines(full_run / "systems/whole/test.txt")[:10])
    assert outputs(page, 0).locator(".phrase").count() == 0
