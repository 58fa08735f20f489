// Finds the classes whose objects list others of their kind: the vertices of a graph, or the nodes of a tree with any
// number of children. That is decided once, from samples of the whole run, so a structure keeps its looks as it grows.

/**
 * @typedef {object} Edge
 * @property {Entity} from
 * @property {Entity} to
 * @property {string} label A weight, or a map's key.
 * @property {Entity} [object] If the program has a class for edges.
 */
/**
 * @typedef {object} Structure
 * @property {boolean} isGraph
 * @property {number} [cell] The field with each object's neighbours.
 * @property {Entity[]} [maps] Or else the maps from each object to its neighbours.
 */

const SAMPLED_STEPS = 24;
const SAMPLED_OBJECTS = 100;
const MOST_NEIGHBOURS = 200;

/** @type {Map<number, Structure>} By kind. */
const structures = new Map();

/** @param {State} state */
function findStructures(state) {
  /** @type {Map<number, Entity[]>} */
  const objectsByKind = new Map();
  for (const record of records) {
    if (record.sort === "o" && !record.shape.isLibrary && !record.shape.element) {
      addTo(objectsByKind, record.kind, record);
    }
  }
  const maps = records.filter((record) => record.sort === "o" && isA(record, "util.AbstractMap"));
  let previous = 0;
  for (let sample = 1; sample <= SAMPLED_STEPS; sample++) {
    const step = Math.floor(((timeline.length - 1) * sample) / SAMPLED_STEPS);
    state.seek(step);
    /** @param {Entity[]} objects */
    const sampleOf = (objects) =>
      objects.filter((it) => it.born <= step && it.lost > previous).slice(0, SAMPLED_OBJECTS);
    for (const objects of objectsByKind.values()) {
      const alive = sampleOf(objects);
      if (alive.length > 1) examineStructure(state, alive);
    }
    if (objectsByKind.size) sampleOf(maps).forEach((map) => examineMap(state, map));
    previous = step;
  }
}

/** @type {(state: State, objects: Entity[]) => void} They are of one kind. */
function examineStructure(state, objects) {
  const { kind, shape } = objects[0];
  const known = structures.get(kind);
  if (known?.isGraph) return;
  const references = range(shape.fields.length).filter((index) => shape.fields[index].kind === "object");
  for (const cell of known?.cell ? [known.cell] : references.map((index) => FIELDS + index)) {
    const edges = objects.flatMap((object) => edgesIn(state, object, state.target(object, cell)) ?? []);
    if (!edges.some((edge) => edge.from !== edge.to)) continue;
    const hasWeights =
      objects.some((object) => isKeyedByPeers(state, object, cell)) || edges.some((edge) => edge.object);
    const current = edges.filter((edge) => edge.from.lost > state.step || edge.from.lost === edge.to.lost);
    structures.set(kind, { cell, isGraph: hasWeights || !isForest(current) });
    return;
  }
}

/** @type {(state: State, map: Entity) => void} Is it from objects of the program's to their neighbours? */
function examineMap(state, map) {
  if (Number(libraryField(state, map, "size")) > MOST_NEIGHBOURS) return;
  for (const { key, value } of itemsOf(contentsOf(state, map))) {
    if (typeof key !== "object" || key.shape.isLibrary || key.shape.element || plainReaders[key.kind]) return;
    const known = structures.get(key.kind);
    if (known && (!known.maps || known.maps.includes(map))) return;
    if (edgesIn(state, key, value)?.some((edge) => edge.from !== edge.to)) {
      structures.set(key.kind, { isGraph: true, maps: [...(known?.maps ?? []), map] });
    }
  }
}

/** @type {(state: State, node: Entity) => Value | undefined} The collection of its neighbours. */
function neighboursOf(state, node) {
  const { cell, maps = [] } = structures.get(node.kind) ?? {};
  if (cell) return state.target(node, cell);
  for (const map of maps.filter((it) => it.born <= state.step && it.lost > state.step)) {
    const read = () => new Map(itemsOf(contentsOf(state, map)).map(({ key, value }) => [key, value]));
    const neighbours = state.remember(`neighbours ${map.id}`, read).get(node);
    if (neighbours) return neighbours;
  }
  return undefined;
}

/** @type {(state: State, node: Entity) => Edge[] | undefined} */
function edgesOf(state, node) {
  return edgesIn(state, node, neighboursOf(state, node));
}

/** @type {(state: State, object: Entity, cell: number) => boolean} */
function isKeyedByPeers(state, object, cell) {
  const contents = contentsOf(state, state.target(object, cell));
  return Boolean(contents?.count) && isPeer(contents?.at(0).key, object);
}

/** @type {(value: Value | undefined, object: Entity) => value is Entity} */
function isPeer(value, object) {
  return typeof value === "object" && value.sort === "o" && value.kind === object.kind;
}

/** @param {Edge[]} edges */
function isForest(edges) {
  const parents = new Map(edges.map((edge) => [edge.to, edge.from]));
  if (parents.size < edges.length) return false;
  return edges.every(({ to }) => {
    /** @type {Entity | undefined} */
    let ancestor = to;
    for (let height = 0; ancestor && height <= edges.length; height++) ancestor = parents.get(ancestor);
    return !ancestor;
  });
}

/**
 * The edges that a collection stands for. What else it holds, such as a tree's leaves of another class, is left out.
 * @type {(state: State, vertex: Entity, collection: Value | undefined) => Edge[] | undefined}
 */
function edgesIn(state, vertex, collection) {
  const contents = contentsOf(state, collection);
  const holdsReferences = (contents?.array?.shape.element ?? "object") === "object";
  if (!contents || !holdsReferences || contents.count > MOST_NEIGHBOURS) return undefined;
  /** @param {Value | undefined} value */
  const label = (value) => (value === undefined ? "" : describe(state, value));
  return itemsOf(contents).flatMap(({ key, value }) => {
    if (isPeer(value, vertex)) return [{ from: vertex, to: value, label: label(key) }];
    if (isPeer(key, vertex) && !boxedIn(value)) return [{ from: vertex, to: key, label: label(value) }];
    return edgeObject(state, vertex, value) ?? [];
  });
}

/** @type {(state: State, vertex: Entity, object: Value) => Edge | undefined} It has one or two ends, and plain values. */
function edgeObject(state, vertex, object) {
  if (typeof object !== "object" || object.shape.isLibrary || object.shape.element) return undefined;
  const ends = [];
  const labels = [];
  for (const index of outwardFields[object.kind]) {
    const value = state.value(object, FIELDS + index);
    if (object.shape.fields[index].name.startsWith("this$")) continue;
    if (typeof value === "string" || plainReaders[value.kind]) labels.push(describe(state, value));
    else if (isPeer(value, vertex)) ends.push(value);
    else return undefined;
  }
  if (ends.length === 1) ends.unshift(vertex);
  return ends.length === 2 ? { from: ends[0], to: ends[1], label: labels.join(", "), object } : undefined;
}

/** @param {Entity} object None once the reader has asked for the objects that it is really made of. */
function structureOf(object) {
  return view.opened.has(`structure ${object.kind}`) ? undefined : structures.get(object.kind);
}

/** @param {Entity} object */
function isVertex(object) {
  return Boolean(structureOf(object)?.isGraph);
}
