// What objects are called, and what the class library's objects mean: a list its elements, a map its keys and values.
// The fields are those of the embedded library and of the JDKs. An object that fits none of this is drawn as it is.

/** @typedef {{sort: "list" | "set" | "map", size: number, items: Value[][]}} Contents */

/** @type {(state: State, object: Value | undefined, ...names: string[]) => Value | undefined} */
function libraryField(state, object, ...names) {
  if (typeof object !== "object") return undefined;
  const index = object.shape.fields.findIndex((field) => field.isLibrary && names.includes(field.name));
  return index < 0 ? undefined : state.value(object, index + 1);
}

/** @type {(state: State, array: Value | undefined) => Value[]} Those that were recorded. */
function elementsOf(state, array) {
  return typeof array === "object" ? range(array.size - 1, 1).map((cell) => state.value(array, cell)) : [];
}

/** @type {(object: Value | undefined, name: string) => boolean} */
function isA(object, name) {
  return typeof object === "object" && object.sort === "o" && object.shape.libraryClasses.includes(`java.${name}`);
}

/** @type {(state: State, object: Value | undefined, depth?: number) => Contents | undefined} */
function contentsOf(state, object, depth = 0) {
  return typeof object !== "object" || depth > 4 ? undefined : state.remember(`contents ${object.id}`, () => readContents(state, object, depth));
}

/** @type {(state: State, object: Entity, depth: number) => Contents | undefined} */
function readContents(state, object, depth) {
  /** @type {(holder: Value | undefined, ...names: string[]) => Value} */
  const of = (holder, ...names) => libraryField(state, holder, ...names) ?? "null";
  /** @type {(...names: string[]) => Value} */
  const own = (...names) => of(object, ...names);
  const size = Number(own("size", "elementCount", "count"));
  /** @type {(first: Value, link: string, end?: Value) => Value[]} */
  const chain = (first, link, end) => {
    const nodes = new Set();
    for (let node = first; typeof node === "object" && node !== end && !nodes.has(node); node = of(node, link)) nodes.add(node);
    return [...nodes];
  };
  /** @type {(node: Value, depth: number, nodes?: Value[]) => Value[]} */
  const inOrder = (node, depth, nodes = []) => {
    if (typeof node !== "object" || depth > 40) return nodes;
    inOrder(of(node, "left"), depth + 1, nodes).push(node);
    return inOrder(of(node, "right"), depth + 1, nodes);
  };
  /** @type {(values: Value[], size?: number, sort?: "list" | "set") => Contents} */
  const list = (values, size = values.length, sort = "list") => ({ sort, size, items: values.slice(0, size).map((it) => [it]) });
  /** @type {(nodes: Value[]) => Contents} */
  const map = (nodes) => {
    const items = nodes.map((node) => [of(node, "key"), of(node, "value", "val")]);
    return { sort: "map", size: Number.isNaN(size) ? items.length : size, items };
  };
  /** @type {(array: Value) => number} */
  const lengthOf = (array) => (typeof array === "object" ? array.length : 0);
  /** @type {(value: Value) => boolean} A JDK marks an unused place with null or with a plain object. */
  const isUsed = (value) => value !== "null" && (typeof value !== "object" || value.shape.name !== "Object");
  const has = (/** @type {string} */ name) => libraryField(state, object, name) !== undefined;

  for (const name of object.shape.libraryClasses) {
    switch (name.replace(/^java\.util\.(concurrent\.)?/, "").replace(/^(Immutable)?Collections\$/, "")) {
      case "ArrayList": case "Vector": case "PriorityQueue":
        return list(elementsOf(state, own("elementData", "queue", "heap")), size);
      case "Arrays$ArrayList": case "CopyOnWriteArrayList": case "ListN":
        return list(elementsOf(state, own("a", "array", "elements")), lengthOf(own("a", "array", "elements")));
      case "ArrayDeque": case "ArrayBlockingQueue": {
        const [all, head] = [elementsOf(state, own("elements", "items")), Number(own("head", "takeIndex"))];
        if (all.length < lengthOf(own("elements", "items"))) return undefined;
        return list([...all.slice(head), ...all.slice(0, head)].filter((it) => it !== "null"));
      }
      case "LinkedList":
        return list(chain(has("ring") ? of(own("ring"), "next") : own("first"), "next", own("ring")).map((it) => of(it, "item")), size);
      case "LinkedBlockingQueue": return list(chain(of(own("head"), "next"), "next").map((it) => of(it, "item")));
      case "List12": return list([own("e0"), ...[own("e1")].filter(isUsed)]);
      case "Set12": return { ...list([own("e0"), ...[own("e1")].filter(isUsed)]), sort: "set" };
      case "SingletonList": return list([own("element")]);
      case "LinkedHashMap": return map(chain(own("head"), "after"));
      case "HashMap": case "Hashtable": case "ConcurrentHashMap": {
        if (has("map")) return contentsOf(state, own("map"), depth + 1);
        const nodes = elementsOf(state, own("table")).flatMap((bin) => chain(libraryField(state, bin, "first") ?? bin, "next"));
        return Number.isNaN(size) && lengthOf(own("table")) > 8192 ? undefined : map(name.endsWith("table") ? nodes.reverse() : nodes);
      }
      case "TreeMap": return map(inOrder(has("tree") ? of(own("tree"), "root") : own("root"), 0));
      case "Map1": case "SingletonMap": return { sort: "map", size: 1, items: [[own("k0", "k"), own("v0", "v")]] };
      case "SetN":
        if (!has("elements")) break;
        return list(elementsOf(state, own("elements")).filter((it) => it !== "null"), size, "set");
      case "MapN": {
        if (!has("table")) break;
        const pairs = elementsOf(state, own("table")).flatMap((key, at, all) => (at % 2 || key === "null" ? [] : [[key, all[at + 1]]]));
        return { sort: "map", size, items: pairs };
      }
      case "HashSet": case "TreeSet": {
        const inner = contentsOf(state, own("map", "m"), depth + 1);
        return inner && list(inner.items.map(([key]) => key), inner.size, "set");
      }
      case "UnmodifiableCollection": case "SynchronizedCollection": case "UnmodifiableMap": case "SynchronizedMap":
        return contentsOf(state, own("c", "m"), depth + 1);
    }
  }
  return undefined;
}

