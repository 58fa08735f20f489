// Describes what an array or a collection holds: as a row of cells, as a column, or as a table.
//
//   a row    0   1   2        a table             0   1   2               name   age
//          │ 7 │ 3 │ 9 │               │ 0 │ → │ 1 │ 2 │ 3 │    │ 0 │ → │ "Ann" │ 20 │
//                                      │ 1 │ → │ 4 │ 5 │        │ 1 │ → │ "Bob" │ 21 │
//
// A table has one set of columns, which its head and all its rows take their cells and widths from.

/** @typedef {{part: Part, name: string, width: number}} Column */
/** @typedef {{figure: Figure, rows: Map<Entity, Figure>, inlaid: Entity[]}} Table Its head, and what it shows besides. */

/** A row of cells has room for this many items for each one that a column has room for. */
const CELLS_PER_ROW = 6;
/** With more objects than this, their references stand in a column. */
const MOST_OBJECTS_IN_A_ROW = 5;
const MOST_LINKED_BOXES = 8;
const FEWEST_RECORDS_IN_A_TABLE = 4;
const MOST_FIELDS_IN_A_TABLE = 6;
/** A long `byte[]`, such as a class file, means nothing cell by cell. It is cut short as a long string is. */
const LONGEST_BYTES = 64;
const CELLS_OF_DATA = 9;
/** How many items are examined to choose the form of a collection. */
const SAMPLED_ITEMS = 64;

/** @type {(part: Part) => string} */
function partName({ start, count }) {
  return count === 1 ? String(start) : `${start}–${start + count - 1}`;
}

/** @type {(center: number, count: number) => number[]} The center, and then those next to it. */
function around(center, count) {
  return range(count).map((index) => center + (index % 2 ? -(index + 1) / 2 : index / 2));
}

class CollectionView {
  /** @param {HeapScene} heap @param {Entity} object @param {Contents} contents */
  constructor(heap, object, contents) {
    this.heap = heap;
    this.scene = heap.scene;
    this.object = object;
    this.contents = contents;
    this.fold = `items ${idOf(object)}`;
    /** @type {Map<Value | undefined, Value> | undefined} */
    this.oldValues = undefined;
  }

  /** Some of the objects that it holds, not counting those that are only named. */
  targets() {
    const { contents } = this;
    /** @type {Entity[]} */
    const targets = [];
    if ((contents.array?.shape.element ?? "object") !== "object") return targets;
    for (let index = 0; index < contents.count && targets.length < SAMPLED_ITEMS; index++) {
      const { key, value } = contents.at(index);
      for (const target of [boxedIn(key), boxedIn(value)]) if (target && !isVertex(target)) targets.push(target);
    }
    return targets;
  }

  /** @type {(item: Item, index: number) => Value | undefined} What was in an item's place at the stop before. */
  oldValue(item, index) {
    if (this.scene.isNew(this.object)) return undefined;
    const old = contentsOf(this.scene.before, this.object);
    if (this.contents.sort === "list") return old && index < old.count ? old.at(index).value : undefined;
    this.oldValues ??= new Map(itemsOf(old).map(({ key, value }) => [key ?? value, value]));
    return this.oldValues.get(item.key ?? item.value);
  }

  /** @type {(index: number) => Cell} */
  cell(index) {
    const { scene, object } = this;
    const item = this.contents.at(index);
    const old = this.oldValue(item, index);
    const name = this.contents.sort === "list" ? String(index) : "";
    const subscript = item.key === undefined ? name || describe(scene.now, item.value) : describe(scene.now, item.key);
    const watched = item.place && { ...item.place, name: `${nameOf(scene.now, object)}[${subscript}]` };
    const cell = scene.cell(object, name, item.value, old, watched);
    if (item.key !== undefined) {
      cell.key = scene.cell(object, "", item.key, old === undefined ? undefined : item.key);
      cell.key.port = { side: "left" };
    }
    for (const part of [cell, cell.key]) {
      if (part?.target && isVertex(part.target)) part.text = vertexLabel(scene.now, part.target);
    }
    return cell;
  }

