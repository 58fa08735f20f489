// Decides how much of a scene is drawn, and how large. The picture shrinks to the smallest size that can be read before
// anything that the program holds is folded away. Then it keeps as much as the panel has room for.

/** @typedef {{stack: number, classes: number, objects: number, entries: number, garbage: number}} Budgets */
/** @typedef {{budgets: Budgets, heap: HeapScene, measured: Measured[], boxes: Box[], arrangement: Arrangement}} Draft */
/** @typedef {{draft: Draft, zoom: number, earlier?: Arrangement}} Plan */

/** At this size the picture's text is 10 pixels high. */
const SMALLEST_ZOOM = 0.7;
/** Each size that is tried is this share of the one before. */
const ZOOM_STEP = 0.95;
/** The least room that an object takes, with the space around it. */
const AREA_OF_A_BOX = 96 * 48;
/** A narrower panel, as on a phone, scrolls sideways rather than fold even more. */
const NARROWEST_ROOM = 130 * GRID;
const FEWEST_OBJECTS = 3;
const FEWEST_ENTRIES = 4;
const ENOUGH_ENTRIES = 7;
const FIRST_GUESS = { objects: 16, entries: 16 };
/** How much garbage is tried: all of this if it costs the picture little of its size, or else less, whatever it costs. */
const GARBAGE_BUDGETS = [12, 3, 1];

/**
 * The largest number from `least` to `most` that passes a test, or else `least`. It looks around `guess` first.
 * @type {(least: number, most: number, guess: number, passes: (number: number) => boolean) => number}
 */
function largestPassing(least, most, guess, passes) {
  let low = least;
  let high = most + 1;
  for (const probe of [guess, guess + 1, guess - 1]) {
    if (probe <= low || probe >= high) continue;
    if (passes(probe)) low = probe;
    else high = probe;
  }
  return low + countWhile(high - low - 1, (index) => passes(low + 1 + index));
}

class Fitter {
  /** @param {Scene} scene @param {Size} panel @param {Plan | undefined} last What is on the screen. */
  constructor(scene, panel, last) {
    this.scene = scene;
    this.panel = panel;
    this.last = last;
    const largest = parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
    const readable = Math.max(SMALLEST_ZOOM, 0.6 * largest);
    /** The sizes that are tried, down to the smallest that can be read. */
    this.zooms = [
      ...range(20)
        .map((index) => largest * ZOOM_STEP ** index)
        .filter((zoom) => zoom > readable),
      readable,
    ];
    /** What does not fit into this is folded. */
    this.room = this.roomAt(readable);
    this.room.width = Math.max(this.room.width, NARROWEST_ROOM);
    this.most = Math.ceil((this.room.width * this.room.height) / AREA_OF_A_BOX);
    /** @type {Map<string, Draft>} */
    this.drafts = new Map();
  }

  /** @param {number} zoom */
  roomAt(zoom) {
    return { width: snapDown(this.panel.width / zoom), height: snapDown(this.panel.height / zoom) };
  }

  /** @type {(budgets: Budgets) => Draft} */
  draft(budgets) {
    const key = [budgets.stack, budgets.classes, budgets.objects, budgets.entries, budgets.garbage].join();
    let draft = this.drafts.get(key);
    if (draft) return draft;
    const roots = [...this.scene.stack(budgets.stack), ...this.scene.methodArea(budgets.classes)];
    const rootsWidth = Math.max(20 * GRID, ...roots.filter((it) => !it.classes.includes("aside")).map(textBoxWidth));
    const arrows = new Set(targetsOf(roots)).size;
    const width = this.room.width - MARGIN - rootsWidth - GRID * Math.max(7, 4 + arrows) - RIM.width - GRID;
    const heap = new HeapScene(this.scene, roots, { ...budgets, width });
    const measured = measure([...roots, ...heap.figures], width);
    const boxes = measured.map((it) => it.box);
    draft = { budgets, heap, measured, boxes, arrangement: arrange(boxes, this.room) };
    this.drafts.set(key, draft);
    return draft;
  }

  /** @type {(draft: Draft) => boolean} */
  heapFits({ arrangement }) {
    return arrangement.width <= this.room.width && arrangement.heapSize.height + RIM.height <= this.room.height;
  }

  /** @param {Figure[]} figures */
  heightOf(figures) {
    return columnHeight(measure(figures, Infinity).map((it) => it.box));
  }

  /** @type {(area: "stack" | "classes", height: number) => number} The budget with which an area is at most this high. */
  columnBudget(area, height) {
    const { scene } = this;
    /** @param {number} budget */
    const fits = (budget) => this.heightOf(area === "stack" ? scene.stack(budget) : scene.methodArea(budget)) <= height;
    return fits(FULL_COLUMN)
      ? FULL_COLUMN
      : largestPassing(1, FULL_COLUMN - 1, this.last?.draft.budgets[area] ?? 6, fits);
  }

