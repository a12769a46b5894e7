import { getDocument, GlobalWorkerOptions, TextLayer } from "pdfjs-dist";
import worker from "pdfjs-dist/build/pdf.worker.mjs?url";
import "pdfjs-dist/web/pdf_viewer.css";

const page = (content) =>
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Contents ${content} 0 R /Resources << /Font << /F 7 0 R >> >> >>`;
const stream = (text) => `<< /Length ${text.length} >>\nstream\n${text}\nendstream`;
const objects = [
  "<< /Type /Catalog /Pages 2 0 R >>",
  "<< /Type /Pages /Kids [3 0 R 4 0 R] /Count 2 >>",
  page(5),
  page(6),
  ...["First page of the report", "Second page with totals"].map((words) =>
    stream(`BT /F 24 Tf 30 120 Td (${words}) Tj ET 0 0 1 rg 30 40 200 40 re f`),
  ),
  "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
];
const file = `%PDF-1.4\n${objects.map((body, i) => `${i + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n%%EOF`;

GlobalWorkerOptions.workerSrc = worker;
const pdf = await getDocument({ data: new TextEncoder().encode(file) }).promise;
document.getElementById("root").innerHTML =
  '<button>Next</button><div style="position:relative;--scale-factor:1"><canvas width=400 height=200></canvas><div class="textLayer"></div></div>';
async function show(number) {
  const shown = await pdf.getPage(number);
  const viewport = shown.getViewport({ scale: 1 });
  await shown.render({ canvasContext: document.querySelector("canvas").getContext("2d"), viewport }).promise;
  const container = document.querySelector(".textLayer");
  container.replaceChildren();
  await new TextLayer({ textContentSource: shown.streamTextContent(), container, viewport }).render();
  window.shown = number;
}
document.querySelector("button").onclick = () => show(2);
await show(1);
