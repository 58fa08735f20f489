// Follows an item that its collection moves: a map's entry to another node, or a deque's element to a larger array.
// A JDK's `TreeMap` even removes a key by copying the next entry over it, so a node may hold several keys in its life.

/** @typedef {{from: number, place: Place | undefined}} Stay Where an item is from this step on, if anywhere. */

/** @type {(place: Place) => Place | undefined} */
function keyPlaceOf(place) {
  return libraryPlace(place.record, ["key"]);
}

/** @type {(state: State, place: Place, direction: Direction) => number | undefined} The first step to show a move. */
function nearestMove(state, place, direction) {
  const key = keyPlaceOf(place);
  const anchor = key ?? libraryPlace(place.owner, ["elements", "items"]);
  if (!anchor) return undefined;
  const address = anchor.record.base + anchor.cell;
  const held = state.memory[address];
  /** @param {number} write The entry may leave a node without any write to that node. */
  const copiesKey = (write) => {
    if (writes.values[write] !== held || writes.replaced[write] === 0) return false;
    const node = recordAt(writes.cells[write]);
    return node.sort === "o" && node.kind === anchor.record.kind && writes.cells[write] === node.base + anchor.cell;
  };
  const mayBeCopied = key && direction === FORWARD;
  const first = direction === FORWARD ? state.written : state.written - 1;
  for (let write = first; write >= 0 && write < writes.count; write += direction) {
    if (writes.cells[write] === address || (mayBeCopied && copiesKey(write))) return stepShowing(write);
  }
  return undefined;
}

/** @type {(state: State, deque: Entity | undefined) => {items: Item[], head: number, capacity: number}} */
function ringOf(state, deque) {
  const array = libraryField(state, deque, "elements");
  return {
    items: itemsOf(contentsOf(state, deque)),
    head: Number(libraryField(state, deque, "head")),
    capacity: typeof array === "object" ? array.length : 0,
  };
}

/** @type {(state: State, deque: Entity | undefined, step: number) => number} How many went in front as it grew. */
function addedInFront(state, deque, step) {
  const old = ringOf(state.seek(step - 1), deque);
  const grown = ringOf(state.seek(step), deque);
  const added = grown.items.length - old.items.length;
  // Equal elements fit either way. Growth alone leaves the head where it is, or moves it by the room that is gained.
  const keepsHead = [0, grown.capacity - old.capacity].includes(grown.head - old.head);
  const counts = keepsHead ? [0, added] : [added, 0];
  /** @param {number} count */
  const fits = (count) => old.items.every((item, index) => item.value === grown.items[index + count]?.value);
  return counts.find(fits) ?? NaN;
}

/** @type {(state: State, place: Place, move: number, direction: Direction) => Place | undefined} Beyond a move. */
function placeBeyond(state, place, move, direction) {
  const near = itemsOf(contentsOf(state.seek(direction === FORWARD ? move - 1 : move), place.owner));
  const far = itemsOf(contentsOf(state.seek(direction === FORWARD ? move : move - 1), place.owner));
  const key = keyPlaceOf(place);
  const index = near.findIndex((it) => it.place?.record === place.record && (key || it.place.cell === place.cell));
  if (index < 0) return undefined;
  if (!key) return far[index + direction * addedInFront(state, place.owner, move)]?.place;
  const found = far.find((item) => item.key === near[index].key)?.place;
  // A set's member is the key of an entry.
  return found && place.cell === key.cell ? { ...found, ...keyPlaceOf(found) } : found;
}

/** @type {(state: State, start: Place) => Stay[]} Of the item that is in a place now. It moves the state. */
function staysOf(state, start) {
  const now = state.step;
  /** @type {Stay[]} */
  const stays = [];
  /** @type {Place | undefined} */
  let place = start;
  while (place) {
    /** @type {number} */
    const from = nearestMove(state, place, BACK) ?? place.record.born;
    stays.push({ from, place });
    place = placeBeyond(state, place, from, BACK);
    state.seek(from - 1);
  }
  stays.reverse();

  state.seek(now);
  place = start;
  while (place) {
    const from = nearestMove(state, place, FORWARD);
    if (from === undefined || from >= timeline.length) break;
    place = placeBeyond(state, place, from, FORWARD);
    stays.push({ from, place });
    state.seek(from);
  }
  return stays;
}
