// Makes an element like another, in place, so that the focus and a screen reader's spot survive.
// Idiomorph does this too, but a wheel with no build step would have to carry a copy of its 1,400
// lines, and these parts never reorder their children.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

/** An element marked `data-scripted` is filled by a script, and is left as it is. */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!(old.hasAttribute("data-scripted") && old.id === fresh.id)) {
    copyAttributes(old, fresh);
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    freshes.forEach((child, index) => (olds[index] ? morph(olds[index], child) : old.append(child)));
    for (const child of olds.slice(freshes.length)) child.remove();
  }
}

// `tabindex` is left alone, because roving.js sets it.
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "tabindex" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}