  /** The indices of the items that were written lately or lead to what matters, the most wanted first. */
  wanted() {
    const { contents, scene, heap } = this;
    const written = contents.array ? (scene.recent.get(contents.array) ?? []).map((cell) => cell - FIELDS) : [];
    const wanted = written.filter((index) => index >= 0).slice(0, 2);
    if ((contents.array?.shape.element ?? "object") !== "object") return wanted;
    for (let index = 0; index < contents.count && wanted.length < 6; index++) {
      const { value, place } = contents.at(index);
      const isWritten = !contents.array && place && scene.written.has(place.record);
      if (isWritten || (typeof value === "object" && heap.focus.has(value))) wanted.push(index);
    }
    return wanted;
  }

  /** @type {(limit: number) => Part[]} A long run of unused elements is one part, which loses nothing. */
  parts(limit) {
    const { contents, object } = this;
    const runs = object.shape.element && !view.opened.has(this.fold) ? this.runs() : undefined;
    const count = runs?.length ?? contents.count;
    if (count <= limit) return runs ?? choose(count, this.fold, limit, []);
    /** @param {number} index */
    const position = (index) => (runs ? countWhile(runs.length, (at) => runs[at].start <= index) - 1 : index);
    const wanted = this.wanted().map(position);
    const neighbours = wanted.length ? around(wanted[0], Math.min(limit >> 1, 7)) : [];
    const parts = choose(count, this.fold, limit, [...wanted, ...neighbours]);
    if (!runs) return parts;
    return parts.map(({ start, count }) => {
      const last = runs[start + count - 1];
      return { start: runs[start].start, count: last.start + last.count - runs[start].start };
    });
  }

  /** The parts of an array: each element that is in use, and each long run of zeros or nulls. */
  runs() {
    const { object } = this;
    const { count } = this.contents;
    const holdsObjects = object.shape.element === "object";
    if (count <= (holdsObjects ? 12 : 100)) return undefined;
    const shortest = holdsObjects ? 2 : 8;
    /** @type {Part[]} */
    const runs = [];
    for (let start = 0; start < count;) {
      let length = 0;
      while (start + length < count && this.isUnused(start + length)) length++;
      if (length >= shortest) runs.push({ start, count: length });
      else for (const index of range(Math.max(length, 1), start)) runs.push({ start: index, count: 1 });
      start += Math.max(length, 1);
    }
    return runs;
  }

  /** @param {number} index Of an array's element that has never had another value. */
  isUnused(index) {
    return this.scene.now.memory[this.object.base + FIELDS + index] === 0;
  }

  /** @type {(part: Part) => Cell} */
  partCell(part) {
    if (part.count === 1) return this.cell(part.start);
    const { contents, fold } = this;
    const name = contents.sort === "list" ? partName(part) : "";
    const isRun =
      Boolean(this.object.shape.element) && range(part.count, part.start).every((index) => this.isUnused(index));
    if (isRun) return { name, text: `${contents.at(part.start).value} ×${part.count}`, classes: "run", fold };
    return { name, text: word("more", part.count), classes: "absent", fold };
  }

  /** @param {number} limit */
  cells(limit) {
    const { size, count } = this.contents;
    const cells = this.parts(limit).map((part) => this.partCell(part));
    if (size > count) cells.push({ name: "", text: word("notRecorded", size - count), classes: "unrecorded" });
    return cells;
  }

  /** @type {(figure: Figure) => Table | undefined} Puts the items into its figure. */
  fill(figure) {
    const { heap, object } = this;
    const targets = this.targets();
    const areRows = targets.length > 0 && this.areRows(targets);
    const areRecords = targets.length >= FEWEST_RECORDS_IN_A_TABLE && this.areRecords(targets);
    const areNodes = heap.insides.has(object) && targets.some((it) => /\$\w*(Node|Entry|TreeBin)$/.test(it.shape.name));
    figure.role = "collection";
    if (!areRecords && !areNodes && !this.needsColumn(targets)) {
      figure.strip = this.cells(this.rowLimit(targets.length > 0));
      for (const cell of figure.strip) {
        const isOfElementType = object.shape.name === `${cell.target?.shape.name}[]`;
        if (cell.target && isOfElementType && !isVertex(cell.target)) cell.text = `#${cell.target.number}`;
      }
      return undefined;
    }
    const cells = this.cells(heap.limits.entries);
    figure.rows = [...(figure.rows ?? []), ...cells];
    if (areNodes) for (const { target } of cells) if (target) heap.insides.add(target);
    if (!areRows && !areRecords) return undefined;
    const members = cells.flatMap(({ target }) => (target && !heap.tableRows.has(target) ? [target] : []));
    const isUniform = areRows ? this.areRows(members) : this.areRecords(members);
    if (!members.length || !isUniform) return undefined;
    return new TableView(heap, figure, [...new Set(members)]).build(areRows);
  }

