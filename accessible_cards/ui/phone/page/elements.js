// Changing the page in place. Rebuilding the element in focus would throw a screen reader back to the top.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} parent */
export function childrenOf(parent) {
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/**
 * Gives `parent` one child for each id, in order, and never moves the one in focus.
 * @param {HTMLElement} parent @param {string} tag @param {string[]} ids
 */
export function keepChildren(parent, tag, ids) {
  const old = new Map(childrenOf(parent).map((child) => [child.dataset.id, child]));
  const wanted = ids.map((id) => old.get(id) ?? document.createElement(tag));
  for (const child of old.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    child.dataset.id = ids[place];
    if (child !== document.activeElement) {
      if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    } else {
      while (parent.children[place] !== child) parent.append(parent.children[place]);
    }
  });
  return wanted;
}

/**
 * A button that is no longer on offer stays, dimmed, for as long as it has the focus.
 * @param {HTMLElement} parent @param {Action[]} actions
 */
export function showButtons(parent, actions) {
  const ids = actions.map((action) => action.id ?? action.label);
  const place = childrenOf(parent).findIndex((child) => child === document.activeElement);
  const focused = childrenOf(parent)[place]?.dataset.id;
  /** @type {(Action | null)[]} */
  const shown = [...actions];
  if (focused !== undefined && !ids.includes(focused)) {
    ids.splice(place, 0, focused);
    shown.splice(place, 0, null);
  }
  keepChildren(parent, "button", ids).forEach((button, index) => {
    const action = shown[index];
    button.onclick = action && action.press;
    if (action) {
      setText(button, action.label);
      button.removeAttribute("aria-disabled");
    } else {
      button.setAttribute("aria-disabled", "true");
    }
  });
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
