// A class's file (JVMS 4.1), with the state of each symbolic reference in its constant pool (JVMS 5.4.3).

/** @type {Life | undefined} */
let openClass;

/** @param {string} tag */
function isSymbolic(tag) {
  return !/^(Utf8|NameAndType|Integer|Long|Float|Double)$/.test(tag);
}

/** @type {(step: number, since: number) => void} */
function drawClassFile(step, since) {
  const [life, panel] = [openClass, byId("class-file")];
  const file = run.files[life?.file ?? -1];
  byId("class-panel").hidden = !file;
  if (!life || !file) return;
  const [major, minor] = file.version;
  const place = placeAt(step);
  /** @type {(classes: string, ...texts: string[]) => HTMLElement} */
  const row = (classes, ...texts) => make("div", classes, ...texts.map((text) => make("span", "", text)));
  const parts = choose(file.pool.length, `pool ${life.key}`, 400, range(file.pool.length).filter((at) => isSymbolic(file.pool[at][1])));
  const pool = parts.map((part) => {
    if (typeof part !== "number") return makeButton("more", word("more", part[1]), () => unfold(`pool ${life.key}`));
    const [index, tag, text] = file.pool[part];
    const at = life.resolved[index] ?? Infinity;
    // What a bootstrap method resolves is not recorded, and nor is the first use of a constant once stepping has stopped.
    const isKnown = at <= step || (/ref$|Class/.test(tag) || (/String|InvokeDynamic/.test(tag) && step <= timeline.stop));
    const state = !isSymbolic(tag) || !isKnown ? "" : at <= step ? "direct" : "symbolic";
    const marks = `${state && at > since && at <= step ? " changed" : ""}${place?.key === life.key && place.instruction.constant === index ? " used" : ""}`;
    return row(`constant ${state}${marks}`, `#${index}`, tag, text, state && word(state));
  });
  byId("class-name").textContent = `${life.name}.class`;
  const scrolled = panel.scrollTop;
  panel.replaceChildren(
    make("p", "", word("version", `${major}.${minor}`, major < 49 ? `1.${major - 44}` : String(major - 44))),
    make("p", "", word("supertypes", [file.superclass, ...file.interfaces].join(", "))),
    ...Object.entries({ fields: file.fields, methods: file.methods }).flatMap(([name, members]) => [
      make("h3", "", word(name, members.length)), ...members.map((member) => row("member", ...member)),
    ]),
    make("h3", "", word("constantPool", file.pool.length)), ...pool);
  panel.scrollTop = scrolled;
  if (panel.dataset.key === String(life.key)) reveal(panel, panel.querySelector(".changed") ?? panel.querySelector(".used"));
  panel.dataset.key = String(life.key);
}
