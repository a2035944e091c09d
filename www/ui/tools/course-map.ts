import { html } from "lit";
import type { Places, Topic } from "../../wasm/lab.js";

/** The topics of a course. One at a time opens, to the steps and pictures that teach it. */
export function courseMap(topics: Topic[], open: (link: string) => () => void) {
  const group = ({ title, places }: Places) =>
    html`<div role="group" aria-label=${title}><span aria-hidden="true">${title}</span>
      ${places.map(([link, name]) => html`<button type="button" @click=${open(link)}>${name}</button>`)}
    </div>`;
  const topic = ({ name, groups }: Topic) =>
    html`<details name="topic"><summary>${name}</summary>${groups.map(group)}</details>`;
  const half = Math.ceil(topics.length / 2);
  // Two fixed columns, so that opening a topic moves no other across.
  const columns = [topics.slice(0, half), topics.slice(half)];
  return html`<div class="course-map">${columns.map((column) => html`<div>${column.map(topic)}</div>`)}</div>`;
}
