// Shows the code, the steps, or both side by side.

import { byId, onClick } from "./dom.js";

const VIEWS = ["code", "both", "steps"];

export function currentView() {
  return byId("app").dataset.view ?? "code";
}

/** @param {string} wanted */
export function showView(wanted) {
  let view = VIEWS.includes(wanted) ? wanted : "code";
  const hasRoomForBoth = byId("view-both").checkVisibility();
  if (view === "both" && !hasRoomForBoth) view = "steps";
  byId("app").dataset.view = view;
  for (const name of VIEWS) byId(`view-${name}`).ariaPressed = String(name === view);
}

/** @param {() => void} onStepsShown */
export function listenToViews(onStepsShown) {
  for (const view of VIEWS) {
    onClick(`view-${view}`, () => {
      showView(view);
      if (view !== "code") onStepsShown();
    });
  }
  addEventListener("resize", () => showView(currentView()));
}
