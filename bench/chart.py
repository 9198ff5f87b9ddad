"""Draws the benchmark's ratios as a bar chart in SVG."""

from html import escape

PEER_COLOURS = {"zdbsp": "#1f6fb2", "glBSP": "#d9822b"}
LABELS_END, BARS_WIDTH, WIDTH = 400, 400, 900
BAR, GAP, TOP = 15, 9, 52


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def bar_chart(ratios: dict[str, dict[str, float]], machine: str) -> str:
    """`ratios` gives, for each case's title, each peer's time over cleave's."""
    scale = BARS_WIDTH / max(1, *(ratio for peers in ratios.values() for ratio in peers.values()))
    marks = [text(12, 22, "How many times as fast as its peer cleave is", 'font-size="16" font-weight="bold"'),
             text(12, 40, f"Whole processes, best wall times. {machine}. The dashed line is equal speed.")]
    y = TOP
    for title, peers in ratios.items():
        marks.append(text(LABELS_END - 8, y + BAR * len(peers) / 2 + 4, title, 'text-anchor="end"'))
        for peer, ratio in peers.items():
            marks.append(f'<rect x="{LABELS_END}" y="{y}" width="{ratio * scale:.1f}" height="{BAR - 2}" '
                         f'fill="{PEER_COLOURS[peer]}"/>')
            marks.append(text(LABELS_END + max(ratio, 1) * scale + 5, y + BAR - 4, f"{ratio:.1f}× {peer}"))
            y += BAR
        y += GAP
    marks.append(f'<path d="M{LABELS_END + scale:.1f} {TOP - 4}V{y - 4}" stroke="#222" stroke-dasharray="3 3"/>')
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 4}" font-family="sans-serif" '
                      'font-size="12" fill="#222">', '<rect width="100%" height="100%" fill="#fff"/>', *marks,
                      "</svg>\n"])
