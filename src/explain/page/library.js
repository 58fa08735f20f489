// What the class library's objects mean: a list its elements, a map its keys and values, a `BigInteger` its number.
// The fields are those of the embedded library and of the JDKs. Where they differ, all the names are listed.

/**
 * @typedef {object} Place A cell of a record.
 * @property {Entity} record
 * @property {number} cell
 * @property {Place} [via] The field that holds this array for a list, which takes a new one as it grows.
 * @property {Entity} [owner] The map or deque that may move the item to another place.
 */
/** @typedef {{value: Value, key?: Value, place?: Place}} Item */
/**
 * @typedef {object} Contents
 * @property {"list" | "set" | "map"} sort
 * @property {number} size
 * @property {number} count How many of the items were recorded.
 * @property {(index: number) => Item} at
 * @property {Entity} [array] Whose first elements the items are.
 * @property {Entity} [viewed] The collection of which this is a view.
 */

/** @type {(object: Value | undefined, name: string) => boolean} */
function isA(object, name) {
  return typeof object === "object" && object.sort === "o" && object.shape.libraryClasses.includes(`java.${name}`);
}

/** @type {(object: Value | undefined, names: string[]) => Place | undefined} */
function libraryPlace(object, names) {
  if (typeof object !== "object") return undefined;
  const index = object.shape.fields.findIndex((field) => field.isLibrary && names.includes(field.name));
  return index < 0 ? undefined : { record: object, cell: FIELDS + index };
}

/** @type {(state: State, object: Value | undefined, ...names: string[]) => Value | undefined} */
function libraryField(state, object, ...names) {
  const place = libraryPlace(object, names);
  return place && state.value(place.record, place.cell);
}

/** @type {(state: State, array: Value | undefined) => Value[]} Those that were recorded. */
function elementsOf(state, array) {
  return typeof array === "object" ? range(array.size - FIELDS, FIELDS).map((cell) => state.value(array, cell)) : [];
}

/** @param {Contents | undefined} contents */
function itemsOf(contents) {
  return contents ? range(contents.count).map(contents.at) : [];
}

/** @type {(sort: Contents["sort"], items: Item[], size?: number) => Contents} */
function listing(sort, items, size = items.length) {
  return { sort, size: Number.isNaN(size) ? items.length : size, count: items.length, at: (index) => items[index] };
}

/** Reads one collection at one step. */
class CollectionReader {
  /** @param {State} state @param {Entity} object @param {number} depth How many wrappers and views lie around it. */
  constructor(state, object, depth) {
    this.state = state;
    this.object = object;
    this.depth = depth;
  }

  /** @type {(holder: Value | undefined, ...names: string[]) => Value} */
  fieldOf(holder, ...names) {
    return libraryField(this.state, holder, ...names) ?? "null";
  }

  /** @param {string[]} names */
  field(...names) {
    return this.fieldOf(this.object, ...names);
  }

  /** @param {string} name */
  has(name) {
    return Boolean(libraryPlace(this.object, [name]));
  }

  get size() {
    return Number(this.field("size", "elementCount", "count"));
  }

  /** @type {(holder: Value, ...names: string[]) => Item} */
  item(holder, ...names) {
    const place = libraryPlace(holder, names);
    return { value: place ? this.state.value(place.record, place.cell) : "null", place };
  }

  /** @param {string[]} names Of the field with the array. */
  elements(...names) {
    const array = this.field(...names);
    return typeof array === "object" ? itemsOf(arrayContents(this.state, array)) : [];
  }

  /** @type {(size: number | undefined, ...names: string[]) => Contents | undefined} Without a size, it is the array's. */
  arrayList(size, ...names) {
    const array = this.field(...names);
    if (typeof array !== "object") return size === 0 ? listing("list", []) : undefined;
    return arrayContents(this.state, array, size, libraryPlace(this.object, names));
  }

  /** @type {(first: Value, link: string, end?: Value) => Entity[]} */
  chain(first, link, end) {
    const nodes = [];
    const most = records.length;
    for (
      let node = first;
      typeof node === "object" && node !== end && nodes.length < most;
      node = this.fieldOf(node, link)
    ) {
      nodes.push(node);
    }
    return nodes;
  }

