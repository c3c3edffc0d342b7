// What the elements share.

/**
 * Text only ever becomes a text node or an attribute's value.
 * @param {string} tag
 * @param {Record<string, string | null>} attributes
 * @param {(Node | string | false | null)[]} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {Set<{follow(): void}>} The elements on the page that depend on consent, or on the page being in view. */
export const followers = new Set();
export const tellFollowers = () => followers.forEach((element) => element.follow());
document.addEventListener("visibilitychange", tellFollowers);
// Going back to a page may bring it out of the browser's memory, from before a click.
addEventListener("pageshow", tellFollowers);

/** An element that is told when consent or the page's visibility changes. */
export class Following extends HTMLElement {
  connectedCallback() {
    followers.add(this);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    followers.delete(this);
    this.follow();
  }

  attributeChangedCallback() {
    this.follow();
  }

  follow() {}

  /** @param {string} name */
  given(name) {
    return this.getAttribute(name) || undefined;
  }
}

// widget.go puts styles.css here.
const styles = "STYLES";
// A Content-Security-Policy may forbid a style element, and Safari before 16.4 has nothing else.
const sheet = "adoptedStyleSheets" in document ? new CSSStyleSheet() : null;
sheet?.replaceSync(styles);

/** An element that loads again whenever its attributes change, and shows only the last answer. */
export class Loading extends Following {
  root = this.attachShadow({ mode: "open" });
  round = 0;

  connectedCallback() {
    if (sheet) this.root.adoptedStyleSheets = [sheet];
    else if (!this.root.firstChild) this.root.append(h("style", {}, styles));
    super.connectedCallback();
  }

  async attributeChangedCallback() {
    const round = ++this.round;
    // Attributes that are set together make one request.
    await null;
    if (round !== this.round || !this.isConnected) return;
    this.dataset.state ??= "loading";
    const content = await this.load().catch((error) => console.warn("shelfrank:", error));
    if (round !== this.round) return;
    this.root.replaceChildren(...this.root.querySelectorAll("style"), ...(content ? [content] : []));
    this.dataset.state = content ? "ready" : content === null ? "empty" : "error";
    this.dispatchEvent(new CustomEvent(`shelfrank-${this.dataset.state}`, { bubbles: true }));
  }

  /** @returns {Promise<Node | null>} Null if there is nothing to show. */
  async load() {
    return null;
  }
}
