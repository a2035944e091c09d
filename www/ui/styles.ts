import controls from "./styles/controls.css";
import counter from "./styles/counter.css";
import courseMap from "./styles/course-map.css";
import data from "./styles/data.css";
import host from "./styles/host.css";
import layout from "./styles/layout.css";
import navigation from "./styles/navigation.css";
import plot from "./styles/plot.css";
import presenter from "./styles/presenter.css";
import table from "./styles/table.css";
import theme from "./styles/theme.css";
import tools from "./styles/tools.css";

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, which a strict Content-Security-Policy allows where it blocks `<style>`. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(
      layout +
        theme +
        host +
        controls +
        data +
        plot +
        table +
        navigation +
        tools +
        courseMap +
        counter +
        presenter,
    );
  }
  return sheet;
}
