// The page's language. Sentences are written in English, and looked up as they are in Python.

const languages = Object.keys(scene.texts);
const browserLanguages = navigator.languages.map((tag) => tag.split("-")[0]);
const usualLanguage =
  scene.language ?? browserLanguages.find((code) => languages.includes(code)) ?? "en";
let language = usualLanguage;

const texts = (code = language) => scene.texts[code];
const nextLanguage = () => languages[(languages.indexOf(language) + 1) % languages.length];
const spelled = (number) => number.toLocaleString("en");

function say(sentence, fields = {}) {
  const filled = (_, name) => spelled(fields[name]);
  return (texts().sentences[sentence] ?? sentence).replace(/\{(\w+)\}/g, filled);
}

// The texts and attributes of page.html, each with its English.
const fixedTexts = [...document.querySelectorAll("body :not(script, noscript, h1, #ends *)")]
  .flatMap((each) => [
    ...[...each.childNodes].filter((node) => node instanceof Text && node.data.trim()),
    ...["aria-label", "title", "placeholder"].flatMap((name) => each.getAttributeNode(name) ?? []),
  ])
  .map((node) => [node, node.nodeValue]);

function setLanguage(code) {
  language = code;
  document.documentElement.lang = say("en");
  byId("facts").style.setProperty("--colon", JSON.stringify(say(": ").trim()));
  for (const [node, english] of fixedTexts) node.nodeValue = say(english);
  for (const [id, html] of Object.entries(texts().html)) byId(id).innerHTML = html; // escaped
  const { English: textContent = "English", en: lang = "en" } = texts(nextLanguage()).sentences;
  Object.assign(byId("language"), { textContent, lang });
}
