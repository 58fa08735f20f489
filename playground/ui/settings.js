// The language and the theme: the browser's, until the user chooses.

import { language, translate } from "./words.js";

/** @param {string} name */
function recall(name) {
  try {
    return localStorage.getItem(`cortado.${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
function remember(name, value) {
  try {
    localStorage.setItem(`cortado.${name}`, value);
  } catch {
    // Without storage, a choice lasts as long as the page.
  }
}

export function applySettings() {
  const wanted = recall("language") ?? navigator.language;
  translate(wanted.startsWith("zh") ? "zh" : "en");
  document.documentElement.style.colorScheme = recall("theme") ?? "";
}

export function switchLanguage() {
  translate(language() === "en" ? "zh" : "en");
  remember("language", language());
}

export function switchTheme() {
  const style = document.documentElement.style;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const current = style.colorScheme || preferred;
  style.colorScheme = current === "dark" ? "light" : "dark";
  remember("theme", style.colorScheme);
}
