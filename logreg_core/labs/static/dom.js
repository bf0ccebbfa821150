// Children that are strings become text nodes, so a user's words are never read as markup.
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Rewriting equal text would cost a layout, and make a screen reader say it again.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
