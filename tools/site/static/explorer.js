// Draws a figure with sliders. Every curve and sentence was computed when the book was built;
// this only looks up the state that the sliders point to.
(() => {
  const SVG = new Set(["svg", "path", "line"]);

  function add(parent, tag, attributes = {}, text = "") {
    const node = SVG.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.textContent = text;
    return parent.appendChild(node);
  }

  function addChart(root, { x, y }) {
    const chart = add(root, "div", { class: "chart", role: "img" });
    add(chart, "div", { class: "y-label" }, y.label);
    const area = add(chart, "div", { class: "area" });
    for (const [at, text] of y.ticks) {
      add(add(area, "div", { class: "y-tick", style: `bottom:${at}%` }), "span", {}, text);
    }
    for (const [at, text] of x.ticks) add(area, "div", { class: "x-tick", style: `left:${at}%` }, text);
    const plot = add(area, "svg", { viewBox: "0 -8 1000 1016", preserveAspectRatio: "none" });
    add(chart, "div", { class: "x-label" }, x.label);
    return { chart, plot, legend: add(chart, "div", { class: "key" }) };
  }

  function addSlider(root, id, { label, values, start }) {
    const row = add(root, "div", { class: "slider" });
    add(row, "label", { for: id }, label);
    const shown = add(row, "span", { "aria-hidden": "true" });
    const input = add(row, "input", { id, type: "range", max: values.length - 1, value: start, autocomplete: "off" });
    return { input, shown, values };
  }

  for (const root of document.querySelectorAll(".explorer")) {
    const data = JSON.parse(root.firstElementChild.textContent);
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", data.title);
    add(root, "p", { class: "title" }, data.title);
    const { chart, plot, legend } = addChart(root, data);
    const sliders = data.sliders.map((slider, i) => addSlider(root, `${root.id}-${i}`, slider));
    const result = add(root, "p", { class: "result", role: "status" });

    function draw() {
      let index = 0;
      for (const { input, shown, values } of sliders) {
        index = index * values.length + input.valueAsNumber;
        shown.textContent = values[input.valueAsNumber];
        input.setAttribute("aria-valuetext", shown.textContent);
      }
      const [sentence, shapes] = data.states[index];
      result.textContent = sentence;
      plot.replaceChildren();
      legend.replaceChildren();
      for (const [kind, label, d] of shapes.map((shape) => data.shapes[shape])) {
        add(plot, "path", { class: kind, d });
        const entry = add(legend, "span");
        const sample = kind === "dots" ? "M12 6h0" : "M0 6h24";
        add(add(entry, "svg", { width: 24, height: 12 }), "path", { class: kind, d: sample });
        entry.append(label);
      }
      chart.setAttribute("aria-label", `${data.y.label}, against ${data.x.label}. The sentence below the sliders gives the result.`);
    }

    root.addEventListener("input", draw);
    draw();
    root.hidden = false;
  }
})();
