// The script's entry. It runs anywhere: on a server it does nothing, and in an old browser it says so.
import oldest from "./browsers.json" with { type: "json" };
import { showStill } from "./still.js";

const NAME = "concentration-lab";

/** These came with the oldest Chrome, Firefox and Safari that we serve, in that order. */
const isRecent = () =>
  CSS.supports("color", "color-mix(in srgb, red, red)") &&
  "toSorted" in Array.prototype &&
  "adoptedStyleSheets" in document;

/** Not an import, which would run the application's modules wherever the script is loaded. */
const application = () => (require("./element.js") as typeof import("./element.js")).ConcentrationLab;

const notice = () =>
  class extends HTMLElement {
    constructor() {
      super();
      const browsers = Object.entries(oldest).map((browser) => browser.join(" "));
      const text = document.createElement("p");
      text.setAttribute("role", "alert");
      text.style.margin = "2em";
      text.textContent = `This browser is too old for Concentration Lab, which needs ${browsers.join(", ")} or later.`;
      const root = this.attachShadow({ mode: "open" });
      root.append(text);
      showStill(root);
    }
  };

// A page may include the script twice.
if (typeof customElements !== "undefined" && !customElements.get(NAME))
  customElements.define(NAME, isRecent() ? application() : notice());
