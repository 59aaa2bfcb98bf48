"""The report in real Chromium, with the network off."""

from contextlib import contextmanager

import duckdb
import pytest

import oddsmith
from support.browser import chromium
from support.report import HOSTILE_COLUMN, HOSTILE_LEVELS, fit_models, hostile_loans


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    loans, db = hostile_loans(), folder / "book.duckdb"
    fit_models(loans, db)
    options = {"challengers": ["tree"], "period": "opened", "every": "quarter", "fn_cost": 5}
    path = oddsmith.report(loans, folder / "report.html", db=db, **options)
    return loans.assign(score=oddsmith.score(loans, db=db).score), db, path


@contextmanager
def opened(browser, path, width=1100, before=""):
    """Fails on any message in the console, and on any request but that for the file."""
    context = browser.new_context(offline=True, viewport={"width": width, "height": 800})
    page, faults, requests = context.new_page(), [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(before)
    page.goto(path.as_uri())
    if not before:
        page.wait_for_selector("body[data-drawn]", timeout=120_000)
    yield page
    context.close()
    assert faults == []
    assert requests == [path.as_uri()]


@pytest.fixture(scope="module")
def page(browser, book):
    with opened(browser, book[2]) as page:
        yield page


def drawn_charts(page):
    return page.locator(".chart:has(svg .role-mark > *)").count()


def test_every_chart_is_drawn(page):
    assert drawn_charts(page) == page.locator(".chart").count() > 30
    assert "NaN" not in page.inner_html("main")


def test_the_slider_shows_the_counts_that_sql_gives(page, book):
    held_out = book[0].query("part == 'test'")[["score", "bad"]]
    slider = page.locator("#slider")
    line = page.locator(".follows-slider .mark-rule.role-mark line").first
    last = int(slider.get_attribute("max"))
    cutoffs, places = [], []
    for move in ("Home", "ArrowRight", last // 3, last // 2, "ArrowLeft", "End"):
        slider.press(move) if isinstance(move, str) else slider.fill(str(move))
        shown = {
            output.get_attribute("data-reading"): output.inner_text()
            for output in page.locator("[data-reading]").all()
        }
        sql = """
            select
                count_if(score >= $1 and bad = 0), count_if(score < $1 and bad = 0),
                count_if(score >= $1 and bad = 1), count_if(score < $1 and bad = 1)
            from held_out"""
        tn, fp, fn, tp = duckdb.execute(sql, [int(shown["cutoff"])]).fetchall()[0]
        assert [shown[key] for key in ("tn", "fp", "fn", "tp")] == [
            f"{n:,}" for n in (tn, fp, fn, tp)
        ]
        assert shown["approval_rate"] == f"{(tn + fn) / len(held_out):.2%}"
        assert shown["bad_rate"] == (
            f"{-(-10_000 * fn // (tn + fn)) / 100:.2f}%" if tn + fn else "\N{EN DASH}"
        )
        assert float(shown["cost"]) == pytest.approx((5 * fn + fp) / len(held_out), rel=1e-3)
        cutoffs.append(int(shown["cutoff"]))
        places.append(line.get_attribute("transform"))
    assert (cutoffs[0], cutoffs[-1]) == (held_out.score.min(), held_out.score.max() + 1)
    assert len(set(cutoffs)) == len(set(places)) == 6


def test_hostile_names_stay_text(page):
    bins = page.locator("article:has(h4:text-is('purpose')) td.text").all_text_contents()
    assert set(HOSTILE_LEVELS) <= {level for label in bins for level in label.split(" | ")}
    assert HOSTILE_COLUMN in page.locator("h4").all_text_contents()
    bars = page.locator("figure:has(b:text-is('purpose'))")
    labels = {text.rstrip("\u200b") for text in bars.locator("svg text").all_text_contents()}
    assert {"<b>", "{{ x }}", "back\\slash", "constructor", "__proto__"} <= labels

    for bar in bars.locator(".mark-rect path").all():
        bar.hover(force=True)
        assert page.locator("#vg-tooltip-element :is(img, b)").count() == 0
    assert page.locator("#vg-tooltip-element").inner_text().startswith("Level")
    assert page.locator("main :is(img, i, u)").count() == 0
    assert page.evaluate("window.hacked") is None


def test_a_narrow_screen_needs_no_sideways_scrolling(browser, book):
    with opened(browser, book[2], width=360) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        cut = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert page.locator(".scroll").evaluate_all(cut) == 0
        assert page.locator(".outline li").first.inner_text().startswith("All rows")


@pytest.mark.parametrize(("goal", "percent"), [("approval_rate", 70), ("bad_rate", 12)])
def test_a_typed_target_gives_the_cutoff_of_strategy(page, book, goal, percent):
    page.locator(f"[data-target={goal}]").fill(str(percent))
    solved = oddsmith.strategy(book[0], sample="held-out", db=book[1], **{goal: percent / 100})
    assert int(page.locator("[data-reading=cutoff]").inner_text()) == solved.cutoff[0]


def test_navigation_stays_in_reach_and_charts_keep_their_titles(page):
    page.locator("footer").scroll_into_view_if_needed()
    assert page.locator("nav").bounding_box()["y"] == 0
    assert page.get_by_role("img", name="Chart: ROC curve").count() == 1


def test_printing_draws_the_charts_that_are_still_waiting(browser, book, tmp_path):
    path = oddsmith.report(out=tmp_path / "lasso.html", name="lasso", db=book[1])
    count = "document.querySelectorAll('.chart svg .role-mark > *:first-child').length"
    before = f"""
        window.setTimeout = () => {{}};
        addEventListener('afterprint', () => {{ window.printed = {count} }});"""
    with opened(browser, path, before=before) as page:
        assert drawn_charts(page) <= 1
        assert page.pdf().startswith(b"%PDF")
        assert drawn_charts(page) == page.locator(".chart").count() > 5
        assert page.evaluate("window.printed") == page.evaluate(count)