  /** @type {(node: Value, height: number, nodes: Entity[]) => Entity[]} */
  inOrder(node, height, nodes) {
    if (typeof node !== "object" || height > 40) return nodes;
    this.inOrder(this.fieldOf(node, "left"), height + 1, nodes);
    nodes.push(node);
    return this.inOrder(this.fieldOf(node, "right"), height + 1, nodes);
  }

  /** @param {Value[]} nodes */
  map(nodes) {
    const items = nodes.map((node) => {
      const item = this.item(node, "value", "val");
      item.key = this.fieldOf(node, "key");
      if (item.place) item.place.owner = this.object;
      return item;
    });
    return listing("map", items, this.size);
  }

  /** @param {string[]} names Of the field with another collection. */
  inner(...names) {
    return contentsOf(this.state, this.field(...names), this.depth + 1);
  }

  /** @param {string[]} names */
  keysOf(...names) {
    const map = this.inner(...names);
    const members = itemsOf(map).map(({ key = "null", place }) => {
      return { value: key, place: place && { ...place, ...libraryPlace(place.record, ["key"]) } };
    });
    return map && listing("set", members, map.size);
  }

  /** @param {"keys" | "values" | "entries"} part */
  viewOfMap(part) {
    const names = ["this$0", "map", "m"];
    const viewed = this.field(...names);
    const whole = part === "keys" ? this.keysOf(...names) : this.inner(...names);
    if (!whole || typeof viewed !== "object") return undefined;
    let items = itemsOf(whole);
    if (part === "values") items = items.map(({ value, place }) => ({ value, place }));
    if (this.field("reversed") === "true") items.reverse();
    return { ...listing(part === "entries" ? "map" : "set", items, whole.size), viewed };
  }

  /** @param {boolean} isDescending A part of a `TreeMap`, as `headMap` and `descendingMap` give. */
  treeRange(isDescending) {
    const viewed = this.field("map", "m");
    const whole = this.inner("map", "m");
    if (!whole || whole.count < whole.size || typeof viewed !== "object") return undefined;
    const entries = itemsOf(whole);
    const keys = entries.map(({ key = "null" }) => key);
    const isNatural = this.fieldOf(viewed, "comparator") === "null";
    const low = this.bound("low", "fromStart", "lo");
    const high = this.bound("high", "toEnd", "hi");
    const start = low ? keysBefore(this.state, keys, low.key, !low.isInclusive, isNatural) : 0;
    const end = high ? keysBefore(this.state, keys, high.key, high.isInclusive, isNatural) : keys.length;
    if (start === undefined || end === undefined) return undefined;
    const items = entries.slice(start, end);
    return { ...listing("map", isDescending ? items.reverse() : items), viewed };
  }

  /**
   * @param {string} name The embedded library's field for one end of a range.
   * @param {string} openName A JDK's field that says that there is no such end.
   * @param {string} keyName A JDK's field with the key.
   */
  bound(name, openName, keyName) {
    if (this.has(name)) {
      const bound = this.field(name);
      if (bound === "null") return undefined;
      return { key: this.fieldOf(bound, "key"), isInclusive: this.fieldOf(bound, "inclusive") === "true" };
    }
    if (this.field(openName) === "true") return undefined;
    return { key: this.field(keyName), isInclusive: this.field(`${keyName}Inclusive`) === "true" };
  }

  subList() {
    const viewed = this.field("root");
    const whole = this.inner("root");
    if (!whole || typeof viewed !== "object") return undefined;
    const offset = Number(this.field("offset"));
    const count = Math.max(0, Math.min(this.size, whole.count - offset));
    return { ...listing("list", range(count, offset).map(whole.at), this.size), viewed };
  }

  circularArray() {
    const array = this.field("elements", "items");
    const items = this.elements("elements", "items");
    if (typeof array !== "object" || items.length < array.length) return undefined;
    for (const { place } of items) if (place) place.owner = this.object;
    const head = Number(this.field("head", "takeIndex"));
    return listing(
      "list",
      [...items.slice(head), ...items.slice(0, head)].filter((item) => item.value !== "null"),
    );
  }

