// A class's file (JVMS 4.1), with the state of each symbolic reference in its constant pool (JVMS 5.4.3).

const MOST_CONSTANTS = 400;

/** @param {string} tag */
function isSymbolic(tag) {
  return !/^(Utf8|NameAndType|Integer|Long|Float|Double)$/.test(tag);
}

/** @type {(classes: string, ...texts: string[]) => HTMLElement} */
function makeFileRow(classes, ...texts) {
  return make("div", classes, ...texts.map((text) => make("span", "", text)));
}

/** @type {(life: Life, file: ClassFile, step: number, since: number) => HTMLElement[]} */
function drawConstantPool(life, { pool }, step, since) {
  const site = siteAt(step);
  const fold = `pool ${life.key}`;
  const symbolic = range(pool.length).filter((position) => {
    const [, tag] = pool[position];
    return isSymbolic(tag);
  });
  return choose(pool.length, fold, MOST_CONSTANTS, symbolic).map(({ start, count }) => {
    if (count > 1) return makeButton("more", word("more", count), () => unfold(fold));
    const [index, tag, text] = pool[start];
    const resolvedAt = life.resolved[index] ?? Infinity;
    let state = "";
    if (isSymbolic(tag)) state = resolvedAt <= step ? "direct" : "symbolic";
    const marks = classNames({
      changed: state === "direct" && resolvedAt > since,
      used: site?.key === life.key && site.instruction.constant === index,
    });
    return makeFileRow(`constant ${state} ${marks}`.trim(), `#${index}`, tag, text, state && word(state));
  });
}

/** @type {(life: Life, file: ClassFile, step: number, since: number) => HTMLElement[]} */
function drawFileContents(life, file, step, since) {
  if (!hasReached(life, "load", step)) return [make("p", "", word("notLoaded"))];
  const [major, minor] = file.version;
  const release = major < 49 ? `1.${major - 44}` : String(major - 44);
  return [
    make("p", "", word("version", `${major}.${minor}`, release)),
    make("p", "", word("supertypes", [file.superclass, ...file.interfaces].join(", "))),
    make("h3", "", word("fields", file.fields.length)),
    ...file.fields.map((member) => makeFileRow("member", ...member)),
    make("h3", "", word("methods", file.methods.length)),
    ...file.methods.map((member) => makeFileRow("member", ...member)),
    make("h3", "", word("constantPool", file.pool.length)),
    ...drawConstantPool(life, file, step, since),
  ];
}

/** @type {(step: number, since: number) => void} */
function drawClassFile(step, since) {
  const life = view.openClass;
  const file = run.files[life?.file ?? -1];
  byId("class-panel").hidden = !file;
  if (!life || !file) return;
  const panel = byId("class-file");
  const wasOpen = panel.dataset.key === String(life.key);
  const scrolled = panel.scrollTop;
  byId("class-name").textContent = `${life.name}.class`;
  panel.replaceChildren(...drawFileContents(life, file, step, since));
  panel.dataset.key = String(life.key);
  panel.scrollTop = scrolled;
  if (wasOpen) reveal(panel, panel.querySelector(".changed") ?? panel.querySelector(".used"));
}
