// Chooses the objects of a step's picture, and describes their boxes.
//
// An object that the program holds is drawn with an arrow to it, or is inlaid in another's box, or is counted in a fold.

/**
 * @typedef {object} HeapLimits
 * @property {number} objects How many boxes may be drawn.
 * @property {number} entries How many rows a box may have.
 * @property {number} garbage How many unreachable objects may be drawn.
 * @property {number} width The room for the widest thing.
 */

/** References that point back or to an end. They do not shape a structure. */
const BACKWARD = /^(prev|pred|before|back|parent|father|up|owner)(ious|Node)?$|^this\$/i;
const FAR_END = /^(tail|last|rear|end|cur|current)(Node)?$/i;
/** What a row of a table takes from the budget, where a box takes 1. */
const COST_OF_A_ROW = 0.2;
/** A change that lies further than this from any variable is drawn without the path to it. */
const LONGEST_PATH = 5;
const MOST_CHANGES = 3;
const STOPS_OF_FADING = 4;

/** For each shape, the fields that lead on to another node of a list or a tree. */
const forwardLinks = run.shapes.map((shape) => {
  return range(shape.fields.length).filter(
    (index) => shape.fields[index].isLink && !BACKWARD.test(shape.fields[index].name),
  );
});
const isListNode = run.shapes.map((shape, kind) => !shape.isLibrary && forwardLinks[kind].length === 1);
const isTreeNode = forwardLinks.map((links) => links.length > 1 && links.length <= 4);

class HeapScene {
  /** @param {Scene} scene @param {Figure[]} roots The stack and the method area. @param {HeapLimits} limits */
  constructor(scene, roots, limits) {
    this.scene = scene;
    this.roots = roots;
    this.limits = limits;
    this.room = limits.objects * 8 ** timesOpened("objects");
    /** @type {Map<Entity, Figure>} */
    this.drawn = new Map();
    /** @type {Set<Entity>} What other boxes show as a part of themselves. */
    this.inlaid = new Set();
    /** @type {Set<Entity>} */
    this.tableRows = new Set();
    /** @type {Figure[]} What stands for no object. */
    this.extras = [];
    /** @type {Set<Entity>} The insides of opened objects. */
    this.insides = new Set();
    /** @type {Set<Entity>} What a collection should not fold away. */
    this.focus = new Set();
    this.foldedObjects = 0;

    this.drawHeld();
    this.drawGarbage();
    this.connect();
    this.figures = this.allFigures();
  }

  /** Breadth first, from what matters most. */
  drawHeld() {
    const { reachability } = this.scene;
    const running = targetsOf(this.roots.filter((figure) => figure.classes.includes("running")));
    const paths = this.changedObjects().map((object) => reachability.pathTo(object, LONGEST_PATH + 1));
    this.focus = new Set([...running, ...paths.flat()]);
    const changed = paths.flatMap((path) => (path.length > LONGEST_PATH ? path.slice(-1) : path));
    this.draw([...running, ...changed, ...targetsOf(this.roots)]);
    // What only folded frames lead to takes the room that is left. Folded entries stand for what they lead to.
    for (const objects of [reachability.held, reachability.unnamed]) {
      for (const object of objects) {
        if (this.room <= 0) return;
        const isBehindHolder = reachability.isHeld(object) && reachability.parents[object.id] !== 0;
        const isWanted = !isBehindHolder || view.opened.has("objects") || this.isBehindHiddenField(object);
        if (isWanted && !this.inlaid.has(object)) this.draw([object]);
      }
    }
  }

  /** @param {Entity} object Its holder is all there, and yet has no cell for it. */
  isBehindHiddenField(object) {
    const holder = this.drawn.get(records[this.scene.reachability.parents[object.id]]);
    return holder !== undefined && !this.drawn.has(object) && !hasFoldedCells(holder);
  }

  changedObjects() {
    const { reachability, written } = this.scene;
    const place = view.watch?.watched;
    const watched = place ? [place.owner ?? place.via?.record ?? place.record] : [];
    /** @type {Set<Entity>} */
    const changed = new Set();
    for (const record of [...watched, ...written]) {
      const shown = record.sort === "o" && reachability.shownAs(record);
      if (shown && changed.size < MOST_CHANGES) changed.add(shown);
    }
    return [...changed];
  }

  foldsEntries() {
    return [...this.drawn.values()].some(hasFoldedCells);
  }