  linkedList() {
    const ring = this.field("ring");
    const first = this.has("ring") ? this.fieldOf(ring, "next") : this.field("first");
    return listing(
      "list",
      this.chain(first, "next", ring).map((node) => this.item(node, "item")),
      this.size,
    );
  }

  linkedQueue() {
    const items = this.chain(this.field("head"), "next").map((node) => this.item(node, "item"));
    return listing(
      "list",
      items.filter((item) => item.value !== "null"),
    );
  }

  /** @param {"list" | "set"} sort A JDK marks the unused place with null or with a plain object. */
  oneOrTwo(sort) {
    const items = [this.item(this.object, "e0")];
    const second = this.item(this.object, "e1");
    const isMarker = typeof second.value === "object" && second.value.shape.name === "java.lang.Object";
    if (second.value !== "null" && !isMarker) items.push(second);
    return listing(sort, items);
  }

  /** @param {boolean} isBackwards */
  hashTable(isBackwards) {
    if (this.has("map")) return this.inner("map");
    const table = this.field("table");
    const isPartlyRecorded = typeof table === "object" && table.size - FIELDS < table.length;
    if (isPartlyRecorded && Number.isNaN(this.size)) return undefined;
    const bins = elementsOf(this.state, table).filter((bin) => bin !== "null");
    const nodes = bins.flatMap((bin) => this.chain(libraryField(this.state, bin, "first") ?? bin, "next"));
    return this.map(isBackwards ? nodes.reverse() : nodes);
  }

  openSet() {
    if (!this.has("elements")) return undefined;
    const members = this.elements("elements").filter((item) => item.value !== "null");
    return listing("set", members);
  }

  /** Keys and values take turns in one array. */
  openTable() {
    if (!this.has("table")) return undefined;
    const cells = this.elements("table");
    const pairs = range(cells.length >> 1).map((index) => ({ ...cells[2 * index + 1], key: cells[2 * index].value }));
    return listing(
      "map",
      pairs.filter((pair) => pair.key !== "null"),
      this.size,
    );
  }

  enumMap() {
    if (this.has("entries")) {
      return this.map(elementsOf(this.state, this.field("entries")).filter((it) => it !== "null"));
    }
    const keys = elementsOf(this.state, this.field("keyUniverse"));
    const items = this.elements("vals").map((item, ordinal) => ({ ...item, key: keys[ordinal] }));
    const present = items.filter((item) => item.value !== "null");
    for (const item of present) {
      const standsForNull = typeof item.value === "object" && item.value.shape.name === "java.util.EnumMap$1";
      if (standsForNull) item.value = "null";
    }
    return listing("map", present, this.size);
  }

  enumSet() {
    if (this.has("members")) return this.keysOf("members");
    const constants = elementsOf(this.state, this.field("universe"));
    return listing(
      "set",
      this.bits("elements").map(({ value, place }) => ({ value: constants[Number(value)], place })),
    );
  }

  /** @type {(...names: string[]) => Item[]} The numbers of the bits that are set in a `long`, or an array of them. */
  bits(...names) {
    const words =
      typeof this.field(...names) === "object" ? this.elements(...names) : [this.item(this.object, ...names)];
    return words.flatMap(({ value, place }, index) => {
      const bits = value === "null" || value === "0" ? 0n : BigInt(String(value));
      const set = bits ? range(64).filter((bit) => (bits >> BigInt(bit)) & 1n) : [];
      return set.map((bit) => ({ value: String(64 * index + bit), place }));
    });
  }
}

/** @type {(state: State, key: Value) => bigint | number | string | undefined} What `<` orders as `compareTo` does. */
function naturalRank(state, key) {
  if (typeof key !== "object" || !key.shape.isLibrary || key.shape.element) return undefined;
  const text = plainText(state, key);
  if (!text) return undefined;
  if (/\.(Byte|Short|Integer|Long|BigInteger)$/.test(key.shape.name)) return BigInt(text);
  if (/\.(Float|Double)$/.test(key.shape.name)) return text === "NaN" || text === "-0.0" ? undefined : Number(text);
  const isEscapedOrCut = /[\\…]/.test(text);
  return /\.(String|Character)$/.test(key.shape.name) && !isEscapedOrCut ? text.slice(1, -1) : undefined;
}

