import { extname } from "node:path";

const FORMATS: Record<string, string> = { ".svg": "svg", ".tex": "tikz", ".tikz": "tikz" };
const OTHERS: Record<string, string> = {
  ".pdf": " For a PDF, \\input the .tex file in a LaTeX document.",
  ".png": " For a PNG, use Share in the application.",
};

/** The format of a figure, from the name of its file or from `--format`. The two may not disagree. */
export function formatOf(file = "", asked?: string): string | undefined {
  const ending = extname(file).toLowerCase();
  if (!ending) return asked;
  const format = FORMATS[ending];
  if (!format) {
    throw new Error(
      `--out ${file}: a figure can be written as SVG (.svg) or TikZ (.tex).${OTHERS[ending] ?? ""}`,
    );
  }
  if (asked !== undefined && asked.toLowerCase() !== format) {
    throw new Error(`--format ${asked}: the name ${file} asks for ${format}`);
  }
  return format;
}
