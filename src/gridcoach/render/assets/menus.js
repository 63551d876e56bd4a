// A menu closes on Escape, and on a click anywhere but its own button. It never runs off the side.

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

function keepInSight(menu) {
  const [list, gap] = [menu.lastElementChild, 4];
  list.style.translate = "";
  // Measured from the body, since a list that juts out widens a phone's viewport.
  const [{ left, right }, edge] = [list.getBoundingClientRect(), document.body.getBoundingClientRect()];
  list.style.translate = `${Math.max(edge.left + gap - left, Math.min(0, edge.right - gap - right))}px`;
}

addEventListener("toggle", ({ target }) => target.matches(".menu[open]") && keepInSight(target), true);
addEventListener("click", ({ target }) => closeMenus(target.closest("summary")?.parentElement));
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
