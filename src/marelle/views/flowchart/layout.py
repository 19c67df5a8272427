"""Gives an outline its geometry.

Structured programs nest, so each structure is drawn in a rectangle of its own, entered at the top of its axis and left
at the bottom. Only a jump leaves by the side, always to the right: nothing is ever put to the right of a piece that has
one, until the loop that it belongs to takes it in.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from marelle.views.flowchart.outline import OTHER_ANSWER, Answer, Box, Choice, Cycle, End, Item, Jump, Outline, Target
from marelle.views.flowchart.shapes import Figure, Point, figure_of, text_width

_GAP = 24
_GUTTER = 20
_SIDE = 42
"""The shortest line out of the side of a test: its answer is written above it."""

ANSWER_WIDTH = text_width("oui")
ANSWER_HEIGHT = 12


class Wire(NamedTuple):
    """Horizontal and vertical strokes, in the direction of the run. It ends on a box or on another wire."""

    points: list[Point]
    arrow: bool


class Label(NamedTuple):
    """`x` and `y` are its top left corner, and `port` is the corner of the test that it names."""

    text: Answer
    x: int
    y: int
    port: Point


class Chart(NamedTuple):
    """Everything lies between (0, 0) and (`width`, `height`)."""

    outline: Outline
    width: int
    height: int
    figures: list[Figure]
    wires: list[Wire]
    labels: list[Label]

    @property
    def title(self) -> str:
        return self.outline.title


@dataclass
class _Piece:
    """Its axis is x = 0, and its top is y = 0."""

    left: int = 0
    right: int = 0
    height: int = 0
    lead: int = 0
    """How far down the axis its first box starts."""
    flows_on: bool = True
    figure: Figure | None = None
    parts: "list[tuple[_Piece, int, int]]" = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    jumps: list[tuple[Target, Point]] = field(default_factory=list)

    def put(self, part: "_Piece", x: int, y: int) -> int:
        """Returns the part's bottom."""
        self.parts.append((part, x, y))
        self.jumps += [(target, (x + at[0], y + at[1])) for target, at in part.jumps]
        self._cover((x - part.left, y), (x + part.right, y + part.height))
        return y + part.height

    def enter(self, part: "_Piece", x: int, y: int, *way: Point) -> int:
        """Puts a part, and a wire that comes down into it by `way`."""
        self.wire(*way, (x, y + part.lead), arrow=part.height > 0)
        return self.put(part, x, y)

    def wire(self, *points: Point, arrow: bool = False) -> None:
        distinct = list(dict.fromkeys(points))
        if len(distinct) > 1:
            self.wires.append(Wire(distinct, arrow))
            self._cover(*points)

    def _cover(self, *points: Point) -> None:
        for x, y in points:
            self.left, self.right, self.height = max(self.left, -x), max(self.right, x), max(self.height, y)


def lay_out(outline: Outline) -> Chart:
    piece = _sequence(outline.items)
    chart = Chart(outline, piece.left + piece.right, piece.height, [], [], [])
    pending = [(piece, piece.left, 0)]
    while pending:
        piece, x, y = pending.pop()
        if piece.figure:
            chart.figures.append(piece.figure._replace(x=x, y=y + piece.figure.half_height))
        chart.wires.extend(Wire([(x + a, y + b) for a, b in points], arrow) for points, arrow in piece.wires)
        chart.labels.extend(Label(text, x + a, y + b, (x + c, y + d)) for text, a, b, (c, d) in piece.labels)
        pending += [(part, x + a, y + b) for part, a, b in reversed(piece.parts)]
    return chart


def _sequence(items: list[Item]) -> _Piece:
    return _stack([_item(item) for item in items])


def _stack(parts: list[_Piece]) -> _Piece:
    parts = [part for part in parts if part.height]
    if len(parts) < 2:
        return parts[0] if parts else _Piece()
    piece = _Piece(lead=parts[0].lead, flows_on=parts[0].flows_on)
    piece.put(parts[0], 0, 0)
    for part in parts[1:]:
        top = piece.height + _GAP
        # What can never run is drawn all the same, with no line into it.
        piece.enter(part, 0, top, (0, piece.height if piece.flows_on else top))
        piece.flows_on = part.flows_on
    return piece


