import { UserManager } from "oidc-client-ts";

const here = location.origin + location.pathname;
const manager = new UserManager({
  authority: await (await fetch("/issuer")).text(),
  client_id: "shop",
  redirect_uri: here,
});
const root = document.getElementById("root");
if (location.search.includes("code=")) {
  window.user = await manager.signinCallback();
  root.textContent = `Signed in as ${window.user.profile.sub}`;
} else {
  root.innerHTML = "<button>Sign in</button>";
  root.firstChild.onclick = () => manager.signinRedirect();
}
