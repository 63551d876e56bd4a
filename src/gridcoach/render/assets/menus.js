// A menu closes on Escape, and on a click anywhere but its own button.

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

addEventListener("click", ({ target }) => closeMenus(target.closest("summary")?.parentElement));
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