def _item(item: Item) -> _Piece:
    match item:
        case Box():
            return _single(item)
        case End(box):
            return _single(box, flows_on=False)
        case Jump(box, target, answer):
            piece = _test(box, right=answer, below=OTHER_ANSWER[answer]) if answer else _single(box, flows_on=False)
            piece.jumps.append((target, _port(piece)))
            return piece
        case Choice():
            return _choice(item)
        case Cycle():
            return _rejoin(_cycle(item), "after-loop")


def _single(box: Box, flows_on: bool = True) -> _Piece:
    figure = figure_of(box)
    return _Piece(figure.half_width, figure.half_width, 2 * figure.half_height, flows_on=flows_on, figure=figure)


def _port(single: _Piece, side: int = 1) -> Point:
    """Where a line meets the right side of a lone box, or its left side for -1."""
    assert single.figure
    return side * single.figure.reach, single.figure.half_height


def _test(box: Box, left: Answer | None = None, right: Answer | None = None, below: Answer | None = None) -> _Piece:
    piece = _single(box)
    x, y = _port(piece)
    if left:
        piece.labels.append(Label(left, -x - 2 - ANSWER_WIDTH, y - 4 - ANSWER_HEIGHT, (-x, y)))
        piece.left += _SIDE - _GUTTER + 6
    if right:
        piece.labels.append(Label(right, x + 2, y - 4 - ANSWER_HEIGHT, (x, y)))
        piece.right += _SIDE - _GUTTER + 6
    if below:
        piece.labels.append(Label(below, 8, piece.height + 2, (0, piece.height)))
    return piece


def _choice(choice: Choice) -> _Piece:
    arms = [(test, _sequence(body)) for test, body in choice.arms]
    otherwise = _sequence(choice.otherwise)
    test, body = arms[0]
    if len(arms) > 1 or (body.jumps and otherwise.jumps):
        return _ladder(arms, otherwise)
    if not otherwise.height:
        return _bypass(test, body) if body.flows_on and not body.jumps else _ladder(arms, otherwise)
    return _fork(test, otherwise, body, "non") if body.jumps else _fork(test, body, otherwise, "oui")


def _bypass(box: Box, body: _Piece) -> _Piece:
    """`oui` goes down through the body, and `non` goes round it."""
    piece, test = _Piece(), _test(box, right="non", below="oui")
    piece.put(test, 0, 0)
    end = piece.enter(body, 0, test.height + _GAP, (0, test.height))
    port, lane, bottom = _port(test), piece.right + _GUTTER, end + _GAP
    piece.wire((0, end), (0, bottom))
    piece.wire(port, (lane, port[1]), (lane, bottom), (0, bottom), arrow=True)
    return piece


