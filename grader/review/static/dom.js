// Draws the page from its state. Elements that stay are patched in place, so they keep the focus and what is selected.

export const $ = (selector, within = document) => within.querySelector(selector);

// `h("p.soft", { title }, ...children)`. Among the properties, `key` tells siblings apart and `html` is the server's.
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, properties.className].filter(Boolean).join(" ") || undefined;
  return { tag, properties: { ...properties, className }, children };
}

// Text in which `backticks` mark code.
export const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const drawn = new WeakMap();

// A child that is left out by `false` or `null` still takes its place in the count, so its siblings stay who they are.
export function patch(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.identity ?? node, node]));
  const wanted = identified(children, "");
  const kept = new Set(wanted.map(([identity]) => identity));
  for (const [identity, node] of old) if (!kept.has(identity)) node.remove();
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = old.get(identity) ?? (child.tag ? document.createElement(child.tag) : new Text());
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (child.tag) update(node, child, drawn.get(node)?.properties ?? {});
    else if (node.data !== child) node.data = child;
    drawn.set(node, { identity, properties: child.properties });
  }
}

function identified(children, path) {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return identified(child, `${path}${index}.`);
    return child ? [[`${path}${child.properties?.key ?? index} ${child.tag}`, child]] : [];
  });
}

function update(node, { properties, children }, old) {
  for (const name in { ...old, ...properties }) {
    const value = properties[name];
    if (name === "value" || name === "checked") setField(node, name, value);
    else if (name === "key" || value === old[name]) continue;
    else if (name === "html") node.innerHTML = value ?? "";
    else if (name === "className") node.className = value ?? "";
    else if (name.startsWith("on")) node[name] = (event) => void value?.(event); // A `false` would cancel the event.
    else if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true && !name.startsWith("aria") ? "" : value);
  }
  if (!("html" in properties)) patch(node, ...children);
}

function setField(node, name, value) {
  if (node[name] === value) return;
  node[name] = value;
  if (name === "value" && node === document.activeElement) node.select();
}
