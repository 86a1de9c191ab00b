// Why a page is not judged, in the words of someone who has it open.

export class Skip extends Error {}

const READ_IT = "Drop the file on the dashboard, or give it to “goalgraph read”.";

export const SKIPS = {
  browserPage: "The browser lets no extension read this page. Open a web page and try again.",
  file: `This is a file on your computer. ${READ_IT}`,
  pdf: `The browser does not let extensions read a PDF. ${READ_IT}`,
  serverPage: "This is goalgraph’s own page, which is never judged.",
  empty: "This page shows no text to judge, or is still loading. Fields and frames are not read.",
  short: "This page shows little text, so it was not sent. You can still judge it yourself.",
  errorPage: "The site answered with an error, so this page was not sent.",
  unchanged: "The address changed but the earlier text is still here, so it was not sent.",
  privateAddress:
    "The address may hold a secret, or what you typed into a form, so the page was not sent. " +
    "You can still judge it yourself.",
  skippedSite: "This site is on your list of sites to skip.",
  autoOff: "Judging every page was turned off before this one was sent.",
};

/** The server's own advice is to open the page in a browser. */
export function skipFor(reply) {
  const wall =
    "A login, paywall, consent page or bot check stands in place of the content. " +
    "Get past it, then judge the page again.";
  return new Skip(reply.reason === "login_or_blocked" ? wall : reply.message);
}
