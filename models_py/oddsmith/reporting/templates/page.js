// Draws the charts and works the slider. Every figure was computed before the page was written.
const parsed = (element) => JSON.parse(element.textContent);
const config = parsed(document.getElementById("chart-config"));
const charts = [...document.querySelectorAll(".chart")];
const specs = new Map(charts.map((chart) => [chart, parsed(chart.firstElementChild)]));
const waiting = new Set(charts);
const views = new Map();
const slider = document.getElementById("slider");
const sweep = slider && parsed(document.getElementById("sweep"));
const followsSlider = (chart) => chart.closest(".follows-slider");
// A chart's width includes its axes and the padding, and its height does not.
const autosize = { type: "fit-x", contains: "padding" };

async function draw(chart) {
  if (!waiting.delete(chart)) return;
  const spec = { ...specs.get(chart), width: chart.clientWidth, autosize, config };
  if (followsSlider(chart)) spec.params = [{ name: "chosen", value: sweep.cutoffs[slider.value] }];
  views.get(chart)?.finalize();
  const options = { mode: "vega-lite", renderer: "svg", actions: false };
  views.set(chart, (await vegaEmbed(chart, spec, options)).view);
  chart.dataset.width = spec.width;
}

// Charts in sight come first. The rest follow one at a time, so that the page stays responsive.
async function drawAll() {
  const distance = (chart) => Math.abs(chart.getBoundingClientRect().top - innerHeight / 2);
  while (waiting.size) {
    const nearest = [...waiting].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    await draw(nearest).catch(console.error);
    await new Promise((resolve) => setTimeout(resolve));
  }
  document.body.dataset.drawn = "";
}

addEventListener("beforeprint", () => [...waiting].forEach(draw));

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => {
    const stale = charts.filter((chart) => Math.abs(chart.dataset.width - chart.clientWidth) > 4);
    stale.forEach((chart) => waiting.add(chart));
    drawAll();
  }, 200);
});

function showCutoff() {
  const readings = sweep.readings[slider.value];
  slider.setAttribute("aria-valuetext", readings.cutoff);
  for (const output of document.querySelectorAll("[data-reading]")) {
    output.textContent = readings[output.dataset.reading];
  }
  for (const chart of charts.filter(followsSlider)) {
    views.get(chart)?.signal("chosen", sweep.cutoffs[slider.value]).runAsync();
  }
}

if (slider) {
  slider.addEventListener("input", showCutoff);
  showCutoff();
}
drawAll();
