/** A PNG of a view as it is on screen: its canvases, shapes, fills and text, but no controls. */

const SCALE = 2;

export function pictureOf(view: HTMLElement): Promise<Blob> {
  const frame = view.getBoundingClientRect();
  const canvas = new OffscreenCanvas(SCALE * frame.width, SCALE * frame.height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const ground = getComputedStyle(view).backgroundColor;
  pen.scale(SCALE, SCALE);
  pen.translate(-frame.left, -frame.top);

  function draw(element: Element): void {
    const style = getComputedStyle(element);
    if (element.matches(".controls, .card, .icon") || !element.checkVisibility()) return;
    const box = element.getBoundingClientRect();
    pen.save();
    pen.globalAlpha *= Number(style.opacity);
    pen.fillStyle = style.backgroundColor;
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, Number.parseFloat(style.borderRadius) || 0);
    pen.fill();
    if (style.overflowX !== "visible" && style.overflowY !== "visible") pen.clip();
    if (element instanceof HTMLCanvasElement)
      pen.drawImage(element, box.x, box.y, box.width, box.height);
    else if (element instanceof SVGGeometryElement) trace(element, style);
    else if (element instanceof HTMLSelectElement)
      write(element.selectedOptions[0].text, box, style);
    else {
      for (const child of element.childNodes) {
        if (child instanceof Element) draw(child);
        else if (child instanceof Text)
          for (const [text, at] of linesOf(child)) write(text, at, style);
      }
    }
    pen.restore();
  }

  function write(text: string, box: DOMRect, style: CSSStyleDeclaration): void {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText(text);
    const baseline = box.y + (box.height + above - below) / 2;
    if (style.textShadow !== "none") {
      Object.assign(pen, { strokeStyle: ground, lineWidth: 3.5, lineJoin: "round" });
      pen.strokeText(text, box.x, baseline);
    }
    pen.fillStyle = style.color;
    pen.fillText(text, box.x, baseline);
  }

  function trace(shape: SVGGeometryElement, style: CSSStyleDeclaration): void {
    const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
    pen.transform(a, b, c, d, e, f);
    const length = shape.getTotalLength();
    const points = () =>
      Array.from({ length: 257 }, (_, at) => shape.getPointAtLength((length * at) / 256));
    const path = new Path2D(
      shape.getAttribute("d") ??
        `M${points()
          .map(({ x, y }) => `${x} ${y}`)
          .join("L")}`,
    );
    Object.assign(pen, {
      fillStyle: style.fill,
      strokeStyle: style.stroke,
      lineWidth: Number.parseFloat(style.strokeWidth),
    });
    if (style.fill !== "none") pen.fill(path);
    if (style.stroke !== "none") pen.stroke(path);
  }

  draw(view);
  return canvas.convertToBlob();
}

/** The text as the browser has wrapped it, with where each line lies. */
function linesOf(node: Text): [string, DOMRect][] {
  const lines: [string, DOMRect][] = [];
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(/\S+\s*/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.trimEnd().length);
    const box = range.getBoundingClientRect();
    const last = lines.at(-1);
    if (last?.[1].y !== box.y) lines.push([word, box]);
    else {
      last[0] += word;
      last[1].x = Math.min(last[1].x, box.x);
    }
  }
  return lines;
}
