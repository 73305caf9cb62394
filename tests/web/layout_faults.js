// Lists what is wrong with the page as it is laid out now. test_layout.py runs it in the browser.
({ isShared }) => {
  const FINGER = 44;
  const SLACK = 1.5;
  const faults = new Set();
  const front = document.querySelector(".box") ?? document.getElementById("table");
  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });
  const all = (selector) => [...front.querySelectorAll(selector)].filter(isDrawn);
  const named = (element) => `"${(element.ariaLabel || element.textContent).slice(0, 40)}"`;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const sidesOut = (box, room) =>
    [
      box.left < room.left - SLACK && "left",
      box.right > room.right + SLACK && "right",
      box.top < room.top - SLACK && "above",
      box.bottom > room.bottom + SLACK && "below",
    ].filter(Boolean);

  // Gives the part of a box that shows. It may be cut only where an ellipsis or a fade says so.
  function shownPart(box, element, name) {
    for (let around = element; around !== document.body; around = around.parentElement) {
      const style = getComputedStyle(around);
      if (style.display === "contents" || style.overflowY === "visible") continue;
      const room = around.getBoundingClientRect();
      const isFaded = !isShared && style.maskImage !== "none";
      const signs = isFaded ? around.dataset.more.split(" ") : [];
      if (style.textOverflow === "ellipsis" && around.closest(".bar")) signs.push("right");
      if (sidesOut(box, room).some((side) => !signs.includes(side))) faults.add(`${name} is clipped`);
      box = common(box, room);
      if (!hasArea(box)) return box;
    }
    if (sidesOut(box, screen).length) faults.add(`${name} is off the screen`);
    return box;
  }

  const lines = [];
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    const element = text.parentElement;
    if (!text.data.trim() || !isDrawn(element)) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    const holder = element.closest(".seat, .chip, .note, .prompt, th, td, button:not(.fan *)");
    range.selectNode(text);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2; // letters fill less than their line does
      const box = { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size };
      if (holder && hasArea(box) && sidesOut(box, holder.getBoundingClientRect()).length) {
        faults.add(`${named(text)} spills out of its box`);
      }
      lines.push({ node: text, size, box: shownPart(box, element, named(text)) });
    }
  }
  const pictures = all("#pile .card, .laid, .qr").map((node) => ({
    node,
    box: shownPart(node.getBoundingClientRect(), node.parentElement, node.classList[0]),
  }));
  lines.forEach((line, at) => {
    for (const other of [...lines.slice(at + 1), ...pictures]) {
      if (!other.node.contains(line.node) && hasArea(common(line.box, other.box))) {
        faults.add(`${named(line.node)} overlaps ${named(other.node)}`);
      }
    }
  });

  for (const button of all(".moves button, button.target, .fan button, [data-action=ready]")) {
    const box = button.getBoundingClientRect();
    if (Math.min(box.width, box.height) < FINGER - 0.5) faults.add(`${named(button)} is too small`);
    if (button.closest(".actions > .pair") && sidesOut(box, screen).length) {
      faults.add(`${named(button)} is off the screen`);
    }
  }
  const scrolled = all(".scroll").map((scroller) => [scroller, scroller.scrollTop]);
  for (const control of all("button, input")) {
    if (isShared) faults.add(`${named(control)} is a control on a shared screen`);
    if (control.closest(".scroll")) control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
      faults.add(`${named(control)} is covered`);
    }
  }
  for (const [scroller, top] of scrolled) scroller.scrollTop = top;
  return [...faults];
};
