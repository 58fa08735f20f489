// What classes, objects, threads and values are called. Nothing else makes up a name.
//
// An object's name is the label of its class and its number. Classes of different names never get one label, and those
// of one name share their numbers (names.rs). So no two objects have the same name.

/** @param {string} name Without the serial numbers of a hidden class, which names.rs leaves out too. */
function visibleName(name) {
  return name.replace(/[/.]0x[0-9a-f]+/, "").replace(/(?<=\$\$Lambda)\$\d+$/, "");
}

/** @type {(name: string, isLibrary: boolean) => string[]} What a class might be called, shortest first. */
function possibleLabels(name, isLibrary) {
  const simple = name.slice(name.lastIndexOf(".") + 1);
  const outerClasses = isLibrary ? /^(Immutable)?Collections\$/ : /^.*[^$]\$(?=[^\d$][^$]*$)/;
  return [...new Set([simple.replace(outerClasses, ""), simple, name])];
}

/** For each class of the run, the shortest label that no other might have. */
const classLabels = (() => {
  /** @type {Map<string, string[]>} */
  const candidates = new Map();
  /** @type {(name: string, isLibrary: boolean) => void} */
  const add = (name, isLibrary) => {
    const element = visibleName(name).replaceAll("[]", "");
    candidates.set(element, possibleLabels(element, isLibrary));
  };
  for (const shape of run.shapes) add(shape.name, shape.isLibrary);
  for (const life of run.classes) if (life.file !== undefined) add(life.name, false);

  /** @type {Map<string, string[]>} */
  const claimants = new Map();
  for (const [name, labels] of candidates) labels.forEach((label) => addTo(claimants, label, name));
  /** @type {Map<string, string>} */
  const chosen = new Map();
  for (const [name, labels] of candidates) {
    chosen.set(name, labels.find((label) => claimants.get(label)?.length === 1) ?? name);
  }
  return chosen;
})();

/** @param {string} name A binary name, with `[]` for an array. */
function classLabel(name) {
  const whole = visibleName(name);
  const element = whole.replaceAll("[]", "");
  const label = classLabels.get(element) ?? element.slice(element.lastIndexOf(".") + 1);
  return label + whole.slice(element.length);
}

const shapeLabels = run.shapes.map((shape) => classLabel(shape.name));

/** @param {Method} method */
function methodName(method) {
  return `${classLabel(method.body.className)}.${method.body.name}`;
}

/** @type {Map<string, Life[]>} */
const livesByLabel = new Map();
for (const life of run.classes) addTo(livesByLabel, classLabel(life.name), life);

/** @param {number} key The loader of a class, if there could be another class of its name. */
function whose(key) {
  const life = lives.get(key);
  if (!life) return "";
  const hasNamesakes = livesByLabel.get(classLabel(life.name))?.length !== 1;
  return hasNamesakes || life.loader.includes("#") ? life.loader : "";
}

/** @param {Life} life The name of its `Class` object. */
function mirrorName(life) {
  const label = classLabel(life.name);
  const namesakes = livesByLabel.get(label) ?? [];
  return namesakes.length > 1 ? `Class<${label}> (${namesakes.indexOf(life) + 1})` : `Class<${label}>`;
}

/** @type {(state: State, object: Entity) => string} */
function nameOf(state, object) {
  if (!isA(object, "lang.Class")) return `${shapeLabels[object.kind]}#${object.number}`;
  const life = mirroredClass(state, object);
  if (life) return mirrorName(life);
  return `Class<${unquoted(state, state.value(object, FIELDS)).split(".").at(-1)}>#${object.number}`;
}

/** @type {(state: State, mirror: Entity) => Life | undefined} If it is one of the program's. */
function mirroredClass(state, mirror) {
  const life = lives.get(Number(state.value(mirror, FIELDS + 1)));
  return life?.file === undefined ? undefined : life;
}

/** @type {(shape: Shape, index: number) => string} */
function fieldName(shape, index) {
  const { name, declaringClass, isLibrary } = shape.fields[index];
  if (shape.lambda) return shape.lambda.parameters[index] ?? word("captured", index + 1);
  const isHidden = !isLibrary && shape.fields.some((other, at) => at > index && other.name === name);
  // javac calls a variable that an inner class has captured `val$name`.
  return isHidden ? `${classLabel(declaringClass)}.${name}` : name.replace(/^val\$/, "");
}

/** @type {(state: State, value: Value) => string} What a cell or a sentence says for a value. */
function describe(state, value) {
  if (typeof value === "string") return value === "?" ? word("unrecorded") : value;
  if (value.sort === "t") return threadName(state, value);
  if (value.sort === "s") return shapeLabels[value.kind];
  return (isDrawnAsValue(value) ? plainText(state, value) : undefined) ?? nameOf(state, value);
}

/** @type {(state: State, string: Value) => string} */
function unquoted(state, string) {
  return String(typeof string === "object" ? state.value(string, FIELDS) : string).slice(1, -1);
}

/** @type {(state: State, thread: Entity) => string} Threads of one name are numbered. */
function threadName(state, thread) {
  /** @param {Entity} other */
  const givenName = (other) => {
    const name = libraryField(state, state.target(other, THREAD_OBJECT), "name");
    return name ? unquoted(state, name) : "main";
  };
  const threadsByName = state.remember("thread names", () => {
    /** @type {Map<string, Entity[]>} */
    const byName = new Map();
    for (const other of threads) if (other.isNamed && other.born <= state.step) addTo(byName, givenName(other), other);
    return byName;
  });
  const name = givenName(thread);
  const namesakes = threadsByName.get(name) ?? [];
  return namesakes.length > 1 ? `"${name}" (${namesakes.indexOf(thread) + 1})` : `"${name}"`;
}

/** @type {(value: Value, type: string | undefined) => Value} A frame has integers for `boolean` and `char`. */
function asType(value, type) {
  if (value === "" || (type !== "Z" && type !== "C")) return value;
  if (type === "Z") return String(value !== "0");
  const character = String.fromCharCode(Number(value));
  const escaped = { "\t": "\\t", "\n": "\\n", "'": "\\'", "\\": "\\\\" }[character];
  return `'${escaped ?? character.replace(/\p{C}/u, unicodeEscape)}'`;
}

/** @param {string} character */
function unicodeEscape(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** @param {string} simple As an instruction has it, without the package. */
function labelOfSimpleName(simple) {
  const names = [...classLabels.keys()].filter((name) => name === simple || name.endsWith(`.${simple}`));
  return names.length === 1 ? classLabel(names[0]) : simple;
}
