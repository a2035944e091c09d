/** How many pixels of a PNG stand for one of the SVG. */
const SHARPNESS = 2;

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file name from a title. */
export const fileName = (title: string, extension: string) =>
  `${(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"]).join("-").slice(0, 60)}.${extension}`;

export async function asPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(SHARPNESS * image.width, SHARPNESS * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
