// Finds quotes, which come from the server's Markdown-like text, among a page's text nodes.
//
// Both sides are folded: spacing and case go, so markup and line breaks cannot matter.

const UNSEEN = /[\s\p{Cc}\p{Cf}]/gu;
const MARKERS = /^\s*(?:#{1,6} |- |\d+\. |```|Price: |(?:\| --- )+\|)/gm;
const SEED_CHARS = 6;
const LONGEST_GAP = 300;
const MOST_STARTS = 200;
const LEAST_SHARE = 0.85;

// The server writes a slash for a bar in a table's cell.
const foldCharacter = (character) =>
  character.normalize("NFKD").toLowerCase().replace(UNSEEN, "").replace("|", "/");

function foldQuote(quote) {
  const lines = quote.replace(MARKERS, "").split("\n");
  const bare = lines.map((line) => (/^\s*\||\|\s*$/.test(line) ? line.replaceAll("|", "") : line));
  return Array.from(bare.join(""), foldCharacter).join("");
}

/** The folded text, and for each of its code units the piece and offset that it came from. */
function foldPage(pieces) {
  const [folded, pieceAt, offsetAt] = [[], [], []];
  pieces.forEach(({ text }, piece) => {
    let offset = 0;
    for (const character of text) {
      const key = foldCharacter(character);
      folded.push(key);
      for (let unit = 0; unit < key.length; unit++) {
        pieceAt.push(piece);
        offsetAt.push(offset);
      }
      offset += character.length;
    }
  });
  return { text: folded.join(""), pieces, pieceAt, offsetAt };
}

function placesOf(key, text) {
  const places = [];
  for (let at = text.indexOf(key); at >= 0; at = text.indexOf(key, at + 1)) {
    if (places.push(at) === MOST_STARTS) break;
  }
  return places;
}

/** A menu or a side bar may repeat a sentence of the article. */
function exactRuns(key, page) {
  const places = placesOf(key, page.text);
  const at = places.find((place) => !page.pieces[page.pieceAt[place]].isMargin) ?? places[0];
  return at === undefined ? null : [[at, at + key.length]];
}

const cutsNumber = (text, at) =>
  /\d[.,]?\0[.,]?\d/.test(`${text.slice(Math.max(0, at - 2), at)}\0${text.slice(at, at + 2)}`);

/** Follows the quote from `at`, over what the extractor left out, such as a caption or a button. */
function runsFrom(key, text, at) {
  const runs = [];
  for (let done = 0; done < key.length;) {
    const seed = key.slice(done, done + SEED_CHARS);
    const gap = text.slice(at, at + LONGEST_GAP).indexOf(seed);
    if (gap >= 0) {
      const start = (at += gap);
      while (done < key.length && key[done] === text[at]) [done, at] = [done + 1, at + 1];
      if (cutsNumber(text, start) || cutsNumber(text, at)) return [];
      runs.push([start, at]);
    } else if (/\p{N}/u.test(key[done])) {
      return []; // with another figure, it is another statement
    } else {
      done++;
    }
  }
  return runs;
}

function nearRuns(key, text) {
  const size = (runs) => runs.reduce((sum, [start, end]) => sum + end - start, 0);
  const reach = (runs) => runs.at(-1)[1] - runs[0][0];
  const seeds = [0, SEED_CHARS].map((start) => key.slice(start, start + SEED_CHARS));
  const tries = seeds
    .filter(Boolean)
    .flatMap((seed) => placesOf(seed, text))
    .map((at) => runsFrom(key, text, Math.max(0, at - SEED_CHARS)))
    .filter((runs) => size(runs) >= LEAST_SHARE * key.length);
  return tries.sort((a, b) => size(b) - size(a) || reach(a) - reach(b))[0] ?? [];
}

/** One span for each text node, since a range cannot cross into a shadow root. */
function spansOf([from, to], page) {
  const spans = [];
  for (let at = from; at < to; at++) {
    const [piece, offset] = [page.pieceAt[at], page.offsetAt[at]];
    const { text } = page.pieces[piece];
    if (spans.at(-1)?.piece !== piece) {
      if (spans.length) spans.at(-1).end = page.pieces[spans.at(-1).piece].text.length;
      spans.push({ piece, start: spans.length ? 0 : offset });
    }
    spans.at(-1).end = offset + String.fromCodePoint(text.codePointAt(offset)).length;
  }
  return spans;
}

/** For each quote, its spans `{piece, start, end}`: none if the page does not show it. */
export function locateQuotes(quotes, pieces) {
  const page = foldPage(pieces);
  return quotes.map((quote) => {
    const key = foldQuote(quote ?? "");
    const runs = key ? (exactRuns(key, page) ?? nearRuns(key, page.text)) : [];
    return runs.flatMap((run) => spansOf(run, page));
  });
}