  /** @param {Entity[]} targets Objects that are many, or that lead further, have no room below a row. */
  needsColumn(targets) {
    const { now } = this.scene;
    if (this.contents.sort === "map" || targets.length > MOST_OBJECTS_IN_A_ROW) return true;
    if (!targets.length) return this.holdsManyVertices();
    /** @param {Entity} target */
    const leadsFurther = (target) => {
      const isTree = isTreeNode[target.kind] || structureOf(target);
      return !isTree && outwardFields[target.kind].some((index) => boxedIn(now.value(target, FIELDS + index)));
    };
    const areCollections = targets.every((target) => contentsOf(now, target));
    const areChains = targets.every((target) => isListNode[target.kind]);
    return (
      areCollections || view.opened.has(this.fold) || (targets.length > 1 && (areChains || targets.some(leadsFurther)))
    );
  }

  /** Their row could not wrap, since an arrow may leave it. */
  holdsManyVertices() {
    const { count, at } = this.contents;
    const first = count > MOST_LINKED_BOXES ? boxedIn(at(0).value) : undefined;
    return first !== undefined && isVertex(first);
  }

  /** @param {boolean} holdsObjects */
  rowLimit(holdsObjects) {
    const { object, heap } = this;
    const isData = object.shape.element === "byte" && object.length > LONGEST_BYTES;
    const isDead = object.shape.isLibrary && this.scene.reachability.isGarbage(object) && this.contents.count > 12;
    if (isData || isDead) return CELLS_OF_DATA;
    return holdsObjects ? Math.max(12, heap.limits.entries) : CELLS_PER_ROW * heap.limits.entries;
  }

  /** @param {Entity[]} targets Whether each is an array or a collection whose items fit into cells. */
  areRows(targets) {
    const { now } = this.scene;
    let smallObjects = 0;
    for (const target of targets) {
      const contents = contentsOf(now, target);
      const hasOwnFields = outwardFields[target.kind].length > 0;
      if (!contents || contents.sort === "map" || hasOwnFields || !this.isBare(target)) return false;
      const inner = new CollectionView(this.heap, target, contents).targets();
      if (!inner.every((it) => isSmall(now, it))) return false;
      smallObjects += inner.length;
    }
    return smallObjects === 0 || smallObjects > MOST_OBJECTS_IN_A_ROW;
  }

  /** @param {Entity[]} targets Whether they are of one class, whose fields fit into cells. */
  areRecords(targets) {
    const { now } = this.scene;
    const [first] = targets;
    if (!targets.every((it) => it.kind === first.kind && this.isBare(it))) return false;
    const mayLink = this.contents.count > MOST_LINKED_BOXES && this.holdsWholeStructure(first.kind);
    return targets.every((it) => isFlat(now, it, MOST_FIELDS_IN_A_TABLE, mayLink));
  }

  /** @param {number} kind Whether its items' links lead mostly to other items. Arrows for both would be a tangle. */
  holdsWholeStructure(kind) {
    const { now } = this.scene;
    if (!forwardLinks[kind].length) return true;
    return now.remember(`whole structure ${this.object.id}`, () => {
      const items = new Set(itemsOf(this.contents).map((item) => item.value));
      const nodes = this.targets().filter((node) => node.kind === kind);
      const linked = nodes.flatMap((node) =>
        forwardLinks[kind].flatMap((index) => now.target(node, FIELDS + index) ?? []),
      );
      return linked.length > 0 && linked.filter((node) => items.has(node)).length > linked.length / 2;
    });
  }