/**
 * How many of the sorted keys come before a bound. There is no answer if only the program's code could compare them.
 * @type {(state: State, keys: Value[], bound: Value, countsEqual: boolean, isNatural: boolean) => number | undefined}
 */
function keysBefore(state, keys, bound, countsEqual, isNatural) {
  if (!keys.length) return 0;
  if (typeof bound === "object" && keys.includes(bound)) return keys.indexOf(bound) + Number(countsEqual);
  const limit = isNatural ? naturalRank(state, bound) : undefined;
  if (limit === undefined) return undefined;
  let count = 0;
  for (const key of keys) {
    const rank = naturalRank(state, key);
    if (rank === undefined) return undefined;
    if (rank > limit || (rank === limit && !countsEqual)) break;
    count++;
  }
  return count;
}

/** @type {[classes: RegExp, read: (reader: CollectionReader) => Contents | undefined][]} By simple name. */
const COLLECTIONS = [
  [/^(ArrayList|Vector|PriorityQueue)$/, (it) => it.arrayList(it.size, "elementData", "queue", "heap")],
  [/^(Arrays\$ArrayList|CopyOnWriteArrayList)$|\$ListN$/, (it) => it.arrayList(undefined, "a", "array", "elements")],
  [/^(ArrayDeque|ArrayBlockingQueue)$/, (it) => it.circularArray()],
  [/^LinkedList$/, (it) => it.linkedList()],
  [/^(LinkedBlockingQueue|ConcurrentLinkedQueue)$/, (it) => it.linkedQueue()],
  [/\$SubList$/, (it) => it.subList()],
  [/\$List12$/, (it) => it.oneOrTwo("list")],
  [/\$Set12$/, (it) => it.oneOrTwo("set")],
  [/\$SetN$/, (it) => it.openSet()],
  [/\$Empty(List|Set|Map)$/, () => listing("list", [])],
  [/\$SingletonList$/, (it) => listing("list", [it.item(it.object, "element")])],
  [/\$SingletonSet$/, (it) => listing("set", [it.item(it.object, "element")])],
  [/\$(Map1|SingletonMap)$/, (it) => listing("map", [{ ...it.item(it.object, "v0", "v"), key: it.field("k0", "k") }])],
  [/\$MapN$/, (it) => it.openTable()],
  [/^LinkedHashMap$/, (it) => it.map(it.chain(it.field("head"), "after"))],
  [/^(HashMap|ConcurrentHashMap)$/, (it) => it.hashTable(false)],
  [/^Hashtable$/, (it) => it.hashTable(true)],
  [/^TreeMap$/, (it) => it.map(it.inOrder(it.fieldOf(it.has("tree") ? it.field("tree") : it.object, "root"), 0, []))],
  [/^TreeRange$/, (it) => it.treeRange(it.field("descending") === "true")],
  [/^TreeMap\$AscendingSubMap$/, (it) => it.treeRange(false)],
  [/^TreeMap\$DescendingSubMap$/, (it) => it.treeRange(true)],
  [/^TreeMap\$NavigableSubMap\$EntrySetView$/, (it) => it.viewOfMap("entries")],
  [/^(HashSet|TreeSet)$/, (it) => it.keysOf("map", "m")],
  [/^EnumMap$/, (it) => it.enumMap()],
  [/^EnumSet$/, (it) => it.enumSet()],
  [/^BitSet$/, (it) => listing("set", it.bits("words", "bits"))],
  [/^Collections\$(Unmodifiable|Synchronized)(Collection|Map)$/, (it) => it.inner("c", "m")],
  [
    /^(Hash|LinkedHash|Tree|Enum|ConcurrentHash)Map\$(Linked)?KeySet(View)?$|^MapViews\$Keys$|^NavigableKeys$/,
    (it) => it.viewOfMap("keys"),
  ],
  [
    /^(Hash|LinkedHash|Tree|Enum|ConcurrentHash)Map\$(Linked)?Values(View)?$|^MapViews\$Values$/,
    (it) => it.viewOfMap("values"),
  ],
  [
    /^(Hash|LinkedHash|Tree|Enum|ConcurrentHash)Map\$(Linked)?EntrySet(View)?$|^MapViews\$Entries$/,
    (it) => it.viewOfMap("entries"),
  ],
];

