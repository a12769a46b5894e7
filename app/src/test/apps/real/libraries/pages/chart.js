import Chart from "chart.js/auto";

const canvas = document.getElementById("root").appendChild(document.createElement("canvas"));
window.chart = new Chart(canvas, {
  data: {
    labels: ["May", "June", "July"],
    datasets: [
      { type: "line", label: "Goal", data: [8, 9, 10], pointRadius: 6, pointBackgroundColor: "red" },
      { type: "bar", label: "Sold", data: [4, 7, 5] },
    ],
  },
  options: {
    animation: false,
    onClick: (_, [hit]) => (window.clicked = window.chart.data.labels[hit.index]),
  },
});