  /** @param {Entity} object Whether its box would show nothing that a row of a table has no room for. */
  isBare(object) {
    const isOpened = view.opened.has(`inside ${idOf(object)}`) || this.heap.insides.has(object);
    const isLinked = view.showsLinks && !object.shape.isLibrary && !object.shape.element;
    return object !== this.object && !isOpened && !isLinked && !ownerOf(this.scene.now, object);
  }
}

/**
 * Whether an object has a few fields, none of which needs an arrow.
 * @type {(state: State, object: Entity, mostFields: number, mayLink?: boolean) => boolean}
 */
function isFlat(state, object, mostFields, mayLink = false) {
  const fields = outwardFields[object.kind];
  const isCollection = Boolean(object.shape.element) || collectionReaders[object.kind].length > 0;
  if (object.shape.isLibrary || isCollection || structures.has(object.kind)) return false;
  if (!fields.length || fields.length > mostFields) return false;
  return fields.every((index) => {
    const target = boxedIn(state.value(object, FIELDS + index));
    return object.shape.fields[index].isLink ? mayLink : !target || isVertex(target);
  });
}

/** @type {(state: State, object: Entity) => boolean} It fits into one cell, as `Edge(2, 5)` does. */
function isSmall(state, object) {
  return isFlat(state, object, 2);
}

/** @type {(state: State, object: Entity) => string} */
function smallText(state, object) {
  const values = outwardFields[object.kind].map((index) => {
    const value = state.value(object, FIELDS + index);
    const vertex = boxedIn(value);
    return vertex ? vertexLabel(state, vertex) : describe(state, value);
  });
  return `${shapeLabels[object.kind]}(${values.join(", ")})`;
}

