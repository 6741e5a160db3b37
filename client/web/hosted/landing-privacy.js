// The privacy page, which a visitor can read before they give a name and without the app.

import { chooseLanguage } from "../common/language.js";
import { createElement } from "../common/util.js";
import { t } from "./strings.js";

// It is fetched only when it is opened, so that it does not slow the landing page.
export async function showPrivacy(container) {
  container.textContent = t("app.loading");
  try {
    const response = await fetch(`/${BUILD.app}/privacy/${chooseLanguage(BUILD.strings)}.json`);
    container.replaceChildren(...(await response.json()).map(toSection));
  } catch {
    container.textContent = t("refusal.unavailable");
  }
}

function toSection({ title, paragraphs }) {
  const section = createElement("section", { className: "panel" });
  section.append(createElement("h3", { textContent: title }));
  section.append(...paragraphs.map((textContent) => createElement("p", { textContent })));
  return section;
}
