const form = document.forms[0];

function render() {
  const signedIn = document.cookie.includes("grower=1");
  for (const id of ["signin", "dashboard", "out"])
    document.getElementById(id)?.toggleAttribute("hidden", (id === "signin") === signedIn);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const given = new FormData(form);
  const right = given.get("email") === "grower@example.com" && given.get("password") === "greenhouse";
  if (right) document.cookie = "grower=1; max-age=86400";
  form.querySelector(".problem")?.replaceChildren(right ? "" : "That email and password do not match.");
  render();
});
document.getElementById("out")?.addEventListener("click", () => {
  document.cookie = "grower=; max-age=0";
  form.reset();
  render();
});
render();
