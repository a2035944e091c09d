// Where the application is, from what a lecturer types.

const PAGE = /\.(x?html?|php|aspx?|jsp)$/i;
const LOCAL_HOST = /^(localhost|127\.[\d.]+)(:\d+)?([/?]|$)/i;
const OTHER_HOST = /^[^/?.:][^/?:]*(\.[^/?.:]+(:\d+)?|:\d+)([/?]|$)/;

/** With its scheme, and without a scenario. A path with no host stays relative to the page that will hold it. */
export function completed(typed: string): string {
  const address = typed.trim().replace(/#.*/, "");
  if (address.startsWith("//")) return `https:${address}`;
  if (LOCAL_HOST.test(address)) return `http://${address}`;
  const isFileName = PAGE.test(address.replace(/[/?].*/, ""));
  return OTHER_HOST.test(address) && !isFileName ? `https://${address}` : address;
}

/** The script lies beside a page, or in a folder, with or without its final slash. */
export function scriptFor(application: string): string {
  const path = application.replace(/\?.*/, "");
  const folder = PAGE.test(path) ? path.replace(/[^/]*$/, "") : path.replace(/[^/]$/, "$&/");
  return `${folder}concentration-lab.js`;
}
