// Works out the size of each figure from its texts, so that many pictures can be tried without drawing any.
// The numbers here are those of page.css.

/** @typedef {{figure: Figure, box: Box, portCells: Cell[], lines: {cell: Cell, width: number}[][]}} Measured */

const ROW_HEIGHT = 24;
const REMARK_HEIGHT = 18;
const STRIP_HEIGHT = 36;
const NARROWEST_CELL = 26;
const LONGEST_VALUE = 26;
const LONGEST_ELEMENT = 18;

/** Measures text in one of the picture's fonts. */
class Ruler {
  /** @param {string} style @param {string} family The CSS variable that has it. */
  constructor(style, family) {
    this.context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    this.context.font = `${style} ${getComputedStyle(document.documentElement).getPropertyValue(family)}`;
    /** @type {Map<string, number>} */
    this.widths = new Map();
  }

  /** @param {string} text */
  width(text) {
    let width = this.widths.get(text);
    if (width === undefined) {
      if (this.widths.size > 20_000) this.widths.clear();
      // Glyphs are a little wider at some magnifications.
      width = Math.ceil(this.context.measureText(text).width * 1.02);
      this.widths.set(text, width);
    }
    return width;
  }
}

const rulers = {
  value: new Ruler("14px", "--mono"),
  title: new Ruler("bold 14px", "--mono"),
  index: new Ruler("11px", "--mono"),
  remark: new Ruler("12px", "--sans"),
  heading: new Ruler("bold 13px", "--sans"),
};

/** @param {Cell} cell The fold that has the rest of its text. */
function wholeTextFold(cell) {
  return `whole ${cell.watched?.record.id} ${cell.watched?.cell} ${cell.name}`;
}

/** @type {(cell: Cell, longest: number) => string} */
function labelOf(cell, longest) {
  const isWhole = cell.text.length <= longest || cell.target || isAside(cell) || view.opened.has(wholeTextFold(cell));
  return isWhole ? cell.text : shorten(cell.text, longest);
}

/** @param {Cell} cell It says something about values, and is none itself. */
function isAside({ classes, fold }) {
  return Boolean(fold) || classes === "unrecorded" || classes === "section";
}

/** @type {(figure: Figure, cell: Cell) => string | undefined} A variable's former value is shown if it is short. */
function visibleOld(figure, { old, text, name, target }) {
  return old !== undefined && figure.area !== "heap" && !target && old.length + text.length + name.length < 16
    ? old
    : undefined;
}

/** @type {(cell: Cell, longest: number) => number} */
function valueWidth(cell, longest) {
  return (isAside(cell) ? rulers.remark : rulers.value).width(labelOf(cell, longest));
}

/** @param {Cell} cell */
function tableCellWidth(cell) {
  return Math.max(NARROWEST_CELL, valueWidth(cell, LONGEST_ELEMENT) + 8);
}

/** @param {string} name */
function tableHeadWidth(name) {
  return rulers.index.width(name) + 6;
}

/** @param {Figure} figure The keys of a map stand in a column. */
function keyWidth({ rows = [] }) {
  return Math.max(0, ...rows.map(({ key }) => (key ? valueWidth(key, LONGEST_VALUE) : 0)));
}

/** @type {(figure: Figure, cell: Cell) => number} Without its key. */
function rowWidth(figure, cell) {
  const old = visibleOld(figure, cell);
  const name = (cell.classes.includes("result") ? rulers.remark : rulers.value).width(cell.key ? "→" : cell.name);
  return 24 + name + (old === undefined ? 0 : rulers.value.width(old) + 8) + valueWidth(cell, LONGEST_VALUE);
}

/** @param {Cell} cell */
function rowHeight(cell) {
  return cell.classes === "section" ? REMARK_HEIGHT : ROW_HEIGHT;
}

/** @param {Figure} figure The width that its title, remarks and rows need. */
function textBoxWidth(figure) {
  const isBox = figure.classes.startsWith("box");
  const note = figure.note ? 10 + rulers.remark.width(figure.note) : 0;
  let width = (isBox ? 14 + rulers.title.width(figure.title) : 4 + rulers.heading.width(figure.title)) + note;
  for (const remark of figure.remarks ?? []) width = Math.max(width, 20 + rulers.remark.width(remark));
  const keys = keyWidth(figure) + 8;
  for (const cell of figure.rows ?? []) width = Math.max(width, rowWidth(figure, cell) + (cell.key ? keys : 0));
  return roundUp(width, 2 * GRID);
}

/** @type {(length: number, unit: number) => number} */
function roundUp(length, unit) {
  return Math.ceil(length / unit) * unit;
}

/**
 * Breaks a strip into lines, if it is too long and no arrow leaves it. Then its cells have one width, and line up.
 * @type {(cells: Cell[], room: number) => Measured["lines"]}
 */
