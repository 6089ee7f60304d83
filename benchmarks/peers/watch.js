// Runs in every page of the tool under test. It reports the time of each key press, and of the first frame in which
// an article's opening mark can be read: laid out, not hidden, and with nothing such as a spinner on top.
(() => {
  const MARK = /ARTICLE\d{7}/;
  const reported = new Set();
  const clock = (sinceLoad) => performance.timeOrigin + sinceLoad;

  function readable(node, match) {
    const holder = node.parentElement;
    if (!holder.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + 1);
    const { left, top, width, height } = range.getBoundingClientRect();
    const foremost = document.elementFromPoint(left + width / 2, top + height / 2);
    return foremost !== null && (foremost.contains(holder) || holder.parentElement.contains(foremost));
  }

  function look() {
    requestAnimationFrame(look);
    const path = '//body//text()[starts-with(normalize-space(), "ARTICLE")]';
    const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    for (let index = 0; index < found.snapshotLength; index++) {
      const node = found.snapshotItem(index);
      const match = MARK.exec(node.data);
      if (match && !reported.has(match[0]) && readable(node, match)) {
        reported.add(match[0]);
        window.articleShown(match[0], clock(performance.now()));
      }
    }
  }

  addEventListener("keydown", (event) => window.keyPressed(clock(event.timeStamp)), { capture: true });
  requestAnimationFrame(look);
})();