/** For each shape, the readers that may fit it, for its nearest class first. */
const collectionReaders = run.shapes.map((shape) => {
  const names = shape.element ? [] : shape.libraryClasses.map((name) => name.slice(name.lastIndexOf(".") + 1));
  return names.flatMap((name) => COLLECTIONS.filter(([classes]) => classes.test(name)).map(([, read]) => read));
});

/** For each shape, whether the library keeps items for it, even if no reader knows how. */
const isLibraryCollection = run.shapes.map((shape, kind) => {
  if (collectionReaders[kind].length) return true;
  const pattern = /^java\.util\..*(Collection|List|Set|Map|Queue|Deque|View)$/;
  return shape.isLibrary && !shape.element && shape.libraryClasses.some((name) => pattern.test(name));
});

/** @type {(state: State, array: Entity, size?: number, via?: Place) => Contents} */
function arrayContents(state, array, size = array.length, via = undefined) {
  /** @param {number} index */
  const at = (index) => ({
    value: state.value(array, FIELDS + index),
    place: { record: array, cell: FIELDS + index, via },
  });
  return { sort: "list", size, count: Math.min(size, array.size - FIELDS), at, array };
}

/** @type {(state: State, object: Value | undefined, depth?: number) => Contents | undefined} Of an array or a collection. */
function contentsOf(state, object, depth = 0) {
  if (typeof object !== "object" || object.sort !== "o" || depth > 4) return undefined;
  if (object.shape.element) return arrayContents(state, object);
  if (!collectionReaders[object.kind].length) return undefined;
  return state.remember(`contents ${object.id}`, () => {
    const reader = new CollectionReader(state, object, depth);
    for (const read of collectionReaders[object.kind]) {
      const contents = read(reader);
      if (contents) return contents;
    }
    return undefined;
  });
}

/** @type {(state: State, builder: Entity) => string | undefined} */
function builderText(state, builder) {
  if (!isA(builder, "lang.StringBuilder") && !isA(builder, "lang.StringBuffer")) return undefined;
  const longest = 200;
  const inner = libraryField(state, builder, "text") ?? builder;
  const array = libraryField(state, inner, "value");
  if (typeof array !== "object") return '""';
  const width = libraryField(state, inner, "coder") === "1" ? 2 : 1;
  const count = Number(libraryField(state, inner, "count") ?? 0);
  const shown = Math.min(count, longest, Math.floor((array.size - FIELDS) / width));
  /** @param {number} index */
  const byte = (index) => Number(state.value(array, FIELDS + index)) & 255;
  const units = range(shown).map((at) => (width === 2 ? byte(2 * at) | (byte(2 * at + 1) << 8) : byte(at)));
  const text = JSON.stringify(String.fromCharCode(...units) + (count > shown ? "…" : ""));
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, unicodeEscape);
}

/** @type {(state: State, number: Value | undefined) => bigint | undefined} */
function bigInteger(state, number) {
  const magnitude = libraryField(state, number, "mag");
  if (typeof magnitude !== "object" || magnitude.size - FIELDS < magnitude.length) return undefined;
  let value = 0n;
  for (const digit of elementsOf(state, magnitude)) value = (value << 32n) | BigInt(Number(digit) >>> 0);
  return libraryField(state, number, "signum") === "-1" ? -value : value;
}

