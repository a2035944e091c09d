import { ConcentrationLab } from "./element.js";

// A page may include the script twice.
if (!customElements.get("concentration-lab")) customElements.define("concentration-lab", ConcentrationLab);
