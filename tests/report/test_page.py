import csv
import json
import shutil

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
    """The open report. Whatever a test does, the page must ask for nothing and log nothing."""
    page, address, events = chromium.new_page(), (full_run / "report.html").as_uri(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", events.append)
    page.goto(address)
    expect(page.locator("#status")).to_have_text("1–10 of 100")
    yield page
    page.close()
    assert events == [address]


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
    expect(page.locator("#duel")).to_contain_text("better")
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
