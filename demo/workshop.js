const booking = document.forms[0];
const phone = /** @type {HTMLInputElement} */ (booking.elements.namedItem("phone"));

phone.addEventListener("input", () => {
  phone.value = phone.value.replace(/\D/g, "");
});
booking.addEventListener("submit", (event) => {
  event.preventDefault();
  const given = new FormData(booking);
  const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
  status.textContent = `Booked: ${given.get("workshop")} on ${given.get("day")} for ${given.get("name")}.`;
  status.hidden = false;
  booking.hidden = true;
});
