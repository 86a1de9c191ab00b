// An address may hold a secret, or what was typed into a form. Only names can tell.

const anyOf = (words) => `(?:${words.trim().split(/\s+/).join("|")})`;

const SECRET_ENDING = anyOf(`token secret password passwd passcode pwd signature credential
  api[_-]?key access[_-]?key csrf xsrf sess(?:ion)?[_-]?id`);
const SECRET_NAME = anyOf("pass pw pin otp");
const SECRET_IF_LONG = anyOf("auth code key nonce session sid sig state ticket");
const SECRET_START = anyOf(String.raw`
  [^=&#?]*${SECRET_ENDING}\d?(?:\]|%5D)?=
  ${SECRET_NAME}=
  ${SECRET_IF_LONG}=[^&#]{16}
  [^=&#?]*=eyJ[\w-]+\.[\w-]+\.`); // the last is a JSON Web Token, under any name

/** Matches a whole parameter of a query or a fragment. It is text, so that it can be injected. */
export const SECRET_PARAMETER = `[?&#]${SECRET_START}[^&#]*|;jsessionid=[^/?#]*`;

/** These choose a page, or say how one came to it. Any other may be a form's field. */
const PLAIN_NAME = new RegExp(
  `^${anyOf(String.raw`
    (?:article|item|page|post|product|story|thread|topic)[_-]?(?:id)? id p f t v title curid oldid
    lang language locale hl version view tab sort start variant
    ref ref_ ref_src source src si utm_\w+ \w*clid gad_\w+ srsltid mc_[ce]id _ga _gl`)}$`,
  "i",
);

/** The rest stays as it is written, since a site may depend on that. */
export function withoutSecrets(url) {
  const found = new RegExp(SECRET_PARAMETER, "i").exec(url);
  if (!found) return url;
  const [before, after] = [url.slice(0, found.index), url.slice(found.index + found[0].length)];
  // The next parameter takes its place after the ? or the #.
  return withoutSecrets(before + after.replace(/^&/, url[found.index]));
}

export function mayBePrivate(url) {
  const { search, hash } = new URL(url);
  const names = Array.from((search + hash).matchAll(/([^?&#=]*)=[^&#]*/g), ([, name]) => name);
  return withoutSecrets(url) !== url || !names.every((name) => PLAIN_NAME.test(name));
}
