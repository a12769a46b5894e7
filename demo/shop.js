/** @type {[name: string, note: string, price: number, leaf: string, wall: string][]} */
const PLANTS = [
  ["Monstera", "Bright shade, weekly water", 34, "#2f7d52", "#e6efe4"],
  ["Snake plant", "Any corner, rarely water", 22, "#5f8f3e", "#f3eddc"],
  ["Boston fern", "Loves a steamy bathroom", 18, "#3f9a63", "#e1eef0"],
  ["Rubber plant", "Tall, glossy and calm", 41, "#1f5a45", "#f4e6de"],
  ["Calathea", "Folds its leaves at night", 27, "#4b7f6b", "#ece6f1"],
  ["Aloe", "Full sun, little else", 14, "#76a879", "#f5f0d8"],
  ["Pothos", "Trails from any shelf", 16, "#5aa046", "#e4ecf5"],
  ["Olive tree", "For the sunniest window", 58, "#7c8f5a", "#efe9e1"],
];

/** @type {Map<string, number>} */
const cart = new Map();

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} leaf @param {string} wall @param {number} count */
function drawing(leaf, wall, count) {
  const leaves = Array.from(
    { length: count },
    (_, i) =>
      `<path d="M100 108C${78 + count} 80 ${80 + count} 46 100 22C${120 - count} 46 ${122 - count} 80 100 108" fill="${leaf}" opacity="${i % 2 ? 0.75 : 1}" transform="rotate(${(i / (count - 1) - 0.5) * 120} 100 108)"/>`,
  );
  return `<svg viewBox="0 0 200 150" style="background:${wall}" aria-hidden="true">${leaves.join("")}<path d="M76 104h48l-6 36H82z" fill="#c4764f"/></svg>`;
}

function render() {
  const count = [...cart.values()].reduce((sum, each) => sum + each, 0);
  const chosen = PLANTS.filter(([name]) => cart.has(name)).map(([name, , price]) => ({
    name,
    quantity: cart.get(name) ?? 0,
    price,
  }));
  part("#open-cart").textContent = `Cart: ${count} item${count === 1 ? "" : "s"}`;
  part("tbody").innerHTML = chosen
    .map(
      ({ name, quantity, price }) =>
        `<tr><td>${name}<td>${quantity}<td>$${price * quantity}<td><button class="quiet" data-remove="${name}" aria-label="Remove ${name}">Remove</button>`,
    )
    .join("");
  part("#total").textContent =
    `Total: $${chosen.reduce((sum, { quantity, price }) => sum + price * quantity, 0)}`;
  part("#pay").toggleAttribute("disabled", count === 0);
  for (const view of document.querySelectorAll("main"))
    view.hidden = `#${view.id}` !== (location.hash || "#plants");
}

part(".grid").innerHTML = PLANTS.map(
  (
    [name, note, price, leaf, wall],
    i,
  ) => `<article class="card">${drawing(leaf, wall, 5 + (i % 4) * 2)}<h2>${name}</h2><p>${note}</p>
  <div class="spread"><b>$${price}</b><button data-add="${name}" aria-label="Add ${name} to cart">Add to cart</button></div></article>`,
).join("");

let toast = 0;
document.addEventListener("click", (event) => {
  const { add, remove } = /** @type {HTMLElement} */ (event.target).dataset;
  if (remove) cart.delete(remove);
  if (add) {
    cart.set(add, (cart.get(add) ?? 0) + 1);
    part(".toast").textContent = `${add} is in your cart`;
    clearTimeout(toast);
    toast = setTimeout(() => part(".toast").replaceChildren(), 2500);
  }
  if (add || remove) render();
});
part("#open-cart").addEventListener("click", () => {
  location.hash = "#cart";
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const order = new FormData(/** @type {HTMLFormElement} */ (event.target));
  part("#thanks p").textContent =
    `Your order is placed, ${order.get("name")}. ${part("#total").textContent}. Delivery: ${order.get("delivery")}.`;
  cart.clear();
  location.hash = "#thanks";
});
window.addEventListener("hashchange", render);
render();
