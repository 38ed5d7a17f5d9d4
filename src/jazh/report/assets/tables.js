// A table that is wider than its card says so.

const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.previousElementSibling.classList.toggle("shown", target.scrollWidth > target.clientWidth + 1);
  }
});
for (const table of document.querySelectorAll(".scroll")) widths.observe(table);