def _fork(box: Box, left: _Piece, right: _Piece, left_answer: Answer) -> _Piece:
    """Two branches side by side."""
    piece = _Piece(flows_on=left.flows_on or right.flows_on)
    test = _test(box, left=left_answer, right=OTHER_ANSWER[left_answer])
    top = piece.put(test, 0, 0) + _GAP // 2
    bottom = top + max(left.height, right.height) + _GAP
    for side, branch, inner in ((-1, left, left.right), (1, right, right.left)):
        port = _port(test, side)
        x = side * max(abs(port[0]) + _SIDE, inner + _GUTTER // 2)
        end = piece.enter(branch, x, top, port, (x, port[1]))
        if branch.flows_on:
            piece.wire((x, end), (x, bottom), (0, bottom))
    return piece


def _ladder(arms: list[tuple[Box, _Piece]], otherwise: _Piece) -> _Piece:
    """The tests one under the other, each with its branch to its right."""
    piece, ends = _Piece(), []
    tests = [_test(box, right="oui", below="non") for box, _ in arms]
    column = max(test.left for test in tests) + _SIDE + 6
    alone = len(arms) == 1 and not otherwise.height
    fallen = 0
    for test, (_, body) in zip(tests, arms, strict=True):
        rung, end = _rung(test, body, column, alone)
        top = piece.height + _GAP if fallen else 0
        if fallen:
            piece.enter(rung, 0, top, (0, fallen))
        else:
            piece.put(rung, 0, 0)
            piece.lead = rung.lead
        fallen = top + rung.lead + test.height
        if body.flows_on:
            ends.append((end[0], top + end[1]))
    if otherwise.height:
        fallen = piece.enter(otherwise, 0, piece.height + _GAP, (0, fallen))
    _merge(piece, ends, ends[0][0] if alone and ends else piece.right + _GUTTER, fallen if otherwise.flows_on else None)
    return piece


def _rung(test: _Piece, body: _Piece, column: int, alone: bool) -> tuple[_Piece, Point]:
    """A test and its branch, and where the branch ends: ready to go down if the rung is `alone`, else to go right."""
    rung, port = _Piece(), _port(test)
    if body.figure and body.figure.box.shape != "test":
        middle, x = max(test.height, body.height) // 2, column + body.left
        rung.lead = middle - port[1]
        rung.put(test, 0, rung.lead)
        bottom = rung.put(body, x, middle - body.height // 2)
        rung.wire((port[0], middle), (x - body.figure.reach, middle), arrow=True)
        return rung, (x, bottom) if alone else (x + body.figure.reach, middle)
    rung.put(test, 0, 0)
    if not body.height:
        rung.wire(port, (column, port[1]))
        return rung, (column, port[1])
    x = _SIDE + max(port[0], body.left)
    bottom = rung.enter(body, x, test.height + _GAP // 2, port, (x, port[1]))
    if alone or not body.flows_on:
        return rung, (x, bottom)
    rung.wire((x, bottom), (x, bottom + _GAP))
    return rung, (x, bottom + _GAP)


def _merge(piece: _Piece, ends: list[Point], lane: int, axis_end: int | None) -> None:
    """Brings `ends` down a lane and back to the axis, under all the rest; the axis itself flows from `axis_end`."""
    bottom = piece.height + (_GAP if ends else 0)
    if axis_end is not None:
        piece.wire((0, axis_end), (0, bottom))
    for rank, (x, y) in enumerate(sorted(ends, key=lambda end: end[1])):
        way_back = [] if rank else [(lane, bottom), (0, bottom)]
        piece.wire((x, y), (lane, y), *way_back, arrow=rank > 0 or axis_end is not None)
    piece.flows_on = bool(ends) or axis_end is not None


def _cycle(cycle: Cycle) -> _Piece:
    parts = [_rejoin(_sequence(cycle.body), "next-turn"), _sequence(cycle.advance)]
    test = _test(cycle.test, left=OTHER_ANSWER[cycle.leaves_on], below=cycle.leaves_on) if cycle.test else None
    turn = _stack([*parts, test] if test else parts)
    piece = _Piece(lead=_GAP + turn.lead, flows_on=test is not None)
    end = piece.put(turn, 0, _GAP)
    lane = -turn.left - _GUTTER
    if test:
        x, y = _port(test, -1)
        piece.wire((x, end - y), (lane, end - y), (lane, 0), (0, 0), arrow=True)
    elif turn.flows_on:
        piece.wire((0, end), (0, end + _GAP), (lane, end + _GAP), (lane, 0), (0, 0), arrow=True)
    return piece


def _rejoin(part: _Piece, target: Target) -> _Piece:
    """Takes in the jumps to `target`, which is just under the part."""
    ends = [at for kind, at in part.jumps if kind == target]
    if not ends:
        return part
    piece = _Piece(lead=part.lead)
    piece.put(part, 0, 0)
    piece.jumps = [jump for jump in piece.jumps if jump[0] != target]
    _merge(piece, ends, part.right + _GUTTER, part.height if part.flows_on else None)
    return piece
