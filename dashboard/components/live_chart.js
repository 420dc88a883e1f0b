// Plotly comes from the installed Python package, by a route that server.py adds.
const plotly = (window.appealcastPlotly ??= new Promise((resolve, reject) => {
  const script = Object.assign(document.createElement("script"), { src: "vendor/plotly.min.js" });
  script.onload = () => resolve(window.Plotly);
  script.onerror = reject;
  document.head.append(script);
}));

export default function ({ data, parentElement }) {
  const chart = (parentElement.liveChart ??= parentElement.appendChild(document.createElement("div")));
  if (!data.figure) return;
  chart.className = "live-chart";
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", data.description);
  const figure = JSON.parse(data.figure);
  chart.style.height = `${figure.layout.height}px`;
  plotly.then((Plotly) =>
    Plotly.react(chart, figure.data, figure.layout, { displayModeBar: false, responsive: true }),
  );
}
