// The methods that ran: their instructions, lines and variables.

/**
 * @typedef {object} Instruction
 * @property {number} pc
 * @property {number} next The pc after it.
 * @property {string} text
 * @property {string} op
 * @property {number | null} line
 * @property {number | null} constant
 * @property {number} parameters Of a call, without the receiver.
 * @property {number} storedSlot The local variable that it writes, or -1.
 * @property {boolean} storesInHeap
 * @property {boolean} isCall
 * @property {boolean} isReturn
 * @property {boolean} isHandler
 * @property {boolean} isFirstOfLine
 */

/** The classes that were compiled with `javac -g`. */
const classesWithVariables = new Set(run.bodies.filter((body) => body.variables.length).map((body) => body.className));

/** In a line of source: a type or a comma, the name of a variable, and the `=` of its initializer. */
const DECLARATION =
  /(?:\b(?!else\b|do\b|return\b)([\w$]+[>\]]*)\s+|[>\]]\s+|,\s*)([\p{L}_$][\p{L}\p{N}_$]*)\s*=(?!=)/gu;

class Method {
  /** @param {MethodBody} body */
  constructor(body) {
    this.body = body;
    this.source = run.sources[body.source ?? -1];
    this.hasVariables = classesWithVariables.has(body.className);
    this.variables = [...body.variables];
    this.instructions = readInstructions(body);
    /** @type {Instruction[]} By pc. */
    this.at = [];
    for (const instruction of this.instructions) this.at[instruction.pc] = instruction;
    this.returnType = body.descriptor.slice(body.descriptor.indexOf(")") + 1);
    if (this.hasVariables && this.source) this.addLastVariables();
  }

  /** @type {(slot: number, pc: number) => Variable | undefined} */
  variableAt(slot, pc) {
    return this.variables.find((it) => it.slot === slot && it.start <= pc && pc < it.end);
  }

  /** @param {Instruction} store A variable's scope begins after its first store. */
  variableStoredBy(store) {
    const declared = this.variables.find((it) => it.slot === store.storedSlot && it.start === store.next);
    return declared ?? this.variableAt(store.storedSlot, store.pc);
  }

  /**
   * A variable that gets its first value in several branches has a scope in each, and they jump into a last one.
   * @type {(scope: Variable) => Variable}
   */
  lastScopeOf(scope) {
    const inside = this.instructions.filter(({ pc }) => scope.start <= pc && pc < scope.end);
    for (const { op, text } of inside) {
      if (!/^(goto|if)/.test(op)) continue;
      const target = Number(text.match(/\d+$/)?.[0]);
      const later = target >= scope.end ? this.variableAt(scope.slot, target) : undefined;
      if (later?.name === scope.name) return this.lastScopeOf(later);
    }
    return scope;
  }

  /** @param {Variable} variable All the entries of the LocalVariableTable that stand for it (JVMS 4.7.13). */
  scopesOf(variable) {
    const last = this.lastScopeOf(variable);
    return this.variables.filter((it) => it.slot === variable.slot && this.lastScopeOf(it) === last);
  }

  /** @type {(slot: number, pc: number) => boolean} Such as the iterator of a loop. */
  isCompilersSlot(slot, pc) {
    return this.hasVariables && !this.variables.some((it) => it.slot === slot && it.start <= pc && pc <= it.end);
  }

  /**
   * A variable that is declared by the last statement of its block has an empty scope, and javac leaves it out of the
   * class file. Only the source has its name.
   */
  addLastVariables() {
    /** @type {Map<number, Instruction[]>} */
    const storesByLine = new Map();
    for (const instruction of this.instructions) {
      if (instruction.storedSlot >= 0) addTo(storesByLine, instruction.line ?? 0, instruction);
    }
    for (const [line, stores] of storesByLine) {
      const store = stores.findLast((it) => !this.variableStoredBy(it));
      if (!store) continue;
      const known = stores.map((it) => this.variableStoredBy(it)?.name);
      const code = (this.source.lines[line - 1] ?? "").replace(/"(\\.|[^"\\])*"|\/\/.*/g, "");
      const declaration = [...code.matchAll(DECLARATION)].findLast(([, , name]) => !known.includes(name));
      if (!declaration) continue;
      const [, typeName, name] = declaration;
      const type = { boolean: "Z", char: "C" }[typeName] ?? "";
      this.variables.push({ slot: store.storedSlot, start: store.next, end: store.next, name, type });
    }
  }
}

/** @type {(body: MethodBody) => Instruction[]} */
function readInstructions(body) {
  const handlers = new Set(body.handlers.map(([pc]) => pc));
  const seenLines = new Set();
  return body.code.map(([pc, text, line, constant, parameters], index) => {
    const [op] = text.split(" ", 1);
    const [next] = body.code[index + 1] ?? [pc + 1];
    const [, storedSlot] = text.match(/^(?:wide )?(?:[ilfda]store|iinc)[_ ](\d+)/) ?? [];
    const isFirstOfLine = !seenLines.has(line);
    seenLines.add(line);
    return {
      pc,
      next,
      text,
      op,
      line,
      constant,
      parameters,
      isFirstOfLine,
      storedSlot: Number(storedSlot ?? -1),
      storesInHeap: /^put|^.astore/.test(op),
      isCall: op.startsWith("invoke"),
      isReturn: op.endsWith("return"),
      isHandler: handlers.has(pc),
    };
  });
}

const bodies = run.bodies.map((body) => new Method(body));

const keysWithSource = new Set(run.methods.filter(({ body }) => bodies[body].source).map(({ key }) => key));

/** @param {number} key Whether a class comes from a jar without its source, as JUnit's do, while the program has one. */
function isDependency(key) {
  return Boolean(lives.get(key)?.isFromJar) && !keysWithSource.has(key) && keysWithSource.size > 0;
}

/** For each of the run's methods, whether it has none of the user's lines. Only stepping by instruction stops there. */
const isForeign = run.methods.map(({ key, body }) => {
  const { isSynthetic, name } = bodies[body].body;
  return isDependency(key) || (isSynthetic && !name.startsWith("lambda$"));
});