  drawGarbage() {
    const { garbage } = this.scene.reachability;
    const limit = this.limits.garbage + (view.opened.has("garbage") ? 8 ** (1 + timesOpened("garbage")) : 0);
    if (!limit) return;
    // Arrays and the library's objects give way to the program's, and are drawn only for a little while.
    const latest = garbage.slice(0, 4 * limit);
    const isOwn = (/** @type {Entity} */ object) => !object.shape.isLibrary && !object.shape.element;
    const own = latest.filter(isOwn);
    let library = latest.filter((object) => !isOwn(object));
    if (!view.opened.has("garbage")) {
      const lately = stops[BY_LINE][countBelow(stops[BY_LINE], this.scene.now.step) - STOPS_OF_FADING] ?? 0;
      library = library.filter((object) => object.alive >= lately).slice(0, limit >> 2);
    }
    this.room = limit;
    this.draw([...own, ...library]);
  }

  /** @param {Entity[]} queue It draws these, and then what they refer to. */
  draw(queue) {
    for (const object of queue) {
      const isPinned = view.opened.has(`pin ${object.id}`);
      if (this.drawn.has(object) || (this.room <= 0 && !isPinned)) continue;
      this.room--;
      for (const figure of this.add(object)) queue.push(...targetsOf([figure]));
    }
  }

  /** @param {Entity} object Returns its figure, and those of its table. */
  add(object) {
    const contents = this.isOpen(object) && !object.shape.element ? undefined : contentsOf(this.scene.now, object);
    const figure = this.object(object);
    this.drawn.set(object, figure);
    if (!contents) {
      // A bare box would read as an empty collection.
      if (isLibraryCollection[object.kind] && !this.isOpen(object)) figure.remarks?.push(word("contentsNotShown"));
      return [figure];
    }
    figure.note = word(object.shape.element ? "length" : "size", contents.size);
    if (contents.viewed) figure.remarks?.push(word("viewOf", nameOf(this.scene.now, contents.viewed)));
    const table = new CollectionView(this, object, contents).fill(figure);
    if (!table) return [figure];
    if (table.figure.strip?.some((cell) => cell.text)) this.extras.push(table.figure);
    for (const [member, row] of table.rows) {
      // It may have had a box of its own so far.
      if (this.drawn.has(member)) this.room++;
      this.room -= COST_OF_A_ROW;
      this.drawn.set(member, row);
      this.tableRows.add(member);
    }
    for (const member of table.inlaid) this.inlaid.add(member);
    return [figure, ...table.rows.values()];
  }

  /** @param {Entity} object */
  isOpen(object) {
    return view.opened.has(`inside ${idOf(object)}`) || this.insides.has(object);
  }

  /** @type {(object: Entity) => Figure} All but the items of a collection. */
  object(object) {
    const { scene } = this;
    const { now, before, reachability } = scene;
    const { shape } = object;
    const id = idOf(object);
    const owner = ownerOf(now, object);
    const looks = {
      fresh: scene.isNew(object),
      garbage: reachability.isGarbage(object),
      asked: view.question?.objects.has(object),
    };
    /** @type {Figure} */
    const figure = {
      id,
      area: "heap",
      // What is dead comes after all that lives.
      age: looks.garbage ? records.length + object.id : object.id,
      classes: `box object ${classNames(looks)}`,
      title: nameOf(now, object),
      remarks: [whose(shape.key), owner ? word("lockedBy", describe(now, owner)) : ""].filter(Boolean),
    };
    const hasClassBox = lives.get(shape.key)?.file !== undefined;
    if (hasInsides[object.kind]) {
      figure.click = {
        hint: word(this.isOpen(object) ? "showMeaning" : "showInsides"),
        action: () => toggle(`inside ${id}`),
      };
    } else if (hasClassBox) {
      figure.click = { hint: word("showClass"), action: () => toggle(`link ${id}`) };
    }
    if (hasClassBox && (view.showsLinks || view.opened.has(`link ${id}`))) figure.link = `class ${shape.key}`;

    if (shape.element) return figure;
    if (isA(object, "lang.Class")) {
      return { ...figure, ...this.mirror(mirroredClass(now, object)), classes: `${figure.classes} mirror` };
    }
    if (isA(object, "lang.String") && now.value(object, FIELDS + 1) === "true") {
      figure.classes += " pooled";
      figure.note = word("pool");
    }
    if (isA(object, "lang.Enum")) figure.note = enumName(now, object);
    if (shape.lambda) {
      figure.remarks?.push(classLabel(shape.lambda.interface));
      const isProgram = shape.lambda.line && livesByLabel.has(classLabel(shape.name.split("$$Lambda")[0]));
      if (isProgram) figure.note = word("line", shape.lambda.line ?? 0);
    }
    this.addFields(figure, object);

