"""Finds the faults of a flowchart from its geometry alone, as a reader would."""

from collections import Counter
from itertools import combinations, pairwise

from marelle.views.flowchart.layout import ANSWER_HEIGHT, ANSWER_WIDTH
from marelle.views.flowchart.mermaid import edges
from marelle.views.flowchart.shapes import LINE_HEIGHT, text_width


def faults(chart):
    checks = (_overlaps, _overflows, _crossings, _shared_strokes, _outside, _wrong_ways)
    return [fault for check in checks for fault in check(chart)]


def _frame(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _meet(first, second):
    """Whether two rectangles share more than a border."""
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def _solids(chart):
    boxes = [(_frame(figure.corners), figure.box.text) for figure in chart.figures]
    return boxes + [((x, y, x + ANSWER_WIDTH, y + ANSWER_HEIGHT), text) for text, x, y, _ in chart.labels]


def _strokes(chart):
    return [_frame(pair) for wire in chart.wires for pair in pairwise(wire.points)]


def _overlaps(chart):
    for (first, one), (second, other) in combinations(_solids(chart), 2):
        if _meet(first, second):
            yield f"{one!r} overlaps {other!r}"


def _inside(figure, x, y):
    sides = pairwise([*figure.corners, figure.corners[0]])
    return all((bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0 for (ax, ay), (bx, by) in sides)


def _overflows(chart):
    for figure in chart.figures:
        half_width, half_height = max(map(text_width, figure.lines)) / 2, len(figure.lines) * LINE_HEIGHT / 2
        if not all(
            _inside(figure, figure.x + i * half_width, figure.y + j * half_height) for i in (-1, 1) for j in (-1, 1)
        ):
            yield f"{figure.box.text!r} leaves its box"


def _crossings(chart):
    slack = {figure.box.text: figure.half_width - figure.reach for figure in chart.figures}
    strokes = _strokes(chart)
    for (left, top, right, bottom), text in _solids(chart):
        # A line meets a slanted side a little inside its frame.
        core = left + slack.get(text, 0), top, right - slack.get(text, 0), bottom
        if any(_meet(stroke, core) for stroke in strokes):
            yield f"a line crosses {text!r}"


def _shared_strokes(chart):
    lanes = {}
    for left, top, right, bottom in _strokes(chart):
        if left != right and top != bottom:
            yield "a line is slanted"
        lane, stretch = (("x", left), (top, bottom)) if left == right else (("y", top), (left, right))
        lanes.setdefault(lane, []).append(stretch)
    for lane, stretches in lanes.items():
        if any(second[0] < first[1] for first, second in pairwise(sorted(stretches))):
            yield f"two lines run together at {lane}"


def _outside(chart):
    for left, top, right, bottom in [*_strokes(chart), *(frame for frame, _ in _solids(chart))]:
        if left < 0 or top < 0 or right > chart.width or bottom > chart.height:
            yield "something is outside the chart"


def _wrong_ways(chart):
    """Follows each line from box to box: it must go where the Mermaid version says, and end in an arrow."""
    ports = {
        port: figure.box
        for figure in chart.figures
        for x, y, reach, half in [(figure.x, figure.y, figure.reach, figure.half_height)]
        for port in ((x, y - half), (x, y + half), (x - reach, y), (x + reach, y))
    }
    answers = {label.port: label.text for label in chart.labels}
    onward = [(_frame(pair), pair[1], wire) for wire in chart.wires for pair in pairwise(wire.points)]

    def arrival(wire):
        while (end := wire.points[-1]) not in ports:
            x, y = end
            ways = [w for (a, b, c, d), tip, w in onward if a <= x <= c and b <= y <= d and tip != end]
            if len(ways) != 1:
                return f"{len(ways)} ways on from {end}"
            wire = ways[0]
        return ports[end] if wire.arrow else "no arrow"

    starts = [(wire.points[0], wire) for wire in chart.wires if wire.points[0] in ports]
    drawn, meant = Counter((ports[at], answers.get(at), arrival(wire)) for at, wire in starts), Counter(edges(chart))
    for origin, answer, target in (drawn - meant) + (meant - drawn):
        yield f"{origin.text!r} ({answer}) and {getattr(target, 'text', target)!r} are wrongly linked"
