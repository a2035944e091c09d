/** Text as it may stand in HTML, or in a quoted attribute. */
export const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
