// Lets a chart be read point by point, with a mouse, a finger or the keyboard.

// The chart has `count` points. `nearest(x, y)` gives the point for a place in the plot,
// `place(point)` its [x, y], where y may be missing, and `describe(point)` its lines of text.
// The keyboard begins at `start`.
function addReadout(frame, { count, start, nearest, place, describe }) {
  const cursor = upright(0, 'cursor dim');
  const ring = svg('circle', { class: 'ring', r: 6 });
  const readout = frame.nextSibling;
  let shown = null;

  function show(point) {
    shown = Math.max(0, Math.min(count - 1, point));
    const [x, y] = place(shown);
    cursor.setAttribute('transform', `translate(${x})`);
    fill(ring, { cx: x, cy: y ?? 0, visibility: y === undefined ? 'hidden' : 'visible' }, []);
    frame.append(cursor, ring);
    const lines = describe(shown).flat().filter(Boolean);
    readout.replaceChildren(...lines.map(line => div('', line)));
  }
  function hide() {
    shown = null;
    cursor.remove();
    ring.remove();
    readout.replaceChildren();
  }
  function follow({ clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    const zoom = box.width / PLOT.width;
    show(nearest((clientX - box.left) / zoom, (clientY - box.top) / zoom));
  }
  function move(event) {
    const from = shown ?? start;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: count - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    show(to);
  }
  fill(
    frame,
    {
      onpointermove: follow,
      // With the focus, a finger's readout stays until something else is touched.
      onpointerdown: event => {
        follow(event);
        frame.focus({ preventScroll: true });
      },
      onpointerleave: ({ pointerType }) => pointerType === 'mouse' && hide(),
      onfocus: () => show(shown ?? start),
      onblur: hide,
      onkeydown: move,
    },
    [],
  );
  if (document.activeElement === frame) show(start);
}