function stripLines(cells, room) {
  const sized = cells.map((cell) => {
    const natural = Math.max(30, valueWidth(cell, LONGEST_ELEMENT) + 10, rulers.index.width(cell.name) + 6);
    return { cell, width: cell.width ?? natural };
  });
  const total = sum(sized.map((it) => it.width));
  const mayWrap = cells.every((cell) => cell.width === undefined && (!cell.target || cell.isNameOnly));
  if (!mayWrap || total <= room) return cells.length ? [sized] : [];

  const widest = Math.max(30, ...sized.filter((it) => !isAside(it.cell)).map((it) => it.width));
  const most = Math.max(1, Math.floor(room / widest));
  const perLine = [20, 10].find((round) => round <= most) ?? most;
  /** @type {Measured["lines"]} */
  const lines = [];
  let used = perLine;
  for (const { cell, width } of sized) {
    const columns = Math.ceil(width / widest);
    if (used + columns > perLine) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push({ cell, width: columns * widest });
    used += columns;
  }
  return lines;
}

/** @type {(figure: Figure, row: number) => number} */
function rowTop({ remarks = [], rows = [] }, row) {
  const first = ROW_HEIGHT + REMARK_HEIGHT * remarks.length;
  // The head of a table is level with the row above the first.
  return row < 0 ? first - ROW_HEIGHT : first + sum(rows.slice(0, row).map(rowHeight));
}

/** @type {(figures: Figure[], room: number) => Measured[]} The room is the most that a strip or a graph should take. */
function measure(figures, room) {
  const byId = new Map(figures.map((figure) => [figure.id, figure]));
  return figures.map((figure) => {
    const lines = stripLines(figure.strip ?? [], room);
    const { id, area, role, age } = figure;
    /** @type {Box} */
    const box = { id, area, role, age, ...sizeOf(figure, lines), ports: [] };
    const holder = figure.beside && byId.get(figure.beside.holder);
    if (figure.beside && holder) box.beside = { holder: holder.id, top: rowTop(holder, figure.beside.row) };
    if (role === "vertex") box.graphRoom = room;
    box.edges = figure.edges
      ?.filter((edge) => byId.has(idOf(edge.target)))
      .map(({ target, label, isChanged }) => {
        return { target: idOf(target), label: shorten(label, 12), isChanged };
      });
    if (lines.length === 1 && !figure.beside) {
      const spare = box.width - sum(lines[0].map((it) => it.width));
      for (const it of lines[0]) it.width += spare / lines[0].length;
    }
    const measured = { figure, box, lines, portCells: [] };
    addPorts(measured, byId);
    return measured;
  });
}

/** @type {(figure: Figure, lines: Measured["lines"]) => {width: number, height: number}} */
function sizeOf(figure, lines) {
  const stripWidth = Math.max(0, ...lines.map((line) => sum(line.map((it) => it.width))));
  if (figure.beside) return { width: roundUp(Math.max(stripWidth, NARROWEST_CELL), GRID), height: ROW_HEIGHT };
  if (figure.classes.startsWith("aside")) {
    const width = figure.area === "stack" ? 168 : 300;
    const length = rulers.remark.width(figure.title) + 4;
    // Words do not fill their lines.
    const count = length <= width ? 1 : Math.ceil(length / (width - 40));
    return { width: Math.min(width, roundUp(length, GRID)), height: REMARK_HEIGHT * count };
  }
  const width = Math.max(textBoxWidth(figure), roundUp(stripWidth, 2 * GRID));
  return { width, height: rowTop(figure, figure.rows?.length ?? 0) + STRIP_HEIGHT * lines.length };
}

/** @type {(measured: Measured, byId: Map<string, Figure>) => void} */
function addPorts({ figure, box, lines, portCells }, byId) {
  /** @type {(cell: Cell | undefined, side: Port["side"] | undefined, offset: number) => void} */
  const add = (cell, side, offset) => {
    if (!cell?.target || cell.isNameOnly || !byId.has(idOf(cell.target))) return;
    box.ports.push({ ...cell.port, side: side ?? cell.port?.side ?? "right", offset, target: idOf(cell.target) });
    portCells.push(cell);
  };
  let top = rowTop(figure, 0);
  for (const cell of figure.rows ?? []) {
    add(cell.key, undefined, top + ROW_HEIGHT / 2);
    add(cell, undefined, top + ROW_HEIGHT / 2);
    top += rowHeight(cell);
  }
  let left = 0;
  for (const { cell, width } of lines[0] ?? []) {
    add(cell, "down", left + width / 2);
    left += width;
  }
  if (!figure.link) return;
  const isToClass = byId.get(figure.link)?.area !== "heap";
  box.ports.push({ side: "right", offset: ROW_HEIGHT / 2, target: figure.link, isWeak: isToClass });
}
