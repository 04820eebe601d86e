// Keyboard and screen-reader access that the theme leaves out.
window.addEventListener("load", () => {
  const names = {
    ".search-button__button": "Search",
    ".theme-switch-button": "Switch between light and dark",
    ".primary-toggle": "Chapters",
    ".secondary-toggle": "On this page",
  };
  for (const [selector, name] of Object.entries(names)) {
    for (const button of document.querySelectorAll(selector)) button.setAttribute("aria-label", name);
  }
  // Docutils marks the bibliography as a list, and then gives it children that a list cannot have.
  document.querySelector(".citation-list")?.removeAttribute("role");
  // Whatever scrolls sideways must be able to take the focus, so that arrow keys move it.
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  const wide = "pre, div.math, .output, .pst-scrollable-table-container, mjx-container[display]";
  for (const box of document.querySelectorAll(wide)) watcher.observe(box);
});