/** @type {(state: State, vertex: Entity) => string} No arrow tells which vertex it is, so its first field helps. */
function vertexLabel(state, vertex) {
  const [index] = outwardFields[vertex.kind];
  if (index === undefined) return nameOf(state, vertex);
  const first = state.value(vertex, FIELDS + index);
  if (boxedIn(first) || first === "null") return nameOf(state, vertex);
  const text = shorten(describe(state, first), 12);
  const isName = /^["']/.test(text);
  return `#${vertex.number} ${isName ? text : `${fieldName(vertex.shape, index)}=${text}`}`;
}

class TableView {
  /** @param {HeapScene} heap @param {Figure} holder @param {Entity[]} members The objects that make its rows. */
  constructor(heap, holder, members) {
    this.heap = heap;
    this.scene = heap.scene;
    this.holder = holder;
    this.members = members;
    this.fold = `columns ${holder.id}`;
    /** @type {Entity[]} */
    this.inlaid = [];
  }

  /** The width that its columns may take. */
  get room() {
    return this.heap.limits.width - textBoxWidth(this.holder) - TABLE_GAP;
  }

  /** Its cells matter more than its holder's length and the classes of its rows. */
  narrowHolder() {
    const { holder, members } = this;
    holder.note = undefined;
    if (members.some((member) => member.kind !== members[0].kind)) return;
    for (const cell of holder.rows ?? []) {
      if (cell.target?.kind === members[0].kind) cell.text = `#${cell.target.number}`;
    }
  }

  /** @type {(ofItems: boolean) => Table} Its columns are either indices or fields. */
  build(ofItems) {
    const { holder, members, scene } = this;
    let grid = ofItems ? this.itemColumns() : this.fieldColumns();
    if (grid.columns.some(({ part }) => part.count > 1)) {
      this.narrowHolder();
      grid = this.itemColumns();
    }
    const { columns, cells } = grid;
    const holderRows = holder.rows ?? [];
    /** @type {Map<Entity, Figure>} */
    const rows = new Map();
    members.forEach((member, index) => {
      const looks = { garbage: scene.reachability.isGarbage(member), asked: view.question?.objects.has(member) };
      rows.set(member, {
        id: idOf(member),
        area: "heap",
        classes: `box object row ${classNames(looks)}`,
        title: nameOf(scene.now, member),
        strip: cells[index].map((cell, column) => ({
          ...cell,
          name: columns[column].name,
          width: columns[column].width,
        })),
        beside: { holder: holder.id, row: holderRows.findIndex((cell) => cell.target === member) },
      });
    });
    const strip = columns.map(({ name, width }) => ({ name: "", text: name, classes: "", width }));
    const beside = { holder: holder.id, row: holderRows.findIndex((cell) => cell.target === members[0]) - 1 };
    /** @type {Figure} */
    const figure = { id: `head ${holder.id}`, area: "heap", classes: "head", title: holder.title, strip, beside };
    return { figure, rows, inlaid: this.inlaid };
  }

  /** @type {(parts: Part[], names: string[], cells: Cell[][]) => Column[]} Each is as wide as its widest cell. */
  measureColumns(parts, names, cells) {
    return parts.map((part, index) => {
      const widths = cells.map((row) => (row[index] ? tableCellWidth(row[index]) : 0));
      return { part, name: names[index], width: Math.max(tableHeadWidth(names[index]), ...widths) };
    });
  }

  fieldColumns() {
    const { scene, members } = this;
    const fields = outwardFields[members[0].kind];
    const cells = members.map((member) =>
      fields.map((index) => {
        const cell = scene.fieldCell(member, index);
        if (cell.target && isVertex(cell.target)) cell.text = vertexLabel(scene.now, cell.target);
        else if (cell.target?.kind === member.kind) cell.text = `#${cell.target.number}`;
        return cell;
      }),
    );
    const parts = fields.map((start) => ({ start, count: 1 }));
    return {
      columns: this.measureColumns(
        parts,
        cells[0].map((cell) => cell.name),
        cells,
      ),
      cells,
    };
  }

  /** As many indices as there is room for, around the latest write. */
  itemColumns() {
    const { heap, scene } = this;
    const rows = this.members.map(
      (it) => new CollectionView(heap, it, /** @type {Contents} */ (contentsOf(scene.now, it))),
    );
    const length = Math.max(...rows.map((row) => row.contents.size));
    const hasIndices = rows.every((row) => row.contents.sort === "list");
    const latest = this.latestColumn(rows);
    const { room } = this;
    let limit = Math.max(4, Math.min(length, Math.floor(room / NARROWEST_CELL)));
    for (;;) {
      // The window moves only when the latest write leaves it.
      const span = Math.max(1, limit - 2);
      const start = Math.min(Math.floor(latest / span) * span, Math.max(0, length - limit + 1));
      const parts = choose(length, this.fold, limit, [latest, ...range(limit, start)]);
      this.inlaid = [];
      const cells = rows.map((row) =>
        parts.filter((it) => it.start < row.contents.size).map((it) => this.itemCell(row, it)),
      );
      const names = parts.map((part) => (hasIndices ? partName(part) : ""));
      const columns = this.measureColumns(parts, names, cells);
      const width = sum(columns.map((column) => column.width));
      if (width <= room || limit <= 4 || view.opened.has(this.fold)) return { columns, cells };
      limit = Math.max(4, Math.min(limit - 1, Math.ceil((limit * room) / width)));
    }
  }

  /** @param {CollectionView[]} rows */
  latestColumn(rows) {
    const arrays = new Set(rows.map((row) => row.contents.array));
    for (const [record, cells] of this.scene.recent) if (arrays.has(record)) return Math.max(0, cells[0] - FIELDS);
    return 0;
  }

  /** @type {(row: CollectionView, part: Part) => Cell} */
  itemCell(row, part) {
    const { now, before } = this.scene;
    if (part.count > 1) return { name: "", text: "…", classes: "absent", fold: this.fold };
    if (part.start >= row.contents.count) return { name: "", text: word("unrecorded"), classes: "unrecorded" };
    const cell = row.cell(part.start);
    const { target } = cell;
    if (!target || isVertex(target)) return cell;
    if (!isSmall(now, target)) return { ...cell, isNameOnly: true };
    this.inlaid.push(target);
    const text = smallText(now, target);
    const isChanged = !this.scene.isNew(target) && text !== smallText(before, target);
    return { ...cell, text, target: undefined, classes: `${cell.classes}${isChanged ? " changed" : ""}` };
  }
}
