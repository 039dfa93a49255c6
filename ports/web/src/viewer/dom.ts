/** Adds an element. Text goes in as text, never as markup. */
export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function appendCanvas(parent: HTMLElement): CanvasRenderingContext2D {
  const context = append(parent, "canvas").getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
