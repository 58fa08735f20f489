// Zooming and panning the picture.

const ZOOM_FACTOR = 1.25;
const ZOOM_RANGE = { least: ZOOM_FACTOR ** -4, most: ZOOM_FACTOR ** 6 };
/** A pointer that moves less than this many pixels clicks. */
const SHORTEST_DRAG = 5;

/** @type {(zoom: number, fixed?: Point) => void} The point of the panel that stays put is its middle, unless one is given. */
function zoomTo(zoom, fixed) {
  const panel = byId("memory");
  const { x, y } = fixed ?? { x: panel.clientWidth / 2, y: panel.clientHeight / 2 };
  const inPicture = { x: (panel.scrollLeft + x) / shown.zoom, y: (panel.scrollTop + y) / shown.zoom };
  const wasMagnified = view.zoom >= 1;
  view.zoom = Math.max(ZOOM_RANGE.least, Math.min(zoom, ZOOM_RANGE.most));
  if (Math.abs(view.zoom - 1) < 0.01) view.zoom = 1;
  redraw(wasMagnified && view.zoom >= 1);
  panel.scrollTo(inPicture.x * shown.zoom - x, inPicture.y * shown.zoom - y);
}

/** Brings what changed into view, and then what runs. A reader who has zoomed in has chosen what to look at. */
function revealAction() {
  const panel = byId("memory");
  if (view.zoom > 1) return reveal(panel, panel.querySelector(".watched"), 8);
  const scrolls = panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;
  if (!scrolls) return;
  panel.scrollTo(0, 0);
  reveal(panel, panel.querySelector(".object .changed, .class .changed, .object.fresh"), 8);
  reveal(panel, panel.querySelector(".watched") ?? panel.querySelector(".frame.running"), 8);
}

/** @param {PointerEvent} press A finger scrolls the panel by itself. */
function startPanning(press) {
  if (press.button !== 0 || press.pointerType === "touch") return;
  const panel = byId("memory");
  const start = { x: panel.scrollLeft, y: panel.scrollTop };
  const dragging = new AbortController();
  const { signal } = dragging;
  addEventListener(
    "pointermove",
    (event) => {
      const dx = event.clientX - press.clientX;
      const dy = event.clientY - press.clientY;
      if (Math.hypot(dx, dy) >= SHORTEST_DRAG) panel.classList.add("panning");
      if (panel.classList.contains("panning")) panel.scrollTo(start.x - dx, start.y - dy);
    },
    { signal },
  );
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(
      type,
      () => {
        dragging.abort();
        panel.classList.remove("panning");
      },
      { signal },
    );
  }
}

/** @param {Event} event Marks the object that the cell under the pointer or with the focus refers to. */
function pointAtTarget(event) {
  const cell = /** @type {Element} */ (event.target).closest(".cell[data-target]");
  for (const element of byId("figures").querySelectorAll(".pointed")) element.classList.remove("pointed");
  shown.elements.get(cell?.getAttribute("data-target") ?? "")?.element.classList.add("pointed");
}

function listenToViewport() {
  const panel = byId("memory");
  byId("canvas").addEventListener("pointerdown", startPanning);
  panel.addEventListener("pointerover", pointAtTarget);
  panel.addEventListener("focusin", pointAtTarget);
  // Pinching a touchpad comes as a turn of the wheel with Ctrl.
  panel.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = panel.getBoundingClientRect();
      const turn = Math.max(-1, Math.min(1, -event.deltaY / 50));
      zoomTo(view.zoom * ZOOM_FACTOR ** turn, { x: event.clientX - left, y: event.clientY - top });
    },
    { passive: false },
  );
}
