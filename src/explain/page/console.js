// The panel with the program's output and input, as a terminal would show them.

/** @typedef {(typeof output)[number]} Piece */
/** @typedef {{text: string, piece: Piece}} Span */

/** About how many characters are shown, until the reader asks for more. */
const OUTPUT_SHOWN = 4000;
/** What a piece costs beyond its characters. */
const COST_OF_A_PIECE = 20;

/** What the panel was last drawn from. */
let outputDrawn = { key: "", opened: 0 };

/** @type {(spans: Span[], start: number, end: number) => Span[]} The part of a line between two columns. */
function sliceSpans(spans, start, end) {
  let column = 0;
  return spans.flatMap(({ text, piece }) => {
    const part = text.slice(Math.max(0, start - column), Math.max(0, end - column));
    column += text.length;
    return part ? [{ text: part, piece }] : [];
  });
}

/** @type {(pieces: Span[]) => Span[]} After a carriage return, text overwrites the start of its line. */
function applyCarriageReturns(pieces) {
  /** @type {Span[]} */
  const finished = [];
  /** @type {Span[]} */
  let line = [];
  let column = 0;
  let length = 0;
  for (const { text, piece } of pieces) {
    if (piece.stream === "gap") {
      finished.push(...line.splice(0), { text, piece });
      continue;
    }
    for (const part of text.split(/([\r\n])/).filter(Boolean)) {
      if (part === "\n") {
        finished.push(...line.splice(0), { text: part, piece });
        column = 0;
        length = 0;
      } else if (part === "\r") {
        column = 0;
      } else {
        const span = { text: part, piece };
        if (column === length) line.push(span);
        else line = [...sliceSpans(line, 0, column), span, ...sliceSpans(line, column + part.length, length)];
        column += part.length;
        length = Math.max(length, column);
      }
    }
  }
  return [...finished, ...line];
}

/** @type {(end: number) => {pieces: Span[], isAll: boolean}} The last of the first `end` pieces, from the start of a line. */
function latestOutput(end) {
  let room = OUTPUT_SHOWN * 16 ** timesOpened("output");
  let start = end;
  while (start > 0 && room > 0) {
    start--;
    room -= output[start].text.length + COST_OF_A_PIECE;
  }
  const pieces = output.slice(start, end).map((piece) => ({ text: piece.text, piece }));
  const cut = room < -COST_OF_A_PIECE ? pieces[0].text.lastIndexOf("\n", -room) + 1 : 0;
  if (cut) pieces[0].text = pieces[0].text.slice(cut);
  return { pieces, isAll: start === 0 && cut === 0 };
}

/** @type {(spans: Span[], since: number) => HTMLElement[]} One for each piece, which leads to the step that made it. */
function drawSpans(spans, since) {
  /** @type {HTMLElement[]} */
  const elements = [];
  spans.forEach(({ text, piece }, index) => {
    if (piece.stream === "gap") {
      elements.push(make("p", "more", word("outputGap", Number(text))));
    } else if (piece === spans[index - 1]?.piece) {
      elements[elements.length - 1].append(text);
    } else {
      const element = make("span", piece.step > since ? `${piece.stream} changed` : piece.stream, text);
      element.title = word("goToOutput");
      makeShortcut(element, () => startWatchingOutput(piece.step));
      elements.push(element);
    }
  });
  return elements;
}

/** @type {(step: number, since: number) => void} What happened after the step `since` is new. */
function drawOutput(step, since) {
  const panel = byId("output");
  const waiting = readAhead[countWhile(readAhead.length, (index) => readAhead[index].step <= step) - 1]?.lines ?? 0;
  byId("read-ahead").textContent = waiting ? word("readAhead", waiting) : "";

  const oldEnd = countWhile(output.length, (index) => output[index].step <= since);
  const end = countWhile(output.length, (index) => output[index].step <= step);
  const isAsked = Boolean(view.question?.asksOutput);
  const opened = timesOpened("output");
  const key = [oldEnd, end, isAsked, opened].join();
  if (key === outputDrawn.key) return;
  const hasAskedForMore = opened > outputDrawn.opened;
  outputDrawn = { key, opened };

  const fromBottom = hasAskedForMore ? panel.scrollHeight - panel.scrollTop : 0;
  const { pieces, isAll } = latestOutput(end);
  panel.replaceChildren();
  if (!isAll) panel.append(makeButton("more", word("earlierOutput"), () => unfold("output")));
  for (const element of drawSpans(applyCarriageReturns(pieces), since)) panel.append(element);
  if (isAsked) panel.append(make("span", "asked"));
  // The earlier output comes into view just above what the reader was looking at.
  panel.scrollTop = hasAskedForMore ? panel.scrollHeight - fromBottom - 0.7 * panel.clientHeight : panel.scrollHeight;
}