    /** @param {State} state */
    const textAt = (state) => builderText(state, object) ?? plainText(state, object);
    const text = this.isOpen(object) && shape.fields.length ? undefined : textAt(now);
    const count = libraryPlace(object, ["count"]);
    const watched = count && { ...count, name: figure.title, isText: true };
    if (text !== undefined) figure.rows?.push(scene.cell(object, "", text, textAt(before), watched));
    return figure;
  }

  /** @type {(life: Life | undefined) => Partial<Figure>} */
  mirror(life) {
    return life ? { link: `class ${life.key}`, remarks: [whose(life.key)].filter(Boolean) } : {};
  }

  /** @type {(figure: Figure, object: Entity) => void} */
  addFields(figure, object) {
    const { shape, kind } = object;
    const structure = structureOf(object);
    const isNode = forwardLinks[kind].length > 0 || Boolean(structure);
    const indices = this.isOpen(object) ? range(shape.fields.length) : outwardFields[kind];
    /** @type {Cell[]} */
    const rows = [];
    /** @type {Cell[]} */
    const below = [];
    const inherits = indices.some(
      (index) => !shape.fields[index].isLibrary && shape.fields[index].declaringClass !== shape.name,
    );
    let declaringClass = "";
    for (const index of indices) {
      const field = shape.fields[index];
      const cell = this.fieldCell(object, index);
      // An exception without a cause holds itself. The nodes of a structure all belong to one outer object.
      const isNoCause = field.isLibrary && field.name === "cause" && (!cell.target || cell.target === object);
      const isOuterObject = isNode && field.name.startsWith("this$");
      if (isNoCause || isOuterObject) continue;
      if (!structure && below.length < 4 && this.hangsBelow(object, index, cell)) {
        below.push(cell);
        continue;
      }
      if (inherits && !shape.lambda && !field.isLibrary && field.declaringClass !== declaringClass) {
        declaringClass = field.declaringClass;
        const text = declaringClass === shape.name ? word("ownFields") : word("inherited", classLabel(declaringClass));
        rows.push({ name: "", text, classes: "section" });
      }
      const isInlaid =
        structure?.cell === FIELDS + index && cell.target && this.addNeighbours(figure, object, cell.target);
      if (isInlaid) {
        below.push({ ...cell, text: this.collectionLabel(cell.target), target: undefined, fold: `structure ${kind}` });
      } else rows.push(cell);
    }
    figure.rows = foldCells(rows, figure.id, Math.max(8, this.limits.entries));
    if (structure) figure.rows.push(...below);
    else figure.strip = below;
    if (structure?.maps) this.addEdges(figure, object, edgesOf(this.scene.now, object) ?? []);
    if (structure?.isGraph) figure.role = "vertex";
    else if (isTreeNode[kind] || structure) figure.role = "tree";
  }

  /** @param {Entity | undefined} collection */
  collectionLabel(collection) {
    const label = shapeLabels[collection?.kind ?? 0];
    return collection?.shape.element ? label.replace("[]", `[${collection.length}]`) : label;
  }

  /** @type {(object: Entity, index: number) => Cell} */
  fieldCell(object, index) {
    const { reachability, now } = this.scene;
    const { name, isLink, isLibrary } = object.shape.fields[index];
    const cell = this.scene.fieldCell(object, index);
    const { target } = cell;
    const isBackward = BACKWARD.test(name);
    const isLeftBehind = target && reachability.isGarbage(object) && !reachability.isGarbage(target);
    const isWeak = Boolean(isBackward || isLeftBehind || (!isLink && FAR_END.test(name)));
    cell.port = { isLink, isWeak, side: isBackward && isLink ? "left" : "right" };
    if (!target) return cell;
    if (isVertex(target)) cell.text = vertexLabel(now, target);
    else if (target.kind === object.kind) cell.text = `#${target.number}`;
    if (isLibrary && !outwardFields[object.kind].includes(index)) this.insides.add(target);
    return cell;
  }

