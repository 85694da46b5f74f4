/** The copy button of an example copies its code, without prompts or output. */

for (const block of document.querySelectorAll("div.highlight")) {
  const lines = (block.querySelector("code")?.textContent ?? "").split("\n");
  // The theme copies this attribute in place of the block's text.
  if (lines[0].startsWith("$ ")) block.setAttribute("data-copy", lines[0].slice(2));
  else if (lines[0].startsWith(">>> ")) {
    const code = lines.filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
    block.setAttribute("data-copy", code.map((line) => `${line.slice(4)}\n`).join(""));
  }
}
