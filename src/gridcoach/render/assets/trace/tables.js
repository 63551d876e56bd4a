// Draws one value: as a board of tiles, as a table of records, or on one line.

const [MOST_SIDE, MOST_RECORDS, MOST_LAYERS, HUE_COUNT] = [100, 200, 6, 10];
const [READABLE_SIDE, MOST_ROWS_READ] = [20, 25];

function span(start, stop) {
  return Array.from({ length: Math.max(0, stop - start) }, (_, at) => start + at);
}

// Each table has the path to what it shows, and the steps to its rows and columns. One of a single row has no `rows`.
function tablesOf(value, extents, window = Array.isArray(value) ? windowOf(value, extents) : [], path = []) {
  if (value instanceof Pairs && value.items.length) return [recordsOf(entriesOf(value), path)];
  if (!Array.isArray(value) || !value.length) return [];
  const rows = span(window[0][0], Math.min(window[0][1], value.length));
  const sides = window.slice(1, 3).map(([start, stop]) => stop - start);
  const [layers, height, width] = shapeOf(value);
  if (sides.length > 1 && rows.length <= MOST_LAYERS && (rows.length < Math.min(...sides) || (layers < height && height === width))) {
    return rows.flatMap((at) => tablesOf(value[at], extents, window.slice(1), [...path, at]));
  }
  const isCut = rows.length < value.length;
  const isPicture = value.every((row) => typeof row === "string" && row.length > 1 && row.length === value[0].length);
  if (isPicture || value.every((row) => Array.isArray(row) && row.length === value[0].length && row.length)) {
    const columns = isPicture ? span(0, value[0].length) : span(...window[1]);
    return [{ path, rows: rows.slice(0, MOST_SIDE), columns: columns.slice(0, MOST_SIDE), isGrid: true, size: [value.length, value[0].length], isCut: isCut || columns.length < value[0].length || Math.max(rows.length, columns.length) > MOST_SIDE }];
  }
  if (value.some(isCollection)) return [{ ...recordsOf(rows.map((at) => [at, value[at]]), path), size: [value.length], isCut: isCut || rows.length > MOST_RECORDS }];
  return [{ path, columns: rows.slice(0, 4 * MOST_SIDE), size: [value.length], isCut: isCut || rows.length > 4 * MOST_SIDE }];
}

function recordsOf(entries, path) {
  const kept = entries.slice(0, MOST_RECORDS);
  const columns = new Set(kept.flatMap(([, item]) => (isCollection(item) ? entriesOf(item).slice(0, MOST_SIDE / 4).map(([step]) => step) : [null])));
  return { path, rows: kept.map(([step]) => step), columns: [...columns], size: [entries.length], isCut: kept.length < entries.length };
}

// Few kinds of cell each get a hue. Amounts get one hue, which is stronger for more.
function paintOf(value, peak) {
  if (value === true) return { hue: 1 };
  if (typeof value === "string") return ["", " ", ".", "0"].includes(value) ? {} : value === "#" ? { isDark: true } : { hue: value.codePointAt(0) % HUE_COUNT };
  if (isCollection(value)) return isBlank(value) ? {} : { hue: 5, strength: 0.6 };
  if (typeof value !== "number" || !value) return {};
  if (value < 0) return value === -1 ? { isDark: true } : { hue: 9, strength: 0.45 };
  if (peak < HUE_COUNT && Number.isInteger(value)) return { hue: (value - 1) % HUE_COUNT };
  return { hue: 1, strength: 0.2 + 0.8 * Math.min(1, Math.sqrt(value / peak)) };
}

const stepLabel = (step) => (step === null ? "" : typeof step === "string" && step.startsWith("[") ? step.slice(1, -1) : String(step));

function cellText(value, isPython) {
  if (typeof value === "boolean") return value ? "T" : "F";
  if (typeof value === "string" && value.length === 1 && value > " ") return value;
  return value === undefined || (Array.isArray(value) && !value.length) ? "" : written(value, isPython, 28);
}

// The pixels that a board may fill in a pane.
const roomIn = (pane) => ({ width: pane.clientWidth - 80, height: pane.closest("section").clientHeight - 130 });

// `before` is undefined where there is nothing to compare with. A large board shows only colours, unless it is pinned.
function drawnTable(table, { value, before, isPython, peak, isBoard, room, isPinned }) {
  const fitting = Math.floor(room.width / table.columns.length);
  const tallest = Math.max(Math.floor(room.height / table.rows?.length), table.rows?.length > MOST_ROWS_READ ? 0 : READABLE_SIDE);
  const side = Math.max(isPinned ? READABLE_SIDE + 6 : 7, Math.min(54, fitting, tallest));
  const isDense = isBoard && side < READABLE_SIDE - 6;
  const [now, old] = [value, before].map((whole) => atPath(whole, table.path));
  const node = element("div", { className: `cells ${isBoard ? "tiles" : table.rows ? "records" : "strip"}`, tabIndex: 0, role: "group" });
  const lookup = (whole) => (whole instanceof Pairs ? new Map(entriesOf(whole)) : { get: (step) => atPath(whole, [step]) });
  const [rowsNow, rowsOld] = [now, old].map(lookup);
  let longest = 1;
  const cellOf = (steps, item, was) => {
    const cell = element("span", { className: "cell", steps: [...table.path, ...steps] });
    if (!isDense) longest = Math.max(longest, (cell.textContent = cellText(item, isPython)).length);
    if (before !== undefined && !isSame(item, was)) {
      cell.classList.add("changed");
      cell.was = was;
    }
    const { hue, strength = 1, isDark } = isBoard ? paintOf(item, peak) : {};
    if (hue !== undefined) cell.style.cssText = `--paint:var(--hue${hue});--strength:${Math.round(100 * strength)}%`;
    if (isDark || hue !== undefined || !item) cell.classList.add(isDark ? "black" : hue !== undefined ? "painted" : "blank");
    return Object.assign(cell, { item });
  };
  const label = (step) => element("span", { className: "index" }, isDense && step % 5 ? "" : stepLabel(step));
  if (!table.rows) {
    node.append(...table.columns.map((at) => element("span", { className: "pair" }, label(at), cellOf([at], now[at], old?.[at]))));
    return node;
  }
  node.append(label(null), ...table.columns.map(label));
  for (const row of table.rows) {
    const [items, were] = [rowsNow.get(row), rowsOld.get(row)];
    const steps = (column) => (column === null ? [] : [column]);
    const itemOf = (whole, column) => (column === null && isCollection(whole) ? undefined : atPath(whole, steps(column)));
    node.append(label(row), ...table.columns.map((column) => cellOf([row, ...steps(column)], itemOf(items, column), itemOf(were, column))));
  }
  node.style.setProperty("--columns", (node.columns = table.columns.length));
  if (isBoard) {
    const wide = longest > 3 ? Math.max(side, Math.min(7 * longest + 8, Math.max(fitting, 44))) : side;
    node.style.setProperty("--side", `${side}px`);
    node.style.setProperty("--wide", `${wide - isDense}px`);
    node.style.setProperty("--type", `${Math.max(7, Math.min(0.42 * side + 2, (1.5 * wide) / (longest + 0.4), 18))}px`);
    node.classList.toggle("dense", isDense);
  }
  return node;
}