  /**
   * A tree's children hang below it. So does a whole list or tree, and what a list's node holds, which leaves the way to
   * the next one free.
   * @type {(object: Entity, index: number, cell: Cell) => boolean}
   */
  hangsBelow(object, index, { target, port }) {
    const { kind } = object;
    if (isTreeNode[kind]) return forwardLinks[kind].includes(index);
    if (!target || object.shape.isLibrary || isVertex(target)) return false;
    if (forwardLinks[kind].length) return !port?.isLink && !port?.isWeak;
    const isTree = !target.shape.isLibrary && (isTreeNode[target.kind] || Boolean(structureOf(target)));
    return isListNode[target.kind] || isTree;
  }

  /**
   * Shows a node's collection of neighbours as its edges or its children, and returns whether that could be done.
   * @type {(figure: Figure, node: Entity, collection: Entity) => boolean}
   */
  addNeighbours(figure, node, collection) {
    const contents = contentsOf(this.scene.now, collection);
    const edges = edgesOf(this.scene.now, node);
    if (!contents || !edges) return false;
    const used = range(contents.count).filter((index) => contents.at(index).value !== "null");
    if (isVertex(node)) {
      if (edges.length < used.length || !this.addEdges(figure, node, edges)) return false;
      for (const edge of edges) if (edge.object) this.inlaid.add(edge.object);
    } else if (!this.addChildren(figure, node, new CollectionView(this, collection, contents), used)) {
      return false;
    }
    if (view.question?.objects.has(collection)) figure.classes += " asked";
    this.inlaid.add(collection);
    return true;
  }

  /** @type {(figure: Figure, vertex: Entity, edges: Edge[]) => boolean} Returns whether all will be drawn. */
  addEdges(figure, vertex, edges) {
    const { now, before } = this.scene;
    // An edge that is listed at both its ends is drawn from the one where it starts.
    /** @param {Edge} edge */
    const isListedAtStart = (edge) => edgesOf(now, edge.from)?.some((it) => it.object === edge.object);
    if (edges.some((edge) => edge.from !== vertex && !isListedAtStart(edge))) return false;
    const old = this.scene.isNew(vertex) ? edges : (edgesOf(before, vertex) ?? []);
    const own = edges.filter((edge) => edge.from === vertex);
    figure.edges = own.map(({ to, label }) => {
      return { target: to, label, isChanged: !old.some((edge) => edge.to === to && edge.label === label) };
    });
    return true;
  }

  /** @type {(figure: Figure, node: Entity, children: CollectionView, used: number[]) => boolean} */
  addChildren(figure, node, children, used) {
    const cells = used.map((index) => children.cell(index));
    if (this.scene.reachability.isShared[children.object.id] || cells.some((cell) => cell.key?.target)) return false;
    for (const cell of cells) {
      if (cell.key) Object.assign(cell, { name: cell.key.text, key: undefined });
      if (cell.target?.kind === node.kind) cell.text = `#${cell.target.number}`;
    }
    figure.strip = foldCells(cells, children.fold, Math.max(6, this.limits.entries));
    return true;
  }

  /**
   * Gives each object its arrow. A graph's edges are all the arrows that most of its vertices need, so other references
   * only name them. An object whose holder is folded away gets its arrow from a note that names the holder.
   */
  connect() {
    const { reachability, now } = this.scene;
    const byId = new Map([...this.drawn.values()].map((figure) => [figure.id, figure]));
    /** @type {Set<Figure>} */
    const reached = new Set();
    /** @type {Cell[]} */
    const naming = [];
    /** @param {Figure} start */
    const spread = (start) => {
      const queue = [start];
      reached.add(start);
      for (const figure of queue) {
        const targets = (figure.edges ?? []).map((edge) => edge.target);
        for (const cell of cellsOf(figure)) {
          if (!cell.target) continue;
          const isToVertex = isVertex(cell.target);
          const isLeftBehind =
            figure.role === "collection" && figure.classes.includes("garbage") && !reachability.isGarbage(cell.target);
          if (isToVertex || isLeftBehind || figure.beside) cell.isNameOnly = true;
          if (isToVertex && !figure.beside) naming.push(cell);
          if (!cell.isNameOnly) targets.push(cell.target);
        }
        for (const next of targets.map((target) => byId.get(idOf(target)))) {
          if (!next || reached.has(next)) continue;
          reached.add(next);
          queue.push(next);
        }
      }
    };
    const enterGraphs = () => {
      // The oldest vertex is the likeliest to lead to all the others.
      naming.sort((one, other) => (one.target?.id ?? 0) - (other.target?.id ?? 0));
      for (const cell of naming) {
        const vertex = cell.target && this.drawn.get(cell.target);
        if (!vertex || reached.has(vertex)) continue;
        cell.isNameOnly = false;
        spread(vertex);
      }
    };

    this.roots.forEach(spread);
    enterGraphs();
    // What is held was drawn first. A table's rows get their arrows from its holder.
    for (const [object, figure] of this.drawn) {
      if (reached.has(figure) || figure.beside) continue;
      if (this.inlaid.has(object)) {
        this.remove(object);
        continue;
      }
      const holder = records[reachability.parents[object.id]];
      const title = holder.id ? word("heldVia", nameOf(now, holder)) : word("heldByFolded");
      const id = `via ${figure.id}`;
      if (reachability.isHeld(object)) {
        this.extras.push({ id, area: "heap", classes: "via", title, link: figure.id, age: object.id });
      }
      spread(figure);
      enterGraphs();
    }
    this.tagVertices();
  }

