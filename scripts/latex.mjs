// Compiles the TikZ export of every view with pdflatex. It is apart from `npm test`, which needs no TeX.
import { installFromDebian } from "./setup.mjs";
import { ask, fail, runNode } from "./shell.mjs";

const hasTikz = () => ask("pdflatex", "--version") && ask("kpsewhich", "tikz.sty");

if (!hasTikz()) installFromDebian("texlive-latex-base", "texlive-pictures");
if (!hasTikz())
  fail("This check needs pdflatex and TikZ: TeX Live, or Debian's texlive-latex-base and texlive-pictures.");
runNode("scripts/build.mjs");
runNode("--test", "tests/latex/figures.test.mjs");