/** @type {(state: State, number: Entity) => string | undefined} */
function bigDecimalText(state, number) {
  const compact = BigInt(String(libraryField(state, number, "intCompact")));
  const isInflated = compact === -(2n ** 63n);
  const unscaled = isInflated ? bigInteger(state, libraryField(state, number, "intVal")) : compact;
  const scale = Number(libraryField(state, number, "scale"));
  if (unscaled === undefined) return undefined;
  if (scale === 0) return String(unscaled);
  if (scale < 0 || scale > 200) return `${unscaled}E${-scale}`;
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** @type {(state: State, object: Value | undefined, separator: string, ...names: string[]) => string} */
function joinedFields(state, object, separator, ...names) {
  return names.map((name) => String(libraryField(state, object, name)).padStart(2, "0")).join(separator);
}

/** @type {Record<string, ((state: State, object: Entity) => Value | undefined) | undefined>} What cannot change. */
const PLAIN_TEXTS = {
  "java.math.BigInteger": (state, object) => bigInteger(state, object)?.toString(),
  "java.math.BigDecimal": bigDecimalText,
  "java.time.LocalDate": (state, object) => joinedFields(state, object, "-", "year", "month", "day"),
  "java.time.LocalTime": (state, object) => joinedFields(state, object, ":", "hour", "minute", "second"),
};
for (const name of ["String", "Boolean", "Character", "Byte", "Short", "Integer", "Long", "Float", "Double"]) {
  PLAIN_TEXTS[`java.lang.${name}`] = (state, object) => state.value(object, FIELDS);
}

/** @type {(state: State, constant: Entity) => string} */
function enumName(state, constant) {
  const name = libraryField(state, constant, "name") ?? "null";
  return name === "null" ? "" : unquoted(state, name);
}

const plainReaders = run.shapes.map((shape) => {
  const isBareEnum = shape.libraryClasses[0] === "java.lang.Enum" && shape.fields.length === 2;
  if (isBareEnum) return enumName;
  return shape.isLibrary && !shape.element ? PLAIN_TEXTS[shape.name] : undefined;
});

/** @param {Entity} object Strings, numbers, the constants of enums and an empty `args` are, unless the reader objects. */
function isDrawnAsValue(object) {
  const isEmptyArgs = object.size === FIELDS && object.shape.name === "java.lang.String[]";
  return !view.showsStrings && (Boolean(plainReaders[object.kind]) || isEmptyArgs);
}

/** @type {(value: Value | undefined) => Entity | undefined} If the value is an object that has a box of its own. */
function boxedIn(value) {
  return typeof value === "object" && value.sort === "o" && !isDrawnAsValue(value) ? value : undefined;
}

/** @type {(state: State, object: Entity) => string | undefined} None before its constructor has run. */
function plainText(state, object) {
  if (object.shape.element) return "{}";
  const text = plainReaders[object.kind]?.(state, object);
  return text && text !== "null" ? String(text) : undefined;
}

/** The library's fields that hold the program's data. Its other fields lead to an object's insides. */
const PAYLOAD = /^(key|value|val|item|referent|cause|detailMessage|name|date|time|cursor)$/;

/** For each shape, the indices of the fields that are shown until the reader asks for its insides. */
const outwardFields = run.shapes.map((shape, kind) => {
  const isBuilder = /^java\.lang\.StringBu/.test(shape.libraryClasses[0]);
  const hasMeaning = collectionReaders[kind].length > 0 || isBuilder || Boolean(plainReaders[kind]);
  const isEnum = shape.libraryClasses[0] === "java.lang.Enum";
  return range(shape.fields.length).filter((index) => {
    const { name, isLibrary } = shape.fields[index];
    return !isLibrary || (!hasMeaning && !isEnum && PAYLOAD.test(name));
  });
});

const hasInsides = run.shapes.map((shape, kind) => outwardFields[kind].length < shape.fields.length);

/** @type {(state: State, object: Entity) => Value | undefined} The thread that holds its monitor, or it as a lock. */
function ownerOf(state, object) {
  const holder = libraryField(state, libraryField(state, object, "sync") ?? object, "exclusiveOwnerThread");
  return (
    state.value(object, LOCK) || (holder && threads.find((thread) => state.target(thread, THREAD_OBJECT) === holder))
  );
}
