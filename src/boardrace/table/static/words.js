// The page's words, in the visitor's language. The server translates each literal given to `tr`.

let words = {};

export const tr = (english, fields = {}) =>
  (words[english] ?? english).replace(/\{(\w+)\}/g, (field, name) => fields[name] ?? field);

export function showLanguage(table) {
  const label = (id, key, text) => (document.getElementById(id)[key] = text);
  words = table.words;
  document.documentElement.lang = table.language.replace("_", "-");
  label("hint", "textContent", tr("Hint"));
  label("undo", "textContent", tr("Undo"));
  label("retry", "textContent", tr("Try again"));
  label("back", "textContent", tr("Back to the last race"));
  label("new", "textContent", tr("New race"));
  label("take", "textContent", tr("Play the new board"));
  label("fast-label", "textContent", tr("Fast"));
  label("rules-label", "textContent", tr("Rules"));
  label("die", "ariaLabel", table.lots ? tr("Throw") : tr("Roll the die"));
  label("pieces", "ariaLabel", tr("Pieces"));
  label("places", "ariaLabel", tr("Places"));
  label("moves", "ariaLabel", tr("Moves"));
  label("seats", "ariaLabel", tr("Players"));
  label("boards", "ariaLabel", tr("Board"));
  label("counts", "ariaLabel", tr("Number of players"));
  label("log", "ariaLabel", tr("Earlier moves"));
  label("language", "ariaLabel", tr("Language"));
}

// Each language is listed by its own name for itself.
export function languageName(code) {
  const tag = code.replace("_", "-");
  try {
    return new Intl.DisplayNames([tag], { type: "language" }).of(tag);
  } catch {
    return code;
  }
}