  /** The budgets with which the stack and the method area fit into one column. The stack has the greater claim. */
  sharedColumn() {
    const { scene } = this;
    const height = this.room.height - RIM.height - 3 * GRID;
    const classes = this.columnBudget(
      "classes",
      Math.max(height / 3, height - this.heightOf(scene.stack(FULL_COLUMN))),
    );
    return { classes, stack: this.columnBudget("stack", height - this.heightOf(scene.methodArea(classes))) };
  }

  /** @param {boolean} continues All that the program holds, if that fits, or else as much of it as does. */
  draftOfLiving(continues) {
    const { most, room } = this;
    const mayFit = this.scene.reachability.held.length <= most / COST_OF_A_ROW;
    if (mayFit) {
      const stack = this.columnBudget("stack", room.height - RIM.height);
      const classes = this.columnBudget("classes", room.height - RIM.height);
      const whole = this.draft({ stack, classes, objects: most, entries: most, garbage: 0 });
      if (this.heapFits(whole) && whole.arrangement.height <= room.height) return whole;
    }
    const columns = this.sharedColumn();
    /** @type {(objects: number, entries: number) => Draft} */
    const draftWith = (objects, entries) => {
      return this.draft({ ...columns, objects, entries: Math.max(entries, FEWEST_ENTRIES), garbage: 0 });
    };
    /** @type {(objects: number, entries: number) => boolean} */
    const fits = (objects, entries) => this.heapFits(draftWith(objects, entries));
    const last = this.last?.draft.budgets ?? FIRST_GUESS;
    if (mayFit && fits(most, most)) return draftWith(most, most);

    // The middle of a long collection is missed less than a part of a structure.
    if (mayFit && fits(most, ENOUGH_ENTRIES)) {
      const entries = largestPassing(ENOUGH_ENTRIES, most, last.entries, (it) => fits(most, it));
      return draftWith(most, entries);
    }

    // A heap that is far too large keeps its budgets from step to step, for as long as they suit it.
    if (continues && !mayFit && fits(last.objects, last.entries) && !fits(last.objects + 2, last.entries + 2)) {
      return draftWith(last.objects, last.entries);
    }

    // First both shrink together. Then each takes what room is left.
    const both = largestPassing(FEWEST_OBJECTS, most, Math.min(last.objects, last.entries), (it) => fits(it, it));
    const foldsEntries = draftWith(both, both).heap.foldsEntries();
    const entries = foldsEntries ? largestPassing(both, most, last.entries, (it) => fits(both, it)) : both;
    const foldsObjects = draftWith(both, entries).heap.room <= 0;
    const objects = foldsObjects ? largestPassing(both, most, last.objects, (it) => fits(it, entries)) : both;
    return draftWith(objects, entries);
  }

  /** @type {(draft: Draft, zoom: number, earlier?: Arrangement) => boolean} */
  fitsAt({ boxes }, zoom, earlier) {
    const room = this.roomAt(zoom);
    const { width, height } = arrange(boxes, room, earlier);
    return width <= room.width && height <= room.height;
  }

  /** @param {Draft} draft The largest size at which it fits. */
  zoomFor(draft) {
    const { zooms } = this;
    const smallest = zooms.length - 1;
    const tooLarge = countWhile(smallest, (index) => !this.fitsAt(draft, zooms[index]));
    if (draft.arrangement.isBroken) return zooms[tooLarge];
    // A chain is better small than broken into lines.
    /** @param {number} zoom */
    const isWhole = (zoom) => !arrange(draft.boxes, this.roomAt(zoom)).isBroken && this.fitsAt(draft, zoom);
    return zooms.slice(tooLarge).find(isWhole) ?? zooms[tooLarge];
  }

  /** @param {Draft} living What is dead gets the room that is left. */
  withGarbage(living) {
    if (!this.scene.reachability.garbage.length || living.heap.foldedObjects) return living;
    const comfortable = Math.min(this.zoomFor(living), 0.85 * this.zooms[0]);
    for (const garbage of GARBAGE_BUDGETS) {
      const draft = this.draft({ ...living.budgets, garbage });
      const zoom =
        garbage === GARBAGE_BUDGETS[0] ? Math.max(comfortable, SMALLEST_ZOOM) : this.zooms[this.zooms.length - 1];
      if (this.fitsAt(draft, zoom)) return draft;
    }
    return living;
  }

  /** @type {(continues: boolean) => Plan} It `continues` if the step before or after is on the screen. */
  plan(continues) {
    const { last } = this;
    // What the reader opens must not push anything else into a fold, so then the picture scrolls.
    const draft =
      last && isPictureOpened() ? this.draft(last.draft.budgets) : this.withGarbage(this.draftOfLiving(continues));
    const best = this.zoomFor(draft);
    if (!continues || !last?.earlier) return { draft, zoom: best };
    // Things keep their places, if that costs little of the size.
    const { earlier } = last;
    const zoom = this.zooms.find(
      (it) => it <= Math.min(last.zoom, best) && it >= 0.8 * best && this.fitsAt(draft, it, earlier),
    );
    return zoom ? { draft, zoom, earlier } : { draft, zoom: best };
  }
}
