// Sorts the roster's heat map. The page that `flyer report --all` writes has a copy of this inside it.

/** @param {HTMLElement} a @param {HTMLElement} b */
function compare(a, b) {
  const [x = "", y = ""] = [a.dataset.value, b.dataset.value];
  return a.tagName === "TH" ? y.localeCompare(x) : Number(x) - Number(y);
}

/**
 * A column's heading sorts the rows, and a row's heading sorts the Defenders.
 * @param {HTMLTableElement} table
 */
export function sortable(table) {
  const fixed = 1 + table.querySelectorAll("thead .mean").length;
  for (const heading of table.querySelectorAll("th")) {
    heading.onclick = () => {
      const sign = heading.ariaSort === "descending" ? 1 : -1;
      for (const other of table.querySelectorAll(`th[scope=${heading.scope}]`)) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      if (heading.scope === "col") {
        const [body, at] = [table.tBodies[0], heading.cellIndex];
        body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[at], b.cells[at])));
      } else {
        const cells = [.../** @type {HTMLTableRowElement} */ (heading.parentElement).cells].slice(fixed);
        const order = cells.sort((a, b) => sign * compare(a, b)).map((cell) => cell.cellIndex);
        for (const row of table.rows) row.append(...order.map((index) => row.cells[index]));
      }
    };
  }
}