/** @param {Entity} object */
function isSequence(object) {
  return Boolean(object.shape.element) || isA(object, "util.AbstractList");
}

/** @type {(state: State, object: Entity | undefined) => Contents | undefined} Of an array too. */
function listOf(state, object) {
  if (object?.shape.element) return { sort: "list", size: object.length, items: elementsOf(state, object).map((it) => [it]) };
  const contents = contentsOf(state, object);
  return contents?.sort === "map" ? undefined : contents;
}

/** @type {(state: State, builder: Entity) => string | undefined} */
function builderText(state, builder) {
  if (!isA(builder, "lang.StringBuilder") && !isA(builder, "lang.StringBuffer")) return undefined;
  const inner = libraryField(state, builder, "text") ?? builder;
  const [count, isWide] = [Number(libraryField(state, inner, "count") ?? 0), libraryField(state, inner, "coder") === "1"];
  const bytes = elementsOf(state, libraryField(state, inner, "value")).map((byte) => Number(byte) & 255);
  const units = range(Math.min(count, 200)).map((at) => (isWide ? bytes[2 * at] | bytes[2 * at + 1] << 8 : bytes[at]));
  const text = JSON.stringify(String.fromCharCode(...units) + (count > 200 ? "…" : ""));
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (it) => `\\u${it.charCodeAt(0).toString(16)}`);
}

const plainShapes = run.shapes.map((shape) => shape.libraryClasses[0] === "java.lang.Enum" && shape.fields.length === 2
  || shape.isLibrary && /^java\.lang\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double)$/.test(shape.libraryClasses[0]));

/** @param {Entity} object Strings, boxes, the constants of enums and an empty `args` are usually drawn as values. */
function isPlain(object) {
  return plainShapes[object.kind] || (object.size === 1 && object.shape.name === "String[]");
}

/** @type {(state: State, value: Value) => string} What a cell or a sentence says for a value. */
function describe(state, value) {
  if (typeof value === "string") return value === "?" ? word("unrecorded") : value;
  if (value.sort === "t") return threadName(state, value);
  if (value.sort === "s") return value.shape.name;
  const text = isPlain(value) && !view.showsStrings && (value.shape.element ? "{}" : state.value(value, 1));
  if (!text || text === "null") return nameOf(state, value);
  return isA(value, "lang.Enum") ? unquoted(state, text) : String(text);
}

/** @type {(state: State, object: Entity) => string} */
function nameOf(state, object) {
  if (isA(object, "lang.Class")) return `Class<${unquoted(state, state.value(object, 1)).split(".").at(-1)}>`;
  return `${object.shape.name.replace(/(?<=\$\$Lambda).*|^(Immutable)?Collections\$/, "")}#${object.number}`;
}

/** @type {(state: State, string: Value) => string} */
function unquoted(state, string) {
  return String(typeof string === "object" ? state.value(string, 1) : string).slice(1, -1);
}

/** @type {(state: State, thread: Entity) => string} Threads of one name are numbered. */
function threadName(state, thread) {
  /** @param {Entity} other */
  const plain = (other) => unquoted(state, libraryField(state, state.target(other, THREAD_OBJECT), "name") ?? '"main"');
  const name = plain(thread);
  const names = state.remember("thread names", () => threads.map((other) => other.isNamed && other.born <= state.step && plain(other)));
  const namesakes = threads.filter((_, index) => names[index] === name);
  return namesakes.length > 1 ? `"${name}" (${namesakes.indexOf(thread) + 1})` : `"${name}"`;
}

/** @type {(state: State, object: Entity) => Value | undefined} The thread that holds its monitor, or it as a lock. */
function ownerOf(state, object) {
  const owner = libraryField(state, libraryField(state, object, "sync") ?? object, "exclusiveOwnerThread");
  return state.value(object, 0) || (owner && threads.find((thread) => state.target(thread, THREAD_OBJECT) === owner));
}

/** @type {(value: Value, type: string | undefined) => Value} A frame has integers for `boolean` and `char`. */
function asType(value, type) {
  if (value === "" || (type !== "Z" && type !== "C")) return value;
  if (type === "Z") return String(value !== "0");
  const [code, character] = [Number(value), String.fromCharCode(Number(value))];
  const escaped = { 9: "\\t", 10: "\\n", 39: "\\'", 92: "\\\\" }[code];
  return `'${escaped ?? (/\p{C}/u.test(character) ? `\\u${code.toString(16).padStart(4, "0")}` : character)}'`;
}

/** @type {Map<string, number>} */
const classCounts = new Map();
run.classes.forEach(({ name }) => classCounts.set(name, (classCounts.get(name) ?? 0) + 1));

/** @param {number} key The loader of a class, if there could be another class of its name. */
function whose(key) {
  const life = lives.get(key);
  return life && (life.loader.includes("#") || classCounts.get(life.name) !== 1) ? life.loader : "";
}
