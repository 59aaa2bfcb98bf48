// Draws the charts and works the slider. Every figure was computed before the page was written.
const parsed = (element) => JSON.parse(element.textContent);
const config = parsed(document.getElementById("chart-config"));
const charts = [...document.querySelectorAll(".chart")];
const specs = new Map(charts.map((chart) => [chart, parsed(chart.firstElementChild)]));
const titles = new Map(charts.map((chart) => [chart, chart.ariaLabel]));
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
  // Vega gives every chart the same label.
  chart.role = "img";
  chart.ariaLabel = titles.get(chart);
  chart.removeAttribute("aria-roledescription");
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

// A table that is too wide shows each row as a block, so that no number is cut off.
function fitTables() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.classList.remove("stacked");
    if (box.scrollWidth <= box.clientWidth) continue;
    const headings = [...box.querySelectorAll("th")].map((heading) => heading.textContent);
    for (const cell of box.querySelectorAll("td")) cell.dataset.label = headings[cell.cellIndex];
    box.classList.add("stacked");
  }
}

let resizing;
addEventListener("resize", () => {
  fitTables();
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

// As `oddsmith strategy` does: the strictest cutoff that approves enough, or the most lenient that
// is safe enough. The rates are unrounded, and the cutoffs rise.
function meetTarget({ target: input }) {
  const [rates, goal] = [sweep[input.dataset.target], input.valueAsNumber / 100];
  const place = input.dataset.target === "approval_rate"
    ? rates.findLastIndex((rate) => rate > 0 && rate >= goal - 1e-12)
    : rates.findIndex((rate) => rate !== null && rate <= goal + 1e-12);
  clearTargets(input);
  if (place >= 0) slider.value = place;
  else if (input.value) document.getElementById("unmet").textContent = "No cutoff meets that.";
  showCutoff();
}

function clearTargets(kept) {
  document.getElementById("unmet").textContent = "";
  for (const input of targets) if (input !== kept) input.value = "";
}

const targets = document.querySelectorAll("[data-target]");
if (slider) {
  targets.forEach((input) => input.addEventListener("input", meetTarget));
  slider.addEventListener("input", clearTargets);
  slider.addEventListener("input", showCutoff);
  showCutoff();
}
fitTables();
drawAll();
