"""Line plots as SVG. The papers' series are dashed."""
import math
from html import escape

WIDTH, HEIGHT = 760, 340
LEFT, RIGHT, TOP, BOTTOM = 70, 540, 36, 286
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"]


class Axis:
    """Places values from `start` to `end`, in pixels. With `names`, the values are their indices."""

    def __init__(self, values, start, end, log, names=None):
        self.start, self.end = start, end
        self.scale = math.log10 if log else float
        if names:
            self.ticks = list(range(len(names)))
        elif log:
            low = math.floor(math.log10(min(values)))
            high = max(math.ceil(math.log10(max(values))), low + 1)
            self.ticks = [10**power for power in range(low, high + 1)]
        else:
            most = max(values) or 1
            unit = 10 ** math.floor(math.log10(most / 5))
            step = next(unit * n for n in (1, 2, 5, 10) if most / (unit * n) <= 6)
            self.ticks = [step * i for i in range(math.ceil(most / step) + 1)]
        self.labels = dict(zip(self.ticks, names or (f"{tick:,.10g}" for tick in self.ticks)))

    def place(self, value):
        low, high = self.scale(self.ticks[0]), self.scale(self.ticks[-1])
        return round(
            self.start + (self.end - self.start) * (self.scale(value) - low) / (high - low), 1
        )


def text(x, y, words, anchor="middle", more=""):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{more}>{escape(words)}</text>'


def grid(across, up):
    for tick, label in across.labels.items():
        x = across.place(tick)
        yield f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>' + text(x, BOTTOM + 18, label)
    for tick, label in up.labels.items():
        y = up.place(tick)
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>'
        yield text(LEFT - 6, y + 4, label, "end")


def lines(across, up, series, dashed, first_row):
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    for i, (name, points) in enumerate(series.items()):
        colour = COLOURS[i % len(COLOURS)]
        places = [(across.place(x), up.place(y)) for x, y in points]
        row = TOP + 8 + 20 * (first_row + i)
        path = "M" + "L".join(f"{x} {y}" for x, y in places) + f"M{RIGHT + 14} {row}h28"
        yield f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'
        for x, y in places:
            yield f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>'
        yield text(RIGHT + 48, row + 4, name, "start")


def svg(title, x_name, y_name, ours, papers=None, log="", names=None):
    """`ours` and `papers` map names to lists of (x, y). `log` holds "x", "y" or both."""
    ours = {
        name: [point for point in points if not math.isnan(point[1])]
        for name, points in ours.items()
    }
    ours, papers = {name: points for name, points in ours.items() if points}, papers or {}
    points = [point for series in (*ours.values(), *papers.values()) for point in series]
    across = Axis([x for x, _ in points], LEFT, RIGHT, "x" in log, names)
    up = Axis([y for _, y in points], BOTTOM, TOP, "y" in log)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            text(LEFT, 20, title, "start", ' font-size="14" font-weight="bold"'),
            text((LEFT + RIGHT) / 2, HEIGHT - 12, x_name),
            text(-(TOP + BOTTOM) / 2, 16, y_name, more=' transform="rotate(-90)"'),
            *grid(across, up),
            *lines(across, up, ours, False, 0),
            *lines(across, up, papers, True, len(ours)),
            "</svg>\n",
        ]
    )
