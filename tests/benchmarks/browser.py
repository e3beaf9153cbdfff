"""The table, in Chromium."""

import statistics

from tests.benchmarks.play import long_save
from tests.browsing import Tab, chromium, served

# From a click on the first choice that is wanted, to the frame after its answer is drawn.
CLICK = """async () => {
  const ways = [...document.querySelectorAll(".ways button:enabled")];
  const button = ways[Math.floor(Math.random() * ways.length)] ?? document.activeElement;
  const answered = new Promise((done) =>
    new MutationObserver(done).observe(document.body, { attributeFilter: ["data-version"] }));
  const start = performance.now();
  button.click();
  await answered;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
WATCH_FRAMES = """() => {
  window.gaps = [];
  let last = performance.now();
  const frame = () => {
    gaps.push(-last + (last = performance.now()));
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}"""


def panning(page):
    """The gaps between frames, over two drags across the map."""
    page.evaluate(WATCH_FRAMES)
    for start, end in (750, 50), (50, 750):
        page.mouse.move(start, 300), page.mouse.down()
        page.mouse.move(end, 350, steps=60), page.mouse.up()
    return page.evaluate("gaps.splice(0)")


def spread(times):
    return (
        f"median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f}"
    )


def table():
    with chromium() as browser:
        for size in "30x20", "100x100":
            for seat in (), ("--referee",):
                long_save(save := f"{size}{len(seat)}.db", 200, size, "[party]\nvitality = 900")
                with served(save, *seat) as links:
                    page = Tab(browser, links["url"]).page
                    clicks, near = [page.evaluate(CLICK) for _ in range(40)], panning(page)
                    page.click("text=Whole map")
                    page.wait_for_timeout(2000)
                    far = panning(page)
                    page.close()
                yield f"{size} {'Referee' if seat else 'solo'}: a click {spread(clicks)}"
                yield f"  a frame of panning {spread(near)}; zoomed out {spread(far)}"