  /** @param {Entity} object It was drawn before it turned out to be inlaid, and nothing else refers to it. */
  remove(object) {
    const id = idOf(object);
    this.drawn.delete(object);
    this.extras = this.extras.filter((figure) => figure.beside?.holder !== id);
    for (const [row, figure] of this.drawn) if (figure.beside?.holder === id) this.drawn.delete(row);
  }

  tagVertices() {
    const variables = this.roots.filter((figure) => figure.classes.includes("running")).flatMap(cellsOf);
    for (const { target, name } of variables) {
      const vertex = target && isVertex(target) && name && this.drawn.get(target);
      if (vertex) vertex.tags = [...(vertex.tags ?? []), name];
    }
  }

  /** @returns {Figure[]} */
  allFigures() {
    const { reachability, now } = this.scene;
    const isFolded = (/** @type {Entity} */ object) => !this.drawn.has(object) && !this.inlaid.has(object);
    const shown = [...new Set([...this.drawn.keys(), ...this.inlaid])];
    const shownHeld = shown.filter((object) => reachability.isHeld(object)).length;
    this.foldedObjects = reachability.held.length - shownHeld + reachability.unnamed.filter(isFolded).length;
    const allGarbage = now.remember(`garbage ${view.showsStrings} ${view.stepSize}`, () => reachability.allGarbage());
    const foldedGarbage = allGarbage.size - shown.filter((object) => allGarbage.has(object)).length;

    /** @type {(id: string, role: Box["role"], classes: string) => Figure} */
    const label = (id, role, classes) => ({ id, area: "heap", classes, role, title: word(id) });
    const figures = [label("heap", "heading", "heading"), ...this.drawn.values(), ...this.extras];
    if (view.showsLinks) figures.push(...this.missingMirrors());
    if (this.foldedObjects) figures.push(foldFigure("heap", "objects", "moreObjects", this.foldedObjects));
    const showsGarbage = foldedGarbage < allGarbage.size;
    if (foldedGarbage) {
      figures.push(foldFigure("heap", "garbage", showsGarbage ? "moreGarbage" : "garbage", foldedGarbage));
    }
    if (showsGarbage) figures.push(label("faded", "footer", "aside"));
    if (timeline.lags[now.step]) figures.push(label("lagging", "footer", "aside alarm"));
    return figures;
  }

  /** @returns {Figure[]} Each linked class has a `Class` object, even if no variable holds it. */
  missingMirrors() {
    const drawn = new Set([...this.drawn.values()].map((figure) => figure.title));
    const linked = this.scene.classes.filter((life) => hasReached(life, "prepare", this.scene.now.step));
    return linked
      .filter((life) => !drawn.has(mirrorName(life)))
      .slice(0, 12)
      .map((life) => {
        const id = `mirror ${life.key}`;
        return {
          id,
          area: "heap",
          classes: "box mirror",
          title: mirrorName(life),
          age: records.length + life.key,
          ...this.mirror(life),
        };
      });
  }
}

/** @param {Figure} figure */
function hasFoldedCells({ rows = [], strip = [] }) {
  return [rows, strip].some((cells) => cells.some((cell) => cell.classes === "absent"));
}

/** @param {Figure[]} figures */
function targetsOf(figures) {
  const targets = [];
  for (const figure of figures) {
    for (const { target } of cellsOf(figure)) if (target) targets.push(target);
    for (const { target } of figure.edges ?? []) targets.push(target);
  }
  return targets;
}
